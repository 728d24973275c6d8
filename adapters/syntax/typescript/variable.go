package typescript

import (
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// binder gives a name of a pattern its value.
type binder func(name tree.Node, value facts.ExprID)

func (w *walker) local(name tree.Node, value facts.ExprID) {
	w.Bind(facts.Variable{Name: w.source(name), Value: value, Space: facts.Values, Hoisted: true})
}

// pattern takes a value apart.
func (w *walker) pattern(n tree.Node, value facts.ExprID, bind binder) {
	switch n.Kind() {
	case "identifier", "this":
		bind(n, value)
	case "assignment_pattern":
		w.pattern(n.Field("left"), w.withDefault(value, n.Field("right")), bind)
	case "rest_pattern":
		w.pattern(n.Child(0), value, bind)
	case "object_pattern":
		for c := range n.Children() {
			w.propertyPattern(c, value, bind)
		}
	case "array_pattern":
		i := 0
		for c := range n.All() {
			switch {
			case c.Kind() == ",":
				i++
			case c.Kind() == "rest_pattern":
				w.pattern(c, w.Builtin("Array", w.Custom(rules.OpElement, value, 0)), bind)
			case c.Named() && !c.IsComment():
				w.pattern(c, w.Index(w.Custom(rules.OpElement, value, i+1), value, w.Text(0, strconv.Itoa(i))), bind)
			}
		}
	default:
		w.expr(n, 0)
	}
}

func (w *walker) propertyPattern(n tree.Node, object facts.ExprID, bind binder) {
	switch n.Kind() {
	case "shorthand_property_identifier_pattern":
		bind(n, w.taken(object, n))
	case "object_assignment_pattern":
		bind(n.Field("left"), w.withDefault(w.taken(object, n.Field("left")), n.Field("right")))
	case "pair_pattern":
		w.pattern(n.Field("value"), w.taken(object, n.Field("key")), bind)
	default:
		w.pattern(n, object, bind)
	}
}

// taken is the member that a pattern takes out of an object.
func (w *walker) taken(object facts.ExprID, key tree.Node) facts.ExprID {
	if key.Kind() == "computed_property_name" {
		return w.Builtin(rules.Index, object, w.expr(key.Child(0), 0))
	}
	value := w.memberOf(object, key, facts.Values)
	if value != 0 {
		w.traits[value] |= destructured
	}
	return value
}

func (w *walker) withDefault(value facts.ExprID, fallback tree.Node) facts.ExprID {
	typed, other := w.defaulted(value, fallback)
	if other == 0 {
		return typed
	}
	return w.valued(typed, w.First(value, other))
}

// defaulted walks a default value. It returns the type of the variable, and that value.
func (w *walker) defaulted(value facts.ExprID, fallback tree.Node) (typed, other facts.ExprID) {
	other = w.expr(fallback, value)
	if w.Peek(value).Op == facts.OpUnknown {
		return w.guessed(fallback, other), other
	}
	return value, other
}

// guessed is what a default value says of an untyped variable: nothing, if it is an empty stand-in.
func (w *walker) guessed(fallback tree.Node, value facts.ExprID) facts.ExprID {
	if kind := fallback.Kind(); kind == "object" || kind == "null" || kind == "undefined" || isFunction(fallback) {
		return 0
	}
	return value
}

func (w *walker) variables(n, whole tree.Node, flags facts.Flags) {
	keyword := n.Field("kind").Kind()
	for c := range n.Children() {
		if c.Kind() != "variable_declarator" {
			w.expr(c, 0)
			continue
		}
		h := head{name: c.Field("name"), whole: whole, flags: flags}
		if n.Child(1).OK() && (c != n.Child(0) || isFunction(c.Field("value"))) {
			h.whole = c
		}
		w.variable(c, h, keyword)
	}
}

// variable walks one declarator. keyword is "const", "let", or "" for var.
func (w *walker) variable(n tree.Node, h head, keyword string) {
	init, annotation := n.Field("value"), n.Field("type")
	simple, docType := h.name.Kind() == "identifier", w.docOf(h.whole).typeOf("type")
	typed := annotation.OK() || docType.End != 0
	switch value := bare(init); {
	case !typed && w.requirement(h, init, keyword):
	case !simple:
		w.destructure(n, h, keyword)
	case isFunction(value) && !typed && keyword != "let":
		h.body = value.Field("body")
		w.function(w.declare(w.Current(), h, domain.KindFunction, facts.Values), value, function{doc: w.docOf(h.whole)})
	case value.Kind() == "class" && !typed:
		h.body = value.Field("body")
		w.classDeclaration(w.Current(), value, h)
	case w.nested && (keyword == "let" || !holdsFunction(init)):
		w.keep = hide
		held := w.initialised(w.annotated(annotation, docType), init)
		if w.Peek(held).Op != facts.OpUnknown && !typed && keyword != "const" && (w.untyped || w.Peek(held).Op == facts.OpNothing) {
			held = w.Union(held) // a value of its own, to carry the trait
			w.traits[held] = evolves
		}
		w.BindIn(w.scopeOf(keyword), facts.Variable{Name: w.source(h.name), Value: held, Space: facts.Values, Hoisted: true})
	default:
		w.valueDeclaration(w.declareVariable(h, init, keyword), annotation, docType, init)
	}
}

func (w *walker) scopeOf(keyword string) facts.Scope {
	if keyword == "" {
		return w.block
	}
	return w.Scope()
}

// annotated is the type that an annotation gives, or else a comment.
func (w *walker) annotated(annotation tree.Node, docType domain.Span) facts.ExprID {
	if annotation.OK() {
		return w.typ(annotation)
	}
	return w.docType(docType)
}

// initialised walks an initialiser and returns the value of its variable.
func (w *walker) initialised(declared facts.ExprID, init tree.Node) facts.ExprID {
	switch {
	case declared != 0 && init.Kind() == "new_expression":
		value := w.expr(init, declared)
		return w.Like(w.Custom(rules.OpAssigned, declared, 0, value), value)
	case declared != 0 && !init.OK():
		w.traits[declared] |= unset
		return declared
	case declared != 0:
		w.keep = discard
		return w.valued(declared, w.expr(init, declared))
	case !init.OK():
		return w.Nothing()
	}
	return w.expr(init, 0)
}

func (w *walker) declareVariable(h head, init tree.Node, keyword string) facts.DeclID {
	kind := domain.KindConstant
	if keyword != "const" {
		kind, h.flags = domain.KindVariable, h.flags|facts.Mutable
	}
	h.body = signatureEnd(init)
	return w.declare(w.Current(), h, kind, facts.Values)
}

// maxShown is the length of the longest initialiser that a signature includes.
const maxShown = 80

// signatureEnd is where the signature of a value with this initialiser ends.
func signatureEnd(init tree.Node) tree.Node {
	if isFunction(init) {
		return init.Field("body")
	}
	if text := init.Text(); len(text) > maxShown || strings.Contains(text, "\n") {
		if args := init.Field("arguments"); args.OK() && args.Span().Start-init.Span().Start < maxShown {
			return args
		}
		return init
	}
	return tree.Node{}
}

// valueDeclaration fills in a variable or a field.
func (w *walker) valueDeclaration(id facts.DeclID, annotation tree.Node, docType domain.Span, init tree.Node) {
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	d := w.Decl(id)
	if holdsFunction(init) || isFunctionType(annotation.Child(0)) {
		d.Flags |= facts.Callable
	}
	w.keep = show
	if w.nested {
		w.keep = hide
	}
	d.Type = w.annotated(annotation, docType)
	switch {
	case d.Type != 0:
		w.keep = discard
		d.Value = w.expr(init, d.Type)
	case isFunction(bare(init)):
		d.Value = w.hiddenFunction(bare(init), function{method: d.Kind == domain.KindField, doc: w.docOf(init.Parent())})
	default:
		d.Value = w.initialised(0, init)
	}
	if inner := w.wrapped(init); inner != 0 {
		d.Bases = []facts.ExprID{inner}
	}
}

func (w *walker) restore(p place) { w.place = p }

func (w *walker) destructure(n tree.Node, h head, keyword string) {
	w.keep = hide
	value := w.initialised(w.typ(n.Field("type")), n.Field("value"))
	if w.nested {
		w.pattern(h.name, value, w.local)
		return
	}
	w.pattern(h.name, value, func(name tree.Node, part facts.ExprID) {
		h.name = name
		w.Decl(w.declareVariable(h, n.Field("value"), keyword)).Value = part
	})
}

func isFunction(n tree.Node) bool {
	kind := n.Kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

func isFunctionType(n tree.Node) bool {
	if n.Kind() == "parenthesized_type" || n.Kind() == "union_type" && n.Child(1).Kind() == "literal_type" {
		return isFunctionType(n.Child(0))
	}
	return n.Kind() == "function_type"
}

// holdsFunction reports whether an initialiser is a function, be it cast or wrapped.
func holdsFunction(n tree.Node) bool {
	if n = uncast(n); n.Kind() == "call_expression" {
		return rules.Wrappers[lastName(n.Field("function"))] && holdsFunction(n.Field("arguments").Child(0))
	}
	return isFunction(n)
}

// uncast is an expression without the parentheses and casts around it.
func uncast(n tree.Node) tree.Node {
	for n = bare(n); n.Kind() == "as_expression" || n.Kind() == "satisfies_expression"; {
		n = bare(n.Child(0))
	}
	return n
}

// wrapped is the function or class that a call, which has been walked, may return in another guise, or 0:
// the A of memo(A), connect(f)(A), styled(A).attrs(x)`…`, observer(function A() {}) and lazy(() => import("./A")).
func (w *walker) wrapped(n tree.Node) facts.ExprID {
	call, maker := uncast(n), uncast(n)
	if call.Kind() != "call_expression" {
		return 0
	}
	for maker.Kind() == "call_expression" {
		callee := bare(maker.Field("function"))
		if w.source(callee) == "styled" { // it alone takes the component before its options
			call = maker
		}
		if maker = callee; !isPath(maker) && maker.Kind() == "member_expression" {
			maker = maker.Field("object")
		}
	}
	inner := w.operand(uncast(call.Field("arguments").Child(0)))
	if inner == 0 {
		return 0
	}
	return w.Custom(rules.OpWrapped, w.quiet(maker), 0, inner)
}

// operand is what the first argument of a wrapper names.
func (w *walker) operand(n tree.Node) facts.ExprID {
	name, body := n.Field("name"), bare(n.Field("body"))
	switch {
	case isPath(n):
		return w.quiet(n)
	case body.Field("function").Kind() == "import" && body.Field("arguments").Child(0).Kind() == "string":
		specifier, _ := w.name(body.Field("arguments").Child(0))
		return w.Member(w.Module(specifier), rules.Default, 0)
	case name.OK():
		for id := w.Current() + 1; id < w.Declared(); id++ {
			if w.Decl(id).NameSpan == w.span(name) {
				return w.Ref(id)
			}
		}
	}
	return w.wrapped(n)
}

// lastName is the name that a callee ends in.
func lastName(n tree.Node) string {
	if n.Kind() == "member_expression" {
		return n.Field("property").Text()
	}
	return n.Text()
}
