package semantics

// Format says how a function such as printf or sscanf takes its variable arguments. position is that
// of its format, which they follow, and zero for any other function.
func (c *Contract) Format() (position int, scans bool) {
	if c.Rest == 0 {
		return 0, false
	}
	return c.format, c.Rest == scanned
}
