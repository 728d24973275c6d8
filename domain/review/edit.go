package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/xref"
)

// Recall is Relink for an earlier state that is still stored, and so links nothing. The two states differ in just the earlier files.
func Recall(now, stored State, earlier []EarlierFile) (*Past, error) {
	p := &Past{Then: stored, now: now, earlier: map[string]EarlierFile{}, links: map[string]*domain.Links{}, filesWith: map[domain.Key][]string{}}
	paths, err := p.putBack(earlier)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		was, err := stored.World.Links(path)
		is, failure := now.World.Links(path)
		if err = cmp.Or(err, failure); err != nil {
			return nil, err
		}
		if was != nil && (p.differs(path) || is == nil || !slices.Equal(was.Refs, is.Refs) || !was.Wiring.Equal(is.Wiring)) {
			p.links[path] = was
		}
	}
	return p, nil
}

// SurelyBrokenSince returns what is surely broken now and was not in the past, and works out nothing
// else. Neither state need have a graph. The present application is joined only if a key may be gone.
func SurelyBrokenSince(ctx context.Context, past *Past, join xref.Join, each Each) (_ []Item, err error) {
	c := newComparison(ctx, past)
	if slices.ContainsFunc(past.paths(), c.mayHaveLostKey) {
		if c.now.app, err = join(ctx); err != nil {
			return nil, err
		}
		if c.then.app, err = c.now.app.Update(past.Then.World, past.Then.Resolver, c.rebound(), each); err != nil {
			return nil, err
		}
	}
	c.findChanges()
	c.findBroken()
	return c.Broken[:c.SurelyBroken()], cmp.Or(c.then.failure(), c.now.failure())
}

// mayHaveLostKey reports whether a file is gone, or has lost a call of a framework's or a text that may be part of a path.
func (c *comparison) mayHaveLostKey(path string) bool {
	if _, exists := c.now.World.File(path); !exists {
		return true
	}
	present := wiringDigests(get(c.now, c.now.World.Links, path))
	for digest, count := range wiringDigests(get(c.then, c.then.World.Links, path)) {
		if present[digest] < count {
			return true
		}
	}
	return false
}

// wiringDigests counts those calls and texts by what they say, wherever they stand.
func wiringDigests(links *domain.Links) map[domain.Key]int {
	if links == nil || links.Wiring == nil {
		return nil
	}
	counts, terms := map[domain.Key]int{}, make([]domain.Key, len(links.Wiring.Terms))
	for i, t := range links.Wiring.Terms {
		terms[i] = domain.KeyOf(t.Name, string(t.Symbol))
		for _, operand := range append(slices.Clip(t.Args), t.X) {
			terms[i] = terms[i]*31 + terms[operand]
		}
		if t.Op == domain.TermText && strings.HasPrefix(t.Name, "/") {
			counts[terms[i]]++
		}
	}
	for _, site := range links.Wiring.Sites {
		if site.Candidate {
			counts[terms[site.Term]]++
		}
	}
	return counts
}
