package review

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// findBroken runs every check for what the changes break. What a check is not sure of, it marks as possible.
func (c *comparison) findBroken() {
	c.findMisfits()
	c.findLostUses()
	c.findHiddenUses()
	c.findIncompleteLiterals()
	c.findStrayPrototypes()
	c.findMismatches()
	c.findLostKeys()
	seen := map[string]bool{}
	c.Broken = slices.DeleteFunc(sorted(c.Broken), func(item Item) bool {
		key := fmt.Sprint(item.Path, ":", item.Line, item.Name, item.Detail)
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

func (c *comparison) addBroken(item Item, possible bool) {
	item.Possible = possible
	c.Broken, c.broken[fileLine{item.Path, item.Line}] = append(c.Broken, item), true
}

// source is a file of one state, whose uses are being checked.
type source struct {
	*side
	*facts.Outline
	refs []domain.Ref

	// These are made when they are first needed.
	facts     *facts.File
	inspector *resolve.Inspector
	code      string
	lexed     *lexer
	spots     []spot // of refs
	bySpot    map[spot]*domain.Ref
}

// source is nil for a file that is no code.
func (s *side) source(path string) *source {
	if o := s.outline(path); o != nil {
		return &source{side: s, Outline: o, refs: s.refs(path)}
	}
	return nil
}

// sourcesWith calls visit for the present files that have one of the keys, and for some others.
func (c *comparison) sourcesWith(keys []domain.Key, others []string, visit func(*source)) {
	var paths []string
	if len(keys) > 0 && c.now.err == nil {
		paths, c.now.err = c.now.World.FilesWith(keys...)
	}
	for _, path := range union(paths, others) {
		if f := c.now.source(path); f != nil {
			visit(f)
		}
	}
}

// rebound returns the files that differ, and those whose uses meant something else.
func (c *comparison) rebound() []string {
	return union(slices.Collect(maps.Keys(c.past.links)), c.past.paths())
}

func (f *source) conventions() *convention.Language { return convention.Of(f.Language) }

func (f *source) item(ref *domain.Ref, format string, args ...any) Item {
	item := place{f.Outline, facts.DeclID(ref.From)}.whole().item(fmt.Sprintf(format, args...))
	item.Line = int(ref.Line)
	return item
}

// use returns the facts of a reference, or nil.
func (f *source) use(ref *domain.Ref) (found *facts.Use) {
	if f.facts == nil {
		if f.facts = get(f.side, f.World.Facts, f.Path); f.facts == nil {
			return nil
		}
	}
	uses := f.facts.Uses
	at, _ := slices.BinarySearchFunc(uses, ref.Span.Start, func(use facts.Use, start int32) int { return cmp.Compare(use.Span.Start, start) })
	for ; at < len(uses) && uses[at].Span.Start == ref.Span.Start; at++ {
		if uses[at].Span == ref.Span && (found == nil || uses[at].Role == ref.Role && found.Role != ref.Role) {
			found = &uses[at]
		}
	}
	return found
}

func (f *source) inspect(ref *domain.Ref) (found resolve.Inspection) {
	use := f.use(ref)
	if use == nil || f.err != nil {
		return resolve.Inspection{Open: true}
	}
	if f.inspector == nil {
		f.inspector = new(f.Resolver.Inspector(f.facts))
	}
	names := &f.conventions().Names
	found, f.err = f.inspector.Inspect(use, names.CatchAlls)
	var implemented []string
	for _, id := range found.Receivers {
		if receiver, ok := f.declared(id); ok && names.BareInterfaces && !receiver.Declaration().Flags.Has(facts.Abstract) {
			_, list, _ := strings.Cut(receiver.Declaration().Signature, " implements ")
			implemented = append(implemented, tokens("", list)...)
		}
	}
	found.Open = found.Open || !found.InModule && ref.Member && names.Bases.MayHave("", ref.Name) || slices.ContainsFunc(found.Bases, func(base domain.SymbolID) bool {
		return names.Bases.MayHave(lastWord(base), ref.Name) && !slices.Contains(implemented, lastWord(base))
	})
	return found
}

// lastWord is the name of a library's symbol without its qualifiers.
func lastWord(id domain.SymbolID) string {
	name, _ := id.Library()
	return name[strings.LastIndexAny(name, `./:\`)+1:]
}

// tokenOf returns the tokens of the file, and the place among them of a reference. That is outside the text for one in a string.
func (f *source) tokenOf(ref *domain.Ref) (*lexer, int) {
	if f.lexed == nil {
		f.lexed = lex(f.Language, string(f.text(f.Path)))
	}
	if at, found := slices.BinarySearch(f.lexed.starts[:len(f.lexed.tokens)], ref.Span.Start); found {
		return f.lexed, at
	}
	return f.lexed, len(f.lexed.tokens) + 2
}

// qualified returns where the path starts that ends in token i.
func (l *lexer) qualified(i int) int {
	for l.is(i-1, ".") && l.token(i-2) != "" && isWord(l.token(i - 2)[0]) {
		i -= 2
	}
	return i
}

// spot finds a use again after the lines around it have changed.
type spot struct {
	holder, name string
	line         uint64 // a digest of its text
	nth          int    // of that name on the line
}

var lineSeed = maphash.MakeSeed()

// lineDigest is the same for the lines that differ only in their spaces.
func (f *source) lineDigest(at domain.Span) uint64 {
	if f.code == "" {
		f.code = string(f.text(f.Path))
	}
	around := lineAround(f.code, at)
	return maphash.String(lineSeed, strings.Join(strings.Fields(f.code[around.Start:around.End]), ""))
}

func (f *source) spot(i int) spot {
	if f.spots == nil {
		var at spot
		counts, holders := map[string]int{}, map[int32]string{}
		for n, ref := range f.refs {
			if n == 0 || ref.Line != f.refs[n-1].Line {
				at.line, counts = f.lineDigest(ref.Span), map[string]int{}
			}
			if n == 0 || ref.Span != f.refs[n-1].Span {
				counts[ref.Name]++
			}
			if holders[ref.From] == "" {
				holders[ref.From] = place{f.Outline, facts.DeclID(ref.From)}.name()
			}
			at.holder, at.name, at.nth = holders[ref.From], ref.Name, counts[ref.Name]
			f.spots = append(f.spots, at)
		}
	}
	return f.spots[i]
}

// earlier returns what reference i of a present file was in this earlier one, or nil if its line is new. Of the
// meanings of one use it takes one of ours, and of several uses that look alike one that was not.
func (f *source) earlier(now *source, i int) *domain.Ref {
	if f == nil {
		return nil
	}
	if f.bySpot == nil {
		f.bySpot = make(map[spot]*domain.Ref, len(f.refs))
		for n := 0; n < len(f.refs); {
			at, meant := f.spot(n), &f.refs[n]
			for ; n < len(f.refs) && f.refs[n].Span == meant.Span; n++ {
				if !isOurs(meant.Target) && f.refs[n].Via != domain.Implied {
					meant = &f.refs[n]
				}
			}
			if f.bySpot[at] == nil || !isOurs(meant.Target) {
				f.bySpot[at] = meant
			}
		}
	}
	return f.bySpot[now.spot(i)]
}

func isOurs(id domain.SymbolID) bool {
	_, _, declared := id.Declaration()
	_, isPackage := id.Package()
	return declared || isPackage
}

func (c *comparison) exists(id domain.SymbolID) bool {
	if c.now.Graph != nil { // which is quicker than an outline
		if _, local, _ := id.Declaration(); local != "" {
			return c.now.Graph.Find(id) != codegraph.None
		}
	}
	_, exists := c.now.Symbol(id)
	return exists
}

// members returns the declarations directly inside another.
func (p place) members() (all []place) {
	for i := int(p.id) + 1; i < len(p.Decls); i++ {
		if p.Decls[i].Parent == p.id {
			all = append(all, place{p.Outline, facts.DeclID(i)})
		}
	}
	return all
}
