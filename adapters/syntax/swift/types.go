package swift

import (
	"regexp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/swift"
)

// sugar names the types that brackets spell.
var sugar = map[string]string{"array_type": "Array", "dictionary_type": "Dictionary"}

// typ gives a value of the type that a node spells. An optional is what it wraps.
func (w *walker) typ(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "user_type":
		return w.Instance(w.namedType(n))
	case "array_type", "dictionary_type":
		return w.Builtin(sugar[n.Kind()], w.types(n)...)
	case "protocol_composition_type":
		return w.Union(w.types(n)...)
	case "metatype":
		return w.TypeOf(w.typ(n.Child(0)))
	case "function_type":
		params := n.Child(0)
		if params.Kind() != "tuple_type" {
			return w.Func(w.typ(after(n, "->")), w.typ(params))
		}
		return w.Func(w.typ(after(n, "->")), w.types(params)...)
	case "tuple_type":
		if elements := w.types(n); len(elements) != 1 {
			return w.Tuple(elements...)
		} else {
			return elements[0]
		}
	}
	return append(w.types(n), 0)[0]
}

var typeName = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// thrown records the type of each `throws(E)`, which the grammar has got as one word.
func (w *walker) thrown(n tree.Node) {
	for child := range n.Children() {
		w.thrown(child)
	}
	if n.Kind() != "throws" {
		return
	}
	var t facts.ExprID
	w.Enter(walk.Around(w.Builder, n.Span().Start))
	for _, at := range typeName.FindAllStringIndex(n.Text(), -1) {
		span := domain.Span{Start: n.Span().Start + int32(at[0]), End: n.Span().Start + int32(at[1])}
		if name := w.at(span); w.text[max(span.Start-1, 0)] == '.' {
			t = w.Use(span, w.Member(t, name, facts.Types))
		} else if rules.Capitalized(name) {
			t = w.Use(span, w.Name(name, facts.Types))
		}
	}
	w.Leave()
}

// types gives the types among a node's children.
func (w *walker) types(n tree.Node) []facts.ExprID {
	var all []facts.ExprID
	for child := range n.Children() {
		if kind := child.Kind(); kind != "simple_identifier" && kind != "wildcard_pattern" && !strings.HasSuffix(kind, "_modifiers") {
			all = append(all, w.typ(child))
		}
	}
	return all
}

// namedType gives the type itself, and not a value of it.
func (w *walker) namedType(n tree.Node) facts.ExprID {
	var t facts.ExprID
	for part := range n.Children() {
		name, span := w.name(part)
		switch first := part == n.Child(0); {
		case part.Kind() == "type_arguments" && n.Child(0).Text() == "Optional":
			return append(w.types(part), 0)[0]
		case part.Kind() == "type_arguments":
			t = w.Apply(t, w.types(part)...)
		case name == "":
		case first && name == "Self":
			t = w.TypeOf(w.self())
		case first && w.inHead:
			t = w.Use(span, w.Add(facts.Expr{Op: facts.OpName, Name: name, Space: facts.Types, N: int32(w.Decl(w.holder).Parent)}))
		case first:
			t = w.Use(span, w.Name(name, facts.Types))
		case name == "Type" || name == "Protocol":
			// A type that is passed as a value is seen as its instance: no use tells the two apart.
		default:
			t = w.Use(span, w.Member(t, name, facts.Types))
		}
	}
	return t
}

func (w *walker) self() facts.ExprID {
	if w.holder == 0 {
		return 0
	}
	return w.Self(w.holder)
}
