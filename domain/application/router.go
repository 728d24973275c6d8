package application

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// route is a complete partialRoute, without what it was worked out from.
type route struct {
	node       *Node
	method     string
	segments   []segment
	names      []string
	style      *framework.Framework
	file       string // that offers it
	app        int    // 0 if it is unknown
	order      []int
	test       bool
	testFolder string
	rooted     bool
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

type walker struct {
	request
	fits   []fit
	visits int
	// guessing is set where a hole may stand for any literal segment, which means trying each.
	guessing bool
}

// walk goes on from a branch with the first n segments of the request.
func (s *walker) walk(b *branch, n int, f fit) {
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
func (s *walker) below(b *branch, f fit) {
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
		urls = domain.AppendNew(urls, url+rest)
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
	s := walker{request: q, guessing: true}
	s.segments = append(slices.Clone(q.segments[:last]), strings.TrimSuffix(q.segments[last], path.Ext(q.segments[last])))
	s.walk(t.top, last+1, fit{})
	return slices.DeleteFunc(s.fits, func(f fit) bool { return !f.style.Formats })
}

// inLowerCase returns the routes that ignore case, and take a request that has capitals.
func (t *router) inLowerCase(q request) []fit {
	s := walker{request: q}
	if s.segments = strings.Split(strings.ToLower(strings.Join(q.segments, "/")), "/"); len(q.segments) == 0 || slices.Equal(s.segments, q.segments) {
		return nil
	}
	s.walk(t.top, len(s.segments), fit{})
	return slices.DeleteFunc(s.fits, func(f fit) bool { return !f.style.IgnoresCase })
}
