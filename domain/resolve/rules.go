package resolve

import "jarvis/domain/facts"

// Rules is what a family of languages tells the resolver. The zero value of
// every field but Family is a sensible default.
//
// Hooks must be pure, and must learn of the repository only through the Session
// or Tree that they are given, which note what the answer rests on.
type Rules struct {
	Family string

	// Prelude returns the stubs of the standard library, each with its module's
	// name as its Qualifier. The syntax adapter sets it.
	Prelude func() []*facts.Outline
	// Globals names the prelude's modules whose members need no import.
	Globals []string
	// Root names the prelude's type that every class and interface extends.
	Root string
	// Modules makes the finder of modules from the family's manifests, sorted by path.
	Modules func(manifests []*facts.Outline) Modules

	// Members says where the members of a type are in scope without a receiver.
	Members MemberScope
	// ClosedModules is set where a module declared in a file sees none of the names around it.
	ClosedModules bool
	// Visibility says which of a module's names others can import.
	Visibility Visibility
	// NotStarred lists names that a star import never brings in.
	NotStarred []string

	// Ancestry is the order in which a type's ancestors are searched.
	Ancestry Ancestry
	// Structural is set where methods are declared beside their Owner, and a type
	// implements every interface whose methods it has.
	Structural bool
	// Extensions is set where KindExtension blocks add members and bases to types.
	Extensions bool
	// Reopens is set where such a block is one more part of its type: its members
	// overload the type's own, and meet any interface that the type has.
	Reopens bool
	// Overloads says how arguments choose among functions of one name.
	Overloads Overloads
	// Labelled is set where a parameter that is ByName takes its argument under its label, and any other under none.
	Labelled bool
	// ChecksCalls is set where BestFit follows the rules of the JVM: overloads differ
	// in their erased parameters, those out of reach do not count, and even a lone
	// function must fit, since the one that is meant may be a library's or generated.
	ChecksCalls bool
	// VariadicArray names the prelude's type that a variadic parameter also takes whole, as one argument.
	VariadicArray string
	// Construction says what a call of a type refers to.
	Construction Construction
	// InheritsConstructors is set where a class with no constructor takes its ancestor's.
	InheritsConstructors bool
	// SeparateStatics is set where an instance never reaches a static member, nor a type any other.
	SeparateStatics bool
	// CallMember names the member that runs when an instance is called.
	CallMember string
	// FunctionalInterfaces is set where a function can stand for an interface with one abstract method.
	FunctionalInterfaces bool

	// Opaque reports whether the library function of this name, which may be
	// empty, cannot hand back an argument under its own type. Where it can, and
	// is given something of the repository's, its result is unknown.
	Opaque func(name string) bool
	// Free is asked about a name that no scope has. Nil leaves it unknown.
	Free func(s *Session, from Symbol, name string, space facts.Space) *Value
	// Missing is asked about a member that a receiver lacks. Nil gives the default:
	// a library's member where the receiver comes from one, and else unknown.
	// From is the file that names the member, or nil.
	Missing func(s *Session, from *facts.Outline, receiver *Value, name string, space facts.Space) *Value
	// Subscript gives x[args] where x is no type or function. Nil is unknown.
	Subscript func(s *Session, x *Value, args []*Value) *Value
	// Custom evaluates an OpCustom, whose operands are s.Eval(in, id). Nil is unknown.
	Custom func(s *Session, in Symbol, e *facts.Expr) *Value
	// Reduce computes a type from others, as an indexed or a conditional type is.
	// It is given each External with type arguments, when that is made
	// and again whenever type parameters in its Args have been
	// replaced. Nil keeps the value as it is.
	Reduce func(s *Session, v *Value) *Value
	// Choose narrows the namesakes that several files of a package declare to
	// those that the file from can mean.
	Choose func(s *Session, from *facts.Outline, namesakes []Symbol) []Symbol
	// Hides gives what a file imports under a name that another file of its package declares, where the import wins. It may give nil.
	Hides func(s *Session, file Symbol, name string, space facts.Space) *Value
	// Counterparts gives the definitions of a Forward declaration, to which its uses
	// then go, and the Forward declarations of a definition. Together they are twins.
	Counterparts func(s *Session, y Symbol) []Symbol
	// SameParams replaces the common test of whether two overloads take the same parameters.
	SameParams func(s *Session, a, b Symbol) bool
	// Runs stands in for CallMember where that differs among the family's languages. It may give nil.
	Runs func(s *Session, instance *Value) *Value
	// Parts returns all the declarations of a type that Merges, those of other
	// files too, in an order that is the same for each of them.
	Parts func(s *Session, y Symbol) []Symbol
	// Initializers replaces the search for the constructors that a call of a type with these arguments may mean. It may give nil.
	Initializers func(s *Session, instance *Value, in Symbol, args []facts.ExprID) *Value
	// Fit judges an argument for a parameter ahead of the common rules, if it reports true.
	Fit func(s *Session, param, arg *Value) (Fit, bool)
}

// MemberScope says where a type's members are in scope.
type MemberScope uint8

// The member scopes.
const (
	MembersNowhere    MemberScope = iota
	MembersInBody                 // in the type's own body, but not in its methods
	MembersEverywhere             // in all that the type encloses, inherited ones too
)

// Visibility says which of a module's names others see, beyond its Exported
// declarations and the bindings that reach Outside.
type Visibility uint8

// The visibilities.
const (
	SeeAll      Visibility = iota
	SeeNamed               // the rest when asked for by name, but not through a star
	SeeExported            // no more
)

// Ancestry is an order of a type's ancestors.
type Ancestry uint8

// The orders.
const (
	// Linearized goes depth first, from left to right, and puts a shared ancestor after all its heirs.
	Linearized Ancestry = iota
	// Shallowest puts nearer ancestors first.
	Shallowest
)

// Overloads is a way to choose among functions of one name.
type Overloads uint8

// The ways.
const (
	// NoOverloads takes them all: they are one symbol, or twins for different builds.
	NoOverloads Overloads = iota
	// FirstFit takes them all too, and the result's type from the first that the arguments fit.
	FirstFit
	// BestFit takes the one, own or inherited, that the arguments fit best.
	BestFit
)

// Construction says what a call of a type refers to.
type Construction uint8

// The constructions.
const (
	// CallsConstructor refers to the constructor where there is one, and else to the type.
	CallsConstructor Construction = iota
	// CallsType refers to the type; its constructor is implied.
	CallsType
	// Converts is no call at all.
	Converts
)
