package ports

import "context"

// History reads what git has recorded of a folder: the root of a checkout, or a folder in one. It never writes.
type History interface {
	// Base returns the commit to compare the working tree with: the latest that both
	// ref and HEAD come from. A ref that shares none with HEAD, is unknown or starts
	// with a dash, a folder outside git and a repository with no commit are each Invalid.
	Base(ctx context.Context, root, ref string) (commit string, err error)
	// Differences returns, sorted by path, every file under root whose content
	// differs from a commit's, be it untracked, marked as unchanged, or in a submodule.
	// A clone within root is compared with its own HEAD.
	Differences(ctx context.Context, root, commit string) ([]Difference, error)
	// Texts returns the text of blobs as Tree.Read would give it, by path. One that is binary or too large is left out.
	Texts(ctx context.Context, root string, of []Difference) (map[string][]byte, error)
}

// Difference is a file that is not as a commit has it, or a folder that cannot be compared.
type Difference struct {
	Path string // from the root that was asked about
	Blob string // names the commit's content; empty if the commit lacks the file
	Gone bool   // from the working tree
	// Checkout is the submodule or nested clone that holds the blob, with a slash at its end, or empty.
	Checkout string
	// Obstacle says why the commit's content cannot be set against the file's, if so.
	Obstacle string
}
