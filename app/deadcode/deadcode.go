// Package deadcode answers what no entry point leads to, and why a symbol lives.
//
// The verdicts on a snapshot are made once from its graph, and kept until it changes.
package deadcode

import (
	"context"
	"fmt"
	"slices"

	"jarvis/app/navigate"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/page"
	"jarvis/domain/reach"
	"jarvis/domain/xref"
	"jarvis/ports"
)

// Finder is the use case.
type Finder struct {
	reader    repos.Reader
	workspace ports.Workspace
	navigator *navigate.Navigator
}

// judgement is the verdicts that follow from some options.
type judgement struct {
	options reach.Options
	*reach.Result
}

// New returns a Finder.
func New(reader repos.Reader, workspace ports.Workspace, navigator *navigate.Navigator) *Finder {
	return &Finder{reader: reader, workspace: workspace, navigator: navigator}
}

// Verdicts returns the verdicts on a lease's snapshot.
func (f *Finder) Verdicts(ctx context.Context, r *repos.Lease) (*reach.Result, error) {
	g, err := r.Graph(ctx)
	if err != nil {
		return nil, err
	}
	options, err := f.Options(r)
	if err != nil {
		return nil, err
	}
	j, err := repos.Derive(ctx, r, func() (*judgement, error) {
		result, err := reach.Analyze(g, r.Resolver, options)
		return &judgement{options, result}, err
	})
	if err != nil {
		return nil, err
	}
	if !slices.Equal(j.options.EntryPoints, options.EntryPoints) || !slices.Equal(j.options.Ignored, options.Ignored) { // what is not in the index has changed
		return reach.Analyze(g, r.Resolver, options)
	}
	return j.Result, nil
}

// Options returns what a checkout adds to the graph of any of its states.
func (f *Finder) Options(r *repos.Lease) (reach.Options, error) {
	entryPoints, err := f.workspace.EntryPoints(r.Repo.Root)
	options, room := reach.Options{EntryPoints: entryPoints}, maxIgnored
	for _, skip := range r.HiddenOrExcluded().Absent() {
		if skip.Reason == domain.SkipIgnored && room > 0 {
			if text, err := f.workspace.ReadIgnored(r.Repo.Root, skip.Path); err == nil && text != nil {
				options.Ignored, room = append(options.Ignored, reach.Text{Path: skip.Path, Content: string(text)}), room-len(text)
				continue
			}
		}
		options.Absent = append(options.Absent, skip)
	}
	return options, err
}

// maxIgnored bounds the bytes of ignored source that a request reads. The rest counts as code that could not be read.
const maxIgnored = 8 << 20

// settings are the files of data that may name code for a framework to load.
var settings = convention.NewPatterns("*.json", "*.yml", "*.yaml", "*.toml", "*.xml", "*.ini", "*.cfg", "*.conf", "*.properties", ".env*", "*.env")

// Unread gives the notes on the code and the data that may use what looks dead, and are not in the index.
func Unread(r *repos.Lease, verdicts *reach.Result) []string {
	const named = 3
	searched := make(map[string]bool, len(verdicts.Searched))
	for _, file := range verdicts.Searched {
		searched[file] = true
	}
	code := r.HiddenOrExcluded().Where(func(s domain.Skip) bool { return !searched[s.Path] })
	notes := append(code, domain.Hidden(r.Snapshot.Publication().Skipped).Where(func(s domain.Skip) bool {
		return s.HidesText() && !s.HidesCode() && s.Reason != domain.SkipUndecodable && settings.Name(s.Path)
	})...).Notes()
	if len(searched) > 0 {
		notes = append(notes, "Source that git ignores was only searched for names: "+domain.SomeOf(verdicts.Searched, named)+".")
	}
	return notes
}

// Request asks for the findings.
type Request struct {
	Repo, Folder string
	All          bool // also what only tests use, and what is doubtful
	Window       page.Window
}

// Report is a page of findings.
type Report struct {
	Request
	Findings []reach.Finding
	Page     page.Info
	// Counts has the number of findings of each verdict in the folder, listed or not.
	Counts      map[reach.Verdict]int
	EntryPoints int
	// Skipped are the packages with no entry point, Thin the languages that are not judged, and Partly those of which only private code is.
	Skipped, Thin, Partly []string
	// Mentions has, for each finding on the page, what may use it all the same. Doubtful ones have their reason instead.
	Mentions  []xref.Mentions
	Unread    []string // notes
	Freshness domain.Freshness
}

// List returns the findings in a folder. Whether they are used is judged in the whole repository.
func (f *Finder) List(ctx context.Context, req Request) (*Report, error) {
	return withVerdicts(ctx, f, req.Repo, func(r *repos.Lease, verdicts *reach.Result) (*Report, error) {
		inFolder, err := within(r, req.Folder)
		if err != nil {
			return nil, err
		}
		report := &Report{
			Request: req, Counts: map[reach.Verdict]int{}, EntryPoints: verdicts.EntryPoints,
			Skipped: verdicts.Skipped, Thin: verdicts.Thin, Partly: verdicts.Partly, Unread: Unread(r, verdicts), Freshness: r.Freshness,
		}
		var listed []reach.Finding
		for _, finding := range verdicts.Findings {
			if inFolder(finding.Path) {
				if report.Counts[finding.Verdict]++; req.All || finding.Verdict == reach.Dead {
					listed = append(listed, finding)
				}
			}
		}
		report.Findings, report.Page = page.Cut(listed, req.Window, func(k domain.Key, f *reach.Finding) domain.Key { return k.With(string(f.ID)) })
		report.Mentions, err = mentionsOf(ctx, r, report.Findings)
		return report, err
	})
}

// mentionsOf finds where the names of dead declarations stand and are bound to nothing.
func mentionsOf(ctx context.Context, r *repos.Lease, findings []reach.Finding) ([]xref.Mentions, error) {
	index := r.Xrefs(ctx)
	var symbols []xref.Symbol
	var owners []int // the finding of each symbol
	for i := range findings {
		names, err := namesOf(r, &findings[i])
		if err != nil {
			return nil, err
		}
		for _, named := range names {
			// Most dead names stand nowhere else, which one look-up shows.
			word, _ := mention.Word(named.Name)
			files, err := r.Snapshot.FilesWith(mention.Key(word), domain.UnknownKey(named.Name))
			if err != nil {
				return nil, err
			}
			if len(files) > 0 {
				s, _ := index.Symbol(named.ID)
				symbols, owners = append(symbols, s), append(owners, i)
			}
		}
	}
	all := make([]xref.Mentions, len(findings))
	for i, found := range index.Mentions(symbols) {
		f, sum := &findings[owners[i]], &all[owners[i]]
		sum.Total += found.Total
		for _, m := range found.Likeliest {
			if f.Kind == domain.KindFile && m.Path == f.Path { // it goes with the file
				sum.Total--
			} else {
				sum.Likeliest = append(sum.Likeliest, m)
			}
		}
	}
	return all, index.Err()
}

// namesOf returns the declarations by which text could name a finding: itself, or what a file exports.
func namesOf(r *repos.Lease, f *reach.Finding) (names []reach.Finding, err error) {
	if f.Verdict == reach.Doubtful {
		return nil, nil
	} else if f.Kind != domain.KindFile {
		return []reach.Finding{*f}, nil
	}
	outline, err := r.Snapshot.Outline(f.Path)
	for i := 1; outline != nil && i < len(outline.Decls); i++ {
		if d := &outline.Decls[i]; d.Parent == 0 && d.Flags.Has(facts.Exported) && mention.IsDistinctive(d.Name) {
			names = append(names, reach.Finding{ID: domain.DeclarationID(f.Path, d.ID), Name: d.Name})
		}
	}
	return names, err
}

// within returns the test for a folder as typed, which may also be one file.
func within(r *repos.Lease, typed string) (func(string) bool, error) {
	folder, err := r.Relative(typed)
	if err != nil {
		return nil, err
	}
	holds := func(file string) bool { return domain.Within(file, folder) }
	if folder != "." && !slices.ContainsFunc(r.Snapshot.Files(), func(f domain.File) bool { return holds(f.Path) }) {
		return nil, domain.Errorf(domain.NotFound, "no indexed file is in %q; give a folder from the root of %s", domain.Clip(typed, 200), r.Repo.Slug)
	}
	return holds, nil
}

// Explanation says why a symbol has its verdict.
type Explanation struct {
	Symbol  domain.SymbolID
	Verdict reach.Verdict
	// Trail leads to the symbol, or to the declaration that it is a part of.
	Trail     []reach.Finding
	Notes     []string
	Freshness domain.Freshness
}

// Why explains the verdict on a symbol or a file.
func (f *Finder) Why(ctx context.Context, repo, symbol string) (*Explanation, error) {
	return withVerdicts(ctx, f, repo, func(r *repos.Lease, verdicts *reach.Result) (*Explanation, error) {
		s, notes, err := f.navigator.FindSymbol(ctx, r, symbol)
		if err != nil {
			return nil, err
		}
		if s.Outline == nil {
			return nil, domain.Errorf(domain.Invalid, "%s is not declared in this repository; name a symbol or a source file of it", s.ID)
		}
		e := &Explanation{Symbol: s.ID, Verdict: verdicts.Verdict(s.ID), Trail: verdicts.Trail(s.ID), Notes: notes, Freshness: r.Freshness}
		if len(e.Trail) > 0 && e.Trail[len(e.Trail)-1].ID != s.ID {
			e.Notes = append(e.Notes, fmt.Sprintf("It is judged as a part of %s.", e.Trail[len(e.Trail)-1].ID))
		}
		if e.Verdict < reach.Live {
			e.Notes = append(e.Notes, Unread(r, verdicts)...)
		}
		return e, nil
	})
}

// withVerdicts runs a use case on one snapshot and its verdicts.
func withVerdicts[T any](ctx context.Context, f *Finder, repo string, use func(*repos.Lease, *reach.Result) (*T, error)) (*T, error) {
	return repos.With(ctx, f.reader, repo, func(r *repos.Lease) (*T, error) {
		verdicts, err := f.Verdicts(ctx, r)
		if err != nil {
			return nil, err
		}
		return use(r, verdicts)
	})
}
