package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// PHP is the conventions of PHP.
var PHP = register(Language{
	Name: "php", Family: "php", Extensions: words(".php .phtml"), UnparsedExtensions: words(".twig"),
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool {
		return strings.HasPrefix(d.Name, "__") && d.Name != "__construct"
	},
	Names:    Names{Namespaces: true, Dynamic: true, BareInterfaces: true, Bases: phpBases, CatchAlls: []string{"__call", "__callStatic", "__get"}, Access: byKeyword},
	Calls:    Calls{IgnoresExtra: true},
	Text:     Text{Line: []string{"//", "#"}, Open: "/*", Close: "*/", Kept: []string{"#["}, LongStrings: true},
	Literals: Literals{Hole: "{$", HoleQuotes: `"`, Variables: true, Heredoc: "<<<", InMarkup: true},
	Packages: Packages{Manager: "composer", Formats: words("composer"), Canonical: strings.ToLower},
	Tests: Tests{
		IsSuite: namedLike("*Test.php"),
		Follows: []string{"followingRedirects(", "followRedirect"},
		Runner: func(repo Repository, file string) Runner {
			manifest := nearest(repo, file, "composer.json")
			r := Runner{Name: "vendor/bin/phpunit", Dir: path.Dir(manifest)}
			if requires(repo, manifest, "pestphp/pest") {
				r.Name = "vendor/bin/pest"
			}
			r.Part, _, _ = strings.Cut(strings.TrimPrefix(r.local(file), "./"), "/")
			return r
		},
		Command: phpTest,
	},
	Dead: &Liveness{
		Linked: true, MissesUses: true, IsScanned: isType, Enter: enterComposer, Frameworks: phpFrameworks,
		Loose: func(_ Package, f File) string {
			if f.Calls || !f.Declares {
				return "it is more than declarations, so it may be served or included"
			}
			return ""
		},
		Reflections: []Reflection{
			{Marks: "->$ ->{ ::$ ::{", Key: 1, MayRead: true},
			{Marks: "[$this, [static::class, [self::class, array($this,", Holder: OwnType, Key: 1},
			{Marks: "method_exists call_user_func([ call_user_func_array([ is_callable([ ReflectionMethod", Holder: 1, Key: 2},
			{Marks: "get_class_methods", Holder: 1},
			{Marks: "getMethods"},
			{Marks: "function_exists call_user_func call_user_func_array", Holder: AnyFile, Key: 1},
			{Marks: "class_exists ReflectionClass", Picks: PicksType, Key: 1},
			{Marks: "glob scandir ->in File::files allFiles DirectoryIterator RecursiveDirectoryIterator", Picks: ListsFiles, Key: 1},
			{Marks: "__NAMESPACE__", Picks: ListsFiles},
			{Marks: "require require_once include include_once", Picks: LoadsFiles, Key: 1},
		},
		Protocols:       words("jsonSerialize getIterator count offsetGet offsetSet offsetExists offsetUnset setUp tearDown"),
		PlainDecorators: words("Override Deprecated Attribute AllowDynamicProperties ReturnTypeWillChange Pure"),
		DocTags:         []string{"Route(", `ORM\`, `OA\`, `Assert\`},
		PlainBases:      words("Exception RuntimeException LogicException InvalidArgumentException JsonSerializable Stringable Countable IteratorAggregate ArrayAccess"),
		PassiveBases: words(`FormRequest JsonResource ResourceCollection Mailable Notification Model Rule ValidationRule Controller ShouldQueue Dispatchable
			InteractsWithQueue InteractsWithSockets Queueable SerializesModels HasFactory SoftDeletes Arrayable Collection`),
		// A static field may be one that a base reads, and so may a constant, as static::NAME.
		IsPlainField: func(d *facts.Decl) bool { return d.Flags.Has(facts.Private) || d.Kind == domain.KindConstant },
	},
})

var (
	phpPrograms   = patterns("/index.php /*/index.php /artisan /bin/console")
	phpFrameworks = []Framework{
		{Name: "PHP's conventions", Runs: phpPrograms},
		{
			Name: "Laravel", Requires: "laravel/framework laravel/lumen-framework laravel-zero/framework",
			Runs: patterns("/routes/ /config/ /bootstrap/"),
			Exports: patterns(`/database/ **/Console/Commands/*.php **/Console/Kernel.php **/Http/Kernel.php **/Exceptions/Handler.php /app/**/Providers/*.php
				/app/Policies/ /app/Listeners/ /app/**/Livewire/ /app/Filament/ /app/Nova/ /app/View/Components/ /app/Observers/`),
			Hooks:         words("handle failed middleware terminate compose subscribe boot"),
			ComputedHooks: patterns("scope* get*Attribute set*Attribute boot* initialize* routeNotificationFor* *ed *ing to[A-Z]* broadcast* via* retryUntil backoff tags unique* displayName"),
			Calls:         map[string]Patterns{"Controller": patterns("callAction getMiddleware"), "AuthorizesRequests": patterns("resource*"), "ValidatesRequests": {}, "DispatchesJobs": {}},
		},
		{
			Name: "Symfony", Requires: "symfony/framework-bundle", Runs: patterns("/config/"), Exports: patterns("/src/Kernel.php migrations/ /src/Controller/"),
			Decorators: words("Route AsCommand AsEventListener AsMessageHandler Entity Required"),
		},
		{Name: "Twig or Doctrine", Requires: "twig/* doctrine/orm symfony/framework-bundle symfony/serializer", ComputedHooks: patterns("get* is* has* set* add* remove*")},
	}
)

// enterComposer takes a named package for a library, unless it has a front controller or says that it is a project.
func enterComposer(p Package) {
	program := slices.ContainsFunc(p.Files(), func(f File) bool { return !f.Auxiliary && phpPrograms.Name(f.Local) })
	if !program && p.Name() != "" && !slices.Contains(p.Settings("type"), "project") {
		p.Publish(func(File) bool { return true })
	}
}

// phpTest gives one path, which is all that PHPUnit takes before version 10: the file, or else
// the folder at the top of the package. The filter is sought in "Namespace\Class::method".
func phpTest(r Runner, tests []Test) []string {
	place := "./" + r.Part
	if files := r.files(tests); len(files) == 1 {
		place = files[0]
	}
	if len(tests) == 0 || !allNamed(tests) && place != "./"+r.Part {
		return []string{r.Name, place}
	}
	names := each(byClass(tests), func(t Test) string {
		if t.isWhole() {
			return regexp.QuoteMeta(t.title()) + "::"
		}
		return t.parent().name() + "::" + t.name()
	})
	return []string{r.Name, "--filter", "/" + strings.Join(names, "|") + "/", place}
}
