package python

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// bindingKind says what a name that is assigned to becomes.
type bindingKind uint8

const (
	asSymbol        bindingKind = iota // a symbol, in a module or a class
	asVariable                         // a variable of the frame, as the target of a loop is
	asInnerVariable                    // a variable of a comprehension or a lambda
)

// assignment walks `a = b = value` or `a: T = value`, and returns the value.
func (w *walker) assignment(n tree.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	var id facts.DeclID
	if left.Kind() == "identifier" && w.frame.kind != functionFrame {
		if w.typeDeclaration(n) {
			return 0
		}
		if id = w.declareVariable(left, right); id != 0 {
			w.Enter(id)
		}
	}
	declared := w.annotation(n.Field("type"))
	if declared == 0 {
		declared = w.typeComment(n.Parent())
	}
	value := w.expecting(right, declared)
	if left.Text() == "pytest_plugins" {
		w.plugins(right)
	}
	if id != 0 {
		value = w.relation(id, right, value)
		w.Leave()
	}
	if left.Kind() == "attribute" {
		w.assignAttribute(left, value, declared)
		return value
	}
	if left.Kind() == "identifier" && declared != 0 {
		w.owner(left.Text()).name(left.Text()).declared = declared
	}
	if right.OK() || w.frame.kind == functionFrame {
		w.assign(left, value, asSymbol)
	}
	return value
}

// typeComment walks the `# type: T` that ends a statement's line.
func (w *walker) typeComment(statement tree.Node) facts.ExprID {
	comment := statement.Next()
	text, ok := strings.CutPrefix(comment.Text(), "# type: ")
	if !ok || strings.HasPrefix(text, "ignore") || comment.Span().Start-statement.Span().End > 2 {
		return 0
	}
	span := comment.Span()
	span.Start = span.End - int32(len(text))
	return w.quoted(text, span)
}

func (w *walker) augmented(n tree.Node) {
	left := n.Field("left")
	before := w.expr(left)
	value := w.operator(before, strings.TrimSuffix(n.Field("operator").Kind(), "="), w.expr(n.Field("right")))
	if left.Kind() == "identifier" && w.find(left.Text()).kind == local {
		w.frame.set(left.Text(), slot{kind: local, value: w.First(value, before)})
	} else {
		w.grown(left, before, value)
	}
}

// grown notes that a variable which had one value has another of the same type, as a list has after an append.
func (w *walker) grown(variable tree.Node, before, after facts.ExprID) {
	if variable.Kind() != "identifier" {
		return
	}
	text := variable.Text()
	s := w.find(text)
	if s.kind != local && (s.kind != refined || w.frame != w.module) {
		w.Store(w.Name(text, 0), after)
	}
	if n := w.module.names[text]; n != nil && s.kind == refined && w.frame == w.module {
		n.grown = append(n.grown, after)
	}
	if s.kind == local || s.kind == refined {
		s.value = w.Like(w.Union(before), after)
		w.frame.set(text, s)
	}
}

// owner is the frame that an assignment to a name goes to.
func (w *walker) owner(text string) *frame {
	if f := w.frame.outer[text]; f != nil {
		return f
	}
	return w.frame
}

// assign gives a value to a target of any shape.
func (w *walker) assign(target tree.Node, value facts.ExprID, how bindingKind) {
	switch target.Kind() {
	case "identifier":
		w.assignName(target, value, how)
	case "attribute":
		w.assignAttribute(target, value, 0)
	case "parenthesized_expression":
		w.assign(target.Child(0), value, how)
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		if target.Kind() == "tuple_pattern" && !target.Find(",").OK() {
			w.assign(target.Child(0), value, how)
			return
		}
		parts, offset := slices.Collect(target.Children()), 0
		for i, part := range parts {
			if oneOf(part.Kind(), "list_splat_pattern", "list_splat") {
				offset = len(parts)
				w.assign(part.Child(0), w.Builtin("list", w.element(value)), how)
			} else {
				w.assign(part, w.Index(w.operation(rules.OpUnpack, value, i-offset), value, w.number(i-offset)), how)
			}
		}
	default:
		w.expr(target)
	}
}

func (w *walker) assignName(target tree.Node, value facts.ExprID, how bindingKind) {
	text := target.Text()
	w.versions[text]++
	if how == asInnerVariable {
		w.frame.set(text, slot{kind: local, value: value})
		return
	}
	f := w.owner(text)
	if how == asSymbol && f.kind != functionFrame {
		if w.replacesImport(f, text, value) {
			return
		}
		if f.name(text).decl == 0 {
			w.declareIn(f, target, target.Parent())
		}
	}
	n := f.name(text)
	n.values, n.elsewhere = append(n.values, value), n.elsewhere || f != w.frame
	if n.declared != 0 {
		value = w.Like(w.Custom(rules.OpAssigned, n.declared, 0, value), value)
	}
	switch {
	case n.decl == 0 || f.kind == functionFrame:
		w.frame.set(text, slot{kind: local, value: value})
		return
	case f.kind == classFrame:
		f.set(text, slot{kind: symbol, value: w.Ref(n.decl)})
	case w.Decl(n.decl).Kind.IsValue() && w.Peek(value).Op != facts.OpNothing:
		w.frame.set(text, slot{kind: refined, value: w.Union(value)})
	default:
		w.frame.set(text, slot{})
	}
	if w.Decl(n.decl).NameSpan != w.span(target) {
		w.UseAs(w.span(target), text, w.Ref(n.decl))
	}
}

// replacesImport reports whether an assignment only says that an optional import has failed.
func (w *walker) replacesImport(f *frame, text string, value facts.ExprID) bool {
	return f == w.module && w.imports.origins[text] != "" && w.Peek(value).Op == facts.OpNothing
}

// declareVariable declares a name of a module or a class at its first assignment. It returns 0 at any other.
func (w *walker) declareVariable(target, value tree.Node) facts.DeclID {
	f, text := w.frame, target.Text()
	if text == "" || f.name(text).decl != 0 || value.Kind() == "none" && w.replacesImport(f, text, w.Nothing()) {
		return 0
	}
	id := w.declareIn(f, target, target.Parent())
	if value.Kind() == "lambda" {
		w.Decl(id).Flags |= facts.Callable
	}
	if d := w.Decl(id); w.Decl(f.decl).Kind == domain.KindEnum && value.OK() && value.Kind() != "lambda" && !strings.HasPrefix(text, "_") {
		d.Kind, d.Type = domain.KindEnumMember, w.Instance(w.Ref(f.decl))
	}
	return id
}

// declareIn declares a variable or a field by the statement that assigns it.
func (w *walker) declareIn(f *frame, target, statement tree.Node) facts.DeclID {
	text := target.Text()
	if text == "" {
		return 0
	}
	d := facts.Decl{Name: text, Kind: domain.KindVariable, Flags: visibility(f, text), NameSpan: w.span(target)}
	switch {
	case f.kind == classFrame:
		d.Kind = domain.KindField
	case text == strings.ToUpper(text) && text != strings.ToLower(text):
		d.Kind = domain.KindConstant
	}
	w.describe(&d, statement)
	n := f.name(text)
	n.decl = w.DeclareIn(f.decl, d)
	return n.decl
}

// describe gives a declaration the extent, the first line and the documentation of its statement.
func (w *walker) describe(d *facts.Decl, statement tree.Node) {
	d.Span = d.NameSpan
	if !oneOf(statement.Kind(), "assignment", "type_alias_statement") {
		d.Signature = d.Name
		return
	}
	head, _, _ := strings.Cut(domain.Clip(statement.Text(), maxInitialiser), "\n")
	d.Span, d.Signature = w.span(statement), language.Signature(strings.TrimRight(head, "([{\\\r "))
	if statement.Kind() == "assignment" {
		statement = statement.Parent()
	}
	if d.Doc = stringStatement(statement.Next()); d.Doc == "" {
		d.Doc = commentsBefore(statement)
	}
}

// maxInitialiser bounds the signature of a variable.
const maxInitialiser = 120

func commentsBefore(n tree.Node) string {
	comments := n.Comments()
	if !n.Prev().OK() && n.Parent().Kind() == "block" { // they stand before the block
		comments = n.Parent().Comments()
	}
	for i, comment := range comments {
		comments[i] = strings.TrimLeft(comment, "#:")
	}
	return language.Doc(comments...)
}

func visibility(f *frame, text string) facts.Flags {
	special := strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__")
	switch {
	case f.kind == functionFrame:
		return facts.Local
	case !strings.HasPrefix(text, "_"), special && f.kind == classFrame:
		return facts.Exported
	case strings.HasPrefix(text, "__") && f.kind == classFrame:
		return facts.Private
	}
	return 0
}

// classOf returns the class whose receiver a node names, or nil.
func (w *walker) classOf(n tree.Node) *frame {
	for f := w.frame; n.Kind() == "identifier" && f != nil; f = f.parent {
		if f.receiver == n.Text() && f.receiver != "" {
			return f.parent
		}
		if f.slots[n.Text()].kind != empty {
			break
		}
	}
	return nil
}

func (w *walker) assignAttribute(target tree.Node, value, declared facts.ExprID) {
	attribute, class := target.Field("attribute"), w.classOf(target.Child(0))
	text := attribute.Text()
	var member facts.ExprID
	if class != nil && class.name(text).decl == 0 && !class.name(text).inBody && !strings.HasSuffix(text, "__") {
		w.declareIn(class, attribute, target.Parent())
		member = w.Member(w.peek(target.Child(0)), text, 0)
		if len(w.Decl(class.decl).Bases) > 0 { // it may be a base's field that is set
			w.UseAs(w.span(attribute), text, w.Custom(rules.OpMember, w.Super(class.decl), 0, w.Named(text, 0)))
		}
	} else {
		member, _ = w.attribute(target)
	}
	if class == nil {
		w.Store(member, value)
	}
	if class != nil {
		n := class.name(text)
		if n.values = append(n.values, value); n.declared == 0 {
			n.declared = declared
		}
	}
	w.versions[target.Text()]++
	if key := w.pathKey(target); key != "" {
		w.frame.set(key, slot{kind: refined, value: w.Like(w.Custom(rules.OpAssigned, member, 0, value), value), otherwise: member})
	}
}

// settle gives a variable or a field its type or its values.
func (w *walker) settle(n *name) {
	d := w.Decl(n.decl)
	if d.Kind != domain.KindVariable && d.Kind != domain.KindConstant && d.Kind != domain.KindField {
		return
	}
	if len(n.values) > 1 {
		d.Flags |= facts.Mutable
	}
	d.Type, d.Value = n.declared, w.anyOf(n.values)
	if d.Kind != domain.KindField {
		// Others see what a module's own statements leave in a variable, and not what they have overwritten.
		if last := w.frame.slots[n.text]; w.frame == w.module && last.kind == refined && !n.elsewhere {
			d.Value = w.Like(d.Value, last.value)
		} else if len(n.grown) > 0 {
			d.Value = w.Like(d.Value, w.anyOf(append(n.grown, d.Value)))
		}
		return
	}
	held := w.anyOf(slices.Clone(n.values))
	if n.inBody && len(n.values) > 0 && len(w.Decl(d.Parent).Bases) > 0 {
		if op := w.Peek(n.values[0]).Op; op == facts.OpName || op == facts.OpMember { // a class or a function for the base to call
			w.Fill(w.Member(w.Super(d.Parent), n.text, 0), n.values[0])
		}
	}
	if n.inBody && len(n.values) > 0 && w.Peek(n.values[0]).Op.IsCall() {
		n.values[0] = w.Custom(rules.OpAttribute, n.values[0], 0, w.Self(d.Parent))
		d.Value = w.anyOf(n.values)
	}
	if len(w.Decl(d.Parent).Bases) > 0 {
		d.Value = w.Custom(rules.OpField, w.Member(w.Super(d.Parent), n.text, 0), 0, d.Value)
	}
	d.Value = w.Like(d.Value, held)
}
