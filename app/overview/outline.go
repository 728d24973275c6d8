package overview

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/atlas"
	"jarvis/domain/page"
)

// OutlineRequest asks for the outline of a repository or of one of its folders.
type OutlineRequest struct {
	Repo, Folder string
	Level        int
	OmitInternal bool
	Order        atlas.Order
	Expand       []string
	// Room gives the bytes that the rows of an outline may take, which has all but its rows.
	// Without it no folder collapses, and Window chooses among the files.
	Room   func(*Outline) int
	Window page.Window
}

// Extent is what an outline covers.
type Extent struct {
	Repo, Folder   string
	Files, Symbols int
	SourceBytes    int
}

// Outline is the map of a folder.
type Outline struct {
	Extent
	Level     int
	Rows      []atlas.Row
	Page      page.Info // zero where folders collapse instead
	Freshness domain.Freshness
}

// Outline lists the source files of a folder, the most central first.
func (s *Service) Outline(ctx context.Context, req OutlineRequest) (*Outline, error) {
	return withAtlas(ctx, s, req.Repo, func(r *repos.Lease, a *atlas.Atlas) (*Outline, error) {
		folders := append([]string{req.Folder}, req.Expand...)
		for i, typed := range folders {
			var err error
			if folders[i], err = folderOf(r, a, typed); err != nil {
				return nil, err
			}
		}
		sheets := a.Under(folders[0])
		style, err := s.style(ctx, req.Level, req.OmitInternal, sheets)
		if err != nil {
			return nil, err
		}
		o := &Outline{Extent: extentOf(r, folders[0], sheets), Level: req.Level, Freshness: r.Freshness}
		if req.Room != nil {
			plan := atlas.Plan{Style: style, Folder: o.Folder, Expand: folders[1:], Order: req.Order, Room: req.Room(o)}
			o.Rows, err = a.Outline(r.Snapshot, plan)
			return o, err
		}
		if req.Order != atlas.ByPath {
			sheets = a.Ranked(o.Folder)
		}
		sheets, o.Page = page.Cut(sheets, req.Window, func(k domain.Key, sheet **atlas.Sheet) domain.Key { return k.With((*sheet).Path) })
		o.Rows, err = rowsOf(ctx, r, a, sheets, style)
		return o, err
	})
}

func rowsOf(ctx context.Context, r *repos.Lease, a *atlas.Atlas, sheets []*atlas.Sheet, style atlas.Style) ([]atlas.Row, error) {
	rows := make([]atlas.Row, len(sheets))
	for i, sheet := range sheets {
		line, err := a.Line(r.Snapshot, sheet, style)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		rows[i] = atlas.Row{Path: sheet.Path, Files: 1, Text: line}
	}
	return rows, nil
}

func extentOf(r *repos.Lease, folder string, sheets []*atlas.Sheet) Extent {
	e := Extent{Repo: r.Repo.Slug, Folder: folder, Files: len(sheets), Symbols: atlas.SymbolCount(sheets)}
	for _, sheet := range sheets {
		e.SourceBytes += int(sheet.Size)
	}
	return e
}

// folderOf returns the folder of source files that a path as typed means.
func folderOf(r *repos.Lease, a *atlas.Atlas, typed string) (string, error) {
	const mostNamed = 5
	folder, err := r.Relative(typed)
	if err != nil || folder == "." || len(a.Under(folder)) > 0 {
		return folder, err
	}
	if _, isFile := r.Snapshot.File(folder); isFile {
		return "", domain.Errorf(domain.Invalid, "%s is a file, not a folder; ask get_file_summary about it", folder)
	}
	var like []string
	for _, sheet := range a.Under(".") {
		for dir := path.Dir(sheet.Path); dir != "." && len(like) < mostNamed; dir = path.Dir(dir) {
			if strings.EqualFold(path.Base(dir), path.Base(folder)) && !slices.Contains(like, dir) {
				like = append(like, dir)
			}
		}
	}
	next := "the outline of the whole repository names its folders"
	if len(like) > 0 {
		next = "try " + strings.Join(like, ", ")
	}
	return "", domain.Errorf(domain.NotFound, "no folder %q in %s holds source that jarvis parses; %s", domain.Clip(typed, 200), r.Repo.Root, next)
}

// Stats says what it costs to read a repository's map, and to read its source.
type Stats struct {
	Extent
	// LevelBytes is the size of the outline with a line for every file, from level 1.
	LevelBytes [atlas.LevelSummaries]int
	// Summarized counts the files that have a summary, and Written those whose summary a model wrote.
	Summarized, Written int
}

// Stats measures the outline of a folder at each level.
func (s *Service) Stats(ctx context.Context, repo, typed string) (*Stats, error) {
	return withAtlas(ctx, s, repo, func(r *repos.Lease, a *atlas.Atlas) (*Stats, error) {
		folder, err := folderOf(r, a, typed)
		if err != nil {
			return nil, err
		}
		sheets := a.Under(folder)
		style, err := s.style(ctx, atlas.LevelSummaries, false, sheets)
		if err != nil {
			return nil, err
		}
		stats := &Stats{Extent: extentOf(r, folder, sheets)}
		for _, sheet := range sheets {
			for i := range stats.LevelBytes {
				style.Level = i + 1
				line, err := a.Line(r.Snapshot, sheet, style)
				if err = cmp.Or(err, ctx.Err()); err != nil {
					return nil, err
				}
				stats.LevelBytes[i] += len(line) + len("\n")
			}
			written := style.Written[sheet.Hash] != ""
			if written {
				stats.Written++
			}
			if written || sheet.Summary != "" {
				stats.Summarized++
			}
		}
		return stats, nil
	})
}
