package packed

import (
	"jarvis/domain"
	"jarvis/domain/facts"
)

func (c *coder) unboundWiring(w *facts.Wiring) {
	c.wiring(&w.Wiring)
	var expr facts.ExprID
	for i := range sized(c, &w.Types) {
		near(c, &w.Types[i], &expr)
	}
}

func (c *coder) wiring(w *domain.Wiring) {
	var ids []domain.TermID
	for i := range sized(c, &w.Terms) {
		t := &w.Terms[i]
		number(c, &t.Op)
		number(c, &t.N)
		number(c, &t.X)
		c.name(&t.Name)
		c.symbol(&t.Symbol)
		for j := range carved(c, &t.Args, &ids) {
			number(c, &t.Args[j])
		}
	}
	var (
		offset, line, from int32
		term               domain.TermID
	)
	for i := range sized(c, &w.Sites) {
		s := &w.Sites[i]
		number(c, &s.Form)
		near(c, &s.Term, &term)
		c.span(&s.Span, &offset)
		near(c, &s.Line, &line)
		near(c, &s.From, &from)
		number(c, &s.In)
		number(c, &s.Subject)
		c.flag(&s.Candidate)
	}
	list(c, &w.Definitions, func(c *coder, d *domain.Definition) {
		near(c, &d.Decl, &from)
		near(c, &d.Term, &term)
	})
	list(c, &w.Lambdas, func(c *coder, l *domain.Lambda) {
		c.span(&l.Span, &offset)
		near(c, &l.Line, &line)
		near(c, &l.Decl, &from)
		number(c, &l.In)
		number(c, &l.Result)
	})
}
