package typescript

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// keep says how much of an object literal is declared. Its functions always are.
type keep uint8

const (
	discard keep = iota // nothing reads its value
	hide                // its properties carry types, but are no symbols
	show                // its properties are symbols
)

const (
	// maxProperties bounds the plain properties of a literal that are declared. Beyond it the literal is data.
	maxProperties = 200
	// maxElements bounds the elements of an array that give it a type.
	maxElements = 6
)

func (w *walker) object(n tree.Node, expected facts.ExprID) facts.ExprID {
	mode := w.keep
	active := hasFunctions(n)
	if mode == discard && !active {
		return w.List(0, w.properties(0, n, expected, discard, function{})...)
	}
	owner := w.Current()
	id := w.unnamed(owner, n, domain.KindObject)
	if w.Decl(owner).Kind.IsValue() && w.fn == nil && n.Parent().Kind() != "arguments" {
		w.holders[owner] = id
	}
	if expected == 0 { // it may be given for any type whose members it has
		w.Decl(id).Space = facts.Values
	}
	value := w.objectOf(id)
	f := function{this: value}
	if active && w.isAnnotated(n, expected) {
		w.Enter(id)
		w.Base(expected)
		w.Leave()
	}
	return w.List(value, w.properties(id, n, expected, max(mode, hide), f)...)
}

func hasFunctions(object tree.Node) bool {
	for p := range object.Children() {
		if p.Kind() == "method_definition" || holdsFunction(p.Field("value")) {
			return true
		}
	}
	return false
}

// isAnnotated reports whether a literal's type is written beside it, so that the literal implements that type.
func (w *walker) isAnnotated(n tree.Node, expected facts.ExprID) bool {
	kind := n.Parent().Kind()
	return w.Peek(expected).Op == facts.OpInstance && (kind == "variable_declarator" || kind == "public_field_definition" ||
		kind == "satisfies_expression" || kind == "as_expression")
}

// properties walks the properties of a literal into a holder, which is 0 when they are discarded. It returns them as the fields of a record.
func (w *walker) properties(holder facts.DeclID, n tree.Node, expected facts.ExprID, mode keep, f function) (fields []facts.ExprID) {
	defer w.restore(w.place)
	if holder != 0 {
		w.Enter(holder)
		defer w.Leave()
	}
	count := 0
	for p := range n.Children() {
		if count++; count == maxProperties && holder != 0 {
			mode = discard
			w.Decl(holder).Bases = append(w.Decl(holder).Bases, 0)
		}
		w.keep = mode
		switch p.Kind() {
		case "spread_element":
			value := w.expr(p.Child(0), expected)
			if fields = append(fields, w.Spread(value)); holder != 0 {
				w.Decl(holder).Bases = append([]facts.ExprID{value}, w.Decl(holder).Bases...)
			}
		case "method_definition":
			f.expected, f.doc = w.key(p.Field("name"), expected), w.docOf(p)
			id := w.method(p, head{name: p.Field("name"), whole: p, body: p.Field("body"), flags: facts.Exported}, f)
			fields = append(fields, w.Named(w.Decl(id).Name, w.Ref(id)))
			w.Fill(f.expected, w.Ref(id))
		case "pair":
			key := p.Field("key")
			computed := w.computed(key)
			f.expected = w.key(key, expected)
			if value := w.property(p, key, p.Field("value"), f); computed != 0 {
				fields = append(fields, w.Tuple(computed, value))
			} else {
				name, _ := w.name(key)
				fields = append(fields, w.Named(name, value))
				w.fill(expected, name, p.Field("value"), value)
			}
		case "shorthand_property_identifier":
			w.keep, f.expected = min(mode, hide), 0
			if v, _, local := w.Lookup(w.source(p), facts.Values); local && !v.Symbol {
				w.key(p, expected)
			}
			value := w.property(p, p, p, f)
			fields = append(fields, w.Named(w.source(p), value))
			w.fill(expected, w.source(p), p, value)
		default:
			w.expr(p, 0)
		}
	}
	return fields
}

// fill records that a property's value, if it may be a declared function, is given for a member of the expected type.
func (w *walker) fill(expected facts.ExprID, name string, n tree.Node, value facts.ExprID) {
	if expected == 0 {
		return
	}
	named := n.Kind() == "identifier" || n.Kind() == "shorthand_property_identifier"
	if named {
		v, _, local := w.Lookup(w.source(n), facts.Values)
		named = (!local || v.Symbol) && w.source(n) != strings.ToUpper(w.source(n))
	}
	if named || isFunction(n) {
		w.Fill(w.Member(expected, name, facts.Values), value)
	}
}

// key records that a key names a member of the expected type, and returns that member.
func (w *walker) key(n tree.Node, expected facts.ExprID) facts.ExprID {
	if expected == 0 {
		return 0
	}
	name, span := w.name(n)
	if kind := n.Kind(); kind == "computed_property_name" || kind == "number" || name == "" {
		return w.Builtin(rules.Index, expected, 0)
	}
	member := w.Member(expected, name, facts.Values)
	w.UseAs(span, name, w.Custom(rules.OpKey, member, 0))
	return member
}

// property walks one, and returns its value.
func (w *walker) property(n, key, value tree.Node, f function) facts.ExprID {
	h := head{name: key, whole: n, flags: facts.Exported}
	if key.Kind() == "computed_property_name" && !isFunction(value) {
		h.as, w.keep = rules.Index, min(w.keep, hide)
	}
	if isFunction(value) {
		w.assigned[member{in: w.Current(), name: w.source(key)}] = 0
		return w.Ref(w.define(w.Current(), h, value, domain.KindField, f))
	}
	if value.Kind() == "call_expression" && key.Kind() != "computed_property_name" && holdsFunction(value) {
		h.flags, w.keep = h.flags|facts.Callable, show // a wrapped function is a symbol, as a plain one is
	}
	if w.keep == discard {
		return w.expr(value, f.expected)
	}
	if h.body = signatureEnd(value); w.keep == hide {
		h.flags |= facts.Hidden
	}
	id := w.declare(w.Current(), h, domain.KindField, facts.Values)
	if w.untyped && w.keep == show {
		w.assigned[member{in: w.Current(), name: w.source(key)}] = id
	}
	w.Enter(id)
	if value.Kind() == "string" {
		w.Decl(id).Value = w.spelled(w.literal(value), value)
	} else {
		w.Decl(id).Value = w.expr(value, f.expected)
	}
	w.Leave()
	return w.Decl(id).Value
}

func (w *walker) array(n tree.Node, expected facts.ExprID) facts.ExprID {
	defer w.restore(w.place)
	w.keep = min(w.keep, hide)
	var elements, items []facts.ExprID
	fixed := true
	for c := range n.Children() {
		var value, wanted facts.ExprID
		if expected != 0 {
			wanted = w.Custom(rules.OpElement, expected, 0)
		}
		if c.Kind() == "spread_element" {
			list := w.expr(c.Child(0), expected)
			value, items, fixed = w.Custom(rules.OpElement, list, 0), append(items, w.Spread(list)), false
		} else {
			value = w.expr(c, wanted)
			items = append(items, value)
		}
		if len(elements) < maxElements {
			elements = append(elements, value)
		} else {
			fixed = false
		}
		if c.Kind() == "object" && n.Child(0).Kind() == "object" && len(elements) > 1 {
			// Rows of a table have one shape, and the first speaks for all.
			elements, fixed = elements[:1], false
		}
		if c.Kind() == "object" && !hasFunctions(c) {
			w.keep = discard
		}
	}
	if len(elements) < 2 || !fixed {
		return w.List(w.Builtin("Array", w.anyOf(elements)), items...)
	}
	return w.List(w.tuple(elements), items...)
}

func (w *walker) tuple(elements []facts.ExprID) facts.ExprID {
	return w.Builtin(rules.Tuple, w.Tuple(elements...), w.anyOf(elements))
}

// element walks a JSX element, which calls its component.
func (w *walker) element(n tree.Node) facts.ExprID {
	defer w.restore(w.place)
	w.keep = discard
	tag := n
	if n.Kind() == "jsx_element" {
		tag = n.Field("open_tag")
	}
	var props facts.ExprID
	if component := w.jsxTag(tag.Field("name")); component != 0 {
		if typeArgs := tag.Field("type_arguments"); typeArgs.OK() {
			component = w.Apply(component, w.types(typeArgs)...)
		}
		w.Applied(component)
		props = w.Custom(rules.OpProps, component, 0)
	}
	for c := range tag.Children() {
		if c.Kind() == "jsx_attribute" {
			w.attribute(c, props)
		} else if c.Kind() == "jsx_expression" {
			w.expr(c, 0)
		}
	}
	if n != tag {
		w.children(n, props)
	}
	return w.Builtin("JSX.Element")
}

// jsxTag is the use of a tag's name, or 0 for a tag of the host's.
func (w *walker) jsxTag(name tree.Node) facts.ExprID {
	if text := w.source(name); text == "" || name.Kind() != "member_expression" && 'a' <= text[0] && text[0] <= 'z' {
		return 0
	}
	if name.Kind() == "member_expression" && w.source(name.Field("object")) == "this" {
		return w.memberOf(w.this(), name.Field("property"), facts.Values)
	}
	return w.callee(name)
}

func (w *walker) attribute(n tree.Node, props facts.ExprID) {
	expected := w.key(n.Child(0), props)
	if props == 0 {
		expected = w.Builtin("") // the host calls back with values of its own
	}
	w.expr(n.Child(1), expected)
}

func (w *walker) children(n tree.Node, props facts.ExprID) {
	for c := range n.Children() {
		switch c.Kind() {
		case "jsx_opening_element", "jsx_text":
		case "jsx_closing_element":
			if name := c.Field("name"); name.Kind() == "member_expression" || isCapitalised(w.source(name)) {
				w.expr(name, 0)
			}
		default:
			w.expr(c, w.Member(props, "children", facts.Values))
		}
	}
}
