package python

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// callee walks what is called. A symbol stays itself, whatever is known of its value.
// The three ways in which a class constructs itself are uses too.
func (w *walker) callee(n tree.Node) facts.ExprID {
	var named, value facts.ExprID
	switch n.Kind() {
	case "identifier":
		named, value = w.read(n)
		if w.classOf(n) != nil && takesClass(w.Decl(w.frame.decl)) {
			return w.UseAs(w.span(n), n.Text(), value)
		}
		if named == 0 {
			w.calledParameter(n)
			return w.Held(w.span(n), n.Text(), value)
		}
	case "attribute":
		named, value = w.attribute(n)
		if lastName(n) == "__class__" && w.classOf(n.Child(0)) != nil {
			return w.UseAs(w.span(n.Field("attribute")), "__class__", value)
		}
	case "call":
		if value = w.expr(n); n.Child(0).Text() == "type" && w.classOf(n.Child(1).Child(0)) != nil {
			return w.UseAs(w.span(n.Child(0)), "type", value)
		}
	default:
		return w.expr(n)
	}
	if named == 0 {
		return value
	}
	return named
}

// calledParameter records the call of a name if that is a parameter of a function around it.
func (w *walker) calledParameter(n tree.Node) {
	for f := w.frame; f != nil; f = f.parent {
		if f.kind == functionFrame && f.names[n.Text()] != nil {
			if i := slices.IndexFunc(w.Decl(f.decl).Params, func(p facts.Param) bool { return p.Name == n.Text() }); i >= 0 {
				w.CalledParameter(f.decl, i, w.span(n))
			}
			return
		}
	}
}

func (w *walker) call(n tree.Node) facts.ExprID {
	function, list := n.Field("function"), n.Field("arguments")
	nodes := []tree.Node{list}
	if list.Kind() != "generator_expression" {
		nodes = slices.Collect(list.Children())
	}
	origin := ""
	if kind := function.Kind(); (kind == "identifier" || kind == "attribute" && function.Child(0).Kind() == "identifier") && !w.isVariable(function) {
		origin = w.origin(function)
	}
	if value, special := w.specialCall(origin, function, nodes); special {
		return value
	}
	callee := w.callee(function)
	args := w.arguments(function, callee, origin, nodes)
	w.namesInStrings(function, nodes, args)
	if len(nodes) > 0 && lastName(function) == "__init__" && w.classOf(nodes[0]) != nil { // Base.__init__(self, x) is super().__init__(x)
		callee, args[0] = w.Like(callee, w.Member(w.super(nil), "__init__", 0)), w.Like(args[0], w.Spread(w.List(0)))
	}
	if rules.IsClassName(lastName(function)) {
		return w.New(callee, args...)
	}
	if method := lastName(function); function.Kind() == "attribute" && len(args) > 0 && oneOf(method, "append", "insert", "extend") {
		before, added := w.Peek(callee).X, args[len(args)-1]
		if method != "extend" {
			added = w.List(0, added)
		}
		w.grown(function.Child(0), before, w.Joined(0, before, added))
	}
	return w.Call(callee, args...)
}

// specialCall walks a call whose result no signature can express.
func (w *walker) specialCall(origin string, function tree.Node, args []tree.Node) (_ facts.ExprID, ok bool) {
	switch {
	case origin == "super":
		w.exprs(args)
		return w.super(args), true
	case origin == "type" && len(args) == 1:
		return w.TypeOf(w.expr(args[0])), true
	case len(args) == 2 && fromTyping(origin) && strings.HasSuffix(origin, ".cast"):
		w.Call(w.callee(function))
		value := w.annotation(args[0])
		return w.Like(w.Union(value), w.expr(args[1])), true
	case len(args) > 1 && oneOf(origin, "getattr", "hasattr", "setattr", "delattr") && identifier.MatchString(content(args[1]).Text()):
		// The name counts as a use, but of nothing certain: code asks so where it does not know.
		w.Use(w.span(content(args[1])), w.Member(0, content(args[1]).Text(), 0))
		return w.Like(0, w.Invocation(w.span(content(args[1])), w.Library(origin), w.exprs(args)...)), true
	case len(args) == 1 && origin == "importlib.import_module" && content(args[0]).OK() && !strings.HasPrefix(content(args[0]).Text(), "."):
		w.Call(w.callee(function))
		module := w.Module(content(args[0]).Text())
		w.importUse(content(args[0]), module)
		return w.Union(module), true
	}
	return 0, false
}

// super is the value of super(), or of super(C, self) where C is the class around it.
func (w *walker) super(args []tree.Node) facts.ExprID {
	for f := w.frame; f != nil; f = f.parent {
		if f.kind == classFrame && (len(args) == 0 || lastName(args[0]) == w.Decl(f.decl).Name) {
			return w.Super(f.decl)
		}
	}
	return 0
}

// iterates gives, for the built-ins that take iterables, the first and the last argument that is one.
// Those are passed as iterators, since tuples and classes with an __iter__ extend no Iterable.
var iterates = map[string][2]int{
	"list": {}, "set": {}, "frozenset": {}, "tuple": {}, "sorted": {}, "reversed": {}, "enumerate": {}, "iter": {}, "next": {},
	"zip": {0, 3}, "filter": {1, 1}, "map": {1, 1},
}

// mayNameFunction reports whether an argument may name a function, which the callee or a callback protocol can then run.
func (w *walker) mayNameFunction(n tree.Node) bool {
	text := n.Text()
	return n.Kind() == "identifier" && text == strings.ToLower(text) && (w.find(text).kind == empty || w.find(text).kind == symbol)
}

func (w *walker) arguments(function tree.Node, callee facts.ExprID, origin string, nodes []tree.Node) []facts.ExprID {
	args := make([]facts.ExprID, len(nodes))
	positions, iterating := iterates[origin]
	var lambdas []int // walked last, as the other arguments may give their parameters types
	for i, n := range nodes {
		switch kind := n.Kind(); {
		case kind == "lambda":
			args[i], lambdas = w.Lambda(0), append(lambdas, i)
		case kind == "keyword_argument":
			name, value := n.Field("name"), n.Field("value")
			if rules.IsClassName(lastName(function)) || function.Text() == "cls" {
				w.UseAs(w.span(name), name.Text(), w.Custom(rules.OpKeyword, callee, 0, w.Named(name.Text(), 0)))
			}
			if value.Kind() == "lambda" {
				args[i], lambdas = w.Named(name.Text(), w.Lambda(0)), append(lambdas, i)
			} else {
				args[i] = w.Named(name.Text(), w.expr(value))
			}
		case kind == "list_splat" || kind == "dictionary_splat":
			args[i] = w.Spread(w.expr(n.Child(0)))
		case iterating && positions[0] <= i && i <= positions[1]:
			iterable := w.expr(n)
			args[i] = w.Like(w.Builtin("Iterator", w.element(iterable)), iterable)
		default:
			args[i] = w.expr(n)
		}
	}
	for _, i := range lambdas {
		if expected := w.Expected(callee, args, i); nodes[i].Kind() == "lambda" {
			args[i] = w.lambda(nodes[i], expected)
		} else {
			args[i] = w.Named(nodes[i].Field("name").Text(), w.lambda(nodes[i].Field("value"), expected))
		}
	}
	for i, n := range nodes {
		passed, param := args[i], w.At(callee, i)
		if n.Kind() == "keyword_argument" {
			n, passed, param = n.Field("value"), w.Peek(passed).X, 0
		}
		if !iterating && w.mayNameFunction(n) {
			w.Fill(param, passed)
			w.Fill(w.Member(w.Expected(callee, args, i), "__call__", 0), passed)
		}
	}
	return args
}
