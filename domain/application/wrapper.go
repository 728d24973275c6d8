package application

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// producers returns the calls that have given a value, from the outermost in. Any of them may wrap what it is given.
func (v *value) producers() []*call {
	var calls []*call
	for at := v; at != nil && at.via != nil; at = at.before {
		calls = append(calls, at.via)
	}
	if v.form == instance && v.made != nil && v.via != v.made {
		calls = append(calls, v.made)
	}
	return calls
}

// holdsQuery asks whether the instances of a class hold a library's type.
type holdsQuery struct {
	class symbol
	held  string
}

// holds returns the value of one of some types that v is or wraps, or nil: the router in logging(auth(router)), or in a field of a
// type that serves requests. A class whose fields took long to search and held none is not searched again for those types.
func (a *applied) holds(v *value, types []string, depth int) (held *value) {
	question := holdsQuery{v.symbol, types[0]}
	if !a.spend() || v.form == instance && a.holdsNothing[question] {
		return nil
	}
	if before := a.spent; v.form == instance {
		defer func() {
			a.holdsNothing[question] = a.holdsNothing[question] || held == nil && a.spent-before > maxCalleeSteps/2
		}()
	}
	if slices.ContainsFunc(types, func(kind string) bool { return a.is(v, kind) }) && v.form != instance {
		return v
	}
	if v.form == library && v.receiver != nil && framework.LastWord(v.text) == "ServeHTTP" { // the method stands for its router
		return v.receiver.each(func(v *value) *value { return a.holds(v, types, depth-1) })
	}
	within := func(inner *value) bool {
		if inner == nil || depth == 0 || inner.form == instance && v.form != instance && !a.callOperator(inner.symbol).ok() && len(a.ancestry(inner.symbol).libraries) == 0 {
			return false
		}
		held = inner.each(func(v *value) *value { return a.holds(v, types, depth-1) })
		return held != nil
	}
	// Its own fields come first: the arguments of its constructor may be all the services of the application.
	if v.form == instance {
		serves := a.callOperator(v.symbol).ok()
		for _, field := range v.symbol.fields() {
			if (serves || field.get().Flags.Has(facts.Embedded)) && within(a.own(v, field.get().Name, a.call.scope)) {
				return held
			}
		}
	}
	for _, c := range v.producers() {
		if (v.form != instance || c != v.made) && slices.ContainsFunc(a.arguments(c).items, within) {
			return held
		}
	}
	return nil
}

// wrappers returns the repository's functions that a handler or a router has been passed through.
func (a *applied) wrappers(v *value, depth int) []*value {
	var found []*value
	for _, c := range v.producers() {
		for _, arg := range a.arguments(c).positional() {
			if depth == 0 || !a.spend() || !a.mayServe(arg) {
				continue
			}
			if callee := a.callee(c); callee.form == lambda || callee.form == declared && !callee.symbol.isType() {
				found = append(found, callee)
			}
			for _, option := range arg.options() {
				found = append(found, a.wrappers(option, depth-1)...)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// mayServe reports whether an argument is a function, an instance that serves requests, or a router that is an application.
func (a *applied) mayServe(arg *value) bool {
	return slices.ContainsFunc(arg.options(), func(v *value) bool {
		switch v.form {
		case lambda:
			return true
		case declared:
			return v.symbol.get().IsFunction()
		case instance:
			return a.callOperator(v.symbol).ok() || v.made != nil && len(a.wrapped(v.made, maxWrappers)) > 0
		case object:
			return v.made != nil && (len(a.wrapped(v.made, maxWrappers)) > 0 ||
				slices.ContainsFunc(a.rules(a.callee(v.made), v.made.file.table), func(r *framework.Rule) bool { return r.Mounts != nil }))
		default:
			return false
		}
	})
}

// chained returns what the nearest call of some names has made in a chain of calls, as uri does in builder().uri(path).header(name, value). It may give nil.
func (a *applied) chained(v *value, names string) *value {
	for depth := 0; v != nil && v.form == object && v.made != nil && depth < maxDepth; depth++ {
		callee := a.callee(v.made)
		if slices.Contains(strings.Fields(names), framework.LastWord(callee.text)) {
			return v
		}
		if v = callee.receiver; v != nil && v.form == either {
			return v.each(func(v *value) *value { return a.chained(v, names) })
		}
	}
	if v != nil && v.need != nil {
		a.wanted = v.need
	}
	return nil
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

// maxWrappers bounds how many wrappers deep a handler is looked for.
const maxWrappers = 6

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

// functions returns the functions and classes that a value is or wraps, and what has to be chosen to know more of them.
func (j *joiner) functions(v *value, depth int) (found []*value, wanted *need) {
	for _, v := range v.leaves() {
		var inner []*value
		if depth > 0 && (v.form != declared || !v.symbol.isType()) && (v.via == nil || j.spend()) {
			for _, c := range v.producers() {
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
