package overview

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/page"
	"jarvis/domain/repomap"
)

// OutlineRequest asks for the outline of a repository or of one of its folders.
type OutlineRequest struct {
	Repo, Folder string
	Level        int
	OmitInternal bool
	Order        repomap.Order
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
	// About says what the project is. Only the outline of the whole repository that is fitted to a budget has it.
	About     []string
	Level     int
	Rows      []repomap.Row
	Page      page.Info // zero where folders collapse instead
	Freshness domain.Freshness
}

// Outline lists the source files of a folder, the most central first.
func (s *Service) Outline(ctx context.Context, req OutlineRequest) (*Outline, error) {
	return withMap(ctx, s, req.Repo, func(r *repos.Lease, a *repomap.Map) (*Outline, error) {
		folders := append([]string{req.Folder}, req.Expand...)
		for i, typed := range folders {
			var err error
			if folders[i], err = folderOf(r, a, typed); err != nil {
				return nil, err
			}
		}
		files := a.Under(folders[0])
		style, err := s.style(ctx, req.Level, req.OmitInternal, files)
		if err != nil {
			return nil, err
		}
		o := &Outline{Extent: extentOf(r, folders[0], files), Level: req.Level, Freshness: r.Freshness}
		if req.Room != nil {
			if room := req.Room(o); o.Folder == "." && room >= leastOutline {
				if o.About, err = about(ctx, r, a, room/aboutShare); err != nil {
					return nil, err
				}
			}
			plan := repomap.Plan{Style: style, Folder: o.Folder, Expand: folders[1:], Order: req.Order, Room: req.Room(o)}
			o.Rows, err = a.Outline(r.Snapshot, plan)
			return o, err
		}
		if req.Order != repomap.ByPath {
			files = a.Ranked(o.Folder)
		}
		files, o.Page = page.Cut(files, req.Window, func(k domain.Key, f **codegraph.File) domain.Key { return k.With((*f).Path) })
		o.Rows, err = rowsOf(ctx, r, a, files, style)
		return o, err
	})
}

func rowsOf(ctx context.Context, r *repos.Lease, a *repomap.Map, files []*codegraph.File, style repomap.Style) ([]repomap.Row, error) {
	rows := make([]repomap.Row, len(files))
	for i, f := range files {
		line, err := a.Line(r.Snapshot, f, style)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		rows[i] = repomap.Row{Path: f.Path, Files: 1, Text: line}
	}
	return rows, nil
}

func extentOf(r *repos.Lease, folder string, files []*codegraph.File) Extent {
	e := Extent{Repo: r.Repo.Slug, Folder: folder, Files: len(files), Symbols: repomap.SymbolCount(files...)}
	for _, f := range files {
		e.SourceBytes += int(f.Size)
	}
	return e
}

// folderOf returns the folder of source files that a path as typed means.
func folderOf(r *repos.Lease, a *repomap.Map, typed string) (string, error) {
	const mostNamed = 5
	folder, err := r.Relative(typed)
	if err != nil || folder == "." || len(a.Under(folder)) > 0 {
		return folder, err
	}
	if _, isFile := r.Snapshot.File(folder); isFile {
		return "", domain.Errorf(domain.Invalid, "%s is a file, not a folder; ask get_file_summary about it", folder)
	}
	var like []string
	for _, f := range a.Under(".") {
		for dir := path.Dir(f.Path); dir != "." && len(like) < mostNamed; dir = path.Dir(dir) {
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
	LevelBytes [repomap.LevelSummaries]int
	// Summarized counts the files that have a summary, and Written those whose summary a model wrote.
	Summarized, Written int
}

// Stats measures the outline of a folder at each level.
func (s *Service) Stats(ctx context.Context, repo, typed string) (*Stats, error) {
	return withMap(ctx, s, repo, func(r *repos.Lease, a *repomap.Map) (*Stats, error) {
		folder, err := folderOf(r, a, typed)
		if err != nil {
			return nil, err
		}
		files := a.Under(folder)
		style, err := s.style(ctx, repomap.LevelSummaries, false, files)
		if err != nil {
			return nil, err
		}
		stats := &Stats{Extent: extentOf(r, folder, files)}
		for _, f := range files {
			for i := range stats.LevelBytes {
				style.Level = i + 1
				line, err := a.Line(r.Snapshot, f, style)
				if err = cmp.Or(err, ctx.Err()); err != nil {
					return nil, err
				}
				stats.LevelBytes[i] += len(line) + len("\n")
			}
			written := style.Written[f.Hash] != ""
			if written {
				stats.Written++
			}
			if written || f.Doc != "" {
				stats.Summarized++
			}
		}
		return stats, nil
	})
}
