package reach

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

func (a *analysis) sortedProjects() []*project {
	return slices.SortedFunc(maps.Values(a.projects), func(p, q *project) int {
		return cmp.Or(cmp.Compare(p.dir, q.dir), cmp.Compare(p.family, q.family))
	})
}

// usersEntry is the reason for an entry point of the user's.
const usersEntry = "named by entryPoints"

// servedNames are what a server or a platform takes from a script by convention.
var servedNames = domain.WordSet("default app application handler lambda_handler create_app make_app define_env main")

// enterPrograms starts from the entry points, in their three layers.
func (a *analysis) enterPrograms() {
	own := convention.NewPatterns(strings.ReplaceAll("\n"+strings.Join(a.options.EntryPoints, "\n"), "\n./", "\n/"))
	projects := a.sortedProjects()
	for _, p := range projects {
		a.detect(p)
		for _, s := range p.sources {
			if own.Cover(s.Path) {
				a.publish(s.First, usersEntry)
			}
			if !s.isTest() {
				a.enterFile(s)
			}
		}
		if p.entered && !p.sources[0].rules.IsAuxiliary(p.dir+"/manifest") {
			a.serve(p)
		}
	}
	for _, p := range projects {
		if rules := p.language().Dead; rules != nil && rules.Enter != nil {
			rules.Enter(&packageView{a: a, p: p})
		}
	}
	a.eachText(func(m mention) {
		if m.Forms.Has(fragment.Launched) {
			a.enterLaunched(m)
		}
	})
}

// enter makes an entry point of a node, and publish also of all that it exports.
func (a *analysis) enter(n id, reason string) {
	a.sourceOf(n).project.entered = true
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
	if s.judgesOnlyPrivate() {
		a.enterOpen(s)
		return
	}
	file, auxiliary := p.relative(s.Path), p.isAuxiliary(s)
	for _, f := range p.frameworks {
		switch exports := f.Exports.Cover(file); {
		case exports && f.Requires == "" && s.rules.Dynamic:
			a.publish(s.First, "an entry file of "+f.Name)
		case exports:
			a.enter(s.First, "an entry file of "+f.Name)
			a.open(s.First, none, "an entry file of "+f.Name)
		case f.Runs.Cover(file):
			a.enterScript(s, "an entry file of "+f.Name)
		}
	}
	if s.Traits.Has(fragment.Script) && !auxiliary {
		a.enterScript(s, "a script")
	}
	for at, n := range s.units() {
		switch {
		case n.Flags.Has(fragment.Main) && auxiliary:
			a.reach(at, none, "a main function")
		case n.Flags.Has(fragment.Main):
			a.enter(at, "a main function")
		case n.Life.Has(fragment.Scanned):
			if slices.ContainsFunc(a.decorators(at), func(name string) bool { return p.registering(lastName(name)) != "" }) {
				a.enter(at, a.implicit(at))
			}
			for _, f := range p.frameworks {
				if f.Bases != nil && slices.ContainsFunc(a.libraryBases(at), func(base string) bool { return f.Bases[base] }) {
					a.enter(at, "found by "+f.Name+" through its base")
				}
			}
		}
	}
	if s.rules.Dynamic && auxiliary || s.rules.Configurations.Cover(file) {
		a.open(s.First, none, "a script, an example or a configuration")
	}
	if s.Traits.Has(fragment.Ambient) {
		a.reach(s.First, none, "it adds to declarations elsewhere")
	}
	for i := 0; s.rules.Bundlers.Name(file) && i < len(s.Mentions); i++ {
		if m := s.Mentions[i]; m.Forms.Has(fragment.Launched) {
			a.enterLaunched(mention{Mention: m, file: s.File, source: s, from: none})
		}
	}
}

// enterOpen starts from all of a file that is not judged, since it is not private.
func (a *analysis) enterOpen(s *source) {
	for at, n := range s.units() {
		if at == s.First || n.Life.Has(fragment.Unjudged) && a.isModule(a.owner(at)) {
			a.reach(at, none, "not private, so taken to be in use")
		}
	}
}

// enterScript runs a file, and keeps what a server or a platform takes from it by convention.
func (a *analysis) enterScript(s *source, reason string) {
	a.enter(s.First, reason)
	a.reach(a.unitOf[s.First+s.Default], none, reason)
	for m := range a.members(s.First) {
		if servedNames[a.graph.Name(m)] && a.isOffered(m) {
			a.reach(m, none, reason)
		}
	}
}

// enterLaunched runs the files that a page loads or a package's scripts name.
func (a *analysis) enterLaunched(m mention) {
	for _, s := range a.filesAt(m) {
		switch {
		case s.isTest():
		case s.Package != "" || len(s.project.manifests) == 0: // one page says little of the other files
			a.open(s.First, none, "named by "+m.file.Path)
		case m.source != nil: // a bundle may be a library
			a.enter(s.First, "named by "+m.file.Path)
			a.open(s.First, none, "named by "+m.file.Path)
		default:
			a.enterScript(s, "named by "+m.file.Path)
		}
	}
}

// enterDoubts starts from what may run with no entry point that we know.
func (a *analysis) enterDoubts() {
	for _, p := range a.projects {
		p.entered = p.entered || slices.ContainsFunc(p.sources, func(s *source) bool {
			by := a.marks[s.First].by
			return by != none && a.sourceOf(by).project != p
		})
	}
	a.followTexts(false)
	for _, s := range a.sources {
		switch {
		case s.isTest():
		case !s.judged():
			a.keepWhole(s, "in a language that is not judged")
		case s.Nodes[0].Doubt != 0:
			a.keepWhole(s, s.Reason(s.Nodes[0].Doubt))
		case !s.isEntered():
			a.keepWhole(s, "in a package with no known entry point")
		case !s.isReported():
			a.keepWhole(s, "generated, vendored or a sample")
		case s.isGlobal():
			a.open(s.First, none, "no module, so a page or a tool may load it")
		default:
			a.enterLoose(s)
		}
	}
	a.enterFromAbsent()
}

// enterLoose doubts a file that may be run by hand, and what a scan of the class path may find in it.
func (a *analysis) enterLoose(s *source) {
	if s.rules.Loose != nil && a.isDead(s.First) {
		if reason := s.rules.Loose(&packageView{a: a, p: s.project}, s.describe()); reason != "" {
			a.open(s.First, none, reason)
		}
	}
	if s.rules.IsScanned == nil {
		return
	}
	for at, n := range s.units() {
		switch {
		case !a.isDead(at):
		case n.Life.Has(fragment.Scanned) && n.Flags.Has(fragment.Special) && !a.isMember(at):
			a.reach(at, none, "the language may run it unnamed")
		case n.Life.Has(fragment.Scanned) && (n.Kind.IsType() || s.rules.MissesUses) && (len(a.decorators(at)) > 0 || n.Kind.IsType() && s.rules.PassiveBases != nil):
			if reason := a.doubtReason(at); reason != "" {
				a.open(at, none, reason)
			}
		case s.rules.MissesUses && n.Flags.Has(fragment.Function) && a.isMember(at) && a.isDead(a.owner(at)) && a.registrar(at) != "":
			a.doubt(at, none, a.registrar(at))
		}
	}
}

// enterFromAbsent doubts all that the code which is missing from the graph could name.
func (a *analysis) enterFromAbsent() {
	const anyFamily = ""
	type place struct{ folder, family string }
	byFamily, byFolder, byScript := map[string]string{}, map[place]string{}, ""
	for _, skip := range slices.Backward(a.options.Absent) {
		reason := skip.Path + " is not indexed (" + skip.Reason + "), and may use it"
		switch family := convention.Reach(skip.Path); {
		case convention.Borrowed.Cover(skip.Path) || strings.Contains(path.Base(skip.Path), ".min."):
		case skip.ExcludesCode() && skip.Reason != domain.SkipIgnored: // the user's choice costs only the package that it is compiled with
			if family != "" && !skip.IsFolder() {
				byFolder[place{path.Dir(skip.Path), family}] = reason
			}
		case convention.IsShellScript(skip.Path):
			byScript = reason
		case family == "" && convention.TestFiles.Cover(skip.Path) && !skip.IsFolder(): // a test's data
		case skip.IsFolder() || family == "": // a template or a build file can name code of any language
			byFamily[anyFamily] = reason
		default:
			byFamily[family], byFolder[place{path.Dir(skip.Path), anyFamily}] = reason, reason
		}
	}
	for _, s := range a.sources {
		dir := s.dir
		if reason := cmp.Or(byFolder[place{dir, anyFamily}], byFolder[place{dir, s.Family}]); reason != "" && s.Package != "" && !s.isTest() {
			a.keepWhole(s, reason)
		} else if reason := cmp.Or(byFamily[s.Family], byFamily[anyFamily]); reason != "" {
			a.doubt(s.First, none, reason)
		} else if byScript != "" && s.rules.Dynamic && a.isDead(s.First) && !s.isTest() { // a script may run any such file
			a.doubt(s.First, none, byScript)
		}
	}
}

func (a *analysis) keepWhole(s *source, reason string) {
	for at := range s.units() {
		a.reach(at, none, reason)
	}
}

func (a *analysis) enterTests() {
	a.testing = true
	for _, o := range a.forTests {
		a.take(o)
	}
	for _, s := range a.sources {
		for at, n := range s.units() {
			switch {
			case !s.isTest() && !n.Flags.Has(fragment.InTest):
			case at == s.First && !s.rules.MarksTests && !s.Test:
				a.open(at, none, "a test or a story")
			case n.Kind <= domain.KindModule, n.Flags.Has(fragment.Test | fragment.Main), n.Life.Has(fragment.Unjudged):
				a.reach(at, none, "a test")
			case !a.isDead(a.owner(at)):
				a.hold(a.owner(at), at)
			}
		}
	}
}

func (a *analysis) enterTestDoubts() {
	const byConvention = "test code, which a runner may find by convention"
	a.followTexts(true)
	for _, s := range a.sources {
		switch {
		case !s.isTest():
		case !s.isReported():
			a.keepWhole(s, "a fixture")
		case s.Nodes[0].Doubt != 0:
			a.keepWhole(s, s.Reason(s.Nodes[0].Doubt))
		case s.rules.MarksTests:
		case s.rules.Dynamic:
			a.open(s.First, none, byConvention)
		default:
			for at, n := range s.units() {
				if !n.Flags.Has(fragment.Private) && !s.judgesOnlyPrivate() || n.Life.Has(fragment.Offered) {
					a.reach(at, none, byConvention)
				}
			}
		}
	}
}
