package facts

import "jarvis/domain"

// Add adds any expression. The methods below are short forms of it.
func (b *Builder) Add(e Expr) ExprID {
	b.spend(exprBytes)
	b.drafts = append(b.drafts, draft{Expr: e, scope: b.scopes.current, in: b.current})
	return ExprID(len(b.drafts) - 1)
}

// Peek returns an expression as it was added.
func (b *Builder) Peek(id ExprID) Expr { return b.drafts[id].Expr }

// Name is a name in the current scope.
func (b *Builder) Name(name string, space Space) ExprID {
	return b.Add(Expr{Op: OpName, Name: name, Space: space, N: int32(b.current)})
}

// Ref is a declaration of this file.
func (b *Builder) Ref(id DeclID) ExprID { return b.Add(Expr{Op: OpDecl, N: int32(id)}) }

// Module is the module that a specifier means.
func (b *Builder) Module(specifier string) ExprID {
	return b.Add(Expr{Op: OpModule, Name: specifier})
}

// Member is x.name.
func (b *Builder) Member(x ExprID, name string, space Space) ExprID {
	return b.Add(Expr{Op: OpMember, X: x, Name: name, Space: space})
}

// Call is callee(args). If a use names the callee, that use becomes a call.
func (b *Builder) Call(callee ExprID, args ...ExprID) ExprID { return b.call(OpCall, callee, args) }

// New is Call for a construction.
func (b *Builder) New(callee ExprID, args ...ExprID) ExprID { return b.call(OpNew, callee, args) }

// Applied is Call for what Decorate has recorded: a call to the resolver, and no site of its own.
func (b *Builder) Applied(callee ExprID, args ...ExprID) ExprID { return b.named(OpCall, callee, args) }

func (b *Builder) call(op Op, callee ExprID, args []ExprID) ExprID {
	call := b.named(op, callee, args)
	b.site(domain.Invocation, call, callee)
	return call
}

// named adds a call, and makes one of the use that names its callee.
func (b *Builder) named(op Op, callee ExprID, args []ExprID) ExprID {
	call := b.Add(Expr{Op: op, X: callee, Args: args})
	if use := b.useOf(callee); use != nil && use.Role == domain.RoleReference {
		use.Role, use.Expr = domain.RoleCall, call
	}
	return call
}

// Apply is x with type arguments or, in a language that spells both alike, x subscripted.
func (b *Builder) Apply(x ExprID, args ...ExprID) ExprID {
	return b.Add(Expr{Op: OpApply, X: x, Args: args})
}

// Instance is a value of the type x.
func (b *Builder) Instance(x ExprID, args ...ExprID) ExprID {
	return b.Add(Expr{Op: OpInstance, X: x, Args: args})
}

// Builtin is a value of one of the prelude's types.
func (b *Builder) Builtin(name string, args ...ExprID) ExprID {
	return b.Add(Expr{Op: OpBuiltin, Name: name, Args: args})
}

// TypeOf is the type of the value x.
func (b *Builder) TypeOf(x ExprID) ExprID { return b.Add(Expr{Op: OpTypeOf, X: x}) }

// Object is the value whose members are a declaration's children.
func (b *Builder) Object(id DeclID) ExprID { return b.Add(Expr{Op: OpObject, N: int32(id)}) }

// Self is the receiver in a type or an extension.
func (b *Builder) Self(id DeclID) ExprID { return b.Add(Expr{Op: OpSelf, N: int32(id)}) }

// Super is the receiver in a type, with only its inherited members.
func (b *Builder) Super(id DeclID) ExprID { return b.Add(Expr{Op: OpSuper, N: int32(id)}) }

// Nothing is null, or no value.
func (b *Builder) Nothing() ExprID { return b.Add(Expr{Op: OpNothing}) }

// Tuple is several values together.
func (b *Builder) Tuple(elements ...ExprID) ExprID { return b.Add(Expr{Op: OpTuple, Args: elements}) }

// At is element n of a tuple.
func (b *Builder) At(x ExprID, n int) ExprID { return b.Add(Expr{Op: OpAt, X: x, N: int32(n)}) }

// Argument is type argument n of x, seen as a type of the prelude.
func (b *Builder) Argument(x ExprID, builtin string, n int) ExprID {
	return b.Add(Expr{Op: OpArgument, X: x, Name: builtin, N: int32(n)})
}

// Union is any of the options.
func (b *Builder) Union(options ...ExprID) ExprID { return b.Add(Expr{Op: OpUnion, Args: options}) }

// First is the first known of the options.
func (b *Builder) First(options ...ExprID) ExprID { return b.Add(Expr{Op: OpFirst, Args: options}) }

// Func is a value of a function type.
func (b *Builder) Func(result ExprID, params ...ExprID) ExprID {
	return b.Add(Expr{Op: OpFunc, X: result, Args: params})
}

// Lambda is a function literal. A parameter with no declared type is 0.
func (b *Builder) Lambda(result ExprID, params ...ExprID) ExprID {
	return b.Add(Expr{Op: OpFunc, X: result, Args: params, N: 1})
}

// Param is what the function x receives as parameter n.
func (b *Builder) Param(x ExprID, n int) ExprID { return b.Add(Expr{Op: OpParam, X: x, N: int32(n)}) }

// Expected is a value of the type that callee takes as argument n. The
// arguments are copied, and those not yet walked are 0 or an empty Lambda.
func (b *Builder) Expected(callee ExprID, args []ExprID, n int) ExprID {
	return b.Add(Expr{Op: OpExpected, X: callee, Args: append([]ExprID(nil), args...), N: int32(n)})
}

// Named is an argument passed under a name.
func (b *Builder) Named(name string, x ExprID) ExprID {
	return b.Add(Expr{Op: OpNamed, Name: name, X: x})
}

// Spread is any number of arguments, taken from x.
func (b *Builder) Spread(x ExprID) ExprID { return b.Add(Expr{Op: OpSpread, X: x}) }

// Custom is an operation that the family's rules evaluate.
func (b *Builder) Custom(name string, x ExprID, n int, args ...ExprID) ExprID {
	return b.Add(Expr{Op: OpCustom, Name: name, X: x, N: int32(n), Args: args})
}
