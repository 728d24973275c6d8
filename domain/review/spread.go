package review

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

const (
	// maxReached bounds the symbols whose users are looked for.
	maxReached = 4000
	// maxDoubt is the distance beyond which what is only possible is counted and not listed.
	maxDoubt = 2
)

// step is a symbol that the change reaches.
type step struct {
	place
	line     int // of the use that leads to the change
	via      string
	distance int
	possible bool
	// unlisted is set on a stepping stone, which does not itself use what came before.
	unlisted bool
	// named is set when the use is not a sure call, so that running the user need not run the change.
	named bool
}

// wave goes breadth first from the changes to their users: by sure uses, and then by the rest.
type wave struct {
	*comparison
	sure, doubtful []step
	reached        map[domain.SymbolID]bool
	tests          map[domain.SymbolID]step
}

func (c *comparison) spread() {
	w := wave{comparison: c, reached: map[domain.SymbolID]bool{}, tests: map[domain.SymbolID]step{}}
	w.seed()
	w.drain(&w.sure)
	for _, item := range c.Broken {
		w.follow(item.ID, step{distance: 1, possible: item.Possible, unlisted: true})
	}
	w.drain(&w.sure)
	w.drain(&w.doubtful)
	sorted(c.Affected)
	c.listTests(w.tests)
}

func (w *wave) push(s step) {
	switch {
	case w.reached[s.symbol()]:
	case s.possible:
		w.doubtful = append(w.doubtful, s)
	default:
		w.sure = append(w.sure, s)
	}
}

// drain visits a queue, and what the visits add to it, the nearest first.
func (w *wave) drain(queue *[]step) {
	for distance := 0; len(*queue) > 0 && !w.Cut; distance++ {
		var farther []step
		for i := 0; i < len(*queue) && !w.Cut; i++ {
			if s := (*queue)[i]; s.distance > distance {
				farther = append(farther, s)
			} else {
				w.visit(s)
			}
		}
		*queue = farther
	}
}

// follow takes a step to a symbol, if it still exists.
func (w *wave) follow(id domain.SymbolID, s step) {
	if symbol, ok := w.now.Symbol(id); ok && symbol.Outline != nil {
		s.place = placeOf(&symbol).whole()
		w.push(s)
	}
}

// seed starts from what changed, and from what used a symbol that is gone or may no longer be what those uses mean.
func (w *wave) seed() {
	for _, ch := range w.changes {
		if ch.now != nil {
			w.push(step{place: ch.now.place, unlisted: true})
		}
	}
	// The steps to present users, which have their present lines, come first.
	for _, s := range slices.Clone(w.sure) {
		w.visit(s)
	}
	for _, ch := range w.changes {
		if ch.now != nil && !ch.inSignature() {
			continue
		}
		old, _ := w.then.Symbol(ch.then.symbol())
		for _, site := range w.then.Users(&old) {
			if o := w.then.outline(site.Path); o != nil && site.Role != domain.RoleImport {
				s := step{via: ch.then.name(), distance: 1, possible: site.IsPossible(), named: site.Role != domain.RoleCall || site.IsPossible()}
				if !w.past.differs(site.Path) {
					s.line = int(site.Line)
				}
				w.follow(o.Symbol(facts.DeclID(site.From)), s)
			}
		}
	}
}

func (w *wave) visit(s step) {
	if w.reached[s.symbol()] {
		return
	}
	if w.Cut = len(w.reached) >= maxReached; w.Cut {
		return
	}
	w.reached[s.symbol()] = true
	if s.isTestCase() {
		w.tests[s.symbol()] = s
		return
	}
	switch {
	case s.unlisted, s.Test:
	case s.possible && s.distance > maxDoubt:
		w.Remote++
	default:
		item := s.item("uses " + s.via)
		if item.Distance, item.Possible = s.distance, s.possible; s.line > 0 {
			item.Line = s.line
		}
		w.Affected = append(w.Affected, item)
	}
	symbol, _ := w.now.Symbol(s.symbol())
	used := !s.isNamespace() && w.pushUsers(s, &symbol)
	w.pushUnseen(s, &symbol, used)
}

// pushUsers goes on to the users of a symbol. It reports whether a sure one shows how it is
// run. For a method that a library may call, a test that calls it directly does not.
func (w *wave) pushUsers(s step, symbol *xref.Symbol) (used bool) {
	forLibraries := !s.Test && (s.Language == golang || len(w.now.LibraryAncestors(symbol)) > 0)
	for _, site := range w.now.Users(symbol) {
		o := w.now.outline(site.Path)
		if o == nil || !s.spreadsTo(&site, o) {
			continue
		}
		user := place{o, facts.DeclID(site.From)}.whole()
		if user.id == 0 && (o.Language == rust || o.Language == java) {
			continue // nothing runs there
		}
		used = used || !site.IsPossible() && (!forLibraries || !o.Test) && user.symbol() != s.symbol()
		next := step{place: user, line: int(site.Line), via: s.name(), distance: s.distance + 1, possible: s.possible || site.IsPossible()}
		next.unlisted = s.decl().Kind.IsType() && user.ownerName() == s.decl().Name
		next.named = site.Role != domain.RoleCall || next.possible
		if s.id == 0 {
			next.via, next.named, next.possible = s.Path, s.named, true // importing a module runs it, but may not depend on what it does
		}
		w.push(next)
	}
	return used
}

// spreadsTo reports whether a use carries the change on. An import of a symbol
// does not. An import of a module does if the module's top level surely runs the
// change; if it may only have handed it to something, just its own tests are taken.
func (s *step) spreadsTo(site *xref.Site, user *facts.Outline) bool {
	if s.id != 0 {
		return site.Role != domain.RoleImport
	}
	return site.Role == domain.RoleImport && (user.Test || !s.named)
}

// pushUnseen goes on from what runs although nothing names it: the set-up of
// tests, a package's initialisers, and the methods that the language or a library calls.
func (w *wave) pushUnseen(s step, symbol *xref.Symbol, used bool) {
	d := s.decl()
	next := step{distance: s.distance, possible: true, unlisted: true}
	owner, isMember := w.now.declared(w.now.Parent(symbol))
	switch {
	case s.Language == golang && (s.id == 0 && s.distance == 0 && s.Constraint != "" || !isMember && (d.Name == "init" || d.Name == "TestMain")):
		w.selectFiles(s, func(file string) bool { return path.Dir(file) == path.Dir(s.Path) })
	case s.Language == golang && s.id == 0:
	case s.conventions().Tests.Shared.Name(s.Path) && (s.id == 0 || !used && d.Flags.Has(facts.Test)):
		w.selectFiles(s, func(file string) bool { return strings.HasPrefix(file, strings.TrimSuffix(s.Path, path.Base(s.Path))) })
	case s.Test && (s.id == 0 || !used && s.Language != golang && s.holdsTests() || s.isSuite()):
		w.selectFiles(s, func(file string) bool { return file == s.Path })
	case isMember && (d.Kind == domain.KindConstructor || symbol.IsRunByLanguage() || !used && (d.IsFunction() || d.Kind == domain.KindProperty || d.Kind == domain.KindField)):
		next.place = placeOf(owner)
		w.push(next)
	}
}

func (w *wave) selectFiles(from step, wanted func(path string) bool) {
	for _, file := range w.now.world.Files() {
		id := domain.SymbolID(file.Path)
		if _, selected := w.tests[id]; !selected && file.Test && wanted(file.Path) {
			if from.place = (place{w.now.outline(file.Path), 0}); from.Outline != nil && from.holdsTests() {
				w.tests[id] = from
			}
		}
	}
}
