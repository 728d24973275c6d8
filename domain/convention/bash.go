package convention

import (
	"path"
	"slices"

	"jarvis/domain/facts"
)

// Bash is the conventions of shell scripts. Any shell may source a script, so only the functions of one that runs itself are judged.
var Bash = register(Language{
	Name: "bash", Family: "bash", Tag: "sh", Extensions: words(".sh .bash .bats"), UnparsedExtensions: words(".zsh .ksh"),
	IsMain:   func(_ *facts.Outline, d *facts.Decl) bool { return d.Name == "main" && d.Parent == 0 },
	Names:    Names{AssumesLibrary: true},
	Text:     Text{Line: []string{"#"}, Kept: []string{"#!"}, LongStrings: true},
	Literals: Literals{BareStrings: true},
	Dead: &Liveness{
		Linked: true, MissesUses: true, NameMarks: "-:.",
		IsPrivate: func(c Candidate) bool { return c.InProgram && c.IsFunction() && c.Name != "command_not_found_handle" },
	},
	Tests: Tests{
		IsCase: func(d *facts.Decl) bool { return slices.Contains(d.Decorators, "test") },
		Runner: func(_ Repository, file string) Runner {
			if path.Ext(file) != ".bats" {
				return Runner{}
			}
			return Runner{Name: "bats", Dir: ".", Part: path.Dir(file)}
		},
		Command: func(r Runner, tests []Test) []string {
			if len(tests) == 0 {
				return []string{r.Name, r.local(r.Part)}
			}
			return append([]string{r.Name}, r.files(tests)...)
		},
	},
})
