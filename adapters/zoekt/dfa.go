package zoekt

import (
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// dfa tells whether a text matches a regular expression, with one look-up per byte. Package
// regexp takes some ten times as long to turn a line away, and most lines are turned away.
//
// It is the expression's deterministic automaton, built only as far as the texts lead. One that
// outgrows its room lets through what it cannot judge. It is not safe for concurrent use.
type dfa struct {
	program *syntax.Prog
	states  map[string]*state
	start   *state
	room    int // in bytes

	// Characters that the expression does not tell apart share their edges, under the first that was met.
	alike map[rune]rune
	first map[string]rune // by the instructions that take it
}

// state is the instructions that wait for the next character, and the kind of the one before.
type state struct {
	waiting []uint32
	before  rune
	edges   map[rune]*state       // the end of the text among them
	ascii   [utf8.RuneSelf]*state // a quicker way to the same
}

const (
	sieveRoom           = 4 << 20
	stateSize, edgeSize = 1200, 32
	// edgeOfText stands before and after a text.
	edgeOfText = -1
)

// admitted ends a run.
var admitted = new(state)

func newDFA(program *syntax.Prog) *dfa {
	s := &dfa{program: program, states: map[string]*state{}, room: sieveRoom, alike: map[rune]rune{}, first: map[string]rune{}}
	s.start = s.state(nil, edgeOfText)
	return s
}

// mayMatch reports false only for a text in which nothing matches.
func (d *dfa) mayMatch(text []byte) bool {
	at := d.start
	for i := 0; i < len(text) && at != admitted; {
		if c := text[i]; c < utf8.RuneSelf {
			if at.ascii[c] == nil {
				at.ascii[c] = d.next(at, d.like(rune(c)))
			}
			at, i = at.ascii[c], i+1
		} else {
			r, size := utf8.DecodeRune(text[i:])
			at, i = d.next(at, d.like(r)), i+size
		}
	}
	return at == admitted || d.next(at, edgeOfText) == admitted
}

func (d *dfa) like(r rune) rune {
	if first, known := d.alike[r]; known {
		return first
	}
	takers := []byte{byte(kindOf(r))}
	for i := range d.program.Inst {
		if d.program.Inst[i].MatchRune(r) {
			takers = binary.AppendUvarint(takers, uint64(i))
		}
	}
	first, known := d.first[string(takers)]
	if !known {
		first, d.first[string(takers)] = r, r
	}
	d.alike[r] = first
	return first
}

// next is step, remembered.
func (d *dfa) next(from *state, r rune) *state {
	next := from.edges[r]
	if next == nil {
		if d.room -= edgeSize; d.room < 0 {
			return admitted
		}
		next = d.step(from, r)
		from.edges[r] = next
	}
	return next
}

// step returns the state after a character. A match may also begin there.
func (d *dfa) step(from *state, r rune) *state {
	holds, seen := syntax.EmptyOpContext(from.before, r), map[uint32]bool{}
	var waiting []uint32
	for todo := append(slices.Clone(from.waiting), uint32(d.program.Start)); len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		switch inst := &d.program.Inst[todo[0]]; inst.Op {
		case syntax.InstMatch:
			return admitted
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^holds == 0 {
				todo = append(todo, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(r) {
				waiting = append(waiting, inst.Out)
			}
		case syntax.InstFail:
		}
	}
	slices.Sort(waiting)
	return d.state(slices.Compact(waiting), kindOf(r))
}

func (d *dfa) state(waiting []uint32, before rune) *state {
	key := fmt.Sprint(before, waiting)
	if d.states[key] == nil {
		if d.room -= stateSize + 2*len(key); d.room < 0 {
			return admitted
		}
		d.states[key] = &state{waiting: waiting, before: before, edges: map[rune]*state{}}
	}
	return d.states[key]
}

// kindOf gives one character for all that "^", "$" and "\b" take alike.
func kindOf(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}
