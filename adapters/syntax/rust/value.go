package rust

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
)

// This file keeps what expressions are as values, from which an application's routes and keys are read.

func isString(n tree.Node) bool { return strings.HasSuffix(n.Kind(), "string_literal") }

// content is the text of a string literal.
func content(n tree.Node) string {
	text := n.Text()
	first, last := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	switch {
	case first == last:
		return ""
	case first > 0:
		return text[first+1 : last]
	}
	return strings.ReplaceAll(text[1:last], `\\`, `\`)
}

var (
	// keepingMethods give their receiver in another form, and keepingFunctions their argument.
	keepingMethods   = strings.Fields("clone to_string to_owned into as_str as_ref unwrap expect iter into_iter parse to_vec")
	keepingFunctions = strings.Fields("Ok Some Box::new Arc::new String::from")
)

// result gives the call of one of the standard library's conversions the value of what it converts.
func (w *walker) result(function tree.Node, call, callee facts.ExprID, args []facts.ExprID) facts.ExprID {
	switch {
	case slices.Contains(keepingMethods, function.Field("field").Text()):
		return w.Like(call, w.Peek(callee).X)
	case len(args) == 1 && slices.Contains(keepingFunctions, function.Text()):
		return w.Like(call, args[0])
	case function.Text() == "Err":
		return w.Like(call, w.Nothing())
	case function.Text() == "Vec::new":
		return w.List(call)
	}
	return call
}

func (w *walker) assignment(n tree.Node) {
	left := n.Field("left")
	target, value := w.expr(left, 0), w.expr(n.Field("right"), 0)
	if appends := n.Field("operator").Text() == "+="; left.Kind() == "identifier" && (appends || n.Kind() == "assignment_expression") {
		walk.Reassign(w.Builder, name(left), target, value, appends)
	}
}

// closureName names a closure that is the last argument of a call, if a path is given nearby: get /items, for route("/items", get(|| ...)).
func (w *walker) closureName(function tree.Node, callee facts.ExprID, before []facts.ExprID) string {
	called := lastName(function)
	if field := function.Field("field"); field.OK() {
		called = name(field)
	}
	if w.route != "" {
		return called + " " + w.route
	}
	if called != "to" {
		return ""
	}
	return w.CallbackName(callee, before)
}

var placeholder = regexp.MustCompile(`\{\{|\}\}|\{(\w*)[^{}]*\}`)

// formatted is the value of format!, given its text and the arguments after that.
func (w *walker) formatted(format string, args []facts.ExprID) facts.ExprID {
	var parts []facts.ExprID
	done, next := 0, 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(format, -1) {
		parts, done = append(parts, w.Text(0, format[done:m[0]])), m[1]
		if m[2] < 0 {
			parts = append(parts, w.Text(0, format[m[0]:m[0]+1]))
			continue
		}
		label := format[m[2]:m[3]]
		i, err := strconv.Atoi(label)
		if label == "" {
			i, next = next, next+1
		} else if err != nil {
			i = slices.IndexFunc(args, func(arg facts.ExprID) bool { return w.Peek(arg).Op == facts.OpNamed && w.Peek(arg).Name == label })
		}
		switch {
		case i < 0:
			parts = append(parts, w.Name(label, facts.Values))
		case i < len(args):
			parts = append(parts, args[i])
		default:
			parts = append(parts, 0)
		}
	}
	return w.Joined(w.Builtin("String"), append(parts, w.Text(0, format[done:]))...)
}

// decorate records an attribute of a function that is given strings, as #[get("/items")] is. Its other tokens are left out.
func (w *walker) decorate(function facts.DeclID, attribute tree.Node) {
	var args []facts.ExprID
	var labels []string
	named := map[string][]facts.ExprID{}
	for n := range attribute.Field("arguments").Children() {
		switch label := n.Prev().Prev().Text(); {
		case !isString(n):
		case n.Prev().Text() != "=":
			args = append(args, w.Text(0, content(n)))
		default:
			if named[label] == nil {
				labels = append(labels, label)
			}
			named[label] = append(named[label], w.Text(0, content(n)))
		}
	}
	for _, label := range labels {
		args = append(args, w.Named(label, w.Union(named[label]...)))
	}
	if len(args) == 0 {
		return
	}
	var callee facts.ExprID
	segments := strings.Split(attribute.Child(0).Text(), "::")
	for i, segment := range segments {
		space := facts.Types
		if i == len(segments)-1 {
			space = facts.Macros
		}
		if i == 0 {
			callee = w.Name(segment, space)
		} else {
			callee = w.Member(callee, segment, space)
		}
	}
	w.Decorate(function, w.Invocation(w.span(attribute.Child(0)), callee, args...))
}

// namingKeys has, for the attributes that name code in strings, the keys that do and what each names.
var namingKeys = map[string]map[string]string{
	"serde": {
		"default": "fn", "serialize_with": "fn", "deserialize_with": "fn", "skip_serializing_if": "fn", "getter": "fn",
		"with": "mod", "from": "type", "try_from": "type", "into": "type", "remote": "type",
	},
	"schemars": {"default": "fn", "schema_with": "fn", "example": "fn", "with": "type"},
	"validate": {"custom": "fn", "function": "fn"},
}

// namesInStrings records the uses that an attribute's strings make, as in #[serde(default = "usual_port")].
func (w *walker) namesInStrings(attribute string, group tree.Node) {
	for n := range group.Children() {
		if n.Kind() == "token_tree" { // as in cfg_attr(feature = "x", serde(...))
			inner := n.Prev().Text()
			if namingKeys[inner] == nil {
				inner = attribute
			}
			w.namesInStrings(inner, n)
		}
		if n.Kind() != "string_literal" || n.Prev().Text() != "=" {
			continue
		}
		switch namingKeys[attribute][n.Prev().Prev().Text()] {
		case "fn":
			w.reparse(n, "const C:C=", ";", func(root tree.Node) { w.callee(root.Child(0).Field("value")) })
		case "type":
			w.reparse(n, "type T=", ";", func(root tree.Node) { w.typ(root.Child(0).Field("type")) })
		case "mod":
			derived := derivedAround(n)
			w.reparse(n, "type T=", ";", func(root tree.Node) {
				path := root.Child(0).Field("type")
				module := w.path(path, facts.Types)
				for _, trait := range []string{"Serialize", "Deserialize"} {
					if function := strings.ToLower(trait); strings.Contains(derived, trait) {
						w.UseAs(w.span(path), function, w.Member(module, function, facts.Values))
					}
				}
			})
		}
	}
}

// derivedAround is the text of the attributes of the struct or the enum around a node.
func derivedAround(n tree.Node) (text string) {
	for n.OK() && n.Kind() != "struct_item" && n.Kind() != "enum_item" {
		n = n.Parent()
	}
	for _, attribute := range attributes(n) {
		text += attribute.Text()
	}
	return text
}
