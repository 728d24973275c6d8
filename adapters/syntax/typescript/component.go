package typescript

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// component is what the walk knows of a Vue or Svelte file. The component is a
// class that is named for the file and is its default export. Its markup is the
// body of that class, in which a tag constructs another component.
type component struct {
	id       facts.DeclID
	svelte   bool
	grammar  *respell.Dialect
	setup    bool                    // the markup sees the names of the scripts
	inMarkup bool                    // the walk is past the scripts
	imports  map[string]bool         // the names that the scripts import
	tags     map[string]facts.ExprID // the components that Vue's options register, by their names in Pascal case
	elements []element               // those that are open
	opened   map[string]int          // how many of each name
	scopes   int                     // how many of them have a scope
}

// element is an open element, or a block of Svelte's.
type element struct {
	name  string
	close func()
}

// maxMarkupScopes bounds the nested scopes of markup. Deeper variables share the innermost.
const maxMarkupScopes = 200

func extractComponent(b *facts.Builder, text []byte) {
	c := &component{
		svelte: b.Header.Language == "svelte", grammar: withJSX,
		imports: map[string]bool{}, tags: map[string]facts.ExprID{}, opened: map[string]int{},
	}
	w := newWalker(b, text)
	w.component, w.module, w.untyped, c.setup = c, true, true, c.svelte
	scripts, markup := w.blocks(scanMarkup(w.text, c.svelte))
	w.declareComponent(scripts, markup)
	for _, script := range scripts {
		if src, ok := script.attribute("src"); ok {
			w.Decl(c.id).Bases = append(w.Decl(c.id).Bases, w.Instance(w.Member(w.moduleAt(src.value), rules.Default, 0)))
		}
		if generic := slices.IndexFunc(script.attributes, func(a attribute) bool { return strings.HasPrefix(a.name, "generic") }); generic >= 0 {
			w.genericParameters(script.attributes[generic].value)
		}
	}
	w.program(c.grammar, scriptsAlone(text, scripts))
	w.finishExports()
	w.share()

	w.Enter(c.id)
	defer w.Leave()
	c.inMarkup, w.nested, w.block = true, true, w.Scope()
	for i := range markup {
		if c.svelte {
			w.svelteToken(&markup[i])
		} else {
			w.vueToken(&markup[i])
		}
	}
	for len(c.elements) > 0 {
		w.closeElement(c.elements[len(c.elements)-1].name)
	}
}

// blocks parts the scripts from the markup, and takes their language from them.
func (w *walker) blocks(tokens []token) (scripts, markup []token) {
	c, templates, inHead := w.component, 0, false
	for _, t := range tokens {
		lang, _ := t.attribute("lang")
		switch dialect := w.at(lang.value); {
		case t.kind == startTag && t.name == "script" && templates == 0 && !inHead:
			_, setup := t.attribute("setup")
			c.setup = c.setup || setup
			if dialect == "ts" || dialect == "typescript" {
				c.grammar = withoutJSX
			}
			w.untyped = w.untyped && !strings.HasPrefix(dialect, "t")
			scripts = append(scripts, t)
		case t.raw && t.name == "template":
			w.Problem(t.span, "a template in "+dialect+" is not read")
		case t.raw && templates == 0:
		default:
			if t.name == "template" && t.kind == endTag {
				templates = max(templates-1, 0)
			} else if t.name == "template" && !t.empty {
				templates++
			}
			if t.name == "svelte:head" {
				inHead = t.kind == startTag && !t.empty
			}
			markup = append(markup, t)
		}
	}
	return scripts, markup
}

// scriptsAlone blanks all but the scripts, so that one tree holds them where they are.
func scriptsAlone(text []byte, scripts []token) []byte {
	if len(scripts) == 0 {
		return []byte("\n")
	}
	out := bytes.Repeat([]byte(" "), int(scripts[len(scripts)-1].content.End))
	for _, script := range scripts {
		copy(out[script.content.Start:], text[script.content.Start:script.content.End])
		copy(out[script.span.Start:], "\n;\n")
	}
	return out
}

// declareComponent puts the class in a hidden module, so that Map.vue may still mean the built-in by Map.
func (w *walker) declareComponent(scripts, markup []token) {
	var span domain.Span
	switch {
	case len(markup) > 0:
		span = domain.Span{Start: markup[0].span.Start, End: markup[len(markup)-1].span.End}
	case len(scripts) > 0:
		span = domain.Span{Start: scripts[0].span.Start, End: scripts[0].content.Start}
	}
	name, at := componentName(w.Header.Path), domain.Span{Start: span.Start, End: span.Start}
	d := facts.Decl{
		Name: name, Kind: domain.KindClass, Space: facts.Types | facts.Values, Flags: facts.Exported,
		Span: span, NameSpan: at, Signature: "<" + name + ">",
	}
	if comment, ok := strings.CutPrefix(strings.TrimSpace(w.text), "<!--"); ok {
		comment, _, _ = strings.Cut(comment, "-->")
		d.Doc = language.Doc(strings.TrimPrefix(strings.TrimSpace(comment), "@component"))
	}
	holder := w.Declare(facts.Decl{Kind: domain.KindModule, Flags: facts.Hidden, Span: span, NameSpan: at})
	w.component.id = w.DeclareIn(holder, d)
	if w.component.svelte {
		w.Decl(w.component.id).Value = w.Ref(0) // its properties are what the script exports
	}
	w.Import(rules.Default, w.Ref(w.component.id), facts.Outside)
}

// componentName is the file's name in Pascal case, or its folder's for an index.
func componentName(file string) string {
	stem := domain.FileStem(file)
	if dir := path.Dir(file); stem == "index" && dir != "." {
		stem = path.Base(dir)
	}
	if name := pascal(stem); name != "" {
		return name
	}
	return "Component"
}

func pascal(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		out.WriteString(string(letters))
	}
	return out.String()
}

// camel spells a hyphenated name as a script does.
func camel(name string) string {
	first, rest, _ := strings.Cut(name, "-")
	return first + pascal(rest)
}

func (w *walker) moduleAt(specifier domain.Span) facts.ExprID {
	return w.imported(w.Use(specifier, w.Module(w.at(specifier))))
}

// genericParameters binds the type parameters that a script's tag lists to their bounds.
func (w *walker) genericParameters(list domain.Span) {
	for p := range w.fragment("type T<", list, ">=0").Child(0).Field("type_parameters").Children() {
		w.Bind(facts.Variable{Name: w.source(p.Field("name")), Value: w.typ(p.Field("constraint").Child(0)), Space: facts.Types})
	}
}

// fragment parses some code of the markup between two texts that complete it. Its tree becomes the one at hand.
func (w *walker) fragment(before string, code domain.Span, after string) tree.Node {
	text := w.at(code)
	if strings.TrimSpace(text) == "" {
		return tree.Node{}
	}
	t, err := w.component.grammar.Snippet(before + text + "\n" + after)
	if err != nil {
		w.Problem(code, err.Error())
		return tree.Node{}
	}
	if t.Damaged() {
		w.Problem(code, "syntax error")
	}
	w.origin = code.Start - int32(len(before))
	return t.Root()
}

// expressionAt walks an expression of the markup.
func (w *walker) expressionAt(code domain.Span) facts.ExprID {
	w.keep = discard
	root := w.fragment("(", code, ")")
	if root.Child(0).Kind() != "expression_statement" || root.Child(1).OK() {
		w.statements(root)
		return 0
	}
	return w.expr(root.Child(0).Child(0), 0)
}

// parametersAt binds a list of patterns of the markup. The first takes the value.
func (w *walker) parametersAt(list domain.Span, value facts.ExprID) {
	for p := range w.fragment("(", list, ")=>0").Child(0).Child(0).Field("parameters").Children() {
		w.pattern(p.Field("pattern"), w.withDefault(w.First(w.typ(p.Field("type")), value), p.Field("value")), w.markupLocal)
		value = 0
	}
}

func (w *walker) markupLocal(name tree.Node, value facts.ExprID) {
	w.Bind(facts.Variable{Name: w.source(name), Value: value, Space: facts.Values})
}

// openElement begins an element, with a scope of its own if it binds variables.
func (w *walker) openElement(name string, binds bool) *element {
	c, e := w.component, element{name: name}
	if binds && c.scopes < maxMarkupScopes {
		c.scopes++
		w.Open()
		e.close = func() {
			c.scopes--
			w.Close()
		}
	}
	c.opened[name]++
	c.elements = append(c.elements, e)
	return &c.elements[len(c.elements)-1]
}

// closeElement ends the innermost element of a name, and those that were left open in it.
func (w *walker) closeElement(name string) {
	c := w.component
	for open := c.opened[name]; open > 0 && c.opened[name] == open; {
		last := c.elements[len(c.elements)-1]
		c.elements = c.elements[:len(c.elements)-1]
		c.opened[last.name]--
		if last.close != nil {
			last.close()
		}
	}
}

// nameInScope is a name in the current scope, which in a component never means that component.
func (w *walker) nameInScope(name string, space facts.Space) facts.ExprID {
	if c := w.component; c != nil && name == w.Decl(c.id).Name {
		return w.Add(facts.Expr{Op: facts.OpName, Name: name, Space: space})
	}
	return w.Name(name, space)
}

// inScripts reports whether the scripts declare or import a name.
func (w *walker) inScripts(name string) bool { return w.top[name] != 0 || w.component.imports[name] }

// componentNamed is the use of a name that means something else in a component than in a module.
func (w *walker) componentNamed(name string, span domain.Span) (facts.ExprID, bool) {
	c := w.component
	if _, _, local := w.Lookup(name, facts.Values); local || name == "" || c.setup && w.inScripts(name) {
		return 0, false
	}
	switch {
	case c.svelte && name[0] == '$':
		return w.svelteDollar(name, span), true
	case c.svelte || !c.inMarkup:
		return 0, false
	case name[0] == '$' && name != "$event":
		return w.provided(w.Use(span, w.Member(0, name, facts.Values)), name), true
	}
	var global facts.ExprID
	if !w.inScripts(name) {
		global = w.nameInScope(name, facts.Values)
	}
	holder := w.Self(c.id)
	if props := w.Decl(c.id).Value; props != 0 {
		holder = w.Union(holder, props)
	}
	member := w.Member(holder, name, facts.Values)
	return w.UseAs(span, name, w.Custom(rules.OpInTemplate, member, 0, global)), true
}

// provided gives a value to a member such as $t, which Vue or a plugin adds to every component.
func (w *walker) provided(member facts.ExprID, name string) facts.ExprID {
	return w.Like(member, w.Library("vue."+name))
}

// dottedTag is the use of a tag such as Menu.Item.
func (w *walker) dottedTag(t *token) facts.ExprID {
	var value facts.ExprID
	span := domain.Span{End: t.nameSpan.Start - 1}
	for i, part := range strings.Split(t.name, ".") {
		span = domain.Span{Start: span.End + 1, End: span.End + 1 + int32(len(part))}
		switch {
		case part == "":
			return 0
		case i == 0:
			value = w.Use(span, w.nameInScope(part, facts.Values))
		default:
			value = w.Use(span, w.Member(value, part, facts.Values))
		}
	}
	return value
}

// render makes the use of a component a call, and returns what the component takes.
func (w *walker) render(tag facts.ExprID) facts.ExprID {
	if tag == 0 {
		return 0
	}
	w.Applied(tag)
	return w.Custom(rules.OpProps, tag, 0)
}

// prop records that an attribute names a property of a component.
func (w *walker) prop(props facts.ExprID, name string, span domain.Span) {
	if props != 0 && name != "" {
		w.UseAs(span, name, w.Custom(rules.OpKey, w.Member(props, name, facts.Values), 0))
	}
}

// macro walks a call that the framework's compiler replaces, if this is one.
func (w *walker) macro(call tree.Node) (facts.ExprID, bool) {
	callee := call.Field("function")
	if w.component == nil || callee.Kind() != "identifier" && callee.Field("object").Kind() != "identifier" {
		return 0, false
	}
	if w.component.svelte {
		return w.svelteRune(w.source(callee), call)
	}
	return w.vueMacro(w.source(callee), call)
}

// after is the rest of a span, from an offset in it.
func after(span domain.Span, offset int) domain.Span {
	return domain.Span{Start: min(span.Start+int32(offset), span.End), End: span.End}
}

// cut parts some code at the first of the separators that is outside brackets and strings.
func (w *walker) cut(code domain.Span, separators ...string) (before, rest domain.Span, found bool) {
	size := 0
	at := topLevel(w.at(code), func(rest string) bool {
		return slices.ContainsFunc(separators, func(separator string) bool {
			size = len(separator)
			return hasSeparator(rest, separator)
		})
	})
	before = domain.Span{Start: code.Start, End: code.Start + int32(at)}
	return before, after(code, at+size), before.End < code.End
}

// hasSeparator is strings.HasPrefix in which a space stands for any blank, or for the end.
func hasSeparator(text, separator string) bool {
	if text == strings.TrimSuffix(separator, " ") {
		return true
	}
	for i := range len(separator) {
		if i >= len(text) || text[i] != separator[i] && (separator[i] != ' ' || !strings.Contains(blanks, text[i:i+1])) {
			return false
		}
	}
	return true
}
