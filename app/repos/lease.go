package repos

import (
	"context"
	"errors"
	"fmt"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/domain/resolve"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
	"jarvis/ports"
)

// Reader gives other use cases the snapshots that they answer from.
type Reader interface {
	// Read finds a repository by its slug, by an absolute path in it or, for "",
	// from the working directory. It indexes on demand, catches up with the
	// working tree and leases one snapshot, which the caller closes.
	Read(ctx context.Context, repo string) (*Lease, error)
	// ReadUnrefreshed leases a repository's last snapshot and lists what has changed since. It indexes nothing. The caller closes it.
	ReadUnrefreshed(ctx context.Context, repo domain.Repo) (*Unrefreshed, error)
	// All returns the repositories that have an index, sorted by slug.
	All(ctx context.Context) ([]domain.Repo, error)
	// Count returns how many repositories are registered, and opens none.
	Count(ctx context.Context) int
}

// ErrNoCheckout is in the chain of Read's error when no repository was named
// and the working directory is in none.
var ErrNoCheckout = errors.New("no repository here")

// Lease is one request's hold on one snapshot.
type Lease struct {
	Repo      domain.Repo
	Root      userinput.Root // reads paths as they are typed
	Snapshot  ports.Snapshot
	Freshness domain.Freshness
	Resolver  *resolve.Resolver

	derived *derived
	release func() error
}

// Relative turns the path of a file or folder, as typed, into the snapshot's form.
func (r *Lease) Relative(typed string) (string, error) {
	return r.Root.Relative(typed, r.Snapshot.Files())
}

// Hidden returns the code of the project's own that the snapshot lacks, or could not parse or decode.
func (r *Lease) Hidden() domain.Hidden {
	return domain.Hidden(Skips(r.Snapshot)).Where(domain.Skip.HidesCode)
}

// HiddenOrExcluded adds the code that is left out on purpose, for an answer which says that nothing uses something.
func (r *Lease) HiddenOrExcluded() domain.Hidden {
	return domain.Hidden(r.Snapshot.Publication().Skipped).Where(func(s domain.Skip) bool { return s.HidesCode() || s.ExcludesCode() })
}

// HiddenNotes names the code that the snapshot lacks, for an answer that has found some uses or none.
func (r *Lease) HiddenNotes(used bool) []string {
	if used {
		return r.Hidden().Notes()
	}
	return r.HiddenOrExcluded().Notes()
}

// Xrefs answers questions about single symbols, for one request.
func (r *Lease) Xrefs(ctx context.Context) *xref.Index {
	return xref.New(ctx, r.Snapshot, r.Resolver, r.Root, r.Application)
}

// Close ends the lease.
func (r *Lease) Close() error {
	if r.release != nil {
		return r.release()
	}
	return r.Snapshot.Close()
}

// With runs a use case on one snapshot, or on a second when the first turns
// out to be damaged: reading the repository again rebuilds its index.
func With[T any](ctx context.Context, reader Reader, repo string, run func(*Lease) (*T, error)) (*T, error) {
	once := func() (result *T, err error) {
		lease, err := reader.Read(ctx, repo)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, lease.Close()) }()
		return run(lease)
	}
	result, err := once()
	if domain.CodeOf(err) == domain.NotIndexed {
		return once()
	}
	return result, err
}

// Busy is in the chain of an error with the code Indexing.
type Busy struct {
	Slug     string
	Progress index.Progress
}

func (b *Busy) Error() string {
	at := string(b.Progress.Stage)
	if b.Progress.Total > 0 {
		at = fmt.Sprintf("%s, %d of %d files", at, b.Progress.Done, b.Progress.Total)
	}
	return fmt.Sprintf("%s is being indexed (%s); ask again shortly", b.Slug, at)
}
