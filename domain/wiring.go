package domain

import "slices"

// Wiring is what a file's code passes around: its calls, and the strings, lists,
// functions and objects that they are given. Package application reads routes,
// events and other keys from it. Nothing in it is folded across files, so an
// edit to a string links no other file again.
//
// Declarations are given as indexes into the file's outline.
type Wiring struct {
	Terms       []Term // Terms[0] is the unknown value; operands come before what uses them
	Sites       []Site
	Definitions []Definition // sorted by Decl
	Lambdas     []Lambda     // numbered from 1
}

// WiringKey is held by the files with a Candidate site.
var WiringKey = KeyOf("wiring")

// StoreKey is held by the files whose wiring assigns to a variable or a field.
func StoreKey(id SymbolID) Key { return KeyOf("store", string(id)) }

// keys returns those under which a file is listed for its wiring, which may be nil.
func (w *Wiring) keys() (keys []Key) {
	if w.HasCandidates() {
		keys = append(keys, WiringKey)
	}
	for i := 0; w != nil && i < len(w.Sites); i++ {
		if s := &w.Sites[i]; s.Form == Assignment {
			keys = append(keys, StoreKey(w.Terms[w.Terms[s.Term].X].Symbol))
		}
	}
	return keys
}

// HasCandidates reports whether a framework's row may apply to one of the sites. The wiring may be nil.
func (w *Wiring) HasCandidates() bool {
	return w != nil && slices.ContainsFunc(w.Sites, func(s Site) bool { return s.Candidate })
}

// Equal reports whether two wirings, which may be nil, are the same.
func (w *Wiring) Equal(other *Wiring) bool {
	if w == nil || other == nil {
		return w == other
	}
	return slices.Equal(w.Sites, other.Sites) && slices.Equal(w.Definitions, other.Definitions) && slices.Equal(w.Lambdas, other.Lambdas) &&
		slices.EqualFunc(w.Terms, other.Terms, func(s, t Term) bool {
			return s.Op == t.Op && s.N == t.N && s.X == t.X && s.Name == t.Name && s.Symbol == t.Symbol && slices.Equal(s.Args, t.Args)
		})
}

// TermID indexes Wiring.Terms.
type TermID int32

// Term is an expression as a value, where a facts.Expr is one as a type.
type Term struct {
	Op   TermOp
	N    int32
	X    TermID
	Name string
	Args []TermID
	// Symbol is what a name, a member or a text is bound to. Linking sets it.
	Symbol SymbolID
}

// TermOp is the form of a Term.
type TermOp uint8

// The forms. Their numbers are stored, so new ones go at the end.
const (
	TermUnknown  TermOp = iota
	TermNothing         // null
	TermText            // the string, number or boolean Name; X is the symbol that it names, if any
	TermJoin            // the texts or the lists Args, one after the other
	TermList            // the elements Args; those that are TermNamed make it a record
	TermNamed           // the argument or field X, under Name
	TermSpread          // all the elements of X
	TermEither          // any of Args
	TermFirst           // the first of Args that is known
	TermElement         // each element of X in turn
	TermIndex           // X[Args[0]]
	TermParam           // parameter N, called Name, of the function X; Args[0] is its default, if any
	TermRest            // the parameters of the function X from N on; with a Name, those that are named
	TermSelf            // the receiver in the member N of the type X
	TermSuper           // the same, with only its inherited members
	TermSymbol          // a declaration, a module or a library's symbol
	TermInstance        // the value X, which may be unknown, of the type Symbol
	TermMember          // the member Name of X
	TermCall            // the result of calling X with Args, in the declaration N
	TermLambda          // function literal N
	TermDecl            // declaration N of this file
)

// Site is a place where something may be handed to a framework.
type Site struct {
	Form SiteForm
	// Term is a TermCall. For an Assignment, its X is the target and its one argument the value.
	Term TermID
	Span Span  // of the name that is called
	Line int32 // from 1
	From int32 // the nearest enclosing declaration that is not hidden
	In   int32 // the function literal around it, or 0
	// Subject is the declaration that a Decoration or a Derivation is about.
	Subject int32
	// Candidate is set where a row may apply. The other sites only pass values to the repository's own functions.
	Candidate bool
}

// SiteForm says what happens at a Site.
type SiteForm uint8

// The forms.
const (
	Invocation     SiteForm = iota // a call or a construction
	Decoration                     // a decorator, an annotation or an attribute with brackets
	BareDecoration                 // one without
	Derivation                     // a type's base, with its type arguments for arguments
	Reading                        // a member of a library's value, as in process.env.PORT
	Assignment                     // to a variable or a field, apart from its declaration
)

// Definition is the value of a variable or a field, or what a function returns.
type Definition struct {
	Decl int32
	Term TermID
}

// Lambda is a function literal.
type Lambda struct {
	Span   Span
	Line   int32
	Decl   int32 // its own declaration if it has one, and else the one around it
	In     int32 // the function literal around it, or 0
	Result TermID
}
