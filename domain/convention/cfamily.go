package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// C is the conventions of C. Builds choose files and link them with code that is not seen, so only what is static or private is judged.
var C = register(Language{
	Name: "c", Family: "c", Extensions: words(".c .h"), UnparsedExtensions: words(".m .mm .cu .cuh .inc .y .l"),
	IsMain:   func(_ *facts.Outline, d *facts.Decl) bool { return isNativeMain(*d) },
	Names:    Names{AssumesLibrary: true, Namespaces: true, Prototypes: true, ImplicitValue: isUnnumbered},
	Text:     slashes,
	Literals: Literals{RawStrings: true},
	Packages: Packages{Manager: "cmake", Formats: words("cmake"), Canonical: strings.ToLower},
	Loading:  Loading{TwinScope: sameFile},
	Dead: &Liveness{
		Linked: true, MissesUses: true, Native: true, IsPrivate: isInternalToC,
		Reflections:     []Reflection{{Marks: "##", Holder: OwnFile}},
		PlainDecorators: words("const explicit"),
		NamedBy:         func(*facts.Outline, *facts.Decl, bool) Texts { return OwnStrings },
		IsSealed:        func(*facts.Decl) bool { return true },
	},
	Tests: Tests{
		IsSuite: func(o *facts.Outline) bool { return slices.ContainsFunc(o.Decls, isNativeMain) },
		Runner: func(repo Repository, file string) Runner {
			if lists := repo.Above(file, "CMakeLists.txt"); len(lists) > 0 {
				return Runner{Name: "ctest", Dir: path.Dir(lists[len(lists)-1])}
			}
			return Runner{}
		},
		// Only the build knows which program holds a test, and under what name. CTest itself compiles nothing.
		Command: func(Runner, []Test) []string {
			return strings.Fields("cmake -B build " + Then + " cmake --build build " + Then + " ctest --test-dir build --output-on-failure --no-tests=error")
		},
	},
})

// CPlusPlus is the conventions of C++.
var CPlusPlus = like(C, "cpp", func(l *Language) {
	l.Extensions = words(".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc")
	l.Names.ImplicitReceiver, l.Calls.Overloads = true, true
	l.Names.Access = func(d *facts.Decl, _ []string) Access {
		if d.Parent != 0 && d.Owner == "" && !d.Flags.Has(facts.Exported|facts.Shared|facts.Local) {
			return InType
		}
		return Public
	}
	l.IsSpecial = func(_ *facts.Outline, d *facts.Decl) bool {
		symbol, ok := strings.CutPrefix(d.Name, "operator")
		return strings.HasPrefix(d.Name, "~") || ok && strings.ContainsAny(symbol, " +-*/%^&|~!=<>,([\"")
	}
})

// pinned matches a signature with an attribute, or a macro that may be one, by which a compiler or a linker keeps a declaration.
var pinned = regexp.MustCompile(`^[^(=]*(?:\b__\w|\[\[|\b[A-Z]+_[A-Z_]+\s+\w+[\s*]+\w)|\b(?:__attribute__|virtual|override|final|delete|friend)\b`)

// isInternalToC tells the functions and variables that have no linkage outside their file, and private methods.
func isInternalToC(c Candidate) bool {
	if c.Flags.Has(facts.Exported) || pinned.MatchString(c.Signature) {
		return false
	}
	return c.Kind == domain.KindMethod || !Headers.Name(c.Path) && (c.Kind == domain.KindFunction || c.Kind == domain.KindVariable || c.Kind == domain.KindConstant)
}

var nativeMains = words("main wmain WinMain wWinMain DllMain LLVMFuzzerTestOneInput")

func isNativeMain(d facts.Decl) bool {
	return d.Parent == 0 && d.Owner == "" && !d.Flags.Has(facts.Forward) && nativeMains[d.Name]
}
