package kotlin

import (
	grammar "github.com/smacker/go-tree-sitter/kotlin"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

const (
	modifier = "abstract|actual|annotation|companion|const|crossinline|data|enum|expect|external|final|infix|inline|inner|internal|" +
		"lateinit|noinline|open|operator|override|private|protected|public|sealed|tailrec|value|vararg"
	declares = modifier + "|suspend|fun|val|var|class|@"
	// inHead is a token of a type's head, and leading one of the annotations and modifiers before a declaration.
	inHead  = "!{|=|fun|val|var|typealias|init|when|class|object|interface"
	leading = inHead + "|:|->|package|import"
	entry   = "when (…)? { HOLDS ^ "
	assigns = "«=|+=|-=|'*='|'/='»"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.LineComment, respell.NestedComment, respell.Character, respell.QuotedName,
		{Open: `"""`, Close: `"""`, Hole: "${", Is: respell.Raw | respell.Long}, {Open: `"`, Close: `"`, Hole: "${"},
		{Open: `$$"""`, Close: `"""`, Hole: "$${", Is: respell.Raw | respell.Long}, {Open: `$$"`, Close: `"`, Hole: "$${"},
		{Open: `$$$"""`, Close: `"""`, Hole: "$$${", Is: respell.Raw | respell.Long}, {Open: `$$$"`, Close: `"`, Hole: "$$${"},
	},
	Always: respell.Rows{
		// The scanner misreads escapes, and knows only the templates of one dollar.
		{`"|$$"|$$$" HOLDS «TEXT/(\\.)/»`, " "},
		{`"""|$$"""|$$$""" HOLDS «TEXT/(\\)/»`, " "},
		{`$$"|$$""" HOLDS «TEXT/(?:^|[^$])(\$)(?:\b|\{)/»`, " "},
		{`$$$"|$$$""" HOLDS «TEXT/(?:^|[^$])(\$\$?)(?:\b|\{)/»`, " "},
		{`«$$"|$$$"»`, `"`},
		{`«$$"""|$$$"""»`, `"""`},

		// Context parameters become those of a function before the declaration.
		{"«context ( NAME : …… )» " + declares, "fun §;"},
		{"^ «context (…)» " + declares},
		// At the top level `@A private fun f() {}` is often taken for an infix call, so annotations there become statements.
		{"FILE HOLDS ^ " + leading + "* «@» ~ PATH (…)? «» " + leading + "** fun|class|object|interface", "", ";"},
		// With a comma, an annotation's argument cannot be taken for an annotated expression in brackets.
		{"NAME ~ @ NAME ( …… «» )", respell.Keep},
		{"@ ~ PATH ~ ( ANY !,|=** «» )", ","},
		{"@ ~ NAME : PATH ~ ( ANY !,|=** «» )", ","},

		// Lines that the grammar would part.
		{"class NAME <…>? «" + inHead + "|:** constructor»", respell.Join},
		{"^ «as»", respell.Join},
		{"} ^ «catch|finally»", respell.Join},
		{"!. ^ «by|where» !^ NAME", respell.Join},
		// Lines that it would join.
		{"if|for|while (…) «» ^", respell.Keep},
		{"else|do|when|constructor «» ^", respell.Keep},
		{"class NAME <…>? «» ^ (", respell.Keep},
		{"@ ~ PATH (…)? «» ^", respell.Keep},
		{"{|FILE HOLDS NAME|LITERAL|)|]|}|'!' «» ^ (|[|-|+|--|++|::", ";"},
		{"when (…)? { HOLDS !{ «» ^ '!' ~ is|in", ";"},
		{"class|object|interface " + inHead + "** { HOLDS !{|;|, «» !^ }", ";"},

		// A delegate becomes an argument, or it would take the class's body for a lambda.
		{"class|object " + inHead + "** «by» NAME !{|,* «» !^ {", "(", ")"},
		// The receiver of a function type, as in `A.B.() -> Unit`, becomes one name.
		{"«NAME . PATH» . (", "_"},
		// An assignment to a member of a call's result becomes a subtraction.
		{")|}|'!' . PATH […]? " + assigns, "-"},
		{"'?.' PATH […]? " + assigns, "-"},
		{") […] " + assigns, "-"},
		{") «+=|-=»", "-"},
		// A guard becomes one more condition.
		{entry + "«else if» !->* ->"},
		{entry + "!if|else|-> !->|if* «if» !->* ->", ","},
		{entry + "!if|else|-> !->|if* «if» !( !->** ->", ","},
		{entry + "«in»"},
		{"«,» ]|>|->"},
		{"=|(|, [ «» ]", "0"},
		{".. ~ «<»"},
		{"«<…>|'?'» ~ ::"},
		{"«fun» interface"},
		{"«/0[bB].*/»", "0"},

		// Names that the grammar takes for keywords, or before which its scanner ends a statement.
		{"«" + modifier + "» !NAME|@", "_"},
		{"«" + modifier + "|suspend» is|as|in|to", "_"},
		{"!^ «" + modifier + "|suspend» ^ !" + declares, "_"},
		{"«else|enum|expect|external|import|interface|in|is»", respell.Keep},
		{"«/e.*/»", "_"},
		{"«/in[0-9A-Z_].*|import.+/»", "_"},
		{"'!' ~ «/i..+/»", "_"},
	},
	Newer: respell.Rows{
		{"@ «all :»"},
		{"«context (…)» (|suspend|NAME"},
		// An explicit backing field becomes a getter.
		{"val NAME : !=|{* ^ «field» =|:", "get()"},
		// Destructuring by name and in square brackets. The name of a property stands where a type would.
		{"^ «(» val|var …… ) =", "val ("},
		{"^ (…) = HOLDS «val|var»"},
		{"for ( (…) HOLDS «val|var»"},
		{"{ (…) -> HOLDS «val|var»"},
		{"val|var (…) = HOLDS NAME «=» NAME ,|)", ":"},
		{"^ (…) = HOLDS NAME «=» NAME ,|)", ":"},
		{"val|var «[» …… «]» =", "(", ")"},
		{"(|{ «[» …… «]» in|->", "(", ")"},
		{"[ HOLDS «val|var»"},
	},
}
