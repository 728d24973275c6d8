package ports

import (
	"context"

	"jarvis/domain"
)

// Examiner checks, for `jarvis doctor`, the things that one adapter relies on.
type Examiner interface {
	// Examine changes nothing and makes no connection. Root is the current
	// checkout and files are its files, of which only the Entry is set; outside any
	// checkout both are empty.
	Examine(ctx context.Context, root string, files []domain.File) []domain.Check
}

// Installer puts optional parts into the data directory, for `jarvis setup`.
type Installer interface {
	// Parts lists all that it knows, for a repository of these files, given as to Examine.
	Parts(files []domain.File) []domain.Part
	// Install installs a part unless that is there and works, and says which:
	// "installed 0.2.9", "0.2.9 is already installed". Progress hears short lines
	// of text. A failure leaves the previous install whole. A part with a Manual that
	// the user has not got is NotFound, and a name that Parts does not list is Invalid.
	Install(ctx context.Context, name string, progress func(string)) (outcome string, err error)
}
