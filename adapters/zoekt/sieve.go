package zoekt

import (
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// sieve tells whether a text matches a regular expression, with one look-up per byte. Package
// regexp takes some ten times as long to turn a line away, and most lines are turned away.
//
// It is the expression's deterministic automaton, built only as far as the texts lead. One that
// outgrows its room lets through what it cannot judge. It is not safe for concurrent use.
type sieve struct {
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

func newSieve(program *syntax.Prog) *sieve {
	s := &sieve{program: program, states: map[string]*state{}, room: sieveRoom, alike: map[rune]rune{}, first: map[string]rune{}}
	s.start = s.state(nil, edgeOfText)
	return s
}

// admits reports false only for a text in which nothing matches.
func (s *sieve) admits(text []byte) bool {
	at := s.start
	for i := 0; i < len(text) && at != admitted; {
		if c := text[i]; c < utf8.RuneSelf {
			if at.ascii[c] == nil {
				at.ascii[c] = s.next(at, s.like(rune(c)))
			}
			at, i = at.ascii[c], i+1
		} else {
			r, size := utf8.DecodeRune(text[i:])
			at, i = s.next(at, s.like(r)), i+size
		}
	}
	return at == admitted || s.next(at, edgeOfText) == admitted
}

func (s *sieve) like(r rune) rune {
	if first, known := s.alike[r]; known {
		return first
	}
	takers := []byte{byte(kindOf(r))}
	for i := range s.program.Inst {
		if s.program.Inst[i].MatchRune(r) {
			takers = binary.AppendUvarint(takers, uint64(i))
		}
	}
	first, known := s.first[string(takers)]
	if !known {
		first, s.first[string(takers)] = r, r
	}
	s.alike[r] = first
	return first
}

// next is step, remembered.
func (s *sieve) next(from *state, r rune) *state {
	next := from.edges[r]
	if next == nil {
		if s.room -= edgeSize; s.room < 0 {
			return admitted
		}
		next = s.step(from, r)
		from.edges[r] = next
	}
	return next
}

// step returns the state after a character. A match may also begin there.
func (s *sieve) step(from *state, r rune) *state {
	holds, seen := syntax.EmptyOpContext(from.before, r), map[uint32]bool{}
	var waiting []uint32
	for todo := append(slices.Clone(from.waiting), uint32(s.program.Start)); len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		switch inst := &s.program.Inst[todo[0]]; inst.Op {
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
	return s.state(slices.Compact(waiting), kindOf(r))
}

func (s *sieve) state(waiting []uint32, before rune) *state {
	key := fmt.Sprint(before, waiting)
	if s.states[key] == nil {
		if s.room -= stateSize + 2*len(key); s.room < 0 {
			return admitted
		}
		s.states[key] = &state{waiting: waiting, before: before, edges: map[rune]*state{}}
	}
	return s.states[key]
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
