package report

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// matching pairs the results of now with those of old.
type matching struct {
	old, now []identity
	partners map[int]int  // by the index in now
	taken    map[int]bool // by the index in old
}

// key is what two results must share to be paired in one pass.
type key struct{ subject, file, function, text string }

// match makes the surest pairs first. A line keeps its result if its file or its function is
// renamed, and loses it if its own text changes. Results without fingerprints go by their lines.
func (m *matching) match() {
	for _, uses := range []struct{ file, function bool }{{true, true}, {false, true}, {true, false}} {
		m.pair(func(id identity) (key, bool) {
			k := key{subject: id.subject}
			function, text, _ := strings.Cut(id.fingerprint, ":")
			if k.text = text; uses.file {
				k.file = id.file
			}
			if uses.function {
				k.function = function
			}
			return k, text != ""
		}, false)
	}
	m.pair(func(id identity) (key, bool) { return key{id.subject, id.file, id.function, ""}, true }, true)
	// The earlier run may have been in another checkout.
	m.pair(func(id identity) (key, bool) {
		return key{id.subject, path.Base(strings.ReplaceAll(id.file, `\`, "/")), id.function, ""}, true
	}, true)
}

// candidate is a pair that has one key, and how far its line has moved.
type candidate struct {
	now, old int
	move     move
}

type move struct {
	file  string
	lines int
}

// pair matches the results that have equal keys. Neighbouring lines move together, so among
// several candidates it prefers the move that most pairs of their file would have made.
func (m *matching) pair(keyOf func(identity) (key, bool), needsNoFingerprint bool) {
	all := m.candidates(keyOf)
	if needsNoFingerprint {
		all = slices.DeleteFunc(all, func(c candidate) bool { return m.now[c.now].fingerprint != "" && m.old[c.old].fingerprint != "" })
	}
	otherColumn := func(c candidate) int { return min(1, abs(m.now[c.now].column-m.old[c.old].column)) }
	votes := map[move]int{}
	for _, c := range all {
		votes[c.move] += 1 - otherColumn(c)
	}
	for i, j := range m.partners {
		votes[move{m.now[i].file, m.now[i].line - m.old[j].line}]++
	}
	slices.SortFunc(all, func(a, b candidate) int {
		return cmp.Or(otherColumn(a)-otherColumn(b), votes[b.move]-votes[a.move], abs(a.move.lines)-abs(b.move.lines), a.now-b.now, a.old-b.old)
	})
	for _, c := range all {
		if _, isMatched := m.partners[c.now]; !isMatched && !m.taken[c.old] {
			m.partners[c.now], m.taken[c.old] = c.old, true
		}
	}
}

// candidates returns the pairs of unmatched results that have equal keys. Where a key has very
// many, it returns those of like rank, counted from either end.
func (m *matching) candidates(keyOf func(identity) (key, bool)) (all []candidate) {
	group := func(ids []identity, isMatched func(int) bool) map[key][]int {
		groups := map[key][]int{}
		for i, id := range ids {
			if k, ok := keyOf(id); ok && !isMatched(i) {
				groups[k] = append(groups[k], i)
			}
		}
		for _, indexes := range groups {
			slices.SortStableFunc(indexes, func(a, b int) int { return ids[a].line - ids[b].line })
		}
		return groups
	}
	const near = 32
	olds := group(m.old, func(j int) bool { return m.taken[j] })
	for k, nows := range group(m.now, func(i int) bool { _, ok := m.partners[i]; return ok }) {
		for rank, i := range nows {
			for _, centre := range slices.Compact([]int{rank, rank + len(olds[k]) - len(nows)}) {
				for other := max(0, centre-near); other < min(len(olds[k]), centre+near); other++ {
					if j := olds[k][other]; centre == rank || other < rank-near || other >= rank+near {
						all = append(all, candidate{i, j, move{m.now[i].file, m.now[i].line - m.old[j].line}})
					}
				}
			}
		}
	}
	return all
}

func abs(n int) int { return max(n, -n) }
