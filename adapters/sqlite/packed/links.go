package packed

import "jarvis/domain"

// Links is the codec of a file's links.
var Links = Codec[*domain.Links]{func(c *coder, l **domain.Links) { optional(c, l, (*coder).links) }}

func (c *coder) links(l *domain.Links) {
	var offset, line, from int32
	for i := range sized(c, &l.Refs) {
		r := &l.Refs[i]
		c.span(&r.Span, &offset)
		near(c, &r.Line, &line)
		near(c, &r.From, &from)
		c.name(&r.Name)
		c.symbol(&r.Target)
		number(c, &r.Role)
		number(c, &r.Confidence)
		number(c, &r.Via)
		rest := uint64(r.Labels) << 2 // few have any, so they share the flags' byte
		if r.Member {
			rest |= 1
		}
		if r.Super {
			rest |= 2
		}
		if number(c, &rest); c.reading {
			r.Labels, r.Member, r.Super = domain.Labels(rest>>2), rest&1 != 0, rest&2 != 0
		}
	}
	var key domain.Key
	for i := range sized(c, &l.Asked) {
		near(c, &l.Asked[i], &key)
	}
	optional(c, &l.Overlay, (*coder).overlay)
	optional(c, &l.Wiring, (*coder).wiring)
}

func (c *coder) overlay(o *domain.Overlay) {
	c.hash(&o.Hash)
	c.flag(&o.Provisional)
	var offset int32
	for i := range sized(c, &o.Bindings) {
		b := &o.Bindings[i]
		c.span(&b.Span, &offset)
		c.name(&b.Symbol)
		c.symbol(&b.Target)
		number(c, &b.Role)
		number(c, &b.Answer)
	}
}
