package python

import (
	"regexp"
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// fixtureNamed records that a parameter or a string names a fixture, as the current declaration sees it.
func (w *walker) fixtureNamed(name tree.Node) facts.ExprID {
	return w.UseAs(w.span(name), name.Text(), w.Custom(rules.OpFixture, w.Ref(w.Current()), 0, w.Named(name.Text(), 0)))
}

// fixtureArgument is the value that pytest passes for a parameter.
func (w *walker) fixtureArgument(name tree.Node, declared facts.ExprID) facts.ExprID {
	fixture := w.fixtureNamed(name)
	provided := w.Add(facts.Expr{Op: facts.OpCall, X: fixture})
	if declared == 0 {
		return w.Like(w.Custom(rules.OpProvided, fixture, 0), w.First(provided, w.Library("pytest.fixtures."+name.Text())))
	}
	return w.Like(declared, w.First(provided, declared))
}

// orFixture is a member's value. A test's self.client that its class does not set may be the
// fixture of that name, which has put it there through request.cls.
func (w *walker) orFixture(attribute tree.Node, member facts.ExprID) facts.ExprID {
	if !w.Header.Test || attribute.Parent().Kind() != "attribute" {
		return member
	}
	class, name := w.classOf(attribute.Child(0)), lastName(attribute)
	if class == nil || class.names[name] != nil {
		return member
	}
	fixture := w.Custom(rules.OpFixture, w.Ref(class.decl), 0, w.Named(name, 0))
	return w.Like(member, w.First(member, w.Add(facts.Expr{Op: facts.OpCall, X: fixture})))
}

// aliasFixture offers a fixture under the name that its decorator gives it, if any.
func (w *walker) aliasFixture(id facts.DeclID, decorators []tree.Node) {
	if !rules.IsFixture(w.Decl(id).Decorators) {
		return
	}
	for _, call := range decorators {
		for arg := range call.Field("arguments").Children() {
			if alias := content(arg.Field("value")); arg.Field("name").Text() == "name" && alias.OK() {
				w.Import(rules.FixtureAlias(alias.Text()), w.Ref(id), facts.Inside|facts.Outside)
			}
		}
	}
}

// plugins takes the modules in pytest_plugins as the file's star exports, since their fixtures are then found as its own are.
func (w *walker) plugins(n tree.Node) {
	if name := content(n); name.OK() {
		w.imports.plugins = append(w.imports.plugins, w.Custom(rules.OpOwn, w.Module(name.Text()), 0))
		if identifier.MatchString(name.Text()) { // one with dots is a use already
			w.Use(w.span(name), w.Module(name.Text()))
		}
	} else if oneOf(n.Kind(), "list", "tuple") {
		for c := range n.Children() {
			w.plugins(c)
		}
	}
}

var word = regexp.MustCompile(`\w+`)

// parametrize notes the values that a decorator gives to parameters of a test, or of each test in a class.
func (w *walker) parametrize(decorated facts.DeclID, decorator tree.Node, call facts.ExprID) {
	if decorator.Kind() != "call" || lastName(decorator.Child(0)) != "parametrize" {
		return
	}
	names := slices.DeleteFunc(word.FindAllString(decorator.Child(1).Child(0).Text(), -1), func(name string) bool { return name == "argnames" })
	var row facts.ExprID
	if args := w.Peek(call).Args; len(args) > 1 {
		row = w.Element(0, args[1])
	}
	for i, name := range names {
		if w.supplied[supplied{decorated, name}] = row; len(names) > 1 {
			w.supplied[supplied{decorated, name}] = w.Index(0, row, w.number(i))
		}
	}
}

// supplied is a parameter that a decorator of a test, or of its class, gives values to.
type supplied struct {
	decorated facts.DeclID
	name      string
}

// parametrized returns the values that decorators give to a parameter of the current function.
func (w *walker) parametrized(name string) (value facts.ExprID, ok bool) {
	for id := w.Current(); id != 0 && !ok; id = w.Decl(id).Parent {
		value, ok = w.supplied[supplied{id, name}]
	}
	return value, ok
}
