package reach

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

func (a *analysis) sortedProjects() []*project {
	return slices.SortedFunc(maps.Values(a.projects), func(p, q *project) int {
		return cmp.Or(cmp.Compare(p.dir, q.dir), cmp.Compare(p.family, q.family))
	})
}

// usersEntry is the reason for an entry point of the user's.
const usersEntry = "named by entryPoints"

// enterPrograms starts from the entry points, in their three layers.
func (a *analysis) enterPrograms() {
	own := convention.NewPatterns(strings.ReplaceAll("\n"+strings.Join(a.options.EntryPoints, "\n"), "\n./", "\n/"))
	for _, p := range a.sortedProjects() {
		a.detect(p)
		for _, s := range p.sources {
			if own.Cover(s.Path) {
				a.publish(s.first, usersEntry)
			}
			if !a.nodes[s.first].test {
				a.enterFile(s)
			}
		}
		if rules := p.language().Dead; rules != nil && rules.Enter != nil {
			rules.Enter(&entrance{a: a, p: p})
		}
	}
	for _, o := range a.others {
		a.enterNamed(&o)
	}
}

// enter makes an entry point of a node, and publish also of all that it exports.
func (a *analysis) enter(n id, reason string) {
	a.nodes[n].file.project.entered = true
	a.reach(n, none, reason)
}

func (a *analysis) publish(n id, reason string) {
	a.enter(n, reason)
	a.publishing = true
	a.open(n, none, reason)
	a.publishing = false
}

func (a *analysis) enterFile(s *source) {
	p := s.project
	file := p.relative(s.Path)
	aside := s.rules.IsAside(file)
	for _, f := range p.frameworks {
		switch exports := f.Exports.Cover(file); {
		case exports && f.Requires == "":
			a.publish(s.first, "an entry file of "+f.Name)
		case exports:
			a.enter(s.first, "an entry file of "+f.Name)
			a.open(s.first, none, "an entry file of "+f.Name)
		case f.Runs.Cover(file):
			a.enterScript(s, "an entry file of "+f.Name)
		}
	}
	if s.script && !aside {
		a.enterScript(s, "a script")
	}
	for i, decl := range s.units {
		n := s.first + id(i)
		switch d := &s.Decls[decl]; {
		case isMain(s, d) && aside:
			a.reach(n, none, "a main function")
		case isMain(s, d):
			a.enter(n, "a main function")
		case s.rules.IsScanned != nil && s.rules.IsScanned(d):
			if slices.ContainsFunc(d.Decorators, func(name string) bool { return p.registering(lastName(name)) != "" }) {
				a.enter(n, a.implicit(n))
			}
			for _, f := range p.frameworks {
				if f.Bases != nil && f.Bases[a.libraryBase(n)] {
					a.enter(n, "found by "+f.Name+" through its base")
				}
			}
		}
	}
	if s.rules.Dynamic && aside || s.rules.Configurations.Cover(file) {
		a.open(s.first, none, "a script, an example or a configuration")
	}
}

func isMain(s *source, d *facts.Decl) bool { return s.language.Starts(s.Outline, d) }

// enterScript runs a file, and keeps what a server or a platform takes from it by convention.
func (a *analysis) enterScript(s *source, reason string) {
	a.enter(s.first, reason)
	for _, m := range a.nodes[s.first].members {
		if servedNames[a.nodes[m].declaration().Name] && a.offered(m) {
			a.reach(m, none, reason)
		}
	}
}

// enterNamed runs the files that a page loads or a package's scripts name.
func (a *analysis) enterNamed(o *other) {
	if path.Ext(o.path) != ".html" && path.Base(o.path) != "package.json" || convention.TestFiles.Cover(o.path) {
		return
	}
	commands := strings.Join(a.projectOf(typescript, o.path).settings("scripts"), " ")
	for _, m := range o.mentions {
		if m.form != asPath || !isScriptFile(m.text) || path.Ext(o.path) != ".html" && !strings.Contains(commands, m.text) {
			continue
		}
		for _, s := range a.filesOf(m, o.path) {
			switch {
			case a.nodes[s.first].test:
			case s.Package != "" || len(s.project.manifests) == 0: // one page says little of the other files
				a.open(s.first, none, "named by "+o.path)
			default:
				a.enterScript(s, "named by "+o.path)
			}
		}
	}
}

// enterDoubts starts from what may run with no entry point that we know.
func (a *analysis) enterDoubts() {
	for _, p := range a.projects {
		p.entered = p.entered || slices.ContainsFunc(p.sources, func(s *source) bool {
			by := a.marks[s.first].by
			return by != none && a.nodes[by].file.project != p
		})
	}
	a.followOthers(false)
	for _, s := range a.sources {
		if a.nodes[s.first].test {
			continue
		}
		switch {
		case !s.judged():
			a.keepWhole(s, "in a language that is not judged")
		case !s.project.entered:
			a.keepWhole(s, "in a package with no known entry point")
		case !reported(s):
			a.keepWhole(s, "generated, vendored or a sample")
		case s.Family == typescript && s.Package != "":
			a.open(s.first, none, "no module, so a page or a tool may load it")
		case s.rules.Loose != nil && a.marks[s.first].verdict == Dead:
			if reason := s.rules.Loose(&entrance{a: a, p: s.project}, a.describe(s)); reason != "" {
				a.open(s.first, none, reason)
			}
		case s.rules.IsScanned != nil:
			a.enterAnnotated(s)
		}
	}
}

// enterAnnotated doubts the classes that a scan of the class path may find.
func (a *analysis) enterAnnotated(s *source) {
	for i, decl := range s.units {
		if n := s.first + id(i); a.marks[n].verdict == Dead && decl != 0 && len(s.Decls[decl].Decorators) > 0 && s.Decls[decl].Kind.IsType() {
			if reason := a.suspicion(n); reason != "" {
				a.open(n, none, reason)
			}
		}
	}
}

func (a *analysis) keepWhole(s *source, reason string) {
	for i := range s.units {
		a.reach(s.first+id(i), none, reason)
	}
}

func (a *analysis) followOthers(tests bool) {
	// What a word can name depends only on the kind of its file.
	type word struct{ text, extension string }
	followed := map[word]bool{}
	for _, o := range a.others {
		if len(o.mentions) == 0 || convention.TestFiles.Cover(o.path) != tests {
			continue
		}
		for _, m := range o.mentions {
			if w := (word{m.text, path.Ext(o.path)}); m.form == asPath || !followed[w] {
				followed[w] = followed[w] || m.form != asPath
				a.follow(m, o.path, nil)
			}
		}
	}
}

func (a *analysis) enterTests() {
	a.testing = true
	for _, o := range a.forTests {
		a.take(o)
	}
	for i := range a.nodes {
		switch n := &a.nodes[i]; {
		case !n.test:
		case n.decl == 0 && !n.file.rules.MarksTests && !n.file.Test:
			a.open(id(i), none, "a test or a story")
		case n.decl == 0, n.declaration().Flags.Has(facts.Test), n.declaration().Kind == domain.KindModule, isMain(n.file, n.declaration()):
			a.reach(id(i), none, "a test")
		case a.marks[n.owner].verdict != Dead:
			a.hold(n.owner, id(i))
		}
	}
}

func (a *analysis) enterTestDoubts() {
	a.followOthers(true)
	for _, s := range a.sources {
		switch {
		case !a.nodes[s.first].test:
		case !reported(s):
			a.keepWhole(s, "a fixture")
		case s.rules.MarksTests:
		case !s.rules.Dynamic:
			for i, decl := range s.units {
				// JUnit takes a test's arguments from a method of the same name, however private.
				if d := &s.Decls[decl]; !d.Flags.Has(facts.Private) || slices.ContainsFunc(s.Decls, func(test facts.Decl) bool {
					return test.Name == d.Name && test.Flags.Has(facts.Test)
				}) {
					a.reach(s.first+id(i), none, "test code, which a runner may find by convention")
				}
			}
		default:
			a.open(s.first, none, "test code, which a runner may find by convention")
		}
	}
}
