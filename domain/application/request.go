package application

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/resolve/nearby"
)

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
		s := walker{request: q}
		s.walk(t.top, len(q.segments), fit{})
		if !slices.ContainsFunc(s.fits, func(f fit) bool { return f.guesses == 0 && f.literals > 0 && !f.test && f.takes(method) }) {
			s = walker{request: q, guessing: true}
			s.walk(t.top, len(q.segments), fit{})
		}
		if s.visits > maxVisits {
			return nil, false
		}
		fits = slices.Concat(s.fits, t.withoutFormat(q), t.inLowerCase(q))
	}
	slices.SortFunc(fits, func(a, b fit) int { return cmp.Or(cmp.Compare(a.node.ID, b.node.ID), slices.Compare(a.order, b.order)) })
	fits = slices.DeleteFunc(fits, func(f fit) bool { return f.test && !from.test || !f.takes(method) })
	fits = nearby.Best(fits, func(f fit) int { return f.visibility(from) })
	// A route that takes all, as a page for what is not found does, counts last.
	fits = nearby.Best(fits, func(f fit) int { return min(f.literals, 1) })
	fits = nearby.Best(fits, func(f fit) int { return -f.guesses })
	if q.name == "" {
		fits = nearby.Best(fits, func(f fit) int {
			last := f.segments[len(f.segments)-1]
			return domain.OneIf((last.shown == "") == q.slash || last.kind == remainder && last.shown == "")
		})
	}
	fits = nearby.Best(fits, func(f fit) int { return domain.OneIf(f.node.Confidence != domain.Possible) })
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

func (r *route) takes(method string) bool {
	return method == "" || method == hole || r.method == method || r.method == hole ||
		r.method == anyMethod || method == "HEAD" && r.method == "GET"
}

// visibility prefers the routes of a test's own file to the application's, and those to other tests'.
// The application's routes, as a test in the asker's folder mounts them, count as the application's.
func (r *route) visibility(from asker) int {
	if !r.test || r.testFolder == path.Dir(from.path) && r.node.Site.Path != from.path {
		return 1
	}
	return 2 * domain.OneIf(r.node.Site.Path == from.path)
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
		domain.FalseFirst(a.method == anyMethod, b.method == anyMethod),
	)
}
