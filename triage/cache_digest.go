package triage

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage/internal/deephash"
	"github.com/lutra/lutra/triage/internal/driver"
)

// basis is the digests of what a verdict rests on.
type basis struct {
	// Proof covers all that a proof may read: this build of Lutra, the settings, what the warning
	// claims of which nodes, and the whole IR of each product that may run them.
	//
	// Less would not do. Even a proof within one function rests on there being no other writer of a
	// variable or a member, no other caller, no other target of a pointer and no handler, and any line
	// of the product may add one. Positions are left out, since no proof reads them.
	//
	// It is empty if the caller's own Go code has a say, which no digest can cover.
	Proof string
	// Search covers what decides how far a search gets in its time, the code aside.
	Search string
	// Near covers the functions of the warning and of its trace, those that its statement calls, and the
	// callers of a static one. It only decides how long an open warning is searched.
	Near string
	// Duties covers what a library asks of its callers: see [driver.API.Duties]. A sequence of calls that
	// was a proper use of it need not be one once that has changed.
	Duties string
}

// digests computes them for the cases of one run.
type digests struct {
	*anchoring
	settings, search string
	// runsOwnCode says that the options have Go code of the caller's.
	runsOwnCode bool
	products    map[*run]string
	functions   map[*icfg.Function]string
	apis        map[*run]*driver.API
	keys        map[string]int
}

func newDigests(r *roots) *digests {
	o := r.options.Search
	d := &digests{anchoring: newAnchoring(r), products: map[*run]string{}, functions: map[*icfg.Function]string{}, apis: map[*run]*driver.API{}, keys: map[string]int{}}
	d.runsOwnCode, d.settings = len(o.Extensions)+len(o.Plans) > 0 || o.Adjust != nil, settingsOf(o)
	h := deephash.New()
	deephash.Add(h, lutra.Options{Strategy: o.Strategy, Seeds: o.Seeds, Seed: o.Seed, Solver: o.Solver, Jobs: max(o.Jobs, 1), MaxMemory: o.MaxMemory})
	deephash.Add(h, fmt.Sprint(executable(), len(o.Plans)))
	for _, e := range o.Extensions {
		deephash.Add(h, fmt.Sprintf("%T", e))
	}
	d.search = h.String()
	return d
}

// settingsOf digests the options that say which runs there are. It takes out the others by name, so
// that a new option counts.
func settingsOf(o lutra.Options) string {
	o.Strategy, o.Extensions, o.Plans, o.Adjust, o.OnResult, o.OnProgress, o.Targets = nil, nil, nil, nil, nil, nil, nil
	o.Seeds, o.Seed, o.Solver, o.Jobs, o.MaxMemory, o.Timeout = nil, 0, "", 0, 0, 0
	return deephash.Of(o)
}

// executable identifies this build of Lutra, whose version may not say all. It is empty if that
// cannot be read.
var executable = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // nothing was written
	h := sha256.New()
	if _, err := io.Copy(h, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", h.Sum(nil))
})

// keyOf returns the name of a case's entry, which stays when its line moves. To find a wrong entry
// under it costs only time.
func (d *digests) keyOf(k *warningCase) string {
	w := k.warning
	file, err := filepath.Rel(source.Abs("."), source.Abs(k.source))
	if err != nil || !filepath.IsLocal(file) {
		file = filepath.Base(k.source)
	}
	words := strings.Join(strings.FieldsFunc(w.Message, unicode.IsDigit), "#")
	key := deephash.Of([]string{d.settings, filepath.ToSlash(file), k.fingerprint, w.Tool, w.Rule, string(w.Kind), words})
	d.keys[key]++
	return deephash.Of(fmt.Sprint(key, d.keys[key]))
}

func (d *digests) basisOf(k *warningCase) basis {
	proof, duties, near := deephash.New(), deephash.New(), map[string]bool{}
	isCovered := len(k.tasks) > 0 && executable() != "" && !d.runsOwnCode
	for _, q := range k.tasks {
		isCovered = isCovered && len(q.run.program.Config().External) == 0
		deephash.Add(proof, d.product(q.run))
		addClaim(proof, q)
		for _, f := range q.run.near(q) {
			near[d.function(f)] = true
		}
		if q.run.entry == nil {
			deephash.Add(duties, d.api(q.run).Duties(q.run.near(q)))
		}
	}
	b := basis{Search: d.search, Duties: duties.String(), Near: deephash.Of(slices.Sorted(maps.Keys(near)))}
	if isCovered && !proof.IsPartial {
		b.Proof = proof.String()
	}
	return b
}

func (d *digests) api(c *run) *driver.API {
	if d.apis[c] == nil {
		d.apis[c] = driver.NewAPI(c.graph)
	}
	return d.apis[c]
}

func (d *digests) product(c *run) string {
	if d.products[c] == "" {
		h := deephash.New()
		h.AddProgram(c.ir)
		deephash.Add(h, c.entry)
		deephash.Add(h, fmt.Sprint(executable(), settingsOf(c.options.Search), c.product.Private, filepath.Base(c.product.Name), len(c.program.Config().API)))
		d.products[c] = h.String()
	}
	return d.products[c]
}

// addClaim adds a task, with nodes in place of its warning's lines.
func addClaim(h *deephash.Hash, q *task) {
	bare := *q
	bare.of, bare.run, bare.attempts = nil, nil, nil
	w := &bare.warning
	steps := slices.Concat([]Step{{File: w.File, Line: w.Line}}, w.Trace, w.Others)
	deephash.Add(h, [...]int{len(w.Trace), len(w.Others)})
	w.File, w.Line, w.Trace, w.Others = "", 0, nil, nil
	deephash.Add(h, bare)
	for _, step := range steps {
		deephash.Add(h, step.Message)
		deephash.Add(h, q.run.sources.statementAt(step))
		deephash.Add(h, q.run.sources.functionsAround(step))
	}
}

// near returns the functions of [basis.Near], some more than once.
func (c *run) near(q *task) []*icfg.Function {
	own := q.functions()
	all := slices.Clone(own)
	for _, step := range q.warning.Trace {
		all = append(all, c.sources.functionsAround(step)...)
	}
	for _, f := range own {
		for _, n := range c.graph.Callers(f) {
			if f.Internal && n.Callee() == f {
				all = append(all, n.Func)
			}
		}
	}
	for _, n := range q.nodes {
		if callee := n.Callee(); callee != nil && !callee.Model {
			all = append(all, callee)
		}
	}
	return all
}

// function digests what f does, with names in place of the indexes that any edit shifts.
func (d *digests) function(f *icfg.Function) string {
	if d.functions[f] != "" {
		return d.functions[f]
	}
	h := deephash.New()
	deephash.Add(h, f.Name)
	for _, n := range f.Nodes {
		deephash.Add(h, [...]int64{int64(n.Kind), int64(n.Op), int64(n.Primitive), int64(n.Dst), n.Offset})
		deephash.Add(h, n.Cases)
		for _, next := range n.Succs {
			deephash.Add(h, next.Index)
		}
		for _, o := range n.Args {
			if o.Func != nil {
				deephash.Add(h, o.Func.Name)
			} else if s := o.Site; s != nil {
				deephash.Add(h, icfg.Site{Name: s.Name, Size: s.Size, Init: s.Init})
			}
			o.Func, o.Site = nil, nil
			deephash.Add(h, o)
		}
	}
	d.functions[f] = h.String()
	return d.functions[f]
}
