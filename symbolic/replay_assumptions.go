package symbolic

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// assumedByte names an unknown byte as a witness does: by the source, and so in a way
// that does not depend on how this release lowers it, or on where the files lie.
type assumedByte struct {
	kind    AssumptionKind
	site    string
	ordinal int
	offset  uint64
}

type reliance struct {
	assumedByte
	bytes Bytes
}

// assumptions relates the variables of a concrete run to a witness's entries.
type assumptions struct {
	variables map[uint64]assumedByte // by variable, but for those in recent
	recent    []madeVariable
	passes    map[assumedByte]*int // how often each site has been passed
	sites     map[siteKey]int      // indexes of counted
	lastSite  map[*icfg.Node]int   // a cache of sites
	counted   []countedSite
	relied    []reliance
	isRelied  map[assumedByte]bool
	fromGiven map[assumedByte]byte
	// objects has, by site, those that no pass of a site has made.
	objects map[string]*memory.Object
	// givesVolatile says that the witness has a volatile object change.
	givesVolatile bool
}

type siteKey struct {
	kind AssumptionKind
	node *icfg.Node
	name string
}

type countedSite struct {
	key    siteKey
	text   string
	passes *int
}

// A tag names one pass of a site in a word: one more than its index in counted, above the ordinal.
const ordinalBits = 40

// madeVariable is an entry of variables that is put off, since a run relies on few of those that it makes.
type madeVariable struct{ id, tag, offset uint64 }

func newAssumptions() assumptions {
	return assumptions{
		variables: map[uint64]assumedByte{}, passes: map[assumedByte]*int{}, sites: map[siteKey]int{}, lastSite: map[*icfg.Node]int{},
		isRelied: map[assumedByte]bool{}, fromGiven: map[assumedByte]byte{}, objects: map[string]*memory.Object{},
	}
}

func siteName(pos icfg.Pos, name string) string {
	text := fmt.Sprintf("%s:%d %s", path.Base(filepath.ToSlash(pos.File)), pos.Line, name)
	return strings.ToValidUTF8(strings.TrimSpace(text), "?")
}

// pass names the first byte of what n makes this time.
func (a *assumptions) pass(kind AssumptionKind, n *icfg.Node, name string) assumedByte {
	return a.tagged(a.tag(kind, n, name), 0)
}

// tag is pass in a form that is cheap to keep.
func (a *assumptions) tag(kind AssumptionKind, n *icfg.Node, name string) uint64 {
	key := siteKey{kind, n, name}
	i, ok := a.lastSite[n]
	if !ok || a.counted[i].key != key {
		i = a.siteIndex(key)
		a.lastSite[n] = i
	}
	passes := a.counted[i].passes
	*passes++
	return uint64(i+1)<<ordinalBits | uint64(*passes-1)
}

func (a *assumptions) siteIndex(key siteKey) int {
	i, ok := a.sites[key]
	if !ok {
		site := assumedByte{kind: key.kind, site: siteName(key.node.Pos, key.name)}
		i, a.passes[site] = len(a.counted), cmp.Or(a.passes[site], new(int))
		a.sites[key], a.counted = i, append(a.counted, countedSite{key, site.site, a.passes[site]})
	}
	return i
}

// tagged names a byte of what was made with a tag.
func (a *assumptions) tagged(tag, offset uint64) assumedByte {
	site := &a.counted[tag>>ordinalBits-1]
	return assumedByte{site.key.kind, site.text, int(tag % (1 << ordinalBits)), offset}
}

// made notes that v stands for the bytes, from an offset on, of what was made with a tag.
func (a *assumptions) made(v *term.Term, tag, offset uint64) {
	a.recent = append(a.recent, madeVariable{v.Value(), tag, offset})
}

// nameOf returns the first byte that v stands for, whose kind is empty if v is an input.
func (a *assumptions) nameOf(v *term.Term) assumedByte {
	for _, made := range a.recent {
		a.variables[made.id] = a.tagged(made.tag, made.offset)
	}
	a.recent = a.recent[:0]
	return a.variables[v.Value()]
}

func kindOf(from memory.Origin) AssumptionKind {
	switch from {
	case memory.FromEntry:
		return AssumesEntryValue
	case memory.FromExternal:
		return AssumesExternal
	case memory.FromAllocator:
		return AssumesFailedAllocation
	case memory.FromSystem:
		return AssumesFailedCall
	}
	return AssumesUninitialised
}

func (a *assumptions) unknownByte(v *term.Term, o *memory.Object, offset uint64) {
	if o.Tag() != 0 {
		a.made(v, o.Tag(), offset)
		return
	}
	at := assumedByte{kind: kindOf(memory.OriginOf(v)), site: siteOf(o), offset: offset}
	a.variables[v.Value()], a.objects[at.site] = at, o
}

func siteOf(o *memory.Object) string {
	if site := o.Site(); site != nil {
		return siteName(site.Pos, site.Name)
	}
	return strings.ToValidUTF8(o.String(), "?")
}

func (a *assumptions) rely(v *term.Term, value uint64) {
	at := a.nameOf(v)
	// That an allocation or a call succeeds goes without saying.
	if at.kind == "" || a.isRelied[at] || (at.kind == AssumesFailedAllocation || at.kind == AssumesFailedCall) && value == 0 {
		return
	}
	a.isRelied[at] = true
	a.relied = append(a.relied, reliance{at, appendLittleEndian(nil, value, uint64(v.Width()+7)/8)})
}

func (a *assumptions) exposed(n *icfg.Node) { a.noteOnce(AssumesLayout, n) }

// noteOnce lists an assumption that has no bytes, and holds for each pass of its site.
func (a *assumptions) noteOnce(kind AssumptionKind, n *icfg.Node) {
	key := siteKey{kind: kind, node: n}
	if _, seen := a.sites[key]; seen {
		return
	}
	if at := a.pass(kind, n, ""); at.ordinal == 0 {
		a.relied = append(a.relied, reliance{assumedByte: at})
	}
}

// list joins the bytes that lie side by side in one object.
func (a *assumptions) list() []Assumption {
	sorted := slices.SortedStableFunc(slices.Values(a.relied), func(p, q reliance) int {
		return cmp.Or(cmp.Compare(p.kind, q.kind), cmp.Compare(p.site, q.site), cmp.Compare(p.ordinal, q.ordinal), cmp.Compare(p.offset, q.offset))
	})
	var list []Assumption
	failedAt := map[string]bool{} // complete in time, as failed calls sort before external values
	for _, r := range sorted {
		if r.kind == AssumesFailedCall {
			failedAt[r.site] = true
		}
		// That a call fails in the default way, with EIO, goes without saying.
		if r.kind == AssumesExternal && failedAt[r.site] && littleEndian(r.bytes) == 0 {
			continue
		}
		if len(list) > 0 {
			last := &list[len(list)-1]
			if last.Kind == r.kind && last.Site == r.site && last.Ordinal == r.ordinal && last.Offset+uint64(len(last.Bytes)) == r.offset {
				last.Bytes = append(last.Bytes, r.bytes...)
				continue
			}
		}
		list = append(list, Assumption{Kind: r.kind, Site: r.site, Ordinal: r.ordinal, Offset: r.offset, Bytes: slices.Clone(r.bytes)})
	}
	for i := range list {
		list[i].Parts = a.partsOf(list[i], list)
	}
	return list
}

// assumeGiven takes in the entries of a witness.
func (a *assumptions) assumeGiven(list []Assumption) {
	for _, entry := range list {
		a.givesVolatile = a.givesVolatile || entry.Kind == AssumesVolatile
		for i, b := range entry.Bytes {
			a.fromGiven[assumedByte{entry.Kind, entry.Site, entry.Ordinal, entry.Offset + uint64(i)}] = b
		}
	}
}

// assumed returns what the witness gives a variable, or zero.
func (a *assumptions) assumed(v *term.Term) uint64 {
	return a.givenAt(a.nameOf(v), v.Width())
}

func (a *assumptions) givenAt(at assumedByte, width uint8) (value uint64) {
	for shift := uint8(0); shift < width; shift += 8 {
		value |= uint64(a.fromGiven[at]) << shift
		at.offset++
	}
	return value & term.Mask(width)
}
