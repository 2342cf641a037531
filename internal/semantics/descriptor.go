package semantics

// A stream is leaked if it is open when the run ends, and no chain of pointers leads to it from a
// root; the library's own list of streams does not count. Any other descriptor is leaked if it is open
// then, and the program holds its number nowhere that such a chain leads to. The standard three never
// are, nor is one whose number the program chose, as with dup2.
//
// Not every 3 is a descriptor: only a place to which one can flow holds one. Package leaks finds those.

import "github.com/lutra/lutra/icfg"

// Descriptors says where the open descriptors of a program are recorded.
type Descriptors struct {
	// Openers is a table with a pointer for each descriptor that belongs to no stream. Its object was
	// allocated under the call that opened it. It is nil if the program opens nothing.
	Openers *icfg.Site

	streams map[*icfg.Site]bool
}

// FindDescriptors analyses p.
func FindDescriptors(p *icfg.Program) *Descriptors {
	d := &Descriptors{streams: map[*icfg.Site]bool{}}
	for _, site := range p.Sites {
		if site.Model && site.Name == "__lutra_openers" {
			d.Openers = site
		}
	}
	for _, n := range p.Nodes {
		if f := n.Func; n.Kind == icfg.Alloc && f.Model && (f.Name == "new_stream" || f.Name == "new_directory_stream") {
			d.streams[n.Site] = true
		}
	}
	return d
}

// IsStream reports whether the objects of a site are a FILE or a DIR.
func (d *Descriptors) IsStream(site *icfg.Site) bool { return d.streams[site] }

// IsRoot reports whether the pointers in a live object of a site keep a stream from leaking.
func (d *Descriptors) IsRoot(site *icfg.Site) bool {
	return IsLeakRoot(site.Storage) && !site.Ghost && (!site.Model || site.Name != "__lutra_streams")
}
