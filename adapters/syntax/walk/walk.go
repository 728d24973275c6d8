// Package walk is what the extractors of class-based languages have in common:
// declaring from nodes, the enclosing types, what a function returns, variables
// that branches assign, and arguments that take their types from the callee.
//
// An extractor embeds a Walker, sets Visit to its own switch over the kinds of
// node, and lets that fall back on Children. So whatever it does not know, text
// that did not parse included, is still searched for declarations and uses. The other
// extractors use only the functions on nodes.
package walk

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// Walker turns the syntax tree of one file into facts.
type Walker struct {
	*facts.Builder
	Source string
	// Visit walks any node and returns its value, or 0.
	Visit func(n tree.Node) facts.ExprID
	// Class is the innermost type around the node at hand, or 0.
	Class facts.DeclID
	// Receivers are the implicit ones, the innermost last.
	Receivers []Receiver

	heading  bool           // in a type's head, where its own members are not in scope
	written  int            // type arguments of the call at hand
	results  []facts.ExprID // of the function at hand
	branches []facts.Scope  // the scopes around the branch at hand, from its function's inwards
}

// New parses a file and records its problems. The root is no node if the parser gave up.
func New(b *facts.Builder, dialect *respell.Dialect, text []byte) (_ *Walker, root tree.Node) {
	w := &Walker{Builder: b, Source: string(text)}
	return w, dialect.ParseAs(b, w.Source, w.Source)
}

// Children walks a node's children and returns the value of the last.
func (w *Walker) Children(n tree.Node) (last facts.ExprID) {
	for c := range n.Children() {
		last = w.Visit(c)
	}
	return last
}

// Block is Children in a scope of its own.
func (w *Walker) Block(n tree.Node) facts.ExprID {
	w.Open()
	defer w.Close()
	return w.Children(n)
}

// Each maps a node's children.
func Each(n tree.Node, f func(tree.Node) facts.ExprID) []facts.ExprID {
	var values []facts.ExprID
	for c := range n.Children() {
		values = append(values, f(c))
	}
	return values
}

// Site is where a declaration stands.
type Site struct {
	Node, Name tree.Node
	// From is where the signature starts, if that is after annotations.
	From int32
	// Body is the node before which the signature ends, if any.
	Body tree.Node
}

// Define completes a declaration from its site and adds it. It keeps a name, a
// signature and a doc that d has, and reports false if there is no name.
func (w *Walker) Define(at Site, d facts.Decl) (facts.DeclID, bool) {
	if d.Name == "" {
		d.Name = strings.Trim(at.Name.Text(), "`")
	}
	if d.Name == "" || !at.Name.OK() {
		return 0, false
	}
	d.NameSpan, d.Span = at.Name.Span(), at.Node.Span()
	if d.Signature == "" {
		start, end := max(at.From, d.Span.Start), d.Span.End
		if at.Body.OK() {
			end = at.Body.Span().Start
		}
		d.Signature = strings.TrimSpace(w.Source[start:max(start, end)])
	}
	d.Signature = language.Signature(d.Signature)
	if d.Doc == "" {
		d.Doc = language.Doc(at.Node.Comments()...)
	}
	return w.Declare(d), true
}

// Anonymous declares a class without a name.
func (w *Walker) Anonymous(n tree.Node) facts.DeclID {
	start := n.Span().Start
	return w.Declare(facts.Decl{
		Kind: domain.KindObject, Flags: facts.Hidden | facts.Local, Span: n.Span(), NameSpan: domain.Span{Start: start, End: start},
	})
}

// Implied declares what no text spells out and look-ups need, at the name of the current declaration.
func (w *Walker) Implied(d facts.Decl) facts.DeclID {
	d.Span = w.Decl(w.Current()).NameSpan
	d.NameSpan, d.Flags = d.Span, d.Flags|facts.Hidden
	return w.Declare(d)
}

// InClass walks the inside of a type.
func (w *Walker) InClass(id facts.DeclID, inside func()) {
	outer, heading := w.Class, w.heading
	w.Class, w.heading = id, false
	w.InFunction(id, inside)
	w.Class, w.heading = outer, heading
}

// InHead walks what names a type's bases, which are looked up around the type.
func (w *Walker) InHead(head func()) {
	outer := w.heading
	w.heading = true
	head()
	w.heading = outer
}

// InFunction walks the inside of a declaration, and returns what that gave to Return.
func (w *Walker) InFunction(id facts.DeclID, inside func()) facts.ExprID {
	branches := w.branches
	w.branches = nil
	w.Enter(id)
	result := w.Returned(inside)
	w.Leave()
	w.branches = branches
	return result
}

// Returned walks the inside of a function literal in a scope of its own, and returns what that gave to Return.
func (w *Walker) Returned(inside func()) facts.ExprID {
	outer := w.results
	w.results = nil
	w.Open()
	inside()
	w.Close()
	result := w.Union(w.results...)
	w.results = outer
	return result
}

// Return notes a value with which the function at hand ends.
func (w *Walker) Return(value facts.ExprID) { w.results = append(w.results, value) }

// AtMembers reports whether the current declaration is a type, whose members are being declared.
func (w *Walker) AtMembers() bool { return w.Class != 0 && w.Current() == w.Class }

// This is the receiver of the code at hand.
func (w *Walker) This() facts.ExprID {
	if w.Class == 0 {
		return 0
	}
	return w.Self(w.Class)
}

// Parent is the receiver with only its inherited members.
func (w *Walker) Parent() facts.ExprID {
	if w.Class == 0 {
		return 0
	}
	return w.Super(w.Class)
}

// Free is a name in the current scope, with no use.
func (w *Walker) Free(name string, space facts.Space) facts.ExprID {
	from := w.Current()
	if w.heading {
		from = w.Decl(from).Parent
	}
	return w.Add(facts.Expr{Op: facts.OpName, Name: name, Space: space, N: int32(from)})
}

// Ident records a use of a simple name.
func (w *Walker) Ident(n tree.Node, space facts.Space) facts.ExprID {
	return w.Use(n.Span(), w.Free(Name(n), space))
}

// Dot records a use of x.name.
func (w *Walker) Dot(x facts.ExprID, name tree.Node, space facts.Space) facts.ExprID {
	return w.Use(name.Span(), w.Member(x, Name(name), space))
}

// Let binds a parameter or a local variable.
func (w *Walker) Let(name string, value facts.ExprID) {
	w.Bind(facts.Variable{Name: name, Value: value, Space: facts.Values})
}

// Local returns the value of a parameter or a local variable, if the name is one.
func (w *Walker) Local(name string) (facts.ExprID, bool) {
	v, _, ok := w.Lookup(name, facts.Values)
	return v.Value, ok && !v.Symbol
}

// Branch walks code that may not run, in a language whose variables belong to the whole function.
func (w *Walker) Branch(inside func() facts.ExprID) facts.ExprID {
	w.branches = append(w.branches, w.Scope())
	w.Open()
	value := inside()
	w.Close()
	w.branches = w.branches[:len(w.branches)-1]
	return value
}

// maxBranches bounds how far out an assignment is seen, which keeps deep nesting linear.
const maxBranches = 32

// Assign gives a variable a value. After the branches that it is in, the variable has that or its earlier one.
func (w *Walker) Assign(name string, value facts.ExprID) {
	after := value
	if earlier, ok := w.Local(name); ok && len(w.branches) > 0 {
		after = w.Union(earlier, value)
	}
	for _, scope := range w.branches[max(len(w.branches)-maxBranches, 0):] {
		w.BindIn(scope, facts.Variable{Name: name, Value: after, Space: facts.Values})
	}
	w.Let(name, value)
}

// Around returns the innermost declaration that holds an offset, once a file has been walked.
func Around(b *facts.Builder, offset int32) facts.DeclID {
	id := facts.DeclID(sort.Search(int(b.Declared()), func(i int) bool { return b.Decl(facts.DeclID(i)).Span.Start > offset }) - 1)
	for id > 0 && (b.Decl(id).Span.End <= offset || b.Decl(id).Flags.Has(facts.Hidden)) {
		id = b.Decl(id).Parent
	}
	return id
}

// Name is the text of an identifier, without the backticks that may quote it.
func Name(n tree.Node) string { return strings.Trim(n.Text(), "`") }

// Last is the last of a node's Children.
func Last(n tree.Node) (last tree.Node) {
	for last = range n.Children() {
		continue
	}
	return last
}

// After is the first named sibling after a token, such as the value after "=".
func After(token tree.Node) tree.Node {
	n := token.Next()
	for n.OK() && (n.IsComment() || !n.Named() && n.Next().OK() && !isWord(n.Kind())) {
		n = n.Next()
	}
	return n
}

// isWord tells a keyword, which may be a value as null is, from punctuation.
func isWord(kind string) bool { return kind != "" && unicode.IsLetter(rune(kind[0])) }

// Capitalized reports whether a name starts with a capital.
func Capitalized(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(r)
}

// Dotted joins names with dots.
func Dotted(parts []tree.Node) string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = Name(part)
	}
	return strings.Join(names, ".")
}

// InFolder reports whether a file is below a folder of one of these names.
func InFolder(file string, folders ...string) bool {
	for _, folder := range folders {
		if strings.Contains("/"+file, "/"+folder+"/") {
			return true
		}
	}
	return false
}

// Held is the value of a parameter inside its function: a list of the prelude's if it is variadic.
func (w *Walker) Held(p facts.Param, list string) facts.ExprID {
	if p.Mode&facts.Variadic != 0 {
		return w.Builtin(list, p.Type)
	}
	return p.Type
}

// Qualified walks the dotted name of a type, of which the names in lower case are a package's.
func (w *Walker) Qualified(parts []tree.Node) facts.ExprID {
	if len(parts) == 0 {
		return 0
	}
	split := 0
	for split < len(parts)-1 && !Capitalized(parts[split].Text()) {
		split++
	}
	value := w.Module(Dotted(parts[:split]))
	if split == 0 {
		value, split = w.Ident(parts[0], facts.Types), 1
	}
	for _, part := range parts[split:] {
		value = w.Dot(value, part, facts.Types)
	}
	return value
}

// IsPackage reports whether some text before a member is, by convention, a package of several names.
func (w *Walker) IsPackage(text, member string) bool {
	root, _, dotted := strings.Cut(text, ".")
	_, local := w.Local(root)
	return dotted && !local && root != "this" && Capitalized(member) && strings.ToUpper(member) != member &&
		strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789._") == ""
}
