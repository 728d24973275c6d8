package cfamily

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

// declKey is equal for the declarations of one thing in a file.
type declKey struct {
	scope, name string
	kind        domain.Kind
	params      string
}

// joinNamesakes makes one symbol of what the branches of a conditional declare
// twice, and turns a prototype into a use of the definition in its own file.
func (w *walker) joinNamesakes() {
	var (
		scopes = make([]string, w.Declared())
		groups = map[declKey][]facts.DeclID{}
		order  []declKey
	)
	for id := facts.DeclID(1); id < w.Declared(); id++ {
		d := w.Decl(id)
		scopes[id] = scopes[d.Parent] + "." + d.Name
		if d.Flags.Has(facts.Hidden|facts.Local) || d.Space == rules.Nameless && d.Kind != domain.KindConstructor || w.Decl(d.Parent).Flags.Has(facts.Hidden) {
			continue
		}
		key := declKey{scopes[d.Parent] + " " + d.Owner, d.Name, d.Kind, w.overload(d)}
		if groups[key] = append(groups[key], id); len(groups[key]) == 2 {
			order = append(order, key)
		}
	}
	merged := map[declKey]bool{} // the builder merges by name alone, so only one group of a name may
	for _, key := range order {
		group := w.withoutPrototypes(groups[key])
		if name := (declKey{scope: key.scope, name: key.name}); len(group) > 1 && !merged[name] {
			merged[name] = true
			for _, id := range group {
				w.Decl(id).Flags |= facts.Merges
			}
		}
	}
}

// overload is what tells a function from others of its name.
func (w *walker) overload(d *facts.Decl) string {
	if !w.cpp || !d.Kind.IsCallable() {
		return ""
	}
	parts := slices.Clone(d.Decorators)
	for _, p := range d.Params {
		parts = append(parts, w.Peek(p.Type).Name)
	}
	if len(d.TypeParams) > 0 && !d.Flags.Has(facts.Shared) { // its conditions may be all that differs
		parts = append(parts, d.Signature)
	}
	return strings.Join(parts, ",")
}

func (w *walker) withoutPrototypes(group []facts.DeclID) []facts.DeclID {
	definitions := slices.DeleteFunc(slices.Clone(group), func(id facts.DeclID) bool { return w.Decl(id).Flags.Has(facts.Forward) })
	if len(definitions) == 0 || !w.Decl(group[0]).Flags.Has(facts.Shared) {
		return group
	}
	d := w.Decl(definitions[0])
	for _, id := range group {
		prototype := w.Decl(id)
		if !prototype.Flags.Has(facts.Forward) {
			continue
		}
		prototype.Flags |= facts.Hidden
		w.UseAs(prototype.NameSpan, prototype.Name, w.Ref(definitions[0]))
		if d.Flags &^= facts.Exported &^ prototype.Flags; d.Doc == "" {
			d.Doc = prototype.Doc
		}
		for i := range min(len(d.Params), len(prototype.Params)) {
			d.Params[i].Mode |= prototype.Params[i].Mode
		}
	}
	return definitions
}
