package typescript

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

const (
	// maxConditions bounds how many && and || deep a condition narrows.
	maxConditions = 8
	// maxPath is the length of the longest path of members that is narrowed.
	maxPath = 100
)

// bare strips what changes no value: parentheses and the mark of non-null.
func bare(n tree.Node) tree.Node {
	for n.Kind() == "parenthesized_expression" || n.Kind() == "non_null_expression" {
		n = n.Child(0)
	}
	return n
}

// quiet is the value of a name or a path of members, which records no use; 0 for anything else.
func (w *walker) quiet(n tree.Node) facts.ExprID {
	switch n = bare(n); n.Kind() {
	case "this":
		return w.this()
	case "identifier":
		return w.Name(w.source(n), facts.Values)
	case "member_expression":
		if x := w.quiet(n.Field("object")); isPrototype(n) {
			return w.Instance(x)
		} else if x != 0 {
			return w.narrowedPath(n, w.Member(x, w.source(n.Field("property")), facts.Values))
		}
	case "subscript_expression":
		if x := w.quiet(n.Field("object")); x != 0 {
			return w.Builtin(rules.Index, x, w.quiet(n.Field("index")))
		}
	case "string", "number", "true", "false":
		return w.literal(n)
	}
	return 0
}

// narrowedPath is what a condition has made of a path of members, or else value.
func (w *walker) narrowedPath(n tree.Node, value facts.ExprID) facts.ExprID {
	if path := w.source(n); len(path) > maxPath || !w.narrowed[path] {
		return value
	}
	if v, _, ok := w.Lookup(w.source(n), facts.Values); ok {
		return v.Value
	}
	return value
}

// refine binds a variable or a path again, in the current scope, to an
// operation on its value. It returns what undoes that.
func (w *walker) refine(subject tree.Node, op string, holds bool, by ...facts.ExprID) (restore func()) {
	subject = bare(subject)
	name, value := w.source(subject), w.quiet(subject)
	if value == 0 {
		return func() {}
	}
	if subject.Kind() == "member_expression" || subject.Kind() == "subscript_expression" {
		w.narrowed[name] = true
	} else if v, _, local := w.Lookup(name, facts.Values); !local || v.Symbol {
		return func() {}
	}
	n := 0
	if holds {
		n = 1
	}
	refined := w.Like(w.Custom(op, value, n, by...), value)
	w.traits[refined] = evolves
	w.Bind(facts.Variable{Name: name, Value: refined, Space: facts.Values})
	return func() { w.Bind(facts.Variable{Name: name, Value: value, Space: facts.Values}) }
}

// narrow applies what is known once a condition, already walked, holds or does not.
func (w *walker) narrow(condition tree.Node, holds bool) { w.narrowTo(condition, holds, maxConditions) }

func (w *walker) narrowTo(n tree.Node, holds bool, depth int) {
	if depth == 0 {
		return
	}
	switch n = bare(n); n.Kind() {
	case "unary_expression":
		if n.Field("operator").Kind() == "!" {
			w.narrowTo(n.Field("argument"), !holds, depth)
		}
	case "call_expression":
		if guard := w.quiet(n.Field("function")); guard != 0 {
			w.refine(n.Field("arguments").Child(0), rules.OpGuard, holds, guard)
		}
	case "binary_expression":
		w.narrowBinary(n, holds, depth)
	}
}

func (w *walker) narrowBinary(n tree.Node, holds bool, depth int) {
	left, right := bare(n.Field("left")), bare(n.Field("right"))
	switch operator := n.Field("operator").Kind(); operator {
	case "&&", "||":
		if holds == (operator == "&&") {
			w.narrowTo(left, holds, depth-1)
			w.narrowTo(right, holds, depth-1)
		} else if subject, types := w.alternatives(n, depth); holds && subject.OK() {
			w.refine(subject, rules.OpInstanceOf, true, w.Union(types...))
		}
	case "instanceof":
		w.refine(left, rules.OpInstanceOf, holds, w.Instance(w.quiet(right)))
	case "===", "==", "!==", "!=":
		w.narrowToValues(left, holds == (operator[0] == '='), right)
	}
}

// alternatives reads `x instanceof A || x instanceof B`.
func (w *walker) alternatives(n tree.Node, depth int) (subject tree.Node, types []facts.ExprID) {
	left, right := bare(n.Field("left")), bare(n.Field("right"))
	switch operator := n.Field("operator").Kind(); {
	case operator == "instanceof":
		return left, []facts.ExprID{w.Instance(w.quiet(right))}
	case operator == "||" && depth > 0:
		a, some := w.alternatives(left, depth-1)
		if b, others := w.alternatives(right, depth-1); a.OK() && w.source(a) == w.source(b) {
			return a, append(some, others...)
		}
	}
	return tree.Node{}, nil
}

var typeofTypes = map[string]string{"string": "String", "number": "Number", "boolean": "Boolean"}

// narrowToValues applies that `x.tag` or `typeof x` is, or is not, one of some literals.
func (w *walker) narrowToValues(tested tree.Node, holds bool, values ...tree.Node) (restore func()) {
	if tested.Field("operator").Kind() == "typeof" && len(values) == 1 {
		if name, _ := w.name(values[0]); typeofTypes[name] != "" {
			return w.refine(tested.Field("argument"), rules.OpInstanceOf, holds, w.Builtin(typeofTypes[name]))
		}
	}
	if tested.Kind() != "member_expression" {
		return func() {}
	}
	operands := []facts.ExprID{w.Builtin(rules.Literal + w.source(tested.Field("property")))}
	for _, value := range values {
		if kind := value.Kind(); kind != "string" && kind != "member_expression" {
			return func() {}
		}
		operands = append(operands, w.quiet(value))
	}
	return w.refine(tested.Field("object"), rules.OpTagged, holds, operands...)
}

func (w *walker) narrowToCases(subject tree.Node, labels []tree.Node) (restore func()) {
	if len(labels) > maxLiterals {
		return func() {}
	}
	return w.narrowToValues(subject, true, labels...)
}

// asserted applies a statement such as assert(x instanceof A) or assertIsA(x).
func (w *walker) asserted(n tree.Node) {
	if n.Kind() != "call_expression" {
		return
	}
	if name := w.source(n.Field("function")); name == "assert" || name == "invariant" || name == "assert.ok" {
		w.narrow(n.Field("arguments").Child(0), true)
	} else if strings.HasPrefix(name, "assert") && n.Field("function").Kind() == "identifier" {
		w.narrow(n, true)
	}
}
