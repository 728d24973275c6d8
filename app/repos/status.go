package repos

import (
	"context"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/domain/packages"
)

// Admin is what a client may ask about the indexes themselves, and have done to them.
type Admin interface {
	// StatusAgainst describes a repository, found as Read finds it, and starts no indexing. A slug that is not known has no index.
	// Freshness is measured against the checkout that holds path or, with no path, against the repository's own.
	StatusAgainst(ctx context.Context, repo, path string) (*Status, error)
	// Start begins to index exactly the folder at path. A server returns at once.
	Start(ctx context.Context, path string, scip, semantic domain.Choice) (*Started, error)
	// UseClientFolders takes a client's folders. A server that was started outside any checkout moves to the first of
	// them that is in one. It returns the roots of the checkouts among them besides the one that it is in.
	UseClientFolders(ctx context.Context, folders []string) (others []string)
}

// State is the one-word summary of an index.
type State string

// The states.
const (
	StateNone     State = "not_indexed" // there is no index, and none was attempted
	StateIndexing State = "indexing"
	StateIndexed  State = "indexed"
	StatePartial  State = "partial"  // files of the working tree are missing from the index
	StateDegraded State = "degraded" // a SCIP indexer failed
	StateFailed   State = "failed"
)

// Status describes a repository's index.
type Status struct {
	Repo          domain.Repo // Slug is empty for a checkout that is not registered
	Indexed       bool
	State         State
	OtherCheckout bool       // Freshness is measured against another checkout, with which the index will not catch up
	Damaged       bool       // the stored index fails its checks, and the next question rebuilds it
	Languages     []Language // most lines first
	Search        Coverage
	Skipped       []domain.Skip
	Unparsed      []string         // the files with a parse error
	Manifests     []packages.Fault // those that are malformed
	Compilers     []domain.CompilerRun
	Missing       []domain.CompilerRun // indexers that would have work and are not installed
	Withheld      []domain.CompilerRun // indexers that would run the project's build, which the user has not allowed
	Indexing      *index.Progress      // nil unless a run is under way
	LastRun       domain.Run
	// Note tells of a checkout that is gone, or of a weakness in how files are found.
	Note         string
	Capabilities Capabilities
	Freshness    domain.Freshness
	Bytes        int64 // on disk
	Layers       int
}

// Language counts the files of one language.
type Language struct {
	Name        string
	Files       int
	Lines       int
	ParseErrors int // files with a part that could not be parsed
	Compiled    int // files with compiler data for their present content
}

// Coverage compares the files that a search reaches with those of the working tree.
type Coverage struct {
	Expected, Indexed int
	Complete          bool
}

// Capabilities says which kinds of question can be answered.
type Capabilities struct{ Navigation, Search, Semantic Capability }

// Capability gives the reason when it is not available, or is limited.
type Capability struct {
	Available bool
	Reason    string
}

// Started is the answer to a request to index.
type Started struct {
	Repo           domain.Repo
	Stage          index.Stage // where the run is now
	AlreadyRunning bool
}
