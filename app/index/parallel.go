package index

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// each calls do for every item, in order of start, on all cores. It stops at the
// first error. A worker holds one item at a time, which bounds memory.
func each[T any](ctx context.Context, items []T, do func(T) error) error {
	return Each(ctx, len(items), func(i int) error { return do(items[i]) })
}

// Each calls do for every number below n in the same way. A panic in it is an error.
func Each(ctx context.Context, n int, do func(i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return Guard(func() error { return do(i) }) })
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}

// fault is a panic that was caught.
type fault struct{ value any }

func (f fault) Error() string { return fmt.Sprintf("a fault in jarvis, worth reporting: %v", f.value) }

// Guard turns a panic in do into an error.
func Guard(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fault{value}
		}
	}()
	return do()
}
