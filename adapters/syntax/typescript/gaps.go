package typescript

import (
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

var (
	withJSX    = dialect(tree.NewGrammar(tsx.GetLanguage()), true)
	withoutJSX = dialect(tree.NewGrammar(typescript.GetLanguage()), false)
)

func dialect(grammar *tree.Grammar, jsx bool) *respell.Dialect {
	return &respell.Dialect{
		Grammar: grammar, JSX: jsx,
		Forms: []respell.Form{
			respell.LineComment, respell.BlockComment, respell.Regexp, respell.DoubleQuoted, respell.SingleQuoted,
			{Open: "`", Close: "`", Hole: "${", Is: respell.Long},
		},
		Newer: respell.Rows{
			{"export «type» '*'"},
			{"import «defer» '*'"},
			{"import «source» NAME from"},
			{"import «. defer|source» ("},
			{"from|import LITERAL !^ «with|assert {…}»"},
			{"<|, «in? out» CAP extends|=|>|,"},
			{"<|, «in» CAP extends|=|>|,"},
			{"«await? using» !^ NAME =|:|of", "const"},
			{"«accessor» !^ NAME|#"},
			{"@ PATH «'!'» ."},
			{"@ «» (", "_"},
			{"«'?.'» ~ LITERAL", "? ."}, // a minified `a ? 0.5 : 1`
			// A generic function type as the first type argument makes a shift.
			{"NAME ~ < ~ «<…>» (", " §"},
			// In JSX, a > in text and an & that starts no entity.
			{"«TEXT/([&>])/»", "_"},
			// An import in a type becomes a name, and the walk reads the module from its text.
			{"«import ( LITERAL )» . CAP .|NAME* <|[", "_"},
			{"«import ( LITERAL )» [", "_"},
			{"< «import ( LITERAL )» . CAP", "_"},
			{"< «typeof import ( LITERAL )» >", "_"},
			{":|=|<|'|' import ( LITERAL «, {…}» ) . CAP"},
			// A call signature on a line of its own is taken for type arguments of the line above.
			{"{ HOLDS NAME|LITERAL|>|]|) «» ^ < const? CAP extends|=|,", ";"},
			{"{ HOLDS NAME|LITERAL|>|]|) «» ^ < const? CAP > (", ";"},
		},
		Signs: []string{`using \w+ *(?:=|of )`, `import\.(?:defer|source)`},
		Apart: respell.Rows{{"FILE HOLDS ^ «» export|import|function|async|class|abstract|interface|type|enum|const|let|var|declare|namespace|describe|it|test|module", "0;"}},
	}
}
