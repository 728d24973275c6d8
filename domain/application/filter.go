package application

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

func (a *applied) step(v *value, step framework.Step) *value {
	switch {
	case step.Field != "":
		return a.field(v, step.Field)
	case v.form == list && (step.Filter != "member" || v.labels == nil):
		return v.mapped(func(item *value) *value { return a.step(item, step) })
	case v.form == nothing:
		return nil
	}
	switch step.Filter {
	case "name":
		return a.nameOf(v)
	case "type", "types":
		return a.typeOf(v, step.Filter == "types")
	case "param":
		return a.paramType(v, step.Argument)
	case "returns":
		return onlyIf(v.form == declared || v.form == lambda, a.result(&call{file: a.call.file, callee: v, opaque: true}))
	case "member":
		return a.selector([]framework.Choice{*step.Choice}).each(func(name *value) *value {
			if name.form == list {
				return name.mapped(func(name *value) *value { return a.field(v, name.string()) })
			}
			return a.field(v, name.string())
		})
	case "file":
		return a.fileAt(v)
	case "source":
		return onlyIf(v.symbol.ok(), &value{form: declared, symbol: symbol{file: v.symbol.file}})
	case "defined":
		return a.lookUp(step.Argument, v, maxWrappers)
	case "entry":
		return a.entry(step.Argument, v.string())
	case "then":
		return a.later(v, step.Argument)
	case "owner":
		for v.form == library && v.receiver != nil {
			v = v.receiver
		}
		return v
	case "constant":
		return a.constant(v.string(), step.Argument)
	case "marked":
		return a.marked(v, step.Names)
	case "signature":
		if v.form != declared {
			return nil
		}
		return textOf(v.symbol.get().Signature)
	case "symbol":
		return a.symbolOf(v)
	case "is":
		return onlyIf(slices.ContainsFunc(strings.Fields(step.Argument), func(kind string) bool { return a.is(v, kind) }), v)
	case "holds":
		return a.holds(v, strings.Fields(step.Argument), maxWrappers)
	case "wrappers":
		return listOf(a.wrappers(v, maxWrappers), nil)
	case "chain":
		return a.chained(v, step.Argument)
	case "keys", "values":
		return v.vague()
	}
	if v.form != text {
		return v.vague()
	}
	return a.textStep(v, step)
}

// listFilters are those that take a list whole. The others apply to each of its items.
var listFilters = []string{"keys", "values", "is"}

func (a *applied) listStep(v *value, step framework.Step) *value {
	switch {
	case v == nil:
		return nil
	case step.Filter == "has":
		wanted := strings.Fields(step.Argument)
		return onlyIf(slices.ContainsFunc(v.leaves(), func(item *value) bool { return slices.Contains(wanted, item.string()) }), v)
	case step.Filter == "join":
		return joinItems(v, textOf(step.Argument))
	case step.Filter == "keys":
		keys := make([]*value, len(v.labels))
		for i, label := range v.labels {
			keys[i] = textOf(label)
		}
		return listOf(keys, nil)
	case step.Filter == "values":
		return listOf(v.items, nil)
	}
	kinds := strings.Fields(step.Argument)
	return onlyIf(slices.Contains(kinds, "list") || slices.Contains(kinds, "unknown") && a.isUnknown(v), v)
}

// wholeStep applies the filters that take any value whole, and reports whether the step is one.
func (a *applied) wholeStep(v *value, step framework.Step) (*value, bool) {
	var items []*value
	switch step.Filter {
	case "last":
		return v.each(lastOf), true
	case "texts":
		items = slices.DeleteFunc(v.leaves(), func(v *value) bool { return v.form != text })
	case "fields":
		for _, option := range v.options() {
			for name := range strings.FieldsSeq(step.Argument) {
				if field := a.field(option, name); field != nil {
					items = append(items, field)
				}
			}
		}
	case "decorator":
		for _, option := range v.options() {
			if option.form != declared {
				continue
			}
			for _, site := range option.symbol.file.about[option.symbol.decl] {
				if made := a.eval(option.symbol.file, site.Term, nil); made.form == object && a.is(made, step.Argument) {
					items = append(items, made)
				}
			}
		}
	case "with":
		return v.each(func(v *value) *value {
			return spliced(append([]*value{v}, orUnknown(a.argument(step.Argument)).items...)...)
		}), true
	default:
		return nil, false
	}
	return onlyIf(len(items) > 0, listOf(items, nil)), true
}

func lastOf(v *value) *value {
	switch {
	case v.form != list:
		return v
	case len(v.items) == 0:
		return nil
	}
	return v.items[len(v.items)-1].each(lastOf)
}

// isUnknown reports whether a value, or the rest of a record, could not be worked out.
func (a *applied) isUnknown(v *value) bool {
	parts := []*value{v}
	if v.labels != nil {
		parts = v.positional()
	}
	if n := firstNeed(parts...); n != nil {
		a.wanted = n
	}
	return slices.ContainsFunc(parts, isOpaque)
}

// field is a step to a member. Of a library's base it finds only those that a row says it Has.
func (a *applied) field(v *value, name string) *value {
	switch v.form {
	case list:
		if v.at(name) == nil {
			a.isUnknown(v)
		}
		return v.at(name)
	case declared, instance:
		if own := a.own(v, name, a.call.scope); own != nil {
			return own
		}
		if slices.ContainsFunc(a.ancestry(v.symbol).libraries, func(base string) bool { return a.call.file.table.Has(base, name) }) {
			return &value{form: declared, symbol: v.symbol}
		}
	case object: // an argument that it was made with
		if v.made != nil {
			if field, ok := a.computedField(v.made, name); ok {
				return field
			}
			if n, err := strconv.Atoi(name); err == nil {
				return a.nth(v.made, n)
			}
			return a.labelled(v.made, name)
		}
	case unknown, library:
		a.wanted = cmp.Or(v.need, a.wanted)
	default:
	}
	return nil
}

func (a *applied) nameOf(v *value) *value {
	switch {
	case v.form == declared && v.symbol.decl == 0:
		return textOf(v.symbol.file.Path)
	case v.form == declared, v.form == instance:
		return textOf(v.symbol.get().Name)
	case v.form == library:
		return textOf(framework.LastWord(v.text))
	case v.form == object && v.made != nil && a.callee(v.made).form == library && len(a.wrapped(v.made, maxWrappers)) == 0 && v.receiver == nil:
		return a.nameOf(a.callee(v.made))
	case v.form == text:
		return v
	}
	if found, _ := a.functions(v, maxWrappers); len(found) > 0 && found[0].form == declared {
		return a.nameOf(found[0])
	}
	return v.vague()
}

// typeOf gives a class itself, and of what a library's member gives, the class that the chain of members starts at.
func (a *applied) typeOf(v *value, all bool) *value {
	for v.receiver != nil && (v.form == library || v.form == object) {
		v = v.receiver
	}
	if v.form == declared && v.symbol.decl == 0 && v.symbol.file.mainClass().ok() {
		v = &value{form: declared, symbol: v.symbol.file.mainClass()}
	}
	if v.form != instance && (v.form != declared || !v.symbol.isType()) {
		return v.vague()
	}
	classes := []symbol{v.symbol}
	if all {
		classes = a.ancestry(v.symbol).classes
	}
	options := make([]*value, len(classes))
	for i, class := range classes {
		options[i] = &value{form: declared, symbol: class}
	}
	return anyOf(options...)
}

// paramType is the class that a function's signature names for a parameter.
func (a *applied) paramType(v *value, position string) *value {
	n, _ := strconv.Atoi(position)
	if v.form != declared || n < -1 || n >= len(v.symbol.get().Params) {
		return nil
	}
	f := v.symbol.file
	e := &f.Exprs[v.symbol.get().Type]
	if n >= 0 {
		e = &f.Exprs[v.symbol.get().Params[n].Type]
	}
	for e.Name == "" && e.X != 0 {
		e = &f.Exprs[e.X]
	}
	for _, ref := range f.allRefs() {
		if y := ref.Target; ref.From == v.symbol.decl && (ref.Name == framework.LastWord(e.Name) || e.Op.RefersToDecl() && e.Name == "" && ref.Name == f.Decls[e.N].Name) {
			return a.bound(y, nil, nil)
		}
	}
	return unknownValue
}

func (a *applied) symbolOf(v *value) *value {
	switch {
	case v.form != text:
		return v
	case v.symbol.ok():
		return a.read(v.symbol, nil, nil)
	case strings.Contains(v.text, hole):
		return v.vague()
	}
	var options []*value
	for _, y := range a.named(v.text, a.call.file) {
		options = append(options, a.read(y, nil, nil))
	}
	return anyOf(options...)
}

func (a *applied) is(v *value, kind string) bool {
	switch {
	case kind == "text":
		return v.form == text
	case kind == "atom":
		return v.atom
	case kind == "test":
		return v.symbol.ok() && v.symbol.file.Test
	case kind == "unknown":
		return a.isUnknown(v)
	case kind == "class":
		return v.form == declared && v.symbol.isType()
	case kind == "abstract":
		return v.form == declared && v.symbol.get().Flags.Has(facts.Abstract)
	case kind == "module":
		return v.form == declared && v.symbol.decl == 0
	case kind == "function":
		return v.form == lambda || v.form == declared && v.symbol.get().IsFunction()
	case v.form == library, v.form == object:
		return slices.Contains(a.aliases(v.text, a.call.file.table), kind)
	case v.form == declared, v.form == instance:
		return slices.ContainsFunc(a.ancestry(v.symbol).libraries, func(base string) bool {
			return slices.Contains(a.aliases(base, a.call.file.table), kind)
		})
	case v.form == unknown:
		a.wanted = cmp.Or(v.need, a.wanted)
	}
	return false
}
