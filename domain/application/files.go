package application

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

func (j *joiner) fileRules() (rules []*framework.Rule) {
	for _, family := range j.resolver.Families() {
		rules = append(rules, cmp.Or(j.table(family), &framework.Table{}).Files...)
	}
	return rules
}

// fileMatches finds the files and the declarations that a rule is about.
func (j *joiner) fileMatches(rule *framework.Rule) []match {
	if rule.Framework.Requires != "" && len(j.requiring(rule.Framework)) == 0 {
		return nil
	}
	names := framework.Names(rule.Declares)
	var paths []string
	if len(names) == 0 || rule.Paths[0].IsRelative() {
		for _, f := range j.listed {
			paths = append(paths, f.Path)
		}
	} else {
		keys := make([]domain.Key, len(names))
		for i, name := range names {
			keys[i] = domain.NameKey(name)
		}
		paths = j.pathsWith(keys...)
	}
	var all []match
	for _, p := range paths {
		within, required := j.requires(p, rule.Framework)
		for i := 0; required && i < len(rule.Paths); i++ {
			spelled := p
			if rule.Paths[i].IsRelative() {
				spelled = "./" + within
			}
			parts, fits := rule.Paths[i].Match(spelled)
			if !fits {
				continue
			}
			args := make([]*value, len(parts))
			for i, part := range parts {
				args[i] = textOf(part)
			}
			if len(names) == 0 {
				all = append(all, perMethod(match{site: placed{&domain.Site{Form: domain.Derivation, Line: 1}, j.file(p)}, rule: rule, args: listOf(args, nil)})...)
			}
			for _, name := range names {
				if site, y := j.exported(j.file(p), name); y.ok() {
					named := listOf([]*value{textOf(name), j.handling(y)}, []string{"name", "declared"})
					all = append(all, perMethod(match{site: site, rule: rule, args: spliced(listOf(args, nil), named)})...)
				}
			}
			break
		}
	}
	return all
}

// exported returns what a file declares or exports under a name, and a site for it. That is the file itself if no more is known.
func (j *joiner) exported(f *file, name string) (placed, symbol) {
	y := symbol{file: f}.child(name)
	if i := slices.IndexFunc(f.Bindings, func(b facts.Binding) bool { return b.Name == name && b.Reach&facts.Outside != 0 }); i >= 0 {
		e := &f.Exprs[f.Bindings[i].Value]
		if y = (symbol{file: f}); e.Op == facts.OpDecl {
			y.decl = e.N
		} else if own := y.child(e.Name); e.Op == facts.OpName && own.ok() {
			y = own
		} else if at := slices.IndexFunc(f.allRefs(), func(r domain.Ref) bool { return r.Name == e.Name && r.Role == domain.RoleImport }); at >= 0 {
			y = cmp.Or(j.symbol(f.refs[at].Target), y)
		}
	}
	site := &domain.Site{Form: domain.Derivation, Line: 1}
	if y.file == f {
		site.Span, site.Line, site.From, site.Subject = y.get().NameSpan, max(y.get().Line, 1), y.decl, y.decl
	}
	return placed{site, f}, y
}

// handling is the functions that a variable holds, or else the declaration itself.
func (j *joiner) handling(y symbol) *value {
	j.refuel()
	held := j.read(y, nil, nil)
	if found, _ := j.functions(held, maxWrappers); len(found) == 0 || held.form == object && found[0].form == declared && !found[0].symbol.get().IsFunction() {
		return &value{form: declared, symbol: y}
	}
	return held
}

// requires reports whether a manifest above a file requires one of a framework's packages, or the
// framework lists none. It gives the file's path from the folder of the nearest such manifest.
func (j *joiner) requires(file string, f *framework.Framework) (within string, ok bool) {
	if f.Requires == "" {
		return file, true
	}
	dirs := j.requiring(f)
	for dir := file; dir != "." && len(dirs) > 0; {
		if dir = path.Dir(dir); dirs[dir] {
			return strings.TrimPrefix(file, dir+"/"), true
		}
	}
	return "", false
}

// requiring returns the folders of the manifests that require one of a framework's packages.
func (j *joiner) requiring(f *framework.Framework) map[string]bool {
	dirs, ok := j.required[f]
	if !ok {
		dirs = map[string]bool{}
		for _, m := range j.filesWith(resolve.ManifestKey(f.Family)) {
			if m.Manifest != nil && slices.ContainsFunc(m.Manifest.Requires, func(r facts.Requirement) bool {
				return slices.ContainsFunc(strings.Fields(f.Requires), func(name string) bool { return strings.EqualFold(name, r.Name) })
			}) {
				dirs[path.Dir(m.Path)] = true
			}
		}
		j.required[f] = dirs
	}
	return dirs
}

// perMethod returns a match for each method in the file of one whose rule is about Members, or else the match itself.
func perMethod(m match) (matches []match) {
	if !m.rule.Members {
		return []match{m}
	}
	for i := range m.site.file.Decls {
		if d := &m.site.file.Decls[i]; d.Kind == domain.KindMethod {
			m.site.Site = &domain.Site{Form: domain.Derivation, Span: d.NameSpan, Line: d.Line, From: int32(i), Subject: int32(i)}
			matches = append(matches, m)
		}
	}
	return matches
}

// perVariable replaces each match of a row about Variables by one for each constant of its file, or each field of its class.
func (j *joiner) perVariable(matches []match) (all []match) {
	for _, m := range matches {
		if !m.rule.Variables {
			all = append(all, m)
			continue
		}
		f, holder := m.site.file, m.site.Subject
		for i := holder + 1; int(i) < len(f.Decls) && (holder == 0 || f.Decls[holder].Span.Contains(f.Decls[i].NameSpan)); i++ {
			if d := &f.Decls[i]; int32(d.Parent) == holder && (d.Kind == domain.KindConstant || d.Kind == domain.KindField) {
				m.site = placed{&domain.Site{Form: domain.Derivation, Span: d.NameSpan, Line: d.Line, From: i, Subject: i}, f}
				m.args = listOf([]*value{textOf(d.Name)}, []string{"name"})
				all = append(all, m)
			}
		}
	}
	return all
}

// fileAt returns the nearest files whose paths end in a text, of which the start may be unknown. Any other value stays as it is.
func (a *applied) fileAt(v *value) *value {
	if v.form != text {
		return v
	}
	a.wanted = firstNeed(v, &value{need: a.wanted})
	if a.byBase == nil {
		a.byBase = map[string][]string{}
		for _, f := range a.listed {
			a.byBase[path.Base(f.Path)] = append(a.byBase[path.Base(f.Path)], f.Path)
		}
	}
	end := path.Clean("/" + v.text[strings.LastIndex(v.text, hole)+1:])
	paths := slices.DeleteFunc(slices.Clone(a.byBase[path.Base(end)]), func(p string) bool { return !strings.HasSuffix("/"+p, end) })
	if strings.HasPrefix(v.text, "/") && slices.Contains(paths, end[1:]) {
		paths = []string{end[1:]}
	}
	paths = nearby.Best(nearest(paths, a.call.file.Path, func(p string) string { return p }), func(p string) int { return -strings.Count(p, "/") })
	if len(paths) != 1 {
		return nil
	}
	return &value{form: declared, symbol: symbol{file: a.file(paths[0])}}
}

// mainClass returns the class that a file is named for, whatever the case of its letters. It may be none.
func (f *file) mainClass() symbol {
	name := strings.ReplaceAll(domain.FileStem(f.Path), "_", "")
	for i := range f.Decls {
		if f.Decls[i].Kind.IsType() && strings.EqualFold(strings.ReplaceAll(f.Decls[i].Name, "_", ""), name) {
			return symbol{f, int32(i)}
		}
	}
	return symbol{}
}
