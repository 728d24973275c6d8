package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Inspection is why a use is bound as it is, which its references do not keep.
type Inspection struct {
	// Receivers are the repository's types, modules and packages in which the name was looked for.
	Receivers []domain.SymbolID
	// Open is set if the name was also looked for in something whose members are not all known.
	Open bool
	// Offered is set if a receiver has the name, be it only as an import, or if the prelude declares it.
	Offered bool
	// OnType is set if a receiver is a type, and no value of it.
	OnType bool

	// Callees are all the functions among which a call chooses.
	Callees []*facts.Decl
	// Rejected is set if they are chosen by the types of the arguments, and none takes those.
	Rejected bool
	// Passed holds, for each argument, its type and the type of the parameter that takes it, where both are known.
	Passed [][2]domain.SymbolID
}

// Inspector evaluates single uses of one file again. It is not safe for concurrent use.
type Inspector struct{ s *Session }

// Inspector returns one for a file of the world.
func (r *Resolver) Inspector(f *facts.File) Inspector {
	rules := r.families[f.Family]
	if rules == nil {
		return Inspector{}
	}
	return Inspector{r.sessionAt(rules, f)}
}

// Inspect explains a use. A receiver that has one of the catchAlls, as Python's __getattr__, is open.
func (i Inspector) Inspect(use *facts.Use, catchAlls []string) (Inspection, error) {
	s := i.s
	if s == nil || use.Expr == 0 {
		return Inspection{Open: true}, nil
	}
	file, head := Symbol{s.home, 0}, use.Expr
	call := file.Expr(head)
	called := use.Role == domain.RoleCall && call.Op.IsCall()
	if called {
		head = call.X
	}
	for called && file.Expr(head).Op == facts.OpApply {
		head = file.Expr(head).X
	}
	// Each family has expressions of its own for members, and all end in a search that can be watched.
	type search struct {
		receiver *Value
		space    facts.Space
	}
	var searches []search
	s.watch = func(receiver *Value, name string, space facts.Space) {
		if name == use.Name && receiver.Form != Union {
			searches = append(searches, search{receiver, space})
		}
	}
	clear(s.homeValues)
	meanings := s.Refer(file, head).Options()
	s.watch = nil
	var found Inspection
	for _, in := range searches {
		s.inspectReceiver(&found, in.receiver, use.Name, in.space, catchAlls)
	}
	for _, v := range meanings {
		if found.Offered = found.Offered || v.Form == Declared; called && v.Form == Declared {
			if d := v.Symbol().Decl(); d.Kind == domain.KindField && d.Flags.Has(facts.Hidden) { // it only passes a function on
				v = s.Read(v)
			}
			s.inspectCall(&found, v, call)
		}
	}
	return found, s.err
}

func (s *Session) inspectReceiver(found *Inspection, v *Value, name string, space facts.Space, catchAlls []string) {
	switch {
	case v.Form == Package:
		found.Receivers = append(found.Receivers, domain.PackageID(v.Dir))
	case len(v.Symbols) == 0 || v.Symbol().Builtin():
		found.Open = true
		return
	default:
		found.Receivers = append(found.Receivers, v.Symbol().ID())
	}
	found.Offered = found.Offered || s.Find(v, name, space) != nil || v.Form == Declared && v.Symbol().id == 0 &&
		slices.ContainsFunc(v.Symbol().Outline().Bindings, func(b facts.Binding) bool { return b.Name == name && b.In == 0 && b.Reach&facts.Outside != 0 })
	if v.isType() {
		v, found.OnType = s.Instance(v), true
	}
	switch {
	case v.Form == Package, v.Form == Declared && isModule(v.Symbol().Decl().Kind):
	case v.Form != Instance, slices.ContainsFunc(s.Ancestors(v), func(a *Value) bool {
		return a.Form != Instance || a.isVariable() || a.Symbol().Builtin() && !s.isMarker(a)
	}):
		found.Open = true
	}
	for _, catchAll := range catchAlls {
		if has := s.Find(v, catchAll, 0); has != nil && (has.Form != Declared || !has.Symbol().Builtin()) {
			found.Open = true
		}
	}
}

func (s *Session) inspectCall(found *Inspection, callee *Value, call *facts.Expr) {
	file := Symbol{s.home, 0}
	if callee.isType() && (call.Op == facts.OpNew || !callee.isFunction()) {
		instance := s.Instance(callee)
		if ancestors := s.Ancestors(instance); callee.super && len(ancestors) > 1 {
			instance = ancestors[1]
		}
		callee, found.OnType = s.rules.Initializers(s, instance, file, call.Args), false
	}
	if callee == nil || !callee.isFunction() {
		return
	}
	args := callee.given(s.arguments(file, call.Args))
	for _, f := range callee.Symbols {
		if !f.Builtin() || f.Decl().Kind != domain.KindConstructor { // the root's takes anything
			found.Callees = append(found.Callees, f.Decl())
		}
	}
	found.Rejected = s.rules.Overloads == BestFit && len(s.best(callee.Symbols, callee, args)) == 0
	for n, arg := range args {
		if p := paramFor(callee.Symbol().Decl().Params, args, n); p != nil {
			if given, wanted := s.valueOf(arg), s.Eval(callee.Symbol(), p.Type); given.Form == Instance && wanted.Form == Instance {
				found.Passed = append(found.Passed, [...]domain.SymbolID{given.Symbol().ID(), wanted.Symbol().ID()})
			}
		}
	}
}

// LibraryNames returns the names that the prelude of a family declares, at any depth.
func (r *Resolver) LibraryNames(family string) map[string]bool {
	names := map[string]bool{}
	if rules := r.families[family]; rules != nil {
		for _, module := range preludeOf(rules.Rules).modules {
			for i := range module.Decls {
				names[module.Decls[i].Name] = true
			}
		}
	}
	return names
}
