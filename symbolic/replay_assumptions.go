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
	variables map[uint64]assumedByte // by variable, until the run relies on it
	passes    map[assumedByte]*int   // how often each site has been passed
	sites     map[siteKey]counted
	relied    []reliance
	isRelied  map[assumedByte]bool
	fromGiven map[assumedByte]byte
	// givesVolatile says that the witness has a volatile object change.
	givesVolatile bool

	// The sites of allocations, by the index in an object's tag, and the latest for each node.
	allocations []allocationSite
	allocatesAt map[*icfg.Node]int
}

type siteKey struct {
	kind AssumptionKind
	node *icfg.Node
	name string
}

type counted struct {
	assumedByte
	passes *int
}

type allocationSite struct {
	counted
	site *icfg.Site
}

// An object's tag holds one more than the index of its allocationSite, above its ordinal.
const ordinalBits = 40

func newAssumptions() assumptions {
	return assumptions{
		variables: map[uint64]assumedByte{}, passes: map[assumedByte]*int{},
		sites: map[siteKey]counted{}, isRelied: map[assumedByte]bool{}, fromGiven: map[assumedByte]byte{},
		allocatesAt: map[*icfg.Node]int{},
	}
}

func siteName(pos icfg.Pos, name string) string {
	text := fmt.Sprintf("%s:%d %s", path.Base(filepath.ToSlash(pos.File)), pos.Line, name)
	return strings.ToValidUTF8(strings.TrimSpace(text), "?")
}

// pass names the first byte of what n makes this time.
func (a *assumptions) pass(kind AssumptionKind, n *icfg.Node, name string) assumedByte {
	site := a.site(kind, n, name)
	site.ordinal = *site.passes
	*site.passes++
	return site.assumedByte
}

func (a *assumptions) site(kind AssumptionKind, n *icfg.Node, name string) counted {
	key := siteKey{kind, n, name}
	site, ok := a.sites[key]
	if !ok {
		site.assumedByte = assumedByte{kind: kind, site: siteName(n.Pos, name)}
		site.passes = cmp.Or(a.passes[site.assumedByte], new(int))
		a.sites[key], a.passes[site.assumedByte] = site, site.passes
	}
	return site
}

// tag is pass for an object that n allocates. The object keeps the answer, which few ever need.
func (a *assumptions) tag(n *icfg.Node, site *icfg.Site) uint64 {
	i, ok := a.allocatesAt[n]
	if !ok || a.allocations[i].site != site {
		at := allocationSite{a.site(AssumesUninitialised, n, site.Name), site}
		if i = slices.Index(a.allocations, at); i < 0 {
			i, a.allocations = len(a.allocations), append(a.allocations, at)
		}
		a.allocatesAt[n] = i
	}
	passes := a.allocations[i].passes
	*passes++
	return uint64(i+1)<<ordinalBits | uint64(*passes-1)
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
	var at assumedByte
	if tag := o.Tag(); tag != 0 {
		at = a.allocations[tag>>ordinalBits-1].assumedByte
		at.ordinal = int(tag % (1 << ordinalBits))
	} else {
		at = assumedByte{kind: kindOf(memory.OriginOf(v)), site: strings.ToValidUTF8(o.String(), "?")}
		if site := o.Site(); site != nil {
			at.site = siteName(site.Pos, site.Name)
		}
	}
	at.offset = offset
	a.variables[v.Value()] = at
}

func (a *assumptions) rely(v *term.Term, value uint64) {
	at := a.variables[v.Value()]
	// That an allocation or a call succeeds goes without saying.
	if at.kind == "" || a.isRelied[at] || (at.kind == AssumesFailedAllocation || at.kind == AssumesFailedCall) && value == 0 {
		return
	}
	a.isRelied[at] = true
	a.relied = append(a.relied, reliance{at, appendLittleEndian(nil, value, uint64(v.Width()+7)/8)})
}

func (a *assumptions) exposed(n *icfg.Node) {
	key := siteKey{kind: AssumesLayout, node: n}
	if _, seen := a.sites[key]; seen {
		return
	}
	if at := a.pass(AssumesLayout, n, ""); at.ordinal == 0 {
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
	return a.givenAt(a.variables[v.Value()], v.Width())
}

func (a *assumptions) givenAt(at assumedByte, width uint8) (value uint64) {
	for shift := uint8(0); shift < width; shift += 8 {
		value |= uint64(a.fromGiven[at]) << shift
		at.offset++
	}
	return value & term.Mask(width)
}
