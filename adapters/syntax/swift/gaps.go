package swift

import (
	"github.com/smacker/go-tree-sitter/swift"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(swift.GetLanguage()),
	Forms: []respell.Form{
		respell.LineComment, respell.NestedComment, respell.QuotedName,
		{Open: `"""`, Close: `"""`, Hole: `\(`, Is: respell.Long}, {Open: `"`, Close: `"`, Hole: `\(`},
		{Open: `#"""`, Close: `"""#`, Is: respell.Raw | respell.Long}, {Open: `#"`, Close: `"#`, Is: respell.Raw},
		{Open: `##"`, Close: `"##`, Is: respell.Raw | respell.Long}, {Open: "#/", Close: "/#", Is: respell.Raw | respell.Long},
	},
	Always: respell.Rows{
		// Every branch of a condition counts, and the use of a macro is a call.
		{"^ «# ~ if|elseif|else|endif|error|warning …» ^"},
		{"«#» ~ available|unavailable|selector|keyPath|file|fileID|filePath|line|column|function|dsohandle|externalMacro|colorLiteral|imageLiteral|fileLiteral", respell.Keep},
		{"«# ~ NAME»", "_"},
		{"«,» )|]|}|>"},
		// An empty tuple is taken only for a type.
		{"(|,|:|=|{|return «( ~ )» )|,|}", "_"},
		{"(|,|:|=|{|return «( ~ )» ^", "_"},
		{"@ NAME ~ «( )» !->"},
		// With an await after its try, the block of an if is taken for a closure.
		{"try '?'|'!'? «await»"},
		{"for !in* in «try»"},

		{"do «throws (» …… «) {»", "{ let _: ", ";"},
		{"do «throws»"},
		{"«throws ~ (…)»", "throws"},
		{"«nonisolated ( unsafe )» let|var", "final"}, // a modifier that a local may have
		{":|,|(|->|= «nonisolated ( nonsending )»"},
		{"nonisolated ~ «( NAME )»"},
		{":|,|(|->|inout|consuming|borrowing|__owned «sending|isolated|nonisolated» !^ !~ NAME|(|@|["},
		{"«isolated» deinit"},
		{"var NAME : !{|=* { HOLDS !. «init» (…)? {", "set"},
		{"«@ isolated|abi|lifetime|_lifetime|storageRestrictions ~ (…)»"},
		{"«@ retroactive|unchecked|preconcurrency»"},
		{"«'~'» ~ Copyable|Escapable"},
		{"«unsafe|consume|copy|discard» in|as|is|else|where", respell.Keep},
		{"=|(|{|;|return|try|await|for|in «unsafe|consume|copy|discard» !^ NAME !:"},
		{"^ «unsafe|consume|discard» !^ NAME !:"},
		{"[ «LITERAL|NAME of»"},
		{"<|, «let» NAME : Int >"},
		{"< «let» NAME :"},
		{"CAP ~ < «LITERAL» ,|>", "_"},
		{"«NAME ::»"},
		{"typealias !=* = !where* «where …» ^"},
		{"catch !{|,* «, !{*» {"},
		{"«; fallthrough» ^"},
		{"^ «<» !~", "/"},
		{"NAME ~ «'??'» )|,", "?"},
		{`\ «. ~ '!'»`, "._"},
		{`\ «.» ~ [`, "_"},
		{"«/_\\$.*/»", "x"},
		{"«/`.*\\W.*`|`\\d.*/»", "`_`"},
		// A slash that starts no regular expression is an operator of the code's own.
		{"(|: «'/'» ~ CAP . PATH ,|)|]"},
		{"(|: «'/'» ~ CAP . PATH ^"},
		{`""" HOLDS «TEXT/\\(\x20+)\r?\n/»`},
	},
}
