package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Swift is the conventions of Swift. Protocols of libraries, storyboards and selectors call code unseen, so only what is private is judged.
var Swift = register(Language{
	Name: "swift", Family: "swift", Extensions: words(".swift"),
	IsMain: func(o *facts.Outline, d *facts.Decl) bool {
		return d.Name == "main" && d.Flags.Has(facts.Static) && slices.Contains(o.Decls[d.Parent].Decorators, "main")
	},
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool {
		return d.Name == "deinit" || d.Name == "subscript" || d.Name == "callAsFunction" || strings.ContainsAny(d.Name, "/=-+!*%<>&|^~?")
	},
	Names:    Names{ImplicitReceiver: true, AssumesLibrary: true, Labelled: true, Access: byKeyword, PrivateToFile: true, Bases: swiftBases},
	Text:     Text{Line: slashes.Line, Open: "/*", Close: "*/", NoSemicolons: true},
	Literals: Literals{Hole: `\(`, HoleQuotes: `"`},
	Calls:    Calls{Overloads: true, FieldParam: memberwiseParam, MayFit: hasTrailingClosure},
	Packages: Packages{Manager: "swift", Formats: words("swiftpm"), Sources: patterns("Package.swift"), Canonical: strings.ToLower},
	Loading:  Loading{TwinScope: sameFile},
	Dead: &Liveness{
		Linked: true, MissesUses: true, IsPrivate: isPrivate, Overrides: saysOverride,
		Protocols:       words("CodingKeys wrappedValue projectedValue"),
		PlainDecorators: words("available discardableResult inline inlinable MainActor ViewBuilder mutating nonisolated"),
		PassiveBases:    words("View Error Codable Decodable Encodable Equatable Hashable Sendable Identifiable CaseIterable String Int"),
	},
	Tests: Tests{
		IsCase: func(d *facts.Decl) bool {
			return strings.HasPrefix(d.Name, "test") || slices.Contains(d.Decorators, "Test")
		},
		Runner: func(repo Repository, file string) Runner {
			if manifests := repo.Above(file, "Package.swift"); len(manifests) > 0 {
				return Runner{Name: "swift", Dir: path.Dir(manifests[0])}
			}
			return Runner{} // only Xcode knows the scheme
		},
		Command: swiftTest,
	},
})

// swiftTest filters by a pattern, which is sought in "Target.Suite/test".
func swiftTest(_ Runner, tests []Test) []string {
	tests = slices.Clip(tests)
	for _, t := range tests {
		for i := range t.Decls {
			if d := &t.Decls[i]; t.ID == 0 && d.Parent == 0 && d.Flags.Has(facts.Test) { // a test in no suite
				tests = append(tests, Test{t.Outline, facts.DeclID(i)})
			}
		}
	}
	if len(tests) == 0 {
		return []string{"swift", "test"}
	}
	names := each(byClass(tests), func(t Test) string { return regexp.QuoteMeta(t.title()) })
	return []string{"swift", "test", "--filter", strings.Join(names, "|")}
}

// hasTrailingClosure reports whether a call ends in a closure, which takes the place of a parameter whatever its label.
func hasTrailingClosure(_ *facts.Decl, args []*facts.Expr) bool {
	return slices.ContainsFunc(args, func(arg *facts.Expr) bool { return arg.Op == facts.OpNamed && arg.Name == resolve.Trailing })
}
