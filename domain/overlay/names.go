package overlay

import (
	"cmp"
	"path"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// names finds the declarations of one file that users can see.
type names struct {
	path    string
	outline *facts.Outline
	at      map[domain.Span]domain.SymbolID
	byID    map[string]domain.SymbolID
}

func declaredNames(path string, outline *facts.Outline) names {
	n := names{path: path, outline: outline, at: map[domain.Span]domain.SymbolID{}, byID: map[string]domain.SymbolID{}}
	for i := 1; outline != nil && i < len(outline.Decls); i++ {
		d := &outline.Decls[i]
		if _, taken := n.at[d.NameSpan]; !taken && !d.Flags.Has(facts.Hidden) && d.NameSpan.Start < d.NameSpan.End {
			id := outline.Symbol(facts.DeclID(i))
			n.at[d.NameSpan], n.byID[d.ID] = id, id
		}
	}
	return n
}

// target returns our id for what a definition defines.
func (n names) target(m mention) domain.SymbolID {
	inQuotes := domain.Span{Start: m.span.Start + 1, End: m.span.End - 1}
	if id := cmp.Or(n.at[m.span], n.at[inQuotes]); id != "" {
		return id
	}
	switch module := m.symbol.isModule(); {
	case m.symbol.local:
		return ""
	case module && m.span.Start == m.span.End:
		return domain.DeclarationID(n.path, "")
	case module && n.outline != nil && n.outline.Package != "":
		return domain.PackageID(path.Dir(n.path))
	}
	// A variable that is assigned in several places may be defined at another of them than ours.
	return cmp.Or(n.byID[m.symbol.memberPath()], domain.CompilerID(m.symbol.text))
}
