package cfamily

import (
	"regexp"
	"slices"

	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	rules "jarvis/domain/resolve/cfamily"
)

// The dialects get what unmacro leaves, which has no comments.
var (
	forms = []respell.Form{
		{Open: `R"(`, Close: `)"`, Is: respell.Raw | respell.Long}, respell.DoubleQuoted,
		{Open: "'", Whole: regexp.MustCompile(`^'(?:\\.|[^'\\\n]){1,8}'`)},
	}
	both = respell.Rows{
		{"«_BitInt (…)»", "int"},
		{"{ «,»"}, // after #embed
		{"NAME «:» }", ":;"},
		{"case !:* «... !:*» :"},
	}
	dialects = map[string]*respell.Dialect{
		rules.C: {Grammar: tree.NewGrammar(c.GetLanguage()), Forms: forms, Terminator: ";", Newer: slices.Concat(both, respell.Rows{
			{"«auto» NAME =", "int"},
			{"enum NAME? «: NAME NAME*» {"},
			{"NAME : «» const|static|struct|unsigned|int|char|long|bool|auto", ";"},
			{"NAME : «» ^ NAME '*'? NAME =", ";"},
			{"( «static|constexpr|register» !)* ) {"},
			{"«if (» NAME NAME|'*'* NAME = !;** «)»", "for (", ";;)"},
		})},
		cPlusPlus: {Grammar: tree.NewGrammar(cpp.GetLanguage()), Forms: forms, Terminator: ";", Newer: slices.Concat(both, respell.Rows{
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
			{"«= delete (…)?» ;"},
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
