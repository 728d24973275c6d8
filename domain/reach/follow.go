package reach

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
)

// mention is text that may name code, in its place.
type mention struct {
	fragment.Mention
	file *codegraph.File
	// source and from are the file and the unit that it lies in. They are nil and none in a file that is read as mere text.
	source *source
	from   id
}

func (m *mention) text() string  { return m.file.String(m.Text) }
func (m *mention) inProse() bool { return fragment.IsDocument(m.file.Path) }

// reason says how a mention may reach what it puts in doubt.
func (m *mention) reason() string {
	place, text := fmt.Sprintf("%s:%d", m.file.Path, m.Line), m.text()
	switch {
	case m.Forms.Has(fragment.Pattern):
		return fmt.Sprintf("%s may load it, as one of %s", place, strings.ReplaceAll(text, "\n", " "))
	case m.Forms.Has(fragment.Listing):
		return fmt.Sprintf("%s lists it, and may load what it lists", place)
	case m.Forms.Has(fragment.Computed) && text == "*":
		return "a name that is computed at " + place + " may pick it"
	}
	return fmt.Sprintf("%q at %s may name it", text, place)
}

// eachText visits the mentions in the files that are read as mere text.
func (a *analysis) eachText(visit func(mention)) {
	for _, f := range a.texts {
		for i := 0; i < len(f.Mentions) && len(a.sources) > 0; i++ {
			visit(mention{Mention: f.Mentions[i], file: f, from: none})
		}
	}
}

// followMentions follows those that lie in a unit. They raise only doubts, so in the
// other waves they wait: by their turn few names are still dead, and most are passed over at once.
func (a *analysis) followMentions(at id) {
	s := a.sourceOf(at)
	switch {
	case !s.judged() || len(s.Mentions) == 0:
	case a.wave != Doubtful:
		a.mentioning = append(a.mentioning, at)
	default:
		for part := a.links[at].firstPart; part != none; part = a.links[part].nextPart {
			for _, m := range s.MentionsOf(part - s.First) {
				a.follow(mention{Mention: m, file: s.File, source: s, from: at})
			}
		}
	}
}

// followWaiting follows the mentions that have waited.
func (a *analysis) followWaiting() {
	for _, at := range a.mentioning {
		a.followMentions(at)
	}
	a.mentioning = nil
}

// followTexts follows the mentions in those of such files that belong to tests, or in the others.
func (a *analysis) followTexts(tests bool) {
	var file *codegraph.File
	var ofTests bool
	a.eachText(func(m mention) {
		if m.file != file {
			file, ofTests = m.file, convention.TestFiles.Cover(m.file.Path)
		}
		if ofTests == tests {
			a.follow(m)
		}
	})
}

// follow raises the doubts of a mention.
func (a *analysis) follow(m mention) {
	text := m.text()
	if m.Forms.Has(fragment.InString | fragment.InCode) {
		a.doubtNamed(m)
	}
	if m.Forms.Has(fragment.Path) {
		a.followPath(&m)
	}
	if m.Forms >= fragment.Prefix {
		a.followComputed(&m)
	}
	if m.Forms.Has(fragment.Folder) {
		for _, named := range a.filesIn(text, m.source) {
			if named != m.source && named.rules.Dynamic && a.isDead(named.First) && named.Family == m.source.Family && !m.source.rules.Configurations.Name(m.file.Path) {
				a.raiseDoubt(&m, named.First, none)
			}
		}
	}
}

func (a *analysis) raiseDoubt(m *mention, to, gate id) {
	if a.marks[to].opened {
		return
	}
	a.marks[to].doubted = true
	a.when(gate, offer{to: to, by: m.from, doubt: true, reason: m.reason()})
}

// mentionKind is all that couldName takes from a mention, unless its own file matters.
type mentionKind struct {
	first             id // of the declarations of its name
	extension, family string
	forms             fragment.Forms
}

// repeats reports whether a mention can name no more than one that has been followed. Without that, the
// work would be the mentions of a name times its declarations.
func (a *analysis) repeats(m *mention, first id) bool {
	kind := mentionKind{first: first, forms: m.Forms}
	switch {
	case m.source == nil:
		kind.extension, kind.family = "."+path.Ext(m.file.Path), convention.Reach(m.file.Path)
	case m.source.rules.MissesUses || m.Forms.Has(fragment.InCode):
		return false
	default:
		kind.family = m.source.Family
	}
	known := a.followed[kind]
	a.followed[kind] = true
	return known
}

// doubtNamed doubts the dead units that a mention could name.
func (a *analysis) doubtNamed(m mention) {
	first := a.graph.FirstNamed(m.text())
	if first == none {
		return
	}
	left, listed := a.undoubted[first]
	if !listed {
		left = slices.Collect(a.named(m.text()))
	} else if len(left) == 0 {
		return
	}
	if len(left) > 1 && a.repeats(&m, first) {
		a.undoubted[first] = left
		return
	}
	a.undoubted[first] = slices.DeleteFunc(left, func(n id) bool {
		if a.isDead(n) && !a.marks[n].doubted && a.couldName(&m, n) {
			a.raiseDoubt(&m, n, a.gate(n))
		}
		return !a.isDead(n) || a.marks[n].doubted
	})
}

// followPath doubts the files that a path or a dotted name may mean, and the function that it may go on to.
func (a *analysis) followPath(m *mention) {
	// What is loaded anyway gains nothing from being named, unless code that we cannot read takes from it.
	files := a.filesAt(*m)
	if len(files) == 0 && !m.inProse() {
		files = a.filesDeployedAt(m.text())
	}
	for _, named := range files {
		a.doubtPackage(m.source, named, m.from, m.Line)
		takes := m.source == nil && named.loading().Bundled && convention.Reach(m.file.Path) == named.Family
		if (takes || a.isDead(named.First)) && m.couldLoad(named) {
			a.raiseDoubt(m, named.First, none)
		} else if m.couldLoad(named) && named.rules.LoadsByName && !m.inProse() {
			a.doubtMembers(m, named)
		}
	}
	// A platform is told of a handler by its file and its name: "src/hello.handle".
	module, name, dotted := cutLast(m.text(), ".")
	if !dotted || !a.namesFile(module) {
		return
	}
	module = "/" + strings.TrimLeft(module, "./")
	for n := range a.named(name) {
		s := a.sourceOf(n)
		if a.isDead(n) && s.rules.Dynamic && a.owner(n) == s.First && a.isOffered(n) && !m.inProse() &&
			strings.HasSuffix("/"+convention.WithoutPlatform(s.Path), "/"+convention.WithoutRoots(module)) {
			a.raiseDoubt(m, n, none)
		}
	}
}

// doubtMembers doubts what a dotted path goes on to in a file, and the methods of a class that ends it.
// What loads a class by its name calls it in ways that are not seen.
func (a *analysis) doubtMembers(m *mention, file *source) {
	_, inside, _ := strings.Cut("."+m.text(), "."+path.Base(file.module)+".")
	name, _, _ := strings.Cut(inside, ".")
	if top := a.graph.Find(domain.DeclarationID(file.Path, name)); name != "" && top != none && a.isDead(top) {
		a.raiseDoubt(m, a.unitOf[top], none)
	}
	class := a.graph.Find(domain.DeclarationID(file.Path, lastName(m.text())))
	if class == none || !a.graph.Node(class).Kind.IsType() {
		return
	}
	a.ancestors(class, func(t id) {
		for member := range a.members(t) {
			if a.isDead(member) && a.isOffered(member) {
				a.raiseDoubt(m, member, class)
			}
		}
	})
}

func cutLast(text, mark string) (before, after string, found bool) {
	at := strings.LastIndex(text, mark)
	return text[:max(at, 0)], text[at+1:], at > 0
}

// couldName reports whether a word could reach a declaration of that name.
func (a *analysis) couldName(m *mention, target id) bool {
	home, n := a.at(target)
	exported := n.Flags.Has(fragment.Exported)
	switch {
	case m.source != nil && m.source.Family != home.Family:
		return false
	case m.source != nil && m.source != home && home.rules.MissesUses && !a.isMember(target) && !n.Life.Has(fragment.Component) && (home.loading().Bundled || home.judgesOnlyPrivate()):
		return m.Forms.Has(fragment.InCode) && (exported || convention.Headers.Name(m.file.Path)) // it is private to its file
	case m.source != nil:
		return n.Life.Has(fragment.NamedByStrings) && m.Forms.Has(fragment.InString|fragment.Prefix) ||
			m.Forms.Has(fragment.InCode) && (m.source == home || exported || !home.loading().Bundled)
	case m.inProse():
		return home.project.documented && exported
	case m.Forms.Has(fragment.InCode):
		reaches := convention.Reach(m.file.Path)
		return reaches == home.Family || reaches == convention.Native && home.rules.Native
	case path.Ext(m.file.Path) == ".json":
		return n.Life.Has(fragment.NamedByJSON)
	}
	return n.Life.Has(fragment.NamedByFiles)
}

// couldLoad reports whether the path in a mention could load a file.
func (m *mention) couldLoad(named *source) bool {
	switch {
	case named == m.source:
		return false
	case m.inProse(): // which may be a page that imports a component
		return named.project.documented || named.loading().Bundled && named.rules.MissesUses && m.text()[0] == '.'
	case m.source != nil && named.loading().Bundled && m.text()[0] == '/' && !convention.IsScriptFile(m.text()): // a route
		return false
	case named.loading().WholePackages:
		return false
	}
	return m.source == nil || m.source.Family == named.Family || named.loading().Bundled || path.Ext(m.text()) == path.Ext(named.Path)
}

// namesFile reports whether some part of a path or a dotted name is the stem of a source file. Few strings pass.
func (a *analysis) namesFile(text string) bool {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '/' }) {
		if a.byStem[part] != nil || part == "index" {
			return true
		}
	}
	return false
}

// filesAt returns the source files that a path or a dotted name may mean.
func (a *analysis) filesAt(m mention) []*source {
	text := m.text()
	if !a.namesFile(text) {
		return nil
	}
	if script := convention.IsScriptFile(text); script || strings.Contains(text, "/") {
		if script {
			text = strings.TrimSuffix(text, path.Ext(text))
		}
		beside := convention.ModulePath(path.Join(path.Dir(m.file.Path), text) + ".x")
		if found := a.modulesEndingIn(beside, true); len(found) > 0 {
			return found
		}
		return a.modulesEndingIn(convention.ModulePath(convention.WithoutRoots(text)+".x"), false)
	}
	// A dotted name may go on into the module.
	var found []*source
	for module := strings.ReplaceAll(strings.Trim(text, "."), ".", "/"); module != "." && module != "/" && len(found) == 0; module = path.Dir(module) {
		for _, s := range a.modulesEndingIn(module, false) {
			if s.rules.LoadsByName {
				found = append(found, s)
			}
		}
	}
	return found
}

// filesDeployedAt returns the files whose path in their package ends a longer one, as jobs/mail.py ends /srv/app/jobs/mail.py.
func (a *analysis) filesDeployedAt(text string) (found []*source) {
	if !strings.Contains(text, "/") || !a.namesFile(text) || !convention.IsScriptFile(text) || strings.HasPrefix(text, "//") { // the last is a URL's rest
		return nil
	}
	module := "/" + convention.ModulePath(text)
	for _, s := range a.byStem[path.Base(module)] {
		if strings.HasSuffix(module, "/"+convention.WithoutRoots(convention.ModulePath(s.project.relative(s.Path)))) {
			found = append(found, s)
		}
	}
	return found
}

func (a *analysis) modulesEndingIn(suffix string, whole bool) []*source {
	var found []*source
	for _, s := range a.byStem[path.Base(suffix)] {
		if rest, ends := strings.CutSuffix(s.module, suffix); ends && (rest == "" || !whole && strings.HasSuffix(rest, "/")) {
			found = append(found, s)
		}
	}
	return found
}

// filesIn returns the files of the folder that a path means from a file, its package or the root.
func (a *analysis) filesIn(folder string, by *source) []*source {
	if convention.WithoutRoots(folder+"/") == "" || strings.HasPrefix(path.Base(folder), ".") {
		return nil // all of the source, as build scripts name it
	}
	for _, from := range []string{by.dir, by.project.dir, "."} {
		// A route looks like a path from the root.
		if files := a.byDir[path.Join(from, folder)]; files != nil && (folder[0] != '/' || from == by.dir) {
			return files
		}
	}
	return nil
}
