// Package xref reads a snapshot as a graph of symbols: it finds the symbol that
// a text means, and its definitions, references, callers, callees and relatives.
//
// Nothing here is stored. Each answer is derived from outlines, links and the one
// inverted index, so it costs what the files that hold the symbol cost. Lists are
// complete and in a fixed order, with what is only possible last; they hold spans
// and no text, so that a caller reads text for just the part that it shows.
//
// A route, an event or another key of the application is a symbol too. Those who ask for
// it are its users, and through it the users of its handlers.
//
// Blind spots: a use by reflection or through a string is only a mention, and a call
// through a function value belongs to the variable that holds it.
package xref

import (
	"cmp"
	"context"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/userinput"
)

// World is a snapshot as the graph reads it.
type World interface {
	resolve.World
	resolve.Linked
	// Files returns all files, sorted by path.
	Files() []domain.File
	Text(path string) ([]byte, error)
}

// Index serves one request, and is not safe for concurrent use.
//
// A failed read or the end of the context does not interrupt a traversal: the
// file counts as empty, and Err reports it. Check Err before trusting any result.
type Index struct {
	ctx      context.Context
	world    World
	resolver *resolve.Resolver
	root     userinput.Root
	outlines map[string]*facts.Outline
	lines    map[string]*domain.Lines
	join     Join
	keys     *application.Application
	err      error
}

// Join gives a snapshot's application.
type Join func(context.Context) (*application.Application, error)

// New returns the index of a snapshot whose resolver and root are given. Without a join it knows only the languages.
func New(ctx context.Context, world World, resolver *resolve.Resolver, root userinput.Root, join Join) *Index {
	return &Index{
		ctx: ctx, world: world, resolver: resolver, root: root, join: join,
		outlines: map[string]*facts.Outline{}, lines: map[string]*domain.Lines{},
	}
}

// Err returns the first failure of any read so far.
func (g *Index) Err() error { return g.err }

// read makes one read of the world, unless an earlier one has failed.
func read[A, T any](g *Index, get func(A) (T, error), arg A) (value T) {
	if g.err = cmp.Or(g.err, g.ctx.Err()); g.err == nil {
		value, g.err = get(arg)
	}
	return value
}

// outline is nil for a file that is in no language that we parse.
func (g *Index) outline(path string) *facts.Outline {
	o, known := g.outlines[path]
	if !known {
		if o = read(g, g.world.Outline, path); o != nil && (o.Language == "" || len(o.Decls) == 0) {
			o = nil
		}
		g.outlines[path] = o
	}
	return o
}

var noLinks domain.Links

func (g *Index) links(path string) *domain.Links {
	return cmp.Or(read(g, g.world.Links, path), &noLinks)
}

func (g *Index) filesWith(keys ...domain.Key) []string {
	return read(g, func(keys []domain.Key) ([]string, error) { return g.world.FilesWith(keys...) }, keys)
}

// scan visits the references of every file that holds any of the keys.
func (g *Index) scan(keys []domain.Key, visit func(path string, ref *domain.Ref)) {
	for _, path := range g.filesWith(keys...) {
		refs := g.links(path).Refs
		for i := range refs {
			visit(path, &refs[i])
		}
	}
}

func (g *Index) isTest(path string) bool {
	file, _ := g.world.File(path)
	return file.Test
}
