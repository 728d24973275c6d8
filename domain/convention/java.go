package convention

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Java is the conventions of Java.
var Java = register(Language{
	Name: "java", Family: "jvm", Extensions: words(".java"), UnparsedExtensions: words(".groovy .clj .jsp"), SourceRoot: "/java/",
	IsMain:  func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "main" },
	Names:   Names{ImplicitReceiver: true, Namespaces: true, PackageAccess: true, Access: javaAccess, Bases: jvmBases},
	Loading: Loading{InertTop: true},
	Text:    Text{Line: slashes.Line, Open: "/*", Close: "*/", TripleQuotes: true},
	Calls:   Calls{Overloads: true, ImplicitSuper: true},
	Packages: Packages{
		Manager: "maven", Grouped: true, Formats: words("maven"), Sources: patterns("*.gradle.kts"),
		Canonical: func(name string) string { return strings.Replace(strings.TrimPrefix(name, "maven/"), "/", ":", 1) },
	},
	Tests: Tests{IsCase: isJUnitCase, Runner: jvmRunner, Command: jvmTest},
	Dead: &Liveness{
		Linked: true, LoadsByName: true,
		Auxiliary: &jvmAuxiliary,
		IsScanned: isType,
		Reflections: []Reflection{
			{Marks: "getMethod getDeclaredMethod getField getDeclaredField", Key: 1},
			{Marks: "getMethods getDeclaredMethods .methods. .declaredMethods. .members. .memberFunctions. .declaredFunctions. .declaredMemberFunctions."},
			{Marks: "forName loadClass", Picks: PicksType, Key: 1},
		},
		Enter: enterJVM,
		Frameworks: []Framework{
			{Name: "Spring", Requires: "org.springframework*", Decorators: words(`SpringBootApplication Component Service Repository Controller
				RestController Configuration AutoConfiguration ControllerAdvice RestControllerAdvice ConfigurationProperties Bean RequestMapping GetMapping PostMapping
				PutMapping PatchMapping DeleteMapping ExceptionHandler ModelAttribute InitBinder EventListener Scheduled Autowired PostConstruct PreDestroy Entity`),
				Bases: words(`WebApplicationInitializer SpringBootServletInitializer AbstractDispatcherServletInitializer
				AbstractAnnotationConfigDispatcherServletInitializer AbstractSecurityWebApplicationInitializer AbstractHttpSessionApplicationInitializer`)},
			{Name: "Android", Bases: words("Activity AppCompatActivity ComponentActivity FragmentActivity")},
			{Name: "Flyway", Requires: "org.flywaydb*", Bases: words("JavaMigration BaseJavaMigration")},
			{Name: "JUnit", Requires: "junit:* org.junit*", Decorators: words("Rule ClassRule RegisterExtension Parameters Nested")},
		},
		Protocols: words(`toString equals hashCode clone finalize compareTo close readObject writeObject readObjectNoData readResolve writeReplace
			serialVersionUID serialPersistentFields`),
		PlainDecorators: words(`Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull NotNull VisibleForTesting
			CanIgnoreReturnValue Retention Target Documented Inherited Data Getter Setter Builder Slf4j NoArgsConstructor AllArgsConstructor RequiredArgsConstructor`),
		PlainBases:    words("Exception Error RuntimeException Serializable Cloneable"),
		HarmlessCalls: words("compile getLogger"),
		DoubtMember:   doubtAccessor,
		IsSealed:      isStatic,
		IsPlainField:  func(d *facts.Decl) bool { return d.Flags.Has(facts.Static) && d.Kind != domain.KindEnumMember },
	},
})

// Kotlin is the conventions of Kotlin.
var Kotlin = like(Java, "kotlin", func(l *Language) {
	l.Tag, l.Extensions, l.SourceRoot = "kt", words(".kt .kts"), "/kotlin/"
	l.IsSpecial = func(_ *facts.Outline, d *facts.Decl) bool {
		return hasModifier(d.Signature, "operator", "companion", "external")
	}
	l.Loading.TwinScope = sameNamespace // overloads, and expect with actual
	l.Dead.MissesUses, l.Dead.Configurations, l.Dead.Overrides, l.Dead.IsPlainField = true, patterns("*.kts"), saysOverride, isPlainField
	l.Dead.IsScanned = func(d *facts.Decl) bool { return d.Kind.IsType() || d.Parent == 0 }
	l.Dead.IsInternal = func(d *facts.Decl) bool { return hasModifier(d.Signature, "internal") }
	l.Dead.IsSealed = func(d *facts.Decl) bool { return d.Kind != domain.KindProperty } // or it would say override
	l.Dead.DoubtMember = doubtProperty
	l.Dead.HarmlessCalls = words("listOf setOf mapOf arrayOf emptyList Regex toRegex lazy logger getLogger Color")
	l.Dead.PlainDecorators = words(`Deprecated Suppress SuppressLint OptIn Throws JvmStatic JvmField JvmName JvmOverloads JvmInline Volatile Synchronized
		Composable Stable Immutable Serializable Parcelize Transactional VisibleForTesting RequiresApi Retention Target`)
	l.Names.ModuleValues, l.Text.NoSemicolons = true, true // an extension is found on any receiver
	l.Loading.InertTop, l.Names.Access, l.Names.PackageAccess = false, byKeyword, false
	// A lambda after the parentheses goes to the last parameter.
	l.Calls.MayFit = func(_ *facts.Decl, args []*facts.Expr) bool {
		return len(args) > 0 && (args[len(args)-1].Op == facts.OpCustom || args[len(args)-1].Op == facts.OpFunc || hasTrailingClosure(nil, args))
	}
	l.Literals = Literals{Hole: "${", HoleQuotes: `"`, Variables: true}
	l.Tests.IsSuite = namedLike("*Test.* *Tests.* *Spec.* *Suite.* *Specification.* *Props.*")
})

// Scala is the conventions of Scala. Its implicits run functions unseen, so only its private code is judged.
var Scala = like(Kotlin, "scala", func(l *Language) {
	l.Extensions, l.SourceRoot = words(".scala .sc"), "/scala/"
	l.IsSpecial, l.Loading.TwinScope = nil, sameFile
	l.Dead = &Liveness{
		Linked: true, MissesUses: true, Reflections: Java.Dead.Reflections, IsPlainField: isPlainField,
		IsPrivate: func(c Candidate) bool {
			return isPrivate(c) && !strings.Contains(c.Signature, "private[") && !hasModifier(c.Signature, "implicit", "given") &&
				c.NameSpan.Start > c.Span.Start
		},
		Protocols:       words("apply unapply unapplySeq update map flatMap withFilter foreach readResolve writeReplace readObject writeObject serialVersionUID"),
		PlainDecorators: words("inline tailrec deprecated nowarn volatile transient"),
	}
	l.Tests.Runner, l.Names.Mixins = scalaRunner, true
	l.Literals.HolePrefixes = "sfw"
	// Arguments may be implicit or curried, and several may be made a tuple.
	l.Calls.MayFit = func(callee *facts.Decl, args []*facts.Expr) bool {
		return len(args) == 0 || len(args) > 1 && len(callee.Params) == 1 || strings.Count(callee.Signature, "(") != 1 ||
			strings.Contains(callee.Signature, "implicit ") || strings.Contains(callee.Signature, "using ")
	}
})

// JVMXML is the conventions of the XML that Spring, MyBatis and servlet containers read.
var JVMXML = register(Language{Name: "xml", Family: "jvm", Text: Text{Open: "<!--", Close: "-->", LongStrings: true}})

var (
	jvmAuxiliary   = patterns("examples/ samples/")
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
	program := entered && (len(p.Settings("main")) > 0 || path.Base(p.Dir()) == "app" && p.Exists("src/main/AndroidManifest.xml") || slices.ContainsFunc(p.Files(), func(f File) bool {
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

func doubtAccessor(d *facts.Decl) string {
	has := func(prefix string, params int) bool {
		return strings.HasPrefix(d.Name, prefix) && len(d.Params) == params
	}
	if has("get", 0) || has("is", 0) || has("set", 1) || strings.HasSuffix(d.Name, "Property") && len(d.Params) == 0 { // JavaFX binds to the last
		return "an accessor, which may be called by reflection"
	}
	return ""
}
