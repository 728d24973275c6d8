package python

import (
	"bytes"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
)

// setupConfig reads a setup.cfg, in which an indented line continues the value before it.
func (p *project) setupConfig(text []byte) (problems []facts.Problem) {
	var section, key string
	for i, raw := range strings.Split(string(text), "\n") {
		line := strings.TrimSpace(raw)
		switch cut := strings.IndexAny(line, "=:"); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case key != "" && (raw[0] == ' ' || raw[0] == '\t'):
			p.option(section, key, line)
		case line[0] == '[' && strings.Contains(line, "]"):
			section, key = line[1:strings.IndexByte(line, ']')], ""
		case cut > 0:
			key = strings.ReplaceAll(strings.TrimSpace(line[:cut]), "-", "_")
			p.option(section, key, strings.TrimSpace(line[cut+1:]))
		case problems == nil:
			problems = language.ProblemAt(text, i+1, "expected a [section] or a key = value")
		}
	}
	return problems
}

func (p *project) option(section, key, value string) {
	switch option := section + " " + key; {
	case value == "":
	case option == "metadata name":
		p.Name = normalized(value)
	case option == "options install_requires", section == "options.extras_require":
		p.require(false, value)
	case option == "options tests_require":
		p.require(true, value)
	case option == "options package_dir":
		name, folder, _ := strings.Cut(value, "=")
		p.packageDir(strings.TrimSpace(name), strings.TrimSpace(folder))
	case option == "options.packages.find where", option == "tool:pytest pythonpath":
		p.roots(strings.Fields(value)...)
	case section == "options.entry_points":
		p.entryPoints(value)
	}
}

// script is a setup.py, which is read and never run: only literals count, given directly or through a variable.
type script struct {
	variables map[string]tree.Node
	setup     tree.Node // the arguments of the call
}

// setupScript reports whether the file calls setuptools at all.
func (p *project) setupScript(text []byte) bool {
	if !bytes.Contains(text, []byte("setuptools")) && !bytes.Contains(text, []byte("distutils")) {
		return false
	}
	t, err := dialect.Snippet(string(text))
	if err != nil {
		return false
	}
	s := script{variables: map[string]tree.Node{}}
	s.scan(t.Root())
	for arg := range s.setup.Children() {
		value := s.value(arg.Field("value"))
		switch arg.Field("name").Text() {
		case "name":
			p.Name = normalized(content(value).Text())
		case "install_requires", "extras_require":
			p.require(false, s.strings(value, maxLiteralDepth)...)
		case "tests_require":
			p.require(true, s.strings(value, maxLiteralDepth)...)
		case "entry_points":
			p.entryPoints(s.strings(value, maxLiteralDepth)...)
		case "package_dir":
			for pair := range value.Children() {
				if folder := content(pair.Field("value")); folder.OK() {
					p.packageDir(content(s.value(pair.Field("key"))).Text(), folder.Text())
				}
			}
		}
	}
	return s.setup.OK()
}

func (s *script) scan(n tree.Node) {
	for c := range n.Children() {
		if c.Kind() == "assignment" {
			s.variables[c.Child(0).Text()] = c.Field("right")
		} else if c.Kind() == "call" && lastName(c.Child(0)) == "setup" {
			s.setup = c.Field("arguments")
		}
		s.scan(c)
	}
}

func (s *script) value(n tree.Node) tree.Node {
	if n.Kind() == "identifier" {
		return s.variables[n.Text()]
	}
	return n
}

// maxLiteralDepth bounds how far literals are followed, since a variable may be made of itself.
const maxLiteralDepth = 4

// strings returns the lines of the strings in a literal, without the keys of dictionaries.
func (s *script) strings(n tree.Node, depth int) []string {
	var all []string
	switch n = s.value(n); {
	case depth == 0:
	case n.Kind() == "string":
		return strings.Split(content(n).Text(), "\n")
	case n.Kind() == "pair":
		return s.strings(n.Field("value"), depth-1)
	case oneOf(n.Kind(), "list", "tuple", "dictionary", "binary_operator"):
		for c := range n.Children() {
			all = append(all, s.strings(c, depth-1)...)
		}
	}
	return all
}
