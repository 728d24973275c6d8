package java

import (
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Fit implements resolve.OverloadRules.
func (Hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	return fits(s, param, arg), true
}

// SameParams implements resolve.OverloadRules.
func (Hooks) SameParams(s *resolve.Session, pair resolve.Override) bool { return s.SameErasures(pair) }

// Accessible leaves out another file's private functions, and those that are private to another package.
func (Hooks) Accessible(s *resolve.Session, f resolve.Symbol) bool {
	home, linking := s.Home()
	flags := f.Decl().Flags
	return !linking || f.File() == home || f.Builtin() || flags.Has(facts.Exported) ||
		!flags.Has(facts.Private) && f.Outline().Package == home.Outline().Package
}

// Widen gives the type that two arguments have in common.
func (Hooks) Widen(s *resolve.Session, earlier, arg *resolve.Value) *resolve.Value {
	if arg == resolve.Nothing || arg.Form == resolve.Func || s.Undecided(arg) || earlier.Equal(arg) {
		return earlier
	}
	return s.Common(earlier, arg)
}

// MergeResults leaves the type unknown where overloads disagree. Only one of
// them is meant, and a member that each result has would pass for certain.
func (Hooks) MergeResults(results *resolve.Value) *resolve.Value {
	if results.Form == resolve.Union && results.MayBeOurs() {
		return resolve.Unknown
	}
	return results
}
