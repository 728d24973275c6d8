package packed

import "jarvis/domain/facts"

// Body is the part of a file's facts that is not its outline.
type Body struct {
	Exprs  []facts.Expr
	Uses   []facts.Use
	Wiring *facts.Wiring
}

// The codecs of a file's facts. An outline may be nil.
var (
	Outlines = Codec[*facts.Outline]{func(c *coder, o **facts.Outline) { optional(c, o, (*coder).outline) }}
	Bodies   = Codec[Body]{(*coder).body}
)

func (c *coder) outline(o *facts.Outline) {
	c.text(&o.Path)
	c.name(&o.Language)
	c.name(&o.Family)
	c.name(&o.Package)
	c.name(&o.Qualifier)
	c.text(&o.Constraint)
	c.flag(&o.Test)
	c.flag(&o.Generated)
	c.decls(&o.Decls)
	list(c, &o.Bindings, (*coder).binding)
	list(c, &o.Fills, func(c *coder, f *facts.Fill) {
		number(c, &f.Slot)
		number(c, &f.Function)
	})
	c.exprs(&o.Exprs)
	list(c, &o.Problems, (*coder).problem)
	optional(c, &o.Manifest, (*coder).manifest)
}

func (c *coder) decls(decls *[]facts.Decl) {
	var (
		offset, line int32
		params       []facts.Param
		ids          []facts.ExprID
	)
	for i := range sized(c, decls) {
		d := &(*decls)[i]
		c.name(&d.Name)
		c.name(&d.ID)
		c.name(&d.Owner)
		c.text(&d.Signature)
		c.text(&d.Doc)
		c.span(&d.Span, &offset)
		c.span(&d.NameSpan, &offset)
		near(c, &d.Line, &line)
		number(c, &d.Parent)
		number(c, &d.Kind)
		number(c, &d.Space)
		number(c, &d.Flags)
		number(c, &d.Type)
		number(c, &d.Value)
		for j := range carved(c, &d.Params, &params) {
			c.param(&d.Params[j])
		}
		c.exprIDs(&d.TypeParams, &ids)
		c.exprIDs(&d.Bases, &ids)
		list(c, &d.Decorators, (*coder).name)
	}
}

func (c *coder) param(p *facts.Param) {
	c.name(&p.Name)
	number(c, &p.Type)
	number(c, &p.Mode)
}

func (c *coder) exprIDs(ids, slab *[]facts.ExprID) {
	for i := range carved(c, ids, slab) {
		number(c, &(*ids)[i])
	}
}

func (c *coder) exprs(exprs *[]facts.Expr) {
	var ids []facts.ExprID
	for i := range sized(c, exprs) {
		e := &(*exprs)[i]
		number(c, &e.Op)
		number(c, &e.Space)
		number(c, &e.N)
		number(c, &e.X)
		c.name(&e.Name)
		c.exprIDs(&e.Args, &ids)
	}
}

func (c *coder) binding(b *facts.Binding) {
	c.name(&b.Name)
	number(c, &b.In)
	number(c, &b.Value)
	number(c, &b.Reach)
}

func (c *coder) problem(p *facts.Problem) {
	c.span(&p.Span, new(int32))
	number(c, &p.Line)
	c.name(&p.Message)
}

func (c *coder) manifest(m *facts.Manifest) {
	c.name(&m.Format)
	c.name(&m.Name)
	list(c, &m.Requires, func(c *coder, r *facts.Requirement) {
		c.name(&r.Name)
		c.name(&r.Alias)
		c.name(&r.Dir)
		c.flag(&r.Dev)
	})
	list(c, &m.Settings, func(c *coder, s *facts.Setting) {
		c.name(&s.Key)
		list(c, &s.Values, (*coder).name)
	})
}

func (c *coder) body(b *Body) {
	c.exprs(&b.Exprs)
	var (
		offset, line int32
		from         facts.DeclID
		expr         facts.ExprID
	)
	for i := range sized(c, &b.Uses) {
		u := &b.Uses[i]
		c.span(&u.Span, &offset)
		near(c, &u.Line, &line)
		near(c, &u.From, &from)
		number(c, &u.Role)
		near(c, &u.Expr, &expr)
		c.name(&u.Name)
		c.flag(&u.Member)
	}
	optional(c, &b.Wiring, (*coder).unboundWiring)
}
