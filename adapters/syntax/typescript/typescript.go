// Package typescript extracts the facts of TypeScript and JavaScript, with JSX,
// of Vue and Svelte components, and of package.json, tsconfig.json and their kin,
// and the aliases in a bundler's configuration.
//
// JavaScript is read with the TSX grammar, so that one walk serves both
// languages. In JavaScript, JSDoc comments stand in for annotations, and
// assignments declare: to exports, to a prototype, to this.
//
// A constant that is initialised with a function and has no annotation is a
// function. The properties of an object literal are symbols where they are
// functions, or where the literal is the value of a module's own constant.
package typescript

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/typescript"
)

//go:embed prelude.txtar
var prelude string

// Family is TypeScript, JavaScript, Vue and Svelte.
var Family = &language.Family{
	Rules: rules.Rules,
	Languages: []language.Language{
		{
			Name: "typescript", Extensions: []string{".ts", ".tsx", ".mts", ".cts"},
			Interpreters: []string{"ts-node", "tsx", "deno"}, Extract: extract,
		},
		{
			Name: "javascript", Extensions: []string{".js", ".jsx", ".mjs", ".cjs"},
			Interpreters: []string{"node", "nodejs", "bun", "zx"}, Extract: extract,
		},
		{Name: "vue", Extensions: []string{".vue"}, Extract: extractComponent},
		{Name: "svelte", Extensions: []string{".svelte"}, Extract: extractComponent},
	},
	Manifest: manifest,
	Prelude:  prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	place
	text    string
	origin  int32 // where in the text the tree at hand begins
	untyped bool  // the file is JavaScript
	module  bool  // the file imports or exports, so that its names are not global

	top       map[string]facts.DeclID       // the file's own values, by name
	exported  []string                      // the names in the file's export lists
	holders   map[facts.DeclID]facts.DeclID // where the members assigned to a variable go
	assigned  map[member]facts.DeclID
	traits    map[facts.ExprID]trait // of the values of variables
	narrowed  map[string]bool        // the paths, such as this.shape, that have been bound as variables
	exports   commonJS
	signature facts.DeclID // the latest function with no body
	component *component   // nil but in a Vue or Svelte file
	// handlers has the names of the function literals ahead that handle a route.
	handlers map[tree.Node]string
}

// place is what holds where the walk is. A construct that changes it restores it.
type place struct {
	fn         *frame         // the function whose body this is, if any
	block      facts.Scope    // where var binds
	thisParam  facts.ExprID   // the type of the parameter `this`, of the function whose parameters were walked last
	inferScope facts.Scope    // where infer binds
	nested     bool           // declarations here are local
	ambient    bool           // declarations here are exported without saying so
	keep       keep           // what becomes of an object literal here
	class      facts.DeclID   // the class of `super` and of the type `this`
	instance   facts.DeclID   // what an assignment to a member of `this` declares it in
	typeParams []facts.ExprID // those in scope
}

// member is a name in a declaration.
type member struct {
	in     facts.DeclID
	name   string
	static bool
}

// trait says how a variable came by its value.
type trait uint8

const (
	// evolves is a value that an assignment adds to, since no annotation fixes the type.
	evolves trait = 1 << iota
	// destructured is a member taken out of its object, so that to call the variable is to call the member.
	destructured
	// unset is the value of a variable that has a type and nothing assigned to it yet.
	unset
)

func newWalker(b *facts.Builder, text []byte) *walker {
	w := &walker{
		Builder: b, text: string(text), untyped: b.Header.Language == "javascript",
		top: map[string]facts.DeclID{}, holders: map[facts.DeclID]facts.DeclID{}, assigned: map[member]facts.DeclID{},
		traits: map[facts.ExprID]trait{}, narrowed: map[string]bool{}, handlers: map[tree.Node]string{},
	}
	file := resolve.Folded(b.Header.Path)
	w.ambient = strings.Contains(path.Base(file), ".d.")
	w.module = slices.Contains([]string{".mjs", ".cjs", ".mts", ".cts"}, path.Ext(file))
	b.Header.Test = isTest(file)
	b.Header.Generated = b.Header.Generated || strings.Contains(path.Base(file), ".min.")
	b.Header.Qualifier = strings.TrimSuffix(strings.TrimSuffix(b.Header.Qualifier, ".d"), ".index")
	return w
}

func extract(b *facts.Builder, text []byte) {
	w, grammar := newWalker(b, text), withJSX
	if slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(resolve.Folded(b.Header.Path))) {
		grammar = withoutJSX
	}
	w.program(grammar, text)
	w.finishExports()
	w.share()
	if !w.module && !b.Header.Test && !strings.HasPrefix(w.text, "#!") {
		b.Header.Package = rules.Global
	}
}

func (w *walker) program(grammar *respell.Dialect, text []byte) {
	root := grammar.Parse(w.Builder, text)
	w.origin, w.Decl(0).Doc = 0, fileDoc(root)
	w.statements(root)
}

func isTest(file string) bool {
	words := strings.FieldsFunc(path.Base(file), func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	if len(words) > 2 && slices.Contains([]string{"test", "spec", "cy", "e2e"}, words[len(words)-2]) {
		return true
	}
	return strings.Contains(file, ".test-d.") || slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains([]string{"test", "tests", "__tests__", "__mocks__", "spec", "e2e", "cypress"}, folder)
	})
}

// fileDoc is the first block comment that is no licence, unless it belongs to the declaration below it.
func fileDoc(root tree.Node) string {
	for n := range root.All() {
		if n.Kind() == "hash_bang_line" {
			continue
		}
		if !n.IsComment() {
			break
		}
		lower := strings.ToLower(n.Text())
		if !strings.HasPrefix(lower, "/**") || strings.Contains(lower, "copyright") || strings.Contains(lower, "license") {
			continue
		}
		if n.Next().Kind() == "import_statement" || len(n.Next().Comments()) == 0 {
			return language.Doc(n.Text())
		}
		break
	}
	return ""
}

// span clamps, because the tree of a snippet holds the text that completes it.
func (w *walker) span(n tree.Node) domain.Span {
	s, size := n.Span(), int32(len(w.text))
	return domain.Span{Start: min(max(s.Start+w.origin, 0), size), End: min(max(s.End+w.origin, 0), size)}
}

// source is a node's text as the file has it, which the tree's may not be.
func (w *walker) source(n tree.Node) string {
	s := w.span(n)
	return w.text[s.Start:s.End]
}

// name is the name that an identifier or a string spells, and where.
func (w *walker) name(n tree.Node) (string, domain.Span) {
	s := w.span(n)
	if kind := n.Kind(); (kind == "string" || kind == "template_string") && s.End-s.Start >= 2 {
		s = domain.Span{Start: s.Start + 1, End: s.End - 1}
	}
	return w.text[s.Start:s.End], s
}

// use records a use at a name, unless the parser made the name up.
func (w *walker) use(n tree.Node, e facts.ExprID) facts.ExprID {
	if name, span := w.name(n); name != "" {
		return w.Use(span, e)
	}
	return 0
}

// named is the use of a name in scope.
func (w *walker) named(n tree.Node, space facts.Space) facts.ExprID {
	return w.namedAt(w.source(n), w.span(n), space)
}

func (w *walker) namedAt(name string, span domain.Span, space facts.Space) facts.ExprID {
	if name == "" {
		return 0
	}
	if w.component != nil && space == facts.Values {
		if e, ok := w.componentNamed(name, span); ok {
			return e
		}
	}
	return w.Use(span, w.nameInScope(name, space))
}

// memberOf is the use of a member of x.
func (w *walker) memberOf(x facts.ExprID, n tree.Node, space facts.Space) facts.ExprID {
	name, _ := w.name(n)
	return w.use(n, w.Member(x, name, space))
}

// head is a declaration's name with the nodes that its span, signature and doc come from.
type head struct {
	name  tree.Node
	whole tree.Node // with `export` and the like
	body  tree.Node // where the signature ends, if before the end
	as    string    // the name, where the node does not spell it
	flags facts.Flags
}

// declare adds a declaration to parent. One that has no name is hidden.
func (w *walker) declare(parent facts.DeclID, h head, kind domain.Kind, space facts.Space) facts.DeclID {
	d := facts.Decl{Kind: kind, Space: space, Flags: h.flags, Span: w.span(h.whole)}
	d.Name, d.NameSpan = w.name(h.name)
	if h.as != "" {
		d.Name = h.as
	}
	if !h.name.OK() {
		d.NameSpan = domain.Span{Start: d.Span.Start, End: d.Span.Start}
	}
	if d.Name == "" {
		d.Flags |= facts.Hidden
	}
	if !d.Flags.Has(facts.Hidden) {
		d.Signature, d.Doc = w.signatureOf(h), doc(h.whole)
	}
	id := w.DeclareIn(parent, d)
	if parent == 0 && space.Meets(facts.Values) && !d.Flags.Has(facts.Local|facts.Hidden) {
		w.top[d.Name] = id
	}
	return id
}

func (w *walker) signatureOf(h head) string {
	s := w.span(h.whole)
	for c := range h.whole.All() {
		if c.Kind() != "decorator" && !c.IsComment() {
			s.Start = w.span(c).Start
			break
		}
	}
	if h.body.OK() {
		s.End = max(s.Start, w.span(h.body).Start)
	}
	return language.Signature(strings.TrimSuffix(strings.TrimSpace(w.text[s.Start:s.End]), "=>"))
}

// doc is the last block comment above a node, or else the line comments there.
func doc(n tree.Node) string {
	comments := slices.DeleteFunc(n.Comments("decorator"), func(comment string) bool {
		words := strings.TrimLeft(comment, "/* ")
		return slices.ContainsFunc([]string{"eslint-", "@ts-", "prettier-", "biome-", "<reference", "istanbul "},
			func(directive string) bool { return strings.HasPrefix(words, directive) })
	})
	for _, comment := range slices.Backward(comments) {
		if strings.HasPrefix(comment, "/*") {
			return language.Doc(comment)
		}
	}
	return language.Doc(comments...)
}

// scoped gives a statement's declaration the flags of where it stands.
func (w *walker) scoped(flags facts.Flags) facts.Flags {
	switch {
	case w.nested:
		return facts.Local
	case w.ambient:
		return flags | facts.Exported
	}
	return flags
}

// unnamed declares a hidden holder of members.
func (w *walker) unnamed(parent facts.DeclID, n tree.Node, kind domain.Kind) facts.DeclID {
	id := w.declare(parent, head{whole: n}, kind, 0)
	if kind == domain.KindObject {
		w.Decl(id).TypeParams = slices.Clone(w.typeParams)
	}
	return id
}

// objectOf is the value of an unnamed holder. It carries the type parameters
// in scope, so that they are replaced wherever the value goes.
func (w *walker) objectOf(id facts.DeclID) facts.ExprID {
	if params := w.Decl(id).TypeParams; len(params) > 0 {
		return w.Custom(rules.OpObject, w.Object(id), 0, params...)
	}
	return w.Object(id)
}
