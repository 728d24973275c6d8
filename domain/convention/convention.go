// Package convention is what the tools know of a language beyond its facts: how
// its programs start, how its tests are run, who manages its packages, and
// whether its code can be called dead.
//
// Each language is one value in one file, which registers itself. The zero value
// of every field is safe, and a language with no file here gets just that: its
// code is not judged, its tests get no command, and it belongs to no package.
package convention

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// Language is the conventions of one language. It is never changed once registered.
type Language struct {
	// Name and Family are those of its files' outlines.
	Name, Family string
	// Tag stands for Name in the outline of a repository, where that is shorter.
	Tag string
	// Extensions are those of its own files, and UnparsedExtensions those of code that we do
	// not parse and that can name its symbols.
	Extensions, UnparsedExtensions Words
	// SourceRoot is a part of a path below which folders only spell a package: "/java/".
	SourceRoot string

	// Template is set on a language whose files are text with code in it, and no part of the program.
	Template bool

	// IsMain tells a function that starts a program.
	IsMain func(o *facts.Outline, d *facts.Decl) bool
	// IsSpecial tells any other that the language runs with no call in sight, as Go's init or Python's __len__.
	IsSpecial func(o *facts.Outline, d *facts.Decl) bool
	// IsTestModule tells a module inside a file of the product that holds only tests.
	IsTestModule func(d *facts.Decl) bool

	Names    Names
	Loading  Loading
	Text     Text
	Literals Literals
	Calls    Calls
	Packages Packages
	Tests    Tests
	// Dead is nil where the evidence is too thin to call code dead.
	Dead *Liveness
}

// Names decides which declarations a use that could not be bound may mean.
type Names struct {
	ModuleValues     bool // an unknown receiver may be a module
	ImplicitReceiver bool // a bare name may be a member
	FolderPrivate    bool // what is not exported is out of reach from other folders
	AssumesLibrary   bool // a name that nothing declares is taken for a library's, with no import to say so
	Namespaces       bool // a module only qualifies names, and using it runs nothing
	Unread           bool // no uses are read at all, only declarations
	Mixins           bool // what super means depends on the class of the object, and may be a sibling
	Prototypes       bool // a function may be declared in one place and defined in another
	Labelled         bool // functions of one name differ by the labels of their arguments
	AssignedFields   bool // an assignment in a method declares a field
	Dynamic          bool // a member is looked for when the code runs, in whatever the value then is
	PrivateToFile    bool // what is private can be named in all of its file
	BareInterfaces   bool // what a class `implements` gives it no member
	PackageAccess    bool // what is neither public nor private can be named in all of its package

	// CatchAlls are the methods that answer for the members that a type lacks.
	CatchAlls []string
	// Bases are the libraries' types whose members are all known.
	Bases Bases
	// Globals are names that need no import, although the prelude lacks them.
	Globals Words
	// Access says who may name a declaration, given the words of its signature up to the first parenthesis.
	Access func(d *facts.Decl, words []string) Access
	// ModuleRoots are the files whose submodules are beside them, and not in a folder of their name.
	ModuleRoots Patterns
	// ImplicitValue tells a constant whose value comes from its place among others, given its text.
	ImplicitValue func(d *facts.Decl, text string) bool
}

// Text is enough of the lexical grammar to tell code from comments and layout.
type Text struct {
	// Line has the marks that start a comment to the end of the line.
	Line []string
	// Open and Close are the marks around any other comment.
	Open, Close string
	// Kept has the starts of what looks like a comment and has a meaning: "#[".
	Kept []string
	// Directives has the starts of the comments that name code for the linker.
	Directives []string
	// Pragma starts a comment that belongs to the declaration below it.
	Pragma string

	Indents      bool // indentation has a meaning
	EitherQuote  bool // 'a' and "a" are the same
	LongStrings  bool // a string in plain quotes may span lines
	Tuples       bool // (a,) is not (a)
	NoSemicolons bool // those that end a statement may be left out
	Groups       bool // parentheses may hold statements
	RawBackticks bool // a string in backticks has no escapes
	Templates    bool // a string in backticks may span lines
	TripleQuotes bool // three quotes start a string that may span lines
	Docstrings   bool // such a string is usually a comment
	Lifetimes    bool // 'a is a name, and r#"a"# a string
	Regexps      bool // /a/ is a literal
	Macros       bool // the tokens of name!(…) and #[…] may be code that is not parsed
}

// slashes is the comments of C and the languages like it.
var slashes = Text{Line: []string{"//"}, Open: "/*", Close: "*/"}

// Comment returns the length of the comment that starts at an offset, without a final newline, or 0.
func (t *Text) Comment(text string, at int) int {
	rest := text[at:]
	if t.Open != "" && strings.HasPrefix(rest, t.Open) {
		if end := strings.Index(rest[len(t.Open):], t.Close); end >= 0 {
			return len(t.Open) + end + len(t.Close)
		}
		return len(rest)
	}
	starts := func(mark string) bool { return strings.HasPrefix(rest, mark) }
	if !slices.ContainsFunc(t.Line, starts) || slices.ContainsFunc(t.Kept, starts) {
		return 0
	}
	// The slashes of a URL, and a shell's $# and ${#list}, start none.
	if before := text[:at]; rest[0] == '/' && strings.HasSuffix(before, ":") || rest[0] == '#' && (strings.HasSuffix(before, "$") || strings.HasSuffix(before, "${")) {
		return 0
	}
	line, _, _ := strings.Cut(rest, "\n")
	return len(line)
}

// Calls decides when a change breaks a call or an override.
type Calls struct {
	// Overloads is set where functions of one name differ in their parameters.
	Overloads bool
	// Lenient is set where an override may take fewer parameters than it is given.
	Lenient bool
	// ImplicitInterfaces is set where a type implements an interface, a library's too, just by having its methods.
	ImplicitInterfaces bool
	// StrictOverrides is set where a method that overrides nothing is an error, and no base supplies one that is missing.
	StrictOverrides bool
	// IgnoresExtra is set where a function may be given more arguments than it takes.
	IgnoresExtra bool
	// PassesReceiver is set where a method that is called on its type takes the receiver as its first argument.
	PassesReceiver bool
	// FieldParam returns the parameter that a field gives to the generated constructor of its class, if any.
	FieldParam func(class, field *facts.Decl) (facts.Param, bool)
	// Initialiser is the name of a method that is a constructor in all but its kind.
	Initialiser string
	// ImplicitSuper is set where a constructor that calls none of its base's calls the one without parameters.
	ImplicitSuper bool
	// EmptyStructs is set where a struct can always be made without arguments.
	EmptyStructs bool
	// ScopedTraits is set where an interface's methods can be called only where it is imported.
	ScopedTraits bool
	// NeedsField tells a member without which a literal of its type is an error.
	NeedsField func(d *facts.Decl) bool
	// Positional is the bracket after a type's name that opens a literal which has all fields in order, and no keys.
	Positional string
	// Takes has, for some functions of the standard library, the interfaces that their first parameters are.
	Takes map[string][]string
	// MayFit tells a call that may work although its arguments do not fit the parameters.
	MayFit func(callee *facts.Decl, args []*facts.Expr) bool
}

// Packages says how code is built and shared.
type Packages struct {
	// Manager starts the id of a package, and is spelled as in SCIP symbols: "npm".
	Manager string
	// Formats are those of the manifests that make their folder a package.
	Formats Words
	// Sources are the manifests that are also source files: "setup.py".
	Sources Patterns
	// Canonical gives the spelling by which the manager compares names.
	Canonical func(name string) string

	Grouped     bool // a name is "group:artifact", and imports do not spell it
	Underscored bool // imports spell the dashes of a name as underscores
}

var (
	languages   []*Language // sorted by name
	byName      = map[string]*Language{}
	byExtension = map[string]*Language{}
	unknown     = &Language{}
)

// register makes a language known, as the value of a variable of this package.
func register(l Language) *Language {
	byName[l.Name] = &l
	for extension := range l.Extensions {
		byExtension[extension] = &l
	}
	at, _ := slices.BinarySearchFunc(languages, l.Name, func(l *Language, name string) int { return cmp.Compare(l.Name, name) })
	languages = slices.Insert(languages, at, &l)
	return &l
}

// like registers a language that differs from another in a few fields. It may
// replace the sets and lists that the two share, and must not add to them.
func like(base *Language, name string, differ func(*Language)) *Language {
	l := *base
	l.Name, l.Tag, l.Extensions = name, "", nil
	if base.Dead != nil {
		dead := *base.Dead
		l.Dead = &dead
	}
	differ(&l)
	return register(l)
}

// Of returns the conventions of a language, which are the zero value for one that has none.
func Of(language string) *Language { return cmp.Or(byName[language], unknown) }

// OfFile is Of for the language that has a file's extension.
func OfFile(file string) *Language { return cmp.Or(byExtension[path.Ext(file)], unknown) }

// All returns the languages that have conventions, by name.
func All() []*Language { return slices.Clip(languages) }

// Starts reports whether a declaration is a function that starts a program.
func (l *Language) Starts(o *facts.Outline, d *facts.Decl) bool {
	return l.IsMain != nil && d.IsFunction() && l.IsMain(o, d)
}

// Runs reports whether the language runs a declaration, other than a main function, by itself.
func (l *Language) Runs(o *facts.Outline, d *facts.Decl) bool {
	return l.IsSpecial != nil && l.IsSpecial(o, d)
}

// Manager returns the packaging that has a manager of this name, or nil.
func Manager(name string) *Packages {
	return packaging(func(p *Packages) bool { return name != "" && p.Manager == name })
}

// Format returns the packaging in which a manifest of this format makes a package, or nil.
func Format(format string) *Packages {
	return packaging(func(p *Packages) bool { return p.Formats[format] })
}

// PackageDir returns the folder of the package that a manifest is about.
func PackageDir(manifest string) string {
	dir := path.Dir(manifest)
	if path.Base(dir) == "requirements" && (path.Ext(manifest) == ".txt" || path.Ext(manifest) == ".in") {
		return path.Dir(dir)
	}
	return dir
}

// IsManifest reports whether a source file may also be a manifest.
func IsManifest(file string) bool {
	return packaging(func(p *Packages) bool { return p.Sources.Name(file) }) != nil
}

func packaging(wanted func(*Packages) bool) *Packages {
	for _, l := range languages {
		if wanted(&l.Packages) {
			return &l.Packages
		}
	}
	return nil
}

// Families returns the family of each language, by its name.
func Families() map[string]string {
	families := map[string]string{}
	for _, l := range languages {
		families[l.Name] = l.Family
	}
	return families
}
