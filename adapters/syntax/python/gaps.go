package python

import (
	grammar "github.com/smacker/go-tree-sitter/python"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.HashComment, {Open: `\`, Close: "\n", Is: respell.Comment},
		{Open: `"""`, Close: `"""`, Is: respell.Long}, {Open: `'''`, Close: `'''`, Is: respell.Long}, respell.DoubleQuoted, respell.SingleQuoted,
	},
	Newer: respell.Rows{
		// The default of a type parameter becomes the next in the list.
		{"def|class|type NAME [ HOLDS «=»", ","},
		{"«t|T» ~ LITERAL", "f"},
		{"«rt|rT|Rt|RT|tr|tR|Tr|TR» ~ LITERAL", "rf"},
		{"«lazy» !^ import|from NAME|.|..|..."},
		{"except '*'? «!'*'|:|( !:|,|as* , !:|as*» :", "(§)"},
		// Unpacking in a comprehension.
		{"[|{|( «'*' '*'?» NAME|(…)|[…]|{…} !,|for** for"},
	},
	Unfinished: respell.Rows{
		{"FILE HOLDS NAME|)|] «.» ^", " "},
		{"FILE HOLDS =|+|-|'|'|%|==|+=|-= «» ^", "0"},
		{"FILE HOLDS ^ async|def|class|if|elif|while|for|with|except !:* «» ^", ":"},
	},
}
