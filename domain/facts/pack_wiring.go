package facts

import (
	"slices"

	"jarvis/domain"
)

// termPacker turns drafts into terms. A draft gives one term, which is how two
// routers that are made alike stay two.
type termPacker struct {
	*packer
	out   Wiring
	terms []domain.TermID // by draft: 0 if not yet seen, else 1 + the result
}

// wiring packs the sites, and the values that the declarations had as drafts. It is nil if there are none.
func (p *packer) wiring(values []ExprID, lineOf func(domain.Span) int32) *Wiring {
	b := p.b
	t := &termPacker{packer: p, terms: make([]domain.TermID, len(b.drafts))}
	t.out.Terms, t.out.Types = make([]domain.Term, 1, 1+4*len(b.sites)), make([]ExprID, 1, 1+4*len(b.sites))
	for _, s := range b.sites {
		if s.Term = t.term(s.call); t.out.Terms[s.Term].Op == domain.TermCall {
			s.From, s.Line = int32(b.shown(DeclID(s.From))), lineOf(s.Span)
			t.out.Sites = append(t.out.Sites, s.Site)
		}
	}
	for id, value := range values {
		if term := t.term(value); term != 0 {
			t.out.Definitions = append(t.out.Definitions, domain.Definition{Decl: int32(id), Term: term})
		}
	}
	for _, l := range b.lambdas {
		l.Decl, l.Line, l.Result = int32(b.shown(DeclID(l.Decl))), lineOf(l.Span), t.term(l.result)
		t.out.Lambdas = append(t.out.Lambdas, l.Lambda)
	}
	if len(t.out.Sites)+len(t.out.Definitions) == 0 {
		return nil
	}
	return &t.out
}

// shown is the nearest declaration, from id outwards, that is not Hidden.
func (b *Builder) shown(id DeclID) DeclID {
	for b.decls[id].Flags.Has(Hidden) {
		id = b.decls[id].Parent
	}
	return id
}

// maxTermDepth bounds how deep a value is followed. Beyond it the value is unknown.
const maxTermDepth = 200

func (t *termPacker) term(id ExprID) domain.TermID {
	if id == 0 || t.depth > maxTermDepth {
		return 0
	}
	if t.terms[id] == 0 {
		t.terms[id] = 1 // a variable that is defined by itself is unknown
		t.depth++
		t.terms[id] = 1 + t.convert(id)
		t.depth--
	}
	return t.terms[id] - 1
}

func (t *termPacker) all(ids []ExprID) []domain.TermID {
	if len(ids) == 0 {
		return nil
	}
	terms := make([]domain.TermID, len(ids))
	for i, id := range ids {
		terms[i] = t.term(id)
	}
	return terms
}

// add stores a term, with the type of the draft typed.
func (t *termPacker) add(term domain.Term, typed ExprID) domain.TermID {
	t.out.Terms, t.out.Types = append(t.out.Terms, term), append(t.out.Types, t.pack(typed))
	return domain.TermID(len(t.out.Terms) - 1)
}

func (t *termPacker) convert(id ExprID) domain.TermID {
	d := &t.b.drafts[id]
	if d.value != 0 {
		return t.fromValue(id, &t.b.values[d.value-1])
	}
	if v, ok := t.variable(id); ok {
		return t.term(v.Value)
	}
	switch d.Op {
	case OpNothing:
		return t.add(domain.Term{Op: domain.TermNothing}, 0)
	case OpDecl, OpObject:
		return t.add(domain.Term{Op: domain.TermDecl, N: d.N}, id)
	case OpName, OpModule, OpCustom:
		return t.add(domain.Term{Op: domain.TermSymbol}, id)
	case OpMember:
		return t.add(domain.Term{Op: domain.TermMember, X: t.term(d.X), Name: d.Name}, id)
	case OpCall, OpNew:
		if callee := t.term(d.X); callee != 0 {
			return t.add(domain.Term{Op: domain.TermCall, N: int32(d.in), X: callee, Args: t.all(d.Args)}, id)
		}
	case OpApply, OpTypeOf, OpHeld:
		return t.term(d.X)
	case OpInstance:
		return t.add(domain.Term{Op: domain.TermInstance}, id)
	case OpSelf, OpSuper:
		return t.receiver(d)
	case OpTuple:
		return t.add(domain.Term{Op: domain.TermList, Args: t.all(d.Args)}, 0)
	case OpAt: // of a function's results, the first is the one that holds a value
		if d.N == 0 && t.b.drafts[d.X].Op == OpCall {
			return t.term(d.X)
		}
	case OpUnion:
		return t.options(domain.TermEither, d.Args)
	case OpFirst:
		return t.options(domain.TermFirst, d.Args)
	case OpNamed:
		return t.add(domain.Term{Op: domain.TermNamed, Name: d.Name, X: t.term(d.X)}, 0)
	case OpSpread:
		return t.add(domain.Term{Op: domain.TermSpread, X: t.term(d.X)}, 0)
	default:
	}
	return 0
}

func (t *termPacker) fromValue(id ExprID, s *draftValue) domain.TermID {
	term := domain.Term{Op: s.op, N: s.n, Name: s.name}
	switch s.op {
	case domain.TermFirst:
		return t.term(s.args[0])
	case domain.TermParam, domain.TermMember:
	default:
		id = 0
	}
	if term.X = t.term(s.x); term.X == 0 && (s.op == domain.TermElement || s.op == domain.TermIndex) {
		return 0
	}
	term.Args = t.all(s.args)
	return t.add(term, id)
}

func (t *termPacker) receiver(d *draft) domain.TermID {
	member := d.in
	for member != 0 && t.b.decls[member].Parent != DeclID(d.N) {
		member = t.b.decls[member].Parent
	}
	if member == 0 { // a method that is declared beside its type
		member = d.in
	}
	term := domain.Term{Op: domain.TermSelf, N: int32(member), X: t.add(domain.Term{Op: domain.TermDecl, N: d.N}, 0)}
	if d.Op == OpSuper {
		term.Op = domain.TermSuper
	}
	return t.add(term, 0)
}

func (t *termPacker) options(op domain.TermOp, ids []ExprID) domain.TermID {
	if len(ids) == 1 {
		return t.term(ids[0])
	}
	options := slices.Compact(t.all(ids))
	if op == domain.TermFirst {
		options = slices.DeleteFunc(options, func(id domain.TermID) bool { return id == 0 })
	}
	if len(options) < 2 {
		return append(options, 0)[0]
	}
	return t.add(domain.Term{Op: op, Args: options}, 0)
}
