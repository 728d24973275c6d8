package convention

// Literals says how strings and the like are written, for the search of the names that they mention.
type Literals struct {
	// Hole opens code inside a string, up to the bracket that closes it. With
	// HolePrefixes, only a string that has one of these letters before it has holes.
	Hole, HolePrefixes string
	// HoleQuotes are the quotes of the strings that have holes.
	HoleQuotes string
	// Label follows the name of an argument or a key.
	Label   byte
	Heredoc string // opens a string that ends at a line with the word after it

	Variables   bool // $name in a string that has holes is code
	Symbols     bool // :name and %i[name] are names, and /a/ is a literal
	RawStrings  bool // R"(…)" has no escapes
	InMarkup    bool // the file is a page with code in it
	BareStrings bool // a word with no quotes is a string
}
