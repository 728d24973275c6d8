package typescript

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// valued is typed with the value of another expression. It keeps the traits of typed.
func (w *walker) valued(typed, value facts.ExprID) facts.ExprID {
	if value == 0 || value == typed {
		return typed
	}
	like := w.Like(w.fixed(typed), value)
	if traits := w.traits[typed] &^ unset; traits != 0 {
		w.traits[like] = traits
	}
	return like
}

// fixed is an expression that can be copied: a copy of a bare name would be looked up where the copy is made.
func (w *walker) fixed(e facts.ExprID) facts.ExprID {
	if w.Peek(e).Op == facts.OpName {
		return w.Union(e)
	}
	return e
}

// spelled gives a string, a number or a boolean its text.
func (w *walker) spelled(typed facts.ExprID, n tree.Node) facts.ExprID {
	text, _ := w.name(n)
	return w.Text(typed, unescaped(text))
}

var escapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\/`, `/`, "\\`", "`")

func unescaped(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes.Replace(text)
}

// regexp walks a regular expression. One that may be a path has the value of a RegExp that is made of its source.
func (w *walker) regexp(n tree.Node) facts.ExprID {
	typed := w.Builtin("RegExp")
	if source := w.source(n.Field("pattern")); strings.Contains(source, `\/`) {
		return w.Like(typed, w.Add(facts.Expr{Op: facts.OpNew, X: w.Library("RegExp"), Args: []facts.ExprID{w.Text(0, source)}}))
	}
	return typed
}

// template walks a template literal.
func (w *walker) template(n tree.Node) facts.ExprID {
	var parts []facts.ExprID
	whole := w.span(n)
	done := min(whole.Start+1, whole.End)
	textTo := func(end int32) {
		if done < end {
			parts = append(parts, w.Text(0, unescaped(w.text[done:end])))
		}
	}
	for c := range n.Children() {
		if kind := c.Kind(); kind != "string_fragment" && kind != "escape_sequence" {
			textTo(w.span(c).Start)
			parts, done = append(parts, w.expr(c, 0)), w.span(c).End
		}
	}
	textTo(whole.End - 1)
	return w.Joined(w.Builtin("String"), parts...)
}

// reassign notes that a variable or a field, which is the expression plain, now has a value. Its type stays as it is.
func (w *walker) reassign(target tree.Node, plain, value facts.ExprID) {
	root := target
	for root.Kind() == "member_expression" {
		root = root.Field("object")
	}
	named := strings.HasSuffix(root.Kind(), "identifier") || root.Kind() == "shorthand_property_identifier_pattern"
	v, scope, local := w.Lookup(w.source(root), facts.Values)
	switch {
	case value == 0:
	case root.Kind() == "this", named && (!local || v.Symbol):
		w.Store(plain, value)
	case named && root == target:
		if scope != w.Scope() && w.traits[v.Value]&unset == 0 { // the assignment may not run
			value = w.Union(v.Value, value)
		}
		w.BindIn(scope, facts.Variable{Name: v.Name, Value: w.valued(v.Value, value), Space: facts.Values})
	}
	// A setter of a library's is called, as in client.defaults.baseURL = "/api".
	if target.Field("object").Kind() == "member_expression" && value != 0 {
		w.Invocation(w.span(target.Field("property")), plain, value)
	}
}

// called gives a call its value where the language itself says what that is, and notes what the call changes.
func (w *walker) called(n, target tree.Node, call, callee facts.ExprID, args []facts.ExprID) facts.ExprID {
	e := w.Peek(callee)
	switch {
	case e.Op == facts.OpUnion: // (a ? f : g)(x) calls each
		for _, option := range e.Args {
			w.Invocation(w.span(target), option, args...)
		}
	case len(args) == 0:
	case e.Op == facts.OpMember && e.Name == "bind" && len(args) == 1:
		return w.Like(call, e.X)
	case e.Op == facts.OpMember && e.Name == "push" && target.Field("object").Kind() == "identifier":
		w.reassign(target.Field("object"), e.X, w.Joined(0, e.X, w.List(0, args...)))
	case w.Peek(args[0]).Op != facts.OpBuiltin && holdsFunction(n):
		return w.Like(call, args[0])
	}
	return call
}

// looped is the first argument of the callback of list.forEach and its like, or else 0.
func (w *walker) looped(callee facts.ExprID) facts.ExprID {
	if e := w.Peek(callee); e.Op == facts.OpMember && (e.Name == "forEach" || e.Name == "map" || e.Name == "flatMap") {
		return w.Element(0, e.X)
	}
	return 0
}

var (
	// registrars are the names of the methods that take a path and its handler.
	registrars = strings.Fields("get post put patch delete del head options all openapi")
	// requestNames are what a handler calls its first parameter.
	requestNames = strings.Fields("req request ctx context c")
)

// handlerIn returns the function literal that a call such as app.get("/items", wrap(() => {})) seems to register for a path,
// with a name for it. That function is a declaration, so that it is the caller of what it calls.
func (w *walker) handlerIn(call tree.Node, callee facts.ExprID) (handler tree.Node, name string) {
	verb := w.Peek(callee)
	if verb.Op != facts.OpMember || !slices.Contains(registrars, verb.Name) {
		return handler, ""
	}
	for handler = call; handler.Kind() == "call_expression" || handler.Kind() == "array"; {
		list := handler
		if list.Kind() != "array" {
			list = handler.Field("arguments")
		}
		handler = tree.Node{}
		for handler = range list.Children() {
			continue
		}
	}
	if !isFunction(handler) {
		return tree.Node{}, ""
	}
	path := call.Field("arguments").Child(0)
	if kind := path.Kind(); kind != "string" && kind != "template_string" { // in route("/items").get(…), an earlier call has it
		for on := call.Field("function").Field("object"); on.Kind() == "call_expression"; on = on.Field("function").Field("object") {
			if lastName(on.Field("function")) == "route" && !on.Field("arguments").Child(1).OK() {
				path = on.Field("arguments").Child(0)
				break
			}
		}
	}
	text, _ := w.name(path)
	first := w.source(handler.Field("parameter")) + w.source(handler.Field("parameters").Child(0).Field("pattern"))
	if w.span(path).Contains(w.span(handler)) || !strings.HasPrefix(text, "/") && !slices.Contains(requestNames, strings.TrimPrefix(first, "_")) {
		return tree.Node{}, ""
	}
	return handler, verb.Name + " " + domain.Clip(strings.Join(strings.Fields(text), " "), maxTitle)
}
