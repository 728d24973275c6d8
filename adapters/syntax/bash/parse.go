package bash

import (
	"errors"
	"regexp"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jarvis/domain"
	"jarvis/domain/facts"
)

const (
	// maxRestarts bounds the errors after which parsing starts again, since each may cost a pass over the file.
	maxRestarts = 50
	maxFrames   = 10 * maxDepth
)

var (
	errTooDeep = errors.New("nested too deeply")
	// definition matches the start of a function that is not indented.
	definition = regexp.MustCompile(`(?m)^(?:function\s+([\w:.-]+)|([\w:.-]+)\s*\(\s*\)|@test\s)`)
)

// parse walks the file's statements. The parser stops at an error, so it is started again at the next function.
func (w *walker) parse(bats bool) {
	variant := syntax.LangBash
	if bats {
		variant = syntax.LangBats
	}
	if isTooDense(w.text) {
		panic(facts.ErrTooDense)
	}
	parser := syntax.NewParser(syntax.Variant(variant))
	for range maxRestarts {
		var statements []*syntax.Stmt
		var failure error
		for statement, err := range parser.StmtsSeq(shallow{strings.NewReader(w.text[w.shift:])}) {
			if failure = err; err != nil {
				break
			}
			statements = append(statements, statement)
		}
		done := w.shift
		for _, statement := range statements { // only now are their here-documents read
			w.walk(statement)
			done = w.span(statement).End
		}
		if failure == nil {
			return
		}
		w.shift = w.skip(done, failure)
	}
	if end := int32(len(w.text)); w.shift < end {
		w.Problem(domain.Span{Start: w.shift, End: end}, "too many syntax errors")
	}
}

// isTooDense counts what may start a node, since the parser has no scanner to ask. A here-document's words count too.
func isTooDense(text string) bool {
	const maxNodes = facts.MaxMemory / 160
	nodes, inWord := 0, false
	for i := 0; i < len(text) && len(text) > maxNodes; i++ {
		blank := text[i] == ' ' || text[i] == '\t'
		mark := strings.IndexByte("\n;&|<>(){}[]$`'\"+-*,!~", text[i]) >= 0
		if mark || !blank && !inWord {
			nodes++
		}
		inWord = !blank && !mark
	}
	return nodes > maxNodes
}

// skip reports the statement after done, which has an error, and returns where to go on. If it is a function, that is declared.
func (w *walker) skip(done int32, failure error) int32 {
	at, message := done, failure.Error()
	if e, ok := errors.AsType[syntax.ParseError](failure); ok {
		at, message = w.offset(e.Pos), e.Text
	} else if e, ok := errors.AsType[syntax.LangError](failure); ok {
		at, message = w.offset(e.Pos), "not Bash: "+e.Feature
	}
	at = max(at, done)
	next := int32(len(w.text))
	if line := strings.IndexByte(w.text[at:], '\n'); line >= 0 {
		if found := definition.FindStringIndex(w.text[int(at)+line:]); found != nil {
			next = at + int32(line+found[0])
		}
	}
	w.Problem(domain.Span{Start: at, End: max(at, next-1)}, message)
	for _, found := range definition.FindAllStringSubmatchIndex(w.text[done:next], -1) {
		if name := (domain.Span{Start: done + int32(max(found[2], found[4])), End: done + int32(max(found[3], found[5]))}); name.Start < name.End {
			head := domain.Span{Start: done + int32(found[0]), End: done + int32(found[1])}
			w.Declare(w.describeFunction(head, name, head.End))
		}
	}
	return next
}

// shallow fails once the parser that reads it has recursed too far, since it has no bound of its own.
type shallow struct{ text *strings.Reader }

func (r shallow) Read(p []byte) (int, error) {
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.text.Read(p)
}
