// Package ruby holds the resolution rules of Ruby. A constant is found by its full
// name in any file, as an autoloader would, and a class is all the places that open it
// in gems and applications which dependencies connect.
//
// Not handled: methods that are made at run time, method_missing, refinements,
// and blocks that run with another self.
package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/builds"
	"jarvis/domain/resolve/nearby"
	"jarvis/domain/resolve/qualified"
)

// What the extractor and the rules agree on.
const (
	// Lexical starts the dotted path of a constant.
	Lexical = ":"
	// Mixin starts that of a module which is included, and so is not sought among the ancestors that it is one of.
	Mixin = "+"
	// Absolute starts that of one which is written after "::".
	Absolute = "^"
	// Extended is the name of the hidden fields that hold the modules whose methods a class has as its own.
	Extended = "<extended>"
	// Namespace starts the name of a hidden child, by which a module that only holds others is found. The rest is its full name.
	Namespace = "<namespace>"
	// OpReopened is those ancestors of the library's class X that the repository adds to.
	OpReopened = "reopened"
	// Relative starts the specifier of require_relative.
	Relative = "./"
)

// Superclasses gives what the test frameworks' classes inherit from, since projects put their helpers there.
var Superclasses = map[string]string{
	"Minitest.Test": "Minitest.Assertions", "Minitest.Spec": "Minitest.Test", "ActiveSupport.TestCase": "Minitest.Test",
	"ActionDispatch.IntegrationTest": railsTest, "ActionDispatch.SystemTestCase": railsTest, "ActionController.TestCase": railsTest,
	"ActionMailer.TestCase": railsTest, "ActionView.TestCase": railsTest, "ActiveJob.TestCase": railsTest,
}

const railsTest = "ActiveSupport.TestCase"

// Rules are the rules of Ruby.
var Rules = resolve.Rules{
	Family:      "ruby",
	Modules:     func(manifests []*facts.Outline) resolve.Modules { return loadPath{builds.Read(manifests)} },
	Scoping:     resolve.Scoping{Visibility: resolve.SeeExported, StarsImportFiles: true},
	Inheritance: resolve.Inheritance{InheritsConstructors: true, SeparateStatics: true},
	Hooks:       hooks{},
	Split:       qualified.Merging(parts),
}

type hooks struct{ resolve.Defaults }

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	reopened := []*resolve.Value{resolve.Nothing}
	for name := Superclasses[in.Expr(e.X).Name]; name != ""; name = Superclasses[name] {
		if v := constant(s, in.Outline(), name); v != nil && v.Form == resolve.Declared {
			reopened = append(reopened, s.Instance(v))
		}
	}
	return resolve.UnionOf(reopened...)
}

// loadPath takes every folder named lib, spec or test for part of it.
type loadPath struct{ *builds.Graph }

func (loadPath) Find(tree *resolve.Tree, from *facts.Outline, specifier string) resolve.Module {
	file := strings.TrimSuffix(resolve.Folded(specifier), ".rb") + ".rb"
	if strings.HasPrefix(specifier, Relative) {
		if file = path.Join(path.Dir(from.Path), file); tree.Has(file) {
			return resolve.Module{File: file}
		}
		return resolve.Module{}
	}
	var found []string
	for _, candidate := range tree.Named(strings.TrimSuffix(path.Base(file), ".rb")) {
		if root, ok := strings.CutSuffix(resolve.Folded(candidate), "/"+file); ok && slices.Contains([]string{"lib", "spec", "test"}, path.Base(root)) {
			if gem := path.Dir(root); gem == "." || strings.HasPrefix(from.Path, gem+"/") {
				return resolve.Module{File: candidate}
			}
			found = append(found, candidate)
		}
	}
	switch len(found) {
	case 0:
		return resolve.Module{Library: specifier}
	case 1:
		return resolve.Module{File: found[0]}
	}
	return resolve.Module{}
}

// constants remembers the declarations of each full name.
type constants struct{ byName map[string][]resolve.Symbol }

// declarations puts first the one that stands for all: in no test, and in a file named for it.
func declarations(s *resolve.Session, name string) []resolve.Symbol {
	memo := resolve.Memo[constants](s)
	found, ok := memo.byName[name]
	if !ok {
		found = qualified.Find(s, name, facts.Types)
		slices.SortStableFunc(found, func(a, b resolve.Symbol) int { return definitionRank(b) - definitionRank(a) })
		if len(found) == 0 {
			found = namespace(s, name)
		}
		if memo.byName == nil {
			memo.byName = map[string][]resolve.Symbol{}
		}
		memo.byName[name] = found
	}
	return found
}

// maxOpenings is how many of the files that open a namespace are read. There may be thousands, and any will do.
const maxOpenings = 4

func namespace(s *resolve.Session, name string) []resolve.Symbol {
	read := 0
	if found := s.Shared("", Namespace+strings.ReplaceAll(name, ".", "::"), func(string) bool { read++; return read <= maxOpenings }); len(found) > 0 {
		return []resolve.Symbol{found[0].Parent()}
	}
	return nil
}

func definitionRank(y resolve.Symbol) (score int) {
	stem := strings.TrimSuffix(path.Base(resolve.Folded(y.Outline().Path)), ".rb")
	for _, good := range [...]bool{!y.Outline().Test, strings.EqualFold(strings.ReplaceAll(stem, "_", ""), y.Decl().Name)} {
		if score *= 2; good {
			score++
		}
	}
	return score
}

// bundled keeps the declarations that can be loaded together with a file, or all if none can.
func bundled(s *resolve.Session, from *facts.Outline, all []resolve.Symbol) []resolve.Symbol {
	if len(all) < 2 {
		return all
	}
	gems := builds.Of(s)
	return nearby.Best(all, func(y resolve.Symbol) int {
		if gems.Connected(from.Path, y.Outline().Path) {
			return 1
		}
		return 0
	})
}

// parts leaves what tests add to a class out of it for other code.
func parts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	all := slices.DeleteFunc(slices.Clone(bundled(s, y.Outline(), declarations(s, qualified.Name(y)))), func(part resolve.Symbol) bool {
		return !part.Decl().Flags.Has(facts.Merges)
	})
	return slices.DeleteFunc(all, func(part resolve.Symbol) bool {
		if y.Outline().Test {
			return part.File() != y.File() && part.Outline().Test
		}
		return part.Outline().Test
	})
}

// constant returns what a full name means in a file, or nil.
func constant(s *resolve.Session, from *facts.Outline, name string) *resolve.Value {
	found := bundled(s, from, declarations(s, name))
	switch {
	case len(found) == 0:
		return nil
	case found[0].Decl().Kind == domain.KindModule:
	case found[0].Outline().Test || found[0].Decl().Kind.IsValue():
		// Tests use one name for many things.
		if found = builds.Nearest(s, from, found); !builds.InOneFile(found) || found[0].Outline().Test && !from.Test {
			return resolve.Unknown
		}
	case found[0].Decl().Kind == domain.KindClass && len(bundled(s, found[0].Outline(), found)) < len(found):
		return resolve.Unknown // several applications have such a class, and the file is of none
	}
	return resolve.Declaration(found[0])
}

// Undeclared finds a constant: in the modules around it, in the ancestors of the innermost, and at the top.
func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	mark := name[:min(len(name), 1)]
	if space == facts.Methods { // any file may define it, so it need not be a required library's
		return resolve.Unknown
	}
	if mark != Lexical && mark != Mixin && mark != Absolute {
		return nil
	}
	steps := strings.Split(name[1:], ".")
	var v *resolve.Value
	if mark != Absolute {
		v = lexical(s, from, steps[0], mark == Lexical)
	}
	if v == nil {
		v = constant(s, from.Outline(), steps[0])
	}
	if v == nil { // Rails makes a module of a folder, with no declaration
		v = &resolve.Value{Form: resolve.External, Name: steps[0]}
	}
	for _, step := range steps[1:] {
		v = below(s, from.Outline(), s.Read(v), step)
	}
	return v
}

func lexical(s *resolve.Session, from resolve.Symbol, name string, inherits bool) *resolve.Value {
	var innermost *resolve.Value
	for y := from; y != y.File(); y = y.Parent() {
		if d := y.Decl(); d.Kind.IsType() || d.Kind == domain.KindModule && !d.Flags.Has(facts.Hidden) {
			if v := constant(s, from.Outline(), qualified.Name(y)+"."+name); v != nil {
				return v
			}
			if innermost == nil {
				innermost = resolve.Declaration(y)
			}
		}
	}
	if innermost == nil || !inherits {
		return nil
	}
	return inherited(s, from.Outline(), innermost, name)
}

func inherited(s *resolve.Session, from *facts.Outline, class *resolve.Value, name string) *resolve.Value {
	if !class.Symbol().Decl().Kind.IsType() || len(qualified.Namesakes(s, name, facts.Types)) == 0 {
		return nil
	}
	for _, a := range s.Ancestors(s.Instance(class))[1:] {
		if a.Form == resolve.Instance {
			if v := constant(s, from, qualified.Name(a.Symbol())+"."+name); v != nil {
				return v
			}
		}
	}
	return nil
}

func below(s *resolve.Session, from *facts.Outline, outer *resolve.Value, name string) *resolve.Value {
	full := outer.Name + "." + name
	if outer.Form == resolve.Declared {
		full = qualified.Name(outer.Symbol()) + "." + name
	} else if outer.Form != resolve.External {
		return resolve.Unknown
	}
	if v := constant(s, from, full); v != nil {
		return v
	}
	if outer.Form == resolve.Declared {
		if v := inherited(s, from, outer, name); v != nil {
			return v
		}
		if len(qualified.Namesakes(s, name, facts.Types)) > 0 {
			return resolve.Unknown
		}
	}
	return &resolve.Value{Form: resolve.External, Name: full}
}

// core lists the language's classes that projects add methods to.
var core = strings.Fields("Object Kernel String Symbol Numeric Integer Float Array Hash Enumerable Time Date")

// extendsCore reports whether the repository adds a method of this name to one of them, so that any library's value may have it.
func extendsCore(s *resolve.Session, from *facts.Outline, name string) bool {
	return slices.ContainsFunc(core, func(class string) bool {
		v := constant(s, from, class)
		return v != nil && s.Find(s.Instance(v), name, facts.Methods) != nil
	})
}

// MissingMember finds a class's method in the modules that it or an ancestor extends. What a
// library's ancestor may define is unknown, since a subclass or a mixin may define it too.
func (hooks) MissingMember(s *resolve.Session, from *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if receiver.Form == resolve.External && (from == nil || !extendsCore(s, from, name)) {
		return nil
	}
	if receiver.Form != resolve.Declared || !receiver.Symbol().Decl().Kind.IsType() || space != facts.Methods {
		return resolve.Unknown
	}
	for _, a := range s.Ancestors(s.Instance(receiver)) {
		if a.Form == resolve.External && a.Name == "ActionMailer.Base" { // a mailer's class passes its calls to an instance
			return cmp.Or(s.Find(s.Instance(receiver), name, space), resolve.Unknown)
		}
		if a.Form != resolve.Instance {
			continue
		}
		// By a convention that ActiveSupport follows, including a module extends its ClassMethods.
		modules := constant(s, a.Symbol().Outline(), qualified.Name(a.Symbol())+".ClassMethods").Options()
		if fields := s.Find(s.TypeOf(a), Extended, facts.Values); fields != nil {
			modules = append(modules, s.Read(fields).Options()...)
		}
		for _, module := range modules {
			if v := s.Find(s.Instance(module), name, space); v != nil {
				return v
			}
		}
	}
	return resolve.Unknown
}
