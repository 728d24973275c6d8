package repos

import (
	"context"
	"errors"
	"time"

	"jarvis/domain"
)

// verifyShare bounds the time that a polled status spends on reading a whole index: one part in this many.
const verifyShare = 20

// verify reads every byte of a repository's index, to find damage that kept a file's size
// and time. It returns only domain.ErrDamaged; the next refresh then rebuilds the index.
func (r *Service) verify(ctx context.Context, slug string) error {
	snap, err := r.indexer.Open(slug)
	if err == nil {
		defer closeRead(snap)
		err = snap.Verify(ctx)
	}
	if errors.Is(err, domain.ErrDamaged) {
		return err
	}
	return nil
}

// verifyForStatus leaves any damage for the next Open to report.
func (r *Service) verifyForStatus(ctx context.Context, slug string) {
	start := time.Now()
	if due, ok := r.verifyDue.Load(slug); ok && start.Before(due.(time.Time)) {
		return
	}
	_ = r.verify(ctx, slug)
	if took := time.Since(start); r.settings.Server {
		r.verifyDue.Store(slug, start.Add(verifyShare*took))
	}
}
