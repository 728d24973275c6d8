// Package ruby extracts the facts of Ruby source, with tree-sitter, and of gemspecs and Gemfiles.
//
// A module is an interface and a base of what includes it, unless it only holds
// other modules. An attribute is a method, and an instance variable a field of
// the type that its class assigns to it.
package ruby

import (
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/ruby"
)

// Family is Ruby.
var Family = &language.Family{
	Rules: rules.Rules,
	Languages: []language.Language{
		{Name: "ruby", Extensions: []string{".rb", ".rake", ".gemspec", ".ru", ".thor"}, Interpreters: []string{"ruby", "jruby", "truffleruby"}, Extract: extract},
	},
	Manifest: manifest,
}

type walker struct {
	*walk.Walker
	body   body
	fields map[field]*facts.Decl
}

// body is the class body or the method that is being walked.
type body struct {
	impliesIt bool        // `it` is the parameter of a block that names none
	static    bool        // self is the class
	singleton bool        // a def here makes a method of the class itself
	flags     facts.Flags // of the next methods, after `private`
	method    string
	inBlock   bool
	mixingIn  bool // at the arguments of include
}

type field struct {
	class  facts.DeclID
	name   string
	static bool
}

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Qualifier = ""
	h.Test = strings.HasSuffix(resolve.Folded(h.Path), "_spec.rb") || strings.HasSuffix(resolve.Folded(h.Path), "_test.rb") ||
		walk.InFolder(h.Path, "spec", "test") && !walk.InFolder(h.Path, "lib")
	base, root := walk.New(b, dialect, text)
	w := &walker{Walker: base, fields: map[field]*facts.Decl{}}
	w.Visit = w.visit
	w.Children(root)
}

// doc returns the comments before a declaration. For the first in a body, the grammar puts them before the body.
func doc(n tree.Node) string {
	for !n.Prev().OK() && n.Parent().OK() || n.Parent().Kind() == "argument_list" || n.Prev().Kind() == "identifier" && n.Kind() == "argument_list" {
		n = n.Parent()
	}
	comments := n.Comments()
	for i, comment := range comments {
		comments[i] = strings.TrimLeft(comment, "#")
	}
	return language.Doc(comments...)
}
