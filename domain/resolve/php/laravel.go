package php

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

const (
	facade = "Illuminate.Support.Facades.Facade"
	// builder is the library's type of a query, whose one argument is its model.
	builder = "Illuminate.Database.Eloquent.Builder"
)

var (
	models = strings.Fields(`Illuminate.Database.Eloquent.Model Illuminate.Foundation.Auth.User
		Illuminate.Database.Eloquent.Relations.Pivot Illuminate.Database.Eloquent.Relations.MorphPivot`)
	// A query's methods that give the query again, and those that give one of its models. So do all that start with "where" or "orWhere".
	narrowing = strings.Fields(`query newQuery with withCount without has doesntHave select addSelect distinct join leftJoin orderBy orderByDesc
		latest oldest groupBy limit take skip when withTrashed onlyTrashed withoutGlobalScopes withoutGlobalScope`)
	finding = strings.Fields("first firstOrFail firstOrNew firstOrCreate firstWhere updateOrCreate create forceCreate find findOrFail sole")
)

// MissingMember finds the methods that Laravel forwards: from a facade to the class behind it, and from a model or its query to a scope.
func (hooks) MissingMember(s *resolve.Session, _ *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if space != facts.Methods {
		return nil
	}
	if receiver.Form == resolve.External && receiver.Name == builder && len(receiver.Args) > 0 {
		return onQuery(s, receiver.Arg(0), name)
	}
	if receiver.Form == resolve.Declared && receiver.Symbol().Decl().Kind.IsType() {
		receiver = s.Instance(receiver)
	}
	if isClosed(s, receiver) {
		return resolve.Unknown // a subtype has it
	}
	if receiver.Form != resolve.Instance {
		return nil
	}
	for _, a := range s.Ancestors(receiver) {
		switch {
		case a.Form != resolve.External:
		case slices.Contains(models, a.Name):
			return onQuery(s, receiver, name)
		case a.Name == facade:
			if accessor := s.Find(receiver, "getFacadeAccessor", facts.Methods); accessor != nil {
				return s.Find(s.Call(accessor), name, space)
			}
		}
	}
	return nil
}

func onQuery(s *resolve.Session, model *resolve.Value, name string) *resolve.Value {
	if model.Form != resolve.Instance {
		return nil
	}
	if scope := s.Find(model, "scope"+strings.ToUpper(name[:1])+name[1:], facts.Methods); scope != nil {
		return scope
	}
	switch {
	case slices.Contains(narrowing, name), strings.HasPrefix(name, "where"), strings.HasPrefix(name, "orWhere"):
		return resolve.FuncOf(s.Builtin(builder, model))
	case slices.Contains(finding, name):
		return resolve.FuncOf(model)
	}
	return nil
}
