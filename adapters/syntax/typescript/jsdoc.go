package typescript

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// jsdoc is the tags of a comment.
type jsdoc []tag

// tag is `@word {typ} name`. Both parts may be empty.
type tag struct {
	word      string
	typ, name domain.Span
}

type docPatterns struct{ name, imports, importedType, closure *regexp.Regexp }

var patterns = sync.OnceValue(func() docPatterns {
	return docPatterns{
		name:         regexp.MustCompile(`^[ \t]*\[?([\w$.]+(?:, *\w+)*)`),
		imports:      regexp.MustCompile(`@import\s+(?:(\w+)|\{([^}]*)\})\s*from\s*['"]([^'"]+)`),
		importedType: regexp.MustCompile(`^import\(['"]([^'"]+)['"]\)(?:\.(\w+))?$`),
		// The margin of a comment, and the marks that only Closure's types have.
		closure: regexp.MustCompile(`\n\s*\*|^\.\.\.|^[?!]|[=?!]$|\.<`),
	}
})

// docOf reads the comment just above a node, in JavaScript.
func (w *walker) docOf(n tree.Node) jsdoc {
	if !w.untyped {
		return nil
	}
	return w.readDoc(n.Prev())
}

func (w *walker) readDoc(comment tree.Node) jsdoc {
	if !comment.IsComment() || !strings.HasPrefix(comment.Text(), "/**") {
		return nil
	}
	var tags jsdoc
	at, end := int(w.span(comment).Start), int(w.span(comment).End)
	for {
		mark := strings.IndexByte(w.text[at:end], '@')
		if mark < 0 {
			return tags
		}
		at += mark + 1
		rest := strings.TrimLeft(w.text[at:end], "abcdefghijklmnopqrstuvwxyz")
		t := tag{word: w.text[at : end-len(rest)]}
		if t.word == "returns" {
			t.word = "return"
		}
		rest = strings.TrimLeft(rest, " \t")
		at = end - len(rest)
		if size := bracedLength(rest); size > 0 {
			t.typ = domain.Span{Start: int32(at + 1), End: int32(at + size - 1)}
			at += size
		}
		if slices.Contains([]string{"param", "template", "typedef", "property", "callback"}, t.word) {
			if name := patterns().name.FindStringSubmatchIndex(w.text[at:end]); name != nil {
				t.name = domain.Span{Start: int32(at + name[2]), End: int32(at + name[3])}
			}
		}
		tags = append(tags, t)
	}
}

// maxDocType is the length of the longest type that is read from a comment.
const maxDocType = 2000

// bracedLength measures the balanced braces that text begins with, or gives 0.
func bracedLength(text string) int {
	depth := 0
	for i := range min(len(text), maxDocType) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth <= 0 {
			return min(i, 1) * (i + 1)
		}
	}
	return 0
}

func (w *walker) at(s domain.Span) string { return w.text[s.Start:s.End] }

// typeOf is where the first tag of a word has its type.
func (d jsdoc) typeOf(word string) domain.Span {
	for _, t := range d {
		if t.word == word {
			return t.typ
		}
	}
	return domain.Span{}
}

// docParam is the type that a comment gives to a parameter, which if it is a pattern has no name.
func (w *walker) docParam(d jsdoc, name string, position int) domain.Span {
	for _, t := range d {
		if t.word != "param" || strings.Contains(w.at(t.name), ".") {
			continue
		}
		if name == "" && position == 0 || name != "" && w.at(t.name) == name {
			return t.typ
		}
		position--
	}
	return domain.Span{}
}

// docFields is the type of a parameter whose members have tags of their own, as `options.root` does, or 0.
func (w *walker) docFields(d jsdoc, param domain.Span) facts.ExprID {
	var object facts.DeclID
	for i := slices.IndexFunc(d, func(t tag) bool { return t.typ == param }) + 1; i > 0 && i < len(d) && d[i].word == "param"; i++ {
		_, name, nested := strings.Cut(w.at(d[i].name), ".")
		if !nested {
			break
		}
		if object == 0 {
			object = w.Declare(facts.Decl{Kind: domain.KindObject, Flags: facts.Hidden, Span: param, NameSpan: param, Bases: []facts.ExprID{0}})
		}
		w.DeclareIn(object, facts.Decl{
			Name: name, Kind: domain.KindField, Flags: facts.Hidden, Span: d[i].name, NameSpan: d[i].name, Type: w.docType(d[i].typ),
		})
	}
	if object == 0 {
		return 0
	}
	return w.Object(object)
}

// docCast is the type in /** @type {T} */ (x), or 0.
func (w *walker) docCast(n tree.Node) facts.ExprID {
	for w.untyped && !n.Prev().OK() && n.Parent().OK() {
		n = n.Parent()
	}
	return w.docType(w.docOf(n).typeOf("type"))
}

func (w *walker) docTypeParameters(d jsdoc) {
	for _, t := range d {
		if t.word != "template" || t.name.End == 0 {
			continue
		}
		for name := range strings.SplitSeq(w.at(t.name), ",") {
			p := w.typeParameter(strings.TrimSpace(name), t.name)
			if bound := w.docType(t.typ); bound != 0 {
				p.Bases = []facts.ExprID{bound}
			}
		}
	}
}

// docDeclarations declares the types that the comments above a statement define or import.
func (w *walker) docDeclarations(n tree.Node) {
	for c := n.Prev(); c.IsComment(); c = c.Prev() {
		if strings.Contains(c.Text(), "@typedef") || strings.Contains(c.Text(), "@callback") {
			w.typedefs(c)
		}
		if !strings.Contains(c.Text(), "@import") {
			continue
		}
		for _, match := range patterns().imports.FindAllStringSubmatch(c.Text(), -1) {
			w.bindImport(match[1], w.Member(w.Module(match[3]), rules.Default, 0), facts.Inside)
			for item := range strings.SplitSeq(strings.ReplaceAll(match[2], "*", ""), ",") {
				if words := strings.Fields(item); len(words) > 0 {
					w.bindImport(words[len(words)-1], w.Member(w.Module(match[3]), words[0], 0), facts.Inside)
				}
			}
		}
	}
}

func (w *walker) typedefs(comment tree.Node) {
	d := w.readDoc(comment)
	for i, t := range d {
		if t.word != "typedef" && t.word != "callback" || t.name.End == 0 {
			continue
		}
		if match := patterns().importedType.FindStringSubmatch(w.at(t.typ)); match != nil {
			w.bindImport(w.at(t.name), w.docImport(match[1], match[2]), facts.Inside|facts.Outside)
			continue
		}
		own := d[i+1:]
		if next := slices.IndexFunc(own, func(t tag) bool { return t.word == "typedef" || t.word == "callback" }); next >= 0 {
			own = own[:next]
		}
		id := w.Declare(facts.Decl{
			Name: w.at(t.name), Kind: domain.KindAlias, Space: facts.Types, Flags: w.scoped(facts.Exported),
			Span: w.span(comment), NameSpan: t.name, Signature: "@" + t.word + " " + w.at(t.name),
		})
		w.typedef(id, d, t, own)
	}
}

func (w *walker) docImport(specifier, name string) facts.ExprID {
	if name == "" {
		return w.Custom(rules.OpRequire, w.Module(specifier), 0)
	}
	return w.Member(w.Module(specifier), name, 0)
}

// typedef fills in a type from its tag and from those that follow it.
func (w *walker) typedef(id facts.DeclID, all jsdoc, t tag, own jsdoc) {
	defer w.restore(w.place)
	w.Enter(id)
	defer w.Leave()
	w.docTypeParameters(all)
	d := w.Decl(id)
	d.Type = w.docType(t.typ)
	var params []facts.ExprID
	for _, part := range own {
		switch part.word {
		case "param":
			params = append(params, w.docType(part.typ))
		case "property":
			d.Kind = domain.KindType
			w.Declare(facts.Decl{
				Name: w.at(part.name), Kind: domain.KindField, Space: facts.Values, Flags: hiddenIf(part.name.End == 0),
				Span: part.name, NameSpan: part.name, Type: w.docType(part.typ), Signature: w.at(part.name),
			})
		}
	}
	if t.word == "callback" {
		d.Type = w.Func(w.docType(own.typeOf("return")), params...)
	}
}

func hiddenIf(hidden bool) facts.Flags {
	if hidden {
		return facts.Hidden
	}
	return facts.Exported
}

// docType walks a type in a comment, as the grammar reads it once Closure's marks are blanked.
func (w *walker) docType(s domain.Span) facts.ExprID {
	text := strings.TrimSuffix(w.at(s), "=")
	switch {
	case strings.EqualFold(text, "object") || slices.Contains([]string{"", "*", "any", "unknown", "Function", "function"}, text):
		return 0
	case w.keywordType(text) != 0:
		return w.keywordType(text)
	case !strings.ContainsAny(text, ".<[({|&?!*'\"` \n") && text != "this":
		return w.Instance(w.Use(domain.Span{Start: s.Start, End: s.Start + int32(len(text))}, w.Name(text, 0)))
	}
	const prefix = "type T="
	source := prefix + patterns().closure.ReplaceAllStringFunc(text, func(mark string) string {
		kept := strings.TrimLeft(mark, "\n\t\r *.?!=")
		return strings.Repeat(" ", len(mark)-len(kept)) + kept
	})
	t, err := withoutJSX.Snippet(source)
	if err != nil || t.Damaged() {
		return 0
	}
	outer := w.origin
	defer func() { w.origin = outer }()
	w.origin = s.Start - int32(len(prefix))
	return w.typ(t.Root().Child(0).Field("value"))
}
