package ruby

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
)

// literal gives the value of a string, a symbol, a number, an array or a hash.
func (w *walker) literal(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "simple_symbol":
		return w.Atom(w.Builtin("Object"), n.Text()[1:])
	case "integer", "true", "false":
		return w.Text(w.Builtin("Object"), n.Text())
	case "string_content":
		return w.Text(0, n.Text())
	case "array", "string_array", "symbol_array", "hash":
		return w.List(0, walk.Each(n, func(c tree.Node) facts.ExprID { return w.item(c, n.Kind() == "hash") })...)
	}
	if n.Child(0).Kind() == "string_content" && !n.Child(1).OK() {
		return w.Text(w.Builtin("Object"), n.Child(0).Text())
	}
	return w.Joined(w.Builtin("Object"), walk.Each(n, w.Visit)...)
}

// item walks an argument, or an element of an array or a hash. Outside a hash, a pair whose key is no symbol is a list of two.
func (w *walker) item(n tree.Node, inHash bool) facts.ExprID {
	switch n.Kind() {
	case "splat_argument", "hash_splat_argument":
		return w.Spread(w.Children(n))
	case "forward_argument":
		return w.Spread(0)
	case "pair":
	default:
		return w.Visit(n)
	}
	key, value := n.Field("key"), n.Field("value")
	label, _ := symbol(key)
	switch {
	case key.Kind() == "hash_key_symbol" && value.Kind() == "nil": // an option that is given as empty differs from one that is not given
		return w.Named(key.Text(), w.Text(w.Nothing(), ""))
	case key.Kind() == "hash_key_symbol" && !value.OK():
		held, _ := w.Local(key.Text())
		return w.Named(key.Text(), held)
	case key.Kind() == "hash_key_symbol":
		return w.Named(key.Text(), w.Visit(value))
	case label != "" && (inHash || key.Kind() != "string"):
		return w.Named(label, w.Visit(value))
	}
	return w.Tuple(w.Visit(key), w.Visit(value))
}

func (w *walker) arguments(list tree.Node) (args []facts.ExprID) {
	for n := range list.Children() {
		switch value := w.item(n, false); n.Kind() {
		case "block_argument":
		case "pair": // pairs may be keywords, or one hash
			args = append(args, w.Like(w.Spread(0), value))
		default:
			args = append(args, value)
		}
	}
	return args
}

func (w *walker) index(n tree.Node) facts.ExprID {
	parts := append(walk.Each(n, w.Visit), 0, 0)
	if n.Child(0).Text() == "ENV" {
		method := "[]"
		if n.FieldName() == "left" && n.Parent().Kind() != "binary" {
			method = "[]="
		}
		w.Invocation(n.Child(1).Span(), w.Member(parts[0], method, facts.Methods), parts[1])
	}
	return w.Index(0, parts[0], parts[1])
}

// loops are the methods that run their block for each element of the receiver.
var loops = strings.Fields("each each_pair each_with_index map flat_map")

// block walks one, and returns it as a function and the value that it ends with. Over is the list whose elements it takes, or 0.
func (w *walker) block(n tree.Node, over facts.ExprID) (function, value facts.ExprID) {
	inner := w.body
	inner.inBlock = inner.inBlock || inner.method == ""
	w.OpenLambda(n.Span(), "")
	w.Branch(func() facts.ExprID {
		params := w.parameters(n.Field("parameters"))
		if _, named := w.Local("it"); len(params) == 0 && (!named || inner.impliesIt) {
			params, inner.impliesIt = []facts.Param{{Name: "it"}}, true
			w.Let("it", 0)
		} else if slices.ContainsFunc(params, func(p facts.Param) bool { return p.Name == "it" }) {
			inner.impliesIt = false
		}
		if over != 0 && len(params) > 0 {
			w.takeElements(params, w.Element(0, over), n.Parent().Field("method").Text() == "each_with_index")
		}
		body := n.Field("body")
		if n.Kind() == "lambda" {
			body = cmp.Or(body.Field("body"), body)
		}
		w.within(inner, func() { value = w.Visit(body) })
		return value
	})
	return w.CloseLambda(0, value), value
}

func (w *walker) takeElements(params []facts.Param, element facts.ExprID, counted bool) {
	if len(params) == 1 || counted {
		w.Let(params[0].Name, element)
		return
	}
	for i, p := range params {
		w.Let(p.Name, w.Index(0, element, w.Text(0, strconv.Itoa(i))))
	}
}

// withBlock adds a call's block to its arguments, under the name "block".
func (w *walker) withBlock(call tree.Node, receiver facts.ExprID, args []facts.ExprID) []facts.ExprID {
	block := call.Field("block")
	if !block.OK() {
		return args
	}
	if !slices.Contains(loops, call.Field("method").Text()) {
		receiver = 0
	}
	function, _ := w.block(block, receiver)
	return append(args, w.Named("block", function))
}
