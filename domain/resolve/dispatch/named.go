package dispatch

import (
	"cmp"
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// ArgName returns the name under which argument i is passed, or "".
func (at *Site) ArgName(i int) string {
	if id := at.Args[i]; id != 0 && at.In.Expr(id).Op == facts.OpNamed {
		return at.In.Expr(id).Name
	}
	return ""
}

// covered narrows overloads, if it can, to those of which the arguments leave no
// required parameter out and give none twice. With names their number does not tell.
func (at *Site) covered(functions *resolve.Value) *resolve.Value {
	if len(functions.Symbols) < 2 || len(at.Args) == 0 || at.ArgName(len(at.Args)-1) == "" {
		return functions
	}
	return cmp.Or(Keep(functions, func(f resolve.Symbol) bool {
		params := f.Decl().Params
		if functions.Receiver != nil {
			params = params[min(1, len(params)):]
		}
		return at.covers(params)
	}), functions)
}

func isVariadic(p facts.Param) bool { return p.Mode&facts.Variadic != 0 }

func (at *Site) covers(params []facts.Param) bool {
	given := make([]bool, len(params))
	variadic := slices.IndexFunc(params, isVariadic)
	for i := range at.Args {
		place := i
		switch name := at.ArgName(i); {
		case name == resolve.Trailing:
			place = len(params) - 1
		case name != "":
			place = slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == name })
		case variadic >= 0 && i >= variadic:
			continue
		}
		if place < 0 || place >= len(params) || given[place] {
			return false
		}
		given[place] = true
	}
	for i, p := range params {
		if !given[i] && p.Mode&(facts.Optional|facts.Variadic) == 0 {
			return false
		}
	}
	return true
}
