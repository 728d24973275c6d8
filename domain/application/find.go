package application

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
	"jarvis/domain/resolve/nearby"
	"jarvis/domain/userinput"
)

// MethodGet is the method of a browser, and of a link.
const MethodGet = "GET"

// Empty is the application of a repository that has none.
var Empty = &Application{routes: newRouter()}

// Role says whether an edge is a call, which makes code run, or a mere reference.
func (a *Application) Role(e *Edge) domain.Role {
	if e.Kind == Links || e.Kind == Gives || e.Kind == Asks && !a.byID[e.To].IsRun() {
		return domain.RoleReference
	}
	return domain.RoleCall
}

// Label is a key as people know it: a route by its name alone, and any other after its kind.
func (n *Node) Label() string {
	if n.Kind == framework.Route {
		return n.Name
	}
	return string(n.Kind) + " " + n.Name
}

// IsRun reports whether asking for a key runs code, where asking for a setting only reads it.
func (n *Node) IsRun() bool {
	return n.Kind != framework.Variable && n.Kind != framework.Setting && n.Kind != framework.Translation
}

// TakesGet reports whether a route answers a GET, as one that is redirected to does.
func (n *Node) TakesGet() bool { return n.Method == MethodGet || n.Method == anyMethod }

// In returns the edges whose sites are in a file.
func (a *Application) In(path string) []Edge {
	first := func(path string) int {
		at, _ := slices.BinarySearchFunc(a.Edges, path, func(e Edge, path string) int { return cmp.Compare(e.Site.Path, path) })
		return at
	}
	return a.Edges[first(path):first(path+"\x00")]
}

// Handled returns the keys that a declaration is the handler of.
func (a *Application) Handled(id domain.SymbolID) (keys []*Node) {
	for _, e := range a.to[id] {
		if e.Kind == Handles {
			keys = domain.AppendNew(keys, a.byID[e.From])
		}
	}
	return keys
}

var typedRoute = regexp.MustCompile(`^(?:([A-Za-z]+|\{…\})\s+)?((?:https?://[^/\s]+|localhost:\d+|\d[\d.]+:\d+)?/\S*|https?://[^/\s]+)$`)

// splitRoute reads a route or a URL as it is typed, with or without its method and its host.
func splitRoute(text string) (method, url string, ok bool) {
	m := typedRoute.FindStringSubmatch(text)
	if m == nil {
		return "", "", false
	}
	if method, url = strings.ToUpper(m[1]), m[2]; !strings.Contains(url, "://") {
		url = url[strings.IndexByte(url, '/'):]
	}
	return method, url, method == "" || method == anyMethod || method == Unknown || slices.Contains(httpMethods, method)
}

// IsRoute reports whether a text has the form of a route or a URL. So has an absolute path.
func IsRoute(text string) bool {
	_, _, ok := splitRoute(text)
	return ok
}

// Find returns the keys that a text means: an id, a name, a route in any framework's spelling, or a URL that a route takes.
func (a *Application) Find(text string) []*Node {
	if n := a.byID[domain.SymbolID(text)]; n != nil {
		return []*Node{n}
	}
	method, url, isRoute := splitRoute(text)
	declared := showPath(parsePath(url))
	var found []*Node
	for i := range a.Nodes {
		switch n := &a.Nodes[i]; {
		case n.Name == text, n.Label() == text, slices.Contains(n.Aliases, text),
			isRoute && (n.Path == declared || n.Path == url) && (method == "" || method == n.Method):
			found = append(found, n)
		}
	}
	if len(found) == 0 && isRoute {
		found, _ = a.Taking(method, url)
	}
	return nearby.Best(found, func(n *Node) int { return domain.OneIf(!n.Test) })
}

// Taking returns the routes that would take a request, whatever its host, and whether that is certain.
// The URL may have Unknown in it, as that of an Ask has.
func (a *Application) Taking(method, url string) (nodes []*Node, sure bool) {
	holed := strings.NewReplacer(Unknown, hole)
	q := parseRequest(holed.Replace(url))
	q.remote = false
	routes, sure := a.routes.find(holed.Replace(method), q, asker{})
	for _, r := range routes {
		nodes = append(nodes, a.byID[r.node.ID])
	}
	return nodes, sure
}

// Nearest returns up to limit routes that are like a URL which none takes, the nearest first.
func (a *Application) Nearest(text string, limit int) []*Node {
	method, url, _ := splitRoute(text)
	typed := parseRequest(url).segments
	var near []*Node
	likeness := map[*Node]int{}
	for i := range a.Nodes {
		if n := &a.Nodes[i]; n.Kind == framework.Route && !n.Test {
			if like, ok := alike(typed, strings.FieldsFunc(n.Path, func(r rune) bool { return r == '/' })); ok {
				likeness[n], near = 2*like+domain.OneIf(n.Method == method), append(near, n)
			}
		}
	}
	slices.SortStableFunc(near, func(m, n *Node) int { return likeness[n] - likeness[m] })
	return near[:min(len(near), limit)]
}

// alike scores a path against the segments of a URL. It reports false if they share no word.
func alike(typed, path []string) (like int, ok bool) {
	for _, segment := range path {
		switch {
		case strings.ContainsAny(segment, "{*"):
			like += 2
		case slices.Contains(typed, segment):
			like, ok = like+8, true
		case slices.ContainsFunc(typed, func(word string) bool {
			_, near := userinput.Distance(strings.ToLower(word), strings.ToLower(segment))
			return near
		}):
			like, ok = like+6, true
		default:
			like -= 2
		}
	}
	return like - 3*max(len(typed)-len(path), len(path)-len(typed)), ok
}

// Doubts returns the asks that could not be worked out, and may be for one of some keys.
func (a *Application) Doubts(keys ...*Node) (asks []Ask) {
	for _, ask := range a.Loose {
		if ask.Vague && slices.ContainsFunc(keys, ask.mayMean) {
			asks = append(asks, ask)
		}
	}
	return asks
}

func (ask Ask) mayMean(n *Node) bool {
	key := strings.ReplaceAll(ask.Key, Unknown, hole)
	switch {
	case ask.Kind != n.Kind:
		return false
	case n.Kind != framework.Route:
		return fitsHoles(key, n.Name)
	case ask.Method != "" && ask.Method != Unknown && ask.Method != n.Method && n.Method != anyMethod:
		return false
	}
	// The parameters of a route stand for anything, so only the text before the first can rule it out.
	start, _, _ := strings.Cut(origin.ReplaceAllString(key, ""), hole)
	literal, _, _ := strings.Cut(n.Path, "{")
	return !strings.HasPrefix(start, "/") || strings.HasPrefix(literal, start) || literal != n.Path && strings.HasPrefix(start, literal)
}
