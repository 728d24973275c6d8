package cfamily

import (
	"slices"

	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"jarvis/adapters/syntax/cfamily/unmacro"
	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	rules "jarvis/domain/resolve/cfamily"
)

// The dialects get what unmacro leaves.
var (
	both = respell.Rows{
		{"«_BitInt (…)»", "int"},
		{`«TEXT/\\(x)/»`, "n"}, // the grammar wants two digits
		{`«/'.*\\x.*/»`, "'0'"},
		{"asm|__asm|__asm__ «__volatile__»"},
		{"{ «,»"}, // after #embed
		{"NAME «:» }", ":;"},
		{"case !:* «... !:*» :"},
	}
	dialects = map[string]*respell.Dialect{
		rules.C: {Grammar: tree.NewGrammar(c.GetLanguage()), Forms: unmacro.Forms, Terminator: ";", Newer: slices.Concat(both, respell.Rows{
			{"«auto» NAME =", "int"},
			{"enum NAME? «: NAME NAME*» {"},
			{"NAME : «» const|static|struct|unsigned|int|char|long|bool|auto", ";"},
			{"NAME : «» ^ NAME '*'? NAME =", ";"},
			{"( «static|constexpr|register» !)* ) {"},
			{"«if (» NAME NAME|'*'* NAME = !;** «)»", "for (", ";;)"},
		})},
		cPlusPlus: {Grammar: tree.NewGrammar(cpp.GetLanguage()), Forms: unmacro.Forms, Terminator: ";", Signs: []string{`import \w+;`, `module \w+;`}, Newer: slices.Concat(both, respell.Rows{
			{"using «typename»"},
			{"(|, «throw» NAME|LITERAL"},
			{"«'*'» = ANY ,|>|)"}, // a parameter with no name
			{"!. NAME|& = «{ }» ,|)", "0"},
			{"«->» '*'"},
			// An array of pointers constructs nothing.
			{"«new NAME|::* char|int|void|short|long|float|double|bool const? '*' '*'*» [", "0"},
			{"«new const?» NAME NAME|::* «'*' '*'*» ["},

			// Modules are not followed, and what they export is read as if it stood alone.
			{"^ «export? module|import NAME|.|:|<|>|'/'|LITERAL* ;»"},
			{"«export» {", `extern "C++"`},
			{"^ «export»"},
			{"( «this» NAME"},
			{"if «'!'? consteval» {", "(1)"},
			{"«consteval» {…} «»", "static_assert([] ", ");"},
			{"=|(|,|return «auto» (|{", "+"},
			{"=|(|,|return […] «» static|mutable|constexpr|consteval|noexcept|->", "()"},
			{"] (…)? «static» {|->|noexcept"},
			{"FILE HOLDS ) «= delete (…)?» ;"},
			{"namespace NAME|::* { HOLDS ) «= delete (…)?» ;"},
			{"= delete «(…)» ;"},
			{"«friend PATH ... ;»"},
			{"NAME «... […]»"},
			{"auto &|&&? [ HOLDS «...»"},
			{"«if|while (» const? auto &|&&? […] = !;** «)»", "for (", ";;)"},
			{"«template» for"},
			{"«'^' ~ '^'»"},
			// A splice stands for its operand, and a contract becomes a constraint.
			{"«typename [ ~ :» …… «: ~ ]»", "decltype(", ")"},
			{"«.|-> [ ~ :» …… «: ~ ]»", "+(", ")"},
			{"«[ ~ :» …… «: ~ ]»", "(", ")"},
			{"pre|post (…) «pre|post» (", "&&"},
			{")|const|noexcept «pre|post» (…) pre|post|{|;", "requires"},
			{") post ( «NAME :»"},
		})},
	}
)
