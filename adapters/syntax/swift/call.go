package swift

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/swift"
)

// argument is one of a call's, with its label.
type argument struct {
	label string
	value tree.Node
}

// arguments reads the call at the start of some suffixes, and returns the rest. It reports false if there is none.
func (w *walker) arguments(suffixes []tree.Node) (args []argument, rest []tree.Node, ok bool) {
	last := len(suffixes) - 1
	if last < 0 || suffixes[last].Kind() == "navigation_suffix" || isSubscript(suffixes[last]) ||
		suffixes[last].Child(0).Child(0).Field("reference_specifier").OK() {
		return nil, suffixes, false
	}
	args = w.argumentsIn(suffixes[last])
	// The grammar may part a trailing closure from the parentheses before it.
	if last > 0 && suffixes[last-1].Child(0).Kind() == "lambda_literal" && !suffixes[last].Find("lambda_literal").OK() {
		last--
		args = append(args, w.argumentsIn(suffixes[last])...)
	}
	return args, suffixes[:last], true
}

// isOptionalCall reports whether the first of some suffixes follows a question mark, so that it calls a property and not a method of its name.
func isOptionalCall(suffixes []tree.Node) bool { return suffixes[len(suffixes)-1].Prev().Kind() == "?" }

func isSubscript(suffix tree.Node) bool { return strings.HasPrefix(suffix.Text(), "[") }

func (w *walker) argumentsIn(suffix tree.Node) []argument {
	var args []argument
	for arg := range suffix.Find("value_arguments").Children() {
		label, _ := w.name(arg.Field("name"))
		args = append(args, argument{label, arg.Field("value")})
	}
	label := resolve.Trailing
	for part := range suffix.Children() {
		if part.Kind() == "lambda_literal" {
			args = append(args, argument{label, part})
		} else if part.Kind() == "simple_identifier" {
			label, _ = w.name(part)
		}
	}
	return args
}

// pass walks arguments. Each is expected to suit callee, which is given their labels and shapes alone.
func (w *walker) pass(args []argument, callee func(labels []facts.ExprID) facts.ExprID) []facts.ExprID {
	labels, values := make([]facts.ExprID, len(args)), make([]facts.ExprID, len(args))
	labelled := func(arg argument, value facts.ExprID) facts.ExprID {
		if arg.label == "" {
			return value
		}
		return w.Named(arg.label, value)
	}
	shapes := make([]facts.ExprID, len(args))
	for i, arg := range args {
		shapes[i] = w.shape(arg.value)
		labels[i] = labelled(arg, shapes[i])
	}
	function := callee(labels)
	for i, arg := range args {
		value := w.expr(arg.value, w.Custom(strconv.Itoa(i), function, rules.OpExpected, labels...))
		switch shape := shapes[i]; {
		case literals[arg.value.Kind()] != "":
			value = w.Builtin(rules.Literal, value)
		case isKeyPath(arg.value):
			value = shape
		case shape != 0:
			value = w.First(w.Custom("", value, rules.OpOurs), shape)
		}
		values[i] = labelled(arg, value)
	}
	return values
}

func isKeyPath(n tree.Node) bool { return strings.HasPrefix(n.Text(), `\`) }

// shape is what an argument shows of its type before its place is known: that it is a closure or a key path, or which member it starts with.
func (w *walker) shape(n tree.Node) facts.ExprID {
	if n.Kind() == "lambda_literal" {
		return w.Lambda(0)
	}
	if isKeyPath(n) {
		return w.Builtin(rules.KeyPath)
	}
	if !strings.HasPrefix(n.Text(), ".") {
		return 0
	}
	for n.OK() && n.Kind() != "prefix_expression" {
		n = n.Child(0)
	}
	name, _ := w.name(n.Field("target"))
	return w.Builtin(rules.Implicit + name)
}

// invoke records the call of a name, which the rules look up in x.
func (w *walker) invoke(name string, span domain.Span, x facts.ExprID, op int, args []argument) facts.ExprID {
	values := w.pass(args, func(labels []facts.ExprID) facts.ExprID { return w.Custom(name, x, op, labels...) })
	callee := w.Custom(name, x, op, values...)
	if op == rules.OpFunction { // the builder takes an operation of the rules for a member, unless something stands around it
		callee = w.First(callee)
	}
	if name != rules.Subscript {
		w.UseAs(span, name, callee)
	}
	return w.Custom("", w.Call(callee, values...), rules.OpSure)
}

// bare walks a name with no receiver.
func (w *walker) bare(n tree.Node, suffixes []tree.Node) facts.ExprID {
	name, span := w.name(n)
	args, rest, called := w.arguments(suffixes)
	space := facts.Values | facts.Types | facts.Methods
	if slices.ContainsFunc(args, func(arg argument) bool { return arg.label != "" && arg.label != resolve.Trailing }) {
		space &^= facts.Values // a closure takes no labels
	}
	switch _, _, local := w.Lookup(name, space); {
	case strings.HasPrefix(w.at(n.Span()), "#"):
		return w.follow(w.Use(span, w.Name(name, facts.Macros)), suffixes)
	case name == "Self":
		if t := w.TypeOf(w.self()); called {
			return w.follow(w.First(w.invoke(rules.Init, span, t, rules.OpMethod, args), w.self()), rest)
		}
		return w.follow(w.TypeOf(w.self()), suffixes)
	case name == "" || name == "_" || name == "defer" || name == "_read" || name == "_modify" || name[0] == '$' && !local:
		return w.follow(0, suffixes)
	case local:
		return w.follow(w.Use(span, w.Name(name, space)), suffixes)
	case called && !isOptionalCall(suffixes):
		return w.follow(w.invoke(name, span, w.Ref(w.Current()), rules.OpFunction, args), rest)
	}
	return w.follow(w.UseAs(span, name, w.First(w.Custom(name, w.Ref(w.Current()), rules.OpName))), suffixes)
}

// implicit walks a name that starts with a dot, which is a member of the type that is expected.
func (w *walker) implicit(name tree.Node, suffixes []tree.Node, want facts.ExprID) facts.ExprID {
	value, rest := w.member(w.TypeOf(want), name, suffixes)
	return w.follow(value, rest)
}

// member walks a member's name, and its call if that is the first of the suffixes.
func (w *walker) member(receiver facts.ExprID, n tree.Node, suffixes []tree.Node) (_ facts.ExprID, rest []tree.Node) {
	name, span := w.name(n)
	if index, err := strconv.Atoi(name); err == nil {
		return w.At(receiver, index), suffixes
	}
	if name == "self" || name == "" {
		return receiver, suffixes
	}
	if args, rest, called := w.arguments(suffixes); called && !isOptionalCall(suffixes) {
		return w.invoke(name, span, receiver, rules.OpMethod, args), rest
	}
	return w.Use(span, w.Custom(name, receiver, rules.OpMember)), suffixes
}

// follow applies suffixes to a value.
func (w *walker) follow(value facts.ExprID, suffixes []tree.Node) facts.ExprID {
	for len(suffixes) > 0 {
		next, rest := suffixes[len(suffixes)-1], suffixes[:len(suffixes)-1]
		switch args, afterCall, called := w.arguments(suffixes); {
		case called:
			callee := value
			value, rest = w.Call(callee, w.pass(args, func([]facts.ExprID) facts.ExprID { return callee })...), afterCall
		case isSubscript(next):
			value = w.invoke(rules.Subscript, domain.Span{}, value, rules.OpMethod, w.argumentsIn(next))
		case next.Kind() == "navigation_suffix":
			value, rest = w.member(value, next.Field("suffix"), rest)
		}
		suffixes = rest
	}
	return value
}
