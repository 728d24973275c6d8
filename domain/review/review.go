// Package review compares two states of a repository by symbol, and says what
// the difference breaks, what it reaches and which tests to run.
//
// The earlier state is the later one with some files put back (see Rewind), and its
// graph is the present one with their fragments put back. Declarations are
// compared by their tokens, which is why layout, comments and position do not count.
// A fault is reported only if the earlier state did not have it.
//
// Tests are selected on a flow, whose arcs say that running one thing may run another. A wave goes
// back along them from the change, and lanes then drop the tests that cannot make the types on their way.
//
// Blind spots: the types of arguments are not checked, only their number and
// names; and code that is reached by reflection or from another process
// has no users here, so its tests may be missed.
package review

import (
	"cmp"
	"context"
	"slices"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
)

// World is one state of a repository.
type World interface {
	xref.World
	Facts(path string) (*facts.File, error)
}

// What an Item may say in place of a name or a detail.
const (
	wholeFile      = "(file)"
	importsChanged = "imports changed"
	added          = "added"
	topLevel       = "(top level)"
)

// Item is one line of a review.
type Item struct {
	ID       domain.SymbolID // of the declaration at that place, or around it
	Path     string
	Line     int // from 1; for what was removed, in the earlier state
	Name     string
	Detail   string
	Distance int // in uses, from the nearest change
	Possible bool
	// Way is set on a test: the names that lead from it to the change.
	Way []string
}

// IsCode reports whether a change is one of code, and so has users: not one of imports alone, or of another kind of file.
func (i *Item) IsCode() bool { return i.Name != wholeFile && i.Detail != importsChanged }

// Review is what separates two states.
type Review struct {
	Changed, Broken, Affected, Tests []Item
	// Routes are the affected routes, the nearest first. They are not in Affected.
	Routes []Item
	// Doubts are sentences that say why Tests may be incomplete.
	Doubts []string
	// Mentions are the likeliest places where a name that is gone still stands, bound to nothing.
	// MoreMentions counts the others, and UnreadFiles the files past the bound that may have more.
	Mentions                  []Item
	MoreMentions, UnreadFiles int
	// Commands run the tests, in each grain.
	Commands [Grains][]string
	// Of the languages of the changed code, Unjudged are those in which nothing is called dead, and Unread those whose uses are not known.
	Unjudged, Unread []string
	// Unparsed are the changed files of which a part could not be read.
	Unparsed []string
	// Remote counts the symbols that are left out of Affected for being far. Their tests are in.
	Remote int
	// Looked counts the uses that were looked at, which is what a review costs.
	Looked int
}

// SurelyBroken counts the items of Broken that are not just possible. They come first.
func (r *Review) SurelyBroken() int {
	if n := slices.IndexFunc(r.Broken, func(item Item) bool { return item.Possible }); n >= 0 {
		return n
	}
	return len(r.Broken)
}

// side is one state, with the first failure to read it.
type side struct {
	*xref.Index
	State
	// app is nil where the keys are not to be checked.
	app *application.Application
	err error
}

// State is one state of a repository, with what is derived from it.
type State struct {
	World    World
	Resolver *resolve.Resolver
	Graph    *codegraph.Graph
}

func newSide(ctx context.Context, s State) *side {
	return &side{Index: xref.New(ctx, s.World, s.Resolver, userinput.Root{}, nil), State: s}
}

func (s *side) failure() error { return cmp.Or(s.err, s.Err()) }

func get[T any](s *side, read func(string) (T, error), path string) (value T) {
	if _, exists := s.World.File(path); exists && s.err == nil {
		value, s.err = read(path)
	}
	return value
}

func (s *side) text(path string) []byte { return get(s, s.World.Text, path) }

// outline is nil for a file that is not source code.
func (s *side) outline(path string) *facts.Outline {
	file, _ := s.Symbol(domain.SymbolID(path))
	return file.Outline
}

func (s *side) refs(path string) []domain.Ref {
	if links := get(s, s.World.Links, path); links != nil {
		return links.Refs
	}
	return nil
}

type comparison struct {
	Review
	then, now *side
	past      *Past
	changes   []change
	changeOf  map[domain.SymbolID]change // by the symbol of the earlier state
	broken    map[fileLine]bool
	checked   map[domain.SymbolID]bool // the abstract methods and the types whose implementations have been checked
}

type fileLine struct {
	path string
	line int
}

func newComparison(ctx context.Context, past *Past) *comparison {
	return &comparison{
		past: past, then: newSide(ctx, past.Then), now: newSide(ctx, past.now),
		changeOf: map[domain.SymbolID]change{}, broken: map[fileLine]bool{}, checked: map[domain.SymbolID]bool{},
	}
}

// Compare reviews the state that past was made from.
func Compare(ctx context.Context, past *Past) (*Review, error) {
	c := newComparison(ctx, past)
	c.then.app, c.now.app = past.Then.Graph.Application, past.now.Graph.Application
	c.findChanges()
	c.findBroken()
	c.findMentions()
	err := c.spread()
	c.findBlindSpots()
	return &c.Review, cmp.Or(err, c.then.failure(), c.now.failure())
}

func (c *comparison) findBlindSpots() {
	for _, ch := range c.changes {
		switch u := cmp.Or(ch.now, ch.then); {
		case u.conventions().Names.Unread:
			c.Unread = append(c.Unread, u.Language)
		case u.conventions().Dead == nil || u.conventions().Dead.IsPrivate != nil:
			c.Unjudged = append(c.Unjudged, u.Language)
		}
	}
	c.Unjudged, c.Unread = union(c.Unjudged, nil), union(c.Unread, nil)
}

// sorted puts what is possible last, and the rest by distance and place.
func sorted(items []Item) []Item {
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(domain.FalseFirst(a.Possible, b.Possible), a.Distance-b.Distance,
			cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Detail, b.Detail))
	})
	return items
}
