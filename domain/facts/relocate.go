package facts

import "jarvis/domain"

// Relocate moves all that has been built from a text that was put together from parts of the file, as a template's
// code is. Place gives a span's place in the file, and whether its start is written there. A use of a name that is
// not written is dropped, and a declaration of one is hidden.
func (b *Builder) Relocate(place func(domain.Span) (_ domain.Span, written bool)) {
	var written bool
	for i := range b.uses {
		use := &b.uses[i]
		if use.Span, written = place(use.Span); !written {
			*use = Use{}
		}
	}
	for _, d := range b.decls[1:] {
		d.Span, _ = place(d.Span)
		if d.NameSpan, written = place(d.NameSpan); !written && !d.Flags.Has(Hidden) {
			if d.Flags = d.Flags&^(Shared|Merges) | Hidden; d.Kind.IsType() {
				d.Name, d.Span = "", b.decls[0].Span
			}
		}
	}
	for i := range b.sites {
		b.sites[i].Span, _ = place(b.sites[i].Span)
	}
	for i := range b.lambdas {
		b.lambdas[i].Span, _ = place(b.lambdas[i].Span)
	}
}
