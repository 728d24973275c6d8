package typescript

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// function is what a function's surroundings say about it.
type function struct {
	expected facts.ExprID // the function type that it is given for
	this     facts.ExprID
	instance facts.DeclID // see place
	method   bool         // `this` is that of the surroundings, even with the keyword `function`
	doc      jsdoc
	element  facts.ExprID // the value of its first parameter, where it is the body of a loop
}

// frame gathers what the body of a function gives.
type frame struct {
	expected facts.ExprID
	declared bool
	results  []facts.ExprID
	yields   []facts.ExprID
}

// maxResults bounds the return statements from which a result is inferred.
const maxResults = 12

func (w *walker) functionDeclaration(n tree.Node, h head) {
	if !w.nested || w.overloads(n, h) {
		h.flags |= facts.Merges
	}
	id := w.declare(w.Current(), h, domain.KindFunction, facts.Values)
	w.function(id, n, function{doc: w.docOf(h.whole)})
}

// overloads reports whether a function is a signature, or the body that follows some.
func (w *walker) overloads(n tree.Node, h head) bool {
	last := w.Decl(w.signature)
	name, _ := w.name(h.name)
	return !n.Field("body").OK() || w.signature != 0 && last.Name == name && last.Parent == w.Current()
}

// hiddenFunction declares a function that is no symbol, but has type parameters and results as one does.
func (w *walker) hiddenFunction(n tree.Node, f function) facts.ExprID {
	id := w.unnamed(w.Current(), n, domain.KindFunction)
	w.Enter(id)
	w.OpenLambda(w.span(n), "")
	w.function(id, n, f)
	w.Leave()
	return w.CloseLambda(w.Ref(id), w.Decl(id).Value)
}

// function fills in a declaration from a function of any form.
func (w *walker) function(id facts.DeclID, n tree.Node, f function) {
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	d := w.Decl(id)
	if w.untyped && f.this == 0 && d.Kind == domain.KindFunction && isCapitalised(d.Name) {
		f.this, f.instance = w.Self(id), id // it is a class if it assigns to `this`
	}
	if name := n.Field("name"); isFunction(n) && name.OK() {
		w.Bind(facts.Variable{Name: w.source(name), Value: w.Ref(id), Space: facts.Values, Symbol: true})
	}
	w.typeParameters(n.Field("type_parameters"))
	w.docTypeParameters(f.doc)
	d.Params, d.Type, d.Value = w.callable(n, f)
	if !n.Field("body").OK() {
		w.signature = id
	}
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// lambda walks a function that is an operand.
func (w *walker) lambda(n tree.Node, f function) facts.ExprID {
	if n.Field("type_parameters").OK() {
		return w.hiddenFunction(n, f)
	}
	defer w.restore(w.place)
	w.Open()
	defer w.Close()
	if name := n.Field("name"); name.OK() {
		h := head{name: name, whole: n, body: n.Field("body"), flags: facts.Local}
		if w.source(name) != w.Decl(w.Current()).Name {
			id := w.declare(w.Current(), h, domain.KindFunction, facts.Values)
			w.function(id, n, f)
			return w.Ref(id)
		}
	}
	w.OpenLambda(w.span(n), w.handlers[n])
	params, declared, inferred := w.callable(n, f)
	return w.CloseLambda(w.Lambda(w.First(declared, inferred), language.ParamTypes(params)...), inferred)
}

// callable walks the parameters, result and body of a function, in the current scope.
func (w *walker) callable(n tree.Node, f function) (params []facts.Param, declared, inferred facts.ExprID) {
	body := n.Field("body")
	if n.Kind() != "arrow_function" && !f.method && body.OK() {
		if this := w.docType(f.doc.typeOf("this")); this != 0 {
			f.this = this
		} else if f.this == 0 && f.expected != 0 {
			f.this = w.Custom(rules.OpThis, f.expected, 0)
		}
		w.Bind(facts.Variable{Name: "this", Value: f.this, Space: facts.Values})
		w.Bind(facts.Variable{Name: "arguments", Value: w.Builtin("Array", 0), Space: facts.Values})
		w.instance = f.instance
	}
	w.nested, w.ambient, w.block, w.keep = true, false, w.Scope(), hide
	w.thisParam = 0
	params = w.parameters(n, f)
	result := n.Field("return_type")
	if n.Kind() == "construct_signature" || n.Kind() == "constructor_type" {
		result = n.Field("type")
	}
	declared = w.annotated(result, f.doc.typeOf("return"))
	if !body.OK() {
		return params, declared, 0
	}
	w.fn = &frame{expected: declared, declared: declared != 0}
	if declared == 0 && f.expected != 0 {
		w.fn.expected = w.Custom(rules.OpResult, f.expected, 0)
	}
	async := n.Find("async").OK()
	if async && w.fn.expected != 0 {
		w.fn.expected = w.awaited(w.fn.expected)
	}
	if w.keep = discard; body.Kind() == "statement_block" {
		w.statements(body)
	} else {
		w.returned(body)
	}
	return params, declared, w.inferredResult(n, async)
}

func (w *walker) inferredResult(n tree.Node, async bool) facts.ExprID {
	if n.Find("*").OK() {
		return w.Builtin("Generator", w.anyOf(w.fn.yields))
	}
	if async {
		result := w.awaited(w.anyOf(w.fn.results))
		return w.Like(w.Builtin("Promise", result), result)
	}
	return w.anyOf(w.fn.results)
}

func (w *walker) anyOf(values []facts.ExprID) facts.ExprID {
	switch {
	case len(values) == 0:
		return w.Nothing()
	case len(values) > maxResults:
		return w.Union(append(values[:maxResults:maxResults], 0)...)
	}
	return w.Union(values...)
}

func (w *walker) awaited(x facts.ExprID) facts.ExprID {
	if x == 0 {
		return 0
	}
	return w.Like(w.Builtin(rules.Awaited, x), x)
}

func (w *walker) parameters(n tree.Node, f function) []facts.Param {
	if single := n.Field("parameter"); single.OK() {
		declared := w.docType(w.docParam(f.doc, w.source(single), 0))
		w.local(single, w.argument(w.First(declared, w.Param(f.expected, 0)), 0, 0, f))
		return []facts.Param{{Name: w.source(single), Type: declared}}
	}
	var params []facts.Param
	for p := range n.Field("parameters").Children() {
		if target := p.Field("pattern"); target.Kind() == "this" {
			w.thisParam = w.typ(p.Field("type"))
			w.local(target, w.thisParam)
		} else {
			params = append(params, w.parameter(p, len(params), f))
		}
	}
	return params
}

func (w *walker) parameter(n tree.Node, i int, f function) facts.Param {
	target, fallback := n.Field("pattern"), n.Field("value")
	w.decorators(n, 0)
	var p facts.Param
	if target.Kind() == "rest_pattern" {
		target, p.Mode = target.Child(0), facts.Variadic
	}
	if target.Kind() == "identifier" {
		p.Name = w.source(target)
	}
	if n.Kind() == "optional_parameter" || fallback.OK() || w.untyped {
		p.Mode |= facts.Optional
	}
	documented := w.docParam(f.doc, p.Name, i)
	if p.Type = w.annotated(n.Field("type"), documented); p.Type == 0 && documented.End != 0 {
		p.Type = w.docFields(f.doc, documented)
	}
	value := p.Type
	if p.Mode&facts.Variadic != 0 && strings.HasPrefix(w.at(documented), "...") {
		value = w.Builtin("Array", value)
		p.Type = value
	}
	if value == 0 && f.expected != 0 && p.Mode&facts.Variadic == 0 {
		value = w.Param(f.expected, i)
	}
	var otherwise facts.ExprID
	if fallback.OK() {
		if value, otherwise = w.defaulted(value, fallback); f.expected == 0 {
			p.Type = value
		}
	}
	field := w.parameterProperty(n, value)
	if p.Mode&facts.Variadic != 0 {
		value = w.Rest(w.fixed(value), i, false)
	} else {
		value = w.argument(value, i, otherwise, f)
	}
	if field != 0 {
		w.Decl(field).Value = value
		w.Bind(facts.Variable{Name: p.Name, Value: w.Ref(field), Space: facts.Values, Symbol: true})
	} else {
		w.pattern(target, value, w.local)
	}
	if p.Mode&facts.Variadic != 0 && p.Type != 0 {
		p.Type = w.Custom(rules.OpElement, p.Type, 0)
	}
	return p
}

// argument gives parameter i, of a type and with a default that may be 0, the value that it is called with.
func (w *walker) argument(typed facts.ExprID, i int, fallback facts.ExprID, f function) facts.ExprID {
	if i == 0 && f.element != 0 {
		return w.valued(typed, f.element)
	}
	return w.Parameter(w.fixed(typed), i, "", fallback)
}

// parameterProperty declares the field that a constructor's parameter with a modifier is, or returns 0.
func (w *walker) parameterProperty(n tree.Node, value facts.ExprID) facts.DeclID {
	if w.class == 0 || !n.Find("accessibility_modifier").OK() && !n.Find("readonly").OK() {
		return 0
	}
	h := head{name: n.Field("pattern"), whole: n, flags: memberFlags(n)}
	if isFunctionType(n.Field("type").Child(0)) {
		h.flags |= facts.Callable
	}
	id := w.declare(w.class, h, domain.KindField, facts.Values)
	d := w.Decl(id)
	d.Type, d.Decorators = value, decoratorNames(n)
	return id
}

func (w *walker) typeParameters(list tree.Node) {
	if !list.OK() {
		return
	}
	var declared []*facts.Decl
	for p := range list.Children() {
		declared = append(declared, w.typeParameter(w.name(p.Field("name"))))
	}
	for i, d := range declared {
		p := list.Child(i)
		if bound := w.typ(p.Field("constraint").Child(0)); bound != 0 {
			d.Bases = append(d.Bases, bound)
		}
		d.Value = w.typ(p.Field("value").Child(0))
	}
}

func (w *walker) typeParameter(name string, span domain.Span) *facts.Decl {
	d := w.TypeParameter(name, span)
	own := w.Decl(w.Current()).TypeParams
	w.typeParams = append(slices.Clip(w.typeParams), own[len(own)-1])
	return d
}

// maxTitle bounds the part of a test's title that is in its name.
const maxTitle = 100

// testCase declares the function that a call such as it("adds", () => {}) registers, or returns 0.
func (w *walker) testCase(call tree.Node) facts.DeclID {
	callee, title := call.Field("function"), call.Field("arguments").Child(0)
	if !w.Header.Test || title.Kind() != "string" && title.Kind() != "template_string" {
		return 0
	}
	if callee.Kind() == "call_expression" { // it.each(table)("adds", …)
		callee = callee.Field("function")
	}
	runner, modifier, _ := strings.Cut(w.source(callee), ".")
	if runner != "it" && runner != "test" || strings.HasPrefix(modifier, "describe") || modifier == "step" {
		return 0
	}
	for arg := range call.Field("arguments").Children() {
		if isFunction(arg) {
			text, _ := w.name(title)
			name := runner + `("` + domain.Clip(strings.Join(strings.Fields(text), " "), maxTitle) + `")`
			id := w.declare(w.Current(), head{name: title, whole: call, as: name, flags: facts.Local | facts.Test}, domain.KindFunction, facts.Values)
			if w.Decl(id).Signature = name; text == "" { // an empty span would mark an anonymous handler
				w.Decl(id).NameSpan = w.span(title)
			}
			return id
		}
	}
	return 0
}
