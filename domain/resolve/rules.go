package resolve

import (
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// Rules is what a family of languages tells the resolver. The zero value of
// every field but Family and Hooks is a sensible default.
type Rules struct {
	Family string
	// Modules makes the finder of modules from the family's manifests, sorted by path.
	Modules func(manifests []*facts.Outline) Modules
	// Frameworks returns the rows about the family's libraries, or nil. The syntax adapter sets it.
	Frameworks func() *framework.Table

	Library
	Scoping
	Inheritance
	Calls

	Hooks
	// Split is nil where all the declarations of a symbol are in one file.
	Split SplitRules
}

// Library describes the standard library.
type Library struct {
	// Prelude returns its stubs, each with its module's name as its Qualifier. The syntax adapter sets it.
	Prelude func() []*facts.Outline
	// Globals names the prelude's modules whose members need no import.
	Globals []string
	// Root names the prelude's type that every class and interface extends.
	Root string
	// VariadicArray names the prelude's type that a variadic parameter also takes whole, as one argument.
	VariadicArray string
}

// Scoping says which names are in scope.
type Scoping struct {
	// Members says where the members of a type are in scope without a receiver.
	Members MemberScope
	// ClosedModules is set where a module declared in a file sees none of the names around it.
	ClosedModules bool
	// Visibility says which of a module's names others can import.
	Visibility Visibility
	// NotStarred lists names that a star import never brings in.
	NotStarred []string
	// StarsImportFiles is set where a star import names a file or a module in one, and no package or type.
	StarsImportFiles bool
	// Includes names the binding, a tuple of files, of what a file takes in whole, as #include does.
	// Like Usings, the name starts with "<".
	Includes string
	// Usings names the binding, a tuple, of the using-directives that hold in whatever includes a file.
	Usings string
}

// Inheritance says which members a type has.
type Inheritance struct {
	Ancestry   Ancestry
	Extensions Extensions
	// Structural is set where methods are declared beside their Owner, and a type
	// implements every interface whose methods it has.
	Structural bool
	// Shapes is set where a class or an object may be given for any interface whose members it has. Unlike
	// with Structural, a type can also say what it implements, and so one that only fits is no more than possible.
	Shapes bool
	// InheritsConstructors is set where a class with no constructor takes its ancestor's.
	InheritsConstructors bool
	// SeparateStatics is set where an instance never reaches a static member, nor a type any other.
	SeparateStatics bool
}

// Calls says what a call refers to.
type Calls struct {
	Overloads    Overloads
	Construction Construction
	// MustFit is set where BestFit checks even a lone function, since the one that is meant may be a library's or generated.
	MustFit bool
	// Labelled is set where a parameter that is ByName takes its argument under its label, and any other under none.
	Labelled bool
	// FunctionalInterfaces is set where a function can stand for an interface with one abstract method.
	FunctionalInterfaces bool
	// IgnoresExtraArguments is set where a function may take fewer arguments than it is given.
	IgnoresExtraArguments bool
	// Subscripts is set where f[x]() on a variable calls an element of f, and x is no type argument.
	Subscripts bool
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
	// Linearized goes depth first, from left to right, and puts a shared ancestor after all its subtypes.
	Linearized Ancestry = iota
	// Shallowest puts nearer ancestors first.
	Shallowest
)

// Extensions says what KindExtension blocks do.
type Extensions uint8

// The kinds of extension.
const (
	NoExtensions Extensions = iota
	// Implements is for blocks that add members and bases, and whose members belong to those bases, as Rust's impl.
	Implements
	// Reopens is for blocks that are one more part of their type: their members
	// overload the type's own, and meet any interface that the type has.
	Reopens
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
