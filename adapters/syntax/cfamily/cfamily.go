// Package cfamily extracts the facts of C and C++, with tree-sitter, and of CMake's project files.
//
// The grammars get the text that unmacro leaves. A .h file is C unless it has
// something that only C++ has. Unnamed and inline namespaces lend their members
// to the one around them, and so do unnamed enums and unions.
package cfamily

import (
	_ "embed"
	"path"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/cfamily/unmacro"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

//go:embed prelude.txtar
var prelude string

const cPlusPlus = "cpp"

// Family is C and C++.
var Family = &language.Family{
	Rules: rules.Rules,
	Languages: []language.Language{
		{Name: rules.C, Extensions: []string{".c", ".h"}, Extract: extract},
		{Name: cPlusPlus, Extensions: strings.Fields(".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc"), Extract: extract},
	},
	Manifest: manifest,
	Prelude:  prelude,
}

// anything is the space of a name that may be a type's or a value's.
const anything = facts.Types | facts.Values

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	place
	text   string // the original, where the tree has what unmacro left
	source *unmacro.Source
	cpp    bool

	words      []unmacro.Word // those not yet used
	usings     []facts.ExprID
	namespaces map[string]bool // the names of those that the file opens
}

// place is where in a file the walk is.
type place struct {
	// from is the declaration from which names are looked up: a namespace, a class, or what has an Owner.
	from      facts.DeclID
	namespace facts.DeclID
	path      string // of the namespace
	class     string // whose body this is, directly
	inClass   bool
	inCode    bool
	internal  bool // in an unnamed namespace
	private   bool
	returned  *facts.ExprID
}

var testFile = regexp.MustCompile(`(^|/)(tests?|unit_?tests?)/|(^|/)tests?[-_][^/]*$|([-_](unit)?tests?|[a-z]Tests?)\.[^./]+$`)

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	source := unmacro.Read(text, h.Language == cPlusPlus)
	if source.CPlusPlus && path.Ext(h.Path) != ".c" {
		h.Language = cPlusPlus
	}
	h.Qualifier, h.Test = "", testFile.MatchString(h.Path)
	root := dialects[h.Language].Parse(b, source.Text)
	for _, span := range source.Foreign {
		b.Problem(span, "Objective-C is not read")
	}
	w := &walker{Builder: b, text: string(text), source: source, cpp: h.Language == cPlusPlus, words: source.Words, namespaces: map[string]bool{}}
	w.includes()
	w.macros()
	w.children(root)
	w.useWords(int32(len(text)))
	w.joinNamesakes()
	if len(w.usings) > 0 {
		w.Import(rules.Usings, w.Tuple(w.usings...), facts.Inside)
	}
}

func (w *walker) at(span domain.Span) string { return w.text[span.Start:span.End] }

func (w *walker) children(n tree.Node) {
	for child := range n.Children() {
		w.statement(child)
	}
}

// within walks the inside of a declaration, which may change the place as it likes.
func (w *walker) within(id facts.DeclID, walk func()) {
	outer, span := w.place, w.Decl(id).Span
	w.useWords(span.Start)
	w.Enter(id)
	walk()
	w.useWords(span.End)
	w.Leave()
	w.place = outer
}

// describe starts the declaration that a node is, whose signature ends where its body starts.
func (w *walker) describe(whole, name, body tree.Node) facts.Decl {
	span := domain.Span{Start: w.source.Start(whole.Span().Start), End: whole.Span().End}
	head := span
	if body.OK() {
		head.End = max(body.Span().Start, head.Start)
	}
	return facts.Decl{
		Name: name.Text(), NameSpan: name.Span(), Span: span, Flags: w.reach(),
		Signature: language.Signature(w.at(head)), Doc: language.Doc(w.source.Comments(span)...),
	}
}

// reach gives the flags that the place alone decides.
func (w *walker) reach() facts.Flags {
	switch {
	case w.inClass && w.private:
		return 0
	case w.inClass:
		return facts.Exported
	case w.inCode:
		return facts.Local
	case w.internal:
		return facts.Shared
	}
	return facts.Shared | facts.Exported
}

// namespaceBody declares the namespaces that names lead through, and walks the last one.
func (w *walker) namespaceBody(n tree.Node, names []tree.Node) {
	if len(names) == 0 {
		w.children(n.Field("body"))
		return
	}
	d := w.describe(n, names[0], n.Field("body"))
	d.Kind, d.Space, d.Flags = domain.KindModule, facts.Types, facts.Shared|facts.Exported|facts.Merges
	id := w.Declare(d)
	w.namespaces[d.Name] = true
	w.within(id, func() {
		w.from, w.namespace, w.path = id, id, strings.TrimPrefix(w.path+"."+d.Name, ".")
		w.namespaceBody(n, names[1:])
	})
}

func (w *walker) namespaceDefinition(n tree.Node) {
	names, outer := segments(n.Field("name")), w.internal
	if w.internal = outer || len(names) == 0; n.Find("inline").OK() {
		names = nil
	}
	w.namespaceBody(n, names)
	w.internal = outer
}

// using reads a using-directive or a using-declaration.
func (w *walker) using(n tree.Node) {
	name := n.Child(0)
	parts := segments(name)
	switch {
	case len(parts) == 0:
	case n.Find("namespace").OK():
		// A space of its own keeps this look-up apart from those that need its result.
		var used facts.ExprID
		for _, part := range parts {
			used = w.lookup(used, part.Text(), facts.Types|facts.Macros, rules.OpName)
		}
		w.usings = append(w.usings, w.Tuple(w.Custom(w.path, 0, rules.OpNamespace), used))
	case w.inClass: // what it names is inherited anyway
		w.SetRole(w.name(name, anything), domain.RoleImport)
	default:
		w.passOn(parts[len(parts)-1], w.SetRole(w.name(name, anything), domain.RoleImport))
	}
}

// passOn lets a name here mean what is declared elsewhere.
func (w *walker) passOn(name tree.Node, meaning facts.ExprID) {
	if w.inCode && !w.inClass {
		w.Bind(facts.Variable{Name: name.Text(), Value: meaning, Symbol: true})
		return
	}
	w.Declare(facts.Decl{
		Name: name.Text(), NameSpan: name.Span(), Span: name.Span(), Kind: domain.KindAlias, Space: anything,
		Flags: w.reach()&^facts.Exported | facts.Hidden, Type: meaning,
	})
}
