// Package index keeps a repository's snapshot equal to its working tree.
//
// There is one pipeline, and a cold build is a refresh from nothing: compare the
// tree's listing with the snapshot by content, store the source of what differs,
// link those files and the ones whose look-ups they affect, and publish the
// layer. Facts go to the store as they are made and are read back to be linked,
// so memory does not grow with the repository.
//
// refresh.go has those steps in order, and layer.go and link.go write one layer.
//
// A refresh holds the writer's lock, since whoever waits for the lock needs its
// result anyway. Work that nobody needs to wait for (a forced build, a SCIP
// indexer, a merge) is done without it, on a leased snapshot.
//
// An indexer's data is carried from layer to layer, and follows a rename that one refresh
// sees whole. Imported data is also stored apart, and comes back with the content that it describes.
package index

import (
	"context"

	"jarvis/domain"
	"jarvis/domain/resolve"
	"jarvis/ports"
)

// Indexer writes snapshots. It holds no state and is safe for concurrent use.
type Indexer struct {
	store      ports.Store
	syntax     ports.Syntax
	text       ports.TextIndex
	compilers  ports.Compilers
	embeddings ports.Embeddings // may be nil
}

// New returns an Indexer. With nil compilers it runs no SCIP indexer.
func New(store ports.Store, syntax ports.Syntax, text ports.TextIndex, compilers ports.Compilers) *Indexer {
	return &Indexer{store: store, syntax: syntax, text: text, compilers: compilers}
}

// Job names the repository to work on, and who hears of the work.
type Job struct {
	Slug, Root string
	Tree       ports.Tree
	// Meter counts the work. It may be nil.
	Meter *Meter
	// Scanned, if set, is given each listing of the tree.
	Scanned func(*domain.Listing)
	// Worktrees, if set, gives the slugs of the checkout's other worktrees, whose layers a first index may start from.
	Worktrees func(context.Context) []string
	// Options, if set, gives the user's present choices for the repository.
	Options func(context.Context) domain.RepoOptions
	// Verified is that of an earlier Result. While it holds, no file is compared.
	Verified Verified
}

// Verified records that a publication was found equal to a listing.
type Verified struct {
	listing     *domain.Listing
	publication domain.Publication
}

// Result is a snapshot that holds every write that finished before the call.
type Result struct {
	Snapshot  ports.Snapshot // the caller closes it
	Verified  Verified
	Published bool // whether the call wrote anything
}

// Open leases the live snapshot, unchecked. One that another version of the
// extractor built is NotIndexed.
func (x *Indexer) Open(slug string) (ports.Snapshot, error) {
	snap, err := x.store.Open(slug)
	if err == nil && !x.usable(snap) {
		release(snap)
		return nil, domain.Errorf(domain.NotIndexed, "the index of %s was built by another version of jarvis: run `jarvis index`", slug)
	}
	return snap, err
}

// Resolver returns a resolver over a view.
func (x *Indexer) Resolver(view ports.View) *resolve.Resolver {
	return resolve.New(view, x.syntax.Rules())
}

// live leases the live snapshot, of whatever version. It is nil when there is none.
func (x *Indexer) live(slug string) (ports.Snapshot, error) {
	snap, err := x.store.Open(slug)
	if domain.CodeOf(err) == domain.NotIndexed {
		return nil, nil
	}
	return snap, err
}

func (x *Indexer) usable(snap ports.Snapshot) bool {
	return snap != nil && snap.Publication().Extractor == x.syntax.Version()
}

func publicationOf(snap ports.Snapshot) domain.Publication {
	if snap == nil {
		return domain.Publication{}
	}
	return snap.Publication()
}

func layerIDs(snap ports.Snapshot) []domain.LayerID {
	var ids []domain.LayerID
	for _, layer := range snap.Layers() {
		ids = append(ids, layer.ID)
	}
	return ids
}

// release ends a lease, which may be nil. A failure leaves only files that the
// next publication sweeps up, so it is no failure of the work.
func release(lease interface{ Close() error }) {
	if lease != nil {
		_ = lease.Close()
	}
}

// unlock gives up the writer's lock, which ends with the process at the latest.
func unlock(writer ports.Publisher) { _ = writer.Unlock() }
