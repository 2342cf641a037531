package lutra

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// lineIndex holds the user's nodes by file and line.
type lineIndex map[string]map[int][]*icfg.Node

func (p *Program) lineIndex() lineIndex {
	p.linesOnce.Do(func() {
		p.lines = lineIndex{}
		for _, f := range p.ir.Files {
			p.lines[f.Name] = map[int][]*icfg.Node{}
		}
		for _, n := range p.ir.Nodes {
			if n.Func.Model || n.Func.IsExternal() {
				continue
			}
			if p.lines[n.Pos.File] == nil {
				p.lines[n.Pos.File] = map[int][]*icfg.Node{}
			}
			onLine := p.lines[n.Pos.File]
			onLine[int(n.Pos.Line)] = append(onLine[int(n.Pos.Line)], n)
		}
	})
	return p.lines
}

// hasPathSuffix reports whether suffix is path, or its last elements.
func hasPathSuffix(path, suffix string) bool {
	path, suffix = filepath.ToSlash(filepath.Clean(path)), filepath.ToSlash(filepath.Clean(suffix))
	return path == suffix || strings.HasSuffix(path, "/"+suffix)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// filesNamed returns the names under which the one file that a suffix means was
// read. A header has several if units include it by different paths.
func (index lineIndex) filesNamed(suffix string) ([]string, error) {
	var same, ending []string
	wanted := absolute(suffix)
	for _, name := range slices.Sorted(maps.Keys(index)) {
		if full := absolute(name); full == wanted {
			same = append(same, name)
		} else if hasPathSuffix(full, suffix) || hasPathSuffix(name, suffix) {
			ending = append(ending, name)
		}
	}
	if len(same) > 0 {
		return same, nil
	}
	if len(ending) == 0 {
		return nil, fmt.Errorf("no file of the program that holds code is named %s", suffix)
	}
	for _, name := range ending {
		if absolute(name) != absolute(ending[0]) {
			return nil, fmt.Errorf("%s may be %s or %s; give more of the path", suffix, ending[0], name)
		}
	}
	return ending, nil
}

// nodesAt returns all the nodes on a line that has code.
func (p *Program) nodesAt(file string, line int) ([]*icfg.Node, error) {
	index := p.lineIndex()
	names, err := index.filesNamed(file)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", file, line, err)
	}
	var nodes []*icfg.Node
	for _, name := range names {
		nodes = append(nodes, index[name][line]...)
	}
	if slices.ContainsFunc(nodes, runsItsLine) {
		return nodes, nil
	}
	var before, after int
	for _, name := range names {
		for other, there := range index[name] {
			switch {
			case !slices.ContainsFunc(there, runsItsLine):
			case other < line:
				before = max(before, other)
			case after == 0 || other < after:
				after = other
			}
		}
	}
	hint := fmt.Sprintf("; the nearest are %d and %d", before, after)
	if before+after == 0 {
		hint = ""
	} else if before == 0 || after == 0 {
		hint = fmt.Sprintf("; the nearest is %d", before+after)
	}
	return nil, fmt.Errorf("%s:%d: no code on this line%s", file, line, hint)
}

func runsItsLine(n *icfg.Node) bool { return !n.Implicit }
