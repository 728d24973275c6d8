package java

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// generate declares the members that a type has without their being written.
func (w *walker) generate(c *class) {
	switch self := w.instanceOf(c.id); {
	case c.record:
		w.recordMembers(c)
	case w.Decl(c.id).Kind == domain.KindEnum:
		w.hiddenMethod(c.id, "values", facts.Static, w.array(self))
		w.hiddenMethod(c.id, "valueOf", facts.Static, self, w.Builtin("String"))
	}
	if w.lombok {
		w.lombokAccessors(c)
		w.lombokConstructors(c)
		w.lombokBuilder(c)
		w.lombokLog(c)
	}
}

func (w *walker) instanceOf(id facts.DeclID) facts.ExprID {
	return w.Instance(w.Ref(id), w.Decl(id).TypeParams...)
}

func (w *walker) hidden(parent facts.DeclID, d facts.Decl) facts.DeclID {
	d.Flags |= facts.Hidden | facts.Exported
	d.Span, d.NameSpan = w.Decl(parent).NameSpan, w.Decl(parent).NameSpan
	return w.DeclareIn(parent, d)
}

func (w *walker) hiddenMethod(parent facts.DeclID, name string, flags facts.Flags, result facts.ExprID, params ...facts.ExprID) *facts.Decl {
	d := facts.Decl{Name: name, Kind: domain.KindMethod, Space: facts.Methods, Flags: flags, Type: result}
	for _, param := range params {
		d.Params = append(d.Params, facts.Param{Type: param})
	}
	return w.Decl(w.hidden(parent, d))
}

func (w *walker) hiddenConstructor(c *class, params []facts.Param) {
	w.hidden(c.id, facts.Decl{Name: w.Decl(c.id).Name, Kind: domain.KindConstructor, Space: facts.Methods, Params: params})
}

// written returns the member of this name that takes so many parameters, or 0.
func (w *walker) written(c *class, name string, params int) facts.DeclID {
	for _, id := range c.members {
		if d := w.Decl(id); d.Name == name && len(d.Params) == params {
			return id
		}
	}
	return 0
}

// recordMembers makes each component one symbol with its implicit accessor.
func (w *walker) recordMembers(c *class) {
	for _, f := range c.fields[:len(c.components)] {
		if component := w.Decl(f.id); w.written(c, component.Name, 0) == 0 {
			component.Flags |= facts.Merges | facts.Exported
			accessor := *component
			accessor.Kind, accessor.Space = domain.KindMethod, facts.Methods
			w.DeclareIn(c.id, accessor)
		}
	}
	if !slices.ContainsFunc(c.members, func(id facts.DeclID) bool { return isCanonical(w.Decl(id), c.components) }) {
		w.hiddenConstructor(c, c.components)
	}
}

// isCanonical goes by the parameters' names, which the language requires to be the components'.
func isCanonical(d *facts.Decl, components []facts.Param) bool {
	return d.Kind == domain.KindConstructor &&
		slices.EqualFunc(d.Params, components, func(a, b facts.Param) bool { return a.Name == b.Name })
}
