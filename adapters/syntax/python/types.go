package python

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// annotation walks a type and returns a value of it.
func (w *walker) annotation(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "type", "parenthesized_expression":
		return w.annotation(n.Child(0))
	case "none":
		return w.Nothing()
	case "string":
		return w.quoted(content(n).Text(), content(n).Span())
	case "binary_operator", "union_type":
		return w.Union(w.annotation(n.Child(0)), w.annotation(n.Child(1)))
	case "subscript", "generic_type":
		if value, special := w.specialForm(n); special {
			return value
		}
	case "list", "tuple":
		w.annotations(slices.Collect(n.Children()))
		return 0
	case "identifier", "attribute":
		switch name := w.typingName(n); {
		case name == w.selfVar && name != "", name == "Self":
			w.expr(n)
			return w.selfType()
		case oneOf(name, "Final", "ClassVar", "TypeAlias"):
			w.expr(n)
			return 0
		}
	default:
		w.expr(n)
		return 0
	}
	return w.classType(n)
}

func (w *walker) annotations(nodes []tree.Node) []facts.ExprID {
	values := make([]facts.ExprID, len(nodes))
	for i, n := range nodes {
		values[i] = w.annotation(n)
	}
	return values
}

// classType is an instance of a class, which may have type arguments.
func (w *walker) classType(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "subscript", "generic_type":
		return w.Instance(w.typeName(n.Child(0)), w.annotations(typeArguments(n))...)
	case "identifier":
		if w.typeVars != nil && w.isTypeVar(n.Text()) {
			*w.typeVars = append(*w.typeVars, n.Text())
		}
	}
	return w.Instance(w.typeName(n))
}

// typeName walks the name of a type. A class's method or field of that name is not what is meant.
func (w *walker) typeName(n tree.Node) facts.ExprID {
	if member := w.frame.names[n.Text()]; w.frame.kind == classFrame && member != nil && member.decl != 0 {
		if d := w.Decl(member.decl); !d.Kind.IsType() && (d.Kind != domain.KindField || d.Name == strings.ToLower(d.Name)) {
			return w.Use(w.span(n), w.Name(n.Text(), 0))
		}
	}
	return w.expr(n)
}

func typeArguments(n tree.Node) []tree.Node {
	var args []tree.Node
	switch n.Kind() {
	case "generic_type":
		for c := range n.Child(1).Children() {
			args = append(args, c.Child(0))
		}
	case "subscript":
		args = slices.Collect(n.Children())
		args = args[min(len(args), 1):]
	}
	return args
}

func (w *walker) selfType() facts.ExprID {
	for f := w.frame; f != nil; f = f.parent {
		if f.kind == classFrame {
			return w.Self(f.decl)
		}
	}
	return 0
}

// typingName is the name under which a type was imported, or "" for a class of
// this file. The module is not checked, as many projects re-export typing's names.
func (w *walker) typingName(n tree.Node) string {
	if oneOf(n.Kind(), "subscript", "generic_type") {
		n = n.Child(0)
	}
	if n.Kind() != "identifier" {
		return lastName(n)
	}
	if origin := w.imports.origins[n.Text()]; origin != "" {
		return origin[strings.LastIndexByte(origin, '.')+1:]
	}
	if own := w.module.names[n.Text()]; own != nil && own.decl != 0 && w.Decl(own.decl).Kind == domain.KindClass {
		return ""
	}
	return n.Text()
}

var specialForms = strings.Fields(`Optional Union Annotated Final ClassVar Required NotRequired ReadOnly InitVar Literal
	Type type Tuple tuple Callable`)

// specialForm walks a subscripted type that is no class with type arguments.
func (w *walker) specialForm(n tree.Node) (_ facts.ExprID, ok bool) {
	name, args := w.typingName(n), typeArguments(n)
	if !oneOf(name, specialForms...) || len(args) == 0 {
		return 0, false
	}
	w.typeName(n.Child(0))
	switch name {
	case "Optional", "Union":
		return w.Union(w.annotations(args)...), true
	case "Literal":
		return w.anyOf(w.exprs(args)), true
	case "Type", "type":
		return w.TypeOf(w.annotation(args[0])), true
	case "Tuple", "tuple":
		if args[len(args)-1].Kind() == "ellipsis" {
			return w.Builtin("tuple", w.annotation(args[0])), true
		}
		return w.Tuple(w.annotations(args)...), true
	case "Callable":
		var params []facts.ExprID
		if args[0].Kind() == "list" {
			params = w.annotations(slices.Collect(args[0].Children()))
		} else {
			w.annotation(args[0])
		}
		return w.Func(w.Union(w.annotations(args[1:])...), params...), true
	}
	value := w.annotation(args[0])
	w.exprs(args[1:])
	return value, true
}

// maxQuoted bounds the length of a string that is read as a type.
const maxQuoted = 1000

// quoted walks a type that is written as text, at a span of the tree at hand.
func (w *walker) quoted(text string, at domain.Span) facts.ExprID {
	if text == "" || len(text) > maxQuoted {
		return 0
	}
	t, err := dialect.Snippet("(" + text + "\n)")
	if err != nil || t.Damaged() {
		return 0
	}
	outer := w.place
	defer func() { w.place = outer }()
	w.place = func(s domain.Span) domain.Span {
		return outer(domain.Span{Start: min(at.Start+s.Start-1, at.End), End: min(at.Start+s.End-1, at.End)})
	}
	return w.annotation(t.Root().Child(0).Child(0))
}

// typeVarName matches how type variables are spelled by convention.
var typeVarName = regexp.MustCompile(`^_?([A-Z]{1,2}\d?|T[A-Z][a-z]\w*|\w*[a-z_]T|\w+_co|\w+_contra|\w+TypeVar)$`)

// isTypeVar reports whether a name is a type variable. For an imported one only its spelling can tell.
func (w *walker) isTypeVar(text string) bool {
	if n := w.module.names[text]; n != nil && n.decl != 0 {
		return w.Decl(n.decl).Kind == domain.KindTypeParameter
	}
	return w.imports.origins[text] != "" && typeVarName.MatchString(text)
}

// typeParameters declares those in the brackets of `class C[T: Bound]`.
func (w *walker) typeParameters(list tree.Node) {
	for c := range list.Children() {
		name, bound := c.Child(0), tree.Node{}
		if c.Prev().Text() == "=" { // a default, which was respelled
			w.annotation(c)
			continue
		}
		switch name.Kind() {
		case "constrained_type":
			name, bound = name.Child(0).Child(0), name.Child(1).Child(0)
		case "splat_type":
			name = name.Child(0)
		}
		if name.Kind() != "identifier" {
			continue
		}
		d := w.TypeParameter(name.Text(), w.span(name))
		if bound.Kind() == "tuple" {
			d.Bases = w.annotations(slices.Collect(bound.Children()))
		} else if bound.OK() {
			d.Bases = []facts.ExprID{w.annotation(bound)}
		}
	}
}

// typeStatement walks `type A[T] = ...`.
func (w *walker) typeStatement(n tree.Node) {
	name, params := n.Child(0).Child(0), tree.Node{}
	if name.Kind() == "generic_type" {
		name, params = name.Child(0), name.Child(1)
	}
	if name.Kind() != "identifier" || name.Text() == "" { // the grammar takes `type(a).b = c` for one too
		w.children(n)
		return
	}
	w.declareType(name, n, domain.KindAlias, func(d *facts.Decl) {
		w.typeParameters(params)
		d.Type = w.annotation(n.Child(1))
	})
}

func (w *walker) declareType(name, statement tree.Node, kind domain.Kind, fill func(*facts.Decl)) {
	d := facts.Decl{Name: name.Text(), Kind: kind, Flags: visibility(w.frame, name.Text()), NameSpan: w.span(name)}
	w.describe(&d, statement)
	id := w.Declare(d)
	w.Enter(id)
	fill(w.Decl(id))
	w.Leave()
	w.define(id)
}

// typeDeclaration walks an assignment that declares an alias, a type variable or a new type, and reports whether it is one.
func (w *walker) typeDeclaration(n tree.Node) bool {
	left, right, maker := n.Field("left"), n.Field("right"), ""
	if right.Kind() == "call" {
		maker = w.typingName(right.Child(0))
	}
	switch {
	case left.Text() == "":
		return false
	case oneOf(maker, "TypeVar", "ParamSpec", "TypeVarTuple"):
		w.declareType(left, n, domain.KindTypeParameter, func(d *facts.Decl) { w.typeArgumentsOf(right, d) })
	case maker == "NewType":
		w.declareType(left, n, domain.KindClass, func(d *facts.Decl) { w.typeArgumentsOf(right, d) })
	case w.typingName(n.Field("type").Child(0)) == "TypeAlias", !n.Field("type").OK() && w.spellsType(right):
		w.declareType(left, n, domain.KindAlias, func(d *facts.Decl) {
			var vars []string
			w.annotation(n.Field("type"))
			w.typeVars = &vars
			d.Type = w.annotation(right)
			w.typeVars = nil
			w.generic(d, vars)
		})
	default:
		return false
	}
	return true
}

// typeArgumentsOf walks a call of TypeVar or NewType, whose arguments after the name are types.
func (w *walker) typeArgumentsOf(call tree.Node, d *facts.Decl) {
	w.Call(w.callee(call.Child(0)))
	for arg := range call.Child(1).Children() {
		switch keyword := arg.Field("name").Text(); {
		case arg == call.Child(1).Child(0):
		case keyword == "":
			d.Bases = append(d.Bases, w.annotation(arg))
		case keyword == "bound":
			d.Bases = append(d.Bases, w.annotation(arg.Field("value")))
		case keyword == "default":
			d.Value = w.annotation(arg.Field("value"))
		}
	}
}

// spellsType reports whether an expression can only be a type: a generic of the standard library's, subscripted.
func (w *walker) spellsType(n tree.Node) bool {
	switch n.Kind() {
	case "parenthesized_expression":
		return w.spellsType(n.Child(0))
	case "binary_operator":
		return n.Field("operator").Kind() == "|" && (n.Child(1).Kind() == "none" || w.spellsType(n.Child(1)) || w.spellsType(n.Child(0)))
	case "subscript":
		origin := w.origin(n.Child(0))
		return fromTyping(origin) || strings.HasPrefix(origin, "collections.abc.") ||
			oneOf(origin, "list", "dict", "set", "frozenset", "tuple", "type") && w.find(origin).kind == empty
	}
	return false
}

func fromTyping(origin string) bool {
	return strings.HasPrefix(origin, "typing.") || strings.HasPrefix(origin, "typing_extensions.")
}
