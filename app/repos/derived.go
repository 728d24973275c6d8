package repos

import (
	"sync"
	"time"

	"jarvis/domain"
)

// keepDerived is how long a derived value outlives its last use.
const keepDerived = 10 * time.Minute

// Derived keeps, for each repository, a value that takes a pass over a whole
// snapshot to make. The zero value is ready, and safe for concurrent use.
type Derived[T any] struct {
	slots sync.Map // a root, to its *slot[T]
}

type slot[T any] struct {
	mu          sync.Mutex
	publication domain.Publication
	value       *T
	expiry      *time.Timer
}

// Of returns the value for a reading's snapshot, which nobody may change. If it
// has none, derive makes it, from the value of another snapshot of the same
// repository or from nil. Requests that arrive meanwhile wait for that one call.
func (d *Derived[T]) Of(r *Lease, derive func(earlier *T) (*T, error)) (*T, error) {
	held, _ := d.slots.LoadOrStore(r.Repo.Root, new(slot[T]))
	s := held.(*slot[T])
	s.mu.Lock()
	defer s.mu.Unlock()
	if publication := r.Snapshot.Publication(); s.value == nil || !s.publication.Same(publication) {
		value, err := derive(s.value)
		if err != nil {
			return nil, err
		}
		s.publication, s.value = publication, value
	}
	if s.expiry == nil {
		s.expiry = time.AfterFunc(keepDerived, s.drop)
	}
	s.expiry.Reset(keepDerived)
	return s.value, nil
}

func (s *slot[T]) drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.value = nil
}
