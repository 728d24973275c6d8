package java

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/adapters/syntax/walk"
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

func (w *walker) hiddenMethod(parent facts.DeclID, name string, flags facts.Flags, result facts.ExprID, params ...facts.ExprID) {
	d := facts.Decl{Name: name, Kind: domain.KindMethod, Space: facts.Methods, Flags: flags, Type: result}
	for _, param := range params {
		d.Params = append(d.Params, facts.Param{Type: param})
	}
	w.hidden(parent, d)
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

func (w *walker) lombokAccessors(c *class) {
	self := w.instanceOf(c.id)
	for _, f := range c.fields {
		d := w.Decl(f.id)
		wanted := func(annotations ...string) bool {
			if own := f.modifiers.annotation(annotations[0]); own.OK() {
				return !strings.Contains(own.Text(), "NONE")
			}
			return c.modifiers.has(annotations...) && !d.Flags.Has(facts.Static)
		}
		add := func(name string, result facts.ExprID, params ...facts.ExprID) {
			if w.written(c, name, len(params)) == 0 {
				w.hiddenMethod(c.id, name, d.Flags&facts.Static, result, params...)
			}
		}
		getter, setter := w.accessorNames(c, f)
		if wanted("Getter", "Data", "Value") {
			add(getter, d.Type)
		}
		if wanted("Setter", "Data") && !f.modifiers.final {
			add(setter, self, d.Type) // where setters do not chain, nothing uses the result
		}
		if wanted("With") {
			add("with"+upperFirst(d.Name), self, d.Type)
		}
	}
}

func (w *walker) accessorNames(c *class, f field) (getter, setter string) {
	d := w.Decl(f.id)
	options := f.modifiers.annotation("Accessors").Text() + c.modifiers.annotation("Accessors").Text()
	if strings.Contains(strings.ReplaceAll(options, " ", ""), "fluent=true") {
		return d.Name, d.Name
	}
	stem := upperFirst(d.Name)
	if w.Peek(d.Type).Name != "boolean" {
		return "get" + stem, "set" + stem
	}
	if rest, ok := strings.CutPrefix(d.Name, "is"); ok && walk.Capitalized(rest) {
		stem = rest
	}
	return "is" + stem, "set" + stem
}

func upperFirst(name string) string {
	r, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(r)) + name[size:]
}

func (w *walker) lombokConstructors(c *class) {
	var all, required []facts.Param
	for _, f := range c.fields {
		d := w.Decl(f.id)
		if d.Flags.Has(facts.Static) || f.modifiers.final && f.initialized {
			continue
		}
		all = append(all, facts.Param{Name: d.Name, Type: d.Type})
		if !f.initialized && (f.modifiers.final || f.modifiers.has("NonNull")) {
			required = append(required, all[len(all)-1])
		}
	}
	if c.modifiers.has("AllArgsConstructor") {
		w.hiddenConstructor(c, all)
	}
	if c.modifiers.has("RequiredArgsConstructor") {
		w.hiddenConstructor(c, required)
	}
	if c.modifiers.has("NoArgsConstructor") {
		w.hiddenConstructor(c, nil)
	}
}

// lombokBuilder declares the builder of a class that has none written, in whole or in part.
func (w *walker) lombokBuilder(c *class) {
	name := w.Decl(c.id).Name + "Builder"
	if !c.modifiers.has("Builder") || w.written(c, name, 0) != 0 || w.written(c, "builder", 0) != 0 {
		return
	}
	id := w.hidden(c.id, facts.Decl{Name: name, Kind: domain.KindClass, Space: facts.Types})
	builder := w.instanceOf(id)
	w.hiddenMethod(c.id, "builder", facts.Static, builder)
	w.hiddenMethod(c.id, "toBuilder", 0, builder)
	w.hiddenMethod(id, "build", 0, w.instanceOf(c.id))
	for _, f := range c.fields {
		if d := w.Decl(f.id); !d.Flags.Has(facts.Static) {
			w.hiddenMethod(id, d.Name, 0, builder, d.Type)
		}
	}
}
