package web

import (
	"context"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/app/view"
	"jarvis/domain"
)

func (s *Server) addRepositoryRoutes() {
	s.route("status", func(q *query) answer {
		return shaped(statusShape, func(ctx context.Context) (*repos.Status, error) { return s.viewer.Status(ctx, q.repo) })
	})
	s.route("repos", func(q *query) answer {
		check := q.flag("check")
		return shaped(
			func(all []*repos.Status) any { return map[string]any{"repos": each(all, statusShape)} },
			func(ctx context.Context) ([]*repos.Status, error) { return s.viewer.Repositories(ctx, check) },
		)
	})
	s.route("dependencies", func(*query) answer { return shaped(dependenciesShape, s.viewer.Dependencies) })
}

type statusJSON struct {
	Repo      string         `json:"repo"`
	Root      string         `json:"root"`
	Status    repos.State    `json:"status"`
	Notes     []string       `json:"notes,omitempty"`
	Files     int            `json:"files"`
	Bytes     int64          `json:"bytes"`
	Languages []languageJSON `json:"languages"`
	Indexers  []indexerJSON  `json:"indexers"`
	Skipped   []skipJSON     `json:"skipped"`
	Indexing  *progressJSON  `json:"indexing,omitempty"`
	freshnessJSON
}

type languageJSON struct {
	Name        string `json:"name"`
	Files       int    `json:"files"`
	Lines       int    `json:"lines"`
	ParseErrors int    `json:"parseErrors"`
	Compiled    int    `json:"scipFiles"`
}

type indexerJSON struct {
	Indexer  string `json:"indexer"`
	Project  string `json:"project,omitempty"`
	Files    int    `json:"files"`
	Problem  string `json:"problem,omitempty"`
	Recovery string `json:"recovery,omitempty"`
	Missing  bool   `json:"missing,omitempty"`
}

type skipJSON struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Remedy is set where the index is partial for the file.
	Remedy string `json:"remedy,omitempty"`
}

type progressJSON struct {
	Stage index.Stage `json:"stage"`
	Done  int         `json:"done"`
	Total int         `json:"total"`
}

func skipShape(skip domain.Skip) skipJSON {
	out := skipJSON{Path: skip.Path, Reason: skip.Reason}
	if skip.MakesPartial() {
		out.Remedy = skip.Remedy()
	}
	return out
}

func statusShape(s *repos.Status) statusJSON {
	indexer := func(missing bool) func(domain.CompilerRun) indexerJSON {
		return func(run domain.CompilerRun) indexerJSON {
			return indexerJSON{run.Indexer, run.Project, run.Files, run.Problem, run.Recovery, missing}
		}
	}
	out := statusJSON{
		Repo: s.Repo.Slug, Root: s.Repo.Root, Status: s.State, Files: s.Search.Indexed, Bytes: s.Bytes,
		Languages: each(s.Languages, func(l repos.Language) languageJSON {
			return languageJSON{l.Name, l.Files, l.Lines, l.ParseErrors, l.Compiled}
		}),
		Indexers:      append(each(s.Compilers, indexer(false)), each(s.Missing, indexer(true))...),
		Skipped:       each(s.Skipped, skipShape),
		freshnessJSON: freshnessShape(s.Freshness),
	}
	if s.Note != "" {
		out.Notes = append(out.Notes, s.Note)
	}
	if s.LastRun.Outcome == domain.RunFailed {
		out.Notes = append(out.Notes, s.LastRun.Reason+"; "+s.LastRun.Recovery)
	}
	for _, fault := range s.Manifests {
		out.Notes = append(out.Notes, fault.String())
	}
	if p := s.Indexing; p != nil {
		out.Indexing = &progressJSON{p.Stage, p.Done, p.Total}
	}
	return out
}

type dependenciesJSON struct {
	Edges []dependencyJSON `json:"edges"`
	Notes []string         `json:"notes,omitempty"`
}

type dependencyJSON struct {
	From     string   `json:"from"`
	To       string   `json:"to"`
	Packages []string `json:"packages"`
}

func dependenciesShape(d *view.Dependencies) dependenciesJSON {
	return dependenciesJSON{each(d.Edges, func(e view.Dependency) dependencyJSON { return dependencyJSON(e) }), d.Notes}
}
