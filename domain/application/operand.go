package application

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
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
	if class := a.call.standIn.class; class.ok() {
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

func joinItems(v, between *value) *value {
	if v.form != list {
		return v.vague()
	}
	joined := textOf("")
	for i, item := range v.items {
		if i > 0 {
			joined = concat(joined, between)
		}
		joined = concat(joined, item)
	}
	return joined
}

func onlyIf(condition bool, v *value) *value {
	if !condition {
		return nil
	}
	return v
}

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

func (a *applied) textStep(v *value, step framework.Step) *value {
	s := v.text
	switch step.Filter {
	case "route":
		s = nameStart + s + nameEnd
	case "regex":
		s = pathOfRegexp(s)
	case "format":
		return a.formatted(v, step.Argument)
	case "split":
		var items []*value
		for part := range strings.SplitSeq(s, step.Argument) {
			items = append(items, &value{form: text, text: part, need: v.need})
		}
		return listOf(items, nil)
	case "trim":
		s = strings.TrimSuffix(s, step.Argument)
	case "trimstart":
		s = strings.TrimPrefix(s, step.Argument)
	case "replace":
		from, to, _ := strings.Cut(step.Argument, " ")
		s = strings.ReplaceAll(s, from, to)
	case "find":
		if !step.Pattern.MatchString(s) {
			return nil
		}
		s = step.Pattern.FindString(s)
	case "matches":
		var all []*value
		for _, part := range step.Pattern.FindAllString(s, -1) {
			all = append(all, textOf(part))
		}
		return anyOf(all...)
	case "blank":
		s = step.Pattern.ReplaceAllString(s, hole)
	case "optional":
		var paths []*value
		for _, p := range withOptionalParts(s) {
			paths = append(paths, &value{form: text, text: p, need: v.need})
		}
		return anyOf(paths...)
	case "where":
		s = constrainedBy(s, a.selector([]framework.Choice{*step.Choice}))
	case "singular":
		if s = singularOf(s); s == v.text {
			return nil
		}
	case "plural":
		s = pluralOf(s)
	case "snake":
		s = snakeCase(s)
	case "folders":
		s = urlOfFolders(s)
	case "library":
		return &value{form: library, text: s}
	case "beside":
		s = path.Join(path.Dir(a.call.file.Path), s)
	case "lower":
		s = strings.ToLower(s)
	case "upper":
		s = strings.ToUpper(s)
	}
	return &value{form: text, text: s, need: v.need}
}

var placeholder = regexp.MustCompile(`%%|\{\{|\}\}|%(?:\((\w+)\))?[-+#\d.]*[a-zA-Z]|\{(\w*)[^{}]*\}`)

// formatted fills a text's placeholders from the call's other arguments: those that start with a mark, if one is given.
func (a *applied) formatted(format *value, mark string) *value {
	args := a.arguments(a.call)
	items := args.positional()
	if i := slices.Index(items, format); i >= 0 {
		items = items[i+1:]
	}
	if len(items) == 1 && items[0].form == list {
		args, items = items[0], items[0].positional()
	}
	joined, done, next := &value{form: text, need: format.need}, 0, 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(format.text, -1) {
		whole, name := format.text[m[0]:m[1]], format.text[max(m[2], m[4], 0):max(m[3], m[5], 0)]
		filling := args.field(name)
		n, err := strconv.Atoi(name)
		switch {
		case !strings.HasPrefix(whole, mark):
			filling = textOf(whole)
		case whole[0] == whole[1]:
			filling = textOf(whole[:1])
		case err == nil && n < len(items):
			filling = items[n]
		case name == "" || filling == nil:
			if filling = nil; next < len(items) {
				filling, next = items[next], next+1
			}
		}
		joined, done = concat(concat(joined, textOf(format.text[done:m[0]])), orUnknown(filling)), m[1]
	}
	return concat(joined, textOf(format.text[done:]))
}

func (a *applied) argument(head string) *value {
	if head[0] != '-' && (head[0] < '0' || head[0] > '9') {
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
