package convention

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// C is the conventions of C. Macros paste names together and builds choose files, so no code is called dead.
var C = register(Language{
	Name: "c", Family: "c", Extensions: words(".c .h"), Guests: words(".m .mm .cu .cuh .inc .y .l"),
	IsMain:   func(_ *facts.Outline, d *facts.Decl) bool { return isNativeMain(*d) },
	Names:    Names{AssumesLibrary: true, Namespaces: true, Prototypes: true, ImplicitValue: isUnnumbered},
	Text:     slashes,
	Literals: Literals{RawStrings: true},
	Packages: Packages{Manager: "cmake", Formats: words("cmake"), Canonical: strings.ToLower},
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
	l.IsSpecial = func(_ *facts.Outline, d *facts.Decl) bool {
		symbol, ok := strings.CutPrefix(d.Name, "operator")
		return strings.HasPrefix(d.Name, "~") || ok && strings.ContainsAny(symbol, " +-*/%^&|~!=<>,([\"")
	}
})

var nativeMains = words("main wmain WinMain wWinMain DllMain LLVMFuzzerTestOneInput")

func isNativeMain(d facts.Decl) bool {
	return d.Parent == 0 && d.Owner == "" && !d.Flags.Has(facts.Forward) && nativeMains[d.Name]
}
