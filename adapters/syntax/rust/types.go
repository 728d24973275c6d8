package rust

import (
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
)

// takesAssociated gives the associated type that each of the prelude's traits takes as its argument.
var takesAssociated = map[string]string{
	"Iterator": "Item", "IntoIterator": "Item", "DoubleEndedIterator": "Item", "ExactSizeIterator": "Item", "Future": "Output",
}

// typeName is the name by which the impl blocks of a type are found.
func typeName(n tree.Node) string {
	switch n.Kind() {
	case "generic_type", "reference_type", "pointer_type":
		return typeName(n.Field("type"))
	case "dynamic_type":
		return typeName(n.Field("trait"))
	case "bounded_type":
		return typeName(n.Child(0))
	case "array_type":
		return "slice"
	case "type_identifier", "primitive_type", "scoped_type_identifier":
		return lastName(n)
	case "unit_type", "tuple_type":
		return "tuple"
	}
	return "impl"
}

// typ walks a type and returns a value of it.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "primitive_type":
		return w.Builtin(n.Text())
	case "type_identifier", "scoped_type_identifier", "identifier", "scoped_identifier":
		if n.Text() == "_" {
			return 0
		} else if n.Text() == "Self" {
			return w.self
		}
		return w.Instance(w.path(n, facts.Types))
	case "generic_type", "generic_type_with_turbofish":
		generic, args := w.path(n.Field("type"), facts.Types), w.typeArgs(n)
		if len(args) == 1 && w.Peek(args[0]).Op == facts.OpFunc && slices.Contains([]string{"Box", "Arc", "Rc"}, typeName(n)) {
			return args[0]
		}
		return w.Instance(generic, args...)
	case "reference_type", "pointer_type", "higher_ranked_trait_bound":
		return w.typ(n.Field("type"))
	case "abstract_type", "dynamic_type":
		return w.typ(n.Field("trait"))
	case "bounded_type":
		return w.allOf(w.bounds(n))
	case "array_type":
		w.expr(n.Field("length"), 0)
		return w.Builtin("slice", w.typ(n.Field("element")))
	case "tuple_type":
		elements := w.types(n)
		if len(elements) == 1 && !n.Find(",").OK() {
			return elements[0]
		}
		return w.Tuple(elements...)
	case "function_type":
		result := w.Nothing()
		if n.Field("return_type").OK() {
			result = w.typ(n.Field("return_type"))
		}
		return w.Func(result, w.types(n.Field("parameters"))...)
	case "parameter":
		return w.typ(n.Field("type"))
	case "unit_type", "never_type":
		return w.Nothing()
	}
	w.expr(n, 0)
	return 0
}

// allOf is a value with several bounds. One that can be called is just a function.
func (w *walker) allOf(bounds []facts.ExprID) facts.ExprID {
	if i := slices.IndexFunc(bounds, func(e facts.ExprID) bool { return w.Peek(e).Op == facts.OpFunc }); i >= 0 {
		return bounds[i]
	}
	return w.Union(bounds...)
}

func (w *walker) types(list tree.Node) []facts.ExprID {
	return walk.Each(list, w.typ)
}

// markerTraits add nothing that a value could be asked for.
var markerTraits = []string{"Send", "Sync", "Sized", "Unpin", "Copy"}

func (w *walker) bounds(list tree.Node) []facts.ExprID {
	var bounds []facts.ExprID
	for n := range list.Children() {
		if n.Kind() != "lifetime" && n.Kind() != "removed_trait_bound" && !slices.Contains(markerTraits, n.Text()) {
			bounds = append(bounds, w.typ(n))
		}
	}
	return bounds
}

// typeArgs walks the arguments of a generic type or function.
func (w *walker) typeArgs(generic tree.Node) []facts.ExprID {
	var args []facts.ExprID
	for n := range generic.Field("type_arguments").Children() {
		switch n.Kind() {
		case "lifetime", "trait_bounds":
		case "type_binding":
			if t := w.typ(n.Field("type")); takesAssociated[typeName(generic)] == n.Field("name").Text() {
				args = append(args, t)
			}
		default:
			args = append(args, w.typ(n))
		}
	}
	return args
}

// generics declares an item's type parameters, with the bounds that they have in either place.
func (w *walker) generics(item tree.Node) {
	params := map[string]*facts.Decl{}
	var constraints []tree.Node
	for n := range item.Field("type_parameters").Children() {
		defaultType := n.Field("default_type")
		if n.Kind() == "optional_type_parameter" {
			n = n.Field("name")
		}
		if n.Kind() == "constrained_type_parameter" {
			constraints, n = append(constraints, n), n.Field("left")
		}
		if n.Kind() == "const_parameter" {
			n = n.Field("name")
			w.bind(name(n), 0)
		}
		if (n.Kind() == "type_identifier" || n.Kind() == "identifier") && name(n) != "" {
			params[name(n)] = w.TypeParameter(name(n), w.span(n))
			params[name(n)].Value = w.typ(defaultType)
		}
	}
	for _, n := range slices.AppendSeq(constraints, item.Find("where_clause").Children()) {
		subject, bounds := n.Field("left"), w.bounds(n.Field("bounds"))
		param := params[name(subject)]
		if param == nil {
			// A bound on a parameter of the impl block holds in this function alone.
			outer := w.typ(subject)
			if subject.Kind() == "type_identifier" && subject.Text() != "Self" && len(bounds) > 0 {
				w.Bind(facts.Variable{Name: name(subject), Value: w.allOf(append(bounds, outer)), Space: facts.Types})
			}
			continue
		}
		param.Bases = append(param.Bases, bounds...)
		if f := w.allOf(bounds); w.Peek(f).Op == facts.OpFunc {
			w.Bind(facts.Variable{Name: param.Name, Value: f, Space: facts.Types})
		}
	}
}
