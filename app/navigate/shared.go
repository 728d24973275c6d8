package navigate

import (
	"context"
	"slices"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
	"jarvis/domain/page"
	"jarvis/domain/xref"
)

// FindSymbol returns the one symbol that a text means in a lease's snapshot, and what the
// asker should know of the choice. Its errors are those of every tool that takes a symbol.
func (n *Navigator) FindSymbol(ctx context.Context, lease *repos.Lease, text string) (s *xref.Symbol, notes []string, err error) {
	s, err = lookUpOnce(ctx, n, lease, func(v *lookup) (s *xref.Symbol, err error) {
		s, notes, err = v.find(Request{Symbol: text})
		return s, err
	})
	return s, notes, err
}

// FindFile returns the one indexed file, in any language or none, that a path as typed
// means. Its errors are those of the navigation tools, and window pages their candidates.
func (n *Navigator) FindFile(ctx context.Context, lease *repos.Lease, typed string, window page.Window) (file domain.File, err error) {
	_, err = lookUpOnce(ctx, n, lease, func(v *lookup) (*domain.File, error) {
		s, err := v.oneFile(typed, window)
		if err == nil {
			file, _ = lease.Snapshot.File(string(s.ID))
		}
		return &file, err
	})
	return file, err
}

// Uses is a symbol with all its uses in one repository.
type Uses struct {
	Symbol *xref.Symbol
	// Home is a file that defines it. It is empty for a library's symbol.
	Home  string
	Sites []xref.Site
	// Overridden are the methods that it overrides or implements.
	Overridden []domain.SymbolID
	// Routes are the one that it is, or those that it handles.
	Routes []*application.Node
	Notes  []string
}

// FindUses finds the one symbol that a request means in a lease's snapshot.
func (n *Navigator) FindUses(ctx context.Context, lease *repos.Lease, req Request) (*Uses, error) {
	return lookUpOnce(ctx, n, lease, func(v *lookup) (*Uses, error) {
		s, notes, err := v.find(req)
		if err != nil {
			return nil, err
		}
		uses := &Uses{Symbol: s, Notes: notes, Overridden: v.graph.CalledThrough(s)}
		uses.Routes = slices.DeleteFunc(v.graph.Keys(s), func(key *application.Node) bool { return key.Kind != framework.Route })
		uses.Notes = append(uses.Notes, KeyNotes(v.graph, s)...)
		if definitions := v.graph.Definitions(s); len(definitions) > 0 && s.Origin != xref.Unbound {
			uses.Home = definitions[0].Path
		}
		uses.Sites = slices.DeleteFunc(v.graph.References(s), func(site xref.Site) bool { return site.Role == domain.RoleDefinition })
		return uses, nil
	})
}

// Locate gives a site of a lease's snapshot its range and the text of its line.
func (n *Navigator) Locate(ctx context.Context, lease *repos.Lease, site *xref.Site) (*Location, error) {
	return lookUpOnce(ctx, n, lease, func(v *lookup) (*Location, error) { return new(v.locate(site)), nil })
}
