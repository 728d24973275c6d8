package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Rust is the conventions of Rust.
var Rust = register(Language{
	Name: "rust", Family: "rust", Tag: "rs", Extensions: words(".rs"),
	IsMain: func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "main" && d.Parent == 0 },
	IsTestModule: func(d *facts.Decl) bool {
		return d.Name == "tests" || slices.Contains(d.Decorators, "cfg") && strings.Contains(d.Name, "test")
	},
	Loading: Loading{
		Static: true, InertTop: true, ImportsItems: true, ImplBlocks: true, Root: "crate", RootStems: words("lib main"),
		IsAnchor: func(specifier string) bool {
			return specifier == "crate" || specifier == "super" || specifier == "self"
		},
		DeclaresModule: func(specifier string) bool { return strings.Contains(specifier, " ") },
		Publishes:      regexp.MustCompile(`\bpub\s+(use\s[^;]*|mod\s+\w+\s*);`), Conditional: regexp.MustCompile(`#\[cfg[^;{]*\bmod\s+\w+\s*;`),
	},
	Text: Text{Line: slashes.Line, Open: "/*", Close: "*/", LongStrings: true, Tuples: true, Lifetimes: true, Macros: true},
	Calls: Calls{StrictOverrides: true, PassesReceiver: true, ScopedTraits: true, Positional: "(", NeedsField: func(d *facts.Decl) bool {
		return d.Kind == domain.KindField && !d.Flags.Has(facts.Hidden|facts.Merges) // one under #[cfg] merges
	}},
	Names: Names{Globals: rustGlobals, Bases: rustBases, ModuleRoots: patterns("mod.rs lib.rs main.rs build.rs **/bin/*.rs **/examples/*.rs **/benches/*.rs"), Access: func(d *facts.Decl, words []string) Access {
		if d.Flags.Has(facts.Exported) || slices.Contains(words, "pub") {
			return Public
		}
		return InModule
	}},
	Packages: Packages{Manager: "cargo", Underscored: true, Formats: words("cargo")},
	Tests: Tests{
		Runner: func(repo Repository, file string) Runner {
			return Runner{Name: "cargo", Dir: path.Dir(nearest(repo, file, "Cargo.toml"))}
		},
		Command: func(_ Runner, tests []Test) []string {
			if allNamed(tests) {
				return append([]string{"cargo", "test", "--"}, each(tests, Test.name)...)
			}
			return []string{"cargo", "test"}
		},
	},
	Dead: &Liveness{
		Native: true, MarksTests: true,
		IsScanned: (*facts.Decl).IsFunction,
		Enter:     enterCrate,
		Frameworks: []Framework{{
			Name:       "Rust",
			Decorators: words("no_mangle export_name unsafe proc_macro proc_macro_derive proc_macro_attribute global_allocator panic_handler used"),
		}},
		PlainDecorators:  words("derive inline cfg cfg_attr must_use doc repr cold track_caller non_exhaustive macro_export macro_use serde skip deprecated"),
		PlainBases:       words("Error"),
		PureInitialisers: true,
		NamedBy:          func(*facts.Outline, *facts.Decl, bool) Texts { return OwnStrings },
		IsSealed:         func(*facts.Decl) bool { return true },
	},
})

func enterCrate(p Package) {
	library := path.Join(p.Dir(), "src/lib.rs")
	if named := p.Settings("lib"); len(named) > 1 {
		library = named[1]
	}
	p.Publish(func(f File) bool { return f.Path == library })
}
