package java

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// class is a type whose declaration is being walked.
type class struct {
	id         facts.DeclID
	outer      *class
	superclass facts.ExprID
	modifiers  modifiers
	record     bool
	components []facts.Param
	fields     []field
	members    []facts.DeclID // its methods, constructors and types
}

// field is a field with what decides the members that are generated for it.
type field struct {
	id          facts.DeclID
	modifiers   modifiers
	initialized bool
}

var typeKinds = map[string]domain.Kind{
	"class_declaration":           domain.KindClass,
	"record_declaration":          domain.KindClass,
	"interface_declaration":       domain.KindInterface,
	"annotation_type_declaration": domain.KindInterface,
	"enum_declaration":            domain.KindEnum,
}

// members walks the body of a type, or a whole file.
func (w *walker) members(body tree.Node) {
	for n := range body.Children() {
		switch n.Kind() {
		case "package_declaration":
			w.packageClause(n)
		case "import_declaration":
			w.importClause(n)
		case "module_declaration":
			w.moduleClause(n)
		case "field_declaration", "constant_declaration", "local_variable_declaration": // the last is a field of a compact source file
			w.fields(n)
		case "method_declaration", "annotation_type_element_declaration":
			w.function(n, domain.KindMethod)
		case "constructor_declaration", "compact_constructor_declaration":
			w.function(n, domain.KindConstructor)
		case "enum_constant":
			w.enumConstant(n)
		case "enum_body_declarations", "ERROR":
			w.members(n)
		default:
			if _, isType := typeKinds[n.Kind()]; isType {
				w.typeDeclaration(n, 0)
			} else {
				w.statement(n)
			}
		}
	}
}

// moduleClause records the services that a module-info.java uses and provides.
func (w *walker) moduleClause(n tree.Node) {
	w.Decl(0).Doc = doc(n)
	for directive := range n.Field("body").Children() {
		if kind := directive.Kind(); kind == "uses_module_directive" || kind == "provides_module_directive" {
			for name := range directive.Children() {
				w.typeName(name)
			}
		}
	}
}

func (w *walker) typeDeclaration(n tree.Node, flags facts.Flags) {
	kind, m := typeKinds[n.Kind()], readModifiers(n)
	if kind == domain.KindInterface {
		flags |= facts.Abstract
	}
	id, ok := w.declare(n, n.Field("name"), m, facts.Decl{Kind: kind, Space: facts.Types, Flags: flags})
	if !ok {
		return
	}
	if !flags.Has(facts.Local) {
		w.addMember(id)
	}
	w.enterClass(id)
	w.class.modifiers, w.class.record = m, n.Kind() == "record_declaration"
	w.InHead(func() { w.typeHead(n) })
	w.components(n.Field("parameters"))
	w.classBody(n.Field("body"))
	w.leaveClass()
}

func (w *walker) addMember(id facts.DeclID) {
	if w.class != nil {
		w.class.members = append(w.class.members, id)
	}
}

func (w *walker) enterClass(id facts.DeclID) {
	w.Enter(id)
	w.class = &class{id: id, outer: w.class}
}

func (w *walker) leaveClass() {
	w.generate(w.class)
	w.class = w.class.outer
	w.Leave()
}

func (w *walker) typeHead(n tree.Node) {
	w.decorate(w.class.modifiers)
	w.typeParameters(n.Field("type_parameters"))
	if base := n.Field("superclass").Child(0); base.OK() {
		w.class.superclass = w.typ(base)
		w.Base(w.class.superclass)
	}
	for _, clause := range [...]tree.Node{n.Field("interfaces"), n.Find("extends_interfaces")} {
		for base := range clause.Child(0).Children() {
			w.Base(w.typ(base))
		}
	}
	for subtype := range n.Field("permits").Child(0).Children() {
		w.typ(subtype)
	}
	if d := w.Decl(w.class.id); d.Kind == domain.KindEnum {
		d.Bases = append(d.Bases, w.Builtin("Enum", w.Instance(w.Ref(w.class.id))))
	} else if n.Kind() == "annotation_type_declaration" {
		d.Bases = append(d.Bases, w.Builtin("Annotation"))
	} else if w.class.record {
		d.Bases = append(d.Bases, w.Builtin("Record"))
	}
}

func (w *walker) typeParameters(list tree.Node) {
	for n := range list.Children() {
		name := n.Find("type_identifier")
		if name.Text() == "" {
			continue
		}
		d := w.TypeParameter(name.Text(), name.Span())
		for bound := range n.Find("type_bound").Children() {
			d.Bases = append(d.Bases, w.typ(bound))
		}
		if len(d.Bases) == 0 {
			d.Bases = []facts.ExprID{w.Builtin("Object")}
		}
	}
}

// components declares the fields of a record.
func (w *walker) components(list tree.Node) {
	for n := range list.Children() {
		name, param := w.parameter(n)
		id, ok := w.declare(n, name, readModifiers(n), facts.Decl{Kind: domain.KindField, Space: facts.Values, Type: w.held(param)})
		if ok {
			w.class.components = append(w.class.components, param)
			w.class.fields = append(w.class.fields, field{id: id})
		}
	}
}

// classBody lets a local class's fields hide the variables around it, and walks its members.
func (w *walker) classBody(body tree.Node) {
	for n := range body.Children() {
		if n.Kind() != "field_declaration" {
			continue
		}
		for declarator := range n.Children() {
			name := declarator.Field("name").Text()
			if _, _, hides := w.Lookup(name, facts.Values); hides {
				w.Bind(facts.Variable{Name: name, Space: facts.Values, Symbol: true, Value: w.Member(w.this(), name, facts.Values)})
			}
		}
	}
	w.members(body)
}

// anonymous declares a class without a name, and returns its one instance.
func (w *walker) anonymous(body tree.Node, base facts.ExprID) facts.ExprID {
	start := body.Span().Start
	id := w.Declare(facts.Decl{
		Kind: domain.KindObject, Flags: facts.Hidden | facts.Local, Span: body.Span(), NameSpan: domain.Span{Start: start, End: start},
	})
	w.enterClass(id)
	w.class.superclass = base
	w.Base(base)
	w.classBody(body)
	w.leaveClass()
	return w.Object(id)
}

func (w *walker) enumConstant(n tree.Node) {
	if w.class == nil {
		return
	}
	name, enum := n.Field("name"), w.class.id
	id, ok := w.declare(n, name, readModifiers(n), facts.Decl{
		Kind: domain.KindEnumMember, Space: facts.Values, Flags: facts.Exported | facts.Static, Type: w.Instance(w.Ref(enum)),
	})
	if !ok {
		return
	}
	w.Enter(id)
	defer w.Leave()
	w.decorate(readModifiers(n))
	if list := n.Field("arguments"); list.OK() {
		callee := w.UseAs(name.Span(), name.Text(), w.TypeOf(w.Self(enum)))
		w.Decl(id).Value = w.New(w.Like(callee, w.Ref(enum)), w.arguments(list, callee)...)
	}
	if body := n.Field("body"); body.OK() {
		w.anonymous(body, w.Instance(w.UseAs(name.Span(), name.Text(), w.Ref(enum))))
	}
}

// this is the receiver of the code at hand.
func (w *walker) this() facts.ExprID {
	if w.class == nil {
		return 0
	}
	return w.Self(w.class.id)
}

// enclosing returns the type of this name around the code at hand, or nil.
func (w *walker) enclosing(name string) *class {
	c := w.class
	for c != nil && w.Decl(c.id).Name != name {
		c = c.outer
	}
	return c
}
