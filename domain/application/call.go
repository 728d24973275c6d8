package application

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

	callee, args *value
	standIn      standIn
	// passed is set where a framework makes the call, to that of its own which is the one argument.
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

// turn tells apart the objects that a call makes for the elements of the loops that it, or a call that led to it, takes a value from.
func (c *call) turn() (turn int) {
	for s := c.scope; s != nil; s = s.up {
		if s.loop.file != nil && c.uses(s.loop, maxChoices) {
			turn += (s.element + 1) * (int(s.loop.term)*maxLeaves + 1)
		}
	}
	return turn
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
	case c.standIn.subject.ok():
		return j.read(c.standIn.subject, &value{form: declared, symbol: c.standIn.class}, c.scope)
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

// result returns what a call gives.
func (j *joiner) result(c *call) *value {
	return j.callee(c).each(func(callee *value) *value {
		c := &call{file: c.file, term: c.term, site: c.site, scope: c.scope, callee: callee}
		for _, rule := range j.rules(callee, c.file.table) {
			if rule.Type != "" {
				return j.product(c)
			}
			if a := (&applied{joiner: j, rule: rule, call: c}); rule.Gives != nil && a.applies() {
				if v := a.operand(rule.Gives); v != nil {
					return v
				}
			}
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

// callers returns the calls that a function may be running for.
func (j *joiner) callers(f function) []call {
	calls := slices.Clone(j.passes[f])
	y := f.symbol
	if f.lambda != 0 {
		for _, site := range f.file.invoking[f.lambda] {
			calls = append(calls, call{file: f.file, term: site.Term, site: site})
		}
		// A literal is called by the name of the variable that holds it.
		y.decl = f.file.Lambdas[f.lambda-1].Decl
		if held, _ := j.body(&value{form: declared, symbol: y}); held != f {
			return calls
		}
	}
	sites := j.mentions(y)
	if y.get().Kind == domain.KindMethod && !slices.ContainsFunc(sites, func(s placed) bool { return !s.file.Test }) {
		sites = slices.Concat(sites, j.dispatched(y))
	}
	if y.get().Kind == domain.KindConstructor {
		for _, class := range j.heirs(y.parent()) {
			if j.constructorOf(class) == y {
				made := j.mentions(class) // a construction names both, and only this has its arguments
				sites = slices.Concat(slices.DeleteFunc(slices.Clone(sites), func(s placed) bool {
					return s.Term == 0 && slices.ContainsFunc(made, func(m placed) bool { return m.file == s.file && m.Span == s.Span })
				}), made)
			}
		}
	}
	for _, s := range sites {
		if s.Form != domain.Assignment && s.Form != domain.Derivation && (s.file != y.file || s.From != y.decl) {
			calls = append(calls, call{file: s.file, term: s.Term, site: s.Site, opaque: s.Term == 0})
		}
	}
	return calls
}

// dispatched returns the calls that may get to a method through an interface: those of the abstract methods that are declared like it.
func (j *joiner) dispatched(method symbol) []placed {
	var sites []placed
	d := method.get()
	for _, y := range j.abstracts(d.Name) {
		if y != method && y.file.Family == method.file.Family &&
			slices.EqualFunc(y.get().Params, d.Params, func(p, q facts.Param) bool { return y.file.typeName(p.Type) == method.file.typeName(q.Type) }) {
			sites = append(sites, j.mentions(y)...)
		}
	}
	return sites
}

// abstracts returns the abstract methods of a name. It reads the links only of the files that have one.
func (j *joiner) abstracts(name string) []symbol {
	found, ok := j.abstract[name]
	if ok {
		return found
	}
	for _, path := range j.pathsWith(domain.NameKey(name)) {
		o := j.outline(path)
		for i := 1; i < len(o.Decls); i++ {
			if d := &o.Decls[i]; d.Flags.Has(facts.Abstract) && d.Name == name {
				found = append(found, symbol{j.file(path), int32(i)})
			}
		}
	}
	j.abstract[name] = found
	return found
}

// heirs returns a class and all that derive from it.
func (j *joiner) heirs(class symbol) []symbol {
	heirs, seen := []symbol{class}, map[symbol]bool{class: true}
	for i := 0; i < len(heirs); i++ {
		for _, m := range j.mentions(heirs[i]) {
			if heir := (symbol{m.file, m.Subject}); m.Form == domain.Derivation && !seen[heir] {
				heirs, seen[heir] = append(heirs, heir), true
			}
		}
	}
	return heirs
}

// maxWrappers bounds how many wrappers deep a handler is looked for.
const maxWrappers = 6

// functions returns the functions and classes that a value is or wraps, and what has to be chosen to know more of them.
func (j *joiner) functions(v *value, depth int) (found []*value, wanted *need) {
	for _, v := range v.leaves() {
		var inner []*value
		if depth > 0 && (v.form != declared || !v.symbol.isType()) {
			for _, c := range v.givers() {
				if inner = j.wrapped(c, depth-1); len(inner) > 0 {
					break
				}
			}
		}
		switch {
		case len(inner) > 0:
			found = append(found, inner...)
		case v.form == lambda, v.form == declared && v.symbol.decl != 0:
			found = append(found, v)
		case v.form == instance && j.callOperator(v.symbol).ok():
			found = append(found, &value{form: declared, symbol: j.callOperator(v.symbol), receiver: v})
		case v.form == instance, v.form == text && v.symbol.ok() && v.symbol.decl != 0:
			found = append(found, &value{form: declared, symbol: v.symbol})
		case v.form == object && v.receiver != nil && v.receiver.form == declared: // as a library's as_view makes of a class
			found = append(found, v.receiver)
		case v.via != nil && j.callee(v.via).form == declared: // it makes the handler, which is all that is known
			found = append(found, j.callee(v.via))
		case wanted == nil:
			wanted = v.need
		}
	}
	return found, wanted
}

// wrapped returns the functions in the last of a call's arguments that has any. An instance or a text there is a setting, and no handler.
func (j *joiner) wrapped(c *call, depth int) []*value {
	for _, arg := range slices.Backward(j.arguments(c).positional()) {
		arg = arg.each(func(v *value) *value {
			return onlyIf(v.form != text && (v.form != instance || j.callOperator(v.symbol).ok()) && (v.form != unknown || j.mayMakeHandler(v.via)), v)
		})
		found, _ := j.functions(arg, depth)
		// A library's object that one of the repository's functions has made, such as a database, is a setting too.
		if len(found) > 0 && (arg.form != object || arg.via == nil || found[0] != j.callee(arg.via)) {
			return found
		}
	}
	return nil
}

var handlerTypes = regexp.MustCompile(`^$|(?i)handle|func|call|middleware|view|^any$`)

// mayMakeHandler reports whether a call is known, and the type that it is declared to give, if any, is named like a handler's.
func (j *joiner) mayMakeHandler(c *call) bool {
	if c == nil {
		return false
	}
	y := j.callee(c).symbol
	return !y.ok() || y.file.Exprs[y.get().Type].Op == facts.OpFunc || handlerTypes.MatchString(y.file.typeName(y.get().Type))
}

// callOperator returns the method that runs when an instance of a class is called or serves a request, if it has one.
func (j *joiner) callOperator(class symbol) symbol {
	classes := j.ancestry(class).classes
	for _, name := range strings.Fields("__call__ ServeHTTP __invoke call") {
		if y := inherited(classes, name); y.ok() {
			return y
		}
	}
	for _, f := range j.filesWith(domain.NameKey("ServeHTTP")) { // Go's methods may be in any file of the package
		f.indexDecls()
		for _, class := range classes {
			if id, ok := f.children[child{owner: class.get().Name, name: "ServeHTTP"}]; ok && f.Package == class.file.Package {
				return symbol{f, id}
			}
		}
	}
	return symbol{}
}

// handlerOf describes a function or a class.
func handlerOf(v *value) Handler {
	if v.form == lambda {
		f := v.function.file
		l := &f.Lambdas[v.function.lambda-1]
		return Handler{ID: symbol{f, l.Decl}.id(), Site: Site{f.Path, l.Span, l.Line}, Anonymous: true}
	}
	y := v.symbol.shown()
	return Handler{ID: y.id(), Site: y.site()}
}
