package convention

import (
	"bytes"
	"path"
	"strings"

	"jarvis/domain/facts"
)

// Ruby is the conventions of Ruby. Its methods are sent by names that are made at run time, so its code is not judged.
var Ruby = register(Language{
	Name: "ruby", Family: "ruby", Tag: "rb", Extensions: words(".rb .rake .gemspec .ru"), Guests: words(".erb .haml .slim .jbuilder"),
	Names:    Names{ImplicitReceiver: true, Mixins: true, Dynamic: true, Globals: true, CatchAlls: []string{"method_missing"}, Access: rubyAccess},
	Text:     Text{Line: []string{"#"}, Open: "\n=begin", Close: "\n=end", Kept: []string{"#{"}, LongStrings: true, NoSemicolons: true},
	Literals: Literals{Hole: "#{", HoleQuotes: `"`, Label: ':', Heredoc: "<<", Symbols: true},
	Packages: Packages{Manager: "gem", Formats: words("gem"), Sources: patterns("*.gemspec")},
	Tests:    Tests{Nested: true, Runner: rubyRunner, Command: rubyTest},
})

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
		return InHeirs
	}
	return Public
}
