package syntax

import (
	"strconv"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
)

func (p *parser) initialiser() Init {
	if !p.is("{") {
		x := p.assignment()
		return Init{Pos: x.Extent().First, X: x}
	}
	init := Init{Pos: p.expectAt("{")}
	for more := true; more && !p.is("}"); more = p.accept(",") {
		if run := p.run(); run.Run != nil {
			init.List = append(init.List, run)
			continue
		}
		designators := p.designators()
		item := p.initialiser()
		item.Designators = designators
		init.List = append(init.List, item)
	}
	p.expect("}")
	return init
}

// run reads numbers and the commas between them, if there are many. A node for each
// would take a hundred times the memory.
func (p *parser) run() Init {
	const fewest = 32
	count := 0
	for rest := p.tokens[p.at:]; ; count++ {
		_, length := plainInt(rest)
		if length == 0 {
			break
		}
		rest = rest[length+1:]
	}
	if count < fewest {
		return Init{}
	}
	run := Init{Pos: p.here(), Run: make([]int32, count)}
	for i := range run.Run {
		if i > 0 {
			p.expect(",")
		}
		var length int
		run.Run[i], length = plainInt(p.tokens[p.at:])
		for range length {
			p.next()
		}
	}
	return run
}

// plainInt reads a constant of type int, with or without a minus, that a comma follows.
// length is how many tokens it has, or 0 if tokens start otherwise.
func plainInt(tokens []cpp.Token) (value int32, length int) {
	sign, at := int32(1), 0
	if len(tokens) > 0 && tokens[0].Is("-") {
		sign, at = -1, 1
	}
	if at+1 >= len(tokens) || tokens[at].Kind != cpp.Number || !tokens[at+1].Is(",") {
		return 0, 0
	}
	n, err := strconv.ParseInt(tokens[at].Text, 0, 32)
	if err != nil || strings.ContainsAny(tokens[at].Text, "_oO") { // Go's forms
		return 0, 0
	}
	return sign * int32(n), at + 1
}

func (p *parser) designators() []Designator {
	var list []Designator
	if p.word != nil && p.peek().spelling == ":" { // gcc's old form
		list = append(list, Designator{Pos: p.here(), Name: p.identifier().name})
		p.next()
		return list
	}
	for p.is(".") || p.is("[") {
		d := Designator{Pos: p.here()}
		if p.accept(".") {
			d.Name = p.memberName()
		} else {
			p.next()
			d.Low = p.conditional()
			if p.accept("...") {
				d.High = p.conditional()
			}
			p.expect("]")
		}
		list = append(list, d)
		if len(list) > MaxBrackets {
			p.fail("designators nest deeper than the limit of %d", MaxBrackets)
		}
	}
	if len(list) == 1 && list[0].Low != nil {
		p.accept("=") // gcc's old form has none
	} else if list != nil {
		p.expect("=")
	}
	return list
}
