package application

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// ancestry is a class with all that it derives from, nearest first.
type ancestry struct {
	classes   []symbol
	libraries []string
}

func (j *joiner) ancestry(class symbol) *ancestry {
	a := j.ancestries[class]
	if a != nil {
		return a
	}
	a = &ancestry{classes: []symbol{class}}
	j.ancestries[class] = a
	for _, s := range class.file.about[class.decl] {
		if s.Form != domain.Derivation {
			continue
		}
		base := class.file.Terms[class.file.Terms[s.Term].X].Symbol
		if name, isLibrary := base.Library(); isLibrary {
			a.libraries = domain.AppendNew(a.libraries, name)
		} else if y := j.symbol(base); y.ok() {
			above := j.ancestry(y)
			a.classes, a.libraries = domain.AppendNew(a.classes, above.classes...), domain.AppendNew(a.libraries, above.libraries...)
		}
	}
	return a
}

// inherited returns the nearest member of a name that any of some classes declares.
func inherited(classes []symbol, name string) symbol {
	for _, class := range classes {
		if y := class.child(name); y.ok() {
			return y
		}
	}
	return symbol{}
}

func (j *joiner) constructorOf(class symbol) symbol {
	return inherited(j.ancestry(class).classes, constructor)
}

func (j *joiner) memberTerm(f *file, t *domain.Term, s *scope) *value {
	super := f.Terms[t.X].Op == domain.TermSuper
	return j.eval(f, t.X, s).each(func(x *value) *value {
		v := j.literalField(x, t.Symbol)
		if v != nil {
			return v
		}
		if super {
			v = j.property(j.fromBases(x, symbol{f, f.Terms[f.Terms[t.X].X].N}, t.Name, f.table), f)
		} else {
			v = j.property(j.member(x, t.Name, f.table, s), f)
		}
		if v != nil && v.need != nil && v.need.function.isConstructor() && x.form == instance && x.need != nil {
			v = v.each(func(v *value) *value { // which object it is tells more than which construction made any
				copied := *v
				copied.need = x.need
				return &copied
			})
		}
		if x.form == list && v == nothingValue && t.Symbol != "" {
			if y := j.symbol(t.Symbol); y.ok() && y.get().Kind.IsCallable() { // a method of the record's type
				v = nil
			}
		}
		_, boundToLibrary := t.Symbol.Library()
		switch {
		case v != nil && (v.form != library || t.Symbol == "" || boundToLibrary && j.rules(v, f.table) != nil):
			return v
		case v != nil && boundToLibrary && j.rules(&value{form: library, text: string(t.Symbol[len("lib:"):])}, f.table) == nil:
			return v
		case t.Symbol != "":
			if v = orUnknown(j.bound(t.Symbol, x, s)); x.form == unknown && (isOpaque(v) || v.form == text) || x.form == list {
				return v.needing(x.need)
			}
			return v
		}
		return &value{receiver: x, need: x.need}
	})
}

// literalField returns a field to which only the literals of its type give a value, where x tells more of it than its name does. It may give nil.
func (j *joiner) literalField(x *value, field domain.SymbolID) *value {
	if x.form == instance && x.made != nil && !j.constructorOf(x.symbol).ok() {
		if c := x.made; c.isPlain() && slices.ContainsFunc(c.file.Terms[c.term].Args, func(id domain.TermID) bool { return c.file.Terms[id].Op == domain.TermNamed }) {
			return nil
		}
		x = j.arguments(x.made)
	}
	if x.form == list && x.labels != nil || x.form != list && x.need == nil {
		return nil
	}
	y := j.symbol(field)
	if !y.ok() || y.get().Kind != domain.KindField || y.definition() != 0 {
		return nil
	}
	if x.form == list { // it has the fields in order
		if fields := y.parent().fields(); len(fields) == len(x.items) && slices.Contains(fields, y) {
			return x.items[slices.Index(fields, y)]
		}
		return nil
	}
	// A router or a client is most often the same in all instances. Anything else depends on which one x is.
	if j.constructorOf(y.parent()).ok() || slices.ContainsFunc(j.held(y, nil).options(), func(v *value) bool { return v.form == object }) {
		return nil
	}
	return x.vague()
}

// property gives the value of a library's member that is read, where a row says what that is. The member may be nil.
func (j *joiner) property(member *value, f *file) *value {
	if member == nil || member.form != library || f.table == nil {
		return member
	}
	dot := strings.LastIndexByte(member.text, '.')
	for _, owner := range j.aliases(member.text[:max(dot, 0)], f.table) {
		if v := j.given(f.table.Reads[owner], &call{file: f, callee: member}); v != nil {
			return v
		}
	}
	return member
}

// member returns x.name by what x is known to be, or nil.
func (j *joiner) member(x *value, name string, table *framework.Table, s *scope) *value {
	switch x.form {
	case text:
		if name == "value" { // of an enum's member
			return x
		}
		return &value{form: library, text: "text." + name, receiver: x}
	case list:
		if v := x.field(name); v != nil {
			return v
		}
		v := &value{form: library, text: "list." + name, receiver: x, need: firstNeed(x.positional()...)}
		if x.isClosed() && j.rules(v, table) == nil {
			return nothingValue
		}
		return v
	case nothing:
		return x
	case library, object:
		return &value{form: library, text: x.text + "." + name, receiver: x}
	case declared, instance:
		if v := j.own(x, name, s); v != nil {
			return v
		}
		// A module that any file can open may be a library's, to which the repository only adds.
		if d := x.symbol.get(); table != nil && x.form == declared && (d.Kind == domain.KindModule || d.Kind == domain.KindInterface && d.Flags.Has(facts.Merges)) {
			if known, _ := table.Knows(d.Name); known && j.ancestry(x.symbol).libraries == nil {
				return &value{form: library, text: x.symbol.qualified() + "." + name}
			}
		}
		if x.symbol.isType() {
			return j.fromBases(x, x.symbol, name, table)
		}
		return j.fromDecorators(x, name)
	default:
		return nil
	}
}

// own returns a member that the repository gives to a module, a class or an instance, or nil.
func (j *joiner) own(x *value, name string, s *scope) *value {
	y := inherited(j.ancestry(x.symbol).classes, name)
	if x.form == instance && x.made != nil && (!y.ok() || y.get().Kind.IsValue()) && !j.constructorOf(x.symbol).ok() {
		if given := j.labelled(x.made, name); given != nil { // a class whose constructor is made of its fields
			return given
		}
	}
	if !y.ok() {
		return nil
	}
	return j.read(y, x, s)
}

// fromBases returns a member that a class has from a library's: from the first that the rows know it of. It may give nil.
func (j *joiner) fromBases(x *value, class symbol, name string, table *framework.Table) *value {
	var first *value
	for _, base := range j.ancestry(class).libraries {
		v := &value{form: library, text: base + "." + name, receiver: x}
		if j.rules(v, table) != nil {
			if field := inherited(j.ancestry(class).classes, framework.LastWord(base)); field.ok() && field.get().Flags.Has(facts.Embedded) {
				v.receiver = j.own(x, field.get().Name, nil)
			}
			return v
		}
		if first == nil {
			first = v
		}
	}
	return first
}

// fromDecorators returns a member that a function has since a library's decorator has put an object in its place, or nil.
func (j *joiner) fromDecorators(x *value, name string) *value {
	f := x.symbol.file
	for _, site := range f.about[x.symbol.decl] {
		if made := j.eval(f, site.Term, nil); made.form == object {
			if v := (&value{form: library, text: made.text + "." + name, receiver: x}); j.rules(v, f.table) != nil {
				return v
			}
		}
	}
	return nil
}

// constructors are the names by which a class calls the constructor of its base.
var constructors = []string{"__init__", "constructor", "__construct", "initialize"}

// The members that run when an object is called, and when it is indexed.
const (
	called    = "()"
	subscript = "__getitem__"
)

// rules returns the rules that are about a call of a value.
func (j *joiner) rules(callee *value, table *framework.Table) []*framework.Rule {
	if table == nil {
		return nil
	}
	switch callee.form {
	case library:
		if dot := strings.LastIndexByte(callee.text, '.'); dot > 0 && slices.Contains(constructors, callee.text[dot+1:]) {
			return j.rulesOn(callee.text[:dot], table)
		}
		return j.rulesOn(callee.text, table)
	case object:
		return j.rulesOn(callee.text+"."+called, table)
	case declared:
		var rules []*framework.Rule
		if known, _ := table.Knows(callee.symbol.get().Name); known {
			rules = slices.Concat(j.rulesOn(callee.symbol.qualified(), table), j.rulesOn(string(callee.symbol.id()), table))
		}
		if callee.symbol.isType() && !j.constructorOf(callee.symbol).ok() {
			for _, base := range j.ancestry(callee.symbol).libraries {
				rules = slices.Concat(rules, j.rulesOn(base, table))
			}
		}
		return rules
	default:
		return nil
	}
}

type tableName struct {
	table *framework.Table
	name  string
}

func (j *joiner) rulesOn(name string, table *framework.Table) []*framework.Rule {
	rules, ok := j.ruled[tableName{table, name}]
	if !ok {
		for _, alias := range j.aliases(name, table) {
			rules = domain.AppendNew(rules, table.On[alias]...)
		}
		if rules == nil {
			rules = table.ForOthers(name)
		}
		j.ruled[tableName{table, name}] = rules
	}
	return rules
}

// aliases is Table.Aliases, remembered.
func (j *joiner) aliases(name string, table *framework.Table) []string {
	names, ok := j.aliased[tableName{table, name}]
	if !ok {
		names = table.Aliases(name)
		j.aliased[tableName{table, name}] = names
	}
	return names
}
