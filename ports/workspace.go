package ports

import (
	"context"

	"jarvis/domain"
)

// Workspace finds checkouts on this machine and opens them.
type Workspace interface {
	// Canonical returns the absolute path of a folder with links resolved, or an
	// Invalid error that says why it is not one.
	Canonical(dir string) (string, error)
	// Same reports whether two paths exist and name one file or folder.
	Same(a, b string) bool
	// Locate returns the clean, absolute path of a name that is absolute, starts with "~" or is
	// relative to dir. Its accents are encoded as on disk. It need not exist, and its links stay.
	Locate(dir, name string) string
	// Composed returns a text in Unicode's normal form C.
	Composed(text string) string
	// Checkout returns the root of the git checkout that holds a file or folder,
	// or "" when there is none. A linked worktree is its own root. A path that
	// does not exist is Invalid.
	Checkout(path string) (string, error)
	// Project returns the nearest folder at or above dir that holds a package
	// manifest or a .jarvis.json and is neither too wide nor the temp folder, or "".
	Project(dir string) string
	// Siblings returns the roots of the other worktrees of root's repository.
	Siblings(ctx context.Context, root string) ([]string, error)
	// Origins returns the URLs of the git remotes of root's repository, if it has any.
	Origins(ctx context.Context, root string) []string
	// Secret reports whether a file, by its path alone, is one that no answer shows unless a configuration names it.
	Secret(path string) bool
	// TooWide reports whether a folder is one that is never indexed unasked: a home folder or "/".
	TooWide(dir string) bool
	// EntryPoints returns the patterns of that name in a checkout's configuration. One that cannot be read is Invalid.
	EntryPoints(root string) ([]string, error)
	// ReadIgnored returns the text of a source file that a listing names as ignored by git. It is for looking up names, and is never shown.
	ReadIgnored(root, path string) ([]byte, error)
	// Open opens the tree under a canonical root. The slug names where it may cache file times.
	Open(slug, root string) (Tree, error)
}

// Tree is the working tree of one checkout. It never writes there, and reads nothing outside it.
type Tree interface {
	// Scan lists the tree, with every write that finished before the call. While
	// nothing has changed it returns the same pointer. A root that is gone is NotFound.
	Scan(ctx context.Context) (*domain.Listing, error)
	// Read returns a file's text as UTF-8, with no byte-order mark and with private keys blanked,
	// and the entry of the bytes that it read. A file that is gone, or is no longer fit to index, is NotFound.
	Read(path string) ([]byte, domain.Entry, error)
	// Omission scans, and says which rule keeps a file or folder out of the listing
	// and what brings it back. It is nil for what is listed, and for a folder that is entered.
	Omission(ctx context.Context, path string) (*domain.Omission, error)
	// Watch makes the scans after the next one cheap. The channel gets a value when
	// the tree may differ from the last scan's listing, and the taker is to scan
	// then. It is never closed, and signals that nobody took are merged.
	Watch() <-chan struct{}
	Close() error
}
