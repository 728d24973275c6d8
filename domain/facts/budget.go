package facts

import (
	"errors"
	"slices"
)

// MaxMemory bounds, in bytes, the syntax tree of one file, and apart from that its facts with their links.
// It is counted and not measured, so the same files are refused on every machine.
const MaxMemory = 192 << 20

// ErrTooDense refuses a file that would take more than MaxMemory.
var ErrTooDense = errors.New("too dense to parse: it would take over 192 MiB")

// Roughly what each part of the facts costs until its file is linked and stored.
const (
	exprBytes    = 96
	useBytes     = 256
	declBytes    = 1024
	problemBytes = 1024
)

// spend ends the extraction with a panic of ErrTooDense once the facts are too many, so that no extractor has to check.
func (b *Builder) spend(bytes int) {
	if b.spent += bytes; b.spent > MaxMemory {
		panic(ErrTooDense)
	}
}

// IsTooDense reports whether the file was refused with ErrTooDense.
func (o *Outline) IsTooDense() bool {
	return slices.ContainsFunc(o.Problems, func(p Problem) bool { return p.Message == ErrTooDense.Error() })
}
