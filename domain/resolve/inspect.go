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
	// Bases are the libraries' types that they inherit from. Open is set if the name was also looked for in something else that is not all known.
	Bases []domain.SymbolID
	Open  bool
	// Offered is set if a receiver has the name, be it only as an import, or if the prelude declares it.
	Offered bool
	// OnType is set if a receiver is a type, and no value of it. InModule is set if one is a module or a package.
	OnType, InModule bool
	// Type is that of the use's value, and Results are those that the function around it gives. Any may be empty.
	Type    domain.SymbolID
	Results []domain.SymbolID
	// Expected is, for the key of a literal, the type that is asked for there by its name alone, and not as in Partial<T>.
	Expected domain.SymbolID

	// Callees are all the functions among which a call chooses.
	Callees []*facts.Decl
	// Rejected is set if they are chosen by the types of the arguments, and none takes those.
	Rejected bool
	// Passed holds, for each argument, its type and the type of the parameter that takes it. Either may be empty.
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
	for i, in := range searches {
		// A family's rules may go on to ask the bases of a receiver, and the scopes around the use for an extension.
		if i == 0 || in.space != facts.Macros && !in.receiver.Is(s.rules.Root) && !slices.Contains(found.Bases, typeID(in.receiver)) {
			s.inspectReceiver(&found, in.receiver, use.Name, in.space, catchAlls)
		}
	}
	if called {
		for _, arg := range s.arguments(file, call.Args) {
			found.Passed = append(found.Passed, [2]domain.SymbolID{typeID(s.valueOf(arg))})
		}
	}
	s.inspectTypes(&found, use)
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
	if v.Form == Package || v.Form == Declared && isModule(v.Symbol().Decl().Kind) {
		found.InModule = true
	} else {
		for _, a := range s.Ancestors(v) {
			switch id := typeID(a); {
			case id == "" || a.isVariable():
				found.Open = true
			case a.Form == External || a.Symbol().Builtin() && !a.Is(s.rules.Root):
				found.Bases = append(found.Bases, id)
			}
		}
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
		if p := paramFor(callee.Symbol().Decl().Params, args, n); p != nil && len(args) == len(found.Passed) {
			found.Passed[n] = [...]domain.SymbolID{typeID(s.valueOf(arg)), typeID(s.Eval(callee.Symbol(), p.Type))}
		}
	}
}

// typeID names the type of a value, if that is known.
func typeID(v *Value) domain.SymbolID {
	switch {
	case v.Form == Instance:
		return v.Symbol().ID()
	case v.Form == External && v.Name != "":
		return domain.LibraryID(v.Name)
	}
	return ""
}

func (s *Session) inspectTypes(found *Inspection, use *facts.Use) {
	file, around := Symbol{s.home, 0}, Symbol{s.home, use.From}
	value := s.Eval(file, use.Expr)
	if value.isType() {
		value = s.Instance(value)
	}
	results := s.Eval(around, around.Decl().Type)
	if found.Type = typeID(value); results.Form != Tuple {
		results = TupleOf(results)
	}
	for _, result := range results.Args {
		found.Results = append(found.Results, typeID(result))
	}
	if key := file.Expr(use.Expr); key.Op == facts.OpCustom && file.Expr(key.X).Op == facts.OpMember {
		found.Expected = s.written(file, file.Expr(key.X).X, maxNesting*4)
	}
}

// plainWrappers are the libraries' generic types that ask all of their argument.
var plainWrappers = []string{"Array", "ReadonlyArray", "Promise", "Awaited", "Readonly", "FC", "FunctionComponent"}

// written follows an expected type back to where it is written, and names it if nothing on the way may have made another of it.
func (s *Session) written(in Symbol, id facts.ExprID, depth int) domain.SymbolID {
	e := in.Expr(id)
	if depth--; depth < 0 {
		return ""
	}
	switch e.Op {
	case facts.OpInstance, facts.OpBuiltin:
		if len(e.Args) == 1 && (slices.Contains(plainWrappers, e.Name) || slices.Contains(plainWrappers, in.Expr(e.X).Name)) {
			return s.written(in, e.Args[0], depth)
		}
		return s.written(in, e.X, depth)
	case facts.OpCustom, facts.OpArgument:
		return s.written(in, e.X, depth)
	case facts.OpFirst:
		return s.written(in, e.Args[0], depth)
	case facts.OpObject:
		return in.At(facts.DeclID(e.N)).ID()
	case facts.OpExpected, facts.OpName, facts.OpMember, facts.OpDecl:
		n := 0 // a function that is only named is a component, which takes its properties first
		if e.Op == facts.OpExpected {
			id, n = e.X, int(e.N)
		}
		v := s.Refer(in, id)
		if v.Form != Declared || len(v.Symbols) > 1 || v.Symbol().Builtin() {
			return ""
		}
		switch y, d := v.Symbol(), v.Symbol().Decl(); {
		case n < len(d.Params):
			return s.written(y, d.Params[n].Type, depth)
		case e.Op == facts.OpExpected, d.IsFunction() && d.Kind.IsCallable(), d.Kind == domain.KindField && s.written(in, e.X, depth) == "":
		case d.Type != 0:
			return s.written(y, d.Type, depth)
		case d.Kind.IsType():
			return y.ID()
		}
	default:
	}
	return ""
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
