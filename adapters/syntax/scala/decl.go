package scala

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

// list is the prelude's type of a repeated parameter.
const list = "Seq"

// define adds a declaration with what its modifiers and annotations say.
func (w *walker) define(n, name, body tree.Node, d facts.Decl) (facts.DeclID, bool) {
	at, modifiers := walk.Site{Node: n, Name: name, Body: body}, n.Find("modifiers")
	access := modifiers.Find("access_modifier").Text()
	for c := range n.Children() {
		if c.Kind() == "annotation" && !strings.HasPrefix(c.Text(), "@") {
			access = c.Text() // an enum's, which was respelled
		} else if c.Kind() == "annotation" && c.Span().End <= name.Span().Start {
			at.From, d.Decorators = c.Span().End, append(d.Decorators, c.Field("name").Text())
			w.typ(c.Field("name"))
			if java.MarksTest(c.Field("name").Text(), w.Header.Test) {
				d.Flags |= facts.Test
			}
		}
	}
	switch {
	case w.local:
		d.Flags |= facts.Local
	case access == "private" || access == "private[this]":
		d.Flags |= facts.Private
	default:
		d.Flags |= facts.Exported
	}
	if modifiers.Find("abstract").OK() || strings.HasSuffix(n.Kind(), "_declaration") && d.Kind != domain.KindClass {
		d.Flags |= facts.Abstract
	}
	if n.Kind() == "class_definition" && modifiers.Find("implicit").OK() {
		d.Decorators = append(d.Decorators, jvm.Implicit)
	}
	if w.AtMembers() && d.Flags.Has(facts.Exported) && slices.Contains(w.Decl(w.Class).Decorators, jvm.Implicit) {
		d.Flags |= facts.Shared
	}
	return w.Define(at, d)
}

// within walks code whose declarations are local, or are members.
func (w *walker) within(local bool, inside func()) {
	outer, extended := w.local, w.extended
	w.local, w.extended = local, nil
	w.With(inside)
	w.local, w.extended = outer, extended
}

var types = map[string]facts.Decl{
	"class_definition":  {Kind: domain.KindClass, Space: facts.Types},
	"full_enum_case":    {Kind: domain.KindClass, Space: facts.Types},
	"trait_definition":  {Kind: domain.KindInterface, Space: facts.Types, Flags: facts.Abstract},
	"enum_definition":   {Kind: domain.KindEnum, Space: facts.Types},
	"object_definition": {Kind: domain.KindClass, Space: facts.Values, Flags: facts.Static},
	"package_object":    {Kind: domain.KindClass, Space: jvm.Apart, Flags: facts.Static},
}

func (w *walker) class(n tree.Node) {
	body := cmp.Or(n.Field("body"), looseBody(n))
	id, ok := w.define(n, n.Field("name"), body, types[n.Kind()])
	if !ok {
		return
	}
	if d := w.Decl(id); body.OK() {
		d.Span.End = max(d.Span.End, body.Span().End)
	}
	if n.Kind() == "package_object" {
		w.star(w.Module(strings.TrimPrefix(w.Header.Qualifier+"."+w.Decl(id).Name, ".")))
	}
	if n.Kind() == "full_enum_case" && !n.Field("extend").OK() {
		w.Decl(id).Bases = []facts.ExprID{w.Instance(w.Ref(w.Class))}
	}
	w.template(id, body, func() {
		w.InHead(func() { w.typeParameters(n) })
		w.constructor(n)
		w.bases(n.Field("extend"))
	})
}

// looseBody returns the body of a type whose brace is on a line of its own, which the grammar takes for a block after it.
func looseBody(n tree.Node) (body tree.Node) {
	if _, isType := types[n.Kind()]; isType && !n.Field("body").OK() && n.Next().Kind() == "block" {
		return n.Next()
	}
	return body
}

// template walks the head and the members of a type.
func (w *walker) template(id facts.DeclID, body tree.Node, head func()) {
	w.InClass(id, func() {
		w.within(false, func() {
			head()
			w.Receivers = append(w.Receivers, walk.Receiver{Label: w.Decl(id).Name, Value: w.This()})
			w.Children(body)
		})
	})
}

// bases walks the types among a node's children, and the arguments of their constructors.
func (w *walker) bases(n tree.Node) {
	var base facts.ExprID
	for c := range n.Children() {
		switch kind := c.Kind(); {
		case kind == "arguments":
			w.With(func() { w.Invoke(w.arguments(c), walk.Fixed(w.TypeOf(base)), w.New) }, walk.Receiver{Value: w.This()})
		case kind == "refinement":
		case kind == "compound_type":
			w.bases(c)
		case strings.Contains(kind, "type") && kind != "type_parameters":
			w.InHead(func() { base = w.typ(c) })
			w.Base(base)
		}
	}
}

func (w *walker) selfType(n tree.Node) {
	t := w.typ(n.Child(1))
	if w.Let(n.Child(0).Text(), w.This()); t != 0 && len(w.Receivers) > 0 {
		w.Let(n.Child(0).Text(), w.Union(w.This(), t))
		w.Receivers = slices.Insert(w.Receivers, len(w.Receivers)-1, walk.Receiver{Value: t})
	}
}

func (w *walker) typeParameters(n tree.Node) {
	var last *facts.Decl
	var read func(list tree.Node)
	read = func(list tree.Node) {
		for c := range list.Children() {
			switch kind := c.Kind(); {
			case c.FieldName() == "name":
				last = w.TypeParameter(c.Text(), c.Span())
			case kind == "upper_bound" && last != nil:
				last.Bases = append(last.Bases, w.typ(c.Child(0)))
			case strings.HasSuffix(kind, "variant_type_parameter"):
				read(c)
			case kind != "type_parameters":
				w.typ(c)
			}
		}
	}
	read(n.Find("type_parameters"))
}

func isImplicit(list tree.Node) bool { return list.Find("implicit").OK() || list.Find("using").OK() }

func (w *walker) parameter(n tree.Node) facts.Param {
	p := facts.Param{Name: walk.Name(n.Field("name")), Type: w.typ(n.Field("type"))}
	if n.Field("type").Kind() == "repeated_parameter_type" {
		p.Mode = facts.Variadic
	}
	if value := n.Field("default_value"); value.OK() {
		p.Mode |= facts.Optional
		w.expect(value, p.Type)
	}
	return p
}

// constructor declares a class's parameters as its fields.
func (w *walker) constructor(class tree.Node) {
	var params, copied []facts.Param
	first, isCase := class.Field("class_parameters"), class.Find("case").OK() || class.Kind() == "full_enum_case"
	for group := range class.Children() {
		for n := range group.Children() {
			if n.Kind() != "class_parameter" {
				break
			}
			id, ok := w.define(n, n.Field("name"), n.Find("="), facts.Decl{Kind: domain.KindField, Space: facts.Values})
			if !ok {
				continue
			}
			var p facts.Param
			w.InFunction(id, func() { p = w.parameter(n) })
			d := w.Decl(id)
			if d.Type = w.Held(p, list); !isCase && !n.Find("val").OK() && !n.Find("var").OK() {
				d.Flags = facts.Private
			}
			if group == first && !isImplicit(group) {
				params, copied = append(params, p), append(copied, facts.Param{Name: p.Name, Type: p.Type, Mode: facts.Optional})
			}
		}
	}
	if w.Decl(w.Class).Space == facts.Types {
		w.Implied(facts.Decl{Name: "this", Kind: domain.KindConstructor, Space: jvm.Apart, Flags: facts.Exported, Params: params})
	}
	if isCase {
		w.Implied(facts.Decl{Name: "copy", Kind: domain.KindMethod, Space: facts.Methods, Flags: facts.Exported, Params: copied, Type: w.This()})
	}
}

// parameters walks and binds a function's lists of them, and returns those that are not implicit.
func (w *walker) parameters(n tree.Node) (lists [][]facts.Param) {
	for group := range n.Children() {
		if group.Kind() != "parameters" {
			continue
		}
		var params []facts.Param
		for c := range group.Children() {
			p := w.parameter(c)
			if w.Let(p.Name, w.Held(p, list)); n.Find("modifiers").Find("override").OK() {
				p.Mode |= facts.Optional // it has the defaults of what it overrides
			}
			params = append(params, p)
		}
		if !isImplicit(group) {
			lists = append(lists, params)
		}
	}
	return lists
}

func (w *walker) function(n tree.Node) {
	d := facts.Decl{Kind: domain.KindFunction, Space: facts.Methods}
	if n.Field("name").Text() == "this" {
		d.Kind, d.Space = domain.KindConstructor, jvm.Apart
	} else if w.Class != 0 && !w.local {
		d.Kind = domain.KindMethod
	}
	receiver := w.extended
	if receiver != nil {
		d.Space = dispatch.Extension
	}
	id, ok := w.define(n, n.Field("name"), n.Field("body"), d)
	if !ok {
		return
	}
	w.InFunction(id, func() {
		if receiver != nil { // were it Shared itself, its package would not offer it
			w.Implied(facts.Decl{Name: w.Decl(id).Name, Kind: domain.KindObject, Space: jvm.Passed, Flags: facts.Shared})
		}
		w.within(true, func() {
			w.typeParameters(n)
			f, lists := w.Decl(id), w.parameters(n)
			declared := w.typ(n.Field("return_type"))
			result := cmp.Or(declared, w.expect(n.Field("body"), declared))
			for ; len(lists) > 1; lists = lists[:len(lists)-1] {
				result = w.Func(result, language.ParamTypes(lists[len(lists)-1])...)
			}
			f.Params, f.Value = slices.Concat(receiver, slices.Concat(lists...)), result
		})
	})
}

func (w *walker) extension(n tree.Node) {
	w.Open()
	defer w.Close()
	for c := range n.Find("type_parameters").Children() {
		if c.FieldName() == "name" {
			w.Declare(facts.Decl{Name: c.Text(), Kind: domain.KindTypeParameter, Space: facts.Types, Flags: facts.Hidden | facts.Local, Span: c.Span(), NameSpan: c.Span()})
		}
	}
	outer := w.siblings
	w.extended, w.siblings = slices.Concat(w.parameters(n)...), extension{}
	for c := range n.Children() {
		if c.FieldName() == "body" && len(w.extended) > 0 {
			w.siblings = extension{w.extended[0].Type, append(w.siblings.names, walk.Name(c.Field("name")))}
		}
	}
	for c := range n.Children() {
		if c.FieldName() == "body" {
			w.Visit(c)
		}
	}
	w.extended, w.siblings = nil, outer
}

func (w *walker) value(n tree.Node) {
	pattern, value := cmp.Or(n.Field("pattern"), n.Field("name")), n.Field("value")
	read := func() (held facts.ExprID) {
		w.within(true, func() {
			declared := w.typ(n.Field("type"))
			held = cmp.Or(declared, w.expect(value, declared))
		})
		return held
	}
	if w.local {
		if held := read(); pattern.Kind() == "identifier" {
			w.Let(walk.Name(pattern), held)
		} else {
			w.pattern(pattern, held, w.let)
		}
		return
	}
	d := facts.Decl{Kind: domain.KindField, Space: facts.Values}
	if w.Class == 0 {
		d.Kind = domain.KindVariable
	}
	if n.Find("var").OK() {
		d.Flags = facts.Mutable
	}
	if pattern.Kind() != "identifier" {
		w.pattern(pattern, read(), func(name tree.Node, held facts.ExprID) {
			d.Value = held
			w.define(n, name, value, d)
		})
	} else if id, ok := w.define(n, pattern, value, d); ok {
		w.InFunction(id, func() { w.Decl(id).Type = read() })
	}
}

// given declares an instance, which may have no name and members of its own.
func (w *walker) given(n tree.Node) {
	body, d := n.Field("body"), facts.Decl{Kind: domain.KindVariable, Space: facts.Values}
	name, keyword := n.Field("name"), cmp.Or(n.Find("given"), n.Find("def"))
	word := domain.Span{Start: keyword.Span().Start, End: keyword.Span().Start + int32(len("given"))}
	if !name.OK() || word.Contains(name.Span()) {
		head, _, _ := strings.Cut(strings.Replace(n.Field("return_type").Text(), ":", "[", 1), "[")
		name, d.Name = keyword, "given_"+strings.TrimSpace(head)
	}
	if body = cmp.Or(body, n.Field("return_type").Find("refinement")); body.Kind() == "with_template_body" || body.Kind() == "refinement" {
		d.Kind, d.Flags = domain.KindClass, facts.Static
	}
	id, ok := w.define(n, name, body, d)
	if !ok {
		return
	}
	if name == keyword {
		w.Decl(id).NameSpan = word
	}
	if w.AtMembers() {
		w.Implied(facts.Decl{Name: jvm.Givens, Kind: domain.KindField, Space: jvm.Passed, Value: w.Ref(id)})
	}
	head := func() {
		w.typeParameters(n)
		w.parameters(n)
	}
	if d.Kind == domain.KindClass {
		w.template(id, body, func() { head(); w.bases(n) })
		return
	}
	w.InFunction(id, func() {
		head()
		w.Decl(id).Type = w.typ(n.Field("return_type"))
		w.within(true, func() { w.expect(body, w.Decl(id).Type) })
	})
}

func (w *walker) alias(n tree.Node) {
	kind := domain.KindAlias
	if n.Find("opaque_modifier").OK() {
		kind = domain.KindType
	}
	if id, ok := w.define(n, n.Field("name"), tree.Node{}, facts.Decl{Kind: kind, Space: facts.Types}); ok {
		w.InFunction(id, func() {
			w.typeParameters(n)
			d, bound := w.Decl(id), n.Find("upper_bound").Child(0)
			if kind == domain.KindAlias {
				d.Type = w.typ(cmp.Or(n.Field("type"), bound))
			} else if d.Value = w.typ(n.Field("type")); bound.OK() {
				d.Bases = []facts.ExprID{w.typ(bound)}
			}
		})
	}
}
