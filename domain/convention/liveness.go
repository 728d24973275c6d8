package convention

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Liveness says what keeps a language's code alive besides references. Whatever
// it leaves out, these hold: constructors, abstract members and overrides live
// with their types, and fields, unknown decorators, methods of a library's subtypes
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
	// MissesUses is set where the resolver misses uses, or confuses overloads, too often to be the only witness. Then a word
	// that is bound to nothing of the repository's puts its namesakes in doubt, and overloads live together.
	MissesUses bool
	// IsPrivate tells the declarations that are private to a file or a type. Where it is set, only those are judged.
	IsPrivate func(c Candidate) bool
	// NameMarks are what a name may hold besides letters, digits and underscores.
	NameMarks string
	// Reflections are the ways to pick code by a computed name.
	Reflections []Reflection

	// Auxiliary matches the files that are run by hand, and so do not make a program of their package. Nil is scripts, tools, examples
	// and the like.
	Auxiliary *Patterns
	// Configurations are loaded by tools, which may use all that they export.
	Configurations Patterns
	// Bundlers are the configurations whose paths of scripts are entry points.
	Bundlers Patterns
	// IsScript tells a file that says itself that it is run. A first line of "#!" always does.
	IsScript func(text []byte) bool
	// IsAmbient tells a file that has an effect although nothing loads it, as one that adds to a library's types has.
	IsAmbient func(text []byte) bool
	// IsScanned tells what a scan or a linker finds by its decorator, with no import.
	IsScanned func(d *facts.Decl) bool
	// Enter starts from what a package's manifest names, and from its public API.
	Enter func(p Package)
	// Loose says how a file that nothing else leads to may be loaded, or is "".
	Loose func(p Package, f File) string
	// Frameworks serve the whole family. One that requires nothing is the language's own conventions.
	Frameworks []Framework

	// Protocols are the members that the language or its standard library calls unseen.
	Protocols        Words
	ProtocolPrefixes []string
	// PlainDecorators do not make anything call what they decorate.
	PlainDecorators Words
	// DocTags are the tags of a doc comment that a tool or a library reads as decorators.
	DocTags []string
	// PlainBases are the libraries' types that call no member of their subtypes but those in Protocols.
	PlainBases Words
	// HarmlessCalls only make a value, so that a variable which they initialise can be dead.
	HarmlessCalls Words
	// OwnModuleReaders are the functions that hand over all the names of the module that calls them.
	OwnModuleReaders Words
	// PassiveBases is set where a library's type may keep a list of its subtypes. It has those that do not.
	PassiveBases Words
	// Registers tells a class, or a member of one, by which the class learns of its subtypes.
	Registers func(d *facts.Decl) bool
	// Exposers are the library functions that call code by reflection. There are at most eight.
	Exposers []Exposer
	// ReadsStrings tells the files whose strings can name code, by their imports and text. Nil is all of them.
	ReadsStrings func(imports Words, text []byte) bool
	// IsForeign tells, by its imported name, a library that is not the language's own.
	IsForeign func(library string) bool
	// NamedBy says which texts can reach a declaration by its name. Nil is all of them.
	NamedBy func(o *facts.Outline, d *facts.Decl, member bool) Texts

	// PureInitialisers is set where a value's initialiser can have no effect, and PureExports where
	// that of an exported value is trusted unless it touches the state of a module.
	PureInitialisers, PureExports bool
	// Overrides tells a member whose signature says that it overrides another.
	Overrides func(d *facts.Decl) bool
	// IsInternal tells a declaration that is exported only to its own build.
	IsInternal func(d *facts.Decl) bool
	// IsSealed tells a member that no library can use through a base or an interface.
	IsSealed func(d *facts.Decl) bool
	// IsPlainField tells a field that is neither serialised nor reached by position.
	IsPlainField func(d *facts.Decl) bool
	// IsEnumerated tells a constant whose place among others gives it its value.
	IsEnumerated func(d *facts.Decl) bool
	// DoubtMember says how a member that is not private may be reached with no reference, or is "".
	DoubtMember func(d *facts.Decl) string
}

// Candidate is a declaration that may be private to its file or its type.
type Candidate struct {
	*facts.Decl
	Path, Text string // of its file, and of itself
	// InProgram is set where its file starts with "#!" and calls one of its own functions at the top level.
	InProgram bool
}

func isPrivate(c Candidate) bool { return c.Flags.Has(facts.Private) }

func saysOverride(d *facts.Decl) bool { return hasModifier(d.Signature, "override") }

func isStatic(d *facts.Decl) bool { return d.Flags.Has(facts.Static) }

// isPlainField tells a field that no serialiser reads: one that is static or private.
func isPlainField(d *facts.Decl) bool {
	return d.Flags.Has(facts.Static|facts.Private) && d.Kind != domain.KindEnumMember
}

func isType(d *facts.Decl) bool { return d.Kind.IsType() }

func hasBases(d *facts.Decl) bool { return len(d.Bases) > 0 }

// doubtDuckTyped doubts the methods that some code calls on any object that it is given.
func doubtDuckTyped(names, caller string) func(*facts.Decl) string {
	methods := words(names)
	return func(d *facts.Decl) string {
		if methods[d.Name] {
			return "it may be called through a protocol of " + caller
		}
		return ""
	}
}

func doubtProperty(d *facts.Decl) string {
	if d.Kind == domain.KindProperty && !d.Flags.Has(facts.Static) {
		return "a property, which may be serialised or bound by reflection"
	}
	return ""
}

// Exposer is a way in which a library calls code that nothing refers to.
type Exposer struct {
	// Uses has the ends of the imported names of the library's functions: "rpc.Register".
	Uses []string
	// Reaches tells the declarations that it can get at.
	Reaches func(d *facts.Decl) bool
}

// Texts is a set of the kinds of text that may hold a name.
type Texts uint8

// The kinds of text.
const (
	OwnStrings Texts = 1 << iota // the strings of source in the same family
	JSONFiles
	OtherFiles // templates, configuration and the rest
	AllTexts   = OwnStrings | JSONFiles | OtherFiles
)

// isOpenMethod tells a method that code outside its type may call.
func isOpenMethod(d *facts.Decl) bool {
	return d.Kind == domain.KindMethod && !d.Flags.Has(facts.Private) && !strings.HasPrefix(d.Name, "_")
}

// IsProtocol reports whether a name is among the protocols.
func (l *Liveness) IsProtocol(name string) bool {
	return l.Protocols[name] || slices.ContainsFunc(l.ProtocolPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func matchesWord(word, name string) bool {
	prefix, open := strings.CutSuffix(word, "*")
	return word == name || open && strings.HasPrefix(name, prefix)
}

var defaultAuxiliary = patterns("/scripts/ /script/ /bin/ /tools/ examples/ example/ _examples/ /docs/ /doc/ /demo/ /demos/ /benchmarks/ /benchmark/ /bench/ /.*/")

// IsAuxiliary reports whether a file, by its path from its package, is run by hand.
func (l *Liveness) IsAuxiliary(file string) bool {
	if l.Auxiliary != nil {
		return l.Auxiliary.Cover(file)
	}
	return defaultAuxiliary.Cover(file)
}

// Framework says what a library calls of the code that uses it. Patterns are from the folder of the manifest.
type Framework struct {
	Name string
	// Requires lists the dependencies that show it; one that ends in "*" is a prefix. Empty is always.
	Requires      string
	Runs          Patterns // files that are run
	Exports       Patterns // files whose exports are used
	Decorators    Words    // by their last name
	Bases         Words    // whose subtypes it finds by itself
	Hooks         Words    // members that it calls on a class
	ComputedHooks Patterns // members that it may call by a name that it makes, as getTitle for title
	// Calls has, for some of its types, all the members that they call on their subtypes.
	Calls map[string]Patterns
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
	// JoinProgram has it judged if a package that has an entry point requires it, directly or not. It then returns Entered.
	JoinProgram() bool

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
	Path, Language string
	// Package and Constraint are those of its outline.
	Package, Constraint string
	Local               string // its path from the package's folder
	Auxiliary           bool   // it is run by hand
	Script              bool   // it says itself that it is run
	Calls               bool   // its top level calls something
	Declares            bool   // it declares anything
	Exports             bool   // and exports some of that
	Main                bool   // it has a main function
}

// stem is the file's name without its extension.
func (f File) stem() string { return domain.FileStem(f.Path) }

func isInternal(f File) bool { return strings.Contains("/"+f.Path, "/internal/") }
