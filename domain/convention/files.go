package convention

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/ignore"
)

// Kinds of files in any language, by their paths.
var (
	// TestFiles adds to what the extractors take for tests.
	TestFiles = patterns(`*.stories.* *.story.* *.bench.* *.test.* *.spec.* conftest.py setupTests.* test-setup.* **/.storybook/** **/__mocks__/**
		**/__fixtures__/** **/__snapshots__/** **/test/** **/tests/** **/testdata/**`)
	// Borrowed files are not written or kept for their own sake.
	Borrowed = patterns("testdata/ fixtures/ __fixtures__/ vendor/ _vendor/ vendored/ third_party/ node_modules/ examples/ example/ _examples/")
	// Inert files name no code that runs, whatever words they hold.
	Inert = patterns(`*.lock *.lockb *-lock.* *.lock.json *.lockfile npm-shrinkwrap.json *.sum *.map *.snap *.golden *.log *.patch *.diff *.po *.pot *.pem
		*ignore tsconfig*.json CHANGELOG* CHANGES* HISTORY* [Cc]hange[Ll]og [Cc]hange[Ll]og.md [Cc]hange[Ll]og.rst [Cc]hanges.md [Cc]hanges.rst [Hh]istory.md [Hh]istory.rst
		**/testdata/**`)
	// Headers are compiled as a part of other files.
	Headers = patterns("*.h *.hh *.hpp *.hxx *.h++ *.inl *.ipp *.tpp *.tcc *.inc *.def")
	// Passive files name code only where they are templates, as the text of an e-mail may be.
	Passive = patterns("*.txt *.svg *.css *.scss *.less *.csv *.tsv **/locales/**/*.json **/locale/**/*.json **/lang/**/*.json " +
		"**/i18n/**/*.json **/translations/**/*.json **/.github/*_TEMPLATE/* !CMakeLists.txt !*cron*.txt")
)

// IsScriptFile reports whether a path ends as that of a file does which is loaded by its path.
func IsScriptFile(file string) bool {
	ext := path.Ext(file)
	return slices.ContainsFunc(languages, func(l *Language) bool {
		return l.Extensions[ext] && l.Dead != nil && !l.Dead.Linked && l.Dead.IsPrivate == nil
	})
}

// IsShellScript reports whether a path ends as that of a shell's script does.
func IsShellScript(file string) bool { return shellCode[strings.ToLower(path.Ext(file))] }

// IsJudged reports whether some language of a family can have its code called dead.
func IsJudged(family string) bool {
	return slices.ContainsFunc(languages, func(l *Language) bool { return l.Family == family && l.Dead != nil })
}

// vagueFolders start a path without saying where its source is.
var vagueFolders = words(". .. @ ~ $lib src source lib dist build out esm cjs es types")

// WithoutRoots drops what a path starts with that says nothing of where its source is.
func WithoutRoots(file string) string {
	for {
		first, rest, more := strings.Cut(file, "/")
		if !more || !vagueFolders[first] && first != "" {
			return file
		}
		file = rest
	}
}

// Whose symbols a file can name, besides those of a family.
const (
	Nobody = "nobody"
	Native = "native" // assembly and C are linked with the code beside them
)

var (
	nativeCode = words(".c .h .cc .cpp .cxx .hh .hpp .hxx .cu .m .mm .s .asm")
	shellCode  = words(".sh .bash .zsh .ps1")
	otherCode  = words(".swift .zig .nim .cs .fs .vb .dart .elm .rb .php .pl .pm .lua .r .jl .ex .exs .erl .hs .ml .sol .f90")
)

// Reach tells source code from prose and data by its extension. It returns the
// family whose symbols that code can name, Native or Nobody; or "" for what is no code.
func Reach(file string) string {
	ext := strings.ToLower(path.Ext(file))
	if nativeCode[ext] {
		return Native
	}
	for _, l := range languages {
		if l.Extensions[ext] || l.UnparsedExtensions[ext] {
			return l.Family
		}
	}
	if otherCode[ext] || shellCode[ext] {
		return Nobody
	}
	return ""
}

// Words is a set of names.
type Words map[string]bool

// words keeps the rows of the languages short.
var words = domain.WordSet

// Patterns are gitignore-style. The zero value matches nothing.
type Patterns struct{ list ignore.List }

// NewPatterns reads one pattern from each line.
func NewPatterns(lines ...string) Patterns {
	return Patterns{ignore.Parse(strings.Join(lines, "\n"), nil)}
}

func patterns(text string) Patterns { return NewPatterns(strings.Fields(text)...) }

// Name reports whether the patterns name a file itself.
func (p Patterns) Name(file string) bool {
	found := p.list.Match(file, false)
	return found != nil && !found.Negated
}

// Cover reports whether the patterns name a file or a folder above it.
func (p Patterns) Cover(file string) bool {
	for folder := false; file != "." && !p.list.Empty(); file, folder = path.Dir(file), true {
		if found := p.list.Match(file, folder); found != nil {
			return !found.Negated
		}
	}
	return false
}
