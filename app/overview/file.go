package overview

import (
	"context"
	"slices"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

const (
	// shortFile is the most lines that a file may have for InlineAuto to show it.
	shortFile = 150
	// maxSourceLine bounds a line of source, a signature or an import, in bytes.
	maxSourceLine = 2000
)

// Inline says when a file's source comes with its entry.
type Inline string

// The choices.
const (
	InlineAuto   Inline = "auto"
	InlineAlways Inline = "always"
	InlineNever  Inline = "never"
)

// FileRequest asks about one file, by its path or the end of its path.
type FileRequest struct {
	Repo, Path string
	Window     page.Window
}

// FileSummary is a page of one list: a file's symbols, its imports, and then the lines of its source.
type FileSummary struct {
	// Entry has the page's symbols and imports. Its More counts those after the page.
	Entry     repomap.Entry
	Source    []string
	FirstLine int // of Source, from 1
	Notes     []string
	Page      page.Info
	Freshness domain.Freshness
}

// File describes one file in full. It reads no other.
func (s *Service) File(ctx context.Context, req FileRequest, omitInternal bool, inline Inline) (*FileSummary, error) {
	return repos.With(ctx, s.reader, req.Repo, func(r *repos.Lease) (*FileSummary, error) {
		file, err := s.navigator.FindFile(ctx, r, req.Path, req.Window)
		if err != nil {
			return nil, err
		}
		entry, err := s.entryOf(ctx, r, file, omitInternal)
		if err != nil {
			return nil, err
		}
		all := slices.Concat(entry.Symbols, entry.Imports)
		listed := len(all)
		if inline == InlineAlways || inline == InlineAuto && file.Lines <= shortFile {
			text, err := r.Snapshot.Text(file.Path)
			if err != nil {
				return nil, err
			}
			for lines, i := domain.NewLines(text), 0; i < lines.Count(); i++ {
				all = append(all, string(lines.Text(i)))
			}
		}
		result := &FileSummary{Entry: *entry, Notes: append(caveats(file), r.Hidden().Of(file.Path).Notes()...), Freshness: r.Freshness}
		all, result.Page = page.Cut(all, req.Window, func(k domain.Key, item *string) domain.Key { return k.With(*item) })
		for i := range all {
			all[i] = domain.Clip(all[i], maxSourceLine)
		}
		offset := result.Page.Offset
		result.Entry.Symbols, all = split(all, len(entry.Symbols)-offset)
		result.Entry.Imports, result.Source = split(all, listed-max(offset, len(entry.Symbols)))
		result.Entry.More = max(listed-offset, 0) - len(result.Entry.Symbols) - len(result.Entry.Imports)
		result.FirstLine = max(offset-listed, 0) + 1
		return result, nil
	})
}

// Leading returns the entry and the source of the page's first n items.
func (s *FileSummary) Leading(n int) (repomap.Entry, []string) {
	entry := s.Entry
	entry.Symbols, _ = split(entry.Symbols, n)
	entry.Imports, _ = split(entry.Imports, n-len(entry.Symbols))
	kept := len(entry.Symbols) + len(entry.Imports)
	entry.More += len(s.Entry.Symbols) + len(s.Entry.Imports) - kept
	return entry, s.Source[:n-kept]
}

// split cuts a list after n items, or as near to that as it can.
func split(items []string, n int) (first, rest []string) {
	n = min(max(n, 0), len(items))
	return items[:n], items[n:]
}

func (s *Service) entryOf(ctx context.Context, r *repos.Lease, file domain.File, omitInternal bool) (*repomap.Entry, error) {
	part, err := r.Snapshot.Fragment(file.Path)
	if err != nil {
		return nil, err
	}
	f := &codegraph.Join([]domain.File{file}, []*fragment.Fragment{part}, application.Empty).Files[0]
	style, err := s.style(ctx, repomap.LevelSummaries, omitInternal, []*codegraph.File{f})
	if err != nil {
		return nil, err
	}
	return repomap.Describe(r.Snapshot, f, style)
}

func caveats(file domain.File) []string {
	switch {
	case file.Language == "":
		return []string{"It is in no language that jarvis parses, so its symbols are not known."}
	case file.Problems > 0:
		return []string{"The file could not be fully parsed, so symbols may be missing."}
	}
	return nil
}
