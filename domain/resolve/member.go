package resolve

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

func holdsMembers(kind domain.Kind) bool { return kind.IsType() || kind == domain.KindObject }

// Member returns what receiver.name refers to, or Unknown.
func (s *Session) Member(receiver *Value, name string, space facts.Space) *Value {
	return s.member(s.home, s.Read(receiver), name, space)
}

// Find is Member without guesses and without NameRules.MissingMember: nil unless the receiver has the member.
func (s *Session) Find(receiver *Value, name string, space facts.Space) *Value {
	return s.find(s.home, s.Read(receiver), name, space)
}

func (s *Session) member(from *unit, receiver *Value, name string, space facts.Space) *Value {
	if receiver.Form != Union {
		if v := s.find(from, receiver, name, space); v != nil {
			return v
		}
		return s.missing(from, receiver, name, space)
	}
	// An option that lacks the member is not the one that the code means.
	var found, guessed []*Value
	for _, option := range receiver.Args {
		if v := s.find(from, option, name, space); v != nil || option == Unknown {
			found = append(found, orUnknown(v))
		} else {
			guessed = append(guessed, s.missing(from, option, name, space))
		}
	}
	if len(found) > 0 {
		guessed = slices.DeleteFunc(guessed, func(v *Value) bool { return v.Form != Declared })
	}
	return UnionOf(append(found, guessed...)...)
}

func (s *Session) find(from *unit, receiver *Value, name string, space facts.Space) *Value {
	if s.watch != nil {
		s.watch(receiver, name, space)
	}
	switch receiver.Form {
	case Union:
		return receiver.Each(func(option *Value) *Value { return s.find(from, option, name, space) })
	case Package:
		if found := s.inPackage(from, receiver.Name, "", name, space); len(found) > 0 {
			return Declaration(found...)
		}
	case Declared:
		return s.inDeclared(from, receiver, name, space)
	case Instance, External, Tuple:
		return s.inType(from, receiver, name, space, false)
	default:
	}
	return nil
}

// inDeclared looks among a module's names or a type's static members.
func (s *Session) inDeclared(from *unit, v *Value, name string, space facts.Space) *Value {
	for _, y := range v.Symbols {
		if holdsMembers(y.Decl().Kind) {
			continue
		}
		if found := s.own(y, name, space, byName); found != nil {
			return found
		}
		if isModule(y.Decl().Kind) {
			if found := new(starSearch).search(s, y, name, space, byName); found != nil {
				return found
			}
		}
	}
	if !v.isType() {
		return nil
	}
	return s.Instance(v).Each(func(instance *Value) *Value {
		if instance.Form == Declared {
			return nil
		}
		if v.super && instance.Form == Instance {
			instance = sealed(Value{Form: Instance, Symbols: instance.Symbols, Args: instance.Args, self: true, super: true})
		}
		return s.inType(from, instance, name, space, true)
	})
}

func (v *Value) isType() bool {
	return v.Form == Declared && slices.ContainsFunc(v.Symbols, func(y Symbol) bool { return holdsMembers(y.Decl().Kind) })
}

// inType finds the nearest members of a name, or with BestFit all the methods of it.
func (s *Session) inType(from *unit, receiver *Value, name string, space facts.Space, static bool) *Value {
	var (
		found []Symbol
		e     *env
	)
	// A type's bases may name its own member types, so these are found without its lineage.
	if space == facts.Types && s.rules.Members == MembersEverywhere && receiver.Form == Instance && !receiver.super {
		if own, _ := s.declaredIn(from, ancestor{Value: receiver}, name, space); len(own) > 0 {
			return Declaration(own...)
		}
	}
	for i, a := range s.lineage(receiver) {
		if i == 0 && receiver.super {
			continue
		}
		members, extensions := s.declaredIn(from, a, name, space)
		if i > 0 {
			members = slices.DeleteFunc(members, func(y Symbol) bool { return y.Decl().Flags.Has(facts.Private) })
		}
		if s.rules.SeparateStatics {
			members = slices.DeleteFunc(members, func(y Symbol) bool { return y.Decl().Flags.Has(facts.Static) != static })
		}
		if len(members) == 0 {
			continue
		}
		if e == nil {
			e = &env{self: receiver.actual()}
		}
		s.bindAncestor(e, s.seenFrom(receiver, a.Value), extensions)
		if found = append(found, members...); s.rules.Overloads != BestFit || !found[0].Decl().Kind.IsCallable() {
			break
		}
	}
	if len(found) == 0 {
		return nil
	}
	if s.rules.Overloads != BestFit {
		found = prefer(found, func(y Symbol) bool { return y.Decl().Flags.Has(facts.Static) == static })
	}
	return &Value{Form: Declared, Symbols: found, env: e}
}

// actual is the receiver that `super` stands for.
func (v *Value) actual() *Value {
	if !v.super {
		return v
	}
	whole := *v
	whole.super = false
	return &whole
}

// prefer keeps the items that pass the test, or all if none does.
func prefer[T any](items []T, test func(T) bool) []T {
	if len(items) < 2 || !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// declaredIn returns the members of a name that one type has without
// inheritance, and the extension blocks that any of them are in.
func (s *Session) declaredIn(from *unit, a ancestor, name string, space facts.Space) (members, extensions []Symbol) {
	if a.Form == Instance {
		y := a.Symbol()
		members = s.children(y, name, space)
		if d := y.Decl(); s.rules.Structural && !a.bare && d.Parent == 0 && !d.Flags.Has(facts.Local|facts.Hidden) &&
			(len(members) == 0 || name == anyMember) {
			members = append(members, s.inPackage(from, y.unit.Package, d.Name, name, space)...)
		}
	}
	if s.rules.Extensions == NoExtensions {
		return members, nil
	}
	for _, block := range s.extensionsAdding(a.Value, name) {
		if in := block.unit.symbols(s.entry(block, name).decls, space); len(in) > 0 {
			members, extensions = append(members, in...), append(extensions, block)
		}
	}
	// What a type has by itself hides what it has for the sake of an interface.
	return prefer(members, func(y Symbol) bool {
		holder := y.Parent().Decl()
		return name == anyMember || s.rules.Extensions == Reopens || holder.Kind != domain.KindExtension || len(holder.Bases) == 0
	}), extensions
}

func (s *Session) bindAncestor(e *env, instance *Value, extensions []Symbol) {
	if instance.Form == Instance {
		s.bindArgs(e, instance.Symbol(), instance.Args)
	}
	for _, block := range extensions {
		s.infer(e, s.Eval(block, block.Decl().Type), instance, maxNesting)
	}
}

// InExtension returns the members of a name in one extension block, as members of receiver, or nil.
func (s *Session) InExtension(block Symbol, receiver *Value, name string, space facts.Space) *Value {
	members := block.unit.symbols(s.entry(block, name).decls, space)
	if len(members) == 0 {
		return nil
	}
	e := &env{self: receiver}
	s.bindAncestor(e, receiver, []Symbol{block})
	return &Value{Form: Declared, Symbols: members, env: e}
}

// missing gives a meaning to a member that was not found.
func (s *Session) missing(from *unit, receiver *Value, name string, space facts.Space) *Value {
	if receiver == Unknown || receiver == Nothing {
		return Unknown
	}
	var asker *facts.Outline
	if from != nil {
		asker = &from.Outline
	}
	if v := s.deeper(func() *Value { return s.rules.MissingMember(s, asker, receiver, name, space) }); v != nil {
		return v
	}
	switch {
	case receiver.Form == Package:
		return Unknown
	case receiver.Form == Func, receiver.Form == Tuple:
		return someLibrary
	case receiver.isType():
		return s.Instance(receiver).Each(func(instance *Value) *Value { return s.inherited(instance, name) })
	case receiver.Form != Declared:
		return s.inherited(receiver, name)
	case receiver.Symbol().Builtin():
		return s.libraryMember(receiver, name)
	case isModule(receiver.Symbol().Decl().Kind):
		var stars starSearch
		stars.search(s, receiver.Symbol(), name, space, byName)
		return orUnknown(stars.fallback(s, name))
	}
	return Unknown
}

// inherited gives a missing member to the library that the receiver's type is from or extends.
func (s *Session) inherited(receiver *Value, name string) *Value {
	ancestors := s.Ancestors(receiver)
	if slices.Contains(ancestors, Unknown) {
		return Unknown
	}
	for i, a := range ancestors {
		if a.Form == External || a.Form == Instance && a.Symbol().Builtin() && !a.isVariable() && (i == 0 || !s.isMarker(a)) {
			return s.libraryMember(a, name)
		}
	}
	return Unknown
}

// isMarker reports whether an ancestor from the prelude is known to add no unlisted members.
func (s *Session) isMarker(a *Value) bool {
	return a.Is(s.rules.Root) || a.Symbol().Decl().Kind == domain.KindInterface && s.rules.Members != MembersEverywhere
}

// libraryMember names a member of a library's module, type or value. It keeps
// the type arguments, as a sign that it may yield something of ours.
func (s *Session) libraryMember(of *Value, name string) *Value {
	owner := of.Name
	if len(of.Symbols) > 0 {
		owner = of.Symbol().libraryName()
	}
	if owner == "" {
		return sealed(Value{Form: External, Args: of.Args})
	}
	if module := s.Library(owner + "." + name); module.Form == Declared {
		return module
	}
	return sealed(Value{Form: External, Name: owner + "." + name, Args: of.Args})
}
