package convention

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Java is the conventions of Java.
var Java = register(Language{
	Name: "java", Family: "jvm", Extensions: words(".java"), Guests: words(".groovy .clj .jsp"), SourceRoot: "/java/",
	IsMain:  func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "main" },
	Names:   Names{ImplicitReceiver: true, Namespaces: true, PackageAccess: true, Access: javaAccess},
	Loading: Loading{InertTop: true},
	Text:    Text{Line: slashes.Line, Open: "/*", Close: "*/", TripleQuotes: true},
	Calls:   Calls{Overloads: true},
	Packages: Packages{
		Manager: "maven", Grouped: true, Formats: words("maven"), Sources: patterns("*.gradle.kts"),
		Canonical: func(name string) string { return strings.Replace(strings.TrimPrefix(name, "maven/"), "/", ":", 1) },
	},
	Tests: Tests{IsCase: isJUnitCase, Runner: jvmRunner, Command: jvmTest},
	Dead: &Liveness{
		Linked: true, LoadsByName: true,
		Asides:    &jvmAsides,
		IsScanned: func(d *facts.Decl) bool { return d.Kind.IsType() },
		Enter:     enterJVM,
		Frameworks: []Framework{
			{Name: "Spring", Requires: "org.springframework*", Decorators: words(`SpringBootApplication Component Service Repository Controller
				RestController Configuration AutoConfiguration ControllerAdvice RestControllerAdvice ConfigurationProperties Bean RequestMapping GetMapping PostMapping
				PutMapping PatchMapping DeleteMapping ExceptionHandler ModelAttribute InitBinder EventListener Scheduled Autowired PostConstruct PreDestroy Entity`),
				Bases: words(`WebApplicationInitializer SpringBootServletInitializer AbstractDispatcherServletInitializer
				AbstractAnnotationConfigDispatcherServletInitializer AbstractSecurityWebApplicationInitializer AbstractHttpSessionApplicationInitializer`)},
			{Name: "Flyway", Requires: "org.flywaydb*", Bases: words("JavaMigration BaseJavaMigration")},
			{Name: "JUnit", Requires: "junit:* org.junit*", Decorators: words("Rule ClassRule RegisterExtension Parameters Nested")},
		},
		Protocols: words(`toString equals hashCode clone finalize compareTo close readObject writeObject readObjectNoData readResolve writeReplace
			serialVersionUID serialPersistentFields`),
		PlainDecorators: words(`Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull NotNull VisibleForTesting
			CanIgnoreReturnValue Retention Target Documented Inherited Data Getter Setter Builder Slf4j NoArgsConstructor AllArgsConstructor RequiredArgsConstructor`),
		PlainBases:    words("Exception Error RuntimeException Serializable Cloneable"),
		HarmlessCalls: words("compile getLogger"),
		Suspect:       suspectAccessor,
		IsSealed:      func(d *facts.Decl) bool { return d.Flags.Has(facts.Static) },
		IsPlainField:  func(d *facts.Decl) bool { return d.Flags.Has(facts.Static) && d.Kind != domain.KindEnumMember },
	},
})

// Kotlin is the conventions of Kotlin. Its operators and delegates run functions unseen, so its code is not judged.
var Kotlin = like(Java, "kotlin", func(l *Language) {
	l.Tag, l.Extensions, l.SourceRoot, l.Dead = "kt", words(".kt .kts"), "/kotlin/", nil
	l.Names.ModuleValues, l.Text.NoSemicolons = true, true // an extension is found on any receiver
	l.Loading.InertTop, l.Names.Access, l.Names.PackageAccess = false, byKeyword, false
	// A lambda after the parentheses goes to the last parameter.
	l.Calls.MayFit = func(_ *facts.Decl, args []*facts.Expr) bool {
		return len(args) > 0 && (args[len(args)-1].Op == facts.OpCustom || args[len(args)-1].Op == facts.OpFunc || hasTrailingClosure(nil, args))
	}
	l.Literals = Literals{Hole: "${", HoleQuotes: `"`, Variables: true}
	l.Tests.IsSuite = namedLike("*Test.* *Tests.* *Spec.* *Suite.* *Specification.* *Props.*")
})

// Scala is the conventions of Scala. Its implicits run functions unseen, so its code is not judged.
var Scala = like(Kotlin, "scala", func(l *Language) {
	l.Extensions, l.SourceRoot = words(".scala .sc"), "/scala/"
	l.Tests.Runner, l.Names.Mixins = scalaRunner, true
	l.Literals.HolePrefixes = "sfw"
	l.Calls.MayFit = func(*facts.Decl, []*facts.Expr) bool { return true } // arguments may be implicit, curried or made a tuple
})

// JVMXML is the conventions of the XML that Spring, MyBatis and servlet containers read.
var JVMXML = register(Language{Name: "xml", Family: "jvm", Text: Text{Open: "<!--", Close: "-->", LongStrings: true}})

var (
	jvmAsides      = patterns("examples/ samples/")
	programClasses = words("Main App Cli CLI Launcher Server Bootstrap")
)

func javaAccess(d *facts.Decl, words []string) Access {
	if !d.Flags.Has(facts.Exported | facts.Private) {
		return InPackage
	}
	return byKeyword(d, words)
}

// enterJVM takes a build for a library unless it is plainly a program.
func enterJVM(p Package) {
	entered := p.Entered()
	program := entered && (len(p.Settings("main")) > 0 || slices.ContainsFunc(p.Files(), func(f File) bool {
		return (programClasses[f.stem()] || strings.HasSuffix(f.stem(), "Application")) && f.Main
	}))
	switch {
	case program || !p.HasManifest():
	case entered:
		p.Doubt(func(File) bool { return true })
	default:
		p.Doubt(isInternal)
		p.Publish(func(f File) bool { return !isInternal(f) })
	}
}

func suspectAccessor(d *facts.Decl) string {
	has := func(prefix string, params int) bool {
		return strings.HasPrefix(d.Name, prefix) && len(d.Params) == params
	}
	if has("get", 0) || has("is", 0) || has("set", 1) || strings.HasSuffix(d.Name, "Property") && len(d.Params) == 0 { // JavaFX binds to the last
		return "an accessor, which may be called by reflection"
	}
	return ""
}
