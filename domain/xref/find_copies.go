package xref

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
)

// maxCopies is the number of meanings beyond which a name is taken to be ambiguous unseen.
const maxCopies = 40

// withoutCopies makes one symbol of several, if all the others are copies of it: its
// twin in a file of type declarations, or the same field in the types that extend its own.
func (g *Index) withoutCopies(symbols []Symbol) []Symbol {
	if len(symbols) < 2 || len(symbols) > maxCopies || slices.ContainsFunc(symbols, func(s Symbol) bool { return s.Outline == nil || s.Decl == 0 }) {
		return symbols
	}
	original := symbols[0]
	for _, s := range symbols[1:] {
		if g.isCopy(&original, &s) {
			original = s
		}
	}
	for i := range symbols {
		if s := &symbols[i]; s.ID != original.ID {
			if !g.isCopy(s, &original) {
				return symbols
			}
			original.also = append(original.also, s.ID)
		}
	}
	return []Symbol{original}
}

func (g *Index) isCopy(s, original *Symbol) bool {
	if module, ok := stubbed(s.Outline.Path); ok && s.Label() == original.Label() {
		scope := convention.Of(original.Outline.Language).Loading.TwinScope
		return scope != nil && scope(original.Outline) == module && original.Outline != s.Outline
	}
	if !s.isField() || !original.isField() {
		return false
	}
	owner, ok := g.Symbol(g.Parent(s))
	above := g.Parent(original)
	return ok && slices.ContainsFunc(g.Supertypes(&owner, anyDepth).Edges, func(e Edge) bool { return e.Other == above && !e.IsPossible() })
}

// stubbed returns the path, without an extension, of the module that a file only declares the types of.
func stubbed(file string) (module string, ok bool) {
	for _, ending := range [...]string{".d.ts", ".d.mts", ".d.cts", ".pyi"} {
		if module, ok = strings.CutSuffix(file, ending); ok {
			break
		}
	}
	return module, ok
}

func (s *Symbol) isField() bool {
	d := s.Declaration()
	return d.Kind.IsValue() && d.Kind != domain.KindEnumMember && !d.IsFunction() && isMember(s.Outline, s.Decl)
}
