package zoekt

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"runtime/debug"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sourcegraph/zoekt/query"

	"jarvis/domain"
	"jarvis/ports"
)

// trigram is the length of the shortest text that the index can look up.
const trigram = 3

// textQuery implements ports.TextQuery.
type textQuery struct {
	index    *Index
	tree     query.Q
	patterns map[query.Q]*pattern // of the text, file: and sym: atoms
	terms    []query.Q            // the text and sym: atoms that are under no "-"
	symbols  []query.Q            // all sym: atoms
	// names are the words whose declarations are marked among the lines.
	names     []query.Q
	filesOnly bool // type:file
}

// Parse implements ports.TextSearcher. Unlike in Zoekt, a bare pattern is not tried on file names.
func (x *Index) Parse(text string) (ports.TextQuery, error) {
	q := &textQuery{index: x, patterns: map[query.Q]*pattern{}}
	err := guard(func() error {
		tree, err := query.Parse(text)
		if err != nil {
			return err
		}
		q.tree = query.Map(tree, func(atom query.Q) query.Q { return q.rewrite(atom, text) })
		return q.compile(q.tree, false)
	})
	if err == nil && len(q.terms) == 0 && !picksFiles(q.tree) {
		err = errors.New(`it names nothing to find ("-" negates what follows it)`)
	}
	if err != nil {
		reason := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "query: "), "error parsing regexp: ")
		return nil, domain.Errorf(domain.Invalid, "%s", strings.TrimSuffix(reason, ", got token <nil>"))
	}
	return q, nil
}

// Literal implements ports.TextSearcher.
func (x *Index) Literal(text string) (ports.TextQuery, error) {
	if text == "" || !utf8.ValidString(text) {
		return nil, domain.Errorf(domain.Invalid, "the text to search for is empty or not UTF-8")
	}
	q := &textQuery{index: x, patterns: map[query.Q]*pattern{}, tree: &query.Substring{Pattern: text, CaseSensitive: true, Content: true}}
	if err := q.compile(q.tree, false); err != nil {
		return nil, domain.Errorf(domain.Invalid, "cannot search for this text (%w): try a part of it", err)
	}
	return q, nil
}

func (q *textQuery) Terms() int { return len(q.terms) }

func (q *textQuery) rewrite(atom query.Q, text string) query.Q {
	switch a := atom.(type) {
	case *query.Type:
		if a.Child != nil && a.Type != query.TypeRepo {
			q.filesOnly = a.Type == query.TypeFileName
			return a.Child
		}
	case *query.Language:
		if a.Language == "TypeScript" {
			return query.NewOr(a, &query.Language{Language: "TSX"})
		}
	case *query.Symbol:
		a.Expr = q.rewrite(a.Expr, text)
	case *query.Substring:
		// Zoekt's parser turns (?i)word and [Ww][Oo] into upper-case text, and forgets why.
		spelled := strings.Contains(strings.NewReplacer(`\`, "", `"`, "").Replace(text), strings.ReplaceAll(a.Pattern, `\`, ""))
		if a.Pattern == strings.ToUpper(a.Pattern) && (!spelled || strings.Contains(text, "(?i")) {
			a.CaseSensitive = false
		}
	}
	return atom
}

// compile makes the pattern of each atom, and refuses those that mean nothing in a working tree.
func (q *textQuery) compile(node query.Q, negated bool) error {
	switch n := node.(type) {
	case *query.And, *query.Or:
		for _, child := range children(n) {
			if err := q.compile(child, negated); err != nil {
				return err
			}
		}
		return nil
	case *query.Not:
		return q.compile(n.Child, true)
	case *query.Language, *query.Repo:
		return nil
	case *query.Const:
		if !n.Value {
			return errors.New("lang: names no known language")
		}
		return nil
	case *query.Symbol:
		q.symbols = append(q.symbols, n)
		return q.compileAtom(n, n.Expr, negated)
	case *query.Substring, *query.Regexp:
		return q.compileAtom(n, n, negated)
	}
	return errors.New("it holds an operator that has no meaning here; those that do are file:, lang:, sym:, case:, content:, repo: and type:file")
}

func (q *textQuery) compileAtom(atom, text query.Q, negated bool) error {
	expr, caseSensitive := expression(text)
	p, err := newPattern(expr, caseSensitive)
	if err != nil {
		return err
	}
	q.patterns[atom] = p
	if negated || isFileAtom(atom) {
		return nil
	}
	q.terms = append(q.terms, atom)
	visit(expr, func(e *syntax.Regexp) {
		name := longest(string(e.Rune), func(r rune) bool { return !inWord(r) })
		if e.Op == syntax.OpLiteral && utf8.RuneCountInString(name) >= trigram {
			q.names = append(q.names, &query.Symbol{Expr: &query.Substring{Pattern: name, CaseSensitive: !p.fold, Content: true}})
		}
	})
	return nil
}

func expression(text query.Q) (expr *syntax.Regexp, caseSensitive bool) {
	switch t := text.(type) {
	case *query.Regexp:
		return t.Regexp, t.CaseSensitive
	case *query.Substring:
		return &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune(t.Pattern)}, t.CaseSensitive
	}
	return &syntax.Regexp{Op: syntax.OpNoMatch}, true
}

func children(node query.Q) []query.Q {
	switch n := node.(type) {
	case *query.And:
		return n.Children
	case *query.Or:
		return n.Children
	}
	return nil
}

func isFileAtom(atom query.Q) bool {
	switch a := atom.(type) {
	case *query.Substring:
		return a.FileName
	case *query.Regexp:
		return a.FileName
	}
	return false
}

func picksFiles(node query.Q) bool {
	_, language := node.(*query.Language)
	return language || isFileAtom(node) || slices.ContainsFunc(children(node), picksFiles)
}

// candidates returns a query that the index answers cheaply, and that every matching file matches.
func (q *textQuery) candidates(node query.Q, slug string) query.Q {
	var parts []query.Q
	for _, child := range children(node) {
		parts = append(parts, q.candidates(child, slug))
	}
	switch n := node.(type) {
	case *query.And:
		return query.NewAnd(parts...)
	case *query.Or:
		return query.NewOr(parts...)
	case *query.Language:
		return n
	case *query.Repo:
		return &query.Const{Value: n.Regexp.MatchString(slug)}
	}
	p := q.patterns[node]
	// The accents of a path may be composed otherwise than those of the query.
	if p == nil || shortest(p.needles) < trigram || isFileAtom(node) && !isASCII(p.re.String()) {
		return &query.Const{Value: true}
	}
	for _, needle := range p.needles {
		parts = append(parts, &query.Substring{Pattern: needle, CaseSensitive: !p.fold, FileName: isFileAtom(node), Content: !isFileAtom(node)})
	}
	return query.NewOr(parts...)
}

// symbolQuery keeps Zoekt from reducing a sym: pattern to an "or" of texts, which it then cannot run.
func symbolQuery(atom query.Q) query.Q {
	if symbol, ok := atom.(*query.Symbol); ok {
		if re, ok := symbol.Expr.(*query.Regexp); ok {
			padded := &syntax.Regexp{Op: syntax.OpConcat, Sub: []*syntax.Regexp{re.Regexp, {Op: syntax.OpEmptyMatch}}}
			return &query.Symbol{Expr: &query.Regexp{Regexp: padded, CaseSensitive: re.CaseSensitive, Content: true}}
		}
	}
	return atom
}

// guard turns a panic within Zoekt, or a fault in a shard that was cut short under its mapping, into an error.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return f()
}
