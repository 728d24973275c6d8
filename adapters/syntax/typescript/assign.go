package typescript

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// maxAssigned bounds how many assignments add to the value of a declaration.
const maxAssigned = 8

func (w *walker) assignment(n tree.Node) facts.ExprID {
	left, right, statement := bare(n.Field("left")), n.Field("right"), n
	if n.Parent().Kind() == "expression_statement" {
		statement = n.Parent()
	}
	if w.isExports(left) {
		w.exportAll(left, right, statement)
		return w.ownExports()
	}
	if left.Kind() == "member_expression" {
		if value, declares := w.assignMember(left, right, statement); declares {
			return value
		}
	}
	if owner := left.Field("object"); isPrototype(owner) && right.Kind() == "function_expression" { // Class.prototype[name] = …
		w.expr(left, 0)
		return w.lambda(right, function{this: w.Instance(w.quiet(owner.Field("object")))})
	}
	outer := w.keep
	defer func() { w.keep = outer }()
	var expected facts.ExprID
	if id, evolving := w.evolving(left); evolving || id != 0 {
		w.keep = hide
	} else if !w.untyped {
		expected = w.quiet(left)
	}
	value := w.expr(right, expected)
	w.assign(left, value)
	return value
}

// evolving reports whether a target is a variable that takes its type from what
// is assigned to it, or returns the declaration that does.
func (w *walker) evolving(target tree.Node) (facts.DeclID, bool) {
	var id facts.DeclID
	switch target.Kind() {
	case "identifier":
		if v, _, local := w.Lookup(w.source(target), facts.Values); local {
			return 0, w.traits[v.Value]&evolves != 0
		}
		id = w.top[w.source(target)]
	case "member_expression":
		if in, static := w.holderOf(target.Field("object")); in != 0 {
			id = w.assigned[member{in, w.source(target.Field("property")), static}]
		}
	}
	d := w.Decl(id)
	if id == 0 || d.Type != 0 || !d.Flags.Has(facts.Mutable) || !w.untyped && w.Peek(d.Value).Op != facts.OpNothing {
		return 0, false
	}
	return id, false
}

// assign walks the target of an assignment, and follows the value where no annotation fixes the type.
func (w *walker) assign(target tree.Node, value facts.ExprID) {
	if kind := target.Kind(); kind == "object_pattern" || kind == "array_pattern" {
		w.pattern(target, value, func(name tree.Node, part facts.ExprID) { w.reassign(name, w.named(name, facts.Values), part) })
		return
	}
	plain := w.expr(target, 0)
	name := w.source(target)
	switch id, evolving := w.evolving(target); {
	case id != 0:
		d := w.Decl(id)
		if held := w.Peek(d.Value); held.Op != facts.OpUnion {
			d.Value = w.Union(d.Value, value)
		} else if len(held.Args) < maxAssigned {
			d.Value = w.Union(append(held.Args[:len(held.Args):len(held.Args)], value)...)
		}
	case evolving:
		v, scope, _ := w.Lookup(name, facts.Values)
		if scope != w.Scope() || w.Peek(v.Value).Op == facts.OpCustom {
			value = w.Union(v.Value, value)
		} else {
			value = w.Union(value)
		}
		w.traits[value] = evolves
		w.BindIn(scope, facts.Variable{Name: name, Value: value, Space: facts.Values})
	case w.narrowed[name]:
		w.Bind(facts.Variable{Name: name, Value: w.Union(plain, value), Space: facts.Values})
	default:
		w.reassign(target, plain, value)
	}
}

// augmented walks x += y and its like.
func (w *walker) augmented(n tree.Node) facts.ExprID {
	left := n.Field("left")
	before, operand := w.expr(left, 0), w.expr(n.Field("right"), w.quiet(left))
	switch n.Field("operator").Kind() {
	case "+=":
		if left.Kind() == "identifier" {
			w.reassign(left, before, w.Joined(0, before, operand))
		}
	case "??=", "||=":
		w.reassign(left, before, operand)
	}
	return w.Union(before, operand)
}

// declarationOf is the declaration of this file that a name means, or 0.
func (w *walker) declarationOf(n tree.Node) facts.DeclID {
	if w.isExports(n) {
		return w.exports.whole
	}
	if n.Kind() == "member_expression" {
		in, static := w.exports.holder, false
		if !w.isExports(n.Field("object")) || w.exports.whole != 0 {
			in, static = w.holderOf(n.Field("object"))
		}
		return w.assigned[member{in, w.source(n.Field("property")), static}]
	}
	if n.Kind() != "identifier" {
		return 0
	}
	v, _, local := w.Lookup(w.source(n), facts.Values)
	if !local {
		return w.top[w.source(n)]
	}
	value := w.Peek(v.Value)
	if value.Op == facts.OpUnion && len(value.Args) == 1 {
		value = w.Peek(value.Args[0])
	}
	if value.Op == facts.OpDecl || value.Op == facts.OpObject && w.untyped {
		return facts.DeclID(value.N)
	}
	return 0
}

func isPrototype(n tree.Node) bool {
	return n.Kind() == "member_expression" && n.Field("property").Text() == "prototype"
}

// holderOf is the declaration that gains a member when one is assigned to this object, or 0.
func (w *walker) holderOf(object tree.Node) (_ facts.DeclID, static bool) {
	switch {
	case object.Kind() == "this":
		this, _, _ := w.Lookup("this", facts.Values)
		return w.instance, w.Peek(this.Value).Op == facts.OpTypeOf
	case isPrototype(object):
		return w.classOf(object.Field("object")), false
	}
	id := w.declarationOf(object)
	if kind := w.Decl(id).Kind; id == 0 || !kind.IsValue() {
		return id, kind != domain.KindObject
	}
	return w.holders[id], false
}

// classOf is the class of this file that a name means. A function that is used as one becomes one.
func (w *walker) classOf(name tree.Node) facts.DeclID {
	return w.asClass(w.declarationOf(name))
}

func (w *walker) asClass(id facts.DeclID) facts.DeclID {
	d := w.Decl(id)
	if d.Kind == domain.KindFunction && w.untyped {
		d.Kind, d.Space = domain.KindClass, facts.Types|facts.Values
	}
	if d.Kind != domain.KindClass {
		return 0
	}
	return id
}

// assignMember walks an assignment that declares a member, and reports whether it is one.
func (w *walker) assignMember(left, right, statement tree.Node) (facts.ExprID, bool) {
	object, key := bare(left.Field("object")), left.Field("property")
	switch {
	case w.isExports(object) && (w.exports.whole == 0 || isAlias(right)):
		return w.exportOne(key, right, statement), true
	case isPrototype(left):
		return 0, w.assignPrototype(object, right)
	}
	in, static := w.newMemberIn(object, w.source(key), right)
	at := member{in, w.source(key), static}
	if _, known := w.assigned[at]; in == 0 || known {
		return 0, false
	}
	w.expr(object, 0)
	h, f := head{name: key, whole: statement, flags: facts.Exported}, function{this: w.quiet(object), instance: in}
	switch {
	case static:
		h.flags, f.instance = h.flags|facts.Static, 0
	case w.Decl(in).Kind == domain.KindClass:
		f.this = w.Self(in)
	case w.Decl(in).Kind == domain.KindObject:
		f.this = w.Object(in)
	}
	if object.Kind() == "this" {
		w.asClass(in)
		h.flags |= facts.Mutable
	}
	w.assigned[at] = 0
	id := w.defineMember(in, h, right, f)
	w.assigned[at] = id
	return w.Ref(id), true
}

// defineMember is define, but leaves the uses in a plain value to the function that computes it.
func (w *walker) defineMember(in facts.DeclID, h head, value tree.Node, f function) facts.DeclID {
	if w.fn == nil || isFunction(bare(value)) {
		return w.define(in, h, value, domain.KindField, f)
	}
	h.body = signatureEnd(value)
	id := w.declare(in, h, domain.KindField, facts.Values)
	outer := w.keep
	w.keep = hide
	d := w.Decl(id)
	d.Type = w.docType(w.docOf(h.whole).typeOf("type"))
	d.Value, w.keep = w.expr(value, d.Type), outer
	return id
}

// newMemberIn is holderOf for the assignments that may declare.
func (w *walker) newMemberIn(object tree.Node, name string, value tree.Node) (_ facts.DeclID, static bool) {
	in, static := w.holderOf(object)
	switch id := w.declarationOf(object); {
	case !w.untyped:
		if w.Decl(in).Kind == domain.KindFunction && w.fn == nil {
			return in, true
		}
		return 0, false
	case object.Kind() == "this" || isPrototype(object) && in != 0:
		return in, static
	case w.fn != nil && !isFunction(bare(value)):
		return 0, false
	case in != 0:
		return in, static
	case id != 0 && w.Decl(id).Type == 0:
		d := w.Decl(id)
		w.holders[id] = w.unnamed(id, value, domain.KindObject)
		w.Decl(w.holders[id]).Bases = []facts.ExprID{d.Value}
		d.Value = w.objectOf(w.holders[id])
		return w.holders[id], false
	case isFunction(bare(value)) && (w.fn == nil || isPrototype(object) || !w.Header.Test && !strings.HasPrefix(name, "on")):
		// The object is another file's. The function is still a symbol, that unknown uses may mean.
		in = w.unnamed(w.Current(), value, domain.KindObject)
		w.Decl(in).Bases = []facts.ExprID{w.quiet(object)}
		return in, false
	}
	return 0, false
}

// assignPrototype walks `Class.prototype = value` if the class is this file's.
func (w *walker) assignPrototype(class, value tree.Node) bool {
	id := w.classOf(class)
	if id == 0 {
		return false
	}
	w.expr(class, 0)
	switch {
	case value.Kind() == "object":
		w.properties(id, value, 0, show, function{this: w.Self(id), instance: id})
	case w.source(value.Field("function")) == "Object.create":
		w.inherit(id, value.Field("arguments").Child(0))
	case value.Kind() == "new_expression":
		w.inherit(id, value.Field("constructor"))
	default:
		w.inherit(id, value)
	}
	return true
}

// inherit gives a class the base that an expression names, or whose prototype it names.
func (w *walker) inherit(class facts.DeclID, base tree.Node) {
	if isPrototype(base) {
		base = base.Field("object")
	}
	w.Enter(class)
	w.Base(w.Instance(w.expr(base, 0)))
	w.Leave()
}

// classCall walks the calls that build a class by hand, and reports whether n is one.
func (w *walker) classCall(callee, args tree.Node) bool {
	first, second, name := args.Child(0), args.Child(1), lastName(callee)
	if !w.untyped || !second.OK() || args.Child(2).OK() {
		return false
	}
	if name != "inherits" {
		if !isPrototype(first) {
			return false
		}
		first = first.Field("object")
	}
	if name != "inherits" && name != "setPrototypeOf" && (name != "assign" || second.Kind() != "object") {
		return false
	}
	if w.classOf(first) == 0 {
		return false
	}
	w.Call(w.expr(callee, 0))
	return w.assignPrototype(first, second)
}
