package overlay

import (
	"slices"
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Apply merges compiler data into the freshly resolved links of a file whose
// content has this hash. The overlay and the outline may be nil.
//
// A binding counts while the file is the one that the compiler saw, its target
// exists, and the resolver still says of its span what it said then.
func Apply(links *domain.Links, o *domain.Overlay, hash domain.Hash, outline *facts.Outline, text []byte, exists func(domain.SymbolID) bool) {
	if links.Overlay = o; o == nil || o.Hash != hash {
		return
	}
	m := merger{sites: NewSites(links.Refs), outline: outline, text: text, lines: domain.NewLines(text), exists: exists}
	m.replaced = make([]bool, len(m.sites))
	asked := map[domain.SymbolID]bool{}
	for _, b := range o.Bindings {
		if _, _, declared := b.Target.Declaration(); declared && !asked[b.Target] {
			asked[b.Target] = true
			links.Asked = append(links.Asked, resolve.DeclKey(b.Target))
		}
		if m.sites.At(b.Span).digest() == b.Answer && int(b.Span.End) <= len(text) && exists(b.Target) {
			m.merge(b)
		}
	}
	if outline == nil || outline.Language == "" {
		links.Asked = append(links.Asked, nameKeys(o)...)
	}
	for i, ref := range m.sites {
		if !m.replaced[i] {
			m.refs = append(m.refs, ref)
		} else if ref.Target == "" && ref.Member { // an edit elsewhere may change its receiver unnoticed
			links.Asked = append(links.Asked, domain.UnknownKey(ref.Name))
		}
	}
	slices.Sort(links.Asked)
	links.Asked = slices.Compact(links.Asked)
	links.Refs = NewSites(m.refs)
}

// nameKeys lets what a file defines be found by name where no outline lists it.
func nameKeys(o *domain.Overlay) []domain.Key {
	var keys []domain.Key
	for _, b := range o.Bindings {
		if b.Role != domain.RoleDefinition {
			continue
		}
		if d := Describe(b.Symbol); d.Nameable && len(d.Names) > 0 {
			keys = append(keys, domain.NameKey(d.Names[len(d.Names)-1]))
		}
	}
	return keys
}

type merger struct {
	sites    Sites
	replaced []bool // for each of sites
	refs     []domain.Ref
	outline  *facts.Outline
	text     []byte
	lines    *domain.Lines
	exists   func(domain.SymbolID) bool
}

func (m *merger) merge(b domain.CompilerBinding) {
	start, end := m.sites.bounds(b.Span)
	site := Site(m.sites[start:end])
	exact := m.exactRef(b, site)
	if !m.add(exact) {
		return
	}
	// A compiler that names the class in `new Cart()` does not deny that the constructor runs.
	namesSpelled := slices.ContainsFunc(site, func(ref domain.Ref) bool { return ref.Via == domain.Spelled && ref.Target == b.Target })
	for i, ref := range site {
		if m.replaced[start+i] || ref.Target != b.Target && (ref.Via != domain.Direct || b.Role == domain.RoleDefinition) {
			continue
		}
		m.replaced[start+i] = true
		if namesSpelled && ref.Target != b.Target && ref.Target != "" {
			ref.Via = domain.Implied
			m.add(ref)
		}
	}
	if class, ok := constructed(b); ok && m.exists(class) && !slices.ContainsFunc(site, func(ref domain.Ref) bool { return ref.Via == domain.Spelled }) {
		exact.Target, exact.Via, exact.Confidence = class, domain.Spelled, domain.Resolved
		m.add(exact)
	}
}

// constructed returns the class whose constructor a binding calls.
func constructed(b domain.CompilerBinding) (domain.SymbolID, bool) {
	path, local, declared := b.Target.Declaration()
	dot := strings.LastIndexByte(local, '.')
	if !declared || dot < 0 || b.Role == domain.RoleDefinition || !mayConstruct(b.Symbol) || !parseSymbol(b.Symbol).isConstructor() {
		return "", false
	}
	return domain.DeclarationID(path, local[:dot]), true
}

// mayConstruct spares most symbols a parse.
func mayConstruct(symbol string) bool {
	return strings.Contains(symbol, "`<") || strings.Contains(symbol, "#init(")
}

// add reports false for a reference that is there already.
func (m *merger) add(ref domain.Ref) bool {
	for i := len(m.refs) - 1; i >= 0 && m.refs[i].Span == ref.Span; i-- {
		if m.refs[i].Target == ref.Target && m.refs[i].Role == ref.Role {
			return false
		}
	}
	m.refs = append(m.refs, ref)
	return true
}

// exactRef takes the target from the compiler, and all else from our own use where there is one.
func (m *merger) exactRef(b domain.CompilerBinding, site Site) domain.Ref {
	ref := domain.Ref{
		Span: b.Span, Line: int32(m.lines.Position(b.Span.Start).Line) + 1,
		Target: b.Target, Role: b.Role, Confidence: domain.Exact,
	}
	if len(site) > 0 && b.Role != domain.RoleDefinition {
		ours := site.main()
		ref.From, ref.Name, ref.Role, ref.Member, ref.Super = ours.From, ours.Name, ours.Role, ours.Member, ours.Super
		return ref
	}
	ref.Name = unquoted(string(m.text[b.Span.Start:b.Span.End]))
	ref.Member = b.Span.Start > 0 && m.text[b.Span.Start-1] == '.'
	if m.outline != nil && b.Span.Start < b.Span.End {
		ref.From = int32(m.outline.Enclosing(b.Span))
	}
	return ref
}

// Exists returns the test of existence that Apply takes. It remembers what it
// has read of world, and is safe for concurrent use. What has no declaration of
// its own (a package, a library's symbol) always exists.
func Exists(world World) func(domain.SymbolID) bool {
	var declared sync.Map // a path to the set of its local ids
	return func(id domain.SymbolID) bool {
		path, local, ok := id.Declaration()
		if !ok {
			return true
		}
		ids, known := declared.Load(path)
		if !known {
			ids, _ = declared.LoadOrStore(path, localIDs(world, path))
		}
		return ids.(map[string]bool)[local]
	}
}

// localIDs takes a file that cannot be read for one that declares nothing, which leaves the resolver's answers.
func localIDs(world World, path string) map[string]bool {
	_, present := world.File(path)
	ids := map[string]bool{"": present}
	if outline, err := world.Outline(path); err == nil && outline != nil {
		for i := range outline.Decls {
			ids[outline.Decls[i].ID] = true
		}
	}
	return ids
}
