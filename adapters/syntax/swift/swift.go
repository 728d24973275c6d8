// Package swift extracts the facts of Swift source, with tree-sitter, and of Package.swift.
//
// Every branch of an #if is read. No macro is expanded, and what the compiler
// writes, such as a struct's memberwise initializer, is no symbol.
package swift

import (
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/swift"
)

//go:embed prelude.txtar
var prelude string

// Family is Swift.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: []language.Language{{Name: "swift", Extensions: []string{".swift"}, Interpreters: []string{"swift"}, Extract: extract}},
	Manifest:  manifest,
	Prelude:   prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	place
	text string // the original, where the tree has what tidy left
}

// place is where in a file the walk is.
type place struct {
	holder facts.DeclID // the type or extension around it
	inCode bool
	// inHead is set among a type's bases and bounds, which cannot be found through what it inherits.
	inHead bool
	// access is the flags of a member that states none.
	access facts.Flags
	// result is the declared type of what is returned here, and returned takes what is.
	result   facts.ExprID
	returned *facts.ExprID
}

var testFile = regexp.MustCompile(`(^|/)[^/]*Tests/|(Tests?|Spec)\.swift$`)

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Qualifier, h.Test = "", testFile.MatchString(resolve.Folded(h.Path)) && !strings.Contains("/"+path.Dir(h.Path), "/Sources/")
	if !manifestName.MatchString(path.Base(h.Path)) && path.Ext(h.Path) != "" { // these are programs of their own
		h.Package = rules.Package
	}
	w, root := &walker{Builder: b, text: string(text)}, dialect.Parse(b, text)
	if w.statements(root); strings.Contains(w.text, "throws(") {
		w.thrown(root)
	}
}

func (w *walker) at(span domain.Span) string { return w.text[span.Start:span.End] }

// name is an identifier without its backticks.
func (w *walker) name(n tree.Node) (string, domain.Span) {
	span := n.Span()
	if w.at(span) == "()" {
		return "", span
	}
	if text := n.Text(); len(text) > 2 && text[0] == '`' {
		span = domain.Span{Start: span.Start + 1, End: span.End - 1}
	}
	if strings.HasPrefix(w.at(span), "#") { // a macro's
		span.Start++
	}
	return w.at(span), span
}

// modifiers returns the keywords before a declaration, and the names of its attributes.
func modifiers(n tree.Node) (keywords, attributes []string) {
	for m := range n.Find("modifiers").Children() {
		if m.Kind() == "attribute" {
			attributes = append(attributes, m.Child(0).Text())
		} else {
			keywords = append(keywords, m.Text())
		}
	}
	return keywords, attributes
}

// describe starts the declaration that a node is, whose signature ends where its body starts.
func (w *walker) describe(n, name, body tree.Node) facts.Decl {
	head := n.Span()
	if body.OK() {
		head.End = body.Span().Start
	}
	for m := range n.Find("modifiers").Children() {
		if m.Kind() != "attribute" || m.Child(0).Text() != "available" {
			break
		}
		head.Start = min(m.Span().End, head.End)
	}
	keywords, attributes := modifiers(n)
	d := facts.Decl{Span: n.Span(), Signature: language.Signature(w.at(head)), Doc: language.Doc(n.Comments()...), Decorators: attributes, Flags: w.access}
	d.Name, d.NameSpan = w.name(name)
	for _, keyword := range keywords {
		switch keyword {
		case "public", "open", "package":
			d.Flags = d.Flags&^facts.Private | facts.Exported
		case "private", "fileprivate":
			d.Flags = d.Flags&^facts.Exported | facts.Private
		case rules.Convenience:
			d.Decorators = append(d.Decorators, keyword)
		case "internal":
			d.Flags &^= facts.Exported
		}
	}
	if slices.Contains(keywords, "static") || slices.Contains(keywords, "class") || n.Find("class").OK() && n.Kind() != "class_declaration" {
		d.Flags |= facts.Static
	}
	if w.inCode {
		d.Flags = facts.Local
	}
	return d
}

// within declares something and walks its inside, which may change the place as it likes.
func (w *walker) within(n tree.Node, d facts.Decl, walk func(id facts.DeclID, d *facts.Decl)) {
	if d.Name == "" {
		return
	}
	outer, id := w.place, w.Declare(d)
	w.Enter(id)
	w.attributes(n)
	walk(id, w.Decl(id))
	w.Leave()
	w.place = outer
}

// attributes records the property wrappers, macros and global actors of a declaration, whose names start with a capital.
func (w *walker) attributes(n tree.Node) {
	for attribute := range n.Find("modifiers").Children() {
		head := attribute.Child(0)
		if attribute.Kind() != "attribute" || !rules.Capitalized(head.Text()) {
			continue
		}
		var wrapper facts.ExprID
		if head.Child(1).OK() {
			wrapper = w.namedType(head)
		} else {
			wrapper = w.Use(head.Span(), w.Name(head.Text(), facts.Types|facts.Macros))
		}
		var args []argument
		if n.Field("value").OK() {
			args = append(args, argument{label: "wrappedValue"})
		}
		label := ""
		for part := range attribute.Children() {
			if part.Next().Kind() == ":" {
				label = part.Text()
			} else if part != head {
				args, label = append(args, argument{label, part}), ""
			}
		}
		w.pass(args, func([]facts.ExprID) facts.ExprID { return wrapper })
	}
}

func (w *walker) importDeclaration(n tree.Node) {
	name, span := w.name(n.Find("identifier").Child(0))
	if name == "" {
		return
	}
	w.Import(rules.Imported+name, w.SetRole(w.Use(span, w.Module(name)), domain.RoleImport), facts.Inside)
	if _, attributes := modifiers(n); slices.Contains(attributes, "_exported") {
		w.Declare(facts.Decl{Name: rules.Passed + name, Kind: domain.KindObject, Flags: facts.Hidden | facts.Shared})
	}
}
