package php

import (
	"regexp"

	grammar "github.com/smacker/go-tree-sitter/php"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

const (
	visibility = "public|protected|private"
	hooks      = " «{» get|set|final|&|# …… «}»"
	hook       = "{|;|}|]|final|& "
	chained    = " ->|'?->'|::|[|("
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		{Open: "#["}, respell.HashComment, respell.LineComment, respell.BlockComment, {Open: "?>", Close: "<?", Is: respell.Comment},
		{Open: `"`, Close: `"`, Is: respell.Long}, {Open: `'`, Close: `'`, Is: respell.Long},
		{Open: "<<<", Whole: regexp.MustCompile(`^<<< *["']?(\w+)["']?`)},
	},
	Starts: "<?", Terminator: ";",
	Always: respell.Rows{
		{`«new \? PATH|(…) (…)»` + chained, "(§)"},
		{"«new readonly? class !{** {…}»" + chained, "(§)"},
		{"«clone» ( ... )", "_"},
	},
	Newer: respell.Rows{
		// A property's hooks become closures, in one that is its first value.
		{`/\$.+/` + hooks + " ,|)", "= function() {", "}"},
		{`/\$.+/` + hooks, "= function() {", "};"},
		{`/\$.+/ = !,|function|fn|match|class*` + hooks + " ,|)", "?? function() {", "}"},
		{`/\$.+/ = !,|function|fn|match|class*` + hooks, "?? function() {", "};"},
		{"function & «get|set»", respell.Keep},
		{"{|;|}|] «final? &?» get|set =>|;|{|("},
		{hook + "«get|set» ;", "0"},
		{hook + "«get|set» =>", "fn()"},
		{hook + "«get|set» (…) =>", "fn"},
		{hook + "«get|set» {…} «»", "function()", ";"},
		{hook + "«get|set» (…) {…} «»", "function", ";"},

		// Who may set a property says nothing about who may use it.
		{visibility + " «" + visibility + " ( set )»"},
		{"«" + visibility + " ( set )» " + visibility},
		{"«" + visibility + " ( set )»", "public"},
		{"__construct ( HOLDS «final» " + visibility},
		{"__construct ( HOLDS " + visibility + " «final»"},
		{"__construct ( HOLDS «final»", "public"},

		// An enum's constant becomes a method that returns its value.
		{"enum NAME !{** { HOLDS «const !=*» NAME «=» !;** «;»", "function ", "() { return ", "; }"},
		{"const «self|static» NAME ="},
		{"FILE HOLDS «# […]» const", "§ fn() => 0;"},

		{"new «readonly» class"},
		{"«'|>'»", "|"},
		{"clone (…) HOLDS «,» !)", "|"},
		{"«( void )»"},
	},
}
