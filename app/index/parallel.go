package index

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// each calls do for every item, in order of start, on all cores. It stops at the
// first error. A worker holds one item at a time, which bounds memory.
func each[T any](ctx context.Context, items []T, do func(T) error) error {
	return Each(ctx, len(items), func(i int) error { return do(items[i]) })
}

// Each calls do for every number below n in the same way. A panic in it is an error.
func Each(ctx context.Context, n int, do func(i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				if err := Guard(func() error { return do(i) }); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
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
