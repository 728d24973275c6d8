package application

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// joiner is the state of one Join.
type joiner struct {
	reader

	mentioned    map[symbol][]placed
	stored       map[symbol][]placed
	holdsNothing map[holdsQuery]bool // the classes that holds has searched in vain
	ancestries   map[symbol]*ancestry
	ruled        map[tableName][]*framework.Rule
	aliased      map[tableName][]string
	receives     map[need]bool
	passes       map[function][]call // the calls that frameworks make
	candidates   []placed
	abstract     map[string][]symbol
	defined      map[definition][]*value
	byBase       map[string][]string // the paths of all files, by their last part
	tests        []Site              // see testFiles

	// Of the site at hand:
	depth     int
	spent     int // steps so far
	exhausted int // evaluations that have run out of fuel
	fuel      int // the terms that may still be evaluated; negative once it has run out
	running   map[function]bool
	reading   map[symbol]int
	wanted    *need // by an operand that is absent, but might not be

	ends
}

func newJoiner(r reader) *joiner {
	j := &joiner{
		reader: r, holdsNothing: map[holdsQuery]bool{}, mentioned: map[symbol][]placed{}, stored: map[symbol][]placed{}, ancestries: map[symbol]*ancestry{},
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
				rules = domain.AppendNew(rules, table.Extends[name]...)
			}
		}
		return rules
	default:
		return j.rules(callee, table)
	}
}

// match is a rule that is about a site under some choices.
type match struct {
	substitute
	site    placed
	rule    *framework.Rule
	choices []choice
	args    *value // of a rule about files
	element int    // of the rule's Each, from 1
	cut     bool   // it stands for the callers that the search did not get to
}

func (j *joiner) applied(m match, choices []choice) *applied {
	j.refuel()
	j.wanted = nil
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
	if c.substitute = m.substitute; m.meta != nil {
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

// pass notes the functions that a framework calls at a site, and reports whether any is new.
func (s *search) pass(m match) (grown bool) {
	j := s.joiner
	a := j.applied(m, m.choices)
	if !a.applies() {
		return false
	}
	passed := a.operand(m.rule.Passes)
	s.spent += effortPerChoice
	if wanted := cmp.Or(a.wanted, firstNeed(passed)); wanted != nil && wanted.term != 0 && len(passed.leaves()) < 2 {
		options, _ := s.options(wanted, m.choices, maxEffort)
		for _, c := range options {
			inner := m
			inner.choices = append(slices.Clip(m.choices), c)
			grown = s.pass(inner) || grown
		}
	}
	j.refuel()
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

// gatherOffers makes the ends of all rules but those that ask, which wait for the routes.
func (j *joiner) gatherOffers() {
	var passing []match
	for _, rule := range j.fileRules() {
		if rule.Passes != nil {
			passing = append(passing, j.fileMatches(rule)...)
		}
	}
	for _, m := range passing {
		j.search().pass(m)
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
		for _, e := range j.search().expand(m, m.choices) {
			j.offer(e)
		}
	}
}

func (j *joiner) gatherAsks() {
	var asks []*end
	for _, m := range j.asking {
		asks = append(asks, j.search().expand(m, m.choices)...)
	}
	j.answer(asks)
}

// matches finds the rules about each site. A function that a framework calls gets a caller by that, and so the
// search is repeated for the sites of that family that depend on callers.
func (j *joiner) matches() []match {
	visits := make([]siteRules, len(j.candidates))
	var grown map[*framework.Table]bool
	for {
		var all []match
		for i, site := range j.candidates {
			if grown == nil || visits[i].open && grown[site.file.table] {
				visits[i] = j.visitSite(site)
				visits[i].matches = j.multiplied(site, visits[i].matches)
			}
			all = append(all, visits[i].matches...)
		}
		j.define(all)
		grown = map[*framework.Table]bool{}
		for _, m := range all {
			if m.rule.Passes != nil && j.search().pass(m) {
				grown[m.site.file.table] = true
			}
		}
		if len(grown) > 0 {
			maps.DeleteFunc(j.receives, func(n need, may bool) bool { return !may && grown[n.function.file.table] })
			continue
		}
		for i, v := range visits {
			if v.cut && v.matches == nil {
				j.unfollowed(j.candidates[i])
			}
		}
		return all
	}
}

// multiplied adds to the matches of a site those for each class and element, and those of the annotations that its own is made of.
func (j *joiner) multiplied(site placed, matches []match) (all []match) {
	for _, m := range matches {
		for _, m := range j.perClass(m) {
			all = append(all, j.perElement(m)...)
		}
	}
	for _, m := range j.composed(site) {
		all = append(all, j.perClass(m)...)
	}
	return all
}

// perElement returns a match for each element of its rule's Each, or else the match itself.
func (j *joiner) perElement(m match) []match {
	if m.rule.Each == nil {
		return []match{m}
	}
	all, ok := elements(j.applied(m, m.choices).operand(m.rule.Each))
	if !ok {
		return []match{m}
	}
	matches := make([]match, len(all))
	for i := range matches {
		matches[i] = m
		matches[i].element = 1 + i
	}
	return matches
}
