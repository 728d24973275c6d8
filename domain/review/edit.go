package review

import (
	"cmp"
	"context"
	"slices"

	"jarvis/domain"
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
// else. Neither state need have a graph, as after Relink.
func SurelyBrokenSince(ctx context.Context, past *Past) ([]Item, error) {
	c := newComparison(ctx, past)
	c.findChanges()
	c.findBroken()
	return c.Broken[:c.SurelyBroken()], cmp.Or(c.then.failure(), c.now.failure())
}
