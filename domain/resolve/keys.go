package resolve

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// The names under which a declaration's members are indexed, beside their own.
const (
	anyMember    = "<any>"
	constructors = "<new>"
)

// A file is listed under the keys of what it offers. A session that looks one
// up notes its question form, which keeps the files that ask and those that offer apart in one index.
func question(key domain.Key) domain.Key { return key.With("?") }

func existsKey(path string) domain.Key { return domain.KeyOf("exists", Folded(path)) }
func stemKey(name string) domain.Key   { return domain.KeyOf("stem", name) }
func folderKey(name string) domain.Key { return domain.KeyOf("folder", name) }
func fileKey(path string) domain.Key   { return domain.KeyOf("file", path) }

// ManifestKey is held by the manifests of a family.
func ManifestKey(family string) domain.Key { return domain.KeyOf("manifest", family) }

// starredKey stands for a module-level name in whichever file, so that a search
// through hundreds of star exports is one question.
func starredKey(name string) domain.Key { return domain.KeyOf("starred", name) }

// closureKey stands for which modules a file reaches in the importGraph, and in what order.
func closureKey(path string) domain.Key { return domain.KeyOf("closure", path) }

// edgeQuestion is the form of a question on which the file's edges in the importGraph rest.
func edgeQuestion(question domain.Key) domain.Key { return question.With("edge") }

func packageKey(family, pkg, owner, name string) domain.Key {
	return domain.KeyOf("package", family, pkg, owner, name)
}

// extensionKey is held by the files with a block that extends a type of this name. See extensionsAdding.
func extensionKey(family, typeName, adds string) domain.Key {
	return domain.KeyOf("extension", family, typeName, adds)
}

// methodKey is held by the files that declare a method of this name in an interface, or outside one.
func methodKey(name string, inInterface bool) domain.Key {
	if inInterface {
		return domain.KeyOf("required", name)
	}
	return domain.KeyOf("provided", name)
}

// fillKey is held by the files with a Fill of which either end has this name.
func fillKey(name string) domain.Key { return domain.KeyOf("fills", name) }

// embedsKey is held by the files in which a type of this name is embedded in another, or is its base.
func embedsKey(typeName string) domain.Key { return domain.KeyOf("embeds", typeName) }

// within gives the key of a name inside the declaration with the key parent.
func within(parent domain.Key, name string) domain.Key {
	for name != "" {
		var part string
		if part, name, _ = strings.Cut(name, "."); part != "" {
			parent = parent.With(part)
		}
	}
	return parent
}

// DeclKey is a key that Changed yields when a declaration or a file appears,
// changes or goes. It is ready for Links.Asked.
func DeclKey(id domain.SymbolID) domain.Key {
	file, local, _ := id.Declaration()
	if local == "" {
		return question(existsKey(file))
	}
	key := fileKey(file)
	for part := range strings.SplitSeq(local, ".") {
		if name := strings.TrimRight(part, "0123456789"); name != part && strings.HasSuffix(name, "#") {
			part = strings.TrimSuffix(name, "#")
		}
		key = within(key, part)
	}
	return question(key)
}

// Keys returns, sorted, the keys under which a snapshot lists a file's source. The outline may be nil.
func Keys(o *facts.Outline) []domain.Key {
	if o == nil {
		return nil
	}
	keys := placeKeys(o)
	if o.Manifest != nil {
		keys = append(keys, ManifestKey(o.Family))
	}
	if o.Language != "" {
		for _, name := range append(stems(o.Path), o.Qualifier[strings.LastIndexAny(o.Qualifier, "./")+1:]) {
			keys = append(keys, domain.NameKey(name))
		}
	}
	offers := offersOf(o)
	for i := 1; i < len(o.Decls); i++ {
		d := &o.Decls[i]
		keys = offers.add(keys, d)
		if !d.Flags.Has(facts.Hidden) {
			keys = append(keys, domain.NameKey(d.Name))
		}
		if d.Kind == domain.KindMethod && d.Owner != "" || isRequired(o, d) {
			keys = append(keys, methodKey(d.Name, d.Owner == ""))
		}
		if d.Flags.Has(facts.Embedded) {
			keys = append(keys, embedsKey(d.Name))
		}
		for _, name := range baseNames(o, d) {
			keys = append(keys, embedsKey(name))
		}
	}
	for name := range fillsByName(o) {
		keys = append(keys, fillKey(name))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// offers gives the keys by which other files find a declaration without knowing its file.
type offers struct {
	*facts.Outline
	types map[slot]bool // the types that the file declares, if it has extensions
}

func offersOf(o *facts.Outline) offers {
	if !slices.ContainsFunc(o.Decls, func(d facts.Decl) bool { return d.Kind == domain.KindExtension }) {
		return offers{Outline: o}
	}
	types := map[slot]bool{}
	for i := range o.Decls {
		if d := &o.Decls[i]; d.Kind.IsType() && d.Kind != domain.KindAlias {
			types[slot{in: d.Parent, name: d.Name}] = true
		}
	}
	return offers{o, types}
}

// isSought reports whether a declaration is an extension block that is found by its name. One beside
// its type is found there, or else a thousand types named Error would each have to sift the blocks of all.
func (o offers) isSought(d *facts.Decl) bool {
	return d.Kind == domain.KindExtension && !o.types[slot{in: d.Parent, name: d.Name}]
}

func (o offers) add(keys []domain.Key, d *facts.Decl) []domain.Key {
	if block := &o.Decls[d.Parent]; o.isSought(block) {
		keys = append(keys, extensionKey(o.Family, block.Name, d.Name))
	}
	switch {
	case d.Flags.Has(facts.Shared):
		return append(keys, sharedKey(o.Family, sharedSlot(d.Owner, d.Name)))
	case o.isSought(d) && len(d.Bases) > 0:
		return append(keys, extensionKey(o.Family, d.Name, anyBlock), extensionKey(o.Family, d.Name, withBases))
	case o.isSought(d):
		return append(keys, extensionKey(o.Family, d.Name, anyBlock))
	case d.Kind == domain.KindExtension || o.Package == "" || d.Parent != 0 || d.Flags.Has(facts.Hidden|facts.Local):
		return keys
	case d.Owner != "":
		keys = append(keys, packageKey(o.Family, o.Package, d.Owner, anyMember))
	}
	return append(keys, packageKey(o.Family, o.Package, d.Owner, d.Name))
}

// placeKeys are the keys that a source file holds by its path and package.
func placeKeys(o *facts.Outline) []domain.Key {
	if o == nil || o.Language == "" {
		return nil
	}
	var keys []domain.Key
	for _, name := range stems(o.Path) {
		keys = append(keys, stemKey(name))
	}
	for _, folder := range folders(o.Path) {
		keys = append(keys, folderKey(folder))
	}
	if o.Package != "" {
		keys = append(keys, packageKey(o.Family, o.Package, "", anyMember))
	}
	return keys
}

func stems(file string) []string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	if dir := path.Dir(file); dir != "." && slices.Contains([]string{"index", "__init__", "mod"}, stem) {
		return []string{stem, path.Base(dir)}
	}
	return []string{stem}
}

func folders(file string) []string {
	parts := strings.Split(file, "/")
	return parts[:len(parts)-1]
}

func goesBy(file, name string) bool    { return slices.Contains(stems(file), name) }
func liesUnder(file, name string) bool { return slices.Contains(folders(file), name) }
