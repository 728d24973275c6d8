package review

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/framework"
)

// findLostKeys reports the code that still asks for a route, a template, a fixture or a job, on
// a line where the earlier state had an answer. An event that nothing hears is no fault.
func (c *comparison) findLostKeys() {
	if c.now.app == nil {
		return
	}
	then, now := c.then.app, c.now.app
	type line struct {
		from domain.SymbolID
		kind framework.Kind
		text uint64
	}
	sources := [...]map[string]*source{{}, {}}
	lineAt := func(state int, from domain.SymbolID, kind framework.Kind, at application.Site) line {
		if sources[state][at.Path] == nil {
			in := [...]*side{c.then, c.now}[state]
			sources[state][at.Path] = &source{side: in, code: string(in.text(at.Path)) + "\n"}
		}
		return line{from, kind, sources[state][at.Path].lineDigest(at.Span)}
	}
	answered, askers := map[line]*application.Edge{}, map[domain.SymbolID]bool{}
	var quiet []application.Ask
	for i := range then.Edges {
		e := &then.Edges[i]
		if key := then.Node(e.To); key != nil && e.Kind <= application.Links && key.Kind != framework.Event && !isSameKey(key, now.Node(e.To)) {
			answered[lineAt(0, e.From, key.Kind, e.Site)], askers[e.From] = e, true
			// Some asks are known only by their answers, as Rails's wines_path is. Others now meet a mere guess, as /tags/{…} may be /tags/merge.
			stillAnswers := func(still *application.Edge) bool { return still.Site == e.Site && still.Confidence >= e.Confidence }
			if key.Kind == framework.Route && !c.past.differs(e.Site.Path) && !slices.ContainsFunc(now.From(e.From), stillAnswers) {
				quiet = append(quiet, application.Ask{Kind: key.Kind, Key: application.Unknown + key.Name, From: e.From, Site: e.Site})
			}
		}
	}
	if len(answered) == 0 {
		return
	}
	type question struct {
		from        domain.SymbolID
		key, method string
	}
	unanswered := map[question]bool{}
	for _, ask := range then.Loose {
		unanswered[question{ask.From, ask.Key, ask.Method}] = true
	}
	supplied := c.mayAddRoutes()
	for _, ask := range slices.Concat(now.Loose, quiet) {
		if !askers[ask.From] || c.broken[fileLine{ask.Site.Path, int(ask.Site.Line)}] && strings.HasPrefix(ask.Key, application.Unknown) || ask.Remote || unanswered[question{ask.From, ask.Key, ask.Method}] {
			continue
		}
		e := answered[lineAt(1, ask.From, ask.Kind, ask.Site)]
		if e == nil {
			continue
		}
		key, fate := then.Node(e.To), "which is gone"
		moved := slices.DeleteFunc(slices.Clone(now.Handled(key.Handler.ID)), func(n *application.Node) bool {
			return key.Handler.Anonymous || n.Kind != key.Kind || isSameKey(n, then.Node(n.ID))
		})
		if len(moved) == 1 {
			if fate = "whose handler is now at " + moved[0].Label(); moved[0].ID == key.ID {
				fate = "which no longer has that name"
			}
		}
		item := Item{ID: ask.From, Path: ask.Site.Path, Name: topLevel}
		if asker, ok := c.now.declared(ask.From); ok {
			item = placeOf(asker).whole().item("")
		}
		item.Path, item.Line, item.Detail = ask.Site.Path, int(ask.Site.Line), "asks for "+key.Label()+", "+fate
		// A library may well have a template or a fixture of the name, which ours only hid, and an edited test may expect the failure.
		_, edited := c.changeOf[item.ID]
		c.addBroken(item, edited || key.Kind != framework.Route || supplied || strings.HasPrefix(strings.TrimPrefix(ask.Key, "/"), application.Unknown) || e.Confidence == domain.Possible)
	}
}

func isSameKey(a, b *application.Node) bool { return b != nil && slices.Equal(a.Aliases, b.Aliases) }

// mayAddRoutes reports whether the changes may offer routes that cannot be seen: there is a new one
// of which a part is unknown, a file that is no code has changed, or code uses more of a library.
func (c *comparison) mayAddRoutes() bool {
	declares := map[fileLine]bool{} // the lines that are known to offer a key
	for _, n := range c.now.app.Nodes {
		if declares[fileLine{n.Site.Path, int(n.Site.Line)}] = true; n.Kind == framework.Route && n.Confidence == domain.Possible && c.then.app.Node(n.ID) == nil {
			return true
		}
	}
	had := map[domain.SymbolID]bool{"": true}
	for _, path := range c.past.paths() {
		for _, ref := range c.then.refs(path) {
			had[ref.Target] = true
		}
	}
	return len(c.Unparsed) > 0 || slices.ContainsFunc(c.past.paths(), func(path string) bool {
		if o := c.now.outline(path); o == nil {
			return c.then.outline(path) == nil && !strings.HasSuffix(path, ".md")
		} else if o.Test {
			return false
		}
		return slices.ContainsFunc(c.now.refs(path), func(ref domain.Ref) bool {
			return !isOurs(ref.Target) && !had[ref.Target] && !declares[fileLine{path, int(ref.Line)}]
		})
	})
}
