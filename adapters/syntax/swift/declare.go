package swift

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/swift"
)

var typeKinds = map[string]domain.Kind{
	"class": domain.KindClass, "actor": domain.KindClass, "struct": domain.KindStruct, "enum": domain.KindEnum,
	"protocol": domain.KindInterface, "extension": domain.KindExtension,
}

// typeDeclaration reads a type or an extension.
func (w *walker) typeDeclaration(n tree.Node) {
	name, body, kind := n.Field("name"), n.Field("body"), typeKinds[n.Field("declaration_kind").Text()]
	var extended facts.ExprID
	if kind == domain.KindExtension {
		extended = w.typ(name)
		for part := range n.Field("name").Children() {
			if part.Kind() == "type_identifier" {
				name = part
			}
		}
	}
	d := w.describe(n, name, body)
	d.Kind, d.Space, d.Type = cmp.Or(kind, domain.KindClass), facts.Types, extended
	var access facts.Flags
	switch kind {
	case domain.KindExtension:
		access, d.Flags = d.Flags&(facts.Exported|facts.Private)|facts.Shared, facts.Hidden
		d.Name = cmp.Or(sugar[name.Kind()], d.Name)
		if n.Find("type_constraints").OK() {
			d.Decorators = append(d.Decorators, rules.Conditional)
		}
	case domain.KindInterface:
		access = d.Flags & facts.Exported
	default:
	}
	w.within(n, d, func(id facts.DeclID, d *facts.Decl) {
		w.place = place{holder: id, access: access, inHead: true}
		w.generics(n)
		for child := range n.Children() {
			if child.Kind() == "inheritance_specifier" {
				w.Base(w.typ(child.Child(0)))
			}
		}
		w.inHead = false
		w.statements(body)
	})
}

// generics declares type parameters with their bounds. Those of a type are also its members, for its extensions to find.
func (w *walker) generics(n tree.Node) {
	declared := map[string]*facts.Decl{}
	for p := range n.Find("type_parameters").Children() {
		if name, span := w.name(p.Find("type_identifier")); name != "" {
			declared[name] = w.TypeParameter(name, span)
			if owner := w.Decl(w.Current()); w.Current() == w.holder {
				w.Declare(facts.Decl{
					Name: name, Span: span, NameSpan: span, Kind: domain.KindAlias, Space: facts.Types, Flags: facts.Hidden, Type: owner.TypeParams[len(owner.TypeParams)-1],
				})
			}
		}
	}
	bound := func(name string, to tree.Node) {
		if t := w.typ(to); declared[name] != nil && t != 0 {
			declared[name].Bases = append(declared[name].Bases, t)
		} else if block := w.Decl(w.Current()); block.Kind == domain.KindExtension && t != 0 {
			block.Params = append(block.Params, facts.Param{Name: name, Type: t})
		}
	}
	for p := range n.Find("type_parameters").Children() {
		bound(p.Child(0).Text(), p.Field("name"))
	}
	for c := range n.Find("type_constraints").Children() {
		bound(c.Child(0).Field("constrained_type").Text(), c.Child(0).Field("name"))
	}
}

func (w *walker) alias(n tree.Node) {
	name := n.Field("name")
	d := w.describe(n, name, tree.Node{})
	d.Kind, d.Space = domain.KindAlias, facts.Types
	w.within(n, d, func(_ facts.DeclID, d *facts.Decl) {
		w.generics(n)
		bound, meaning := w.typ(after(n, ":")), w.typ(after(n, "="))
		if d.Type = meaning; n.Kind() == "associatedtype_declaration" {
			d.Type = bound
		}
	})
}

// after returns the first named node after a token among a node's children, but for attributes and modifiers.
func after(n tree.Node, token string) tree.Node {
	next := n.Find(token).Next()
	for next.OK() && next.Kind() != "nil" && (!next.Named() || next.IsComment() || strings.HasSuffix(next.Kind(), "_modifiers")) {
		next = next.Next()
	}
	return next
}

func (w *walker) isRequirement() bool {
	return !w.inCode && w.Decl(w.holder).Kind == domain.KindInterface
}

// function reads a function, a macro, an initializer, a deinitializer or a subscript.
func (w *walker) function(n tree.Node) {
	name, body := n.Field("name"), cmp.Or(n.Field("body"), n.Find("computed_property"), n.Field("definition"))
	kind := domain.KindMethod
	switch {
	case n.Kind() == "init_declaration":
		kind = domain.KindConstructor
	case n.Kind() == "deinit_declaration":
		name = n.Find("deinit")
	case n.Kind() == "subscript_declaration":
		name = n.Find(rules.Subscript)
	case n.Kind() == "macro_declaration":
		name, kind = n.Find("simple_identifier"), domain.KindMacro
	case w.inCode || w.holder == 0:
		kind = domain.KindFunction
	}
	d := w.describe(n, name, body)
	if d.Kind, d.Space = kind, facts.Methods; w.isRequirement() {
		d.Flags |= facts.Abstract
	}
	if kind == domain.KindMacro {
		d.Space = facts.Macros
	}
	if slices.Contains(d.Decorators, "Test") || w.Header.Test && kind == domain.KindMethod && !d.Flags.Has(facts.Private) && !n.Find("parameter").OK() &&
		(strings.HasPrefix(d.Name, "test") || strings.HasPrefix(d.Name, "setUp") || strings.HasPrefix(d.Name, "tearDown")) {
		d.Flags |= facts.Test
	}
	w.within(n, d, func(_ facts.DeclID, d *facts.Decl) {
		w.generics(n)
		d.Params = w.parameters(n)
		if d.Type = w.typ(after(n, "->")); kind == domain.KindConstructor && w.holder != 0 {
			d.Type = w.Self(w.holder)
		}
		if kind != domain.KindMacro {
			w.code(body, d.Type)
		}
	})
}

// code walks a body that gives a value of a type.
func (w *walker) code(body tree.Node, result facts.ExprID) {
	w.inCode, w.result, w.returned = true, result, nil
	w.Bind(facts.Variable{Name: "newValue", Value: result, Space: facts.Values})
	w.Bind(facts.Variable{Name: "oldValue", Value: result, Space: facts.Values})
	w.body(body)
}

func (w *walker) parameters(n tree.Node) []facts.Param {
	var params []facts.Param
	var bound []facts.Variable
	for child := range n.All() {
		if last := len(params) - 1; child.FieldName() == "default_value" && last >= 0 {
			params[last].Mode |= facts.Optional
			w.expr(child, params[last].Type)
		}
		if child.Kind() != "parameter" {
			continue
		}
		inner, _ := w.name(child.Field("name"))
		label, _ := w.name(child.Field("external_name"))
		p := facts.Param{Name: cmp.Or(label, inner), Type: w.typ(after(child, ":")), Mode: facts.ByName}
		if label == "_" || p.Name == "_" || label == "" && n.Kind() == "subscript_declaration" {
			p.Name, p.Mode = inner, 0
		}
		value := p.Type
		if strings.Contains(child.Find("parameter_modifiers").Text(), "@autoclosure") {
			p.Type = w.Peek(p.Type).X
		}
		if child.Find("...").OK() {
			p.Mode, value = p.Mode|facts.Variadic, w.Builtin("Array", value)
		}
		params, bound = append(params, p), append(bound, facts.Variable{Name: inner, Value: value, Space: facts.Values})
	}
	for i := len(params) - 1; i > 0 && w.Peek(params[i].Type).Op != facts.OpFunc && params[i].Mode&facts.Optional != 0; i-- {
		if slices.ContainsFunc(params[:i], func(p facts.Param) bool { return w.Peek(p.Type).Op == facts.OpFunc }) {
			params[i].Mode |= facts.Skipped
		}
	}
	for _, v := range bound { // a default value does not see them
		w.Bind(v)
	}
	return params
}

// binding is one name or pattern of a let or a var.
type binding struct{ pattern, annotation, value, accessors, observers tree.Node }

func bindings(n tree.Node) []binding {
	var all []binding
	for child := range n.All() {
		if child.Kind() == "pattern" {
			all = append(all, binding{pattern: child})
		}
		if len(all) == 0 {
			continue
		}
		switch b := &all[len(all)-1]; {
		case child.FieldName() == "value":
			b.value = cmp.Or(b.value, child)
		case child.Kind() == "type_annotation":
			b.annotation = child
		case child.Kind() == "computed_property":
			b.accessors = child
		case child.Kind() == "willset_didset_block":
			b.observers = child
		}
	}
	for i := len(all) - 2; i >= 0; i-- { // var x, y: Int
		if !all[i].annotation.OK() && !all[i].value.OK() {
			all[i].annotation = all[i+1].annotation
		}
	}
	return all
}

func (w *walker) property(n tree.Node) {
	for _, b := range bindings(n) {
		name := cmp.Or(b.pattern.Field("bound_identifier"), b.pattern.Find("simple_identifier"))
		if w.inCode || !name.OK() {
			t := w.typ(after(b.annotation, ":"))
			w.pattern(b.pattern, cmp.Or(t, w.expr(b.value, t)), true)
			w.statement(cmp.Or(b.accessors, b.observers))
			continue
		}
		end := cmp.Or(b.accessors, b.observers)
		if strings.Contains(b.value.Text(), "\n") {
			end = b.value
		}
		d := w.describe(n, name, end)
		constant := n.Find("value_binding_pattern").Text() == "let"
		switch d.Space = facts.Values; {
		case w.isRequirement():
			d.Kind, d.Flags = domain.KindProperty, d.Flags|facts.Abstract
		case b.accessors.OK():
			d.Kind = domain.KindProperty
		case constant && (w.holder == 0 || d.Flags.Has(facts.Static)):
			d.Kind = domain.KindConstant
		case w.holder == 0:
			d.Kind = domain.KindVariable
		default:
			d.Kind = domain.KindField
		}
		w.within(n, d, func(id facts.DeclID, d *facts.Decl) {
			d.Type, w.inCode = w.typ(after(b.annotation, ":")), true
			d.Value = w.expr(b.value, d.Type)
			w.code(cmp.Or(b.accessors, b.observers), w.Ref(id))
		})
	}
}

// cases declares an enum's cases. One that holds values is a function of them.
func (w *walker) cases(n tree.Node) {
	for name := range n.Children() {
		if name.FieldName() != "name" || name.Kind() != "simple_identifier" || w.holder == 0 {
			continue
		}
		d := w.describe(n, name, tree.Node{})
		d.Kind, d.Space, d.Flags = domain.KindEnumMember, facts.Values, facts.Static|w.Decl(w.holder).Flags&facts.Exported
		w.within(n, d, func(_ facts.DeclID, d *facts.Decl) {
			d.Type = w.Self(w.holder)
			if held := name.Next(); held.Kind() == "enum_type_parameters" {
				var types []facts.ExprID
				for part := range held.Children() {
					if strings.HasSuffix(part.Kind(), "_type") || part.Kind() == "metatype" {
						types = append(types, w.typ(part))
					}
				}
				d.Type = w.Func(d.Type, types...)
			}
		})
	}
}
