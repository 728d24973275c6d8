package python

import (
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// plainData reports whether a library's symbol never gives out anything of the repository's.
func plainData(name string) bool {
	module, _, _ := strings.Cut(name, ".")
	return name == "" || plainModules[module]
}

// IsClassName reports whether a name is spelled as those of classes are.
func IsClassName(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && unicode.IsUpper(rune(name[0])) && strings.ContainsFunc(name, unicode.IsLower)
}

// librarySymbol names a library's symbol. An unknown type argument is the
// resolver's sign that it may give out something of the repository's.
func librarySymbol(name string) *resolve.Value {
	v := &resolve.Value{Form: resolve.External, Name: name}
	if !plainData(name) {
		v.Args = []*resolve.Value{resolve.Unknown}
	}
	return v
}

func (hooks) Undeclared(_ *resolve.Session, _ resolve.Symbol, name string, _ facts.Space) *resolve.Value {
	if builtinNames[name] {
		return librarySymbol(name)
	}
	return nil
}

// libraryMember gives a meaning to a member that the repository does not declare.
func libraryMember(s *resolve.Session, receiver *resolve.Value, name string) *resolve.Value {
	if v := ormMember(s, receiver, name); v != nil {
		return v
	}
	switch {
	case receiver.Form == resolve.External:
		return memberOf(s, receiver, name)
	case isKind(receiver, domain.KindFile):
		return memberOf(s, librarySymbol(receiver.Symbol().Outline().Qualifier), name)
	case isType(receiver):
		receiver = s.Instance(receiver)
	}
	ancestors := s.Ancestors(receiver)
	if receiver.Form != resolve.Instance || slices.Contains(ancestors, resolve.Unknown) {
		return nil
	}
	if receiver.Is("object") || receiver.Is("type") || isOurs(s.Find(receiver, "__getattr__", 0)) {
		return resolve.Unknown
	}
	for _, a := range ancestors {
		if a.Form != resolve.External {
			continue
		}
		member := memberOf(s, &resolve.Value{Form: resolve.External, Name: a.Name}, name)
		if leftToSubclasses(s, receiver, name) {
			return resolve.UnionOf(member, resolve.Unknown)
		}
		return member
	}
	if isOurs(receiver) || !plainData(receiver.Symbol().Decl().Name) {
		return resolve.Unknown // the prelude lists all the members of its containers
	}
	return nil
}

// leftToSubclasses reports whether a member that a class lacks may be one that
// only its subclasses declare: it is asked of self, and is not plainly the library's.
func leftToSubclasses(s *resolve.Session, receiver *resolve.Value, name string) bool {
	plain := resolve.InstanceOf(receiver.Symbol(), receiver.Args...)
	return !receiver.Equal(plain) && !strings.HasPrefix(name, "__") && !strings.HasPrefix(name, "assert") && s.Find(plain, name, 0) == nil
}

func memberOf(s *resolve.Session, owner *resolve.Value, name string) *resolve.Value {
	if owner.Name == "" {
		return owner
	}
	full := owner.Name + "." + name
	if module := s.Library(full); module.Form == resolve.Declared {
		return module
	}
	switch {
	case plainData(owner.Name):
	case isAttribute(owner.Name), slices.ContainsFunc(owner.Args, isOurs):
		return resolve.Unknown // it may hold anything, or stand in for its type argument
	case builtinNames[owner.Name] && !exceptionMembers[name] && !strings.HasPrefix(name, "__"):
		return resolve.Unknown
	}
	return librarySymbol(full)
}

var exceptionMembers = domain.WordSet("args with_traceback add_note errno strerror filename code name msg reason value exceptions")

// isAttribute reports whether a dotted name is that of an attribute of a library's class, and no class itself.
func isAttribute(name string) bool {
	parts := strings.Split(name, ".")
	last := len(parts) - 1
	return last > 1 && !IsClassName(parts[last]) && IsClassName(parts[last-1]) ||
		last == 1 && builtinNames[parts[0]]
}
