package csharp

import (
	grammar "github.com/smacker/go-tree-sitter/csharp"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
)

const (
	// emptyCollection is parsed as a name.
	emptyCollection = "[]"
	assigns         = "=|+=|-=|'*='|'/='|%=|&=|'|='|'^='|'??='"
)

var dialect = &respell.Dialect{
	Grammar: tree.NewGrammar(grammar.GetLanguage()),
	Forms: []respell.Form{
		respell.LineComment, respell.BlockComment, respell.Character,
		{Open: `"""`, Close: `"""`, Is: respell.Raw | respell.Long}, {Open: `$"""`, Close: `"""`, Is: respell.Raw | respell.Long},
		respell.DoubleQuoted, {Open: `$"`, Close: `"`}, {Open: `@"`, Close: `"`, Is: respell.Raw | respell.Long | respell.Doubled},
		{Open: `$@"`, Close: `"`, Hole: "{", Is: respell.Raw | respell.Long | respell.Doubled},
		{Open: `@$"`, Close: `"`, Hole: "{", Is: respell.Raw | respell.Long | respell.Doubled},
	},
	Terminator: ";",
	Always: respell.Rows{
		{"=|,|:|=>|(|[|{|'??'|'??='|return «[ ~ ]»", "_"},
		{"'?' !~ «[ ~ ]»", "_"},
		// A collection of params becomes an array of it.
		{"«scoped» params"},
		{"params «scoped»"},
		{"params scoped? PATH <…>? '?'? «» NAME ,|)|]", "[]"},
		// An extension block becomes a class with a primary constructor.
		{"«extension» <…>? (…) {|where", "class §"},
		{"extension <…>? ( ref|in|readonly* PATH|(…) <…>? '?'|[…]* «» ) {|where", " _"},
		{"!:|,|ref class|struct|interface NAME !{|;** «;»", "{}"},
	},
	Newer: respell.Rows{
		{"(|,|'!'|=|bool|return «async» )|,|;|.|'?'|&&|'||'|=|:", "_"},
		{"=|,|'?'|:|=>|(|{|in|return [ «type|field|method|param|property|module|assembly|typevar» ]|,|.", "_"},
		{"«ref» partial struct"},
		{"«, allows ref struct»"},
		{"«where NAME : allows ref struct»"},
		// An assignment through a null-conditional access.
		{"«'?.'» NAME NAME|.|'?.'|'?'|(…)|[…]* " + assigns, "."},
		{"«'?'» ~ […] " + assigns},
		{"«'?'» ~ […] .|'?.' NAME|.|'?.'|(…)|[…]* " + assigns},
		// The modifiers of a lambda's parameters.
		{"(…) => HOLDS (|, «ref|out|in|scoped ref|readonly*» NAME ,|)"},
		{"=|(|,|return (…) => HOLDS «params»"},
		{"operator checked? «" + assigns + "»", "+"},
		{"operator checked? «<|> >? <=|>=»", "+"},
	},
}
