// Package facts is what one source file says by itself, in a form that no
// language owns. Facts depend only on a file's path, its content and the
// extractor's version.
//
// An Outline is the part that other files can observe: declarations, imports
// and exports, and the expressions that give their types. A File adds the uses,
// which matter only when the file itself is resolved.
//
// Parameters and local variables are not facts. The Builder applies lexical
// scope while it builds, and puts a local's value in the place of its name, so
// that `c := NewCart(); c.Total()` is stored as NewCart().Total.
//
// Expressions say what type a value has, and no more. The strings, lists and
// parameters that it is made of are the file's Wiring, which no other file observes.
package facts

import "jarvis/domain"

// DeclID indexes Outline.Decls. 0 is the file itself.
type DeclID int32

// File is all the facts of one file.
type File struct {
	Outline
	// Body continues Outline.Exprs with the expressions that only Uses reach.
	Body []Expr
	Uses []Use // in source order
	// Wiring is nil where the file passes no values.
	Wiring *Wiring
}

// Outline is what a file offers to others.
type Outline struct {
	Path     string
	Language string // "typescript"; empty for a manifest
	// Family names the rules that resolve the file. Languages of one family see each other's symbols.
	Family string
	// Package names the scope in which the file's top-level declarations meet
	// those of other files. It is empty where each file is a module of its own.
	Package string
	// Qualifier is the dotted prefix of the file's qualified names: "shop.cart".
	Qualifier string
	// Constraint is the condition under which the file is built, in the family's own terms.
	Constraint string
	Test       bool
	Generated  bool

	Decls    []Decl // as the extractor met them, a parent before its children; Decls[0] is the file
	Bindings []Binding
	Fills    []Fill
	Exprs    []Expr // Exprs[0] is the unknown value; operands come before what uses them
	Problems []Problem
	Manifest *Manifest
}

// Decl is one declaration. All its expressions stand for values: a declared
// type T is held as "an instance of T".
type Decl struct {
	Name string
	// ID is unique in the file, but for declarations that merge: "Cart.total", "init#2".
	ID string
	// Owner is the type of the same package that a top-level declaration is a member of, as a Go method is.
	Owner     string
	Signature string
	Doc       string

	Span     domain.Span
	NameSpan domain.Span
	Line     int32 // of the name, from 1
	Parent   DeclID

	Kind  domain.Kind
	Space Space
	Flags Flags

	// Type is the declared type of a value, the declared result of a function,
	// what an alias or a new type stands for, and the type that an extension extends.
	Type ExprID
	// Value is used where Type is missing: an initialiser, what a function's
	// body returns, or a type parameter's default.
	Value ExprID

	Params     []Param  // without the receiver
	TypeParams []ExprID // instances of type parameters, in order
	Bases      []ExprID // supertypes, embedded types, a type parameter's bounds, the field of a Hidden accessor, or what a value wraps
	Decorators []string // names as written, without arguments: "app.route", "Override"
}

// IsCalledParameter reports whether the declaration stands for a parameter at a place where that is called.
func (d *Decl) IsCalledParameter() bool {
	return d.Kind == domain.KindVariable && d.Flags&(Hidden|Local) == Hidden|Local
}

// Flags are a declaration's modifiers.
type Flags uint16

// The flags.
const (
	// Exported is set on what the language lets other modules name.
	Exported Flags = 1 << iota
	// Private is set on a member that its subtypes do not inherit.
	Private
	// Static is set on a member that takes no receiver.
	Static
	// Abstract is set on a member with no body, and on a type that cannot be constructed.
	Abstract
	// Hidden is set on what serves resolution but is no symbol to users: an
	// unnamed object, an extension block, most type parameters. Its uses give no references.
	Hidden
	// Local is set on what is declared in a function's body. It is found by lexical scope alone.
	Local
	// Merges is set on declarations that are one symbol with their namesakes in
	// the same parent: overload signatures, a getter and its setter, a reopened interface.
	Merges
	// Callable is set on a value that is initialised with a function or declared as one.
	Callable
	// Test is set on what a test runner calls.
	Test
	// Embedded is set on a field whose members its struct offers as its own.
	Embedded
	// Mutable is set on a value that may be assigned again, so that its initialiser is no alias.
	Mutable
	// Shared is set on what the family's rules can find by name in any file, however deep in modules it is.
	Shared
	// Forward is set on a declaration of what is defined elsewhere, as a prototype is.
	Forward
	// Omissible is set on a member that a value of its type need not have.
	Omissible
)

// Has reports whether any of the flags in mask is set.
func (f Flags) Has(mask Flags) bool { return f&mask != 0 }

// Space is a set of a language's namespaces. A name finds a declaration when
// their sets meet. The zero value is all of them.
type Space uint8

// The namespaces. A language uses as many as it has.
const (
	Types Space = 1 << iota
	Values
	Methods // where a method and a field may share a name
	Macros
)

// Meets reports whether the two sets share a namespace.
func (s Space) Meets(other Space) bool { return s == 0 || other == 0 || s&other != 0 }

// Param is one parameter of a function.
type Param struct {
	Name string
	Type ExprID // of each argument, when the parameter is variadic
	Mode ParamMode
}

// ParamMode says how a parameter takes its argument.
type ParamMode uint8

// The modes, which combine.
const (
	Optional ParamMode = 1 << iota
	Variadic
	ByName      // takes named arguments only; with Variadic, any of them
	Skipped     // by a closure after the parentheses, which goes to an earlier parameter
	Receiver    // takes what a call is made on, as the first of an extension does
	ByReference // takes an argument that says so, as C#'s ref and out do
)

// Star is the name of a Binding that brings in every member of its value.
const Star = "*"

// Binding gives a name in a file, or in a module declared inside it, to
// something declared elsewhere: an import, a re-export, a default export.
type Binding struct {
	Name  string
	In    DeclID
	Value ExprID
	Reach Reach
}

// Reach says who sees a Binding.
type Reach uint8

// The reaches, which combine.
const (
	Inside  Reach = 1 << iota // the code of the file
	Outside                   // those who import it
)

// Fill says that the code puts what may be a function where it can be called under another
// declaration: in a field of a table, or in a member of the type that an object is given for.
// Either end may be a function's parameter, written as OpAt of the function.
type Fill struct{ Slot, Function ExprID }

// Use is a place where a name refers to something that may be a symbol.
type Use struct {
	Span domain.Span // of the name
	Line int32       // from 1
	From DeclID      // the nearest enclosing declaration that is not Hidden; for RoleBase, the subtype or extension
	Role domain.Role
	// Expr is the name, member or module. For a call it is the whole call, so
	// that the arguments can choose among overloads. It is 0 on an unknown receiver.
	Expr   ExprID
	Name   string // as written
	Member bool   // written on a receiver or a qualifier
}

// Problem is a part of a file that could not be read. The rest of the facts hold.
type Problem struct {
	Span    domain.Span
	Line    int32 // from 1
	Message string
}

// Manifest is what a build or package file says about the folder that it is in.
type Manifest struct {
	// Format is "gomod", "npm", "python", "maven" or "cargo" for a file that
	// defines a package, and any other word for one that only configures.
	Format   string
	Name     string // of the package, if any
	Requires []Requirement
	Settings []Setting // read only by the rules of the family
}

// Requirement is a dependency on another package.
type Requirement struct {
	Name  string
	Alias string // the name that code uses for it, where that differs
	Dir   string // where its source is, from the repository's root, if the manifest says
	Dev   bool
}

// Setting is one entry of a Manifest.
type Setting struct {
	Key    string
	Values []string
}

// Get returns the values of the first setting with this key.
func (m *Manifest) Get(key string) []string {
	for _, s := range m.Settings {
		if s.Key == key {
			return s.Values
		}
	}
	return nil
}

// Expr returns an expression of the outline or the body.
func (f *File) Expr(id ExprID) *Expr {
	if int(id) < len(f.Exprs) {
		return &f.Exprs[id]
	}
	return &f.Body[int(id)-len(f.Exprs)]
}
