package swift

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/swift"
)

var manifestName = regexp.MustCompile(`^Package(@swift-[\d.]+)?\.swift$`)

// manifest reads what Package.swift writes out. It is never run.
func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	if path.Base(file) != "Package.swift" || !strings.Contains(string(text), "PackageDescription") {
		return nil, nil
	}
	parsed, err := dialect.Snippet(string(text))
	if err != nil {
		return nil, nil // it is also source, and reported as that
	}
	m := &facts.Manifest{Format: "swiftpm"}
	readCalls(m, path.Dir(file), parsed.Root())
	return m, nil
}

func readCalls(m *facts.Manifest, dir string, n tree.Node) {
	if n.Kind() == "call_expression" {
		callee, name := n.Child(0).Text(), stringArgument(n, "name")
		switch callee[strings.LastIndexByte(callee, '.')+1:] {
		case "Package":
			m.Name = name
		case "package":
			local := stringArgument(n, "path")
			required := facts.Requirement{Name: strings.TrimSuffix(path.Base(cmp.Or(stringArgument(n, "url"), local)), ".git")}
			if local != "" {
				required.Dir = path.Join(dir, local)
			}
			if required.Name != "." {
				m.Requires = append(m.Requires, required)
			}
		case "target", "executableTarget", "testTarget", "macro":
			if folder := stringArgument(n, "path"); name != "" && folder != "" {
				m.Settings = append(m.Settings, facts.Setting{Key: rules.Target, Values: []string{name, folder}})
			} else if name != "" {
				m.Settings = append(m.Settings, facts.Setting{Key: rules.Target, Values: []string{name}})
			}
			return // the targets inside it are its dependencies
		}
	}
	for child := range n.Children() {
		readCalls(m, dir, child)
	}
}

// stringArgument returns a call's argument of a label, if that is a plain string.
func stringArgument(call tree.Node, label string) string {
	for arg := range call.Find("call_suffix").Find("value_arguments").Children() {
		if value := arg.Field("value"); arg.Field("name").Text() == label && value.Kind() == "line_string_literal" && !value.Field("interpolation").OK() {
			return value.Field("text").Text()
		}
	}
	return ""
}
