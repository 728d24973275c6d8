package application

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// The bounds on a search. Where one cuts it short, what is known by then is kept as possible, or as an ask that is vague.
const (
	maxChoices      = 8      // at once
	maxEffort       = 30_000 // the terms that are evaluated for one site under all choices, beyond what its ends have earned
	effortPerEnd    = 500
	effortPerChoice = 5
	maxEnds         = 20_000 // that earn any
	// Most calls that are named like a client's are on something else, as a query's get() is. So less is spent to find out.
	maxCalleeSteps = 2_000 // on what one call is made on
	maxFruitless   = 5_000 // on one site since a rule was last found
)

// search goes through the callers and the elements that can tell more about one site.
type search struct {
	*joiner
	from int // the steps of the join that do not count against it
	// deadEnds has the functions whose callers added nothing, each with the number of choices made by then. They are not tried again
	// on other paths, which are exponentially many.
	deadEnds map[need]int
	credited map[credit]bool
}

// credit identifies a result that has earned a search more effort. An ask earns it once for each key at a place.
type credit struct {
	at    *domain.Site
	key   string
	offer int
}

func (j *joiner) search() *search { return &search{joiner: j, from: j.spent} }

func (s *search) effort() int { return s.spent - s.from }

// addCredit lets a search go on for longer if it has found an end that is new.
func (s *search) addCredit(e *end) {
	p := credit{at: e.at.Site, key: orOne(e.keys)[0]}
	if e.rule.Asks == "" {
		p.offer = len(s.credited)
	}
	if s.credited == nil {
		s.credited = map[credit]bool{}
	}
	if len(s.credited) < maxEnds && !s.credited[p] && !e.isVague() {
		s.from, s.credited[p] = s.from+effortPerEnd, true
	}
}

// options returns the ways to meet a need that are worth trying. It reports whether a bound hides some.
func (s *search) options(n *need, made []choice, limit int) (choices []choice, cut bool) {
	if n == nil || isMet(n, made) {
		return nil, false
	}
	if before, tried := s.deadEnds[*n]; tried && before <= len(made) {
		return nil, false
	}
	if len(made) >= maxChoices || s.effort() > limit {
		return nil, true
	}
	return s.alternatives(n, made), false
}

func (s *search) giveUp(n *need, made []choice) {
	if s.deadEnds == nil {
		s.deadEnds = map[need]int{}
	}
	if !n.loop {
		s.deadEnds[*n] = len(made)
	}
}

func isMet(n *need, made []choice) bool {
	return slices.ContainsFunc(made, func(c choice) bool {
		return c.need.function == n.function && c.need.loop == n.loop && (!n.loop || c.need.term == n.term)
	})
}

// alternatives returns all the ways to meet a need.
func (j *joiner) alternatives(n *need, made []choice) (choices []choice) {
	if f := n.function.file; n.loop {
		j.refuel()
		all, _ := elements(j.eval(f, f.Terms[n.term].X, scopeOf(made)))
		for i := range all {
			choices = append(choices, choice{need: n, element: i})
		}
		return choices
	}
	callers := j.callers(n.function)
	choices = make([]choice, len(callers))
	for i := range callers {
		choices[i] = choice{need: n, call: &callers[i]}
	}
	// What only tests are seen to call also runs with its defaults.
	if len(choices) == 0 || !n.function.file.Test && n.term != 0 && len(n.function.file.Terms[n.term].Args) > 0 &&
		!slices.ContainsFunc(callers, func(c call) bool { return !c.file.Test }) {
		choices = append(choices, choice{need: n})
	}
	return choices
}

// mayReceiveObject reports whether some caller may give a parameter, or a loop an element, that rows can be about.
func (j *joiner) mayReceiveObject(n *need) bool {
	may, ok := j.receives[*n]
	if ok || n.term == 0 {
		return may
	}
	j.receives[*n] = false
	may = slices.ContainsFunc(j.alternatives(n, nil), func(c choice) bool {
		j.fuel = maxCalleeSteps
		given := j.eval(n.function.file, n.term, scopeOf([]choice{c}))
		cut := j.fuel < 0
		j.fuel = 0
		return cut || slices.ContainsFunc(given.options(), func(v *value) bool {
			return v.form == object || v.form == library || v.form == instance || v.form == declared ||
				v.form == list && n.loop || v.form == unknown && v.need != nil && j.mayReceiveObject(v.need)
		})
	})
	j.receives[*n] = may
	return may
}

// siteRules is the rules that apply to a site, each with the choice of callers and loop elements under which it does.
type siteRules struct {
	matches []match
	open    bool // another caller of some function may add to them
	cut     bool
}

func (j *joiner) visitSite(site placed) (v siteRules) {
	j.search().visit(site, nil, &v)
	if v.cut {
		var rules []*framework.Rule
		for _, m := range v.matches {
			rules = domain.AppendNew(rules, m.rule)
		}
		for _, rule := range rules {
			if rule.Offers+rule.Asks == framework.Route {
				v.matches = append(v.matches, match{site: site, rule: rule, cut: true})
			}
		}
	}
	return v
}

// visit adds the rules that apply to a site, trying each caller that may tell what is called there. It reports whether it finds
// any.
func (s *search) visit(site placed, choices []choice, v *siteRules) (found bool) {
	s.fuel = maxCalleeSteps
	callee := s.callee(site.call(choices))
	s.spent++
	v.cut, s.fuel = v.cut || s.fuel < 0, 0
	var rules []*framework.Rule
	for _, option := range callee.options() {
		rules = domain.AppendNew(rules, s.rulesAt(site, option)...)
	}
	for _, rule := range rules {
		if s.from = s.spent; rule.Acts() && len(v.matches) < maxLeaves {
			v.matches = append(v.matches, match{site: site, rule: rule, choices: choices})
		}
	}
	if len(rules) > 0 || callee.need == nil {
		return len(rules) > 0
	}
	v.open = true
	byName := site.file.Terms[site.file.Terms[site.Term].X].Op == domain.TermIndex
	before := s.spent
	may := s.mayReceiveObject(callee.need) || byName && s.picksMember(site, choices)
	if s.spent = before; !may { // that answer is shared by all sites, and counts against none
		return false
	}
	options, cut := s.options(callee.need, choices, maxFruitless)
	for _, c := range options {
		if cut = s.effort() > maxFruitless || len(v.matches) >= maxLeaves; cut {
			break
		}
		found = s.visit(site, append(slices.Clip(choices), c), v) || found
	}
	if v.cut = v.cut || cut; !found && options != nil {
		s.giveUp(callee.need, choices)
	}
	return found
}

// unfollowed counts a call as a request that is tied to nothing, if it is given a path and the search for its client was cut short.
func (j *joiner) unfollowed(site placed) {
	c := site.call(nil)
	for n := range 2 {
		j.fuel = maxCalleeSteps
		if url := orUnknown(j.nth(c, n)).string(); len(url) > 1 && strings.HasPrefix(strings.TrimPrefix(url, hole), "/") {
			j.loose = append(j.loose, Ask{Kind: framework.Route, Key: shown(url), From: c.around().id(), Site: site.site(), Vague: true})
			return
		}
	}
}

// expand returns the ends of a match: one if all that it needs is known, and else those for each caller or element that tells more.
func (s *search) expand(m match, choices []choice) []*end {
	e, needs := s.applied(m, choices).end()
	s.spent += effortPerChoice
	cut := m.cut || s.fuel < 0 && e == nil
	for i := 0; i < len(needs) && !m.cut; i++ {
		n := needs[i]
		if s.neverRuns(n, choices) {
			return nil
		}
		options, hidden := s.options(n, choices, maxEffort)
		if cut = cut || hidden; options == nil {
			continue
		}
		var ends []*end
		for _, c := range withoutTestCallers(m, choices, options) {
			ends = append(ends, s.expand(m, append(slices.Clip(choices), c))...)
		}
		if !slices.ContainsFunc(ends, e.isImprovedBy) {
			if s.giveUp(n, choices); len(ends) > 0 && !n.loop && !e.isVague() {
				break // the request is made here, and not by each caller
			}
		}
		return ends
	}
	if e == nil && cut && m.rule.Offers+m.rule.Asks == framework.Route && s.applied(m, choices).applies() {
		e = &end{rule: m.rule, keys: []string{hole}, methods: []string{hole}, routers: []ref{{}}}
	}
	if e == nil {
		return nil
	}
	// An ask has holes for what was not reached. An offer may lack a router.
	e.doubtful = e.doubtful || m.cut || cut && m.rule.Asks == ""
	e.test = m.site.inTest() || slices.ContainsFunc(choices, choice.inTest)
	e.at = s.origin(m, choices, e)
	if len(choices) > 0 {
		s.addCredit(e)
	}
	return []*end{e}
}

// isVague reports whether nothing is known of one of an end's keys.
func (e *end) isVague() bool {
	return slices.ContainsFunc(e.keys, func(key string) bool { return strings.Trim(key, hole+"/") == "" && strings.Contains(key, hole) })
}

// isImprovedBy reports whether another end may tell more than this one, which may be nil.
func (e *end) isImprovedBy(other *end) bool {
	return e == nil || e.rule.Asks == "" || !slices.Equal(e.keys, other.keys) || !slices.Equal(e.methods, other.methods)
}

func (c choice) inTest() bool { return c.call != nil && placed{c.call.site, c.call.file}.inTest() }

// withoutTestCallers drops the tests among the callers of a function that only stores what an ask reads, as a setter of a base URL
// does. The value that the setter's own test passes is no part of the application's requests.
func withoutTestCallers(m match, made, options []choice) []choice {
	f := options[0].need.function
	if m.rule.Asks == "" || options[0].need.loop || f.lambda != 0 || f.isConstructor() || f.file.Test || m.site.inTest() || m.site.isIn(f) ||
		slices.ContainsFunc(made, func(c choice) bool {
			return c.inTest() || c.call != nil && c.call.site != nil && placed{c.call.site, c.call.file}.isIn(f)
		}) {
		return options
	}
	if kept := slices.DeleteFunc(slices.Clone(options), choice.inTest); len(kept) > 0 {
		return kept
	}
	return []choice{{need: options[0].need, call: &call{file: f.file, site: &domain.Site{}, opaque: true, never: true}}}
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

// picksMember reports whether a site calls x[name] on something of a library's.
func (j *joiner) picksMember(site placed, choices []choice) bool {
	f := site.file
	j.fuel = maxCalleeSteps
	x := j.eval(f, f.Terms[f.Terms[site.Term].X].X, scopeOf(choices))
	return x.form == object || x.form == library || x.need != nil && j.mayReceiveObject(x.need)
}

func (p placed) call(choices []choice) *call {
	return &call{file: p.file, term: p.Term, site: p.Site, scope: scopeOf(choices)}
}

// neverRuns reports whether a need is that of a loop over further arguments, of which the chosen caller gives none.
func (j *joiner) neverRuns(n *need, choices []choice) bool {
	if n == nil || !n.loop {
		return false
	}
	f := n.function.file
	if f.Terms[f.Terms[n.term].X].Op != domain.TermRest {
		return false
	}
	j.refuel()
	over := j.eval(f, f.Terms[n.term].X, scopeOf(choices))
	return over.form == list && len(over.items) == 0
}

// origin returns the place to report for an end. For get(url) inside a wrapper, that is the call of the wrapper which supplies the
// URL: the innermost call at which the key is fully known.
func (j *joiner) origin(m match, choices []choice, e *end) placed {
	at := m.site
	for i, c := range choices {
		if c.call == nil || c.call.passed != nil || c.call.never || !at.isIn(c.need.function) {
			continue
		}
		// What is chosen for other functions, as for the constructor of a client, holds already.
		known := slices.DeleteFunc(slices.Clone(choices), func(other choice) bool {
			return other.call != nil && other.call.passed == nil && !other.need.function.isConstructor() && slices.Contains(choices[i:], other)
		})
		a := j.applied(m, known)
		key, method := a.operand(m.rule.Key), a.operand(m.rule.Method)
		inner := *e
		inner.keys, inner.methods = a.texts(key), methodsOf(method)
		if firstNeed(key, method) == nil && slices.Equal(inner.keys, e.keys) && slices.Equal(inner.methods, e.methods) {
			break
		}
		if sure := j.onlyRoute(&inner, at); sure != nil && sure == j.onlyRoute(e, at) {
			break
		}
		at = placed{c.call.site, c.call.file}
	}
	return at
}

// isIn reports whether a site is in the body of a function.
func (p placed) isIn(f function) bool {
	if f.lambda != 0 {
		return p.file == f.file && f.file.Lambdas[f.lambda-1].Span.Contains(p.Span)
	}
	return p.file == f.file && f.get().Span.Contains(p.Span)
}

func (f function) isConstructor() bool {
	return f.lambda == 0 && f.file != nil && f.get().Kind == domain.KindConstructor
}

// callers returns the calls that a function may be running for.
func (j *joiner) callers(f function) []call {
	calls := slices.Clone(j.passes[f])
	y := f.symbol
	if f.lambda != 0 {
		for _, site := range f.file.invoking[f.lambda] {
			calls = append(calls, call{file: f.file, term: site.Term, site: site})
		}
		// A literal is called by the name of the variable that holds it.
		y.decl = f.file.Lambdas[f.lambda-1].Decl
		if held, _ := j.body(&value{form: declared, symbol: y}); held != f {
			return calls
		}
	}
	sites := j.mentions(y)
	if y.get().Kind == domain.KindMethod && !slices.ContainsFunc(sites, func(s placed) bool { return !s.file.Test }) {
		sites = slices.Concat(sites, j.dispatched(y))
	}
	if y.get().Kind == domain.KindConstructor {
		for _, class := range j.withSubclasses(y.parent()) {
			if j.constructorOf(class) == y {
				made := j.mentions(class) // a construction names both, and only this has its arguments
				sites = slices.Concat(slices.DeleteFunc(slices.Clone(sites), func(s placed) bool {
					return s.Term == 0 && slices.ContainsFunc(made, func(m placed) bool { return m.file == s.file && m.Span == s.Span })
				}), made)
			}
		}
	}
	for _, s := range sites {
		if s.Form != domain.Assignment && s.Form != domain.Derivation && (s.file != y.file || s.From != y.decl) {
			calls = append(calls, call{file: s.file, term: s.Term, site: s.Site, opaque: s.Term == 0})
		}
	}
	return calls
}

// dispatched returns the calls that may get to a method through an interface: those of the abstract methods that are declared like it.
func (j *joiner) dispatched(method symbol) []placed {
	var sites []placed
	d := method.get()
	for _, y := range j.abstracts(d.Name) {
		if y != method && y.file.Family == method.file.Family &&
			slices.EqualFunc(y.get().Params, d.Params, func(p, q facts.Param) bool { return y.file.typeName(p.Type) == method.file.typeName(q.Type) }) {
			sites = append(sites, j.mentions(y)...)
		}
	}
	return sites
}

// abstracts returns the abstract methods of a name. It reads the links only of the files that have one.
func (j *joiner) abstracts(name string) []symbol {
	found, ok := j.abstract[name]
	if ok {
		return found
	}
	for _, path := range j.pathsWith(domain.NameKey(name)) {
		o := j.outline(path)
		for i := 1; i < len(o.Decls); i++ {
			if d := &o.Decls[i]; d.Flags.Has(facts.Abstract) && d.Name == name {
				found = append(found, symbol{j.file(path), int32(i)})
			}
		}
	}
	j.abstract[name] = found
	return found
}
