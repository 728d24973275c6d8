package fragment

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// addImports adds the edges of the imports. The other uses are known by then.
func (l *edgeList) addImports() {
	loading := &l.language.Loading
	bound, passedOn := l.boundNames()
	for i := range l.refs {
		ref := &l.refs[i]
		if ref.Role != domain.RoleImport {
			continue
		}
		from, e := l.holder(ref), edgeOf(ref, Import, l.target(ref.Target))
		library, isLibrary := ref.Target.Library()
		dir, isPackage := ref.Target.Package()
		switch _, local, _ := ref.Target.Declaration(); {
		case isLibrary:
			l.mark(UsesLibraries, l.rules.IsForeign != nil && l.rules.IsForeign(library))
			continue
		case isPackage:
			e.To, e.Flags = l.named(dir), e.Flags|Package
		case ref.Target == "":
			e.To, e.Flags = l.named(ref.Name), e.Flags|Unbound|Possible
			l.mention(Path, ref.Name, from, ref.Line)
		case e.To < 0:
			continue
		case int(e.To) < len(l.Nodes): // of this very file
		case local == "":
			if loading.Bundled && !bound[ref.Name] && !l.discards(ref.Span) {
				e.Flags |= AsValue | when(l.follows(ref.Span, lazyImport) && !l.precedes(ref.Span, thenCall), Member)
			}
		default:
			offered := loading.Bundled && (passedOn[ref.Name] || passedOn[local] || passedOn["default"])
			e.Flags |= when(!l.used[e.To] && !offered && !loading.ImportsItems, Unused)
		}
		l.add(from, e)
	}
}

// boundNames returns the names and specifiers of the imports that give names to the file,
// whose uses are then in plain sight, and the names that the file offers to others.
func (l *edgeList) boundNames() (bound, passedOn convention.Words) {
	bound, passedOn = convention.Words{}, convention.Words{}
	for _, b := range l.facts.Bindings {
		e := &l.facts.Exprs[b.Value]
		if b.Reach&facts.Outside != 0 {
			passedOn[b.Name], passedOn[e.Name] = passedOn[b.Name] || b.Name != "default", true
		}
		for e.Op != facts.OpModule && e.X != 0 {
			e = &l.facts.Exprs[e.X]
		}
		if bound[b.Name] = true; e.Op == facts.OpModule {
			bound[e.Name] = true
		}
	}
	return bound, passedOn
}

// bareImport is a line that loads a module and drops it. A call that is indented may be an argument or a result.
var bareImport = regexp.MustCompile(`^(?:\s*import\s*(?:\{\s*\}\s*from\s*)?["']|(?:require|(?:await |void )?import)\(["'][^"']*["']\);?\s*(?://.*)?$)`)

// What may stand around an import that takes nothing unseen from its module, or only the default export.
var (
	idleImport = regexp.MustCompile(`(?:\btypeof |[mM]ock\(|[{,:]\s*\w+,?\s*\}\s*=\s*await )import\(\s*["']?$`)
	lazyImport = regexp.MustCompile(`(?:(?:\blazy\w*|\bdynamic|\bloadable|AsyncComponent)\(|\bcomponent:)\s*\(\) =>\s*import\(\s*["']?$`)
	// takenApart is a type's name, or a callback that names all that it takes: .then(({ a }) => …), .then(m => m.A) or .then(m => ({ default: m.A })).
	takenApart = regexp.MustCompile(`^["']?\s*\)(?:\.[A-Z]|\s*\.then\(\s*(?:\(\{[\w\s,:]*\}\) =>|\(?\w+\)? => (?:\w+\.[A-Z]\w*|\(\{\s*default: \w+\.\w+,?\s*\}\))\s*\)))`)
	thenCall   = regexp.MustCompile(`^["']?\s*\)\s*\.`)
)

// nearby is how far before or after a name a pattern looks.
const nearby = 80

func (b *builder) follows(at domain.Span, pattern *regexp.Regexp) bool {
	start := min(int(at.Start), len(b.source))
	return pattern.Match(b.source[max(0, start-nearby):start])
}

func (b *builder) precedes(at domain.Span, pattern *regexp.Regexp) bool {
	end := min(int(at.End), len(b.source))
	return pattern.Match(b.source[end:min(end+nearby, len(b.source))])
}

// discards reports whether the module that is named at a span is loaded only to be run, mocked, or taken apart in plain sight.
func (l *edgeList) discards(at domain.Span) bool {
	if l.follows(at, idleImport) || l.precedes(at, takenApart) {
		return true
	}
	const longest = 1000 // of such a line, which keeps a bundle from being read to its end for each import
	before := l.source[:min(int(at.Start), len(l.source))]
	before = before[:bytes.LastIndexAny(before, "\n;")+1]
	line, after, _ := bytes.Cut(l.source[len(before):min(len(before)+longest, len(l.source))], []byte("\n"))
	return bareImport.Match(line) && !bytes.HasPrefix(bytes.TrimLeft(after, " \t"), []byte("."))
}

// addReexports finds what the file offers of other files, or under another name.
func (l *edgeList) addReexports() {
	loading := &l.language.Loading
	l.addImportsIn(loading.Publishes, Reexports)
	l.addImportsIn(loading.Conditional, Variant)
	if loading.Reexports == nil {
		return
	}
	l.Default = l.byID["default"]
	offered := map[facts.ExprID]bool{}
	for i := range l.facts.Bindings {
		b := &l.facts.Bindings[i]
		if b.Reach&facts.Outside == 0 || b.In != 0 || b.Value == 0 || !loading.Reexports(&l.facts.Outline, b) {
			continue
		}
		own, isOwn := int32(0), false
		switch e := &l.facts.Exprs[b.Value]; e.Op {
		case facts.OpDecl:
			own, isOwn = l.first[e.N], true
		case facts.OpName:
			own, isOwn = l.byID[e.Name]
		default:
		}
		if offered[b.Value] = true; isOwn && !l.Nodes[own].Flags.Has(Hidden) {
			l.add(0, Edge{To: own, Kind: Reexports})
			if b.Name == "default" {
				l.Default = own
			}
		}
	}
	for i := 0; i < len(l.facts.Uses) && len(offered) > 0; i++ {
		if use := &l.facts.Uses[i]; offered[use.Expr] && use.Role != domain.RoleCall {
			l.addRefsIn(use.Span, Reexports, func(*domain.Ref) bool { return true })
		}
	}
}

// addImportsIn adds an edge to each thing that the statements which match a pattern import.
func (l *edgeList) addImportsIn(statements *regexp.Regexp, kind Kind) {
	if statements == nil {
		return
	}
	for _, at := range statements.FindAllIndex(l.source, -1) {
		l.addRefsIn(domain.Span{Start: int32(at[0]), End: int32(at[1])}, kind, func(ref *domain.Ref) bool { return ref.Role == domain.RoleImport })
	}
}

// addRefsIn adds an edge from the file to the target of each wanted reference within a span.
func (l *edgeList) addRefsIn(span domain.Span, kind Kind, wanted func(*domain.Ref) bool) {
	for i := l.refFrom(span.Start); i < len(l.refs) && span.Contains(l.refs[i].Span); i++ {
		if to := l.target(l.refs[i].Target); to >= 0 && wanted(&l.refs[i]) {
			l.add(0, Edge{To: to, Line: l.refs[i].Line, Kind: kind})
		}
	}
}

// refFrom returns the index of the first reference that starts at an offset or after it.
func (b *builder) refFrom(offset int32) int {
	at, _ := slices.BinarySearchFunc(b.refs, offset, func(ref domain.Ref, offset int32) int { return cmp.Compare(ref.Span.Start, offset) })
	return at
}
