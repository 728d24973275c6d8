package ruby

import (
	"regexp"

	grammar "github.com/smacker/go-tree-sitter/ruby"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.HashComment, respell.Regexp, {Open: "=begin", Close: "\n=end", Is: respell.Comment},
		{Open: `"`, Close: `"`, Hole: "#{", Is: respell.Long}, {Open: `'`, Close: `'`, Is: respell.Long},
		{Open: "<<", Whole: regexp.MustCompile(`^<<[-~]?["']?([A-Z_]+)["']?`)},
		{Open: "%", Whole: regexp.MustCompile(`^%[qQrwWi](?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})`)},
	},
	Signs: []string{`  (?:or|and) `, `\t(?:or|and) `},
	Newer: respell.Rows{
		{"^ «&&|'||'|and|or»", respell.Join},
		{"(|, & «nil» )", "_"},
		// A method of one expression may call with no brackets.
		{"def PATH (…)? !~ = PATH «» !^ !~ LITERAL|: … «» ^", "(", ")"},
	},
}
