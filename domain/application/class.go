package application

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// substitute is what a rule sees at a site in the place of what is written there. Each part may be unset.
type substitute struct {
	// class derives from the one at the site, and subject is that class or one of its methods.
	class, subject symbol
	// meta is a decoration of the repository's own annotation, which is the one at the site.
	meta *decoration
}

// decoration is a library's annotation on a declaration, with its arguments.
type decoration struct{ callee, args *value }

// maxComposed bounds how many of the repository's annotations one of a library's is looked for behind.
const maxComposed = 3

// decorations returns those that a site stands for: its own or, for an annotation of
// the repository's, those that are on that annotation, with the site's arguments in the place of theirs.
func (j *joiner) decorations(site placed, depth int) (all []decoration) {
	if site.Form != domain.Decoration && site.Form != domain.BareDecoration {
		return nil
	}
	c := site.call(nil)
	callee := j.callee(c)
	if callee.form != declared || !callee.symbol.isType() {
		return []decoration{{callee, j.arguments(c)}}
	}
	args := j.items(site.file, site.file.Terms[site.Term].Args, nil)
	for _, meta := range callee.symbol.file.about[callee.symbol.decl] {
		if depth == 0 {
			break
		}
		for _, d := range j.decorations(placed{meta, callee.symbol.file}, depth-1) {
			// Of the arguments by position the first counts, and of those with one name the last.
			all = append(all, decoration{d.callee, spliced(listOf(args.positional(), nil), d.args, args.rest(0, true, function{symbol: callee.symbol}))})
		}
	}
	return all
}

// composed returns the matches of the annotations that the repository's own at a site is made of.
func (j *joiner) composed(site placed) (matches []match) {
	if j.refuel(); site.Form == domain.Invocation || j.callee(site.call(nil)).form != declared {
		return nil
	}
	for _, d := range j.decorations(site, maxComposed) {
		for _, rule := range j.rules(d.callee, site.file.table) {
			if rule.Acts() {
				matches = append(matches, match{site: site, rule: rule, substitute: substitute{meta: &d}})
			}
		}
	}
	return matches
}

// perClass returns a match for each class that inherits what a rule is about, or for each method of the class that it is about.
func (j *joiner) perClass(m match) (matches []match) {
	written := symbol{m.site.file, m.site.Subject}
	j.refuel()
	switch {
	case m.rule.Members && m.rule.Extends != "":
		for _, method := range j.methods(written) {
			if m.class, m.subject = written, method; !written.get().Flags.Has(facts.Abstract) {
				matches = append(matches, m.at(method))
			}
		}
		return matches
	case !m.rule.Inherited || written.decl == 0:
		return []match{m}
	}
	owner := written
	if !owner.isType() {
		owner = written.parent()
	}
	for _, class := range j.withSubclasses(owner) {
		if class.get().Flags.Has(facts.Abstract) && slices.ContainsFunc(j.mentions(class), func(p placed) bool {
			return p.Form == domain.Derivation && (!p.file.Test || class.file.Test)
		}) || class.file.Test && !owner.file.Test {
			continue
		}
		j.refuel()
		versions := j.versionsIn(class, written)
		nearer := versions[:max(slices.Index(versions, written), 0)]
		if len(versions) > 0 && !slices.ContainsFunc(nearer, func(y symbol) bool { return j.redeclares(y, m.rule) }) {
			m.class, m.subject = class, versions[0]
			matches = append(matches, m)
		}
	}
	return matches
}

// at moves a match about a class to the name of one of its methods, if that is in the same file.
func (m match) at(method symbol) match {
	if site := *m.site.Site; method.file == m.site.file {
		site.Span, site.Line = method.get().NameSpan, method.get().Line
		m.site.Site = &site
	}
	return m
}

// redeclares reports whether a declaration has a decoration of its own that does what a rule does.
func (j *joiner) redeclares(y symbol, rule *framework.Rule) bool {
	return slices.ContainsFunc(j.decorationsOn(y), func(d decoration) bool {
		return slices.ContainsFunc(j.rules(d.callee, y.file.table), func(r *framework.Rule) bool {
			return r.Inherited && r.Framework == rule.Framework && (r.Offers != "" && r.Offers == rule.Offers && !y.isType() || r == rule)
		})
	})
}

func (j *joiner) decorationsOn(y symbol) (all []decoration) {
	for _, site := range y.file.about[y.decl] {
		all = append(all, j.decorations(placed{site, y.file}, maxComposed)...)
	}
	return all
}

// versionsIn returns, the nearest first, a class and those that it derives from or, for a method, those that they declare in its place.
func (j *joiner) versionsIn(class, y symbol) (versions []symbol) {
	if y.isType() {
		return j.ancestry(class).classes
	}
	for _, ancestor := range j.ancestry(class).classes {
		if ancestor == y.parent() {
			versions = append(versions, y)
		} else if other := ancestor.counterpart(y); other.ok() {
			versions = append(versions, other)
		}
	}
	// A base class's method also implements that of an interface which is listed before it.
	slices.SortStableFunc(versions, func(a, b symbol) int {
		return domain.FalseFirst(a.get().Flags.Has(facts.Abstract), b.get().Flags.Has(facts.Abstract))
	})
	return versions
}

// counterpart returns the method of a class that has the name and the parameters of another class's. A type parameter fits any type.
func (y symbol) counterpart(method symbol) symbol {
	if !y.child(method.get().Name).ok() {
		return symbol{}
	}
	for _, own := range y.methods() {
		if own.get().Name == method.get().Name && slices.EqualFunc(own.get().Params, method.get().Params, func(p, q facts.Param) bool {
			a, b := own.file.typeName(p.Type), method.file.typeName(q.Type)
			return a == "" || b == "" || strings.EqualFold(a, b) || p.Name == q.Name && own.isOnlyOfName()
		}) {
			return own
		}
	}
	return symbol{}
}

func (y symbol) isOnlyOfName() bool {
	return !slices.ContainsFunc(y.parent().methods(), func(other symbol) bool { return other != y && other.get().Name == y.get().Name })
}

// methods returns those that a class declares, which come between it and the next declaration outside it.
func (y symbol) methods() (methods []symbol) {
	for i := y.decl + 1; int(i) < len(y.file.Decls) && int32(y.file.Decls[i].Parent) >= y.decl; i++ {
		if d := &y.file.Decls[i]; int32(d.Parent) == y.decl && d.Kind == domain.KindMethod && !d.Flags.Has(facts.Hidden) {
			methods = append(methods, symbol{y.file, i})
		}
	}
	return methods
}

// methods returns those that a class declares or inherits, without the overridden.
func (j *joiner) methods(class symbol) (methods []symbol) {
	for _, ancestor := range j.ancestry(class).classes {
		for _, method := range ancestor.methods() {
			if j.versionsIn(class, method)[0] == method {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// marked returns the arguments of the decorations by some of a library's names that a declaration has, or else
// inherits. They are a record, with those by position under their numbers. It may give nil.
func (a *applied) marked(v *value, names []string) *value {
	if v.form != declared || v.symbol.decl == 0 {
		return nil
	}
	y, class := v.symbol, v.symbol
	if !y.isType() {
		class = y.parent()
	}
	if y == a.call.substitute.subject {
		class = a.call.substitute.class
	}
	for _, version := range a.versionsIn(class, y) {
		var found []*value
		for _, d := range a.decorationsOn(version) {
			if !slices.ContainsFunc(names, func(name string) bool { return a.is(d.callee, name) }) {
				continue
			}
			labels := make([]string, len(d.args.positional()))
			for i := range labels {
				labels[i] = strconv.Itoa(i)
			}
			found = append(found, spliced(listOf([]*value{d.callee}, []string{"$"}), listOf(d.args.positional(), labels), d.args))
		}
		if found != nil {
			return anyOf(found...)
		}
	}
	return nil
}

// withSubclasses returns a class and all that derive from it.
func (j *joiner) withSubclasses(class symbol) []symbol {
	subtypes, seen := []symbol{class}, map[symbol]bool{class: true}
	for i := 0; i < len(subtypes); i++ {
		for _, m := range j.mentions(subtypes[i]) {
			if subtype := (symbol{m.file, m.Subject}); m.Form == domain.Derivation && !seen[subtype] {
				subtypes, seen[subtype] = append(subtypes, subtype), true
			}
		}
	}
	return subtypes
}
