package convention

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Ruby is the conventions of Ruby. Its methods are sent by names that are made at run time, so only the private ones are judged.
var Ruby = register(Language{
	Name: "ruby", Family: "ruby", Tag: "rb", Extensions: words(".rb .rake .gemspec .ru"), UnparsedExtensions: words(".erb .haml .slim .jbuilder"),
	Names:    Names{ImplicitReceiver: true, Mixins: true, Dynamic: true, Bases: rubyBases, CatchAlls: []string{"method_missing"}, Access: rubyAccess},
	Text:     Text{Line: []string{"#"}, Open: "\n=begin", Close: "\n=end", Kept: []string{"#{"}, LongStrings: true, NoSemicolons: true},
	Literals: Literals{Hole: "#{", HoleQuotes: `"`, Label: ':', Heredoc: "<<", Symbols: true},
	Packages: Packages{Manager: "gem", Formats: words("gem"), Sources: patterns("*.gemspec")},
	Tests:    Tests{Nested: true, Follows: []string{"follow_redirect!"}, Runner: rubyRunner, Command: rubyTest},
	Dead: &Liveness{
		Linked: true, MissesUses: true, NameMarks: "?!",
		IsPrivate: func(c Candidate) bool {
			return c.Kind == domain.KindMethod && !c.Flags.Has(facts.Exported) && !strings.Contains(c.Text, "super") && !strings.HasSuffix(c.Name, "=") &&
				!patches.Cover(c.Path) && !reopened.MatchString(c.ID)
		},
		Reflections: []Reflection{{Marks: "send __send__ method instance_method", Key: 1}, {Marks: "private_methods private_instance_methods"}},
		Protocols: words(`method_missing respond_to_missing? initialize_copy initialize_dup initialize_clone marshal_dump marshal_load inherited included
			extended prepended append_features const_missing method_added to_ary to_str coerce`),
		PlainBases: words("StandardError RuntimeError Comparable Enumerable Singleton Forwardable Struct Concern"),
	},
})

// What is likely to reopen a library's class, whose own code then calls its private methods.
var (
	patches  = patterns("initializers/ *patch* *_ext *_ext.rb")
	reopened = regexp.MustCompile(`^(?:Net|Rack|Rails|Devise|Kernel|Object|Acti(?:ve|on)[A-Z]\w*)\.`)
)

func rubyRunner(repo Repository, file string) Runner {
	manifest := nearest(repo, file, "Gemfile", "*.gemspec")
	r, bundled := Runner{Name: "ruby", Dir: path.Dir(manifest)}, len(repo.Above(file, "Gemfile")) > 0
	r.Part, _, _ = strings.Cut(strings.TrimPrefix(r.local(file), "./"), "/")
	switch {
	case strings.HasSuffix(file, "_spec.rb") && r.Part != "test" && !bytes.Contains(repo.Text(file), []byte("minitest")):
		r.Name = "rspec"
	case len(repo.Text(path.Join(r.Dir, "bin/rails"))) > 0:
		return Runner{Name: "bin/rails test", Dir: r.Dir}
	}
	if bundled {
		r.Name = "bundle exec " + r.Name
	}
	return r
}

func rubyTest(r Runner, tests []Test) []string {
	command, files := strings.Fields(r.Name), r.files(tests)
	for i, file := range files {
		// Rails 6 takes "./test/a_test.rb" for no path, and runs all tests.
		if r.Name == "bin/rails test" && !strings.HasPrefix(file, "./-") {
			files[i] = strings.TrimPrefix(file, "./")
		}
	}
	switch {
	case !strings.HasSuffix(r.Name, "ruby"):
		return append(command, files...)
	case len(tests) == 0:
		return append(command, "-Ilib", "-Itest", "-e", `Dir["#{ARGV.shift}/**/{test_*,*_test,*_spec}.rb"].each { |f| require f }`, "./"+r.Part)
	case len(files) == 1:
		return append(command, "-Ilib", "-Itest", files[0])
	}
	// Ruby would run the first file, and take the others for its arguments.
	return append(append(command, "-Ilib", "-Itest", "-e", "require ARGV.shift until ARGV.empty?"), files...)
}

// rubyAccess takes a private method for a protected one, since a class inherits both.
func rubyAccess(d *facts.Decl, _ []string) Access {
	if d.Kind.IsCallable() && !d.Flags.Has(facts.Exported) {
		return InSubtypes
	}
	return Public
}
