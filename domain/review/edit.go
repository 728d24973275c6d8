package review

import (
	"cmp"
	"context"
)

// SurelyBrokenSince returns what is surely broken now and was not in the past, and works out nothing
// else. Neither state need have a graph, as after Relink.
func SurelyBrokenSince(ctx context.Context, past *Past) ([]Item, error) {
	c := newComparison(ctx, past)
	c.findChanges()
	c.findBroken()
	return c.Broken[:c.SurelyBroken()], cmp.Or(c.then.failure(), c.now.failure())
}
