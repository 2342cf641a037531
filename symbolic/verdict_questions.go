package symbolic

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// questions are what a run looks for, and which of them are still open. All workers
// read them, and the concrete runs too.
type questions struct {
	asked *Options
	// The targets, by the nodes that hit them.
	nodeTargets, faultTargets map[*icfg.Node][]int
	mayLeak                   []bool       // by target
	exits                     []*icfg.Node // where leaks are found, if a target may be one
	decided, witnessed        []atomic.Bool
	open                      atomic.Int32
	found                     sync.Map // of faultKey
}

type faultKey struct {
	kind FaultKind
	file string
	line int32
}

func keyOf(kind FaultKind, n *icfg.Node) faultKey { return faultKey{kind, n.Pos.File, n.Pos.Line} }

func (q *questions) init(p *icfg.Program, options *Options) {
	count := len(options.Targets)
	q.asked, q.nodeTargets, q.faultTargets = options, map[*icfg.Node][]int{}, map[*icfg.Node][]int{}
	q.mayLeak, q.decided, q.witnessed = make([]bool, count), make([]atomic.Bool, count), make([]atomic.Bool, count)
	q.open.Store(int32(count))
	for i, t := range options.Targets {
		byNode := q.nodeTargets
		if t.Fault {
			byNode = q.faultTargets
		}
		seeks := func(kind FaultKind) bool { return t.counts(kind) && slices.Contains(options.Detect, kind) }
		for _, n := range t.Nodes {
			byNode[n] = append(byNode[n], i)
			allocates := n.Kind == icfg.Call || n.Kind == icfg.Alloc
			q.mayLeak[i] = q.mayLeak[i] || allocates && (seeks(Leak) || seeks(DescriptorLeak))
		}
	}
	if slices.Contains(q.mayLeak, true) {
		for _, n := range p.Nodes {
			if q.isExit(n) {
				q.exits = append(q.exits, n)
			}
		}
	}
}

// isExit counts code that cannot be seen, and at a start in the middle a call through
// a pointer, since either may end the program.
func (q *questions) isExit(n *icfg.Node) bool {
	entry := q.asked.Entry
	return semantics.FindsLeaks(n, entry) || n.IsOpaque() || entry != nil && n.Kind == icfg.Call && n.Callee() == nil
}

func (q *questions) isOpen(target int) bool { return !q.decided[target].Load() }

// lacksWitness holds for a target that is open or proved. A concrete run looks for both.
func (q *questions) lacksWitness(target int) bool { return !q.witnessed[target].Load() }

func (q *questions) wants(kind FaultKind, n *icfg.Node) bool {
	if kind.IsOptional() && !slices.Contains(q.asked.Detect, kind) {
		return false
	}
	return q.isNewFault(kind, n) || len(q.openFaultTargets(kind, n)) > 0
}

func (q *questions) isNewFault(kind FaultKind, n *icfg.Node) bool {
	if !q.asked.AllFaults {
		return false
	}
	_, known := q.found.Load(keyOf(kind, n))
	return !known
}

// openTargets returns those that a state hits by coming to n.
func (q *questions) openTargets(n *icfg.Node) []int {
	return matching(q.nodeTargets[n], q.isOpen)
}

// openFaultTargets returns those that a fault would hit.
func (q *questions) openFaultTargets(kind FaultKind, n *icfg.Node) []int {
	return q.faultTargetsWhere(kind, n, q.isOpen)
}

func (q *questions) faultTargetsWhere(kind FaultKind, n *icfg.Node, matches func(int) bool) []int {
	return matching(q.faultTargets[n], func(i int) bool { return matches(i) && q.asked.Targets[i].counts(kind) })
}

func matching(targets []int, matches func(int) bool) (found []int) {
	for _, i := range targets {
		if matches(i) {
			found = append(found, i)
		}
	}
	return found
}

// ahead visits the targets that s could still reach, but for some that an earlier
// call with the same flood did.
func (q *questions) ahead(s *State, flood *icfg.Flood, visit func(target int)) {
	s = s.origin()
	visitAll := func(targets []int) {
		for _, target := range targets {
			visit(target)
		}
	}
	flood.Add(s.Stack, func(n *icfg.Node) {
		visitAll(q.nodeTargets[n])
		visitAll(q.faultTargets[n])
		if len(q.exits) > 0 && q.isExit(n) {
			for target, leaks := range q.mayLeak {
				if leaks {
					visit(target)
				}
			}
		}
	})
	if len(q.faultTargets) > 0 {
		for call := range s.pendingCalls {
			visitAll(q.faultTargets[call])
		}
	}
}
