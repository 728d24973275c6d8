package index

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/domain/overlay"
	"jarvis/domain/resolve"
)

// putLinks binds the uses of files. A file that is in overlays takes that
// compiler data, even if it is nil; any other keeps what it had.
func (l *layer) putLinks(ctx context.Context, paths []string, overlays map[string]*domain.Overlay) error {
	meter := l.job.Meter
	meter.begin(Progress{Stage: Resolving, Total: len(paths)})
	resolver, exists := l.Resolver(l.draft), overlay.Exists(l.draft)
	return each(ctx, paths, func(path string) error {
		defer meter.step()
		file, _ := l.draft.File(path)
		old, err := l.oldLinks(path)
		if err != nil {
			return err
		}
		data, replaced := overlays[path]
		f, text, err := l.sourceOf(path)
		if err != nil {
			return err
		}
		links, err := l.link(resolver, file, f, text, exists, func(refs []domain.Ref) *domain.Overlay {
			if replaced {
				return data
			}
			return l.keptOverlay(file, old, refs)
		})
		if err != nil {
			return err
		}
		if was, existed := l.before(path); !replaced && existed && was.Hash == file.Hash && sameLinks(old, links) {
			return nil
		}
		defer meter.time(CostStore)()
		return l.draft.PutLinks(path, links, l.fragment(file, text, f, links))
	})
}

func (l *layer) sourceOf(path string) (f *facts.File, text []byte, err error) {
	defer l.job.Meter.time(CostResolve)()
	if f, err = l.draft.Facts(path); err == nil {
		text, err = l.draft.Text(path)
	}
	return f, text, err
}

// fragment makes a file's part of the graph. After a panic it is that of plain text, whose words keep what they name from being called dead.
func (l *layer) fragment(file domain.File, text []byte, f *facts.File, links *domain.Links) (part *fragment.Fragment) {
	if err := Guard(func() error { part = fragment.Of(file, text, f, links); return nil }); err != nil {
		l.blame(file.Path, err)
		return fragment.Of(domain.File{Entry: file.Entry}, text, nil, nil)
	}
	return part
}

// keptOverlay returns the compiler data for a file with these references: that of its
// old links, which may be nil, or the imported data where that fits it better.
func (l *layer) keptOverlay(file domain.File, old *domain.Links, refs []domain.Ref) *domain.Overlay {
	var carried *domain.Overlay
	if old != nil {
		carried = old.Overlay
	}
	if carried != nil && carried.Hash == file.Hash {
		if carried = l.moves.Follow(carried, file.Path, refs); !carried.Provisional && l.usable(l.prior) {
			return carried
		}
	}
	imported, _ := l.imported.For(file, refs) // damage stops no indexing: Runs tells of it
	return cmp.Or(imported, carried)
}

// oldLinks returns a file's links in prior. A new base does without those that
// it cannot read, since it may be the repair of that very damage.
func (l *layer) oldLinks(path string) (*domain.Links, error) {
	if l.prior == nil {
		return nil, nil
	}
	if l.base != nil {
		return l.prior.Links(l.moves.Origin(path))
	}
	if !l.hadCompilerData(path) {
		return nil, nil
	}
	links, err := l.prior.Links(l.moves.Origin(path))
	if err != nil {
		l.priorLost.Store(true)
	}
	return links, nil
}

func (l *layer) hadCompilerData(path string) bool {
	if l.prior == nil {
		return false
	}
	old, _ := l.prior.File(l.moves.Origin(path))
	return old.Compiled
}

// findMoves finds the renames of files that have compiler data.
func (l *layer) findMoves(changes domain.Changes) overlay.Moves {
	var gone, added []domain.Entry
	for _, path := range changes.Removed {
		if file, _ := l.before(path); file.Compiled {
			gone = append(gone, file.Entry)
		}
	}
	for i := 0; i < len(changes.Written) && len(gone) > 0; i++ {
		if _, existed := l.before(changes.Written[i].Path); !existed {
			added = append(added, changes.Written[i])
		}
	}
	return overlay.FindMoves(gone, added)
}

func (l *layer) link(resolver *resolve.Resolver, file domain.File, f *facts.File, text []byte,
	exists func(domain.SymbolID) bool, overlayFor func([]domain.Ref) *domain.Overlay) (links *domain.Links, err error) {
	defer l.job.Meter.time(CostResolve)()
	links = &domain.Links{}
	if f != nil {
		l.job.Meter.count(func(w *Work) { w.Resolved++ })
		err = Guard(func() (err error) { links, err = resolver.Link(f); return err })
		if errors.As(err, new(fault)) {
			l.blame(file.Path, err)
			links, err = unbound(f, text), nil
		}
	}
	if err != nil {
		return nil, err
	}
	if data := overlayFor(links.Refs); data != nil {
		overlay.Apply(links, data, file.Hash, outlineOf(f), text, exists)
	}
	return links, nil
}

// unbound gives the links of a file on which the resolver panicked: every use is
// unknown, and so still shows as possible.
func unbound(f *facts.File, text []byte) *domain.Links {
	links := &domain.Links{}
	for _, use := range f.Uses {
		if span := use.Span; 0 <= span.Start && span.Start < span.End && int(span.End) <= len(text) {
			links.Refs = append(links.Refs, domain.Ref{
				Span: span, Line: use.Line, From: int32(use.From), Name: string(text[span.Start:span.End]),
				Role: use.Role, Member: span.Start > 0 && text[span.Start-1] == '.',
			})
		}
	}
	return links
}

// sameLinks compares links that have the same compiler data. Old may be nil.
func sameLinks(old, links *domain.Links) bool {
	if old == nil {
		old = &domain.Links{}
	}
	return slices.Equal(old.Refs, links.Refs) && slices.Equal(old.Asked, links.Asked) && old.Wiring.Equal(links.Wiring)
}
