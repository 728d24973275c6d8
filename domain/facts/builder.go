package facts

import "jarvis/domain"

// Builder gathers the facts of one file while an extractor walks it in source
// order. Expressions that nothing ends up using cost nothing in the result.
type Builder struct {
	// Header takes the outline's descriptive fields. Finish fills in the rest.
	Header Outline

	text     []byte
	decls    []*Decl
	current  DeclID
	entered  []DeclID
	bindings []Binding
	fills    []Fill
	uses     []Use
	drafts   []draft
	scopes   scopes
	spent    int // of MaxMemory

	values  []draftValue
	sites   []draftSite
	lambdas []draftLambda
	lambda  int32 // the one that is open
}

// draft is an expression before lexical scope has been applied to it.
type draft struct {
	Expr
	scope Scope
	in    DeclID
	use   int32 // 1 + the index of the use that names it, or 0
	value int32 // 1 + the index of its value, or 0
}

// NewBuilder starts the facts of a file.
func NewBuilder(path string, text []byte) *Builder {
	return (&Builder{
		Header: Outline{Path: path},
		text:   text,
		decls:  []*Decl{{Kind: domain.KindFile, Span: domain.Span{End: int32(len(text))}}},
		scopes: newScopes(),
	}).withScratch()
}

// Declare adds a declaration inside the current one. A Local one is also bound
// in the current scope. Its ID, Line and Parent are the Builder's to set.
func (b *Builder) Declare(d Decl) DeclID { return b.DeclareIn(b.current, d) }

// DeclareIn adds a declaration to any parent, as `self.x = 1` adds one to its class.
func (b *Builder) DeclareIn(parent DeclID, d Decl) DeclID {
	b.spend(declBytes)
	id := DeclID(len(b.decls))
	d.Parent = parent
	b.decls = append(b.decls, &d)
	if d.Flags.Has(Local) && d.Name != "" {
		b.Bind(Variable{Name: d.Name, Value: b.Ref(id), Space: d.Space, Hoisted: true, Symbol: true})
	}
	return id
}

// Decl returns a declaration to fill in. The pointer stays good until Finish.
func (b *Builder) Decl(id DeclID) *Decl { return b.decls[id] }

// Declared is the id that the next declaration will have.
func (b *Builder) Declared() DeclID { return DeclID(len(b.decls)) }

// Current is the declaration that has been entered last.
func (b *Builder) Current() DeclID { return b.current }

// Enter makes a declaration the current one and opens its scope, until Leave.
func (b *Builder) Enter(id DeclID) Scope {
	b.entered = append(b.entered, b.current)
	b.current = id
	return b.Open()
}

// Leave undoes Enter.
func (b *Builder) Leave() {
	b.Close()
	last := len(b.entered) - 1
	b.current, b.entered = b.entered[last], b.entered[:last]
}

// TypeParameter declares a type parameter of the current declaration.
func (b *Builder) TypeParameter(name string, span domain.Span) *Decl {
	owner := b.Decl(b.current)
	id := b.Declare(Decl{
		Name: name, Kind: domain.KindTypeParameter, Space: Types, Flags: Hidden | Local, Span: span, NameSpan: span,
	})
	owner.TypeParams = append(owner.TypeParams, b.Instance(b.Ref(id)))
	return b.Decl(id)
}

// Import adds a Binding to the current declaration, which is the file, a module
// in it or, for a Star, any declaration. An import in a block is a Variable.
func (b *Builder) Import(name string, value ExprID, reach Reach) {
	b.bindings = append(b.bindings, Binding{Name: name, In: b.current, Value: value, Reach: reach})
}

// Fill records that a function is put in a slot.
func (b *Builder) Fill(slot, function ExprID) {
	if slot != 0 && function != 0 {
		b.fills = append(b.fills, Fill{slot, function})
	}
}

// CalledParameter records a call of parameter n of a function, which may run what the function's callers pass for it.
func (b *Builder) CalledParameter(function DeclID, n int, span domain.Span) {
	name := b.decls[function].Params[n].Name
	id := b.DeclareIn(function, Decl{Name: name, Kind: domain.KindVariable, Flags: Hidden, Span: span, NameSpan: span})
	b.decls[id].Flags |= Local // only now, or it would take the parameter's place in the scope
	b.Fill(b.Ref(id), b.At(b.Ref(function), n))
	b.Applied(b.UseAs(span, name, b.Ref(id)))
}

// Held records the use of a local variable that is called, and returns its value.
func (b *Builder) Held(span domain.Span, name string, value ExprID) ExprID {
	return b.UseAs(span, name, b.Add(Expr{Op: OpHeld, X: value}))
}

// Problem records a place that could not be read.
func (b *Builder) Problem(span domain.Span, message string) {
	b.spend(problemBytes)
	b.Header.Problems = append(b.Header.Problems, Problem{Span: span, Message: message})
}

// Use records that the name at span is the expression e, and returns e. The
// use is dropped if it turns out to name a parameter or a local variable.
func (b *Builder) Use(span domain.Span, e ExprID) ExprID { return b.UseAs(span, "", e) }

// UseAs is Use for an expression that does not end in the name as written.
func (b *Builder) UseAs(span domain.Span, name string, e ExprID) ExprID {
	if e != 0 {
		b.spend(useBytes)
		b.uses = append(b.uses, Use{Span: span, From: b.current, Expr: e, Name: name})
		b.drafts[e].use = int32(len(b.uses))
	}
	return e
}

// SetRole gives a role to the use that e names, under any type arguments, and returns e.
func (b *Builder) SetRole(e ExprID, role domain.Role) ExprID {
	if use := b.useOf(e); use != nil {
		use.Role = role
	}
	return e
}

// Base adds a supertype to the current declaration, and marks its use as such.
func (b *Builder) Base(instance ExprID) {
	if use := b.useOf(instance); use != nil {
		use.Role, use.From = domain.RoleBase, b.current
	}
	d := b.Decl(b.current)
	d.Bases = append(d.Bases, instance)
}

func (b *Builder) useOf(e ExprID) *Use {
	for b.drafts[e].use == 0 && (b.drafts[e].Op == OpApply || b.drafts[e].Op == OpInstance) {
		e = b.drafts[e].X
	}
	if n := b.drafts[e].use; n > 0 {
		return &b.uses[n-1]
	}
	return nil
}
