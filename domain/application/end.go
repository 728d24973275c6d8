package application

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// end is one side of a join, such as a route that is declared or a request that is made. It is what one rule makes of one site,
// with one choice of callers and loop elements.
type end struct {
	rule *framework.Rule
	// at is the site, or the call of a wrapper that gives the key.
	at placed
	// own is the site itself, as a route or a router that others can mount and set.
	own  ref
	test bool // a test has a part in it
	// doubtful is set where its key is only assumed, or a bound has cut short the work on it.
	doubtful bool

	keys, names  []string // nil where the rule has none
	others       []string // of Else
	methods      []string
	routers      []ref // nil where the rule has none
	targets      []ref // that it mounts, sets or wraps
	only, except []string
	handlers     []*value
	through      []*value
	versions     []string
	follows      bool
}

// ref is a router, a route or a client. The zero value is one that is unknown.
type ref struct {
	identity
	context   identity
	iteration int
	root      bool
}

func (j *joiner) refs(v *value) []ref {
	var refs []ref
	for _, v := range v.leaves() {
		r := ref{identity: v.identity(), root: v.form == root}
		if v.form == library {
			r.identity = identity{file: j.file(string(domain.LibraryID(v.text)))}
		}
		if v.made != nil {
			r.context, r.iteration = v.made.context(), v.made.iteration()
		}
		refs = append(refs, r)
	}
	return refs
}

// end applies the rule. It is nil where the rule does not apply. The needs are what may tell more of it.
func (a *applied) end() (e *end, needs []*need) {
	r := a.rule
	if !a.applies() {
		return nil, []*need{a.wanted}
	}
	key, method, name := a.operand(r.Key), a.operand(r.Method), a.operand(r.Name)
	router := a.operand(r.Router)
	targets := a.operand(slices.Concat(r.Mounts, r.Sets, r.Wraps))
	if key == nil && r.Key != nil && r.Offers+r.Asks != "" || targets == nil && len(r.Mounts)+len(r.Sets)+len(r.Wraps) > 0 {
		return nil, []*need{a.wanted}
	}
	e = &end{
		rule: r, own: ref{identity: a.call.identity(), context: a.call.context(), iteration: a.call.iteration()},
		keys: a.texts(key), names: a.texts(name), methods: methodsOf(method), targets: a.refs(targets),
	}
	if r.Offers == framework.Route && r.Fields != nil {
		e.keys = a.filled(e.keys)
	}
	e.doubtful = a.fuel < 0 || key.isAssumed() || method.isAssumed()
	e.only, e.except = a.texts(a.operand(r.Only)), a.texts(a.operand(r.Except))
	e.versions = a.versions()
	if e.routers = a.refs(router); r.Router != nil && e.routers == nil {
		e.routers = []ref{{}}
	}
	handlers, handlerNeed := a.functions(a.operand(slices.Concat(r.Handler, r.Runs)), maxWrappers)
	through, _ := a.functions(a.operand(r.Through), maxWrappers)
	e.handlers, e.through, e.others = handlers, through, a.texts(a.operand(r.Else))
	needs = []*need{firstNeed(key), firstNeed(method), a.wanted}
	if r.Asks == "" { // which client asks matters only for its base URL, which is not worth a search for all callers
		needs = append(needs, firstNeed(router), firstNeed(targets), firstNeed(name), handlerNeed)
	}
	e.follows = r.Follows != nil && a.operand(r.Follows).holds()
	return e, needs
}

// texts returns the texts that a value may be or holds. A symbol or an object is a key by its name.
func (a *applied) texts(v *value) []string {
	var texts []string
	for _, v := range v.leaves() {
		if kind := a.rule.Offers + a.rule.Asks; kind == framework.Event || kind == framework.Job {
			v = a.spelled(v)
		}
		texts = domain.AppendNew(texts, v.string())
	}
	return texts
}

// anyMethod is the method of a route that takes all.
const anyMethod = "ANY"

var httpMethods = strings.Fields("GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT WEBSOCKET")

// methodsOf reads methods from texts and from a library's constants, such as http.MethodGet. One that is unknown is a hole.
func methodsOf(v *value) []string {
	var methods []string
	for _, v := range v.leaves() {
		spelled := v.string()
		if v.form == library {
			spelled = strings.TrimPrefix(framework.LastWord(v.text), "Method")
		}
		for _, method := range strings.FieldsFunc(strings.ToUpper(spelled), func(r rune) bool { return r == ',' || r == ' ' || r == '|' }) {
			switch {
			case method == "ALL", method == "*":
				method = anyMethod
			case method != anyMethod && !slices.Contains(httpMethods, method) && (v.form != text || strings.Contains(method, hole)):
				method = hole
			}
			methods = domain.AppendNew(methods, method)
		}
	}
	return methods
}

// ends gathers the ends of a repository, and what is made of them.
type ends struct {
	required map[*framework.Framework]map[string]bool // the folders of the manifests that require each
	asking   []match

	rootPrefixes []*end // that rows Set on the root

	leaves   []*end              // the offers of routes
	mounts   map[identity][]link // by what is mounted
	settings map[identity][]link
	wraps    map[identity][]link
	offers   map[framework.Kind]map[string][]*end

	routes    *router
	apps      map[identity]int // numbered from 1
	nodes     []*Node
	placed    map[nodeKey]*Node
	namesakes map[domain.SymbolID]int
	edges     []Edge
	loose     []Ask
}

// link is an end, with the one of its targets that it is listed under.
type link struct {
	*end
	target ref
}

func newEnds() ends {
	return ends{
		required: map[*framework.Framework]map[string]bool{},
		mounts:   map[identity][]link{}, settings: map[identity][]link{}, wraps: map[identity][]link{},
		offers: map[framework.Kind]map[string][]*end{}, routes: newRouter(), apps: map[identity]int{},
		placed: map[nodeKey]*Node{}, namesakes: map[domain.SymbolID]int{},
	}
}

func (e *end) from() domain.SymbolID { return symbol{e.at.file, e.at.From}.id() }

// offer files an end that is no ask.
func (j *joiner) offer(e *end) {
	under := func(links map[identity][]link) {
		for _, target := range e.targets {
			// Each call on an application may say that it is at the top, as may each of a folder's many tests.
			repeats := e.rule.Mounts != nil && (link{end: e}).isTop() && slices.ContainsFunc(links[target.identity], func(m link) bool {
				return m.isTop() && m.target == target && m.test == e.test &&
					(e.test && path.Dir(m.at.file.Path) == path.Dir(e.at.file.Path) || !e.test && m.rule == e.rule && e.through == nil)
			})
			if (target.file != nil || target.root) && !repeats {
				links[target.identity] = append(links[target.identity], link{e, target})
			}
		}
	}
	switch r := e.rule; {
	case r.Offers == framework.Route:
		j.leaves = append(j.leaves, e)
	case r.Offers != "":
		if j.offers[r.Offers] == nil {
			j.offers[r.Offers] = map[string][]*end{}
		}
		for _, key := range e.keys {
			j.offers[r.Offers][key] = append(j.offers[r.Offers][key], e)
		}
	case r.Mounts != nil:
		under(j.mounts)
	case r.Sets != nil && len(e.targets) == 1 && e.targets[0].root:
		j.rootPrefixes = append(j.rootPrefixes, e)
	case r.Sets != nil:
		under(j.settings)
	case r.Wraps != nil:
		under(j.wraps)
	case r.Runs != nil:
		j.run(e)
	}
}
