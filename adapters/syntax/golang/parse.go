package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// piece is the tree of a file, or of a part of one.
type piece struct {
	*ast.File
	origin token.Pos // of the whole file's first byte
}

// parse returns at least one piece, the first of which has the package clause.
// After an unclosed brace the parser takes the rest of a file for one body, so
// a file with errors is parsed again, one top-level declaration at a time.
func parse(b *facts.Builder, text []byte) []piece {
	if isTooDense(text) {
		panic(facts.ErrTooDense)
	}
	whole, problem := parsePiece(text, 0, len(text))
	if problem == nil {
		return []piece{whole}
	}
	var pieces []piece
	from := 0
	for _, to := range append(declarationStarts(text), len(text)) {
		if to == 0 && len(text) > 0 {
			continue
		}
		p, problem := parsePiece(text, from, to)
		if problem != nil {
			b.Problem(problem.Span, problem.Message)
		}
		pieces, from = append(pieces, p), to
	}
	return pieces
}

// isTooDense counts a large file's tokens, since the parser cannot be stopped.
func isTooDense(text []byte) bool {
	const maxTokens = facts.MaxMemory / 96
	if len(text) <= maxTokens {
		return false
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	for tokens := 0; tokens+s.ErrorCount <= maxTokens; tokens++ {
		if _, tok, _ := s.Scan(); tok == token.EOF {
			return false
		}
	}
	return true
}

func parsePiece(text []byte, from, to int) (piece, *facts.Problem) {
	const clause = "package p\n"
	source, shift := text[from:to], 0
	if from > 0 {
		source, shift = append([]byte(clause), source...), from-len(clause)
	}
	files := token.NewFileSet()
	base := files.Base()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	p := piece{file, token.Pos(base - shift)}
	list, _ := errors.AsType[scanner.ErrorList](err)
	if n := len(list); n > 0 {
		if list = slices.DeleteFunc(list, func(e *scanner.Error) bool { return e.Msg == genericMethod }); len(list) < n {
			restoreTypeParameters(file, source, base)
		}
	}
	if len(list) > 0 {
		at := min(max(list[0].Pos.Offset+shift, from), max(to-1, from))
		return p, &facts.Problem{Span: domain.Span{Start: int32(at), End: int32(to)}, Message: list[0].Msg}
	}
	return p, nil
}

// genericMethod is what the parser says of the type parameters of a method, which Go 1.27 allows, before it drops them.
const genericMethod = "method must have no type parameters"

// restoreTypeParameters parses those of each method again, at the same positions, as a function's.
func restoreTypeParameters(file *ast.File, source []byte, base int) {
	const head = "package p;func f"
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Recv == nil || f.Name.End() >= f.Type.Params.Opening || int(f.Name.End()) <= base+len(head) {
			continue
		}
		files := token.NewFileSet()
		files.AddFile("", -1, int(f.Name.End())-len(head)-files.Base()-1)
		text := head + string(source[int(f.Name.End())-base:int(f.Type.Params.Opening)-base]) + "()"
		if alone, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution); err == nil {
			f.Type.TypeParams = alone.Decls[0].(*ast.FuncDecl).Type.TypeParams
		}
	}
}

// declarationStarts returns the offsets of the declarations that start a line, with their comments.
func declarationStarts(text []byte) []int {
	var (
		s        scanner.Scanner
		starts   []int
		comments = -1
	)
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, text, nil, scanner.ScanComments)
	for {
		pos, tok, _ := s.Scan()
		at := file.Offset(pos)
		if at > 0 && text[at-1] != '\n' && tok != token.EOF {
			comments = -1
			continue
		}
		if comments < 0 {
			comments = at
		}
		switch tok {
		case token.EOF:
			return starts
		case token.COMMENT:
			continue
		case token.FUNC, token.TYPE, token.VAR, token.CONST, token.IMPORT:
			starts = append(starts, comments)
		default:
		}
		comments = -1
	}
}
