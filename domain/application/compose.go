package application

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// partialRoute is a route on its way up through the routers that it is mounted under.
type partialRoute struct {
	leaf     *end
	method   string
	path     string
	names    []string
	versions []string
	handler  *value // may be nil
	through  []middleware
	// order has the place of each mount and of the leaf, from the top down.
	order      []int
	test       bool
	testFolder string // the folder of the test that mounts it, if one does
	rooted     bool
	doubtful   bool     // one of the ends that it is made of is doubtful
	app        identity // the routes of one take precedence over each other
}

// middleware is a function that requests pass through, with the site that puts it on a route.
type middleware struct {
	*value
	at      placed
	skipped bool
}

func (e *end) middleware() []middleware {
	all := make([]middleware, len(e.through))
	for i, v := range e.through {
		all[i] = middleware{v, e.at, e.rule.Skips}
	}
	return all
}

func (j *joiner) composeRoutes() {
	var all []*partialRoute
	for _, leaf := range j.leaves {
		for _, r := range j.variants(leaf) {
			c := mountWalk{joiner: j, visiting: map[identity]bool{}, reached: map[arrival]bool{}}
			c.fromLeaf(r)
			all = append(all, withoutTwins(c.found)...)
			if c.cut { // one stands for the rest
				r.path, r.doubtful = joinPath(&framework.Framework{}, hole, r.path), true
				all = append(all, &r)
			}
		}
	}
	// Of the routes that are one, the best known comes first.
	slices.SortStableFunc(all, func(a, b *partialRoute) int { return cmp.Compare(a.doubt(), b.doubt()) })
	rooted := map[any]bool{}
	for _, r := range all {
		// A router that is mounted for certain may also be given to code that could not be followed.
		var offer any = r.leaf
		if r.leaf.rule.Inherited { // nor need a base class be served itself
			offer = r.leaf.at.Site
		}
		if r.rooted || r.doubtful || !rooted[offer] {
			rooted[offer] = rooted[offer] || r.rooted && !r.test
			j.addRoute(r)
		}
	}
}

// withoutTwins drops each form of a route that is another form with unknown parts added. A prefix that is empty unless it is
// configured gives such pairs.
func withoutTwins(ways []*partialRoute) []*partialRoute {
	if len(ways) < 2 {
		return ways
	}
	known := func(r *partialRoute) string {
		return strings.Join(strings.FieldsFunc(r.path, func(c rune) bool { return c == '/' || c == 0 }), "/")
	}
	sure := map[string]bool{}
	for _, r := range ways {
		if r.doubt() == 0 && !strings.Contains(r.path, hole) {
			sure[known(r)] = true
		}
	}
	return slices.DeleteFunc(ways, func(r *partialRoute) bool { return strings.Contains(r.path, hole) && sure[known(r)] })
}

func (r *partialRoute) doubt() int {
	doubt := 0
	if !r.rooted {
		doubt += 2
	}
	if r.doubtful {
		doubt += 2
	}
	if r.test {
		doubt++
	}
	return doubt
}

var verbs = []string{"get", "post", "put", "patch", "delete", "head", "options"}

// variants returns a route for each key, handler and method of an offer.
func (j *joiner) variants(leaf *end) []partialRoute {
	handlers := leaf.handlers
	if len(handlers) == 0 {
		handlers = []*value{nil}
	}
	var routes []partialRoute
	for _, key := range orOne(leaf.keys) {
		for _, handler := range handlers {
			r := partialRoute{leaf: leaf, path: key, names: leaf.names, through: leaf.middleware(), order: []int{leaf.at.rank()}, test: leaf.test, doubtful: leaf.doubtful}
			methods := leaf.methods
			// Go's patterns have the method in them.
			if method, path, ok := strings.Cut(key, " "); ok && slices.Contains(httpMethods, method) {
				methods, r.path = []string{method}, strings.TrimSpace(path)
			}
			for _, s := range slices.Concat(j.settings[leaf.own.identity], j.settingsOf(handler)) {
				if s.methods != nil && (s.target.identity != leaf.own.identity || leaf.own.admits(s.target)) && (leaf.methods == nil || s.rule.Replaces) {
					methods = s.methods
				}
			}
			for method, member := range j.dispatch(leaf, handler, methods) {
				r.method, r.handler = method, member
				routes = append(routes, r)
			}
		}
	}
	return routes
}

func (j *joiner) settingsOf(handler *value) []link {
	if handler == nil {
		return nil
	}
	return j.settings[handler.identity()]
}

// dispatch yields the methods of a route, each with what handles it.
func (j *joiner) dispatch(leaf *end, handler *value, methods []string) func(yield func(string, *value) bool) {
	return func(yield func(string, *value) bool) {
		dispatched := false
		if leaf.rule.Verbs && handler != nil && handler.form == declared && handler.symbol.isType() {
			j.refuel()
			a := &applied{joiner: j, rule: leaf.rule, call: leaf.at.call(nil)}
			for _, verb := range verbs {
				method := strings.ToUpper(verb)
				if member := a.field(handler, verb); member != nil && member.form == declared && (methods == nil || slices.Contains(methods, method)) {
					if dispatched = true; !yield(method, member) {
						return
					}
				}
			}
		}
		if methods == nil {
			methods = []string{anyMethod}
		}
		for i := 0; i < len(methods) && !dispatched && yield(methods[i], handler); i++ {
			continue
		}
	}
}

// orOne returns a list or, in place of an empty one, a list of one empty text.
func orOne(texts []string) []string {
	if len(texts) == 0 {
		return []string{""}
	}
	return texts
}

// maxPaths bounds the paths of one route, which mounts in loops could multiply without end.
const maxPaths = 256

// mountWalk follows one route up to the root, by every way.
type mountWalk struct {
	*joiner
	visiting map[identity]bool
	reached  map[arrival]bool
	found    []*partialRoute
	steps    int
	cut      bool
}

// arrival is a route at a router. Another way to the same leads to nothing new.
type arrival struct {
	at    ref
	route string
	test  bool
}

func (c *mountWalk) fromLeaf(r partialRoute) {
	leaf := r.leaf
	if r.handler != nil && r.handler.form == declared {
		if class := r.handler.receiver; class != nil && class.symbol.ok() && class.symbol.isType() && class.symbol != r.handler.symbol {
			r.through = append(slices.Clip(r.through), middleware{&value{form: declared, symbol: class.symbol}, leaf.at, false})
		}
		r.through = slices.Concat(r.through, c.guards(r.handler))
	}
	own := slices.Concat(c.settings[leaf.own.identity], c.settingsOf(r.handler))
	var mounts []link
	if leaf.routers != nil {
		mounts = append(mounts, link{end: &end{rule: leaf.rule, at: leaf.at, routers: leaf.routers}})
	} else {
		mounts = c.mounts[leaf.own.identity]
	}
	c.up(r, leaf.own, own, mounts)
}

func (r ref) admits(other ref) bool {
	return (r.context == other.context || r.context == (identity{}) || other.context == (identity{})) &&
		(r.iteration == other.iteration || r.iteration == 0 || other.iteration == 0)
}

// under takes a route on from a router that it has reached.
func (c *mountWalk) under(r partialRoute, at ref) {
	for _, w := range c.wraps[at.identity] {
		if w.target.root == at.root && at.admits(w.target) && (!w.test || r.test) && w.rule.Framework.Family == r.leaf.rule.Framework.Family &&
			slices.ContainsFunc(orOne(w.keys), func(prefix string) bool {
				return strings.HasPrefix(strings.TrimLeft(r.path, "/"), strings.Trim(prefix, "/*"))
			}) {
			r.through = slices.Concat(w.middleware(), r.through)
		}
	}
	switch here := (arrival{at, r.method + " " + r.path + " " + strings.Join(r.names, " "), r.test}); {
	case at.root, at.file == nil:
		if r.rooted = at.root; at.root {
			c.prefixAtRoot(&r)
		}
		c.found = append(c.found, &r)
	case !c.visiting[at.identity] && !c.reached[here]:
		c.visiting[at.identity], c.reached[here] = true, true
		c.up(r, at, c.settings[at.identity], c.mountsOf(at, r.leaf.rule))
		delete(c.visiting, at.identity)
	}
}

// prefixAtRoot gives a route the nearest prefix that its framework has for all. One that is set in another package may be another application's.
func (c *mountWalk) prefixAtRoot(r *partialRoute) {
	style, file := r.leaf.rule.Framework, r.leaf.at.file.Path
	own := slices.DeleteFunc(slices.Clone(c.rootPrefixes), func(e *end) bool { return e.rule.Framework != style || e.test && !r.test })
	if own = nearest(own, file, func(e *end) string { return e.at.file.Path }); len(own) > 0 {
		r.path = joinPath(style, orOne(own[0].keys)[0], r.path)
		r.doubtful = r.doubtful || own[0].doubtful
		r.rooted = len(own) == 1 && c.packageOf(file, style.Family) == c.packageOf(own[0].at.file.Path, style.Family)
	}
}

// packageOf returns the folder of the nearest manifest above a file, with a slash at its end.
func (j *joiner) packageOf(file, family string) (folder string) {
	for _, manifest := range j.filesWith(resolve.ManifestKey(family)) {
		if dir := manifest.Path[:strings.LastIndexByte(manifest.Path, '/')+1]; len(dir) > len(folder) && strings.HasPrefix(file, dir) {
			folder = dir
		}
	}
	return folder
}

// mountsOf returns where a router is mounted. A class is also wherever those that derive from it are, as they have its routes.
func (c *mountWalk) mountsOf(at ref, rule *framework.Rule) []link {
	mounts := c.mounts[at.identity]
	if class := (symbol{at.file, at.decl}); at.term == 0 && at.decl > 0 && class.isType() && !rule.Inherited && !rule.Members {
		for _, m := range c.mentions(class) {
			if subtype := (ref{identity: identity{file: m.file, decl: m.Subject}}); m.Form == domain.Derivation {
				mounts = append(slices.Clip(mounts), link{end: &end{rule: inheritance, at: m, routers: []ref{subtype}, test: m.file.Test}})
			}
		}
	}
	return mounts
}

// inheritance is the rule by which a class is mounted in one that derives from it.
var inheritance = &framework.Rule{Row: &framework.Row{}}

// up gives a route what a router has set for itself, and then takes it through each mount of that router.
func (c *mountWalk) up(r partialRoute, at ref, settings, mounts []link) {
	mounts = slices.DeleteFunc(slices.Clone(mounts), func(m link) bool { return !at.admits(m.target) })
	if slices.ContainsFunc(mounts, func(m link) bool { return !m.isTop() && !m.test && m.rule != inheritance }) {
		// An application that is mounted in another is not at the top, unless a test serves it alone.
		mounts = slices.DeleteFunc(mounts, func(m link) bool { return m.isTop() && !m.test })
	}
	if len(mounts) == 0 {
		mounts = []link{{end: &end{rule: inheritance, at: r.leaf.at, routers: []ref{{}}}}}
	}
	for _, m := range mounts {
		here := at
		if here.context == (identity{}) {
			here.context = m.target.context
		}
		here.iteration = cmp.Or(here.iteration, m.target.iteration)
		next := r
		next.doubtful = r.doubtful || m.doubtful
		var prefixes, names, methods []string
		for _, s := range settings {
			if here.admits(s.target) && (!s.test || r.test || m.test) {
				if next.versions == nil {
					next.versions = s.versions
				}
				prefixes, names = domain.AppendNew(prefixes, s.prefixesFor(&next)...), domain.AppendNew(names, s.names...)
				next.doubtful = next.doubtful || s.doubtful && (!m.rule.Replaces || m.keys == nil)
				if s.rule.NoSlash {
					next.path = strings.TrimSuffix(next.path, "/")
				}
				next.through, methods = slices.Concat(s.middleware(), next.through), domain.AppendNew(methods, s.methods...)
			}
		}
		if m.rule.Replaces && m.keys != nil {
			prefixes = nil
		}
		if m.rule.Replaces && m.names != nil {
			names = nil
		}
		if next.names == nil && at == r.leaf.own {
			next.names, names = names, nil
		}
		next.names = prefixed(m.names, prefixed(names, next.names))
		next.through, next.test = slices.Concat(m.middleware(), next.through), r.test || m.test
		if m.test && !r.leaf.test {
			next.testFolder = path.Dir(m.at.file.Path)
		}
		next.order = slices.Concat([]int{m.at.rank()}, r.order)
		if r.method != anyMethod || methods == nil {
			methods = []string{r.method}
		}
		for _, next.method = range methods { // a route that takes any takes those of its router
			c.through(next, m, prefixes)
		}
	}
}

func (c *mountWalk) through(r partialRoute, m link, prefixes []string) {
	style, below := r.leaf.rule.Framework, r.path
	for _, own := range orOne(prefixes) {
		for _, prefix := range orOne(m.keys) {
			r.path = joinPath(style, prefix, joinPath(style, own, below))
			for _, parent := range m.routers {
				if c.steps++; len(c.found) >= maxPaths || c.steps > maxPaths*maxChoices {
					c.cut = true
					return
				}
				if parent.root && !style.Specific && m.rule != r.leaf.rule {
					r.app = m.own.identity
				}
				c.under(r, parent)
			}
		}
	}
}

// isTop reports whether a mount only says that a router is an application.
func (m link) isTop() bool { return m.routers[0].root && m.keys == nil }

func prefixed(prefixes, names []string) []string {
	if prefixes == nil {
		return names
	}
	var all []string
	for _, prefix := range prefixes {
		for _, name := range names {
			all = append(all, prefix+name)
		}
	}
	return all[:min(len(all), maxOptions)]
}

func joinPath(style *framework.Framework, prefix, path string) string {
	switch {
	case prefix == "" || path == "":
		return prefix + path
	case strings.HasSuffix(prefix, "/") && strings.HasPrefix(path, "/"):
		return prefix + path[1:]
	case style.Concatenates, strings.HasSuffix(prefix, "/"), strings.HasPrefix(path, "/"):
		return prefix + path
	}
	return prefix + "/" + path
}

// addRoute makes a node of a route, unless the same handler has one of that name.
func (j *joiner) addRoute(r *partialRoute) {
	if r.leaf.rule.Framework.TrimsSlash {
		r.path = strings.TrimRight(r.path, "/")
	}
	segments := parsePath(r.path)
	n := &Node{Kind: framework.Route, Method: shown(r.method), Path: showPath(segments), Test: r.test, Site: r.leaf.at.site(), Within: r.leaf.from()}
	if rule := r.leaf.rule; rule.Subtree && (rule.Key == nil || strings.HasSuffix(r.path, "/")) {
		segments = append(withoutSlash(segments), segment{kind: remainder, optional: true})
	}
	if n.Name = n.Method + " " + n.Path; r.rooted && !r.doubtful && !strings.Contains(r.method+r.path, hole) {
		n.Confidence = domain.Resolved
	}
	if r.handler != nil {
		n.Handler = handlerOf(r.handler)
	}
	known := j.place(n)
	if known != n && r.test && !known.Test {
		return
	}
	for _, name := range r.names {
		known.Aliases = domain.AppendNew(known.Aliases, shown(name))
	}
	if j.apps[r.app] == 0 && r.app.file != nil {
		j.apps[r.app] = len(j.apps) + 1
	}
	j.routes.add(&route{
		node: known, method: r.method, segments: segments, names: r.names, style: r.leaf.rule.Framework, file: n.Site.Path,
		app: j.apps[r.app], order: r.order, test: r.test, testFolder: r.testFolder, rooted: r.rooted,
	})
	if n.Handler.ID != "" {
		j.edges = append(j.edges, Edge{From: known.ID, To: n.Handler.ID, Kind: Handles, Site: n.Site, Confidence: domain.Resolved})
	}
	for _, p := range r.through {
		skips := func(other middleware) bool { return other.skipped && other.identity() == p.identity() }
		if id := handlerOf(p.value).ID; id != n.Handler.ID && !slices.ContainsFunc(r.through, skips) {
			j.edges = append(j.edges, Edge{From: known.ID, To: id, Kind: Through, Site: p.at.site(), Confidence: domain.Resolved})
		}
	}
}

// place gives a node its id and adds it, or returns the one that has the same name and handler. Namesakes are numbered.
func (j *joiner) place(n *Node) *Node {
	id := domain.KeyID(string(n.Kind), n.Name)
	key := nodeKey{id, n.Handler}
	if known := j.placed[key]; known != nil {
		return known
	}
	if j.namesakes[id]++; j.namesakes[id] > 1 {
		id += domain.SymbolID("#" + strconv.Itoa(j.namesakes[id]))
	}
	n.ID, j.placed[key] = id, n
	j.nodes = append(j.nodes, n)
	return n
}

type nodeKey struct {
	id      domain.SymbolID
	handler Handler
}

// guards returns the middleware that a handler's class, or one that it derives from, puts on it.
func (j *joiner) guards(handler *value) (all []middleware) {
	class := handler.symbol
	if handler.receiver != nil && handler.receiver.symbol.ok() {
		class = handler.receiver.symbol
	}
	if !class.isType() {
		return nil
	}
	name := handler.symbol.get().Name
	for _, ancestor := range j.ancestry(class).classes {
		for _, w := range j.wraps[identity{file: ancestor.file, decl: ancestor.decl}] {
			if (w.only == nil || slices.Contains(w.only, name)) && !slices.Contains(w.except, name) {
				all = append(w.middleware(), all...)
			}
		}
	}
	return all
}
