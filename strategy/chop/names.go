package chop

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// skipNamed starts to skip the calls that an entry of Options.Skip names, and
// warns of those that cannot be.
func (c *chopper) skipNamed(name string) error {
	edges, err := callsNamed(c.x.Engine().Graph(), name)
	if err != nil {
		return fmt.Errorf("cannot skip %q: %w", name, err)
	}
	if len(edges) == 0 {
		c.x.Warn(fmt.Sprintf("%s is not skipped: the program has no call of it that could be", name))
	}
	for _, e := range edges {
		at := c.siteOf(e)
		why := c.obstacle(at)
		if why == "" {
			// The targets that are in the way may be decided before the search is over.
			at.named = true
			c.activate(at)
			if c.leadsToTarget(at) && !c.PastTargets {
				why = "it may reach a target"
			}
		}
		if why != "" {
			c.x.Warn(fmt.Sprintf("%s: the call of %s is not skipped: %s", e.call.Pos, e.callee.Name, why))
		}
	}
	return nil
}

// edge is a call node with one function that it may enter.
type edge struct {
	call   *icfg.Node
	callee *icfg.Function
}

// callsNamed returns the calls that a name stands for.
func callsNamed(g *icfg.Graph, name string) ([]edge, error) {
	p := g.Program()
	colon := strings.LastIndexByte(name, ':')
	if colon < 0 {
		functions := p.FunctionsNamed(name)
		if len(functions) == 0 && p.Inlined[name] == nil && !slices.Contains(p.Declared, name) {
			return nil, errors.New("the program has no such function; write NAME, FILE:LINE or NAME:LINE")
		}
		return callsOf(g, functions), nil
	}
	line, err := strconv.ParseInt(name[colon+1:], 10, 32)
	if err != nil || line < 1 {
		return nil, errors.New("what follows the colon is not a line number")
	}
	functions, file := p.FunctionsNamed(name[:colon]), ""
	if len(functions) == 0 {
		file, err = fileNamed(p, name[:colon])
		if err != nil {
			return nil, err
		}
		functions = p.Functions
	}
	edges := slices.DeleteFunc(callsOf(g, functions), func(e edge) bool {
		return e.call.Func.Model || file != "" && e.call.Pos.File != file
	})
	// A line in the middle of a statement stands for the statement's calls.
	for _, isHere := range []func(*icfg.Node) bool{
		func(n *icfg.Node) bool { return n.Pos.Line == int32(line) },
		func(n *icfg.Node) bool { return n.FirstLine <= int32(line) && int32(line) <= n.LastLine },
	} {
		if here := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return !isHere(e.call) }); len(here) > 0 {
			return here, nil
		}
	}
	if len(edges) == 0 {
		return nil, errors.New("there is no such call")
	}
	distance := func(e edge) int64 { return max(int64(e.call.Pos.Line)-line, line-int64(e.call.Pos.Line)) }
	nearest := slices.MinFunc(edges, func(a, b edge) int { return int(distance(a) - distance(b)) })
	return nil, fmt.Errorf("there is no such call on that line; the nearest is of %s at %s", nearest.callee.Name, nearest.call.Pos)
}

// callsOf leaves out the calls between models: a fault there belongs to the
// user's call that is under way.
func callsOf(g *icfg.Graph, functions []*icfg.Function) []edge {
	var edges []edge
	for _, f := range functions {
		for _, n := range g.Callers(f) {
			if n.Kind == icfg.Call && (!n.Func.Model || !f.Model && !f.IsExternal()) {
				edges = append(edges, edge{n, f})
			}
		}
	}
	return edges
}

// fileNamed returns the one source file of which name is the path, or its end.
func fileNamed(p *icfg.Program, name string) (string, error) {
	whole, _ := filepath.Abs(name)
	suffix := "/" + filepath.ToSlash(filepath.Clean(name))
	var found []string
	for _, f := range p.Files {
		path, _ := filepath.Abs(f.Name)
		if path == whole {
			return f.Name, nil
		}
		if strings.HasSuffix(filepath.ToSlash(path), suffix) {
			found = append(found, f.Name)
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the program has no file or function named %s", name)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%s may be %s; give more of its path", name, strings.Join(found, " or "))
}
