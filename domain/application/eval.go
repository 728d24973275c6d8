package application

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// scope says which call each function is running for, and which element each loop is at. Nil says nothing.
type scope struct {
	up *scope
	// One of these is set:
	function function
	loop     identity
	self     *value // whose field is being read

	call    *call // of function; nil where it is known to have no caller
	element int   // of loop

	values map[identity]*value
}

func (s *scope) running(f function) *scope {
	for s != nil && s.function != f {
		s = s.up
	}
	return s
}

// The bounds on one evaluation: how deep it goes, and how many terms it takes. Past either it is out of fuel, and keeps nothing.
const (
	maxDepth     = 400
	maxSteps     = 20_000
	maxExhausted = 10
)

// spend takes the fuel for one step, and reports whether there was any.
func (j *joiner) spend() bool {
	if j.fuel < 0 {
		return false
	}
	if j.fuel, j.spent = j.fuel-1, j.spent+1; j.fuel < 0 || j.depth > maxDepth {
		j.fuel = -1
	}
	return j.fuel >= 0
}

// refuel starts an evaluation. Once many have run out, the code has values that hold each other without end, and each gets less.
func (j *joiner) refuel() {
	if j.fuel < 0 {
		j.exhausted++
	}
	if j.fuel = maxSteps; j.exhausted > maxExhausted {
		j.fuel = maxCalleeSteps
	}
}

// eval returns the value of a term, which is never nil.
func (j *joiner) eval(f *file, id domain.TermID, s *scope) *value {
	if id == 0 {
		return unknownValue
	}
	at := identity{file: f, term: id}
	known := f.values[id]
	if s != nil {
		known = s.values[at]
	}
	if known != nil {
		return known
	}
	if !j.spend() {
		return unknownValue
	}
	s.keep(at, unknownValue) // what a cycle sees
	j.depth++
	v := orUnknown(j.compute(f, id, s))
	j.depth--
	s.keep(at, onlyIf(j.fuel >= 0, v))
	return v
}

// keep remembers the value of a term in a scope, which may be nil.
func (s *scope) keep(term identity, v *value) {
	switch {
	case s == nil:
		term.file.values[term.term] = v
	case s.values == nil:
		s.values = map[identity]*value{term: v}
	default:
		s.values[term] = v
	}
}

func (j *joiner) evalAll(f *file, ids []domain.TermID, s *scope) []*value {
	values := make([]*value, len(ids))
	for i, id := range ids {
		values[i] = j.eval(f, id, s)
	}
	return values
}

func (j *joiner) compute(f *file, id domain.TermID, s *scope) *value {
	switch t := &f.Terms[id]; t.Op {
	case domain.TermNothing:
		return nothingValue
	case domain.TermText:
		return &value{form: text, text: t.Name, atom: t.N != 0, symbol: j.symbol(f.Terms[t.X].Symbol)}
	case domain.TermJoin:
		return j.joined(j.evalAll(f, t.Args, s))
	case domain.TermList:
		return j.items(f, t.Args, s)
	case domain.TermNamed, domain.TermSpread:
		return j.eval(f, t.X, s)
	case domain.TermEither:
		return anyOf(j.evalAll(f, t.Args, s)...)
	case domain.TermFirst:
		return j.firstKnown(f, t.Args, s)
	case domain.TermElement:
		return j.element(f, id, s)
	case domain.TermIndex:
		return j.index(j.eval(f, t.X, s), j.eval(f, t.Args[0], s), f, s)
	case domain.TermParam, domain.TermRest:
		return j.parameter(f, id, s)
	case domain.TermSelf, domain.TermSuper:
		return j.self(f, id, s)
	case domain.TermSymbol:
		return j.bound(t.Symbol, nil, s)
	case domain.TermDecl:
		return j.read(symbol{f, t.N}, nil, s)
	case domain.TermInstance:
		return j.typed(j.eval(f, t.X, s), t.Symbol)
	case domain.TermMember:
		return j.memberTerm(f, t, s)
	case domain.TermCall:
		return j.result(j.call(f, id, s))
	case domain.TermLambda:
		return &value{form: lambda, function: function{symbol{file: f}, t.N}, scope: s}
	default:
		return nil
	}
}

func (j *joiner) joined(parts []*value) *value {
	if len(parts) == 0 {
		return textOf("")
	}
	joined := parts[0]
	if len(parts) == 1 {
		return concat(textOf(""), joined)
	}
	for _, part := range parts[1:] {
		joined = concat(joined, part)
	}
	return joined
}

// items evaluates the elements of a list or the arguments of a call.
func (j *joiner) items(f *file, ids []domain.TermID, s *scope) *value {
	items, labels := make([]*value, 0, len(ids)), make([]string, 0, len(ids))
	for _, id := range ids {
		v, t := j.eval(f, id, s), &f.Terms[id]
		switch t.Op {
		case domain.TermNamed:
			items, labels = append(items, v), append(labels, t.Name)
		case domain.TermSpread:
			all := spliced(slices.DeleteFunc(slices.Clone(v.options()), func(v *value) bool { return v.form == nothing })...)
			items, labels = append(items, all.items...), append(labels, all.labels...)
			labels = append(labels, make([]string, len(items)-len(labels))...)
		default:
			items, labels = append(items, v), append(labels, "")
		}
	}
	return listOf(items, labels)
}

// elements returns what a loop over a value takes in turn. It reports false if the value is no list.
func elements(v *value) (all []*value, ok bool) {
	for _, option := range v.options() {
		ok = ok || option.form == list
		if option.form != list {
			all = append(all, option.vague())
		}
		for i, item := range option.items {
			if option.labels != nil {
				item = listOf([]*value{textOf(option.labels[i]), item}, nil)
			}
			all = append(all, item)
		}
	}
	return all, ok
}

func (j *joiner) element(f *file, id domain.TermID, s *scope) *value {
	over := j.eval(f, f.Terms[id].X, s)
	all, ok := elements(over)
	if !ok {
		return over.vague()
	}
	for at := s; at != nil; at = at.up {
		if at.loop == (identity{file: f, term: id}) && at.element < len(all) {
			return all[at.element]
		}
	}
	return &value{need: &need{function: function{symbol: symbol{file: f}}, term: id, loop: true}}
}

func (j *joiner) index(x, key *value, f *file, s *scope) *value {
	return x.each(func(x *value) *value {
		return key.each(func(key *value) *value {
			if v := x.at(key.string()); v != nil {
				return v
			}
			if x.form == library || x.form == object {
				c := &call{file: f, callee: j.member(x, subscript, f.table, s), args: listOf([]*value{key}, nil)}
				if v := j.given(j.rules(c.callee, f.table), c); v != nil {
					return v
				}
			}
			if x.form != list && x.form != text && key.form == text && !strings.Contains(key.text, hole) { // a member by its name
				if v := j.member(x, key.text, f.table, s); v != nil && (v.form != library || j.rules(v, f.table) != nil) {
					return v
				}
			}
			return &value{need: firstNeed(key, x)}
		})
	})
}

// at returns the item of a list with a label or a position, or nil.
func (v *value) at(key string) *value {
	if v.form != list {
		return nil
	}
	n, err := strconv.Atoi(key)
	if err != nil || v.labels != nil {
		return v.field(key)
	}
	if n < 0 {
		n += len(v.items)
	}
	if n < 0 || n >= len(v.items) {
		return nil
	}
	return v.items[n]
}

// owner is the function of a parameter.
func (f *file) owner(param *domain.Term) function {
	if t := &f.Terms[param.X]; t.Op == domain.TermLambda {
		return function{symbol{file: f}, t.N}
	}
	return function{symbol: symbol{f, f.Terms[param.X].N}}
}

func (j *joiner) parameter(f *file, id domain.TermID, s *scope) *value {
	t := &f.Terms[id]
	owner, place := f.owner(t), identity{file: f, term: id}
	c, chosen := j.caller(owner, s)
	if !chosen {
		return &value{place: place, need: &need{function: owner, term: id}}
	}
	var given *value
	switch {
	case c != nil && c.never:
		return omittedValue
	case c == nil && t.N == 0 && owner.lambda == 0 && owner.get().Flags.Has(facts.Local):
		// A function that is made only to be returned is most often a decorator.
		given = j.subjectOf(function{symbol: owner.parent()}, s)
	case c == nil:
	case t.Op == domain.TermRest:
		return j.passedTo(owner, c).rest(int(t.N), t.Name != "", owner)
	case c.opaque:
		given = unknownValue
	default:
		given = j.passedFor(owner, c, t)
	}
	if given == nil && len(t.Args) > 0 {
		given = j.eval(f, t.Args[0], s)
	}
	if given == nil && c != nil && c.passed == nil && c.term != 0 && !c.spreads() {
		return omittedValue
	}
	if given == nil || given == unknownValue {
		return &value{place: place}
	}
	return given
}

// caller returns the call that a function is running for, if that has been chosen.
func (j *joiner) caller(f function, s *scope) (c *call, chosen bool) {
	for ; s != nil; s = s.up {
		if s.function == f {
			return s.call, true
		}
		if s.self != nil && s.self.made != nil && s.self.form == instance && j.constructorOf(s.self.symbol) == f.symbol {
			return s.self.made, true
		}
	}
	return nil, false
}

// positional returns the items of a list that have no label.
func (v *value) positional() []*value {
	if v.labels == nil {
		return v.items
	}
	var items []*value
	for i, item := range v.items {
		if v.labels[i] == "" {
			items = append(items, item)
		}
	}
	return items
}

// argument picks from a call's arguments that for a parameter, or nil.
func (v *value) argument(n int, name string) *value {
	if named := v.field(name); named != nil && name != "" {
		return named
	}
	if items := v.positional(); n < len(items) {
		return items[n]
	}
	return nil
}

// rest picks from a call's arguments those from n on, or the named ones that no parameter of f takes.
func (v *value) rest(n int, named bool, f function) *value {
	if !named {
		items := v.positional()
		return listOf(items[min(n, len(items)):], nil)
	}
	var items []*value
	var labels []string
	for i, label := range v.labels {
		if label != "" && !slices.ContainsFunc(f.get().Params, func(p facts.Param) bool { return p.Name == label }) {
			items, labels = append(items, v.items[i]), append(labels, label)
		}
	}
	return listOf(items, labels)
}

func (j *joiner) self(f *file, id domain.TermID, s *scope) *value {
	t := &f.Terms[id]
	class, member := symbol{f, f.Terms[t.X].N}, function{symbol: symbol{f, t.N}}
	if member.get().Flags.Has(facts.Callable) { // a field that holds a function literal
		member, _ = j.body(&value{form: declared, symbol: member.symbol})
	}
	if f.Terms[t.X].Op != domain.TermDecl { // the type may be in another file
		if class = j.symbol(f.Terms[t.X].Symbol); !class.ok() {
			return nil
		}
	}
	for ; s != nil; s = s.up {
		switch {
		case s.self != nil && (f.Terms[t.X].Op == domain.TermDecl || s.self.symbol == class):
			return s.self
		case s.function != member:
			continue
		case s.call != nil:
			if receiver := j.receiver(s.call); receiver != nil && (receiver.form == list || receiver.symbol.ok() && receiver.symbol.get().Kind != domain.KindInterface) {
				return receiver
			} else if receiver != nil && receiver.form == unknown && receiver.need != nil {
				return &value{form: instance, symbol: class, need: receiver.need}
			}
		}
		return &value{form: instance, symbol: class}
	}
	return &value{form: instance, symbol: class, need: &need{function: member, term: id}}
}

// typed gives a value the type that linking found for it, unless more is known.
func (j *joiner) typed(v *value, t domain.SymbolID) *value {
	if v.form != unknown {
		return v
	}
	typed := *v
	if name, isLibrary := t.Library(); isLibrary {
		typed.form, typed.text = object, name
	} else if typed.symbol = j.symbol(t); typed.symbol.ok() {
		typed.form = instance
	}
	return &typed
}

// bound returns the value of what a name or a member is bound to.
func (j *joiner) bound(id domain.SymbolID, receiver *value, s *scope) *value {
	if name, isLibrary := id.Library(); isLibrary {
		return &value{form: library, text: name, receiver: receiver}
	}
	if y := j.symbol(id); y.ok() {
		return j.read(y, receiver, s)
	}
	return nil
}

// read returns what a variable or a field holds, or else the declaration itself.
func (j *joiner) read(y symbol, receiver *value, s *scope) *value {
	d := y.get()
	if !d.Kind.IsValue() || d.Flags.Has(facts.Callable) {
		return &value{form: declared, symbol: y, receiver: receiver, scope: s}
	}
	if receiver != nil && receiver.form == instance && (receiver.made != nil || receiver.symbol != y.parent()) {
		if j.reading[y] > 2 {
			return unknownValue
		}
		j.reading[y]++
		defer func() { j.reading[y]-- }()
		return j.held(y, &scope{up: s, self: receiver})
	}
	v := j.held(y, nil)
	if v.need != nil && s != nil {
		v = j.held(y, s)
	}
	return v
}

// maxStores bounds the assignments to one variable that are followed. The value of one with more is unknown.
const maxStores = 12

// held is any of the values that a variable is given.
func (j *joiner) held(y symbol, s *scope) *value {
	values := []*value{j.eval(y.file, y.definition(), s)}
	stores := j.stores(y)
	if len(stores) > maxStores {
		// The first tells whether it is a client or a router, though not which.
		v := &value{place: identity{file: y.file, decl: y.decl}}
		if first := j.eval(stores[0].file, stores[0].file.Terms[stores[0].Term].Args[0], nil); first.form == object {
			v.form, v.text = object, first.text
		}
		return v
	}
	for _, m := range stores {
		// A prefix or another setting that a test tries out is not the application's.
		if v := j.eval(m.file, m.file.Terms[m.Term].Args[0], s); v.form != text || !m.inTest() || (placed{&domain.Site{From: y.decl}, y.file}).inTest() {
			values = append(values, v)
		}
	}
	if v := anyOf(slices.DeleteFunc(values, func(v *value) bool { return v == unknownValue })...); v != nil {
		return v
	}
	return &value{place: identity{file: y.file, decl: y.decl}}
}

// firstKnown is the first of some options that is known. A library's value gives way to a text. An option before it may yet turn
// out to be known. If it is not, the text is only assumed, unless it is the default of an environment variable.
func (j *joiner) firstKnown(f *file, ids []domain.TermID, s *scope) *value {
	var skipped []*value
	sure := true
	for i, id := range ids {
		v := j.eval(f, id, s)
		isVariable := j.isVariable(v, f.table)
		switch {
		case v.form == unknown, v.form == nothing,
			(v.form == library || isVariable) && i < len(ids)-1 && j.eval(f, ids[len(ids)-1], s).form == text:
			skipped, sure = append(skipped, v), sure && (v.form == nothing || isVariable)
		case v.form == text && !sure && f.Terms[id].Op != domain.TermElement: // before a loop's element there is only its type
			return v.doubted().needing(firstNeed(skipped...))
		case v.form == text, v.form == list:
			return v.needing(firstNeed(skipped...))
		default:
			return v
		}
	}
	if !slices.ContainsFunc(skipped, isOpaque) {
		return nothingValue
	}
	return &value{need: firstNeed(skipped...)}
}

// isVariable reports whether a value is that of an environment variable.
func (j *joiner) isVariable(v *value, table *framework.Table) bool {
	var rules []*framework.Rule
	switch {
	case table == nil:
	case v.form == library:
		rules = table.Reads[v.text[:max(strings.LastIndexByte(v.text, '.'), 0)]]
	case v.form == object && v.made != nil:
		rules = j.rules(j.callee(v.made), v.made.file.table)
	}
	return slices.ContainsFunc(rules, func(r *framework.Rule) bool { return r.Asks == framework.Variable })
}
