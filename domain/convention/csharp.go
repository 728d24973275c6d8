package convention

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// CSharp is the conventions of C#. Markup, containers and serializers reach its code by reflection, so that is not judged.
var CSharp = register(Language{
	Name: "csharp", Family: "dotnet", Tag: "cs", Extensions: words(".cs"), Guests: words(".razor .cshtml .xaml .fs .vb"),
	IsMain:   func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "Main" && d.Flags.Has(facts.Static) },
	Names:    Names{ImplicitReceiver: true, Namespaces: true, Access: byKeyword, ImplicitValue: isUnnumbered},
	Text:     slashes,
	Literals: Literals{Hole: "{", HolePrefixes: "$", HoleQuotes: `"`},
	Calls:    Calls{Overloads: true},
	Packages: Packages{Manager: "nuget", Formats: words("nuget"), Canonical: strings.ToLower},
	Tests: Tests{
		IsCase: func(d *facts.Decl) bool {
			return !slices.ContainsFunc(d.Decorators, func(name string) bool { return dotnetHooks[name] })
		},
		Runner: func(repo Repository, file string) Runner {
			if projects := repo.Above(file, "*.csproj"); len(projects) > 0 {
				return Runner{Name: "dotnet", Dir: ".", Part: projects[0]}
			}
			return Runner{}
		},
		Command: dotnetTest,
	},
})

var dotnetHooks = words("SetUp TearDown OneTimeSetUp OneTimeTearDown TestInitialize TestCleanup ClassInitialize ClassCleanup")

// dotnetTest names the project, since a folder may hold several, or a solution too.
func dotnetTest(r Runner, tests []Test) []string {
	command := []string{r.Name, "test", r.local(r.Part)}
	if len(tests) == 0 {
		return command
	}
	return append(command, "--filter", strings.Join(each(byClass(tests), func(t Test) string {
		switch class := t.parent(); {
		case t.isWhole():
			return "FullyQualifiedName~" + t.title()
		case slices.ContainsFunc(class.decl().Decorators, func(name string) bool { return strings.HasPrefix(name, "TestFixture") }):
			return "FullyQualifiedName~" + class.name() // NUnit puts a fixture's arguments between the two names
		default:
			return "FullyQualifiedName~" + class.name() + "." + t.name()
		}
	}), "|"))
}
