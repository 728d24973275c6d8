package kotlin

import (
	"cmp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

func (w *walker) class(n tree.Node) {
	name, body := n.Find("type_identifier"), cmp.Or(n.Find("class_body"), n.Find("enum_class_body"))
	d := facts.Decl{Kind: domain.KindClass, Space: facts.Types}
	switch {
	case n.Find("interface").OK():
		d.Kind, d.Flags = domain.KindInterface, facts.Abstract
	case n.Find("enum").OK():
		d.Kind = domain.KindEnum
	case n.Kind() != "class_declaration":
		d.Flags = facts.Static
	}
	if !name.OK() && n.Kind() == "companion_object" {
		name, d.Name = n.Find("companion"), jvm.Companion
	}
	id, ok := w.define(n, name, body, d)
	if !ok {
		return
	}
	if n.Kind() == "companion_object" && w.Decl(id).Name != jvm.Companion {
		w.Implied(facts.Decl{Name: jvm.Companion, Kind: domain.KindAlias, Space: facts.Types, Type: w.Instance(w.Ref(id))})
	}
	w.classBody(id, n, body)
}

// classBody walks the head and the members of a class or of an object with no name.
func (w *walker) classBody(id facts.DeclID, n, body tree.Node) {
	outer := w.plain
	w.plain = nil
	w.InClass(id, func() {
		w.within(false, func() {
			w.InHead(func() {
				w.modifiers(n)
				w.typeParameters(n)
			})
			first := w.Declared()
			w.primaryConstructor(n)
			w.InHead(func() { w.initializer(func() { w.seeingProperties(first, func() { w.bases(n) }) }) })
			if hasModifier(n, "annotation") {
				w.Decl(id).Bases = append(w.Decl(id).Bases, w.Builtin("Annotation"))
			} else if w.Decl(id).Kind == domain.KindEnum {
				w.enumMembers(id)
			}
			w.With(func() { w.Children(body) }, w.receivers()...)
		})
	})
	w.plain = outer
}

// seeingProperties walks code that has in scope the properties declared since first, as the call of a base's constructor has the primary constructor's.
func (w *walker) seeingProperties(first facts.DeclID, inside func()) {
	w.Open()
	defer w.Close()
	for id := first; id < w.Declared(); id++ {
		if d := w.Decl(id); d.Parent == w.Class && d.Kind.IsValue() && !d.Flags.Has(facts.Hidden) {
			w.Bind(facts.Variable{Name: d.Name, Value: w.Ref(id), Space: facts.Values, Symbol: true})
		}
	}
	inside()
}

func (w *walker) receivers() []walk.Receiver {
	return []walk.Receiver{{Value: w.Custom(jvm.OpCompanion, w.This(), 0)}, {Label: w.Decl(w.Class).Name, Value: w.This()}}
}

func (w *walker) typeParameters(n tree.Node) {
	declared := map[string]*facts.Decl{}
	for p := range n.Find("type_parameters").Children() {
		if name := p.Find("type_identifier"); name.Text() != "" {
			declared[name.Text()] = w.TypeParameter(name.Text(), name.Span())
		}
	}
	for _, list := range [...]string{"type_parameters", "type_constraints"} {
		for p := range n.Find(list).Children() {
			if d, bound := declared[p.Find("type_identifier").Text()], w.typeIn(p); d != nil && bound != 0 {
				d.Bases = append(d.Bases, bound)
			}
		}
	}
}

func (w *walker) bases(n tree.Node) {
	for c := range n.Children() {
		if c.Kind() != "delegation_specifier" {
			continue
		}
		switch base := c.Child(0); base.Kind() {
		case "constructor_invocation":
			t := w.typeIn(base)
			w.Base(t)
			if args := w.arguments(base); !strings.HasPrefix(base.Find("value_arguments").Text(), "by") { // or a mended delegate
				w.Invoke(args, walk.Fixed(w.TypeOf(t)), w.New)
			}
		case "explicit_delegation":
			w.Base(w.typeIn(base))
			w.Visit(base.Child(1))
		default:
			w.Base(w.typ(base))
		}
	}
}

func (w *walker) primaryConstructor(class tree.Node) {
	n := class.Find("primary_constructor")
	if !n.OK() {
		return
	}
	w.Children(n.Find("modifiers"))
	var params, copied []facts.Param
	for c := range n.Children() {
		if c.Kind() != "class_parameter" {
			continue
		}
		var p facts.Param
		read := func() {
			w.With(func() { w.initializer(func() { p, _ = w.parameter(c, c.Find("modifiers"), c.Find("=")) }) }, w.receivers()...)
		}
		if !c.Find("binding_pattern_kind").OK() {
			read()
			w.plain = append(w.plain, p)
		} else if id, ok := w.define(c, c.Find("simple_identifier"), c.Find("="), property(c)); ok {
			w.InFunction(id, read)
			w.Decl(id).Type = w.Held(p, java.Array)
		}
		params, copied = append(params, p), append(copied, facts.Param{Name: p.Name, Type: p.Type, Mode: facts.Optional})
	}
	w.Implied(facts.Decl{Name: w.Decl(w.Class).Name, Kind: domain.KindConstructor, Space: jvm.Apart, Flags: facts.Exported, Params: params})
	if hasModifier(class, "data") {
		w.Implied(facts.Decl{Name: "copy", Kind: domain.KindMethod, Space: facts.Methods, Flags: facts.Exported, Params: copied, Type: w.This()})
	}
}

func (w *walker) enumMembers(id facts.DeclID) {
	own := w.Instance(w.Ref(id))
	w.Decl(id).Bases = append(w.Decl(id).Bases, w.Builtin("Enum", own))
	const flags = facts.Exported | facts.Static
	w.Implied(facts.Decl{Name: "entries", Kind: domain.KindField, Space: facts.Values, Flags: flags, Type: w.Builtin("List", own)})
	w.Implied(facts.Decl{Name: "values", Kind: domain.KindMethod, Space: facts.Methods, Flags: flags, Type: w.Builtin(java.Array, own)})
	w.Implied(facts.Decl{Name: "valueOf", Kind: domain.KindMethod, Space: facts.Methods, Flags: flags, Type: own, Params: []facts.Param{{}}})
}

func (w *walker) enumEntry(n tree.Node) {
	body, own := n.Find("class_body"), w.Instance(w.Ref(w.Class))
	id, ok := w.define(n, n.Find("simple_identifier"), body, facts.Decl{Kind: domain.KindEnumMember, Space: facts.Values, Flags: facts.Static, Type: own})
	if !ok {
		return
	}
	w.InFunction(id, func() {
		w.Invoke(w.arguments(n), walk.Fixed(w.TypeOf(own)), w.New)
		if body.OK() {
			object := w.Anonymous(body)
			w.InClass(object, func() {
				name := n.Find("simple_identifier")
				w.Base(w.Instance(w.UseAs(name.Span(), name.Text(), w.TypeOf(own))))
			})
			w.classBody(object, tree.Node{}, body)
		}
	})
}
