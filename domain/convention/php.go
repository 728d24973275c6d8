package convention

import (
	"path"
	"regexp"
	"strings"

	"jarvis/domain/facts"
)

// PHP is the conventions of PHP. Strings and configuration name its classes and methods, so its code is not judged.
var PHP = register(Language{
	Name: "php", Family: "php", Extensions: words(".php .phtml"), Guests: words(".twig"),
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool {
		return strings.HasPrefix(d.Name, "__") && d.Name != "__construct"
	},
	Names:    Names{Namespaces: true, Dynamic: true, CatchAlls: []string{"__call", "__callStatic", "__get"}, Access: byKeyword},
	Calls:    Calls{IgnoresExtra: true},
	Text:     Text{Line: []string{"//", "#"}, Open: "/*", Close: "*/", Kept: []string{"#["}, LongStrings: true},
	Literals: Literals{Hole: "{$", HoleQuotes: `"`, Variables: true, Heredoc: "<<<", InMarkup: true},
	Packages: Packages{Manager: "composer", Formats: words("composer"), Canonical: strings.ToLower},
	Tests: Tests{
		IsSuite: namedLike("*Test.php"),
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
})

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
