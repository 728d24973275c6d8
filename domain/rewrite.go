package domain

// Rewrite is a change to one file that has not been made.
type Rewrite struct {
	Path, NewPath string
	Text          []byte // as it is indexed
	// Replacements are in the order of the text, and do not overlap.
	Replacements []Replacement
}

// Replacement is a text that takes the place of a span.
type Replacement struct {
	Span Span
	New  string
}

// Apply returns the text after the change.
func (w *Rewrite) Apply() []byte {
	var changed []byte
	at := int32(0)
	for _, r := range w.Replacements {
		changed, at = append(append(changed, w.Text[at:r.Span.Start]...), r.New...), r.Span.End
	}
	return append(changed, w.Text[at:]...)
}
