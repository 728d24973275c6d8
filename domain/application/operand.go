package application

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// applied is a rule at one call.
type applied struct {
	*joiner
	rule *framework.Rule
	call *call
}

func (a *applied) applies() bool {
	return (a.rule.If == nil || a.operand(a.rule.If).holds()) && (a.rule.Unless == nil || !a.operand(a.rule.Unless).holds())
}

// operand returns the value of an operand, or nil if it is absent.
func (a *applied) operand(o framework.Operand) *value {
	var joined *value
	for _, part := range o {
		var v *value
		if part.Choices == nil {
			v = textOf(part.Text)
		} else {
			v = a.selector(part.Choices)
		}
		if v == nil || len(o) == 1 {
			return v
		}
		if kind := a.rule.Offers + a.rule.Asks; kind == framework.Event || kind == framework.Job {
			v = v.each(a.spelled)
		}
		if v.form == list {
			v = orUnknown(anyOf(v.leaves()...))
		}
		if joined == nil {
			joined = textOf("")
		}
		joined = concat(joined, v)
	}
	return joined
}

// spelled is the text that a symbol or an object is as a key.
func (j *joiner) spelled(v *value) *value {
	switch {
	case v.form == declared, v.form == instance:
		return textOf(v.symbol.qualified())
	case v.form == library:
		return textOf(v.text)
	case v.made != nil:
		if holder := v.made.file.holder(v.made.term); holder.ok() {
			return textOf(holder.qualified())
		}
	case v.form == unknown && v.place.decl > 0:
		return textOf(symbol{v.place.file, v.place.decl}.qualified())
	}
	return v
}

func (a *applied) selector(choices []framework.Choice) *value {
	for _, c := range choices {
		v := a.head(c)
		for _, step := range c.Steps {
			if whole, ok := a.wholeStep(v, step); ok {
				v = whole
			} else if step.Filter == "has" || step.Filter == "join" || v != nil && v.form == list && slices.Contains(listFilters, step.Filter) {
				v = a.listStep(v, step)
			} else {
				v = v.each(func(v *value) *value { return a.step(v, step) })
			}
		}
		if v != nil && v.form != nothing {
			return v
		}
	}
	return nil
}

func (a *applied) head(choice framework.Choice) *value {
	c := a.call
	switch head := choice.Head; head {
	case "":
		return textOf(choice.Text)
	case "$self":
		return a.receiver(c)
	case "$result":
		return a.product(c)
	case "$member":
		if form := a.callee(c).form; (form == unknown || form == either) && c.term != 0 {
			if callee := &c.file.Terms[c.file.Terms[c.term].X]; callee.Op == domain.TermMember { // its name does not depend on its receiver
				return textOf(callee.Name)
			}
		}
		return a.step(a.callee(c), framework.Step{Filter: "name"})
	case "$subject":
		return a.subject(c)
	case "$class":
		return a.class()
	case "$caller":
		return &value{form: declared, symbol: a.call.around()}
	case "$block":
		return a.block(c, maxChoices)
	case "$each":
		return c.element
	case "$file":
		return &value{form: declared, symbol: symbol{file: c.file}}
	case "$root":
		return &value{form: root}
	default:
		return a.argument(head)
	}
}

func (a *applied) class() *value {
	if class := a.call.substitute.class; class.ok() {
		return &value{form: declared, symbol: class}
	}
	y := a.call.around()
	if a.call.site != nil && a.call.site.Subject != 0 {
		y.decl = a.call.site.Subject
	}
	for ; y.decl != 0; y = y.parent() {
		if y.isType() {
			return &value{form: declared, symbol: y}
		}
	}
	return nil
}

func (a *applied) isPassedOn(v *value) bool {
	return v.need != nil && v.need.term != 0 && v.place.term == v.need.term && v.place.file.Terms[v.place.term].Op == domain.TermRest
}

func (a *applied) argument(head string) *value {
	if head == "" || head[0] != '-' && (head[0] < '0' || head[0] > '9') {
		v := a.labelled(a.call, head)
		if v == nil && !a.call.isPlain() { // arguments that a wrapper passes on whole may hold it
			args := a.arguments(a.call).items
			if i := slices.IndexFunc(args, a.isPassedOn); i >= 0 {
				a.wanted = args[i].need
			}
		}
		return v
	}
	first, last, ranges := strings.Cut(head, "..")
	n, _ := strconv.Atoi(first)
	if !ranges {
		return a.nth(a.call, n)
	}
	items, end := a.arguments(a.call).positional(), 0
	if last != "" {
		end, _ = strconv.Atoi(last)
	}
	if end += len(items); n < 0 || n >= end {
		return nil
	}
	return listOf(items[n:end], nil)
}
