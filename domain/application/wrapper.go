package application

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// givers returns the calls that have given a value, from the outermost in. Any of them may wrap what it is given.
func (v *value) givers() []*call {
	var calls []*call
	for at := v; at != nil && at.via != nil; at = at.before {
		calls = append(calls, at.via)
	}
	if v.form == instance && v.made != nil && v.via != v.made {
		calls = append(calls, v.made)
	}
	return calls
}

// holds returns what a value is or wraps of some types, or nil: the router in logging(auth(router)), or in a field of a type that serves requests.
func (a *applied) holds(v *value, types []string, depth int) *value {
	if slices.ContainsFunc(types, func(kind string) bool { return a.is(v, kind) }) && v.form != instance {
		return v
	}
	if v.form == library && v.receiver != nil && framework.LastWord(v.text) == "ServeHTTP" { // the method stands for its router
		return v.receiver.each(func(v *value) *value { return a.holds(v, types, depth-1) })
	}
	var inside []*value
	for _, c := range v.givers() {
		if v.form != instance || c != v.made {
			inside = append(inside, a.arguments(c).items...)
		}
	}
	if v.form == instance {
		serves, class := a.callOperator(v.symbol).ok(), v.symbol
		for _, field := range class.fields() {
			if serves || field.get().Flags.Has(facts.Embedded) {
				inside = append(inside, a.own(v, field.get().Name, a.call.scope))
			}
		}
	}
	for i := 0; i < len(inside) && depth > 0; i++ {
		if inside[i] != nil && inside[i].form == instance && v.form != instance && !a.callOperator(inside[i].symbol).ok() && len(a.ancestry(inside[i].symbol).libraries) == 0 {
			continue
		}
		if found := inside[i].each(func(v *value) *value { return a.holds(v, types, depth-1) }); found != nil {
			return found
		}
	}
	return nil
}

// wrappers returns the repository's functions that a handler or a router has been passed through.
func (a *applied) wrappers(v *value, depth int) []*value {
	var found []*value
	for _, c := range v.givers() {
		for _, arg := range a.arguments(c).positional() {
			if depth == 0 || !a.mayServe(arg) {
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
