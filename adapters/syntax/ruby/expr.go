package ruby

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/ruby"
)

// visit walks any node and returns its value.
func (w *walker) visit(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "class", "module":
		w.class(n)
	case "singleton_class":
		w.within(body{static: true, singleton: true, inBlock: n.Field("value").Kind() != "self"}, func() { w.Children(n.Field("body")) })
	case "method", "singleton_method":
		w.method(n)
	case "alias":
		w.alias(n, n.Field("name"), n.Field("alias"))
	case "constant", "scope_resolution":
		return w.constantUse(n)
	case "identifier":
		if value, ok := w.Local(n.Text()); ok {
			return value
		}
		return w.send(n, n)
	case "super":
		return w.send(n, n)
	case "call":
		return w.send(n, n.Field("method"))
	case "self":
		return w.selfIf(w.body.static)
	case "instance_variable":
		return w.Dot(w.selfIf(w.body.static), n, facts.Values)
	case "nil":
		return w.Nothing()
	case "string", "chained_string", "string_content", "bare_string", "bare_symbol", "simple_symbol", "delimited_symbol",
		"integer", "true", "false", "array", "string_array", "symbol_array", "hash":
		return w.literal(n)
	case "element_reference":
		return w.index(n)
	case "float", "regex":
		w.Children(n)
		return w.Builtin("Object")
	case "assignment", "operator_assignment":
		return w.assignment(n)
	default:
		return w.control(n)
	}
	return 0
}

func (w *walker) control(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "body_statement", "begin":
		var value facts.ExprID
		for c := range n.Children() {
			if last := w.Visit(c); c.Kind() != "rescue" && c.Kind() != "ensure" {
				value = last
			}
		}
		return value
	case "parenthesized_statements", "block_body", "interpolation":
		return w.Children(n)
	case "then", "else", "do":
		return w.Branch(func() facts.ExprID { return w.Children(n) })
	case "if", "unless", "elsif", "conditional":
		w.Visit(n.Field("condition"))
		value := w.Visit(n.Field("consequence"))
		if other := n.Field("alternative"); other.OK() {
			return w.Union(value, w.Visit(other))
		}
		return value
	case "if_modifier", "unless_modifier":
		w.Visit(n.Field("condition"))
		return w.Branch(func() facts.ExprID { return w.Visit(n.Field("body")) })
	case "binary":
		if left, right := w.Visit(n.Field("left")), w.Visit(n.Field("right")); n.Field("operator").Kind() == "||" {
			return w.Union(left, right)
		} else if n.Field("operator").Kind() == "+" {
			return w.Joined(0, left, right)
		}
	case "return":
		if value := n.Child(0); value.OK() {
			w.Return(append(walk.Each(value, w.Visit), 0)[0])
		}
		return w.Nothing()
	case "rescue":
		caught := w.Instance(w.Union(walk.Each(n.Field("exceptions"), w.Visit)...))
		w.assign(n.Field("variable").Child(0), caught)
		w.Visit(n.Field("body"))
	case "block", "do_block", "lambda":
		function, _ := w.block(n, 0)
		return function
	case "for", "in_clause":
		w.pattern(n.Field("pattern"))
		for c := range n.Children() {
			if c.FieldName() != "pattern" {
				w.Visit(c)
			}
		}
	default:
		w.Children(n)
	}
	return 0
}

func (w *walker) pattern(n tree.Node) {
	switch {
	case n.Kind() == "identifier", n.Kind() == "hash_key_symbol":
		w.Assign(n.Text(), 0)
	case n.Kind() == "constant", n.Kind() == "scope_resolution":
		w.Visit(n)
	default:
		for c := range n.Children() {
			w.pattern(c)
		}
	}
}

// selfIf is the class at hand, or an instance of it.
func (w *walker) selfIf(static bool) facts.ExprID {
	if static {
		return w.TypeOf(w.This())
	}
	return w.This()
}

// constantPath spells A::B with dots, or gives "" if it starts with anything but a constant.
func constantPath(n tree.Node) (dotted string, absolute bool) {
	text, absolute := strings.CutPrefix(n.Text(), "::")
	for n.Kind() == "scope_resolution" && n.Field("scope").OK() {
		n = n.Field("scope")
	}
	if n.Kind() != "constant" && n.Kind() != "scope_resolution" || len(text) > maxPath {
		return "", false
	}
	return strings.ReplaceAll(text, "::", "."), absolute
}

// maxPath bounds the text of a constant, each of whose parts holds all those before it.
const maxPath = 512

func (w *walker) constantUse(n tree.Node) facts.ExprID {
	scope, name := w.Visit(n.Field("scope")), cmp.Or(n.Field("name"), n)
	dotted, absolute := constantPath(n)
	switch {
	case dotted == "":
		return w.Dot(scope, name, facts.Types)
	case absolute:
		return w.UseAs(name.Span(), name.Text(), w.Free(rules.Absolute+dotted, facts.Types))
	case w.body.mixingIn:
		return w.UseAs(name.Span(), name.Text(), w.Free(rules.Mixin+dotted, facts.Types))
	}
	return w.UseAs(name.Span(), name.Text(), w.Free(rules.Lexical+dotted, facts.Types))
}

func (w *walker) assignment(n tree.Node) facts.ExprID {
	left := n.Field("left")
	if left.Kind() == "constant" && w.body.method == "" {
		w.constant(n)
		return 0
	}
	value := w.Visit(n.Field("right"))
	if operator := n.Field("operator"); operator.OK() && operator.Kind() != "||=" {
		value = 0
	} else if earlier, ok := w.Local(left.Text()); ok && operator.OK() {
		value = w.Union(earlier, value)
	}
	w.assign(left, value)
	return value
}

func (w *walker) assign(target tree.Node, value facts.ExprID) {
	switch target.Kind() {
	case "identifier":
		w.Assign(target.Text(), value)
	case "instance_variable":
		w.assignField(target, value)
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		for c := range target.Children() {
			w.assign(c, 0)
		}
	case "call":
		name := target.Field("method")
		receiver := w.Visit(target.Field("receiver"))
		if target.Parent().Kind() == "operator_assignment" {
			w.Call(w.Dot(receiver, name, facts.Methods))
		}
		w.Call(w.Use(name.Span(), w.Member(receiver, name.Text()+"=", facts.Methods)), value)
	default:
		w.Visit(target)
	}
}

// send walks a call, or a name that is no variable.
func (w *walker) send(n, name tree.Node) facts.ExprID {
	receiver, method := n.Field("receiver"), name.Text()
	switch {
	case receiver.OK() && receiver.Text() != "RSpec":
	case method == "require" || method == "require_relative":
		w.require(n, method == "require_relative")
		return 0
	case w.Header.Test && n.Field("block").OK() && w.body.method == "" && (slices.Contains(examples, method) || slices.Contains(groups, method)):
		w.example(n, name)
		return 0
	case w.Header.Test && n.Field("block").OK() && w.body.method == "" && slices.Contains(helpers, method):
		w.helper(n, method)
		return 0
	case w.AtMembers() && !w.body.inBlock && w.macro(n, method):
		return 0
	case w.body.inBlock && strings.HasPrefix(method, "attr_") && w.macro(n, method):
		return 0
	}
	if method == "define_singleton_method" {
		w.generated(n, n.Field("arguments").Child(0), "", 0).Flags |= facts.Static
	}
	if method == "new" && receiver.Text() == "Class" {
		id := w.Anonymous(n)
		w.classBody(id, n.Field("arguments").Child(0), n.Field("block").Field("body"))
		return w.Ref(id)
	}
	self := w.selfIf(w.body.static)
	if receiver.OK() {
		self = w.Visit(receiver)
	}
	args := w.withBlock(n, self, w.arguments(n.Field("arguments")))
	switch {
	case method == "new" && (receiver.Kind() == "constant" || receiver.Kind() == "scope_resolution"):
		return w.New(self, args...)
	case method == "new" && receiver.Text() == "described_class":
		return w.New(w.UseAs(name.Span(), method, w.First(self)), args...)
	case method == "new" && (receiver.Text() == "self.class" || w.body.static && (!receiver.OK() || receiver.Kind() == "self")):
		return w.New(w.UseAs(name.Span(), method, w.TypeOf(w.This())), args...)
	case method == "new" && receiver.OK():
		return w.New(w.UseAs(name.Span(), method, w.First(w.Member(self, method, facts.Methods), w.Union(self))), args...)
	case method == "class" && receiver.OK():
		return w.TypeOf(self)
	case method == "freeze" || method == "dup" || method == "tap":
		w.Call(w.Dot(self, name, facts.Methods))
		return self
	case method == "raise" && !receiver.OK():
		return w.Nothing()
	case name.Kind() == "super":
		if self = w.Parent(); w.body.static {
			self = w.TypeOf(self)
		}
		return w.Call(w.UseAs(name.Span(), method, w.Member(self, w.body.method, facts.Methods)), append(args, w.Spread(0))...)
	case receiver.OK():
		return w.Call(w.Dot(self, name, facts.Methods), args...)
	}
	callee := w.First(w.Member(self, method, facts.Methods), w.Free(method, facts.Methods))
	return w.Call(w.OwnMember(w.UseAs(name.Span(), method, callee), self, method), args...)
}

// require brings in the top-level methods of a file.
func (w *walker) require(call tree.Node, relative bool) {
	specifier, span := symbol(call.Field("arguments").Child(0))
	if specifier == "" {
		w.Children(call.Field("arguments"))
		return
	}
	module := w.Module(specifier)
	if relative {
		module = w.Module(rules.Relative + specifier)
	}
	w.Import(facts.Star, w.SetRole(w.UseAs(span, specifier, module), domain.RoleImport), facts.Inside)
}
