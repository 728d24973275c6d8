package render

import (
	"cmp"
	"fmt"
	"strings"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/page"
)

const (
	// maxRuns bounds the indexer runs listed: a monorepo has one for each project.
	maxRuns = 8
	// maxProblemBytes bounds what is repeated of an indexer's output.
	maxProblemBytes = 300
)

type statusJSON struct {
	Repo           *string                 `json:"repo"`
	Root           string                  `json:"root"`
	Indexed        bool                    `json:"indexed"`
	Status         repos.State             `json:"status"`
	Note           string                  `json:"note,omitempty"`
	Languages      map[string]languageJSON `json:"languages"`
	SearchCoverage coverageJSON            `json:"searchCoverage"`
	Indexing       *indexingJSON           `json:"indexing,omitempty"`
	LastRun        runJSON                 `json:"last_index_run"`
	Capabilities   abilitiesJSON           `json:"capabilities"`
	Indexers       []indexerJSON           `json:"indexers,omitempty"`
	IndexerTotal   int                     `json:"indexerTotal,omitempty"`
	Manifests      []string                `json:"malformedManifests,omitempty"`
	ManifestTotal  int                     `json:"malformedManifestTotal,omitempty"`
	Unparsed       []string                `json:"parseErrorFiles,omitempty"`
	SkippedBy      map[string]int          `json:"skippedByReason,omitempty"`
	paging
	Skipped []skipJSON `json:"skipped"`
	freshness
}

type languageJSON struct {
	Files        int     `json:"files"`
	Lines        int     `json:"lines"`
	ParseErrors  int     `json:"parseErrors"`
	SCIPFiles    int     `json:"scipFiles"`
	SCIPCoverage float64 `json:"scipCoverage"`
}

type coverageJSON struct {
	Expected int  `json:"expected"`
	Indexed  int  `json:"indexed"`
	Complete bool `json:"complete"`
}

type progressJSON struct {
	Stage  index.Stage `json:"stage"`
	Done   int         `json:"done"`
	Total  int         `json:"total"`
	Detail string      `json:"detail,omitempty"`
}

// The states of a run that a client polls. A first run that has failed is over, and the others are not.
const (
	runStarting = "starting"
	runRunning  = "running"
	runFailed   = "failed-at-startup"
)

type indexingJSON struct {
	State string `json:"state"`
	*progressJSON
}

type abilitiesJSON struct {
	Navigation abilityJSON            `json:"navigation"`
	Search     abilityJSON            `json:"search"`
	Semantic   abilityJSON            `json:"semantic"`
	Syntax     abilityJSON            `json:"syntax"`
	Tools      map[string]abilityJSON `json:"tools"`
}

type runJSON struct {
	Outcome  *string `json:"outcome"`
	Reason   *string `json:"reason"`
	Recovery *string `json:"recovery"`
}

type abilityJSON struct {
	Available bool    `json:"available"`
	Reason    *string `json:"reason"`
}

type indexerJSON struct {
	Indexer  string `json:"indexer"`
	Project  string `json:"project,omitempty"`
	Files    int    `json:"files"`
	Problem  string `json:"problem,omitempty"`
	Recovery string `json:"recovery,omitempty"`
}

type skipJSON struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Status renders the state of an index. Its list is the skipped files, binary ones last.
func Status(s *repos.Status, window page.Window) Reply {
	var text, rest []domain.Skip
	for _, skip := range s.Skipped {
		if skip.Reason == domain.SkipBinary {
			rest = append(rest, skip)
		} else {
			text = append(text, skip)
		}
	}
	skipped, info := page.Cut(append(text, rest...), window, func(k domain.Key, skip *domain.Skip) domain.Key { return k.With(skip.Path) })
	return Reply{
		Page: info, Entries: len(skipped),
		json: func(f Frame) any { return statusShape(s, skipped[:f.Shown], f) },
		text: func(w *writer, f Frame) { w.status(statusShape(s, skipped[:f.Shown], f), s, f) },
	}
}

func statusShape(s *repos.Status, skipped []domain.Skip, f Frame) *statusJSON {
	ability := func(c repos.Capability) abilityJSON { return abilityJSON{c.Available, orNull(c.Reason)} }
	navigation, outcome := abilityJSON{Available: s.Capabilities.Navigation.Available}, s.LastRun.Outcome
	if outcome == domain.RunSucceeded {
		outcome = string(repos.StateIndexed)
	}
	out := &statusJSON{
		Repo: orNull(s.Repo.Slug), Root: s.Repo.Root, Indexed: s.Indexed, Status: s.State, Note: f.note(s.Note),
		Languages:      map[string]languageJSON{},
		SearchCoverage: coverageJSON(s.Search),
		LastRun:        runJSON{orNull(outcome), orNull(domain.Clip(s.LastRun.Reason, 1000)), orNull(domain.Clip(s.LastRun.Recovery, 1000))},
		Capabilities: abilitiesJSON{
			ability(s.Capabilities.Navigation), ability(s.Capabilities.Search), ability(s.Capabilities.Semantic), navigation,
			map[string]abilityJSON{
				"documentSymbols": navigation, "goToDefinition": navigation, "findReferences": navigation, "callHierarchy": navigation, "typeHierarchy": navigation,
			},
		},
		SkippedBy: map[string]int{},
		paging:    f.paging(),
		Skipped:   mapped(skipped, func(skip *domain.Skip) skipJSON { return skipJSON(*skip) }),
		freshness: freshnessOf(s.Freshness),
	}
	if s.Indexing != nil || s.State == repos.StateIndexing {
		out.Indexing = &indexingJSON{runRunning, progressOf(s.Indexing)}
	} else if s.State == repos.StateFailed && !s.Indexed {
		out.Indexing = &indexingJSON{State: runFailed}
	}
	out.Indexers, out.IndexerTotal = indexersOf(s)
	out.ManifestTotal = len(s.Manifests)
	for _, fault := range s.Manifests[:min(len(s.Manifests), maxRuns)] {
		out.Manifests = append(out.Manifests, fault.String())
	}
	out.Unparsed = s.Unparsed[:min(len(s.Unparsed), maxRuns)]
	for _, l := range s.Languages {
		out.Languages[l.Name] = languageJSON{l.Files, l.Lines, l.ParseErrors, l.Compiled, float64(100*l.Compiled/max(l.Files, 1)) / 100}
	}
	for _, skip := range s.Skipped {
		out.SkippedBy[skip.Reason]++
	}
	return out
}

// indexersOf lists the first runs, those with a problem before the others.
func indexersOf(s *repos.Status) (first []indexerJSON, total int) {
	var troubled, sound []indexerJSON
	for _, run := range s.Compilers {
		entry := indexerJSON{run.Indexer, run.Project, run.Files, domain.Clip(run.Problem, maxProblemBytes), domain.Clip(run.Recovery, maxProblemBytes)}
		if run.Problem != "" {
			troubled = append(troubled, entry)
		} else {
			sound = append(sound, entry)
		}
	}
	for _, run := range s.Missing {
		troubled = append(troubled, indexerJSON{Indexer: run.Indexer, Problem: "not installed", Recovery: run.Recovery})
	}
	for _, run := range s.Withheld {
		troubled = append(troubled, indexerJSON{Indexer: run.Indexer, Problem: run.Problem, Recovery: run.Recovery})
	}
	troubled = append(troubled, sound...)
	return troubled[:min(len(troubled), maxRuns)], len(troubled)
}

func progressOf(p *index.Progress) *progressJSON {
	if p == nil {
		return nil
	}
	return &progressJSON{Stage: p.Stage, Done: p.Done, Total: p.Total, Detail: p.Detail}
}

func (w *writer) status(shape *statusJSON, s *repos.Status, f Frame) {
	w.linef("%s: %s, %s, at %s", cmp.Or(s.Repo.Slug, "(unregistered)"), s.State, shape.Freshness, cmp.Or(s.Repo.Root, "no known path"))
	if p := s.Indexing; p != nil {
		w.linef("%s", strings.TrimSpace(fmt.Sprintf("indexing: %s %d/%d %s", p.Stage, p.Done, p.Total, p.Detail)))
	}
	for _, l := range s.Languages {
		w.linef("%s: %s, %d with parse errors, %d with compiler data", l.Name, domain.Count(l.Files, "file"), l.ParseErrors, l.Compiled)
	}
	for _, file := range shape.Unparsed {
		w.linef("parse error in %s", file)
	}
	if more := len(s.Unparsed) - len(shape.Unparsed); more > 0 {
		w.linef("and in %s", domain.Count(more, "more file"))
	}
	w.linef("search covers %d of %s", s.Search.Indexed, domain.Count(s.Search.Expected, "file"))
	for i, c := range []repos.Capability{s.Capabilities.Navigation, s.Capabilities.Search, s.Capabilities.Semantic} {
		if c.Reason != "" {
			w.linef("%s: %s", [...]string{"navigation", "search", "semantic"}[i], c.Reason)
		}
	}
	for _, run := range shape.Indexers {
		w.linef("%s in %s: %s", run.Indexer, cmp.Or(run.Project, "."), cmp.Or(joined("; ", run.Problem, run.Recovery), domain.Count(run.Files, "file")))
	}
	if more := shape.IndexerTotal - len(shape.Indexers); more > 0 {
		w.linef("and %s", domain.Count(more, "more indexer run"))
	}
	for _, fault := range shape.Manifests {
		w.linef("malformed manifest %s", fault)
	}
	if more := shape.ManifestTotal - len(shape.Manifests); more > 0 {
		w.linef("and %s", domain.Count(more, "more malformed manifest"))
	}
	if run := shape.LastRun; run.Reason != nil {
		w.linef("last run: %s", joined("; ", s.LastRun.Outcome, *run.Reason, s.LastRun.Recovery))
	}
	for _, skip := range shape.Skipped {
		w.linef("skipped %s (%s)", skip.Path, skip.Reason)
	}
	closing := s.Freshness
	if closing.State != domain.Stale || s.OtherCheckout {
		closing = domain.Freshness{} // the first line has said how fresh it is
	}
	w.close(f, closing, s.Note)
}

// Started renders the answer to a request to index.
func Started(s *repos.Started) Reply {
	state := runStarting
	if s.AlreadyRunning {
		state = runRunning
	}
	return Reply{
		json: func(f Frame) any {
			return struct {
				Repo           string      `json:"repo"`
				Path           string      `json:"path"`
				Status         repos.State `json:"status"`
				State          string      `json:"state"`
				Stage          index.Stage `json:"stage"`
				AlreadyRunning bool        `json:"alreadyRunning,omitempty"`
				Note           string      `json:"note,omitempty"`
			}{s.Repo.Slug, s.Repo.Root, repos.StateIndexing, state, s.Stage, s.AlreadyRunning, f.note()}
		},
		text: func(w *writer, f Frame) {
			verb := "indexing"
			if s.AlreadyRunning {
				verb = "already indexing"
			}
			w.linef("%s %s at %s (%s); a question meanwhile waits for it, or says how far it is", verb, s.Repo.Slug, s.Repo.Root, s.Stage)
			w.close(f, domain.Freshness{})
		},
	}
}
