package facts

// ExprID indexes a file's expressions. 0 is the unknown value.
type ExprID int32

// Expr says where a value comes from, and no more of an expression than that.
// It has no position, so equal expressions of a file are stored once.
type Expr struct {
	Op    Op
	Space Space // of OpName and OpMember
	N     int32
	X     ExprID
	Name  string
	Args  []ExprID
}

// Op is the form of an Expr. Languages spell their other constructs with
// these: Python's x[i] is x.__getitem__(i), and `await x` is the first known of
// x's argument as a Promise, and x.
type Op uint8

// The forms. Their numbers are stored, so new ones go at the end.
const (
	// OpUnknown is a value of which nothing is known.
	OpUnknown Op = iota
	// OpNothing is null, or no value at all. It drops out of a union.
	OpNothing
	// OpName is Name, not bound by any local scope, as seen from declaration N.
	OpName
	// OpDecl is declaration N of this file.
	OpDecl
	// OpModule is the module that the specifier Name means.
	OpModule
	// OpMember is the member Name of X.
	OpMember
	// OpCall is the result of calling X with Args. Calling a type gives an instance of it.
	OpCall
	// OpNew is the instance that X constructs from Args.
	OpNew
	// OpApply is the generic function or type X with the type arguments Args.
	// Any other X is subscripted, for languages that spell the two alike.
	OpApply
	// OpInstance is a value of the type X with the type arguments Args.
	OpInstance
	// OpBuiltin is a value of the prelude's type Name with the type arguments Args.
	OpBuiltin
	// OpTypeOf is the type of the value X, as a value: Python's type[C] and cls.
	OpTypeOf
	// OpObject is the value whose members are the children of declaration N.
	OpObject
	// OpSelf is the receiver in the type or extension N. In a result it stands for the actual receiver.
	OpSelf
	// OpSuper is the receiver in the type N, with only the members that it inherits, or with those of X if that is set.
	OpSuper
	// OpTuple is the values Args together.
	OpTuple
	// OpAt is element N of the tuple X.
	OpAt
	// OpArgument is type argument N of X, seen as the prelude's type Name; unknown if X is no such thing.
	OpArgument
	// OpUnion is any of Args, or all at once: a member is looked up in each.
	OpUnion
	// OpFirst is the first of Args that is known.
	OpFirst
	// OpFunc is a function that takes Args and gives X: a function type or a
	// literal. N is 1 when it is a literal, whose parameters may have no type.
	OpFunc
	// OpParam is what the function X receives as parameter N.
	OpParam
	// OpExpected is a value of the type that X takes as argument N, when called with Args.
	OpExpected
	// OpNamed is the argument X, passed under Name.
	OpNamed
	// OpSpread is any number of arguments, taken from X.
	OpSpread
	// OpCustom is the operation Name of the family's rules on X and Args, with the number N.
	OpCustom
	// OpHeld is X, as a local variable holds it. A use of it refers only to what is behind the variable.
	OpHeld
)

// RefersToDecl reports whether N of an expression of this form is a DeclID.
func (op Op) RefersToDecl() bool {
	return op == OpName || op == OpDecl || op == OpObject || op == OpSelf || op == OpSuper
}

// IsCall reports whether an expression of this form runs X.
func (op Op) IsCall() bool { return op == OpCall || op == OpNew }
