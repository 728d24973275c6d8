package java

import (
	grammar "github.com/smacker/go-tree-sitter/java"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var dialect = &respell.Dialect{
	Grammar:    tree.NewGrammar(grammar.GetLanguage()),
	Forms:      []respell.Form{respell.LineComment, respell.BlockComment, respell.Character, {Open: `"""`, Close: `"""`, Is: respell.Long}, respell.DoubleQuoted},
	Terminator: ";",
	Newer: respell.Rows{
		{"FILE «# '!'»", "//"},
		// A module is taken for the package of its name, which by convention it exports.
		{"import «module» PATH «» ;", "", ".*"},
		// The call of another constructor after statements becomes that of a method.
		{";|{|} «super|this» (", "_"},

		// Patterns: modifiers, a record's qualified name, and several in one label.
		{"case «@ PATH (…)?»"},
		{"case|(|,|)|NAME «final» PATH <…>? […]* NAME ->|:|when|,|)"},
		{"case|instanceof NAME . PATH «» (", "<>"},
		{"(|, CAP . PATH «» ( final? PATH <…>? NAME ,|)", "<>"},
		{"switch (…) { HOLDS _|) «,» !:|->** ->", " -> {} case"},
		{"switch (…) { HOLDS _|) «,» !:|->** :", ": case"},
		{"«@ PATH (…)?» ..."},
	},
}
