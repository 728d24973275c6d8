package reach

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// place is a folder as one family of languages sees it.
type place struct{ family, dir string }

// project is a package by its manifest, or all of a family's files that lie in none.
type project struct {
	place
	manifests  []*facts.Manifest
	frameworks []*convention.Framework
	sources    []*source
	entered    bool            // it has an entry point that is more than configuration
	serves     bool            // one that has requires it
	auxiliary  map[string]bool // by folder, whether its files are run by hand
	// documented is set where only the documents tell which public names others rely on.
	documented bool
}

func (a *analysis) addManifest(f *codegraph.File) {
	if f.Manifest == nil || convention.Format(f.Manifest.Format) == nil || !convention.IsJudged(f.Family) {
		return
	}
	at := place{f.Family, convention.PackageDir(f.Path)}
	if a.projects[at] == nil {
		a.projects[at] = &project{place: at, auxiliary: map[string]bool{}}
	}
	a.projects[at].manifests = append(a.projects[at].manifests, f.Manifest)
}

// projectOf returns the project that the files of a family in a folder belong to.
func (a *analysis) projectOf(family, dir string) *project {
	at := place{family, dir}
	for a.projects[at] == nil && at.dir != "." {
		at.dir = path.Dir(at.dir)
	}
	if a.projects[at] == nil {
		a.projects[at] = &project{place: at, auxiliary: map[string]bool{}}
	}
	return a.projects[at]
}

// detect finds the frameworks that a project requires, or a workspace around it does.
func (a *analysis) detect(p *project) {
	var required []facts.Requirement
	for around := p; ; around = a.projectOf(p.family, path.Dir(around.dir)) {
		for _, m := range around.manifests {
			required = append(required, m.Requires...)
		}
		if around.dir == "." {
			break
		}
	}
	for _, l := range convention.All() {
		for i := 0; l.Family == p.family && l.Dead != nil && i < len(l.Dead.Frameworks); i++ {
			if f := &l.Dead.Frameworks[i]; f.ShownBy(required) && !slices.Contains(p.frameworks, f) {
				p.frameworks = append(p.frameworks, f)
			}
		}
	}
}

// serve marks the projects that one requires by their folders.
func (a *analysis) serve(p *project) {
	for _, m := range p.manifests {
		for _, r := range m.Requires {
			if other := a.projects[place{p.family, r.Dir}]; other != nil && !other.serves {
				other.serves = true
				a.serve(other)
			}
		}
	}
}

// language returns the one that most of the project's judged files are in. It has no rules if none is judged.
func (p *project) language() *convention.Language {
	most, counts := convention.Of(""), map[*convention.Language]int{}
	for _, s := range p.sources {
		if counts[s.Conventions]++; s.judged() && (most.Dead == nil || most.Dead.IsPrivate != nil || !s.judgesOnlyPrivate() && counts[s.Conventions] > counts[most]) {
			most = s.Conventions
		}
	}
	return most
}

// registering names the project's framework that calls what has this decorator, or is "".
func (p *project) registering(decorator string) string {
	for _, f := range p.frameworks {
		if f.Decorators[decorator] {
			return f.Name
		}
	}
	return ""
}

func (p *project) relative(file string) string { return strings.TrimPrefix(file, p.dir+"/") }

// isAuxiliary reports whether a file is run by hand, which follows from its folder.
func (p *project) isAuxiliary(s *source) bool {
	dir, _ := path.Split(s.Path)
	auxiliary, known := p.auxiliary[dir]
	if !known || !s.judged() {
		if auxiliary = s.rules.IsAuxiliary(p.relative(s.Path)); s.judged() {
			p.auxiliary[dir] = auxiliary
		}
	}
	return auxiliary
}

func (p *project) name() string {
	for _, m := range p.manifests {
		if m.Name != "" {
			return m.Name
		}
	}
	return ""
}

// settings returns the values of the manifests' settings whose keys start with any of these words.
func (p *project) settings(keys ...string) []string {
	var values []string
	for _, m := range p.manifests {
		for _, s := range m.Settings {
			if first, _, _ := strings.Cut(s.Key, " "); slices.Contains(keys, first) {
				values = append(values, s.Values...)
			}
		}
	}
	return values
}
