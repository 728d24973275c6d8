package packages

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/xref"
)

// ExportedSymbol is a symbol of a package, as files in other repositories may use it.
type ExportedSymbol struct {
	Package *Package
	Symbol  *xref.Symbol
	// Overridden are the methods through which a call may reach the symbol.
	Overridden []domain.SymbolID
	// Resolver is that of the package's repository.
	Resolver *resolve.Resolver
}

// Mentioned reports whether a file's links could hold a use of the symbol.
func (o *ExportedSymbol) Mentioned(links *domain.Links) bool {
	words := []string{o.Symbol.Word(), "default"}
	if o.Symbol.Declaration().Kind == domain.KindConstructor {
		words = append(words, o.Symbol.Outline.Names(o.Symbol.Decl)...)
	}
	return slices.ContainsFunc(links.Refs, func(ref domain.Ref) bool {
		name, library := ref.Target.Library()
		return (library || ref.Target == "") && (slices.Contains(words, ref.Name) || slices.Contains(words, name[strings.LastIndexAny(name, "./")+1:]))
	})
}

// UsesIn returns the uses of the symbol in a file of another repository, in source order.
//
// To its own repository such a use is a library's, of which little is known. So the
// file is linked once more as if it lay within the package, where imports, re-exports
// and the types of results can be followed. Where that gives no answer, a use
// whose imported name ends as the symbol's does is possible.
func (o *ExportedSymbol) UsesIn(file domain.File, f *facts.File, links *domain.Links) ([]xref.Site, error) {
	guest := *f
	guest.Path = path.Join(o.Package.Dir, fmt.Sprintf("%x", file.Hash), path.Base(f.Path))
	guest.Manifest = nil
	if guest.Package != "" {
		guest.Package = path.Dir(guest.Path)
	}
	relinked, err := o.Resolver.Link(&guest)
	if err != nil {
		return nil, err
	}
	bound, found := map[domain.Span]bool{}, map[domain.Span]domain.Confidence{}
	for _, ref := range relinked.Refs {
		_, _, declared := ref.Target.Declaration()
		if bound[ref.Span] = bound[ref.Span] || declared; ref.Target == o.Symbol.ID {
			found[ref.Span] = max(found[ref.Span], ref.Confidence)
		} else if slices.Contains(o.Overridden, ref.Target) && declared {
			found[ref.Span] = max(found[ref.Span], domain.Possible)
		}
	}
	var sites []xref.Site
	for _, ref := range links.Refs {
		name, library := ref.Target.Library()
		if !library && ref.Target != "" || len(sites) > 0 && sites[len(sites)-1].Span == ref.Span {
			continue
		}
		confidence, reached := found[ref.Span]
		if reached || !bound[ref.Span] && o.spelledBy(name) {
			ref.Confidence = confidence
			sites = append(sites, xref.Site{Path: file.Path, Ref: ref})
		}
	}
	return sites, nil
}

// spelledBy reports whether an imported name starts in the package and ends as the symbol's name does.
func (o *ExportedSymbol) spelledBy(imported string) bool {
	s := o.Symbol
	if s.Outline == nil || s.Decl == 0 || !strings.HasSuffix(imported, "."+strings.Join(s.Outline.Names(s.Decl), ".")) {
		return false
	}
	root := o.Package.Name
	switch p := conventionsOf(o.Package.Manager); {
	case p.Grouped:
		return imported == s.QualifiedName()
	case p.Underscored:
		root = strings.ReplaceAll(root, "-", "_")
	}
	return strings.HasPrefix(imported, root+".") || strings.HasPrefix(imported, root+"/")
}
