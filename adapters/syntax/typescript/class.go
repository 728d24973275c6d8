package typescript

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// merging marks a module's own declaration as one symbol with its namesakes.
func merging(h head) head {
	if !h.flags.Has(facts.Local) {
		h.flags |= facts.Merges
	}
	return h
}

func (w *walker) classDeclaration(parent facts.DeclID, n tree.Node, h head) facts.DeclID {
	if n.Kind() == "abstract_class_declaration" {
		h.flags |= facts.Abstract
	}
	if n.Kind() != "class" {
		h = merging(h)
	}
	id := w.declare(parent, h, domain.KindClass, facts.Types|facts.Values)
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	if own := n.Field("name"); own.OK() && own != h.name {
		w.Bind(facts.Variable{Name: w.source(own), Value: w.Ref(id), Symbol: true})
	}
	if h.whole != n && h.whole.Kind() == "export_statement" {
		w.decorate(id, h.whole)
	}
	w.decorate(id, n)
	w.typeParameters(n.Field("type_parameters"))
	w.docTypeParameters(w.docOf(h.whole))
	for clause := range n.Find("class_heritage").Children() {
		w.heritage(clause, w.docType(w.docOf(h.whole).typeOf("extends")))
	}
	w.class, w.instance, w.ambient, w.fn = id, id, false, nil
	w.members(n.Field("body"))
	return id
}

// heritage walks a clause of supertypes. documented is the base class as a comment gives it, with its type arguments.
func (w *walker) heritage(clause tree.Node, documented facts.ExprID) {
	if clause.Kind() != "extends_clause" {
		for t := range clause.Children() {
			w.Base(w.typ(t))
		}
		return
	}
	base := clause.Field("value")
	args := w.types(clause.Field("type_arguments"))
	if documented != 0 {
		args = w.Peek(documented).Args
	}
	w.Base(w.Instance(w.expr(base, 0), args...))
	// A mixin extends the class that it is given.
	for base.Kind() == "call_expression" {
		if base = base.Field("arguments").Child(0); base.Kind() == "identifier" {
			d := w.Decl(w.Current())
			d.Bases = append(d.Bases, w.Instance(w.quiet(base)))
		}
	}
}

// decorated returns the decorators of a node: its children, or the siblings before it.
func decorated(n tree.Node) []tree.Node {
	var all []tree.Node
	if n.Parent().Kind() == "class_body" {
		for c := n.Prev(); c.Kind() == "decorator" || c.IsComment(); c = c.Prev() {
			all = append(all, c)
		}
		slices.Reverse(all)
	}
	all = slices.AppendSeq(all, n.Children())
	return slices.DeleteFunc(all, func(c tree.Node) bool { return c.Kind() != "decorator" })
}

func decoratorNames(n tree.Node) []string {
	var names []string
	for _, decorator := range decorated(n) {
		name, _, _ := strings.Cut(decorator.Child(0).Text(), "(")
		name, _, _ = strings.Cut(name, "<")
		names = append(names, name)
	}
	return names
}

// decorators walks the decorators of a node, each of which is a call. The subject is 0 for a parameter.
func (w *walker) decorators(n tree.Node, subject facts.DeclID) {
	for _, decorator := range decorated(n) {
		value := w.expr(decorator.Child(0), 0)
		if subject != 0 && value != 0 {
			w.Decorate(subject, value)
		}
		if decorator.Child(0).Kind() != "call_expression" {
			w.Applied(value)
		}
	}
}

// decorate gives the decorators of a node to a declaration.
func (w *walker) decorate(id facts.DeclID, n tree.Node) {
	names := decoratorNames(n)
	if len(names) == 0 {
		return
	}
	d, outer := w.Decl(id), w.keep
	d.Decorators = append(d.Decorators, names...)
	d.Span.Start = min(d.Span.Start, w.span(decorated(n)[0]).Start)
	w.keep = discard
	w.Enter(id)
	w.decorators(n, id)
	for _, decorator := range decorated(n) {
		w.angularView(id, decorator)
	}
	w.Leave()
	w.keep = outer
}

func memberFlags(n tree.Node) facts.Flags {
	flags := facts.Exported
	if n.Find("accessibility_modifier").Text() == "private" || n.Field("name").Kind() == "private_property_identifier" {
		flags = facts.Private
	}
	if n.Find("static").OK() {
		flags |= facts.Static
	}
	if n.Find("?").OK() {
		flags |= facts.Omissible
	}
	if n.Find("abstract").OK() {
		flags |= facts.Abstract
	}
	return flags
}

// members walks the body of a class, an interface or an object type, which is the current declaration.
func (w *walker) members(body tree.Node) {
	if w.untyped {
		for n := range body.Children() {
			name, _ := w.name(n.Field("name"))
			w.assigned[member{w.Current(), name, n.Find("static").OK()}] = 0
		}
	}
	for n := range body.Children() {
		w.Open()
		w.member(n)
		w.Close()
	}
}

func (w *walker) member(n tree.Node) {
	owner := w.Current()
	h := head{name: n.Field("name"), whole: n, body: n.Field("body"), flags: memberFlags(n)}
	this := w.Self(owner)
	if h.flags.Has(facts.Static) {
		this = w.TypeOf(this)
	}
	w.Bind(facts.Variable{Name: "this", Value: this, Space: facts.Values})
	switch n.Kind() {
	case "decorator":
	case "method_definition", "method_signature", "abstract_method_signature":
		w.method(n, h, function{method: true, doc: w.docOf(n)})
	case "public_field_definition", "property_signature":
		w.field(n, h)
	case "call_signature", "construct_signature":
		h = head{whole: n, as: rules.CallMember, flags: facts.Hidden}
		w.function(w.declare(owner, h, domain.KindMethod, facts.Values), n, function{})
	case "index_signature":
		w.typ(n.Field("index_type"))
		h = head{whole: n, as: rules.Index, flags: facts.Hidden}
		w.Decl(w.declare(owner, h, domain.KindField, facts.Values)).Type = w.typ(n.Field("type"))
	case "class_static_block":
		w.statement(n.Field("body"))
	case "ERROR":
		for c := range n.Children() {
			w.member(c)
		}
	default:
		w.inBlock(func() { w.statement(n) })
	}
}

// computed walks a name in brackets. Its text, as in [Symbol.iterator], is the member's name.
func (w *walker) computed(name tree.Node) facts.ExprID {
	if name.Kind() != "computed_property_name" {
		return 0
	}
	return w.expr(name.Child(0), 0)
}

func (w *walker) method(n tree.Node, h head, f function) facts.DeclID {
	w.computed(h.name)
	owner, kind := w.Current(), domain.KindMethod
	switch inClass := w.Decl(owner).Kind == domain.KindClass; {
	case n.Find("get").OK() || n.Find("set").OK():
		kind, h.flags = domain.KindProperty, h.flags|facts.Merges
	case inClass && w.source(h.name) == "constructor":
		kind, h.flags = domain.KindConstructor, h.flags&^facts.Private
	case !inClass && !h.body.OK():
		h.flags |= facts.Abstract
	}
	if w.overloads(n, h) {
		h.flags |= facts.Merges
	}
	id := w.declare(owner, h, kind, facts.Values)
	w.decorate(id, n)
	w.function(id, n, f)
	if d := w.Decl(id); n.Find("set").OK() && len(d.Params) > 0 {
		d.Type, d.Value = d.Params[0].Type, 0
	}
	return id
}

func (w *walker) field(n tree.Node, h head) {
	w.computed(h.name)
	init := n.Field("value")
	if h.body = signatureEnd(init); !n.Find("readonly").OK() && !holdsFunction(init) {
		h.flags |= facts.Mutable
	}
	id := w.declare(w.Current(), h, domain.KindField, facts.Values)
	w.decorate(id, n)
	w.valueDeclaration(id, n.Field("type"), w.docOf(n).typeOf("type"), init)
	if d := w.Decl(id); d.Type == 0 && !n.Field("type").OK() {
		w.assigned[member{w.Current(), d.Name, d.Flags.Has(facts.Static)}] = id
	}
}

func (w *walker) interfaceDeclaration(n tree.Node, h head) {
	id := w.declare(w.Current(), merging(h), domain.KindInterface, facts.Types)
	if w.augments() {
		w.extension(n, w.Decl(id).Name, w.Instance(w.Ref(id)))
	}
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	w.class = id
	w.typeParameters(n.Field("type_parameters"))
	w.heritage(n.Find("extends_type_clause"), 0)
	w.members(h.body)
}

// alias declares a type alias. One of a plain object type holds the members itself.
func (w *walker) alias(n tree.Node, h head) {
	value, kind := n.Field("value"), domain.KindAlias
	if value.Kind() == "object_type" && !isMapped(value) {
		kind, h.body = domain.KindType, value
	}
	id := w.declare(w.Current(), h, kind, facts.Types)
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	w.typeParameters(n.Field("type_parameters"))
	if kind == domain.KindType {
		w.members(value)
	} else {
		w.Decl(id).Type = w.typ(value)
	}
}

func (w *walker) enum(n tree.Node, h head) {
	id := w.declare(w.Current(), merging(h), domain.KindEnum, facts.Types|facts.Values)
	w.Enter(id)
	defer w.Leave()
	for c := range h.body.Children() {
		name := c
		if c.Kind() == "enum_assignment" {
			name = c.Field("name")
		}
		value := w.expr(c.Field("value"), 0)
		item := w.declare(id, head{name: name, whole: c, flags: facts.Static | facts.Exported}, domain.KindEnumMember, 0)
		d := w.Decl(item)
		d.Value = w.Like(w.Builtin(rules.Literal+w.Decl(id).Name+"."+d.Name), value)
		w.Bind(facts.Variable{Name: d.Name, Value: w.Ref(item), Space: facts.Values, Symbol: true})
	}
}
