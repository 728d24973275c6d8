package kotlin

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

func hasModifier(n tree.Node, word string) bool {
	for c := range n.Find("modifiers").Children() {
		if c.Text() == word {
			return true
		}
	}
	return false
}

// define adds a declaration with what its modifiers say.
func (w *walker) define(n, name, body tree.Node, d facts.Decl) (facts.DeclID, bool) {
	at, leading := walk.Site{Node: n, Name: name, Body: body}, true
	for c := range n.Find("modifiers").Children() {
		if leading = leading && c.Kind() == "annotation"; leading {
			at.From = c.Span().End
		}
	}
	var whole domain.Span
	d.Decorators, whole = w.decorators(n)
	switch {
	case w.local:
		d.Flags |= facts.Local
	case hasModifier(n, "private"):
		d.Flags |= facts.Private
	default:
		d.Flags |= facts.Exported
	}
	if hasModifier(n, "abstract") || hasModifier(n, "sealed") || hasModifier(n, "expect") {
		d.Flags |= facts.Abstract
	}
	if d.Kind.IsCallable() && slices.ContainsFunc(d.Decorators, func(name string) bool { return java.MarksTest(name, w.Header.Test) }) {
		d.Flags |= facts.Test
	}
	d.Doc = w.doc(whole.Start)
	id, ok := w.Define(at, d)
	if ok {
		w.Decl(id).Span = whole
	}
	return id, ok
}

// within walks code whose declarations are local, or are members.
func (w *walker) within(local bool, inside func()) {
	outer := w.local
	w.local = local
	inside()
	w.local = outer
}

// initializer walks code that sees the parameters of the primary constructor.
func (w *walker) initializer(inside func()) {
	w.Open()
	for _, p := range w.plain {
		w.Let(p.Name, w.Held(p, java.Array))
	}
	w.within(true, inside)
	w.Close()
}

// parameter walks a parameter, whose modifiers and default the grammar may have put beside it. It returns the default too.
func (w *walker) parameter(n, modifiers, equals tree.Node) (p facts.Param, fallback facts.ExprID) {
	w.Children(modifiers)
	p = facts.Param{Name: walk.Name(n.Find("simple_identifier")), Type: w.typeIn(n)}
	if strings.Contains(modifiers.Text(), "vararg") {
		p.Mode = facts.Variadic
	}
	if equals.Kind() == "=" {
		p.Mode |= facts.Optional
		fallback = w.expect(walk.After(equals), p.Type)
	}
	return p, fallback
}

// parameters walks and binds those of a function, of which the first has a number.
func (w *walker) parameters(n tree.Node, first int) (params []facts.Param) {
	for c := range n.Find("function_value_parameters").Children() {
		if c.Kind() != "parameter" {
			continue
		}
		var modifiers tree.Node
		if c.Prev().Kind() == "parameter_modifiers" {
			modifiers = c.Prev()
		}
		p, fallback := w.parameter(c, modifiers, c.Next())
		w.Let(p.Name, w.Parameter(w.Held(p, java.Array), first+len(params), p.Name, fallback))
		// An override has the defaults of what it overrides.
		if hasModifier(n, "override") || hasModifier(n, "actual") {
			p.Mode |= facts.Optional
		}
		params = append(params, p)
	}
	return params
}

func (w *walker) alias(n tree.Node) {
	if id, ok := w.define(n, n.Find("type_identifier"), tree.Node{}, facts.Decl{Kind: domain.KindAlias, Space: facts.Types}); ok {
		w.InFunction(id, func() {
			w.typeParameters(n)
			w.Decl(id).Type = w.typeIn(n)
		})
	}
}

// extended returns the type before the dot of an extension's name, or no node.
func extended(n tree.Node) tree.Node {
	for c := range n.Children() {
		if kind := c.Kind(); kind == "simple_identifier" || kind == "variable_declaration" || kind == "function_value_parameters" {
			break
		} else if isType(c) {
			return c
		}
	}
	return tree.Node{}
}

// inMember walks the inside of a function or a property, with its receiver if it is an extension.
func (w *walker) inMember(id facts.DeclID, n tree.Node, inside func(d *facts.Decl)) {
	d := w.Decl(id)
	returned := w.InFunction(id, func() {
		w.within(true, func() {
			w.modifiers(n)
			w.typeParameters(n)
			for c := range contextOf(n).Find("function_value_parameters").Children() {
				w.Let(walk.Name(c.Find("simple_identifier")), w.typeIn(c))
			}
			var receivers []walk.Receiver
			if t := extended(n); t.OK() {
				d.Params = []facts.Param{{Name: "this", Type: w.typ(t), Mode: facts.Receiver}}
				receivers = []walk.Receiver{{Label: d.Name, Value: d.Params[0].Type}}
			}
			w.With(func() { inside(d) }, receivers...)
		})
	})
	if d.Type != 0 && d.Value == 0 {
		d.Value = returned
	}
}

func (w *walker) function(n tree.Node) {
	name, body := n.Find("simple_identifier"), n.Find("function_body")
	d := facts.Decl{Kind: domain.KindFunction, Space: facts.Methods}
	switch {
	case n.Kind() == "secondary_constructor" && w.Class != 0:
		name, body = n.Find("constructor"), cmp.Or(n.Find("constructor_delegation_call"), n.Find("{"))
		d.Name, d.Kind, d.Space = w.Decl(w.Class).Name, domain.KindConstructor, jvm.Apart
	case w.Class != 0 && !w.local:
		if d.Kind = domain.KindMethod; !body.OK() {
			d.Flags = facts.Abstract
		}
	}
	if extended(n).OK() {
		d.Space = dispatch.Extension
	}
	id, ok := w.define(n, name, body, d)
	if !ok {
		return
	}
	if alias := javaName(n.Find("modifiers")); alias != "" && w.AtMembers() {
		w.Implied(facts.Decl{Name: jvm.JavaName(alias), Kind: domain.KindField, Space: facts.Values, Value: w.Ref(id)})
	}
	w.inMember(id, n, func(d *facts.Decl) {
		params := w.parameters(n, len(d.Params))
		if slices.Contains(d.Decorators, "Deprecated") && strings.Contains(w.Source[d.Span.Start:d.NameSpan.Start], "HIDDEN") {
			params = []facts.Param{{Mode: facts.ByName}} // so that no call fits
		}
		d.Params = append(d.Params, params...)
		if d.Kind == domain.KindConstructor {
			w.delegation(n.Find("constructor_delegation_call"))
			w.Visit(n.Find("statements"))
			return
		}
		if result := walk.Last(n); isType(result) && result != extended(n) {
			d.Type = w.typ(result)
		} else if colon := n.Find(":"); colon.OK() {
			d.Type = w.typ(nextType(colon))
		} else if !body.Find("=").OK() {
			d.Type = w.Builtin("void")
		}
		d.Value = w.body(body, d.Type)
	})
}

func nextType(n tree.Node) tree.Node {
	for n.OK() && !isType(n) {
		n = n.Next()
	}
	return n
}

// body walks that of a function, and returns its value if it is one expression.
func (w *walker) body(n tree.Node, expected facts.ExprID) facts.ExprID {
	if equals := n.Find("="); equals.OK() {
		return w.expect(walk.After(equals), expected)
	}
	w.Children(n)
	return 0
}

func property(n tree.Node) facts.Decl {
	d := facts.Decl{Kind: domain.KindProperty, Space: facts.Values}
	if hasModifier(n, "const") {
		d.Kind = domain.KindConstant
	} else if n.Find("binding_pattern_kind").Text() == "var" {
		d.Flags = facts.Mutable
	}
	return d
}

func (w *walker) property(n tree.Node) {
	variable := cmp.Or(n.Find("variable_declaration"), n.Find("multi_variable_declaration"))
	if w.local {
		declared := w.typeIn(variable)
		w.bind(variable, walk.Initialized(w.Builder, declared, w.initialValue(n, declared), variable.Next().OK()), declared != 0)
		return
	}
	accessors := slices.DeleteFunc([]tree.Node{n.Find("getter"), n.Find("setter")}, func(c tree.Node) bool { return !c.OK() })
	last := n
	for c := n.Next(); c.IsComment() || c.Kind() == "getter" || c.Kind() == "setter"; c = c.Next() {
		if !c.IsComment() {
			accessors, last = append(accessors, c), c
		}
	}
	d, end := property(n), variable.Next()
	if d.Kind == domain.KindConstant {
		end = tree.Node{}
	} else if extended(n).OK() {
		d.Space = dispatch.Extension
	} else if w.Class == 0 {
		d.Kind = domain.KindVariable
	}
	id, ok := w.define(n, variable.Find("simple_identifier"), end, d)
	if !ok {
		return
	}
	w.Decl(id).Span.End = last.Span().End
	w.inMember(id, n, func(d *facts.Decl) {
		d.Type = w.typeIn(variable)
		w.initializer(func() { d.Value = w.initialValue(n, d.Type) })
		w.Let("field", cmp.Or(d.Type, d.Value))
		for _, accessor := range accessors {
			w.typeIn(accessor)
			w.Let(accessor.Find("parameter_with_optional_type").Child(0).Text(), cmp.Or(d.Type, d.Value))
			d.Value = cmp.Or(d.Value, w.body(accessor.Find("function_body"), d.Type))
		}
	})
}

func (w *walker) initialValue(property tree.Node, expected facts.ExprID) facts.ExprID {
	if delegate := property.Find("property_delegate"); delegate.OK() {
		return w.Argument(w.Children(delegate), "Lazy", 0)
	}
	return w.expect(walk.After(property.Find("=")), expected)
}

// bind gives a value to a variable or, part by part, to several. Walked is set if its type has been.
func (w *walker) bind(variable tree.Node, value facts.ExprID, walked bool) {
	if variable.Kind() != "multi_variable_declaration" {
		if !walked {
			value = cmp.Or(w.typeIn(variable), value)
		}
		w.Let(walk.Name(variable.Find("simple_identifier")), value)
		return
	}
	byName := namedParts.MatchString(variable.Text())
	for i, part := range slices.Collect(variable.Children()) {
		if byName {
			w.Let(walk.Name(part.Child(0)), w.Dot(value, propertyOf(part), facts.Values))
			continue
		}
		entry := w.Applied(w.Member(value, [...]string{"getKey", "getValue"}[min(i, 1)], facts.Methods))
		w.bind(part, w.First(w.Custom(java.OpComponent, value, i), entry), false)
	}
}

// namedParts matches destructuring by the names of properties, as in `(val a, val b = c)`.
var namedParts = regexp.MustCompile(`^\(?\s*va[lr]\s|^\([^()]*=`)

func propertyOf(part tree.Node) tree.Node {
	if part.Find(":").Text() == "=" {
		return part.Child(1)
	}
	return part.Child(0)
}

func (w *walker) delegation(n tree.Node) {
	if keyword := cmp.Or(n.Find("this"), n.Find("super")); keyword.OK() {
		w.Delegate(keyword, w.arguments(n))
	}
}
