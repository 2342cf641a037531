package icfg

import "fmt"

// Device is a range of addresses at which no object lies, and whose reads are inputs: the
// registers of a peripheral, say. Writes to it have no effect. The front end spells this out
// in plain nodes, so an analysis need not know of devices.
type Device struct{ Start, Size uint64 }

// String returns "START:SIZE".
func (d Device) String() string { return fmt.Sprintf("%#x:%#x", d.Start, d.Size) }
