package typescript

import (
	"slices"
	"strconv"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// maxLiterals bounds the strings of a union that are told apart.
const maxLiterals = 8

func (w *walker) types(list tree.Node) []facts.ExprID {
	return walk.Each(list, w.typ)
}

// typ walks a type and returns a value of it. any and unknown give 0.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "type_identifier", "nested_type_identifier", "member_expression", "call_expression":
		return w.namedType(n, nil)
	case "generic_type":
		return w.namedType(n.Field("name"), w.types(n.Field("type_arguments")))
	case "predefined_type":
		return w.keywordType(w.source(n))
	case "literal_type":
		return w.literal(n.Child(0))
	case "array_type":
		return w.Builtin("Array", w.typ(n.Child(0)))
	case "union_type", "intersection_type":
		return w.unionType(n)
	case "tuple_type":
		return w.tupleType(n)
	case "object_type":
		return w.objectType(n)
	case "function_type", "constructor_type":
		return w.functionType(n)
	case "this_type":
		if w.class == 0 {
			return 0
		}
		return w.Self(w.class)
	case "type_query":
		return w.entity(n.Child(0), facts.Values)
	case "lookup_type":
		return w.lookupType(n)
	case "conditional_type":
		return w.conditionalType(n)
	case "infer_type":
		return w.inferType(n)
	case "type_predicate":
		return w.predicate(n)
	case "required_parameter", "optional_parameter":
		return w.typ(n.Field("type"))
	case "index_type_query", "template_literal_type":
		w.types(n)
		return w.Builtin("String")
	}
	return append(w.types(n), 0)[0] // an annotation, or a modifier around a type
}

func (w *walker) namedType(name tree.Node, args []facts.ExprID) facts.ExprID {
	switch text := w.source(name); {
	case text == "const":
		return 0
	case !w.untyped:
		return w.Instance(w.entity(name, facts.Types), args...)
	case text == "Object" && len(args) > 0:
		return w.Builtin("Record", args...)
	case text == "Object":
		return 0
	}
	// In a comment any value can name a type, and a module stands for what it exports.
	return w.Instance(w.Custom(rules.OpRequire, w.entity(name, 0), 0), args...)
}

func (w *walker) keywordType(keyword string) facts.ExprID {
	switch keyword {
	case "string", "number", "boolean":
		return w.Builtin(typeofTypes[keyword])
	case "symbol", "bigint", "unique symbol":
		return w.Builtin("Number")
	case "void", "never", "null", "undefined":
		return w.Nothing()
	}
	return 0
}

func (w *walker) unionType(n tree.Node) facts.ExprID {
	var parts []tree.Node
	for kind := n.Kind(); n.Kind() == kind; n = n.Child(0) {
		if right := n.Child(1); right.OK() {
			parts = append(parts, right)
		}
	}
	parts = append(parts, n)
	var options []facts.ExprID
	literals := 0
	for _, part := range slices.Backward(parts) {
		if part.Kind() == "literal_type" {
			literals++
		}
		if part.Kind() == "literal_type" && literals > maxLiterals {
			options = append(options, w.primitive(part.Child(0)))
		} else {
			options = append(options, w.typ(part))
		}
	}
	return w.Union(options...)
}

func (w *walker) tupleType(n tree.Node) facts.ExprID {
	var elements []facts.ExprID
	fixed := true
	for c := range n.Children() {
		element := w.typ(c)
		if c.Kind() == "rest_type" || c.Field("name").Kind() == "rest_pattern" {
			element, fixed = w.Custom(rules.OpElement, element, 0), false
		}
		elements = append(elements, element)
	}
	if !fixed {
		return w.Builtin("Array", w.anyOf(elements))
	}
	return w.tuple(elements)
}

func (w *walker) functionType(n tree.Node) facts.ExprID {
	if n.Field("type_parameters").OK() {
		return w.hiddenFunction(n, function{})
	}
	defer w.restore(w.place)
	w.Open()
	defer w.Close()
	params, result, _ := w.callable(n, function{})
	types := language.ParamTypes(params)
	if w.thisParam != 0 {
		types = append(types, w.Builtin(rules.This, w.thisParam))
	}
	return w.Func(result, types...)
}

func isMapped(object tree.Node) bool { return object.Child(0).Find("mapped_type_clause").OK() }

func (w *walker) objectType(n tree.Node) facts.ExprID {
	switch {
	case !n.Child(0).OK():
		return w.Builtin("Object")
	case isMapped(n):
		return w.mappedType(n.Child(0))
	}
	id := w.unnamed(w.Current(), n, domain.KindObject)
	w.Enter(id)
	w.members(n)
	w.Leave()
	return w.objectOf(id)
}

// mappedType takes a map over the keys of a type for that type, whose
// declarations its members keep, and any other for a record.
func (w *walker) mappedType(signature tree.Node) facts.ExprID {
	clause := signature.Find("mapped_type_clause")
	keys := clause.Field("type")
	w.Open()
	defer w.Close()
	var source, key facts.ExprID
	if keys.Kind() == "index_type_query" {
		source, key = w.typ(keys.Child(0)), w.Builtin("String")
	} else {
		key = w.typ(keys)
	}
	w.Bind(facts.Variable{Name: w.source(clause.Field("name")), Value: key, Space: facts.Types})
	w.typ(clause.Field("alias"))
	held := signature.Field("type").Child(0)
	value := w.typ(held)
	switch {
	case held.Kind() == "lookup_type" && w.source(held.Child(1)) == w.source(clause.Field("name")) && w.Peek(value).Op == facts.OpBuiltin:
		return w.Peek(value).Args[0]
	case source != 0:
		return source
	}
	return w.Builtin("Record", key, value)
}

func (w *walker) lookupType(n tree.Node) facts.ExprID {
	object, index := w.typ(n.Child(0)), n.Child(1)
	if key := index.Child(0); index.Kind() == "literal_type" {
		if i, err := strconv.ParseUint(w.source(key), 10, 8); err == nil {
			return w.Custom(rules.OpElement, object, int(i)+1)
		}
		if name, span := w.name(key); key.Kind() == "string" {
			w.UseAs(span, name, w.Custom(rules.OpKey, w.Member(object, name, facts.Values), 0))
		}
	}
	return w.Builtin(rules.Index, object, w.typ(index))
}

func (w *walker) conditionalType(n tree.Node) facts.ExprID {
	checked := w.typ(n.Field("left"))
	defer w.restore(w.place)
	w.inferScope = w.Open()
	pattern := w.typ(n.Field("right"))
	then := w.typ(n.Field("consequence"))
	w.Close()
	return w.Builtin(rules.Conditional, checked, pattern, then, w.typ(n.Field("alternative")))
}

func (w *walker) inferType(n tree.Node) facts.ExprID {
	h := head{name: n.Child(0), whole: n, flags: facts.Hidden | facts.Local}
	id := w.declare(w.Current(), h, domain.KindTypeParameter, facts.Types)
	w.typ(n.Child(1))
	// A function type has a scope of its own, which the name must outlive.
	w.BindIn(w.inferScope, facts.Variable{Name: w.Decl(id).Name, Value: w.Ref(id), Space: facts.Types})
	return w.Instance(w.Ref(id))
}

// predicate is the result `x is T`, which narrows where x is the first parameter.
func (w *walker) predicate(n tree.Node) facts.ExprID {
	t, owner := w.typ(n.Field("type")), n.Parent()
	for owner.OK() && !owner.Field("parameters").OK() {
		owner = owner.Parent()
	}
	if w.source(owner.Field("parameters").Child(0).Field("pattern")) != w.source(n.Field("name")) {
		return w.Builtin("Boolean")
	}
	return w.Builtin(rules.Guard, t)
}
