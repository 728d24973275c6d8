package resolve

import "jarvis/domain/facts"

// Hooks are the decisions that a family makes in code. Its type embeds Defaults and overrides some.
//
// Hooks must be pure, and must learn of the repository only through the Session
// that they are given, which notes what the answer rests on.
type Hooks interface {
	NameRules
	ValueRules
	CallRules
	OverloadRules
}

// NameRules decide what a name means where scopes and members do not settle it.
type NameRules interface {
	// Undeclared is asked about a name that no scope has. Nil leaves it unknown.
	Undeclared(s *Session, from Symbol, name string, space facts.Space) *Value
	// MissingMember is asked about a member that a receiver lacks. Nil gives a library's member where
	// the receiver comes from one, and else unknown. From is the file that names the member, or nil.
	MissingMember(s *Session, from *facts.Outline, receiver *Value, name string, space facts.Space) *Value
	// ChooseAmong narrows the declarations of one name in several files of a package to those that a file can mean.
	ChooseAmong(s *Session, from *facts.Outline, namesakes []Symbol) []Symbol
	// ShadowingImport gives what a file imports under a name that another file of its package declares, if the import wins, or nil.
	ShadowingImport(s *Session, file Symbol, name string, space facts.Space) *Value
}

// ValueRules decide the values of the expressions and types that are a family's own.
type ValueRules interface {
	// EvalCustom evaluates an OpCustom, whose operands are s.Eval(in, id). Nil is unknown.
	EvalCustom(s *Session, in Symbol, e *facts.Expr) *Value
	// Subscript gives x[args] where x is no type or function. Nil is unknown.
	Subscript(s *Session, x *Value, args []*Value) *Value
	// ReduceType computes a type from others, as an indexed or a conditional type is. It is given each External
	// with type arguments, when that is made and whenever those are replaced. Nil keeps the value as it is.
	ReduceType(s *Session, v *Value) *Value
	// IsOpaque reports whether the library function of this name, which may be empty, cannot hand back an
	// argument under its own type. Where it can, and is given something of the repository's, its result is unknown.
	IsOpaque(name string) bool
	// LibraryResult gives the result of a call of a library's function, whose arguments are evaluated on demand. Nil leaves it to IsOpaque.
	LibraryResult(s *Session, callee *Value, args func() []*Value) *Value
}

// CallRules decide what a call runs and gives.
type CallRules interface {
	// CallOperator returns the member that runs when an instance is called, or nil.
	CallOperator(s *Session, instance *Value) *Value
	// Initializers returns the constructors that a call of a type with these arguments may mean, or nil.
	Initializers(s *Session, instance *Value, in Symbol, args []facts.ExprID) *Value
	// Widen gives the value of a type parameter that an earlier argument has bound, once it has met one more.
	Widen(s *Session, earlier, arg *Value) *Value
	// MergeResults gives the type of a call from the union of what its undecided overloads give.
	MergeResults(results *Value) *Value
}

// OverloadRules decide among the functions of one name.
type OverloadRules interface {
	// Fit judges an argument for a parameter ahead of the common rules, if it reports true.
	Fit(s *Session, param, arg *Value) (Fit, bool)
	// SameParams reports, for BestFit, whether a method takes the parameters of an inherited one.
	SameParams(s *Session, pair Override) bool
	// Accessible reports whether the file being linked may call a function, where that takes part in choosing.
	Accessible(s *Session, f Symbol) bool
}

// SplitRules join the declarations of one symbol that several files hold.
type SplitRules interface {
	// Parts returns all the declarations of a type that Merges, in an order that is the same for each of them.
	Parts(s *Session, y Symbol) []Symbol
	// Counterparts gives the definitions of a Forward declaration, to which its uses
	// then go, and the Forward declarations of a definition. Together they are twins.
	Counterparts(s *Session, y Symbol) []Symbol
}

// Defaults are the Hooks of a family that adds nothing to the common rules.
type Defaults struct{}

// Undeclared implements NameRules.
func (Defaults) Undeclared(*Session, Symbol, string, facts.Space) *Value { return nil }

// MissingMember implements NameRules.
func (Defaults) MissingMember(*Session, *facts.Outline, *Value, string, facts.Space) *Value {
	return nil
}

// ChooseAmong implements NameRules.
func (Defaults) ChooseAmong(_ *Session, _ *facts.Outline, namesakes []Symbol) []Symbol {
	return namesakes
}

// ShadowingImport implements NameRules.
func (Defaults) ShadowingImport(*Session, Symbol, string, facts.Space) *Value { return nil }

// EvalCustom implements ValueRules.
func (Defaults) EvalCustom(*Session, Symbol, *facts.Expr) *Value { return nil }

// Subscript implements ValueRules.
func (Defaults) Subscript(_ *Session, x *Value, _ []*Value) *Value { return x }

// ReduceType implements ValueRules.
func (Defaults) ReduceType(*Session, *Value) *Value { return nil }

// IsOpaque implements ValueRules.
func (Defaults) IsOpaque(string) bool { return false }

// LibraryResult implements ValueRules.
func (Defaults) LibraryResult(*Session, *Value, func() []*Value) *Value { return nil }

// CallOperator implements CallRules.
func (Defaults) CallOperator(*Session, *Value) *Value { return nil }

// Initializers implements CallRules.
func (Defaults) Initializers(s *Session, instance *Value, _ Symbol, _ []facts.ExprID) *Value {
	return s.Constructors(instance)
}

// Widen implements CallRules.
func (Defaults) Widen(_ *Session, earlier, _ *Value) *Value { return earlier }

// MergeResults implements CallRules.
func (Defaults) MergeResults(results *Value) *Value { return results }

// Fit implements OverloadRules.
func (Defaults) Fit(*Session, *Value, *Value) (Fit, bool) { return 0, false }

// SameParams implements OverloadRules.
func (Defaults) SameParams(s *Session, pair Override) bool {
	return pair.all(func(own, inherited *facts.Param) bool {
		return sameType(s.paramType(pair.Method, own, pair.env, false), s.paramType(pair.Inherited, inherited, pair.env, false), 1)
	})
}

// Accessible implements OverloadRules.
func (Defaults) Accessible(*Session, Symbol) bool { return true }
