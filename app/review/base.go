package review

import (
	"context"
	"reflect"
	"slices"
	"sync/atomic"

	"jarvis/app/repos"
	"jarvis/domain/codegraph"
	"jarvis/domain/reach"
	"jarvis/domain/review"
)

// lastBase holds the verdicts on the base of a repository's last review. While work goes on, the next review has the same base.
type lastBase struct{ atomic.Pointer[judgedBase] }

type judgedBase struct {
	files    []codegraph.File
	options  reach.Options
	verdicts *reach.Verdicts // on no graph, so that the graph's indexes are freed
}

// judgeBase returns the verdicts on the earlier state of a review.
func judgeBase(ctx context.Context, r *repos.Lease, then review.State, options reach.Options) (*reach.Verdicts, error) {
	last, err := repos.Update(ctx, r, func(earlier *lastBase) (*lastBase, error) {
		if earlier == nil {
			return &lastBase{}, nil
		}
		return earlier, nil
	})
	if err != nil {
		return nil, err
	}
	if known := last.Load(); known != nil && reflect.DeepEqual(known.options, options) && slices.EqualFunc(known.files, then.Graph.Files, sameFile) {
		return known.verdicts.On(then.Graph), nil
	}
	result, err := reach.Analyze(then.Graph, then.Resolver, options)
	if err != nil {
		return nil, err
	}
	last.Store(&judgedBase{then.Graph.Files, options, result.On(nil)})
	return result.On(then.Graph), nil
}

// sameFile is quick for the files that no edit has touched, which share their fragments.
func sameFile(a, b codegraph.File) bool {
	return a.Path == b.Path && a.Test == b.Test && (a.Fragment == b.Fragment || reflect.DeepEqual(a.Fragment, b.Fragment))
}
