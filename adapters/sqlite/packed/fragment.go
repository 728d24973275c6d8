package packed

import (
	"jarvis/domain/fragment"
)

// Fragments is the codec of a file's part of the graph.
var Fragments = Codec[*fragment.Fragment]{func(c *coder, f **fragment.Fragment) { optional(c, f, (*coder).fragment) }}

func (c *coder) fragment(f *fragment.Fragment) {
	c.text(&f.Family)
	c.name(&f.Package)
	c.text(&f.Constraint)
	optional(c, &f.Manifest, (*coder).manifest)
	c.name(&f.TwinScope)
	c.text(&f.Doc)
	number(c, &f.Traits)
	number(c, &f.Exposes)
	number(c, &f.ExposesAt)
	number(c, &f.Default)
	c.nodes(&f.Nodes)
	var line int32
	for i := range sized(c, &f.Edges) {
		e := &f.Edges[i]
		number(c, &e.To)
		near(c, &e.Line, &line)
		number(c, &e.Flags)
		number(c, &e.Kind)
		number(c, &e.Count)
	}
	list(c, &f.Targets, wide)
	var offset uint32
	for i := range sized(c, &f.Names) {
		n := &f.Names[i]
		c.textRange(&n.Text, &offset)
		number(c, &n.Labels)
		number(c, &n.Library)
	}
	list(c, &f.Details, func(c *coder, d *fragment.Detail) {
		number(c, &d.Node)
		list(c, &d.Decorators, (*coder).name)
		list(c, &d.Params, (*coder).param)
	})
	for i := range sized(c, &f.Mentions) {
		m := &f.Mentions[i]
		c.textRange(&m.Text, &offset)
		number(c, &m.Node)
		near(c, &m.Line, &line)
		number(c, &m.Forms)
	}
	list(c, &f.Reasons, (*coder).text)
	c.text(&f.Strings)
}

func (c *coder) nodes(nodes *[]fragment.Node) {
	var (
		offset             uint32
		line, parent, edge int32
	)
	for i := range sized(c, nodes) {
		n := &(*nodes)[i]
		c.textRange(&n.ID, &offset)
		c.textRange(&n.Label, &offset)
		near(c, &n.Line, &line)
		near(c, &n.Parent, &parent)
		near(c, &n.FirstEdge, &edge)
		number(c, &n.Flags)
		number(c, &n.Life)
		number(c, &n.NameStart)
		number(c, &n.Kind)
		number(c, &n.Params)
		number(c, &n.Exposed)
		number(c, &n.Kept)
		number(c, &n.Doubt)
	}
}

// textRange codes a range that starts near base, and makes its end the next base.
func (c *coder) textRange(t *fragment.Text, base *uint32) {
	near(c, &t.Start, base)
	near(c, &t.End, base)
}
