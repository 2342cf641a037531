package fuzz

import (
	"bytes"
	"math"
	"strconv"

	"github.com/lutra/lutra/solve/term"
)

// byteMutations are the changes to one part, each as often as it should be drawn. One that
// does not suit the part leaves it alone, and reports that.
var byteMutations = [...]func(*mutator, part) bool{
	(*mutator).changeByte, (*mutator).changeByte, (*mutator).changeByte, (*mutator).changeNumber, (*mutator).changeDecimal,
	(*mutator).erase, (*mutator).erase, (*mutator).insertByte, (*mutator).insertByte, (*mutator).insertByte, (*mutator).repeatByte,
	(*mutator).renewEnd, (*mutator).repeatRange, (*mutator).repeatRange, (*mutator).copyRange, (*mutator).splice, (*mutator).splice, (*mutator).splice,
	(*mutator).putWord, (*mutator).putWord, (*mutator).putCompared, (*mutator).putCompared,
}

func (m *mutator) mutateBytes(p part) {
	const attempts = 8
	for range attempts {
		if byteMutations[m.below(len(byteMutations))](m, p) {
			return
		}
	}
}

// end returns where the text of a part ends: mostly before its zeros or its last newline.
func (m *mutator) end(p part) int {
	if m.oneIn(4) {
		return len(*p.bytes)
	}
	return len(bytes.TrimSuffix(bytes.TrimRight(*p.bytes, "\x00"), []byte("\n")))
}

// place returns where to insert: anywhere, and more often at the end.
func (m *mutator) place(p part) int {
	if m.oneIn(4) {
		return m.end(p)
	}
	return m.below(m.end(p) + 1)
}

// within returns a range of b, which is not empty.
func (m *mutator) within(b []byte) (start, end int) {
	length := m.upTo(len(b))
	start = m.below(len(b) - length + 1)
	return start, start + length
}

// put inserts some bytes, or overwrites as many.
func (m *mutator) put(p part, with []byte) bool {
	at, count := m.place(p), 0
	if m.oneIn(2) {
		count = min(len(with), len(*p.bytes)-at)
	}
	p.replace(at, count, with)
	return len(with) > 0
}

func (m *mutator) printable() byte {
	const spaces = " \n\t\r"
	if m.oneIn(8) {
		return spaces[m.below(len(spaces))]
	}
	return byte('!' + m.below('~'-'!'+1))
}

func (m *mutator) anyByte(p part) byte {
	switch b := *p.bytes; {
	case len(b) > 0 && m.oneIn(6):
		return b[m.below(len(b))]
	case m.oneIn(3):
		if word := m.words.pick(m.random, m.kind); len(word) > 0 {
			return word[0]
		}
	case m.oneIn(2):
		return m.printable()
	}
	return byte(m.below(256))
}

func (m *mutator) word() []byte {
	word := m.words.pick(m.random, m.kind)
	m.used = append(m.used, word)
	return word
}

func (m *mutator) changeByte(p part) bool {
	b := *p.bytes
	if len(b) == 0 {
		return false
	}
	if at := m.below(len(b)); m.oneIn(3) {
		b[at] ^= 1 << m.below(8)
	} else {
		b[at] = m.anyByte(p)
	}
	return true
}

func (m *mutator) changeNumber(p part) bool {
	b, size := *p.bytes, 1<<m.below(4)
	if len(b) < size {
		return false
	}
	at := m.below(len(b) - size + 1)
	if m.oneIn(2) {
		at -= at % size
	}
	number := b[at : at+size]
	swapped := m.oneIn(4)
	if swapped {
		copy(number, reversed(number))
	}
	if m.oneIn(8) {
		store(number, uint64(len(b)-m.below(2)*(at+size))) // a length field
	} else {
		m.mutateNumber(number)
	}
	if swapped {
		copy(number, reversed(number))
	}
	return true
}

// mutateNumber changes a little-endian number of up to 8 bytes.
func (m *mutator) mutateNumber(b []byte) {
	const near = 16
	value, width := load(b), 8*len(b)
	switch m.below(10) {
	case 0:
		value = uint64(m.below(2))
	case 1:
		value = uint64(m.below(2*near+1) - near/2)
	case 2:
		value += uint64(m.upTo(near) * (1 - 2*m.below(2)))
	case 3:
		value ^= 1 << m.below(width)
	case 4:
		value = m.boundary(width)
	case 5:
		value = m.random.Uint64() >> m.below(64)
	case 6:
		if word := m.word(); len(word) <= len(b) {
			value = load(word)
		}
	case 7:
		if value = m.random.Uint64(); width >= 32 && width&(width-1) == 0 && m.oneIn(2) {
			value = term.EncodeFloat(uint8(width), math.Ldexp(float64(m.below(2*near+1)-near), m.upTo(40)-m.upTo(20)))
		}
	default:
		if all := m.parent.comparisons; len(all) > 0 {
			c := all[m.upTo(len(all))-1]
			value = load(c.Right[:min(len(c.Right), len(b))]) + uint64(m.below(5)/3*(1-2*m.below(2)))
		}
	}
	store(b, value)
}

// boundary returns a number at or beside a power of two, or the negative of one.
func (m *mutator) boundary(width int) uint64 {
	power := m.below(width + 1)
	if m.oneIn(2) {
		power = 8*(1+m.below(width/8)) - m.below(2)
	}
	value := uint64(1)<<power + uint64(m.below(3)-1)
	if m.oneIn(4) {
		return -value
	}
	return value
}

func (m *mutator) appendDecimal(to []byte) []byte {
	if m.oneIn(4) {
		return strconv.AppendInt(to, int64(m.boundary(64)), 10)
	}
	return strconv.AppendInt(to, int64(m.upTo(1000)-1), 10)
}

// changeDecimal replaces a run of digits, or puts one in.
func (m *mutator) changeDecimal(p part) bool {
	b := *p.bytes
	isDigit := func(at int) bool { return at < len(b) && b[at] >= '0' && b[at] <= '9' }
	start := m.below(len(b) + 1)
	for start < len(b) && !isDigit(start) {
		start++
	}
	end := start
	for isDigit(end) {
		end++
	}
	if m.scratch = m.appendDecimal(m.scratch[:0]); start == end {
		return m.oneIn(2) && m.put(p, m.scratch)
	}
	p.replace(start, end-start, m.scratch)
	return true
}

func (m *mutator) erase(p part) bool {
	if len(*p.bytes) == 0 {
		return false
	}
	start, end := m.within(*p.bytes)
	if m.oneIn(8) {
		end = len(*p.bytes)
	}
	p.replace(start, end-start, nil)
	return true
}

func (m *mutator) insertByte(p part) bool {
	m.scratch = append(m.scratch[:0], m.anyByte(p))
	p.replace(m.place(p), 0, m.scratch)
	return true
}

// renewEnd replaces the last few bytes by some more. The corpus keeps short inputs, so that is where a
// parser has stopped.
func (m *mutator) renewEnd(p part) bool {
	const mostDropped, mostAdded = 4, 32
	length, kind := m.end(p), m.below(3)
	m.scratch = m.scratch[:0]
	for range m.upTo(mostAdded) {
		switch kind {
		case 0:
			m.scratch = append(m.scratch, byte(m.below(256)))
		case 1:
			m.scratch = append(m.scratch, m.anyByte(p))
		default:
			m.scratch = append(m.scratch, m.word()...)
		}
	}
	at := max(length-m.upTo(mostDropped+1)+1, 0)
	p.replace(at, length-at, m.scratch)
	return true
}

// room returns how many bytes to add: often few, and sometimes as many as fit.
func (m *mutator) room(p part) int {
	free := p.most - len(*p.bytes)
	switch {
	case free <= 0:
		return m.upTo(max(p.most, 1))
	case m.oneIn(8):
		return free
	}
	return m.upTo(free)
}

func (m *mutator) repeatByte(p part) bool {
	b := m.anyByte(p)
	m.scratch = m.scratch[:0]
	for range m.room(p) + 1 {
		m.scratch = append(m.scratch, b)
	}
	return m.put(p, m.scratch)
}

// repeatRange repeats some bytes where they stand, which lengthens a list or deepens a nesting.
func (m *mutator) repeatRange(p part) bool {
	b := *p.bytes
	if len(b) == 0 {
		return false
	}
	start, end := m.within(b)
	m.scratch = append(m.scratch[:0], b[start:end]...)
	for room := m.room(p); len(m.scratch)+end-start <= room; {
		m.scratch = append(m.scratch, b[start:end]...)
	}
	p.replace(start, 0, m.scratch)
	return true
}

func (m *mutator) copyRange(p part) bool {
	if len(*p.bytes) == 0 {
		return false
	}
	start, end := m.within(*p.bytes)
	m.scratch = append(m.scratch[:0], (*p.bytes)[start:end]...)
	return m.put(p, m.scratch)
}

// splice takes bytes from a part of another entry.
func (m *mutator) splice(p part) bool {
	var theirs []byte
	switch s := m.other.Sample; {
	case p.kind == argumentPart && len(s.Args) > 0:
		theirs = s.Args[m.below(len(s.Args))]
	case p.kind == filePart && m.other.ReadsFiles && len(s.Files) > 0 && m.oneIn(2):
		theirs = s.Files[m.below(len(s.Files))]
	case p.kind == filePart && len(s.Values) > 0:
		theirs = s.Values
	default:
		theirs = s.Stdin
	}
	if len(theirs) == 0 {
		return false
	}
	start, end := m.within(theirs)
	switch m.below(5) {
	case 0:
		at := m.place(p)
		p.replace(at, len(*p.bytes)-at, theirs[start:])
	case 1:
		p.replace(m.place(p), 0, theirs)
	case 2:
		m.join(p, theirs)
	default:
		m.put(p, theirs[start:end])
	}
	return true
}

// join puts a whole text, or the part's own, before or after the part, as another line or element.
func (m *mutator) join(p part, text []byte) {
	if m.oneIn(3) {
		text = *p.bytes
	}
	text, separator := bytes.TrimRight(text, "\x00"), []byte{'\n'}
	if m.oneIn(2) {
		separator = m.word()
	}
	if m.oneIn(2) {
		m.scratch = append(append(m.scratch[:0], text...), separator...)
		p.replace(0, 0, m.scratch)
		return
	}
	m.scratch = append(append(m.scratch[:0], separator...), text...)
	p.replace(m.end(p), 0, m.scratch)
}

func (m *mutator) putWord(p part) bool { return m.put(p, m.word()) }

// putCompared puts one operand of a comparison where the other stands, or before it, or anywhere.
func (m *mutator) putCompared(p part) bool {
	all, b := m.parent.comparisons, *p.bytes
	if len(all) == 0 {
		return false
	}
	c := all[m.below(len(all))]
	if m.oneIn(3) {
		c = all[m.upTo(len(all))-1]
	}
	m.replacements = replacements(m.replacements[:0], c)
	r := m.replacements[m.upTo(len(m.replacements))-1]
	from := m.below(len(b) + 1)
	at := bytes.Index(b[from:], r.old)
	if at >= 0 {
		at += from
	} else if at = bytes.Index(b, r.old); at < 0 {
		return c.IsConstant && m.put(p, r.new)
	}
	if m.oneIn(4) {
		p.replace(at, 0, r.new)
	} else {
		p.replace(at, len(r.old), r.new)
	}
	return true
}
