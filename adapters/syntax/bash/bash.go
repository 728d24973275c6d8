// Package bash extracts the facts of Bash and POSIX shell scripts, and of Bats tests.
//
// Symbols are functions, and the variables that a file assigns outside them or
// exports. Aliases, and commands in strings other than a trap's, are not seen.
package bash

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/bash"
)

// Family is shell scripts.
var Family = &language.Family{
	Rules: rules.Rules,
	Languages: []language.Language{{
		Name: "bash", Extensions: []string{".sh", ".bash", ".bats"}, Interpreters: []string{"sh", "bash", "dash", "ash", "bats"}, Extract: extract,
	}},
}

// maxDepth bounds the nesting of the nodes that are walked.
const maxDepth = 2000

// walker turns the statements of one file into facts.
type walker struct {
	*facts.Builder
	text  string
	shift int32 // from the parser's offsets to the file's
	depth int

	globals  map[string]bool
	locals   map[string]bool   // the names that any function has made local, which its callees see too
	paths    map[string]string // what variables were last assigned, as far as it is written out
	sources  []facts.ExprID
	builtins []mention
}

var testFile = regexp.MustCompile(`(^|/)(tests?|spec)/|(^|/)test[-_][^/]*$|[-_.](test|spec)\.[^./]+$|\.bats$`)

func extract(b *facts.Builder, text []byte) {
	b.Header.Test = testFile.MatchString(b.Header.Path)
	w := &walker{Builder: b, text: string(text), globals: map[string]bool{}, locals: map[string]bool{}, paths: map[string]string{}}
	w.parse(strings.EqualFold(path.Ext(b.Header.Path), ".bats") || strings.Contains(w.text, "\n@test "))
	w.redefinedBuiltins()
	if len(w.sources) > 0 {
		w.Import(rules.Sources, w.Tuple(w.sources...), facts.Inside)
	}
}

func (w *walker) offset(p syntax.Pos) int32 {
	return min(int32(p.Offset())+w.shift, int32(len(w.text)))
}

func (w *walker) span(n syntax.Node) domain.Span {
	start := w.offset(n.Pos())
	// The parser passes over the carriage return of a line's end, which then counts to the word before it.
	text := strings.TrimSuffix(w.text[start:max(start, w.offset(n.End()))], "\r")
	return domain.Span{Start: start, End: start + int32(len(text))}
}

func (w *walker) at(span domain.Span) string { return w.text[span.Start:span.End] }

func (w *walker) walk(root syntax.Node) {
	syntax.Walk(root, func(n syntax.Node) bool {
		switch {
		case n == nil:
			w.depth--
			return true
		case w.depth > maxDepth:
			if len(w.Header.Problems) == 0 {
				w.Problem(w.span(n), errTooDeep.Error())
			}
			return false
		case w.visit(n):
			w.depth++
			return true
		}
		return false
	})
}

// visit reports whether the node's children are still to be walked.
func (w *walker) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FuncDecl:
		if n.Name != nil && n.Body != nil {
			w.function(w.describeFunction(w.span(n), w.span(n.Name), w.span(n.Body).Start), n.Body)
			return false
		}
	case *syntax.TestDecl:
		d := w.describeFunction(w.span(n), w.unquoted(n.Description), w.span(n.Body).Start)
		d.Flags, d.Decorators = facts.Test, []string{"test"}
		w.function(d, n.Body)
		return false
	case *syntax.CallExpr:
		w.command(n.Args)
		if len(n.Args) == 0 {
			w.assignments(n.Assigns, "", "")
			return false
		}
	case *syntax.DeclClause:
		w.declaration(n)
		return false
	case *syntax.WordIter:
		w.local(n.Name.Value)
	case *syntax.ParamExp:
		if n.Param != nil && n.Names == 0 {
			w.variable(n.Param)
		}
	case *syntax.ArithmExp:
		w.operands(n.X)
	case *syntax.BinaryArithm:
		w.operands(n.X, n.Y)
	case *syntax.UnaryArithm:
		w.operands(n.X)
	case *syntax.ParenArithm:
		w.operands(n.X)
	case *syntax.ArithmCmd:
		w.operands(n.X)
	}
	return true
}

// hooks are the functions that Bats and shUnit2 run around tests.
var hooks = strings.Fields("setup teardown setup_file teardown_file setup_suite teardown_suite setUp tearDown oneTimeSetUp oneTimeTearDown")

func (w *walker) describeFunction(whole, name domain.Span, headEnd int32) facts.Decl {
	d := w.describe(whole, name, headEnd)
	d.Kind, d.Space, d.Flags = domain.KindFunction, rules.Commands, facts.Shared|facts.Exported|facts.Merges
	if w.Header.Test && (strings.HasPrefix(d.Name, "test") || slices.Contains(hooks, d.Name)) {
		d.Flags |= facts.Test
	}
	return d
}

func (w *walker) function(d facts.Decl, body *syntax.Stmt) {
	w.Enter(w.Declare(d))
	w.walk(body)
	w.Leave()
}

func (w *walker) describe(whole, name domain.Span, headEnd int32) facts.Decl {
	return facts.Decl{
		Name: w.at(name), NameSpan: name, Span: whole,
		Signature: language.Signature(w.text[whole.Start:max(headEnd, whole.Start)]), Doc: language.Doc(w.comments(whole.Start)...),
	}
}

// comments returns the lines of comment just above an offset's line, without their marks, but for those meant for programs.
func (w *walker) comments(offset int32) []string {
	lines := slices.DeleteFunc(w.above(offset), func(line string) bool {
		return strings.HasPrefix(line, "!") || strings.HasPrefix(line, "shellcheck ")
	})
	if len(lines) == 0 {
		return nil
	}
	return []string{strings.Join(lines, "\n")}
}

func (w *walker) above(offset int32) []string {
	const longestLead = 200
	before := w.text[:offset]
	end := strings.LastIndexByte(before[max(len(before)-longestLead, 0):], '\n')
	if end < 0 {
		return nil
	}
	var lines []string
	for end += max(len(before)-longestLead, 0); end > 0; {
		start := strings.LastIndexByte(before[:end], '\n') + 1
		line := strings.TrimSpace(before[start:end])
		if !strings.HasPrefix(line, "#") {
			break
		}
		lines, end = append(lines, strings.TrimSpace(strings.TrimLeft(line, "#"))), start-1
	}
	slices.Reverse(lines)
	return lines
}

// use records a name that the rules look up.
func (w *walker) use(span domain.Span, name string, space facts.Space) facts.ExprID {
	// The builder takes an operation of the rules for a member, unless something stands around it.
	return w.UseAs(span, name, w.First(w.Add(facts.Expr{Op: facts.OpCustom, Name: name, Space: space})))
}
