package facts

import (
	"encoding/binary"
	"slices"

	"jarvis/domain"
)

// maxChain bounds how many expressions deep a value is followed. Beyond it the value is unknown.
const maxChain = 10_000

// packer turns drafts into stored expressions: it replaces variables by their
// values, folds what is certain to be unknown, and stores equal expressions once.
type packer struct {
	b      *Builder
	exprs  []Expr
	packed []ExprID // by draft: 0 if not yet seen, else 1 + the result
	index  map[string]ExprID
	key    []byte
	depth  int
}

func newPacker(b *Builder) *packer {
	return &packer{
		b:      b,
		exprs:  make([]Expr, 1, 1+len(b.drafts)/3),
		packed: make([]ExprID, len(b.drafts)),
		index:  make(map[string]ExprID, len(b.drafts)/3),
	}
}

func (p *packer) decl(d *Decl) {
	d.Type = p.pack(d.Type)
	if d.Type != 0 {
		d.Value = 0
	}
	d.Value = p.pack(d.Value)
	d.Params = slices.Clone(d.Params)
	for i := range d.Params {
		d.Params[i].Type = p.pack(d.Params[i].Type)
	}
	d.TypeParams = p.packAll(d.TypeParams)
	d.Bases = p.packAll(d.Bases)
}

func (p *packer) packAll(ids []ExprID) []ExprID {
	if len(ids) == 0 {
		return nil
	}
	out := make([]ExprID, len(ids))
	for i, id := range ids {
		out[i] = p.pack(id)
	}
	return out
}

func (p *packer) pack(id ExprID) ExprID {
	if id == 0 || p.depth > maxChain {
		return 0
	}
	if p.packed[id] == 0 {
		p.packed[id] = 1 // a variable that is defined by itself is unknown
		p.depth++
		p.packed[id] = 1 + p.fold(id)
		p.depth--
	}
	return p.packed[id] - 1
}

func (p *packer) fold(id ExprID) ExprID {
	if v, ok := p.variable(id); ok {
		return p.pack(v.Value)
	}
	e := p.b.drafts[id].Expr
	e.X = p.pack(e.X)
	switch e.Op {
	case OpUnknown:
		return 0
	case OpMember, OpCall, OpNew, OpApply, OpInstance, OpTypeOf, OpAt, OpArgument, OpParam, OpExpected, OpHeld:
		if e.X == 0 {
			return 0
		}
	default:
	}
	e.Args = p.packAll(e.Args)
	if e.Op == OpUnion || e.Op == OpFirst {
		if e.Args = distinct(e.Args, e.Op == OpUnion); len(e.Args) < 2 {
			return append(e.Args, 0)[0]
		}
	}
	return p.intern(e)
}

// distinct drops repeats, and the unknown value unless it is to be kept.
func distinct(ids []ExprID, keepUnknown bool) []ExprID {
	seen := map[ExprID]bool{0: !keepUnknown}
	return slices.DeleteFunc(ids, func(id ExprID) bool {
		repeat := seen[id]
		seen[id] = true
		return repeat
	})
}

func (p *packer) variable(id ExprID) (Variable, bool) {
	d := &p.b.drafts[id]
	if d.Op != OpName {
		return Variable{}, false
	}
	v, _, ok := p.b.scopes.find(d.scope, d.Name, d.Space, id)
	return v, ok
}

func (p *packer) intern(e Expr) ExprID {
	key := append(p.key[:0], byte(e.Op), byte(e.Space))
	key = binary.AppendUvarint(key, uint64(uint32(e.N)))
	key = binary.AppendUvarint(key, uint64(e.X))
	key = binary.AppendUvarint(key, uint64(len(e.Args)))
	for _, arg := range e.Args {
		key = binary.AppendUvarint(key, uint64(arg))
	}
	p.key = append(key, e.Name...)
	id, ok := p.index[string(p.key)]
	if !ok {
		id = ExprID(len(p.exprs))
		p.exprs = append(p.exprs, e)
		p.index[string(p.key)] = id
	}
	return id
}

// use packs a use's expression and spells out its name. It reports false for a
// use of something that is no symbol.
func (p *packer) use(use *Use) bool {
	head := use.Expr
	if use.Role == domain.RoleCall && p.b.drafts[head].Op.IsCall() {
		for head = p.b.drafts[head].X; p.b.drafts[head].use == 0 && p.b.drafts[head].X != 0; {
			head = p.b.drafts[head].X
		}
	}
	if v, ok := p.variable(head); ok {
		if value := p.b.drafts[v.Value]; !v.Symbol || value.Op == OpDecl && p.b.decls[value.N].Flags.Has(Hidden) {
			return false
		}
		use.Name = v.Name
	}
	if use.Name == "" {
		use.Name = p.b.drafts[head].Name
	}
	use.Member = p.b.drafts[head].Op == OpMember || p.b.drafts[head].Op == OpCustom
	use.Expr = p.pack(use.Expr)
	return use.Name != "" && (use.Expr != 0 || p.b.drafts[head].Op != OpHeld)
}
