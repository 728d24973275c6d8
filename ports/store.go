package ports

import (
	"context"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
)

// Store keeps each repository's snapshots: a base layer under a stack of deltas.
// A layer holds two parts per file, which hide older ones separately: its
// source (text, facts and vectors) and its links (with its fragment of the graph).
type Store interface {
	// Open leases the live snapshot, which no process removes until it is closed.
	// It is cheap while nothing new has been published. With no snapshot, or one
	// that is damaged or in another format, the error is NotIndexed.
	Open(slug string) (Snapshot, error)
	// Draft starts a layer above base, or a new base when that is nil. It needs no lock.
	// The base may be another repository's, and the layer may be published in any stack.
	Draft(slug string, base Snapshot) (Draft, error)
	// Lock waits for the right to publish, which ends with the process at the latest.
	// A free lock is taken even when ctx has ended. Giving up is an Indexing error that wraps ctx's.
	Lock(ctx context.Context, slug string) (Publisher, error)
	// Imports returns a repository's imported compiler data, or nil. Only PutImports
	// and Erase change it, and until then each call returns the same pointer. If it is damaged, the error is NotIndexed.
	Imports(slug string) (*domain.Imports, error)
	// Locked reports whether some process holds that right.
	Locked(slug string) bool
	// Reserve claims a chore among all processes, without waiting, until release is
	// called or the process ends. It reports false when the chore is not to be had.
	Reserve(chore string) (release func(), ok bool)
}

// View reads the files of a snapshot, or of a draft together with its base.
// A read that meets damage gives a NotIndexed error, and so does Open from then on.
type View interface {
	// Files returns all files, sorted by path.
	Files() []domain.File
	File(path string) (domain.File, bool)
	// Text returns a file's text; an absent file is NotFound.
	Text(path string) ([]byte, error)
	// Outline, Facts, Links and Fragment return nil for a file that is absent or has none.
	Outline(path string) (*facts.Outline, error)
	Facts(path string) (*facts.File, error)
	Links(path string) (*domain.Links, error)
	Fragment(path string) (*fragment.Fragment, error)
	// Vectors returns what was put with a file that has an Embedding, and else nothing.
	Vectors(path string) ([]byte, error)
	// FilesWith returns, sorted, the files whose source or links hold any of the keys.
	FilesWith(keys ...domain.Key) ([]string, error)
}

// Snapshot is one published state of a repository.
type Snapshot interface {
	View
	Publication() domain.Publication
	// Layers returns the stack, base first.
	Layers() []Layer
	// SourceLayer returns the index in Layers of the layer whose text of a file is the visible one, or -1.
	SourceLayer(path string) int
	// Verify reads every file of the snapshot, its text index too. Damage is met as by any read.
	Verify(ctx context.Context) error
	Close() error
}

// Layer describes one layer of a snapshot.
type Layer struct {
	ID domain.LayerID
	// PathPrefix starts the paths of the files of the layer's text index, which are removed with the layer.
	PathPrefix string
	Bytes      int64 // on disk, with the text index
	// Sources, Linked and Deleted are the paths that the layer speaks of, sorted.
	Sources, Linked, Deleted []string
}

// Draft is a layer being written. As a View it shows what has been put so far, over its base.
type Draft interface {
	View
	// PathPrefix starts the paths of the files of the layer's text index, which has to be built before Seal.
	PathPrefix() string
	// PutSource stores a file's text, its facts (nil for plain text) and, if it has an Embedding,
	// its vectors. It lists it under keys, and hides the path's older source and links.
	PutSource(file domain.File, text []byte, f *facts.File, vectors []byte, keys []domain.Key) error
	// PutLinks stores a file's links and its fragment of the graph, lists it under the links' keys, and hides the older ones.
	PutLinks(path string, links *domain.Links, f *fragment.Fragment) error
	// Delete hides all that older layers hold of a path.
	Delete(path string) error
	// Seal makes the layer durable and immutable.
	Seal() (domain.LayerID, error)
	// Close ends the draft. A layer that has not been published by then is removed,
	// so Close comes after Publish.
	Close() error
}

// Publisher is the one writer of a repository.
type Publisher interface {
	// Publish makes a stack of layers the live snapshot, in one step, and removes
	// the layers that nobody needs any more. After a failure the previous snapshot is live.
	Publish(layers []domain.LayerID, publication domain.Publication) error
	// Adopt shares the layers of another repository's snapshot, without copying
	// where it can, and returns their ids here. Those not published go at Unlock.
	Adopt(from Snapshot) ([]domain.LayerID, error)
	// PutImports replaces the imported compiler data, in one step. Nil removes it.
	PutImports(imports *domain.Imports) error
	// Erase removes all that is stored for the repository. A layer that is being read goes with its last reader.
	Erase() error
	Unlock() error
}
