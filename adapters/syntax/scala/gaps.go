package scala

import (
	grammar "github.com/smacker/go-tree-sitter/scala"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

const (
	operator = "'||'|&&|'|'|&|+|++|-|--|'*'|'/'|%|<|>|<=|>=|==|'!='|'|>'|::|'^'|'~'"
	// label is the name of an element, in the last brackets of a pattern.
	label = " HOLDS (|, «NAME :»"
	// givenHead is the start of a given, up to anywhere before its value.
	givenHead = "given !=* "
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.LineComment, respell.NestedComment, respell.Character, respell.QuotedName,
		{Open: `"""`, Close: `"""`, Is: respell.Raw | respell.Long}, respell.DoubleQuoted,
	},
	Always: respell.Rows{
		{"«,» ^ )|]|}"},
		// A line that starts with an operator goes on with the expression above it.
		{"!{|,|( ^ «" + operator + "» !^ !~", respell.Join},
		{"!{|,|( ^ «" + operator + "|:» ~ " + operator + "|:|=|'?'|'!'|->|+=", respell.Join},
	},
	Newer: respell.Rows{
		// A given becomes a method, and its members a refinement of that method's result.
		{".|case «given»", respell.Keep},
		{"import|export PATH . {…} HOLDS «given»", respell.Keep},
		{"«given» !=* < ~ -", respell.Keep},
		{"«given» NAME […]? (…)* : !^", "def"},
		{"«given» […]|(…) (…)* :|=>", "def g"},
		{"«given» PATH […]? =>", "def g"},
		{"«given» !^ NAME|(", "def g:"},
		{"given NAME «:» !=* =>", " "},
		{"given «PATH […]?» =>", "(using x: §)"},
		{givenHead + ":|=> «PATH […]?» =>", "(using x: §)"},
		{givenHead + "«=>» !=* =>"},
		{givenHead + "«=>»", ":"},
		{givenHead + "«with» ^", ":"},
		{givenHead + "«with» {"},
		{givenHead + "(…) =>" + label, respell.Keep},

		// Named tuples, and the named parameters of function types.
		{": (…) => ^" + label, respell.Keep},
		{": !~ (…)" + label},
		{": !=* => (…)" + label},
		{"type !=* = (…)" + label},
		{"[ HOLDS (…)" + label},
		{"val|case PATH? (…) HOLDS (|, «NAME =»"},

		// Context bounds in braces, and those of a type member.
		{"[ HOLDS : «{» NAME !:** «}» ,|]"},
		{"[ HOLDS : {…} ,|] HOLDS «,»", ":"},
		{"type NAME «: {» …… «}»", "<:"},
		{"type NAME : {…} HOLDS «,»", " &"},
		{"type NAME «:»", " <:"},

		{"«private|protected […]?» enum", "@_"},
		{"«tracked» val"},
		{"«into» trait|class|enum|opaque"},
		{"^ «.» match", respell.Join},
		{"«.» match", " "},
		{"!~ &&|'||' ^ «NAME|(|'!'»", respell.Join},
		{"case «( )»", "_"},
		{"=> «» !^ }", " 0"},
		{") ~ «[…]» ("},
		{":|=|( «[…] =>»"},
		{"«⇒»", "=>"},
		{"«←»", "<-"},

		// Names that the grammar takes for keywords.
		{"^ «end» !^ !NAME", "x"},
		{"^ «end» !^ NAME !^", "x"},
		{"«extension» !NAME|(|[", "x"},
		{"«extension» ^", "x"},
		{"«inline» ~ (", "x"},
	},
	Signs: []string{`given [^=\n]*=>`, `into (?:trait|class|enum|opaque) `},
	Apart: respell.Rows{{"«def|val|var !=* =»", "(0)"}},
}
