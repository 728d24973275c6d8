package application

import (
	"cmp"
	"slices"

	"jarvis/domain/framework"
)

// block returns the value that a framework passes to the nearest function around a call, as a group of routes does to its closure.
// Where the enclosing functions are passed nothing, the search goes on at their caller. It ends with the file.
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
	if !known && j.spend() {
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
		if c.fields[name] = field; j.fuel < 0 {
			delete(c.fields, name)
		}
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
