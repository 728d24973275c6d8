package reach

import (
	"fmt"
	"path"
	"strings"

	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// follow raises the doubts of a mention in a file, which is s where that is source.
func (a *analysis) follow(m mention, file string, s *source) {
	// What is loaded anyway gains nothing from being named, unless code that we cannot read takes from it.
	loads := m.form == asFolder || m.form == asPath && s == nil && convention.Reach(file) == typescript
	raise := func(to id, gate id) {
		if a.marks[to].verdict == Dead || loads {
			a.raised[to] = true
			a.when(gate, offer{to: to, by: m.from, doubt: true, reason: fmt.Sprintf("%q at %s:%d may name it", m.text, file, m.line)})
		}
	}
	switch m.form {
	case asString, asCode:
		for _, n := range a.named[m.text] {
			if a.marks[n].verdict == Dead && !a.raised[n] && a.couldName(m, file, s, n) {
				raise(n, a.gate(n))
			}
		}
	case asPrefix:
		if !s.computesNames() {
			return
		}
		for _, name := range a.namesFrom(m.text) {
			for _, n := range a.named[name] {
				near := a.isMember(n) || a.nodes[n].file == s
				if near && a.nodes[n].declaration().IsFunction() && a.couldName(m, file, s, n) {
					raise(n, a.gate(n))
				}
			}
		}
	case asPath, asFolder:
		for _, named := range a.filesOf(m, file) {
			if named != s && loadsByName(named, s, file) && (m.form == asPath || picks(s, named, m.text)) {
				raise(named.first, none)
			}
		}
	case asPlace:
		for _, named := range a.filesIn(m.text, s) {
			if named != s && named.rules.Dynamic && picks(s, named, m.text) {
				raise(named.first, none)
			}
		}
	}
}

// filesIn returns the files of the folder that a path means from a file, its package or the root.
func (a *analysis) filesIn(folder string, by *source) []*source {
	if convention.WithoutRoots(folder+"/") == "" {
		return nil // all of the source, as build scripts name it
	}
	for _, from := range []string{path.Dir(by.Path), by.project.dir, "."} {
		// A route looks like a path from the root.
		if files := a.byDir[path.Join(from, folder)]; files != nil && (folder[0] != '/' || from == path.Dir(by.Path)) {
			return files
		}
	}
	return nil
}

// loadsByName reports whether a path in the file, which may be the source by, could load another.
func loadsByName(named, by *source, file string) bool {
	if isProse(file) {
		return named.project.documented
	}
	return named.Family != golang && (by == nil || by.Family == named.Family || named.Family == typescript)
}

// picks reports whether a file that names a folder could load one of its files by that.
func picks(by, named *source, folder string) bool {
	if startsName(folder, named.Path) {
		return true
	}
	dotted := strings.HasSuffix(folder, ".")
	return by.Family == named.Family && (!dotted || by.Family != typescript && !strings.Contains(folder, "/")) &&
		!by.rules.Configurations.Cover(by.project.relative(by.Path))
}

// startsName reports whether a prefix is how a file's name starts, as "stemmer." is of "stemmer.fr.js".
func startsName(prefix, file string) bool {
	return strings.HasPrefix(path.Base(moduleOf(file)), prefix)
}

func isProse(file string) bool { return proseExtensions[strings.ToLower(path.Ext(file))] }

// couldName reports whether a word in a file, which may be the source s, could reach a declaration of that name.
func (a *analysis) couldName(m mention, file string, s *source, target id) bool {
	n := &a.nodes[target]
	d, family := n.declaration(), n.file.Family
	exported := d.Flags.Has(facts.Exported)
	switch {
	case s != nil && s.Family != family:
		return false
	case s == nil && isProse(file):
		return n.file.project.documented && exported
	case m.form == asCode && s == nil:
		reaches := convention.Reach(file)
		return reaches == family || reaches == convention.Native && n.file.rules.Native
	case m.form == asCode:
		return s == n.file || exported || family != typescript
	case family == golang:
		return exported && (a.isMember(target) || s != nil && strings.HasSuffix(n.file.Package, " main")) // a plugin is a command
	case family == rust:
		return s != nil
	case family == typescript && !a.isMember(target):
		return s == nil && exported && path.Ext(file) != ".json" || n.file.Package != ""
	}
	return true
}

// filesOf returns the source files that a path, a dotted name or a folder may mean in a file.
func (a *analysis) filesOf(m mention, file string) []*source {
	text, dir := m.text, path.Dir(file)
	if m.form == asFolder {
		return a.filesUnder(text, dir)
	}
	if strings.Contains(text, "/") || isScriptFile(text) {
		if isScriptFile(text) {
			text = strings.TrimSuffix(text, path.Ext(text))
		}
		beside := moduleOf(path.Join(dir, text) + ".x")
		if found := a.modulesEndingIn(beside, true); len(found) > 0 {
			return found
		}
		return a.modulesEndingIn(moduleOf(convention.WithoutRoots(text)+".x"), false)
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

func (a *analysis) modulesEndingIn(suffix string, whole bool) []*source {
	var found []*source
	for _, s := range a.byStem[path.Base(suffix)] {
		if module := moduleOf(s.Path); module == suffix || !whole && strings.HasSuffix(module, "/"+suffix) {
			found = append(found, s)
		}
	}
	return found
}

func (a *analysis) filesUnder(prefix, dir string) []*source {
	var under func(file string) bool
	switch folder := convention.WithoutRoots(prefix); {
	case strings.HasPrefix(prefix, "./") || strings.HasPrefix(prefix, "../"):
		folder = strings.TrimPrefix(path.Join(dir, prefix)+"/", "./")
		under = func(file string) bool { return strings.HasPrefix(file, folder) }
	case strings.Trim(folder, "./") == "" || strings.HasPrefix(prefix, "/"):
		return nil
	default:
		folder = "/" + strings.Trim(strings.ReplaceAll(folder, ".", "/"), "/")
		under = func(file string) bool {
			return strings.HasSuffix("/"+path.Dir(moduleOf(file)), folder) || startsName(prefix, file)
		}
	}
	var found []*source
	for _, s := range a.loadable {
		if under(s.Path) {
			found = append(found, s)
		}
	}
	return found
}
