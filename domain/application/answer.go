package application

import (
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// answer joins the asks to the offers.
func (j *joiner) answer(asks []*end) {
	keys := map[framework.Kind][]string{}
	for _, kind := range framework.Kinds {
		keys[kind] = slices.Sorted(maps.Keys(j.offers[kind]))
		for _, key := range keys[kind] {
			// Any file under a folder of templates may be one, and translations are many. Only those that are asked for are nodes.
			if kind != framework.Template && kind != framework.Translation {
				j.offered(kind, key, j.offers[kind][key])
			}
		}
	}
	// A route's name that is looked up in order to be requested is no link besides.
	requested := map[[2]string]bool{}
	for _, e := range asks {
		for _, key := range e.keys {
			if e.rule.Asks == framework.Route && !e.rule.Link {
				requested[[2]string{e.at.file.Path, parseRequest(key).name}] = true
			}
		}
	}
	for _, e := range asks {
		for _, key := range e.keys {
			switch kind := e.rule.Asks; {
			case kind == framework.Route && j.isSuperseded(e, key):
			case kind != framework.Route:
				j.askKey(e, key, keys[kind])
			case !e.rule.Link || !strings.HasPrefix(key, nameStart) || !requested[[2]string{e.at.file.Path, parseRequest(key).name}]:
				j.askRoute(e, key)
			}
		}
	}
}

// urls returns a request's key after each base URL that its client may have.
func (j *joiner) urls(e *end, key string) []string {
	if below := j.routes.belowName(key); below != nil {
		return below
	}
	if origin.MatchString(key) || strings.HasPrefix(key, nameStart) {
		return []string{key}
	}
	var urls []string
	for _, client := range e.routers {
		for _, s := range j.settings[client.identity] {
			for _, base := range s.keys {
				if client.admits(s.target) && (!s.test || e.test) {
					urls = domain.AppendNew(urls, joinPath(&framework.Framework{}, base, key))
				}
			}
		}
	}
	if urls == nil {
		return []string{key}
	}
	return urls
}

// onlyRoute returns the route that a request, made at a site, is certain to mean, or nil.
func (j *joiner) onlyRoute(e *end, at placed) *Node {
	if e.rule.Asks != framework.Route || len(e.keys) != 1 || len(e.methods) > 1 {
		return nil
	}
	q := parseRequest(j.urls(e, e.keys[0])[0])
	if routes, sure := j.routes.find(orOne(e.methods)[0], q, asker{at.file.Path, e.test}); sure && !q.open {
		return routes[0].node
	}
	return nil
}

// isSuperseded reports whether one of the URLs that a request may have says nothing that another does not: it only
// adds a query, or it lacks the base with which the other meets a route. A client leaves its base off a URL that has a host.
func (j *joiner) isSuperseded(e *end, key string) bool {
	path, _, queried := strings.Cut(key, "?")
	return slices.ContainsFunc(e.keys, func(other string) bool {
		if other, _, _ = strings.Cut(other, "?"); other == path || !strings.HasSuffix(other, path) {
			return queried && slices.Contains(e.keys, path)
		}
		routes, _ := j.routes.find("", parseRequest(other), asker{e.at.file.Path, e.test})
		return len(routes) > 0 && !strings.HasPrefix(other, hole)
	})
}

func (e *end) edgeTo(n *Node, sure bool) Edge {
	edge := Edge{From: e.from(), To: n.ID, Site: e.at.site(), Follows: e.follows}
	if e.rule.Link {
		edge.Kind = Links
	}
	if sure && !e.doubtful {
		edge.Confidence = domain.Resolved
	}
	return edge
}

func (e *end) unmet(key string) Ask {
	return Ask{Kind: e.rule.Asks, Key: shown(key), From: e.from(), Site: e.at.site(), Link: e.rule.Link}
}

func (j *joiner) askRoute(e *end, key string) {
	for _, url := range j.urls(e, key) {
		for _, method := range orOne(e.methods) {
			q := parseRequest(url)
			routes, sure := j.routes.find(method, q, asker{e.at.file.Path, e.test})
			for _, r := range routes {
				j.edges = append(j.edges, e.edgeTo(r.node, sure))
			}
			if len(routes) == 0 && !e.rule.Quiet {
				ask := e.unmet(url)
				ask.Method, ask.Remote = shown(method), q.remote
				// A hole may stand for several segments.
				ask.Vague = !q.remote && (e.doubtful || q.isVague() || strings.Contains(q.name, hole) || strings.HasSuffix(strings.Join(q.segments, "/"), hole))
				j.loose = append(j.loose, ask)
			}
		}
	}
}

// isScoped reports whether, of the offers of one key, only the nearest answers.
func isScoped(kind framework.Kind) bool {
	return kind == framework.Template || kind == framework.Fixture
}

// offered returns the nodes of a key, with the edges of some of its offers.
func (j *joiner) offered(kind framework.Kind, key string, offers []*end) []*Node {
	var nodes []*Node
	for _, e := range offers {
		n := &Node{Kind: kind, Name: shown(key), Site: e.at.site(), Within: e.from(), Test: e.test && isScoped(kind)}
		if !strings.Contains(key, hole) {
			n.Confidence = domain.Resolved
		}
		if isScoped(kind) && len(e.handlers) > 0 {
			n.Handler = handlerOf(e.handlers[0])
		} else if kind == framework.Template {
			n.Handler = Handler{ID: domain.SymbolID(e.at.file.Path), Site: n.Site}
		}
		n = j.place(n)
		nodes = domain.AppendNew(nodes, n)
		edge := Edge{From: n.ID, To: n.Handler.ID, Kind: Handles, Site: e.at.site(), Confidence: domain.Resolved}
		if edge.To == "" && e.rule.Handler == nil {
			edge.From, edge.To, edge.Kind = e.from(), n.ID, Gives
		}
		if edge.To != "" {
			j.edges = append(j.edges, edge)
		}
		for _, v := range e.handlers {
			edge.To = handlerOf(v).ID
			j.edges = append(j.edges, edge)
		}
	}
	return nodes
}

// maxGuesses bounds the offers that a key with holes is taken to mean. One that fits more is vague.
const maxGuesses = 100

func (j *joiner) askKey(e *end, key string, known []string) {
	kind := e.rule.Asks
	if i := slices.IndexFunc(e.others, func(other string) bool { return j.offers[kind][other] != nil }); i >= 0 && j.offers[kind][key] == nil {
		key = e.others[i]
	}
	start, _, holed := strings.Cut(key, hole)
	first, _ := slices.BinarySearch(known, start)
	var fitting []string
	for i := first; i < len(known) && strings.HasPrefix(known[i], start) && (holed || known[i] == key) && strings.Trim(key, hole+" /.:") != ""; i++ {
		if fitsHoles(key, known[i]) {
			fitting = append(fitting, known[i])
		}
	}
	switch {
	case len(fitting) > 0 && len(fitting) <= maxGuesses:
	case holed || isScoped(kind) || kind == framework.Event || kind == framework.Job || kind == framework.Tag:
		ask := e.unmet(key)
		if ask.Vague = holed || e.doubtful; !e.rule.Quiet {
			j.loose = append(j.loose, ask)
		}
		return
	default: // a setting is a key though nothing in the repository sets it
		n := j.place(&Node{Kind: kind, Name: key, Site: e.at.site(), Within: e.from(), Confidence: domain.Resolved})
		j.edges = append(j.edges, e.edgeTo(n, true))
	}
	for _, match := range fitting {
		nodes := []*Node{j.placed[nodeKey{id: domain.KeyID(string(kind), shown(match))}]}
		if isScoped(kind) {
			nodes = j.offered(kind, match, nearest(j.offers[kind][match], e.at.file.Path, func(e *end) string { return e.at.file.Path }))
		} else if nodes[0] == nil {
			nodes = j.offered(kind, match, j.offers[kind][match])
		}
		for _, n := range nodes {
			j.edges = append(j.edges, e.edgeTo(n, !holed && len(nodes) == 1))
		}
	}
}
