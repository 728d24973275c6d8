package mention

import "jarvis/domain/convention"

// dialect is what the scanner must know of a language beyond convention.Text.
type dialect struct {
	// hole opens code inside a string, up to the bracket that closes it. With
	// holePrefixes, only a string that has one of these letters before it has holes.
	hole, holePrefixes string
	// holeQuotes are the quotes of the strings that have holes.
	holeQuotes string
	// label follows the name of an argument or a key.
	label   byte
	heredoc string // opens a string that ends at a line with the word after it

	variables   bool // $name in a string that has holes is code
	symbols     bool // :name and %i[name] are names, and /a/ is a literal
	rawStrings  bool // R"(…)" has no escapes
	inMarkup    bool // the file is a page with code in it
	bareStrings bool // a word with no quotes is a string
}

// dialects are listed by language, or else by family.
var dialects = map[string]dialect{
	"python": {hole: "{", holePrefixes: "fFtT", holeQuotes: `"'`, label: '='},
	"js":     {hole: "${", holeQuotes: "`"},
	"ruby":   {hole: "#{", holeQuotes: `"`, label: ':', heredoc: "<<", symbols: true},
	"php":    {hole: "{$", holeQuotes: `"`, variables: true, heredoc: "<<<", inMarkup: true},
	"kotlin": {hole: "${", holeQuotes: `"`, variables: true},
	"scala":  {hole: "${", holePrefixes: "sfw", holeQuotes: `"`, variables: true},
	"swift":  {hole: `\(`, holeQuotes: `"`},
	"dotnet": {hole: "{", holePrefixes: "$", holeQuotes: `"`},
	"c":      {rawStrings: true},
	"bash":   {bareStrings: true},
}

func dialectOf(language string) dialect {
	if d, ok := dialects[language]; ok {
		return d
	}
	return dialects[convention.Of(language).Family]
}
