package typescript

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

var (
	withJSX    = tree.NewGrammar(tsx.GetLanguage())
	withoutJSX = tree.NewGrammar(typescript.GetLanguage())
)

// piece is a part of a file, parsed by itself.
type piece struct {
	root   tree.Node
	origin int32
	end    int32 // if set, the statements from here on belong to later pieces
}

// parse returns one piece for a sound file. Syntax that is newer than the
// grammar is respelled, and after a bracket that is never closed each
// top-level statement is parsed alone.
func parse(b *facts.Builder, grammar *tree.Grammar, text []byte) []piece {
	t, err := grammar.Parse(text)
	if err != nil {
		b.Problem(domain.Span{End: int32(len(text))}, err.Error())
		return nil
	}
	if !t.Damaged() {
		return []piece{{root: t.Root()}}
	}
	if older := respelled(text); !bytes.Equal(older, text) {
		if again, err := grammar.Parse(older); err == nil {
			t, text = again, older
		}
	}
	t.Report(b)
	from, lost := firstLost(t.Root(), b.Header.Problems)
	if !lost {
		return []piece{{root: t.Root()}}
	}
	var pieces []piece
	if from > 0 {
		pieces = append(pieces, piece{root: t.Root(), end: from})
	}
	for at, all := int(from), string(text); at < len(text); {
		size, closers := nextStatement(all[at:])
		part, err := grammar.Parse(slices.Concat(text[at:at+size], closers))
		if err != nil {
			break
		}
		pieces = append(pieces, piece{root: part.Root(), origin: int32(at)})
		at += size
	}
	return pieces
}

var respellings = sync.OnceValue(func() []respell.Rule {
	return []respell.Rule{
		respell.New("", `export\s+(type)\s*\*`, " "),
		respell.Near("?.", `\?(\.)\d`, " "), // a minified `a ? 0.5 : 1`
		respell.Near("defer", `\bimport\s+(defer)\s*\*`, " "),
		respell.Near("out ", `[<,]\s*(in out|out) [A-Z]\w*\s*(?:extends\b|=|>)`, " "),
		respell.Near("in ", `[<,]\s*(in) [A-Z]\w*\s*(?:extends\b|=|>)`, " "),
		respell.Near("out ", `[<,]\s*(in out|out) [A-Z]\w*\s*,`, " "),
		respell.Near("out ", `[<,]\s*(in out|out) [A-Z]\w*\s*,`, " "), // matches overlap at the comma
		respell.Near("in ", `[<,]\s*(in) [A-Z]\w*\s*,`, " "),
		respell.Near("in ", `[<,]\s*(in) [A-Z]\w*\s*,`, " "),
		respell.Near("using ", `\b(await) using \w+\s*(?:[=:]|of\b)`, " "),
		respell.Near("using ", `(?m)(?:^|[;{(])\s*(using) \w+\s*(?:[=:]|of\b)`, "const"),
		respell.Near("accessor ", `\b(accessor) [#\w]+\s*[=:;!?]`, " "),
		respell.Near(" with", `['"] +(with *\{[^{}\n]*\})`, " "),
		respell.Near(" assert", `['"] +(assert *\{[^{}\n]*\})`, " "),
		// A generic function type as the first type argument makes a shift. It loses its own type parameters.
		respell.Near("<<", `\w<(<(?:const )?[A-Z](?:[^<>()\n]|<[^<>()\n]*>)*>)\(`, " "),
		// In JSX, an ampersand that starts no entity: in an attribute's string, and in text.
		respell.Near("&", `\s[\w-]+="([^"\n]*&[^"\n]*)"`, "_"),
		respell.Near("&", `\s[\w-]+='([^'\n]*&[^'\n]*)'`, "_"),
		respell.Near("&", `[^=]>([^<>{}"'\x60\n]*&[^<>{}"'\x60\n]*)</`, "_"),
		// The walk reads the module from the file's own text.
		respell.Near("import(", `\b(import\(['"][^'"\n]*['"]\))(?:\.[A-Z][\w.]*[<\[]|\[)`, "$"),
		respell.Near("import(", `<\s*(typeof import\(['"][^'"\n]*['"]\))\s*>`, "$"),
		// A call signature on a line of its own is taken for type arguments of the line above.
		respell.New("", `[\w>\])'"](?:\s|/\*(?:[^*]|\*+[^*/])*\*+/|//[^\n]*\n)*\n([ \t])[ \t]*<(?:\r?\n|(?:const )?[A-Z]\w*(?: extends | = |,|>\())`, ";"),
	}
})

func respelled(text []byte) []byte {
	out := slices.Clone(text)
	respell.Apply(out, respellings()...)
	return out
}

var statementStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export|import|function|async|class|abstract|interface|type|enum|const|let|var|declare|` +
		`namespace)[ *]|(?:describe|it|test)[(.]|[\w.]+ = |/\*\*|@[A-Z])`)
})

// firstLost finds the first damaged statement that has swallowed others, or that the parser made nothing of.
func firstLost(root tree.Node, problems []facts.Problem) (int32, bool) {
	if root.Kind() == "ERROR" {
		return 0, true
	}
	for n := range root.Children() {
		for len(problems) > 0 && problems[0].Span.End < n.Span().Start {
			problems = problems[1:]
		}
		if len(problems) == 0 || problems[0].Span.Start > n.Span().End {
			continue
		}
		if size, _ := nextStatement(n.Text()); size < len(n.Text()) || n.Kind() == "ERROR" {
			start := n.Span().Start
			if len(n.Comments()) > 0 {
				start = n.Prev().Span().Start
			}
			return start, true
		}
	}
	return 0, false
}

// nextStatement measures text up to the next line that begins a statement at
// the margin, and returns the brackets that are open there, closed.
func nextStatement(text string) (size int, closers []byte) {
	begun := false // by more than comments and decorators
	for i := 0; i < len(text); i++ {
		if (i == 0 || text[i-1] == '\n') && text[i] > ' ' {
			if begun && statementStart().MatchString(text[i:min(len(text), i+80)]) {
				return i, closing(closers)
			}
			begun = begun || !strings.ContainsAny(text[i:i+1], "/@})")
		}
		switch c := text[i]; c {
		case '(', '[', '{':
			closers = append(closers, ")]}"[bytes.IndexByte([]byte("([{"), c)])
		case ')', ']', '}':
			if n := len(closers) - 1; n >= 0 && closers[n] == c {
				closers = closers[:n]
			}
		case '"', '\'', '`', '/':
			i += opaqueLength(text[i:])
		}
	}
	return len(text), closing(closers)
}

func closing(open []byte) []byte {
	slices.Reverse(open)
	return append([]byte("\n"), open...)
}

// opaqueLength counts the bytes after the first of a string or a comment, or gives 0 if there is none.
func opaqueLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		return max(strings.IndexByte(text, '\n')-1, 0)
	case strings.HasPrefix(text, "/*"):
		comment, _, _ := strings.Cut(text, "*/")
		return len(comment) + 1
	case text[0] == '/':
		return 0
	}
	for i := 1; i < len(text) && (text[i] != '\n' || text[0] == '`'); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i
		}
	}
	return 0
}
