// Package tree parses with tree-sitter and hands back the tree as one Go slice.
//
// A call into C per node would cost more than the parse, so one call parses,
// copies the tree out and frees it. Nothing here needs closing, and this is the
// only package that knows the runtime. The parse allocates from an arena, so a
// grammar's scanner must not give to free what it took from ts_malloc.
package tree

// #include <stdlib.h>
// #include "arena.h"
// #include "flatten.h"
import "C"

import (
	"errors"
	"slices"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"jarvis/domain"
	"jarvis/domain/facts"
)

const (
	timeLimit = 20 * time.Second
	// The runtime's recovery from an error can go round for ever. Counting its allocations ends
	// that at once in a small file, and at the same point on every machine. Real files take up to 7 a byte.
	baseSteps    = 100_000
	stepsPerByte = 30
	// maxDepth keeps recursive walks within a modest stack. Deeper nodes are cut off.
	maxDepth = 2000
)

// The errors of a file that the parser gave up on.
var (
	ErrTooSlow = errors.New("parsing took longer than " + timeLimit.String())
	ErrStuck   = errors.New("the parser found no way past a syntax error")
)

func init() { C.arena_install() }

// Grammar is one language's grammar.
type Grammar struct {
	language unsafe.Pointer
	once     sync.Once
	kinds    []string
	fields   []string
}

// NewGrammar wraps the language of one of the binding's grammar packages.
func NewGrammar(language *sitter.Language) *Grammar {
	// A sitter.Language is the C pointer and nothing else.
	return &Grammar{language: *(*unsafe.Pointer)(unsafe.Pointer(language))}
}

func (g *Grammar) loadNames() {
	for i := range C.ts_language_symbol_count(g.language) {
		g.kinds = append(g.kinds, C.GoString(C.ts_language_symbol_name(g.language, C.uint16_t(i))))
	}
	for i := range C.ts_language_field_count(g.language) + 1 {
		g.fields = append(g.fields, C.GoString(C.ts_language_field_name_for_id(g.language, C.uint16_t(i))))
	}
}

// record has the layout of flat_node.
type record struct {
	start, end         int32
	parent, prev, next int32
	symbol             uint16
	field, flags       uint8
}

const (
	flagNamed   = C.FLAT_NAMED
	flagExtra   = C.FLAT_EXTRA
	flagMissing = C.FLAT_MISSING
	flagCut     = C.FLAT_CUT
	flagParent  = C.FLAT_PARENT
)

// Tree is a parsed file.
type Tree struct {
	grammar *Grammar
	text    string
	records []record // records[0] is no node
	damaged bool
}

// Parse parses text. Broken source gives a tree with ERROR nodes in it.
func (g *Grammar) Parse(text []byte) (*Tree, error) {
	g.once.Do(g.loadNames)
	limits := C.flat_limits{micros: C.uint64_t(timeLimit.Microseconds()), blocks: C.uint64_t(baseSteps + stepsPerByte*len(text)), bytes: facts.MaxMemory, depth: maxDepth}
	flat := C.flat_parse(g.language, (*C.char)(unsafe.Pointer(unsafe.SliceData(text))), C.uint32_t(len(text)), limits)
	switch {
	case flat.spent == C.ARENA_FULL:
		return nil, facts.ErrTooDense
	case flat.spent == C.ARENA_WORN:
		return nil, ErrStuck
	case flat.nodes == nil:
		return nil, ErrTooSlow
	}
	defer C.free(unsafe.Pointer(flat.nodes))
	records := slices.Clone(unsafe.Slice((*record)(unsafe.Pointer(flat.nodes)), flat.count))
	return &Tree{grammar: g, text: string(text), records: records, damaged: bool(flat.damaged)}, nil
}

// Root is the node of the whole file.
func (t *Tree) Root() Node { return Node{t, 1} }

// Damaged reports whether any part of the text could not be parsed.
func (t *Tree) Damaged() bool { return t.damaged }

// Report records the outermost places that could not be parsed as problems.
func (t *Tree) Report(b *facts.Builder) {
	if !t.damaged {
		return
	}
	reported := domain.Span{Start: -1, End: -1}
	for i := 1; i < len(t.records); i++ {
		n := Node{t, int32(i)}
		if message := n.problem(); message != "" && !reported.Contains(n.Span()) {
			reported = n.Span()
			b.Problem(reported, message)
		}
	}
	if reported.Start < 0 { // the missing token is one that the grammar hides, or the scanner was overfilled
		b.Problem(domain.Span{End: int32(len(t.text))}, "syntax error")
	}
}

func (n Node) problem() string {
	switch {
	case n.has(flagCut):
		return "nested too deeply"
	case n.has(flagMissing):
		return "missing " + n.Kind()
	case n.Kind() == "ERROR":
		return "syntax error"
	}
	return ""
}
