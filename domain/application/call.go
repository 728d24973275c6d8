package application

import (
	"cmp"
	"slices"
	"strconv"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// call is a call as it is made in one scope. Its parts are evaluated when they are first wanted.
type call struct {
	file  *file
	term  domain.TermID // 0 where the wiring does not have the call
	site  *domain.Site  // nil where it is no site
	scope *scope
	// opaque is set where the arguments are unknown, and not just absent.
	opaque bool
	// never is set on what stands for the call of a function that the application does not call.
	never bool

	callee, args *value
	substitute   substitute
	// passed is set where a framework makes the call. It is the framework call whose result is the one argument.
	passed *call
	// element is that of a rule's Each, and fields has those of its Fields that have been worked out.
	element *value
	fields  map[string]computed
	// given is the type of what the call passes to a function, which holds whether or not its callee is known.
	given string
}

func (j *joiner) call(f *file, term domain.TermID, s *scope) *call {
	return &call{file: f, term: term, site: f.sites[term], scope: s}
}

func (c *call) identity() identity {
	if c.term == 0 && c.site != nil {
		return identity{file: c.file, term: -1 - domain.TermID(c.site.Span.Start), decl: c.site.Subject}
	}
	return identity{file: c.file, term: c.term}
}

// context is the call that the function around a call is running for, if one has been chosen. It tells apart the objects of a factory.
func (c *call) context() identity {
	if c.term == 0 {
		return identity{}
	}
	if s := c.scope.running(function{symbol: symbol{c.file, c.file.Terms[c.term].N}}); s != nil && s.call != nil {
		return s.call.identity()
	}
	return identity{}
}

// iteration tells apart the objects that one call makes in a loop, such as a router for each module. A loop counts only if the
// call, or a call that led to it, takes a value from it.
func (c *call) iteration() (iteration int) {
	for s := c.scope; s != nil; s = s.up {
		if s.loop.file != nil && c.uses(s.loop, maxChoices) {
			iteration += (s.element + 1) * (int(s.loop.term)*maxLeaves + 1)
		}
	}
	return iteration
}

func (c *call) uses(loop identity, depth int) bool {
	if c.term == 0 || depth == 0 {
		return false
	}
	if c.file == loop.file && c.file.holdsTerm(c.term, loop.term, map[domain.TermID]bool{}) {
		return true
	}
	s := c.scope.running(function{symbol: symbol{c.file, c.file.Terms[c.term].N}})
	return s != nil && s.call != nil && s.call.uses(loop, depth-1)
}

func (j *joiner) callee(c *call) *value {
	if c.callee == nil {
		if c.callee = unknownValue; c.term != 0 {
			c.callee = j.eval(c.file, c.file.Terms[c.term].X, c.scope)
		}
	}
	return c.callee
}

// arguments returns those of a call as a list.
func (j *joiner) arguments(c *call) *value {
	if c.args != nil {
		return c.args
	}
	c.args = listOf(nil, nil)
	switch {
	case c.passed != nil:
		c.args = listOf([]*value{j.product(c.passed)}, nil)
	case c.site != nil && c.site.Form == domain.BareDecoration && j.callee(c).form == declared && j.rules(j.callee(c), c.file.table) == nil:
		c.args = listOf([]*value{j.subject(c)}, nil)
	case c.term != 0:
		c.args = j.items(c.file, c.file.Terms[c.term].Args, c.scope)
	}
	return c.args
}

// isPlain reports whether a call's arguments are those that are written, so that one can be evaluated without the others.
func (c *call) isPlain() bool {
	return c.args == nil && c.passed == nil && c.term != 0 && (c.site == nil || c.site.Form != domain.BareDecoration) && !c.spreads()
}

// labelled returns a call's argument with a name, or nil.
func (j *joiner) labelled(c *call, name string) *value {
	if name == "" {
		return nil
	}
	if !c.isPlain() {
		return j.arguments(c).field(name)
	}
	for _, id := range slices.Backward(c.file.Terms[c.term].Args) {
		if t := &c.file.Terms[id]; t.Op == domain.TermNamed && t.Name == name {
			return j.eval(c.file, id, c.scope)
		}
	}
	return nil
}

// nth returns one of a call's arguments that have no name, or nil. A negative position is from the end.
func (j *joiner) nth(c *call, n int) *value {
	if !c.isPlain() || n < 0 {
		return listOf(j.arguments(c).positional(), nil).at(strconv.Itoa(n))
	}
	for _, id := range c.file.Terms[c.term].Args {
		if t := &c.file.Terms[id]; t.Op != domain.TermNamed || t.Name == "" {
			if n--; n < 0 {
				return j.eval(c.file, id, c.scope)
			}
		}
	}
	return nil
}

// spreads reports whether a call may have more arguments than are written.
func (c *call) spreads() bool {
	return slices.ContainsFunc(c.file.Terms[c.term].Args, func(id domain.TermID) bool { return c.file.Terms[id].Op == domain.TermSpread })
}

// receiver returns what a call is made on, which for a construction is what it makes. It may give nil.
func (j *joiner) receiver(c *call) *value {
	return j.callee(c).each(func(callee *value) *value {
		if callee.form == declared && callee.symbol.isType() {
			return &value{form: instance, symbol: callee.symbol, made: c}
		}
		if callee.form == object {
			return callee
		}
		return callee.receiver
	})
}

// subject returns what a call decorates, or nil.
func (j *joiner) subject(c *call) *value {
	switch {
	case c.substitute.subject.ok():
		return j.read(c.substitute.subject, &value{form: declared, symbol: c.substitute.class}, c.scope)
	case c.site != nil && (c.site.Subject != 0 || c.site.Form == domain.Derivation):
		return j.read(symbol{c.file, c.site.Subject}, nil, c.scope)
	case c.term == 0:
		return nil
	case c.file.applied[c.term] != 0:
		return j.eval(c.file, c.file.applied[c.term], c.scope)
	}
	return j.subjectOf(function{symbol: symbol{c.file, c.file.Terms[c.term].N}}, c.scope)
}

// subjectOf returns what the call of a function decorates, for a function that wraps a decorator. It may give nil.
func (j *joiner) subjectOf(f function, s *scope) *value {
	if !f.get().IsFunction() || j.depth > maxDepth {
		return nil
	}
	switch running := s.running(f); {
	case running == nil:
		return &value{need: &need{function: f}}
	case running.call == nil:
		return nil
	default:
		j.depth++
		defer func() { j.depth-- }()
		return j.subject(running.call)
	}
}

// product is what a library's call makes, whatever it returns.
func (j *joiner) product(c *call) *value {
	callee := j.callee(c).options()[0]
	switch {
	case callee.form == declared && callee.symbol.isType():
		return j.receiver(c)
	case callee.form == library && callee.receiver != nil && slices.Contains(constructors, framework.LastWord(callee.text)):
		return callee.receiver
	}
	made := &value{form: object, text: cmp.Or(c.given, callee.text), made: c, via: c}
	if callee.form == object {
		made.text += "." + called
	}
	for _, rule := range j.rules(callee, c.file.table) {
		if rule.Type != "" {
			made.text = rule.Type
			break
		}
	}
	return made
}

// given returns what the first of some rules says that a call gives, or nil.
func (j *joiner) given(rules []*framework.Rule, c *call) *value {
	for _, rule := range rules {
		if rule.Type != "" {
			return j.product(c)
		}
		if a := (applied{joiner: j, rule: rule, call: c}); rule.Gives != nil && a.applies() {
			if v := a.operand(rule.Gives); v != nil {
				return v
			}
		}
	}
	return nil
}

// result returns what a call gives.
func (j *joiner) result(c *call) *value {
	return j.callee(c).each(func(callee *value) *value {
		c := &call{file: c.file, term: c.term, site: c.site, scope: c.scope, callee: callee}
		if v := j.given(j.rules(callee, c.file.table), c); v != nil {
			return v
		}
		switch {
		case callee.form == library, callee.form == object, callee.form == declared && callee.symbol.isType():
			made := *j.product(c)
			if callee.receiver != nil && made.form == object && made.made == c {
				made.receiver = callee.receiver
			}
			return &made
		case callee.form == declared, callee.form == lambda:
			return j.returned(callee, c)
		}
		return &value{via: c, need: callee.need}
	})
}

// body returns the function that a value is, and the term of its result.
func (j *joiner) body(callee *value) (function, domain.TermID) {
	if callee.form == lambda {
		return callee.function, callee.function.file.Lambdas[callee.function.lambda-1].Result
	}
	y := callee.symbol
	result := y.definition()
	if result != 0 && y.get().Kind.IsValue() && y.file.Terms[result].Op == domain.TermLambda {
		n := y.file.Terms[result].N
		return function{symbol{file: y.file}, n}, y.file.Lambdas[n-1].Result
	}
	return function{symbol: y}, result
}

// returned is what one of the repository's functions gives for a call.
func (j *joiner) returned(callee *value, c *call) *value {
	f, result := j.body(callee)
	if j.running[f] || result == 0 {
		return &value{via: c}
	}
	j.running[f] = true
	defer delete(j.running, f)
	around := c.scope
	if callee.scope != nil && (callee.form == lambda || callee.symbol.get().Flags.Has(facts.Local)) {
		around = callee.scope
	}
	return j.eval(f.file, result, &scope{up: around, function: f, call: c}).each(func(v *value) *value {
		given := *v
		if given.via, given.before = c, nil; v.via != nil {
			given.before = v
		}
		return &given
	})
}

// passedTo returns the arguments of a call, after what it is made on if the function takes that as its first parameter.
func (j *joiner) passedTo(f function, c *call) *value {
	args := j.arguments(c)
	if f.lambda != 0 || !f.isExtension() || c.passed != nil {
		return args
	}
	receiver := j.receiver(c)
	if receiver == nil && len(args.items) >= len(f.get().Params) || receiver != nil && receiver.form == declared && receiver.symbol == f.parent() {
		return args // it is called as a plain function
	}
	return spliced(listOf([]*value{orUnknown(receiver)}, nil), args)
}

func (y symbol) isExtension() bool {
	return len(y.get().Params) > 0 && y.get().Params[0].Mode&facts.Receiver != 0
}

// passedFor returns what a call gives for a parameter, or nil.
func (j *joiner) passedFor(f function, c *call, param *domain.Term) *value {
	if f.lambda == 0 && f.isExtension() {
		return j.passedTo(f, c).argument(int(param.N), param.Name)
	}
	if named := j.labelled(c, param.Name); named != nil {
		return named
	}
	return j.nth(c, int(param.N))
}
