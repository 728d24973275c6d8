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
)

// joiner is the state of one Join.
type joiner struct {
	reader

	mentioned  map[symbol][]placed
	ancestries map[symbol]*ancestry
	ruled      map[tableName][]*framework.Rule
	aliased    map[tableName][]string
	receives   map[need]bool
	passes     map[function][]call // the calls that frameworks make
	candidates []placed
	abstract   map[string][]symbol
	defined    map[definition][]*value
	byBase     map[string][]string // the paths of all files, by their last part
	tests      []Site              // see testFiles

	// Of the site at hand:
	depth, steps int
	running      map[function]bool
	reading      map[symbol]int
	wanted       *need // by an operand that is absent, but might not be
	contexts     int
	fruitless    int // steps since a rule was last found

	ends
}

func newJoiner(r reader) *joiner {
	j := &joiner{
		reader: r, mentioned: map[symbol][]placed{}, ancestries: map[symbol]*ancestry{},
		ruled: map[tableName][]*framework.Rule{}, aliased: map[tableName][]string{}, receives: map[need]bool{},
		abstract: map[string][]symbol{}, passes: map[function][]call{}, running: map[function]bool{}, reading: map[symbol]int{}, ends: newEnds(),
	}
	for _, f := range j.filesWith(domain.WiringKey) {
		for i := range f.Sites {
			if f.Sites[i].Candidate && f.table != nil {
				j.candidates = append(j.candidates, placed{&f.Sites[i], f})
			}
		}
	}
	return j
}

// choice is a caller for a function, or an element for a loop.
type choice struct {
	need    *need
	call    *call // nil for a function that has no caller
	element int
}

// scopeOf returns the scope in which all the choices hold, for the calls among them too.
func scopeOf(choices []choice) *scope {
	var s *scope
	for _, c := range choices {
		s = &scope{up: s, element: c.element}
		if c.need.loop {
			s.loop = identity{file: c.need.function.file, term: c.need.term}
		} else {
			s.function = c.need.function
		}
	}
	at := s
	for _, c := range slices.Backward(choices) {
		if c.call != nil {
			made := *c.call
			if made.scope, at.call = s, &made; made.passed != nil {
				made.passed = &call{file: made.file, term: made.passed.term, site: made.passed.site, scope: s, given: made.passed.given}
			}
		}
		at = at.up
	}
	return s
}

// The bounds on the choices for one site: how many at once, and how many in all.
const (
	maxChoices  = 8
	maxContexts = 20_000
)

// alternatives returns the ways to meet a need, or none if it has been met or the bounds are reached.
func (j *joiner) alternatives(n *need, made []choice) []choice {
	if n == nil || len(made) >= maxChoices || j.contexts > maxContexts || slices.ContainsFunc(made, func(c choice) bool {
		return c.need.function == n.function && c.need.loop == n.loop && (!n.loop || c.need.term == n.term)
	}) {
		return nil
	}
	var choices []choice
	if f := n.function.file; n.loop {
		all, _ := elements(j.eval(f, f.Terms[n.term].X, scopeOf(made)))
		for i := range all {
			choices = append(choices, choice{need: n, element: i})
		}
		return choices
	}
	callers := j.callers(n.function)
	for i := range callers {
		choices = append(choices, choice{need: n, call: &callers[i]})
	}
	// What only tests are seen to call also runs with its defaults.
	if len(choices) == 0 || !n.function.file.Test && n.term != 0 && len(n.function.file.Terms[n.term].Args) > 0 &&
		!slices.ContainsFunc(callers, func(c call) bool { return !c.file.Test }) {
		choices = append(choices, choice{need: n})
	}
	return choices
}

// mayReceiveObject reports whether some caller gives a parameter, or a loop an element, that rows can be about.
func (j *joiner) mayReceiveObject(n *need) bool {
	may, ok := j.receives[*n]
	if ok || n.term == 0 {
		return may
	}
	j.receives[*n] = false
	may = slices.ContainsFunc(j.alternatives(n, nil), func(c choice) bool {
		j.steps = 0
		return slices.ContainsFunc(j.eval(n.function.file, n.term, scopeOf([]choice{c})).options(), func(v *value) bool {
			return v.form == object || v.form == library || v.form == instance || v.form == declared ||
				v.form == list && n.loop || v.form == unknown && v.need != nil && j.mayReceiveObject(v.need)
		})
	})
	j.receives[*n] = may
	return may
}

// maxFruitless bounds the steps that are spent among the callers of a site without finding a rule. A
// query's get() is named as a client's is, and the chains of callers that may give the query have no end.
const maxFruitless = 10_000

// visit calls found for each rule that is about a site, with the choices under which it is.
func (j *joiner) visit(site placed, choices []choice, found func(*framework.Rule, []choice)) {
	j.contexts++
	j.steps = 0
	callee := j.callee(site.call(choices))
	j.fruitless += 1 + j.steps
	var rules []*framework.Rule
	for _, option := range callee.options() {
		rules = appendNew(rules, j.rulesAt(site, option)...)
	}
	for _, rule := range rules {
		if j.fruitless = 0; rule.Acts() {
			found(rule, choices)
		}
	}
	byName := site.file.Terms[site.file.Terms[site.Term].X].Op == domain.TermIndex
	if len(rules) == 0 && callee.need != nil && (j.mayReceiveObject(callee.need) || byName && j.picksMember(site, choices)) {
		for _, c := range j.alternatives(callee.need, choices) {
			if j.fruitless > maxFruitless {
				return
			}
			j.visit(site, append(slices.Clip(choices), c), found)
		}
	}
}

// picksMember reports whether a site calls x[name] on something of a library's.
func (j *joiner) picksMember(site placed, choices []choice) bool {
	f := site.file
	x := j.eval(f, f.Terms[f.Terms[site.Term].X].X, scopeOf(choices))
	return x.form == object || x.form == library || x.need != nil && j.mayReceiveObject(x.need)
}

func (p placed) call(choices []choice) *call {
	return &call{file: p.file, term: p.Term, site: p.Site, scope: scopeOf(choices)}
}

func (j *joiner) rulesAt(site placed, callee *value) []*framework.Rule {
	table := site.file.table
	switch site.Form {
	case domain.Reading:
		return table.Reads[callee.text[:max(strings.LastIndexByte(callee.text, '.'), 0)]]
	case domain.Derivation:
		bases := []string{callee.text}
		if callee.form == declared {
			a := j.ancestry(callee.symbol)
			bases = slices.Clone(a.libraries)
			for _, class := range a.classes {
				bases = append(bases, class.qualified(), string(class.id()))
			}
		}
		var rules []*framework.Rule
		for _, base := range bases {
			for _, name := range j.aliases(base, table) {
				rules = appendNew(rules, table.Extends[name]...)
			}
		}
		return rules
	default:
		return j.rules(callee, table)
	}
}

// match is a rule that is about a site under some choices.
type match struct {
	standIn
	site    placed
	rule    *framework.Rule
	choices []choice
	args    *value // of a rule about files
	element int    // of the rule's Each, from 1
}

// stepsPerContext makes a costly evaluation count for many, or else the two bounds would multiply.
const stepsPerContext = 50

func (j *joiner) applied(m match, choices []choice) *applied {
	j.contexts += 1 + j.steps/stepsPerContext
	j.steps, j.wanted = 0, nil
	c := m.site.call(choices)
	if c.args = m.args; m.args == nil && m.site.Form != domain.Derivation && m.site.Form != domain.Reading {
		// Of several things that may be called, only those that the rule is about count.
		if callee := j.callee(c); callee.form == either {
			c.callee = anyOf(slices.DeleteFunc(slices.Clone(callee.items), func(v *value) bool {
				return !slices.Contains(j.rules(v, c.file.table), m.rule)
			})...)
		}
	}
	if m.rule.Passes != nil {
		c.given = m.rule.Type
	}
	if c.standIn = m.standIn; m.meta != nil {
		c.callee, c.args = m.meta.callee, m.meta.args
	}
	a := &applied{joiner: j, rule: m.rule, call: c}
	if m.element > 0 {
		if all, _ := elements(a.operand(m.rule.Each)); m.element <= len(all) {
			c.element = all[m.element-1]
		}
	}
	return a
}

// maxRounds bounds how deep groups of routes can nest whose routers have no declared type.
const maxRounds = 8

// matches finds the rules about each site. A function that a framework calls gets a caller by that, and so the search is repeated.
func (j *joiner) matches() []match {
	for round := 0; ; round++ {
		var all []match
		for _, site := range j.candidates {
			j.contexts, j.fruitless = 0, 0
			j.visit(site, nil, func(rule *framework.Rule, choices []choice) {
				for _, m := range j.perClass(match{site: site, rule: rule, choices: choices}) {
					all = append(all, j.perElement(m)...)
				}
			})
			for _, m := range j.composed(site) {
				all = append(all, j.perClass(m)...)
			}
		}
		j.define(all)
		grown := false
		for _, m := range all {
			grown = m.rule.Passes != nil && j.pass(m) || grown
		}
		if !grown || round == maxRounds {
			return all
		}
		clear(j.receives)
	}
}

// pass notes the functions that a framework calls at a site, and reports whether any is new.
func (j *joiner) pass(m match) (grown bool) {
	a := j.applied(m, m.choices)
	if !a.applies() {
		return false
	}
	passed := a.operand(m.rule.Passes)
	if wanted := cmp.Or(a.wanted, firstNeed(passed)); wanted != nil && len(passed.leaves()) < 2 {
		for _, c := range j.alternatives(wanted, m.choices) {
			if inner := m; wanted.term != 0 {
				inner.choices = append(slices.Clip(m.choices), c)
				grown = j.pass(inner) || grown
			}
		}
	}
	functions, _ := j.functions(passed, maxWrappers)
	for _, v := range passed.leaves() {
		if v.form == declared && v.symbol.decl == 0 { // a file, whose code is run
			functions = append(functions, v)
		}
	}
	for _, v := range functions {
		f, _ := j.body(v)
		if !slices.ContainsFunc(j.passes[f], func(c call) bool { return c.site == m.site.Site }) {
			j.passes[f], grown = append(j.passes[f], call{file: m.site.file, site: m.site.Site, passed: a.call, args: a.with()}), true
		}
	}
	return grown
}

// with returns the arguments that a rule has for the function that it Passes, or nil.
func (a *applied) with() *value {
	if a.rule.With == nil {
		return nil
	}
	return spliced(orUnknown(a.operand(a.rule.With)))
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
	j.steps = 0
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

func (j *joiner) fileRules() (rules []*framework.Rule) {
	for _, family := range j.resolver.Families() {
		rules = append(rules, cmp.Or(j.table(family), &framework.Table{}).Files...)
	}
	return rules
}

// gatherOffers makes the ends of all rules but those that ask, which wait for the routes.
func (j *joiner) gatherOffers() {
	var passing []match
	for _, rule := range j.fileRules() {
		if rule.Passes != nil {
			passing = append(passing, j.fileMatches(rule)...)
		}
	}
	for _, m := range passing {
		j.pass(m)
	}
	all := append(j.matches(), passing...)
	for _, rule := range j.fileRules() {
		if rule.Passes == nil && rule.Offers != framework.Template {
			all = append(all, j.fileMatches(rule)...)
		}
	}
	for _, rule := range j.fileRules() { // files are templates only to a family that asks for some
		if rule.Offers == framework.Template && slices.ContainsFunc(all, func(m match) bool {
			return m.rule.Asks == framework.Template && m.rule.Framework.Family == rule.Framework.Family
		}) {
			all = append(all, j.fileMatches(rule)...)
		}
	}
	for _, m := range j.perVariable(all) {
		if m.rule.Defines != "" {
			continue
		}
		if m.rule.Asks != "" {
			j.asking = append(j.asking, m)
			continue
		}
		j.contexts = 0
		for _, e := range j.expand(m, m.choices) {
			j.offer(e)
		}
	}
}

func (j *joiner) gatherAsks() {
	var asks []*end
	for _, m := range j.asking {
		j.contexts = 0
		asks = append(asks, j.expand(m, m.choices)...)
	}
	j.answer(asks)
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
