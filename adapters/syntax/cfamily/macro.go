package cfamily

import (
	"regexp"
	"strings"

	"jarvis/adapters/syntax/cfamily/unmacro"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

func (w *walker) includes() {
	var files []facts.ExprID
	for _, include := range w.source.Includes {
		name, opener := w.at(include.Span), "<"
		if include.Quoted {
			opener = `"`
		}
		files = append(files, w.SetRole(w.UseAs(include.Span, name, w.Module(opener+name)), domain.RoleImport))
	}
	if len(files) > 0 {
		w.Import(rules.Includes, w.Tuple(files...), facts.Inside)
	}
}

// macros declares each #define in the file itself, wherever it stands.
func (w *walker) macros() {
	for _, m := range w.source.Macros {
		head := domain.Span{Start: m.Span.Start, End: m.HeadEnd}
		if m.HeadEnd == m.Name.End && !strings.Contains(w.at(m.Span), "\n") {
			head = m.Span
		}
		d := facts.Decl{
			Name: w.at(m.Name), NameSpan: m.Name, Span: m.Span, Kind: domain.KindMacro, Space: anything, Flags: facts.Shared,
			Signature: language.Signature(strings.ReplaceAll(w.at(head), "\\\n", " ")), Doc: language.Doc(w.source.Comments(m.Span)...),
		}
		if rules.IsHeader(w.Header.Path) {
			d.Flags |= facts.Exported
		}
		// One such as `#define read _read` holds only where the library spells the name so, which no file tells.
		if len(m.Body) == 1 && strings.TrimSpace(w.text[m.HeadEnd:m.Span.End]) == "_"+d.Name && d.Name == strings.ToLower(d.Name) {
			d.Space = rules.Nameless
		}
		if test := w.source.Needs(m); test != "" {
			d.Decorators = []string{rules.Needs + test}
		}
		for _, opened := range opensNamespace.FindAllStringSubmatch(w.at(m.Span), -1) {
			w.Declare(facts.Decl{Name: rules.Opened + opened[1], NameSpan: m.Name, Span: m.Name, Kind: domain.KindConstant, Flags: facts.Shared | facts.Hidden})
		}
		w.Enter(w.Declare(d))
		var last facts.ExprID
		for _, word := range m.Body {
			if last = w.word(word, last, w.at(word.Span) == d.Name); word.Call {
				w.Call(last, w.Spread(0))
			}
		}
		w.Leave()
	}
}

// useWords records the names that the parser did not get, up to an offset.
func (w *walker) useWords(end int32) {
	var last facts.ExprID
	for ; len(w.words) > 0 && w.words[0].Span.Start < end; w.words = w.words[1:] {
		word := w.words[0]
		if word.Span == w.Decl(w.Current()).NameSpan {
			continue
		}
		if last = w.word(word, last, false); word.Call {
			w.Call(last, w.Spread(0))
		}
	}
}

// word records a name out of its syntax, given the one before it. In its own body a macro's name is not the macro.
func (w *walker) word(word unmacro.Word, before facts.ExprID, own bool) facts.ExprID {
	name := w.at(word.Span)
	switch {
	case word.Member, word.Scoped && before == 0, own:
		return w.Use(word.Span, w.Member(0, name, facts.Values))
	case word.Scoped:
		return w.Use(word.Span, w.lookup(before, name, anything, rules.OpName))
	case word.Tag:
		return w.bare(word.Span, name, facts.Types, rules.OpTag)
	case word.Call && !w.cpp:
		return w.bare(word.Span, name, facts.Values, rules.OpWord)
	}
	return w.bare(word.Span, name, anything, rules.OpWord)
}

var (
	identifier = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
	testMacro  = regexp.MustCompile(`(^|_)(TEST|SCENARIO)(_|$)|^Test$`)
	// suiteMacro matches those of GoogleTest and their like, which take a suite or a fixture, and then a name.
	suiteMacro     = regexp.MustCompile(`^(G?TEST|TYPED_TEST|TEST_F|TEST_P|TYPED_TEST_P)$|TEST.*_FIXTURE`)
	opensNamespace = regexp.MustCompile(`namespace\s+(\w+)[\s\\]*\{`)
)

// macroFunction declares a function whose head is a macro. It goes by the macro's argument, and no name finds it.
func (w *walker) macroFunction(n tree.Node, head unmacro.Head) {
	d, macro := w.describe(n, tree.Node{}, n.Field("body")), w.at(head.Name)
	d.Kind, d.Space, d.NameSpan = domain.KindFunction, rules.Nameless, head.Name
	d.Decorators = []string{macro}
	if testMacro.MatchString(macro) {
		d.Flags |= facts.Test
	}
	switch args := head.Args; {
	case len(args) == 2 && suiteMacro.MatchString(macro) && identifier.MatchString(w.at(args[0])) && identifier.MatchString(w.at(args[1])):
		d.Owner, d.NameSpan = w.at(args[0]), args[1]
		if macro == "TEST" || macro == "GTEST" {
			d.Flags |= facts.Static
		}
	case len(args) > 0 && identifier.MatchString(w.at(args[0])):
		d.NameSpan = args[0]
	case len(args) > 0 && w.text[args[0].Start] == '"' && args[0].End-args[0].Start > 2:
		d.NameSpan = domain.Span{Start: args[0].Start + 1, End: args[0].End - 1}
	}
	d.Name = strings.Join(strings.Fields(w.at(d.NameSpan)), " ")
	if d.Name == "" {
		d.Name, d.NameSpan = macro, head.Name
	}
	id := w.Declare(d)
	w.within(id, func() {
		w.useWords(head.Span.End)
		if d.Owner != "" {
			w.from = id
		}
		w.code(n.Field("body"))
	})
}
