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

func (w *walker) within(b body, inside func()) {
	outer := w.body
	w.body = b
	inside()
	w.body = outer
}

// define adds a declaration whose signature ends with a node.
func (w *walker) define(n, name, last tree.Node, d facts.Decl) (facts.DeclID, bool) {
	d.Signature, d.Doc = w.Source[n.Span().Start:max(last.Span().End, n.Span().Start)], doc(n)
	return w.Define(walk.Site{Node: n, Name: name}, d)
}

// isNamespace reports whether a module holds nothing but classes and modules.
func isNamespace(n tree.Node) bool {
	for c := range n.Field("body").Children() {
		if c.Kind() != "class" && c.Kind() != "module" {
			return false
		}
	}
	return n.Kind() == "module" && n.Field("body").OK()
}

func (w *walker) class(n tree.Node) {
	name, superclass := n.Field("name"), n.Field("superclass")
	d := facts.Decl{Kind: domain.KindClass, Space: facts.Types, Flags: facts.Exported | facts.Shared | facts.Merges}
	if isNamespace(n) {
		d.Kind, d.Flags = domain.KindModule, facts.Exported
	} else if n.Kind() == "module" {
		d.Kind = domain.KindInterface
	}
	// In `class A::B` the name is under A, and the constants of A are not in scope.
	if scope, _ := constantPath(name.Field("scope")); scope != "" {
		w.Visit(name.Field("scope"))
		w.Enter(w.Declare(facts.Decl{Name: scope, Kind: domain.KindModule, Flags: facts.Hidden, Span: n.Span(), NameSpan: name.Span()}))
		defer w.Leave()
	}
	id, ok := w.define(n, cmp.Or(name.Field("name"), name), cmp.Or(superclass, name), d)
	switch {
	case !ok:
	case d.Kind == domain.KindModule:
		w.InFunction(id, func() {
			w.Implied(facts.Decl{Name: rules.Namespace + w.fullName(id), Kind: domain.KindConstant, Flags: facts.Shared})
			w.Children(n.Field("body"))
		})
	default:
		w.classBody(id, superclass.Child(0), n.Field("body"))
	}
}

func (w *walker) fullName(id facts.DeclID) string {
	var names []string
	for ; id != 0; id = w.Decl(id).Parent {
		names = append(names, strings.ReplaceAll(w.Decl(id).Name, ".", "::"))
	}
	slices.Reverse(names)
	return strings.Join(names, "::")
}

func (w *walker) classBody(id facts.DeclID, superclass, members tree.Node) {
	w.InClass(id, func() {
		w.InHead(func() {
			if base := w.Visit(superclass); superclass.OK() {
				w.Base(w.Instance(base))
				if name, _ := constantPath(superclass); rules.Superclasses[name] != "" {
					w.Decl(id).Bases = append(w.Decl(id).Bases, w.Custom(rules.OpReopened, w.Builtin(name), 0))
				}
			}
		})
		w.within(body{static: true}, func() { w.Children(members) })
	})
}

// constant declares one. `A = Struct.new(:a) do ... end` is a class.
func (w *walker) constant(n tree.Node) {
	name, value := n.Field("left"), n.Field("right")
	d := facts.Decl{Kind: domain.KindConstant, Space: facts.Types, Flags: facts.Exported | facts.Shared | facts.Static}
	maker := value.Field("receiver").Text() + "." + value.Field("method").Text()
	if maker != "Struct.new" && maker != "Data.define" && maker != "Class.new" {
		if id, ok := w.define(n, name, n, d); ok {
			w.InFunction(id, func() { w.Decl(id).Value = w.Visit(value) })
		}
		return
	}
	d.Kind, d.Flags = domain.KindClass, facts.Exported|facts.Shared|facts.Merges
	id, ok := w.define(n, name, cmp.Or(value.Field("arguments"), value.Field("method")), d)
	if !ok {
		return
	}
	var superclass tree.Node
	if maker == "Class.new" {
		superclass = value.Field("arguments").Child(0)
	}
	w.classBody(id, superclass, value.Field("block").Field("body"))
	w.InClass(id, func() { w.within(body{}, func() { w.attributes(value, true, maker == "Struct.new") }) })
}

// member starts the declaration of a method where the walk is.
func (w *walker) member() facts.Decl {
	d := facts.Decl{Kind: domain.KindMethod, Space: facts.Methods, Flags: facts.Exported &^ w.body.flags}
	if w.body.singleton {
		d.Flags |= facts.Static
	}
	if w.Class == 0 && !w.body.inBlock {
		d.Kind = domain.KindFunction
	}
	// A def in a block goes to whatever the block runs in.
	if w.body.inBlock || w.body.method != "" {
		d.Flags = facts.Local
	}
	return d
}

func (w *walker) method(n tree.Node) {
	name, object, d := n.Field("name"), n.Field("object"), w.member()
	switch {
	case object.Kind() == "self" || object.OK() && object.Text() == w.Decl(w.Class).Name:
		d.Flags |= facts.Static | facts.Exported
	case object.OK():
		d.Flags = facts.Local
	case name.Text() == "initialize" && w.Class != 0:
		d.Kind = domain.KindConstructor
	case w.Header.Test && strings.HasPrefix(name.Text(), "test_"):
		d.Flags |= facts.Test
	}
	id, ok := w.define(n, name, cmp.Or(n.Field("parameters"), name), d)
	if !ok {
		return
	}
	f := w.Decl(id)
	f.Value = w.InFunction(id, func() {
		w.within(body{static: d.Flags.Has(facts.Static), method: name.Text(), inBlock: d.Flags.Has(facts.Local)}, func() {
			f.Params = w.parameters(n.Field("parameters"))
			w.Return(w.Visit(n.Field("body")))
		})
	})
}

var modes = map[string]facts.ParamMode{
	"optional_parameter": facts.Optional, "splat_parameter": facts.Variadic, "forward_parameter": facts.Variadic,
	"keyword_parameter": facts.ByName, "hash_splat_parameter": facts.Variadic | facts.ByName,
}

// noPosition is that of a parameter which only a keyword fills.
const noPosition = 1000

// parameters binds a list of them.
func (w *walker) parameters(list tree.Node) (params []facts.Param) {
	for n := range list.Children() {
		p := facts.Param{Name: cmp.Or(n.Field("name"), n).Text(), Mode: modes[n.Kind()]}
		if n.Field("value").OK() {
			p.Mode |= facts.Optional
		}
		position := len(params)
		if p.Mode&facts.ByName != 0 {
			position = noPosition
		}
		value := w.Parameter(0, position, p.Name, w.Visit(n.Field("value")))
		if p.Mode&facts.Variadic != 0 {
			value = w.Rest(0, len(params), p.Mode&facts.ByName != 0)
		}
		if n.Kind() == "destructured_parameter" {
			w.parameters(n)
		}
		if w.Let(p.Name, value); n.Kind() != "block_parameter" {
			params = append(params, p)
		}
	}
	return params
}

// assignField declares an instance variable where it is first assigned.
func (w *walker) assignField(n tree.Node, value facts.ExprID) {
	key := field{w.Class, n.Text(), w.body.static}
	if d := w.fields[key]; d != nil {
		d.Value = w.Union(d.Value, value)
		w.Visit(n)
	} else if w.Class != 0 {
		d := facts.Decl{Name: key.name, Kind: domain.KindField, Space: facts.Values, Flags: facts.Mutable, Signature: key.name, Span: n.Span(), NameSpan: n.Span(), Value: value}
		if key.static {
			d.Flags |= facts.Static
		}
		w.fields[key] = w.Decl(w.DeclareIn(w.Class, d))
	}
}
