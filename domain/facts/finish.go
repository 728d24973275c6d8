package facts

import (
	"cmp"
	"slices"
	"strconv"

	"jarvis/domain"
)

// Finish applies lexical scope and returns the facts. The Builder is spent.
func (b *Builder) Finish() *File {
	defer b.releaseScratch()
	f := &File{Outline: b.Header}
	lines := domain.NewLines(b.text)
	lineOf := func(s domain.Span) int32 { return int32(lines.Position(s.Start).Line + 1) }
	p := newPacker(b)

	f.Decls = make([]Decl, len(b.decls))
	values := make([]ExprID, len(b.decls))
	for i, d := range b.decls {
		values[i] = d.Value
		d.Line = lineOf(d.NameSpan)
		p.decl(d)
		f.Decls[i] = *d
	}
	assignIDs(f.Decls)
	for _, binding := range b.bindings {
		binding.Value = p.pack(binding.Value)
		f.Bindings = append(f.Bindings, binding)
	}
	for _, fill := range b.fills {
		if fill = (Fill{p.pack(fill.Slot), p.pack(fill.Function)}); fill.Slot != 0 && fill.Function != 0 {
			f.Fills = append(f.Fills, fill)
		}
	}
	outlined := len(p.exprs)
	f.Uses = slices.Grow(f.Uses, len(b.uses))

	for _, use := range b.uses {
		if !p.use(&use) {
			continue
		}
		if use.Role != domain.RoleBase {
			use.From = b.shown(use.From)
		}
		use.Line = lineOf(use.Span)
		f.Uses = append(f.Uses, use)
	}
	slices.SortStableFunc(f.Uses, func(a, b Use) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	f.Wiring = p.wiring(values, lineOf)
	f.Exprs = slices.Clone(p.exprs[:outlined])
	if len(p.exprs) > outlined {
		f.Body = p.exprs[outlined:]
	}
	if len(f.Uses) == 0 {
		f.Uses = nil
	}
	for i := range f.Problems {
		f.Problems[i].Line = lineOf(f.Problems[i].Span)
	}
	return f
}

// assignIDs numbers namesakes in source order. What stands in a function's body
// comes after all the rest, so that editing a body never renames a symbol
// outside it.
func assignIDs(decls []Decl) {
	type mergeKey struct {
		parent DeclID
		id     string
	}
	var (
		prefix = make([]string, len(decls)) // of the ids of each declaration's children
		first  = make([]DeclID, len(decls)) // the declaration that each one merges into
		inBody = make([]bool, len(decls))
		taken  = make(map[string]int, len(decls))
		merged = map[mergeKey]DeclID{}
	)
	for i := 1; i < len(decls); i++ {
		inBody[i] = inBody[decls[i].Parent] || decls[i].Flags.Has(Local) || decls[i].Kind == domain.KindObject
	}
	for _, bodies := range [...]bool{false, true} {
		for i := 1; i < len(decls); i++ {
			if inBody[i] != bodies {
				continue
			}
			d := &decls[i]
			plain := dotted(dotted(prefix[d.Parent], d.Owner), d.Name)
			key := mergeKey{first[d.Parent], plain}
			first[i] = DeclID(i)
			switch earlier := merged[key]; {
			case d.Flags.Has(Hidden):
				taken[plain+"@"]++
				d.ID, prefix[i] = plain+"@"+strconv.Itoa(taken[plain+"@"]), plain
				continue
			case d.Flags.Has(Merges) && earlier != 0:
				d.ID, first[i] = decls[earlier].ID, earlier
			default:
				d.ID = plain
				if taken[plain]++; taken[plain] > 1 || plain == "" {
					d.ID += "#" + strconv.Itoa(taken[plain])
				}
				if d.Flags.Has(Merges) {
					merged[key] = DeclID(i)
				}
			}
			prefix[i] = d.ID
		}
	}
}

func dotted(prefix, name string) string {
	if prefix == "" || name == "" {
		return prefix + name
	}
	return prefix + "." + name
}
