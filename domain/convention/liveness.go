package convention

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// Liveness says what keeps a language's code alive besides references. Whatever
// it leaves out, these hold: constructors, abstract members and overrides live
// with their types, and fields, unknown decorators, methods of a library's heirs
// and names in strings are doubtful.
type Liveness struct {
	// Dynamic is set where a file runs when it is loaded, and a member is found by its name on any value.
	Dynamic bool
	// Linked is set where a top-level name is found with no import of its file.
	Linked bool
	// Structural is set where a type implements an interface by having its members.
	Structural bool
	// Native is set where assembly and C can name its functions.
	Native bool
	// LoadsByName is set where a dotted name in a string can load a file: "shop.cart.Cart".
	LoadsByName bool
	// MarksTests is set where all that a runner calls is flagged as a test, so that other test code can be dead.
	MarksTests bool

	// Asides are run by hand, and do not make a program of their package. Nil is scripts, tools, examples and the like.
	Asides *Patterns
	// Configurations are loaded by tools, which may use all that they export.
	Configurations Patterns
	// IsScript tells a file that says itself that it is run. A first line of "#!" always does.
	IsScript func(text []byte) bool
	// IsScanned tells what a scan or a linker finds by its decorator, with no import.
	IsScanned func(d *facts.Decl) bool
	// Enter starts from what a package's manifest names, and from its public API.
	Enter func(p Package)
	// Loose says how a file that nothing else leads to may be loaded, or is "".
	Loose func(p Package, f File) string
	// Frameworks serve the whole family. One that requires nothing is the language's own conventions.
	Frameworks []Framework

	// Protocols are the members that the language or its standard library calls unseen. One that ends in "*" is a prefix.
	Protocols Words
	// PlainDecorators do not make anything call what they decorate.
	PlainDecorators Words
	// PlainBases are the libraries' types that call no member of their heirs but those in Protocols.
	PlainBases Words
	// HarmlessCalls only make a value, so that a variable which they initialise can be dead.
	HarmlessCalls Words
	// Suspect says how a member that is not private may be reached with no reference, or is "".
	Suspect func(d *facts.Decl) string
}

// IsProtocol reports whether Protocols has a name.
func (l *Liveness) IsProtocol(name string) bool {
	for word := range l.Protocols {
		if matchesWord(word, name) {
			return true
		}
	}
	return false
}

func matchesWord(word, name string) bool {
	prefix, open := strings.CutSuffix(word, "*")
	return word == name || open && strings.HasPrefix(name, prefix)
}

var asides = patterns("/scripts/ /script/ /bin/ /tools/ examples/ example/ _examples/ /docs/ /doc/ /demo/ /demos/ /benchmarks/ /benchmark/ /bench/ /.*/")

// IsAside reports whether a file, by its path from its package, is run by hand.
func (l *Liveness) IsAside(file string) bool {
	if l.Asides != nil {
		return l.Asides.Cover(file)
	}
	return asides.Cover(file)
}

// Framework says what a library calls of the code that uses it. Patterns are from the folder of the manifest.
type Framework struct {
	Name string
	// Requires lists the dependencies that show it; one that ends in "*" is a prefix. Empty is always.
	Requires   string
	Runs       Patterns // files that are run
	Exports    Patterns // files whose exports are used
	Decorators Words    // by their last name
	Bases      Words    // whose heirs it finds by itself
	Hooks      Words    // members that it calls on a class
}

// ShownBy reports whether a package with these dependencies uses the framework.
func (f *Framework) ShownBy(required []facts.Requirement) bool {
	return f.Requires == "" || slices.ContainsFunc(strings.Fields(f.Requires), func(word string) bool {
		return slices.ContainsFunc(required, func(r facts.Requirement) bool { return matchesWord(word, r.Name) })
	})
}

// Package is the files of one family under one manifest, or under none, while their entry points are sought.
type Package interface {
	// Dir is from the root of the repository.
	Dir() string
	// Name is empty where no manifest gives one.
	Name() string
	HasManifest() bool
	// Settings returns the values of the manifests' settings whose keys start with any of these words.
	Settings(keys ...string) []string
	// Files are its sources, without tests.
	Files() []File
	// Exists reports whether the repository has a file, by its path from Dir.
	Exists(local string) bool
	// Entered reports whether an entry point has been found in it so far.
	Entered() bool

	// Publish makes entry points of all that the chosen files export.
	Publish(chosen func(File) bool)
	// Doubt does the same where it is unsure that anyone can import them.
	Doubt(chosen func(File) bool)
	// PublishModule makes an entry point of what an import from Dir would mean: a module, or a member of one.
	PublishModule(specifier, member, reason string)
	// TrustDocuments doubts the exported names that the documents mention.
	TrustDocuments()
}

// File is a source file of a Package.
type File struct {
	*facts.Outline
	Local  string // its path from the package's folder
	Aside  bool   // it is run by hand
	Script bool   // it says itself that it is run
	Calls  bool   // its top level calls something
}

// stem is the file's name without its extension.
func (f File) stem() string { return strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) }

func isInternal(f File) bool { return strings.Contains("/"+f.Path, "/internal/") }
