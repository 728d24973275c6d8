package convention

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// CSharp is the conventions of C#.
var CSharp = register(Language{
	Name: "csharp", Family: "dotnet", Tag: "cs", Extensions: words(".cs"), UnparsedExtensions: words(".razor .cshtml .xaml .fs .vb"),
	IsMain: func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "Main" && d.Flags.Has(facts.Static) },
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool { // operators, indexers, finalisers, and what implements an interface explicitly
		return strings.ContainsAny(d.Name, " ~[.") || strings.Contains(d.Signature, "."+d.Name) && !d.Kind.IsType() && !hasModifier(d.Signature, "public", "private", "internal", "protected")
	},
	Loading:  Loading{TwinScope: sameNamespace},
	Names:    Names{ImplicitReceiver: true, Namespaces: true, Access: byKeyword, Bases: csharpBases, ImplicitValue: isUnnumbered},
	Text:     slashes,
	Literals: Literals{Hole: "{", HolePrefixes: "$", HoleQuotes: `"`},
	Calls: Calls{Overloads: true, ImplicitSuper: true, EmptyStructs: true, NeedsField: func(d *facts.Decl) bool {
		return slices.Contains(strings.Fields(d.Signature), "required")
	}},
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
	Dead: &Liveness{
		Linked: true, MissesUses: true, Auxiliary: &dotnetAuxiliary, IsScanned: isType, Enter: enterDotnet,
		Reflections: []Reflection{
			{Marks: "GetMethod GetProperty GetField GetMember InvokeMember GetDeclaredMethod", Key: 1},
			{Marks: "GetMethods GetRuntimeMethods"},
			{Marks: "GetType CreateInstance", Picks: PicksType, Key: 1},
		},
		Exposers: []Exposer{{Uses: strings.Fields("GetTypes GetExportedTypes DefinedTypes ExportedTypes AddClasses RegisterAssemblyTypes"), Reaches: hasBases}},
		Frameworks: []Framework{{
			Name: ".NET's conventions", Runs: patterns("Program.cs"), Exports: patterns("*.razor.cs *.cshtml.cs *.xaml.cs *.axaml.cs *.aspx.cs Startup.cs"),
			Bases:         words("Controller ControllerBase PageModel ViewComponent TagHelper Hub Migration ModelSnapshot"),
			Decorators:    words("ApiController HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead Route Function FunctionName"),
			Hooks:         words("Invoke InvokeAsync Configure ConfigureServices BindAsync TryParse CreateHostBuilder"),
			ComputedHooks: patterns("ShouldSerialize* On*Changed On*Changing"),
		}},
		Protocols:       words("Dispose DisposeAsync GetEnumerator GetAsyncEnumerator MoveNext Current GetAwaiter GetResult IsCompleted Deconstruct Equals GetHashCode CompareTo PrintMembers"),
		PlainDecorators: words("Obsolete Serializable Flags AttributeUsage MethodImpl SuppressMessage Pure ExcludeFromCodeCoverage DebuggerDisplay DebuggerStepThrough Conditional"),
		PlainBases:      words("Exception Attribute IDisposable IAsyncDisposable IEquatable IComparable"),
		PassiveBases:    words("EventArgs List Dictionary IEnumerable IComparer IEqualityComparer IRequest INotification JsonConverter BackgroundService IHostedService Stream"),
		Overrides:       saysOverride, IsSealed: isStatic, IsPlainField: isPlainField, DoubtMember: doubtProperty,
		IsInternal: func(d *facts.Decl) bool {
			return hasModifier(d.Signature, "internal") && !hasModifier(d.Signature, "protected")
		},
	},
})

var dotnetAuxiliary = patterns("examples/ samples/ Samples/ benchmarks/")

// enterDotnet takes a project for a library unless it is a program, or a part of one that is not packed for others.
func enterDotnet(p Package) {
	if p.HasManifest() && (len(p.Settings("packed")) > 0 || !p.JoinProgram()) {
		p.Publish(func(File) bool { return true })
	}
}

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
