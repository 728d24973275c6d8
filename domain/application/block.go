package application

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// block is what the framework passes to the nearest function around a call that it passes anything to. From a function
// that is passed nothing it goes on at the caller. At the end it is the file.
func (j *joiner) block(c *call, depth int) *value {
	f, outer := c.file, function{symbol: c.around()}
	var around []function
	if c.site != nil {
		for n := c.site.In; n != 0; n = f.Lambdas[n-1].In {
			around = append(around, function{symbol{file: f}, n})
		}
	}
	for _, fn := range append(around, outer) {
		passes := j.passes[fn]
		switch running := c.scope.running(fn); {
		case len(passes) == 0:
		case running != nil && running.call != nil && running.call.passed != nil:
			return j.product(running.call.passed)
		case running != nil:
		case len(passes) > 1:
			return &value{need: &need{function: fn}}
		default:
			return j.product(passes[0].passed.in(c.scope))
		}
	}
	if outer.get().IsFunction() && !f.Test && depth > 0 {
		switch running := c.scope.running(outer); {
		case running == nil:
			return &value{need: &need{function: outer}}
		case running.call != nil:
			return j.block(running.call, depth-1)
		}
	}
	return &value{form: declared, symbol: symbol{file: f}}
}

// in returns a call as it is made in a scope.
func (c *call) in(s *scope) *call {
	if s == c.scope {
		return c
	}
	return &call{file: c.file, term: c.term, site: c.site, scope: s, given: c.given}
}

// around is the declaration that a call is made in.
func (c *call) around() symbol {
	if c.site != nil {
		return symbol{c.file, c.site.From}
	}
	return symbol{c.file, c.file.Terms[c.term].N}.shown()
}

// computed is one of the Fields of a call. Its value is nil where it is absent.
type computed struct {
	value  *value
	wanted *need
}

// computedField returns one of a call's Fields: as the first of its rows gives it, or else as the block around it has it.
// It reports false for a call whose rows have no fields and pass nothing, so that its arguments are its fields.
func (j *joiner) computedField(c *call, name string) (v *value, ok bool) {
	rules := j.rules(j.callee(c).options()[0], c.file.table)
	if !slices.ContainsFunc(rules, func(r *framework.Rule) bool { return r.Fields != nil || r.Passes != nil && c.file.table.HasField(name) }) {
		return nil, false
	}
	field, known := c.fields[name]
	if !known && j.depth < maxDepth {
		if c.fields == nil {
			c.fields = map[string]computed{}
		}
		c.fields[name] = field // what a cycle sees
		earlier := j.wanted
		j.wanted = nil
		j.depth++
		field.value = j.firstField(c, rules, name)
		j.depth--
		field.wanted, j.wanted = j.wanted, earlier
		c.fields[name] = field
	}
	j.wanted = cmp.Or(j.wanted, field.wanted)
	return field.value, true
}

func (j *joiner) firstField(c *call, rules []*framework.Rule, name string) *value {
	for _, rule := range rules {
		if a := (&applied{joiner: j, rule: rule, call: c}); rule.Fields[name] != nil && a.applies() {
			if v := a.operand(rule.Fields[name]); v != nil {
				return v
			}
		}
	}
	switch block := j.block(c, maxChoices); {
	case block.made != nil:
		v, _ := j.computedField(block.made, name)
		return v
	default:
		j.wanted = cmp.Or(j.wanted, block.need)
		return nil
	}
}

// perElement returns a match for each element of its rule's Each, or else the match itself.
func (j *joiner) perElement(m match) []match {
	if m.rule.Each == nil {
		return []match{m}
	}
	all, ok := elements(j.applied(m, m.choices).operand(m.rule.Each))
	if !ok {
		return []match{m}
	}
	matches := make([]match, len(all))
	for i := range matches {
		matches[i] = m
		matches[i].element = 1 + i
	}
	return matches
}

// perMethod returns a match for each method in the file of one whose rule is about Members, or else the match itself.
func perMethod(m match) (matches []match) {
	if !m.rule.Members {
		return []match{m}
	}
	for i := range m.site.file.Decls {
		if d := &m.site.file.Decls[i]; d.Kind == domain.KindMethod {
			m.site.Site = &domain.Site{Form: domain.Derivation, Span: d.NameSpan, Line: d.Line, From: int32(i), Subject: int32(i)}
			matches = append(matches, m)
		}
	}
	return matches
}

// definition is a name in one of the tables that rows Define.
type definition struct{ table, name string }

// define fills the tables from the matches whose rules define something.
func (j *joiner) define(all []match) {
	j.defined = map[definition][]*value{}
	for _, m := range all {
		if m.rule.Defines == "" {
			continue
		}
		a := j.applied(m, m.choices)
		if v := a.operand(m.rule.Handler); v != nil && a.applies() {
			for _, key := range a.operand(m.rule.Key).leaves() {
				at := definition{m.rule.Defines, j.spelled(key).string()}
				j.defined[at] = append(j.defined[at], v)
			}
		}
	}
}

// lookUp returns what a name stands for in a table, or else the name itself. It may have arguments after a colon.
func (j *joiner) lookUp(table string, v *value, depth int) *value {
	name, _, _ := strings.Cut(j.spelled(v).string(), ":")
	values := j.defined[definition{table, name}]
	if values == nil || depth == 0 || name == hole {
		return v
	}
	var found []*value
	for _, v := range listOf(values, nil).leaves() {
		if v.form == text {
			v = j.lookUp(table, v, depth-1)
		}
		found = append(found, v)
	}
	if len(found) == 1 {
		return found[0]
	}
	return listOf(found, nil)
}

// later returns the arguments of the call of some name that follows in a chain, or "true" if it has none. It may give nil.
func (j *joiner) later(v *value, name string) *value {
	if v.made == nil || v.made.term == 0 {
		return nil
	}
	f := v.made.file
	if f.followers == nil {
		f.followers = map[domain.TermID]domain.TermID{}
		for id, t := range f.Terms {
			if t.Op == domain.TermCall && f.Terms[t.X].Op == domain.TermMember {
				f.followers[f.Terms[t.X].X] = domain.TermID(id)
			}
		}
	}
	for id := f.followers[v.made.term]; id != 0; id = f.followers[id] {
		switch t := &f.Terms[id]; {
		case f.Terms[t.X].Name != name:
		case len(t.Args) == 0:
			return textOf("true")
		default:
			return j.items(f, t.Args, v.made.scope)
		}
	}
	return nil
}

// guards returns the middleware that a handler's class, or one that it derives from, puts on it.
func (j *joiner) guards(handler *value) (passages []passage) {
	class := handler.symbol
	if handler.receiver != nil && handler.receiver.symbol.ok() {
		class = handler.receiver.symbol
	}
	if !class.isType() {
		return nil
	}
	name := handler.symbol.get().Name
	for _, ancestor := range j.ancestry(class).classes {
		for _, w := range j.wraps[identity{file: ancestor.file, decl: ancestor.decl}] {
			if (w.only == nil || slices.Contains(w.only, name)) && !slices.Contains(w.except, name) {
				passages = append(w.passages(), passages...)
			}
		}
	}
	return passages
}
