package review

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// findUnscoped reports the calls of a trait's methods in a file that no longer imports the trait.
func (in *lostIn) findUnscoped() {
	f, imported := in.file, map[domain.SymbolID]bool{}
	if !f.conventions().Calls.ScopedTraits {
		return
	}
	for _, ref := range f.refs {
		imported[ref.Target] = imported[ref.Target] || ref.Role == domain.RoleImport || ref.Role == domain.RoleBase
	}
	for _, old := range in.before.refs {
		trait, ours := in.now.declared(old.Target)
		if old.Role != domain.RoleImport || imported[old.Target] || ours && (trait.Outline.Path == f.Path || trait.Declaration().Kind != domain.KindInterface) {
			continue
		}
		members := f.conventions().Names.Bases[lastWord(old.Target)]
		if ours {
			members = map[string]bool{}
			for _, member := range placeOf(trait).members() {
				members[member.decl().Name] = true
			}
		} else if old.Target == "" || f.conventions().Names.Globals[old.Name] {
			continue
		}
		for i := range f.refs {
			ref := &f.refs[i]
			if _, has := members[ref.Name]; !has || !ref.Member || ref.Role != domain.RoleCall {
				continue
			}
			method, bound := in.now.declared(ref.Target)
			why := f.inspect(ref)
			// A type parameter or a dyn has the methods of its bounds with no import.
			if slices.ContainsFunc(why.Receivers, func(id domain.SymbolID) bool {
				s, ok := in.now.declared(id)
				return !ok || s.Declaration().Kind == domain.KindInterface || s.Declaration().Kind == domain.KindTypeParameter
			}) || bound && in.now.Parent(method) != old.Target && !slices.ContainsFunc(in.now.Overridden(method), func(id domain.SymbolID) bool {
				return ours && strings.HasPrefix(string(id), string(old.Target)+".") || !ours && !isOurs(id)
			}) {
				continue
			}
			in.addBroken(f.item(ref, "calls %s, whose trait %s is no longer imported", ref.Name, old.Name), !ours || !bound || ref.Confidence == domain.Possible || f.starCount() > 0)
		}
	}
}

// mayBeGlobal reports whether a name that has lost its import may need none: another file does without, or a runner of tests may supply it.
func (in *lostIn) mayBeGlobal(name string) (global bool) {
	f := in.file
	if in.rebuilt || f.conventions().Names.Globals[name] || f.conventions().Loading.Bundled && (f.Test || f.conventions().Dead == nil) {
		return true
	}
	if _, known := in.supplied[name]; !known {
		in.sourcesWith([]domain.Key{domain.UnknownKey(name)}, nil, func(other *source) {
			global = global || other.Family == f.Family && !in.past.differs(other.Path) &&
				slices.ContainsFunc(other.refs, func(ref domain.Ref) bool {
					return ref.Name == name && ref.Target == "" && (!ref.Member || f.conventions().Names.ImplicitReceiver)
				})
		})
		in.supplied[name] = global
	}
	return in.supplied[name]
}

// importedNames returns the names that a file's imports bring in.
func (f *source) importedNames() map[string]bool {
	names := map[string]bool{}
	for _, b := range f.Bindings {
		if b.Reach&facts.Inside != 0 {
			names[b.Name] = true
		}
	}
	for _, ref := range f.refs {
		if ref.Role == domain.RoleImport && (f.conventions().Loading.WholePackages || len(f.Bindings) == 0) {
			names[path.Base(ref.Name)] = true
		}
	}
	return names
}

func (f *source) starCount() (n int) {
	for line := range strings.Lines(string(f.text(f.Path))) {
		if words := tokens(f.Language, line); len(words) > 0 && isFiller(words[0]) && slices.Contains(words, "*") {
			n++
		}
	}
	return n
}
