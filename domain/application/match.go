package application

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// route is a way that has arrived, without what it was worked out from.
type route struct {
	node     *Node
	method   string
	segments []segment
	names    []string
	style    *framework.Framework
	file     string // that offers it
	app      int    // 0 if it is unknown
	order    []int
	test     bool
	tester   string
	rooted   bool
}

// router finds the routes that a request may mean. Its tree holds paths from their last
// segment to their first, since what is unknown of a route or a request is most often its start.
type router struct {
	top    *branch
	byName map[string][]*route
	// byLastName has the names by their last word, and under a hole those in which that is unknown.
	byLastName map[string][]string
	formats    bool // some route takes one
}

type branch struct {
	segment
	takes    *regexp.Regexp
	literals map[string]*branch
	others   []*branch
	routes   []*route // whose paths start here
}

func newRouter() *router {
	return &router{top: &branch{}, byName: map[string][]*route{}, byLastName: map[string][]string{}}
}

// lastName is the last word of a route's name, or a hole if that has one.
func lastName(name string) string {
	if name = name[strings.LastIndexAny(name, ".:")+1:]; strings.Contains(name, hole) {
		return hole
	}
	return name
}

func (t *router) add(r *route) {
	t.formats = t.formats || r.style.Formats
	for _, name := range r.names {
		if t.byName[name] == nil {
			t.byLastName[lastName(name)] = append(t.byLastName[lastName(name)], name)
		}
		t.byName[name] = append(t.byName[name], r)
	}
	b := t.branchOf(r)
	b.routes = append(b.routes, r)
}

func (t *router) branchOf(r *route) *branch {
	b := t.top
	for _, s := range slices.Backward(withoutSlash(r.segments)) {
		if r.style.IgnoresCase && s.kind == literal {
			s.shown = strings.ToLower(s.shown)
		}
		b = b.next(s)
	}
	return b
}

func withoutSlash(segments []segment) []segment {
	if last := len(segments) - 1; segments[last] == (segment{}) {
		return segments[:last]
	}
	return segments
}

func (b *branch) next(s segment) *branch {
	if s.kind == literal {
		if b.literals == nil {
			b.literals = map[string]*branch{}
		}
		if b.literals[s.shown] == nil {
			b.literals[s.shown] = &branch{segment: s}
		}
		return b.literals[s.shown]
	}
	if s.shown != Unknown {
		s.shown = ""
	}
	if i := slices.IndexFunc(b.others, func(other *branch) bool { return other.segment == s }); i >= 0 {
		return b.others[i]
	}
	next := &branch{segment: s}
	if s.kind == constrained {
		next.takes, _ = regexp.Compile("^(?:" + s.pattern + ")$") // one that does not compile takes all
	}
	b.others = append(b.others, next)
	return next
}

// request is a URL, of which parts may be unknown.
type request struct {
	segments []string
	slash    bool // it ends in one
	// open is set where it starts with something unknown, which may be a host alone or have a path too.
	open   bool
	remote bool
	name   string // of the route, where it is asked for by that
}

var (
	origin    = regexp.MustCompile(`^(?:[\w\x00+]+:)?//([^/]*)`)
	localHost = regexp.MustCompile(`^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|(?:.*\.)?(?:localhost|test|local|example\.(?:com|org|net)))(?::.*)?$`)
)

func parseRequest(url string) request {
	var q request
	if _, named, ok := strings.Cut(url, nameStart); ok {
		if name, rest, _ := strings.Cut(named, nameEnd); rest == "" || strings.ContainsAny(rest[:1], "?#."+hole) {
			return request{name: name}
		}
		url = hole + url[strings.Index(url, nameEnd)+1:]
	}
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		url = url[:end]
	}
	if m := origin.FindStringSubmatch(url); m != nil {
		url, q.remote = url[len(m[0]):], !localHost.MatchString(m[1])
	} else if rest, ok := strings.CutPrefix(url, hole); ok {
		url, q.open = rest, true
	}
	q.slash = strings.HasSuffix(url, "/")
	q.segments = strings.FieldsFunc(url, func(r rune) bool { return r == '/' })
	return q
}

// isVague reports whether nothing of the request's path or name is known.
func (q request) isVague() bool {
	known := strings.Trim(strings.Join(q.segments, "")+q.name, hole+":.")
	return known == "" && (q.open || len(q.segments) > 0 || q.name != "")
}

// fit is a route that a request may mean.
type fit struct {
	*route
	// guesses counts what has to be assumed for it: that a hole is some literal, or that a path has some start.
	guesses int
	// literals counts the segments that are spelled alike in both.
	literals int
}

// maxVisits bounds the search for one request.
const maxVisits = 20_000

type search struct {
	request
	fits   []fit
	visits int
	// guessing is set where a hole may stand for any literal segment, which means trying each.
	guessing bool
}

// walk goes on from a branch with the first n segments of the request.
func (s *search) walk(b *branch, n int, f fit) {
	if s.visits++; s.visits > maxVisits {
		return
	}
	for _, f.route = range b.routes {
		if n == 0 {
			s.fits = append(s.fits, f)
		} else if !f.rooted && f.literals > 0 {
			s.fits = append(s.fits, fit{f.route, f.guesses + 1, f.literals})
		}
	}
	for _, other := range b.others {
		if other.optional {
			s.walk(other, n, f)
		}
	}
	if n == 0 {
		if s.open && f.literals > 0 {
			s.below(b, fit{guesses: f.guesses + 1, literals: f.literals})
		}
		return
	}
	part := s.segments[n-1]
	holed := strings.Contains(part, hole)
	if next := b.literals[part]; next != nil {
		s.walk(next, n-1, fit{guesses: f.guesses, literals: f.literals + 1})
	}
	known, query := strings.CutSuffix(part, hole)
	if query = query && n == len(s.segments); query && b.literals[known] != nil {
		s.walk(b.literals[known], n-1, fit{guesses: f.guesses, literals: f.literals + 1})
	}
	if holed && s.guessing {
		for spelled, next := range b.literals {
			if (!query || spelled != known) && fitsHoles(part, spelled) {
				s.walk(next, n-1, fit{guesses: f.guesses + 1, literals: f.literals})
			}
		}
	}
	for _, other := range b.others {
		switch {
		case other.kind == remainder:
			for left := n - 1; left >= 0; left-- {
				s.walk(other, left, f)
			}
		case holed, other.takes == nil, other.takes.MatchString(part), part[0] == '{', part[0] == ':':
			s.walk(other, n-1, f)
		}
	}
}

// below adds the routes under a branch, whose starts the request does not say.
func (s *search) below(b *branch, f fit) {
	visit := func(next *branch) {
		if s.visits++; s.visits <= maxVisits {
			for _, f.route = range next.routes {
				s.fits = append(s.fits, f)
			}
			s.below(next, f)
		}
	}
	for _, next := range b.literals {
		visit(next)
	}
	for _, next := range b.others {
		visit(next)
	}
}

// fitsHoles reports whether a text can be what a key with holes stands for.
func fitsHoles(key, text string) bool {
	start, key, holed := strings.Cut(key, hole)
	text, ok := strings.CutPrefix(text, start)
	if !holed {
		return ok && text == ""
	}
	for ok {
		part, rest, more := strings.Cut(key, hole)
		if !more {
			return strings.HasSuffix(text, part)
		}
		key = rest
		_, text, ok = strings.Cut(text, part)
	}
	return false
}

// named returns the routes that a name may mean, or none if its holes let it mean more than maxGuesses.
func (t *router) named(name string) []fit {
	var fits []fit
	for _, r := range t.byName[name] {
		fits = append(fits, fit{route: r})
	}
	if len(fits) > 0 {
		return fits
	}
	guesses := 1
	if strings.HasPrefix(name, ".") { // Flask's name in the blueprint at hand
		name, guesses = hole+name, 0
	}
	names := slices.Values(slices.Concat(t.byLastName[lastName(name)], t.byLastName[hole]))
	if lastName(name) == hole {
		names = maps.Keys(t.byName)
	}
	for known := range names {
		routes := t.byName[known]
		if fitsHoles(name, known) || strings.Trim(known, hole) != "" && fitsHoles(known, name) || !routes[0].rooted && strings.HasSuffix(name, ":"+known) {
			for _, r := range routes {
				fits = append(fits, fit{route: r, guesses: guesses})
			}
		}
		if guesses > 0 && len(fits) > maxGuesses {
			return nil
		}
	}
	return fits
}

// belowName returns the URLs that a route's name stands for when more of a path follows it, as in reverse("items") + "7/".
func (t *router) belowName(key string) (urls []string) {
	named, isNamed := strings.CutPrefix(key, nameStart)
	name, rest, _ := strings.Cut(named, nameEnd)
	if more, _, _ := strings.Cut(rest, "?"); !isNamed || strings.Trim(more, hole) == "" || more[0] == '#' {
		return nil
	}
	for _, r := range t.byName[name] {
		url := ""
		if !r.rooted {
			url = hole
		}
		for _, s := range r.segments {
			if url += "/"; s.kind == literal {
				url += s.shown
			} else {
				url += hole
			}
		}
		urls = appendNew(urls, url+rest)
	}
	return urls
}

// alongside returns the routes that have a name or, if none of them takes a method, the others at their paths.
func (t *router) alongside(named []fit, method string) []fit {
	if slices.ContainsFunc(named, func(f fit) bool { return f.takes(method) }) {
		return named
	}
	var fits []fit
	for _, f := range named {
		for _, r := range t.branchOf(f.route).routes {
			fits = append(fits, fit{route: r, guesses: f.guesses})
		}
	}
	return fits
}

// withoutFormat returns the routes that take a request's extension for a format.
func (t *router) withoutFormat(q request) []fit {
	last := len(q.segments) - 1
	if !t.formats || last < 0 || strings.LastIndexByte(q.segments[last], '.') <= 0 {
		return nil
	}
	s := search{request: q, guessing: true}
	s.segments = append(slices.Clone(q.segments[:last]), strings.TrimSuffix(q.segments[last], path.Ext(q.segments[last])))
	s.walk(t.top, last+1, fit{})
	return slices.DeleteFunc(s.fits, func(f fit) bool { return !f.style.Formats })
}

// inLowerCase returns the routes that ignore case, and take a request that has capitals.
func (t *router) inLowerCase(q request) []fit {
	s := search{request: q}
	if s.segments = strings.Split(strings.ToLower(strings.Join(q.segments, "/")), "/"); len(q.segments) == 0 || slices.Equal(s.segments, q.segments) {
		return nil
	}
	s.walk(t.top, len(s.segments), fit{})
	return slices.DeleteFunc(s.fits, func(f fit) bool { return !f.style.IgnoresCase })
}

// asker is the file that a request is made from.
type asker struct {
	path string
	test bool
}

// find returns the routes that take a request, and whether that is certain. Without a method it takes all that a path has.
func (t *router) find(method string, q request, from asker) (routes []*route, sure bool) {
	var fits []fit
	if q.isVague() || q.remote {
		return nil, false
	}
	if q.name != "" {
		fits = t.alongside(t.named(q.name), method)
	} else {
		s := search{request: q}
		s.walk(t.top, len(q.segments), fit{})
		if !slices.ContainsFunc(s.fits, func(f fit) bool { return f.guesses == 0 && f.literals > 0 && !f.test && f.takes(method) }) {
			s = search{request: q, guessing: true}
			s.walk(t.top, len(q.segments), fit{})
		}
		if s.visits > maxVisits {
			return nil, false
		}
		fits = slices.Concat(s.fits, t.withoutFormat(q), t.inLowerCase(q))
	}
	slices.SortFunc(fits, func(a, b fit) int { return cmp.Or(cmp.Compare(a.node.ID, b.node.ID), slices.Compare(a.order, b.order)) })
	fits = slices.DeleteFunc(fits, func(f fit) bool { return f.test && !from.test || !f.takes(method) })
	fits = best(fits, func(f fit) int { return f.visibility(from) })
	// A route that takes all, as a page for what is not found does, counts last.
	fits = best(fits, func(f fit) int { return min(f.literals, 1) })
	fits = best(fits, func(f fit) int { return -f.guesses })
	if q.name == "" {
		fits = best(fits, func(f fit) int {
			last := f.segments[len(f.segments)-1]
			return score((last.shown == "") == q.slash || last.kind == remainder && last.shown == "")
		})
	}
	fits = best(fits, func(f fit) int { return score(f.node.Confidence != domain.Possible) })
	if len(fits) == 0 {
		return nil, false
	}
	if fits[0].guesses == 0 {
		fits = winners(fits, method)
	}
	fits = nearest(fits, from.path, func(f fit) string { return f.node.Site.Path })
	sure = method != hole && (!q.open || from.test)
	for _, f := range fits {
		if !slices.ContainsFunc(routes, func(r *route) bool { return r.node == f.node }) {
			routes = append(routes, f.route)
		}
		sure = sure && f.guesses == 0 && f.node.Confidence != domain.Possible &&
			(f.node == fits[0].node || method == "" && f.node.Path == fits[0].node.Path || f.node.Handler == fits[0].node.Handler)
	}
	return routes, sure
}

func score(good bool) int {
	if good {
		return 1
	}
	return 0
}

func (r *route) takes(method string) bool {
	return method == "" || method == hole || r.method == method || r.method == hole ||
		r.method == anyMethod || method == "HEAD" && r.method == "GET"
}

// visibility prefers the routes of a test's own file to the application's, and those to other tests'.
// The application's routes, as a test in the asker's folder mounts them, count as the application's.
func (r *route) visibility(from asker) int {
	if !r.test || r.tester == path.Dir(from.path) && r.node.Site.Path != from.path {
		return 1
	}
	return 2 * score(r.node.Site.Path == from.path)
}

// winners keeps, of each application, the routes that take precedence.
func winners(fits []fit, method string) []fit {
	type group struct {
		app    int
		method string
	}
	groupOf := func(f fit) group {
		if method == "" || method == hole {
			return group{f.app, f.method}
		}
		return group{app: f.app}
	}
	first := map[group]*route{}
	for _, f := range fits {
		if top := first[groupOf(f)]; top == nil || precedence(f.route, top) < 0 {
			first[groupOf(f)] = f.route
		}
	}
	return slices.DeleteFunc(fits, func(f fit) bool { return precedence(f.route, first[groupOf(f)]) > 0 })
}

// precedence is negative if a takes a request that b fits too. Routes that different files register have no known order.
func precedence(a, b *route) int {
	if !a.style.Specific && !b.style.Specific && a.rooted && (a.app != 0 || a.file == b.file) {
		if a.file == b.file || !slices.Equal(a.order[:len(a.order)-2], b.order[:len(b.order)-2]) {
			return slices.Compare(a.order, b.order)
		}
	}
	return cmp.Or(
		slices.CompareFunc(a.segments, b.segments, func(s, t segment) int { return cmp.Compare(s.kind, t.kind) }),
		cmp.Compare(score(a.method == anyMethod), score(b.method == anyMethod)),
	)
}
