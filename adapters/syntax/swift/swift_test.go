package swift_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/markertest"
	"jarvis/adapters/syntax/swift"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

func TestMarkers(t *testing.T) { markertest.Run(t, swift.Family) }

func FuzzExtract(f *testing.F) { markertest.Fuzz(f, swift.Family) }

func TestManifest(t *testing.T) {
	got, _ := swift.Family.Manifest("kit/Package.swift", []byte(`import PackageDescription
let package = Package(name: "Kit", dependencies: [.package(url: "https://example.com/a/log.git", from: "1.0.0"), .package(path: "../core")],
  targets: [.target(name: "Kit", dependencies: [.target(name: "Other")], path: "Source"), .testTarget(name: "KitTests")])`))
	require.Equal(t, &facts.Manifest{
		Format: "swiftpm", Name: "Kit", Requires: []facts.Requirement{{Name: "log"}, {Name: "core", Dir: "core"}},
		Settings: []facts.Setting{{Key: "target", Values: []string{"Kit", "Source"}}, {Key: "target", Values: []string{"KitTests"}}},
	}, got)
}

func TestDeepNestingIsAProblemAndSparesTheRest(t *testing.T) {
	const depth = 3000
	f := syntax.Of(swift.Family).Extract("a.swift", []byte("let a = "+strings.Repeat("(", depth)+"1"+strings.Repeat(")", depth)+"\nfunc after() {}"))
	require.NotEmpty(t, f.Problems)
	require.Equal(t, "after", f.Decls[len(f.Decls)-1].Name)
}

func TestLabelsNarrowWhatAnUnknownCallMayMean(t *testing.T) {
	const declarations = `struct A {
  init() {}
  init(_ n: Int) {}
  init(name: String, size: Int = 0) {}
  init(name: String, then: () -> Void) {}
}
`
	for call, want := range map[string][]string{
		`.init()`:                   {"A.init"},
		`.init(1)`:                  {"A.init#2"},
		`.init(name: "")`:           {"A.init#3"},
		`.init(size: 1)`:            nil,
		`.init(name: "", color: 1)`: nil,
		`.init(name: "", size: 1)`:  {"A.init#3"},
		`.init(name: "") {}`:        {"A.init#3", "A.init#4"},
	} {
		text, reader := declarations+"func f() { library("+call+") }", syntax.Of(swift.Family)
		f, links := reader.Extract("a.swift", []byte(text)), markertest.Link(t, reader, "a.swift", text)
		ref := &links.Refs[len(links.Refs)-1]
		var got []string
		for id, d := range f.Decls {
			if d.Name == ref.Name && xref.Fits(ref, &f.Outline, &f.Outline, facts.DeclID(id)) {
				got = append(got, d.ID)
			}
		}
		require.Equal(t, want, got, call)
	}
}
