package repos

import (
	"context"
	"errors"
	"sync"
	"time"

	"jarvis/domain"
)

var errOverdue = errors.New("the catch-up is overdue")

// Read implements Reader.
func (r *Service) Read(ctx context.Context, name string) (*Lease, error) {
	repo, err := r.locate(ctx, name)
	if err == nil && repo.Slug == "" {
		repo, err = r.register(ctx, repo.Root, "")
	}
	if err != nil {
		return nil, err
	}
	if r.gone(repo.Root) {
		return r.readGone(repo)
	}
	c, err := r.open(repo)
	if err != nil {
		return nil, err
	}
	if r.settings.Server {
		return r.readPromptly(ctx, repo, c)
	}
	return r.readFresh(ctx, repo, c)
}

func (r *Service) readFresh(ctx context.Context, repo domain.Repo, c *openRepo) (*Lease, error) {
	l, err := c.fresh(ctx)
	if err != nil {
		return nil, err
	}
	return r.lease(l, repo, domain.Fresh, 0), nil
}

// readPromptly falls back on the last snapshot when a catch-up is slow or fails.
func (r *Service) readPromptly(ctx context.Context, repo domain.Repo, c *openRepo) (*Lease, error) {
	var err error
	for _, patience := range [...]time.Duration{r.settings.StaleAfter, r.settings.BusyAfter - r.settings.StaleAfter} {
		var lease *Lease
		limited, cancel := context.WithTimeoutCause(ctx, patience, errOverdue)
		lease, err = r.readFresh(limited, repo, c)
		cancel()
		if err == nil || ctx.Err() != nil {
			return lease, err
		}
		if snap, none := r.indexer.Open(repo.Slug); none == nil {
			state, pending := domain.Unchecked, 0
			if listing := c.listing.Load(); listing != nil {
				pending = domain.Diff(snap.Files(), listing.Entries).Count()
			}
			if pending > 0 {
				state = domain.Stale
			}
			return r.lease(r.share(snap), repo, state, pending), nil
		}
		if !errors.Is(err, errOverdue) {
			return nil, err
		}
	}
	progress, _ := c.progress()
	return nil, &domain.Error{Code: domain.Indexing, Err: &Busy{Slug: repo.Slug, Progress: progress}}
}

// readGone answers for a checkout that is gone, every file of which is thus out of date.
func (r *Service) readGone(repo domain.Repo) (*Lease, error) {
	gone := errGone(identity{repo.Slug, repo.Root})
	if c := r.opened(repo); c != nil {
		r.retire(c, gone)
	}
	snap, err := r.indexer.Open(repo.Slug)
	if err != nil {
		return nil, gone
	}
	return r.lease(r.share(snap), repo, domain.Stale, len(snap.Files())), nil
}

// lease hands one use of a shared snapshot to a request.
func (r *Service) lease(l *sharedSnapshot, repo domain.Repo, state domain.FreshnessState, pending int) *Lease {
	held, _ := r.derived.LoadOrStore(repo.Root, new(derived))
	return &Lease{
		Repo: repo, Root: r.root(repo.Root), Snapshot: l.snapshot, Resolver: l.resolver,
		Freshness: freshness(l.snapshot.Publication(), state, pending),
		derived:   held.(*derived),
		release:   sync.OnceValue(l.release),
	}
}

func freshness(e domain.Publication, state domain.FreshnessState, pending int) domain.Freshness {
	return domain.Freshness{
		Commit: e.Commit, GeneratedAt: e.GeneratedAt, Generation: e.Generation,
		CheckedAt: time.Now().UTC(), State: state, PendingFiles: pending,
	}
}
