package rust

import (
	grammar "github.com/smacker/go-tree-sitter/rust"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.LineComment, respell.NestedComment, respell.Character, {Open: `"`, Close: `"`, Is: respell.Long},
		{Open: `r"`, Close: `"`, Is: respell.Raw | respell.Long}, {Open: `br"`, Close: `"`, Is: respell.Raw | respell.Long},
		{Open: `#"`, Close: `"#`, Is: respell.Raw | respell.Long}, {Open: `##"`, Close: `"##`, Is: respell.Raw | respell.Long},
	},
	Terminator: ";",
	Newer: respell.Rows{
		{"FILE «# '!'» '/'", "//"},
		{"«unsafe» extern LITERAL? {"},
		{"«safe» fn|static"},
		{"«unsafe» static"},
		{"«+ use <…>»"},
		{"«use <…> +»"},
		{"& «raw const|mut»"},
		{"«async» move? '|'|'||'"},
		{"«async» Fn|FnMut|FnOnce"},
		{"«async? gen» fn"},
		{"=|(|{|;|=>|return «async? gen» move? {", "async"},
		{": «expr_2021»", "expr"},
		// A bound on an associated type, and on what a method returns.
		{"CAP < CAP «:» !:* >", "= impl "},
		{"< NAME «( .. ) :»", "= impl "},
		// A range with no start, and a parameter's attributes after its first.
		{"{|,|}|'|' «..» =? LITERAL|PATH =>|'|'|if", "0.."},
		{"fn NAME <…>? ( HOLDS ] «# […]»"},
	},
}
