package typescript

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// bundlers are the first words in the names of the scripts that may define aliases for imports.
var bundlers = strings.Fields("astro craco electron nuxt rsbuild rspack svelte vite vitest vue webpack")

// bundlerOf gives "vite" for vite.config.ts, and "" for a file that configures no bundler.
func bundlerOf(name string) string {
	tool, rest, _ := strings.Cut(name, ".")
	if !slices.Contains(bundlers, tool) || !strings.Contains(rest, "config.") && (tool != "webpack" || !strings.Contains(rest, ".")) ||
		!slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}, path.Ext(name)) {
		return ""
	}
	return tool
}

// aliasReader reads what a bundler's script spells out. It never runs it, so a path that is computed is left out.
type aliasReader struct {
	*facts.Manifest
	tool, dir string
	constants map[string]tree.Node
	steps     int
}

// maxAliasSteps bounds the nodes that are read for the paths of one script, whose constants may refer to each other.
const maxAliasSteps = 10000

// aliases gives a setting for each alias, with its targets from the repository's root. It is nil if there are none.
func aliases(file, tool string, text []byte) *facts.Manifest {
	if tool != "nuxt" && !bytes.Contains(text, []byte("alias")) && !bytes.Contains(text, []byte("files")) {
		return nil
	}
	parsed, err := withoutJSX.Snippet(string(text))
	if err != nil {
		return nil
	}
	r := &aliasReader{Manifest: &facts.Manifest{Format: rules.AliasFormat}, tool: tool, dir: path.Dir(file), constants: map[string]tree.Node{}}
	var properties []tree.Node
	var gather func(n tree.Node)
	gather = func(n tree.Node) {
		switch n.Kind() {
		case "variable_declarator":
			r.constants[n.Field("name").Text()] = n.Field("value")
		case "pair", "shorthand_property_identifier":
			properties = append(properties, n)
		}
		for child := range n.Children() {
			gather(child)
		}
	}
	gather(parsed.Root())
	sources := []string{path.Join(r.dir, "app"), r.dir}
	for _, p := range properties {
		key, value := property(p)
		switch holder, _ := property(p.Parent().Parent()); {
		case key == "alias" && holder != "test": // those of tests stand in for what the code means
			r.entries(value)
		case key == "lib" && holder == "files" && tool == "svelte":
			r.add("$lib", r.places(value)...)
		case key == "srcDir" && tool == "nuxt":
			sources = r.places(value)
		}
	}
	if tool == "nuxt" {
		r.add("~", sources...)
		r.add("@", sources...)
		r.add("~~", r.dir)
		r.add("@@", r.dir)
		r.add("#shared", path.Join(r.dir, "shared"))
	}
	if len(r.Settings) == 0 {
		return nil
	}
	return r.Manifest
}

func property(n tree.Node) (key string, value tree.Node) {
	if n.Kind() == "shorthand_property_identifier" {
		return n.Text(), n
	}
	return strings.Trim(n.Field("key").Text(), `'"`), n.Field("value")
}

// meaning follows the names of constants. It is no node once too much has been read.
func (r *aliasReader) meaning(n tree.Node) tree.Node {
	for r.steps++; r.steps < maxAliasSteps; r.steps++ {
		value := r.constants[n.Text()]
		if !strings.HasSuffix(n.Kind(), "identifier") || !value.OK() || n.Text() == "__dirname" {
			return n
		}
		n = value
	}
	return tree.Node{}
}

// entries reads an object of aliases, or a list of {find, replacement}.
func (r *aliasReader) entries(n tree.Node) {
	for entry := range r.meaning(n).Children() {
		switch entry.Kind() {
		case "spread_element":
			r.entries(entry.Child(0))
		case "object":
			fields := map[string]tree.Node{}
			for field := range entry.Children() {
				key, value := property(field)
				fields[key] = value
			}
			if name, ok := r.spell(fields["find"]); ok {
				r.add(name, r.places(fields["replacement"])...)
			}
		default:
			name, value := property(entry)
			r.add(name, r.places(value)...)
		}
	}
}

// add writes an alias as the patterns of a tsconfig. One that ends in $ has nothing below it.
func (r *aliasReader) add(name string, targets ...string) {
	if name == "" || len(targets) == 0 {
		return
	}
	whole, exact := strings.CutSuffix(name, "$")
	if exact = exact && whole != ""; !exact {
		whole = strings.TrimSuffix(name, "/")
	}
	r.Settings = append(r.Settings, facts.Setting{Key: rules.PathsKey + whole, Values: targets})
	if !exact && !strings.Contains(name, "*") {
		below := make([]string, len(targets))
		for i, target := range targets {
			below[i] = target + "/*"
		}
		r.Settings = append(r.Settings, facts.Setting{Key: rules.PathsKey + whole + "/*", Values: below})
	}
}

// here starts a path that is spelled from the script's own folder.
const here = "\x00"

// places gives the path that an expression spells. A bare word is a package's name, but to SvelteKit and Nuxt.
func (r *aliasReader) places(n tree.Node) []string {
	target, ok := r.spell(n)
	rest, anchored := strings.CutPrefix(target, here)
	if !ok || target == "" || !anchored && !strings.ContainsAny(target[:1], "./") && r.tool != "svelte" && r.tool != "nuxt" {
		return nil
	}
	if target = path.Join(r.dir, rest); !fs.ValidPath(target) {
		return nil
	}
	return []string{target}
}

// spell writes a string or a path out, and reports whether all of it is known.
func (r *aliasReader) spell(n tree.Node) (string, bool) {
	switch n = r.meaning(n); n.Kind() {
	case "string_fragment":
		return n.Text(), true
	case "identifier":
		return here, n.Text() == "__dirname"
	case "member_expression":
		if n.Field("property").Text() == "pathname" {
			return r.spell(n.Field("object"))
		}
		if n.Text() == "import.meta.url" {
			return here + "/script", true
		}
		return here, n.Text() == "import.meta.dirname"
	case "string", "template_string", "template_substitution", "parenthesized_expression", "binary_expression":
		parts, ok := r.spellAll(n)
		return strings.Join(parts, ""), ok && (n.Kind() != "binary_expression" || n.Find("+").OK())
	case "new_expression":
		parts, ok := r.spellAll(n.Field("arguments"))
		if ok && len(parts) == 2 && n.Field("constructor").Text() == "URL" {
			return joined(parts[1], "..", parts[0]), true
		}
	case "call_expression":
		callee := n.Field("function").Text()
		parts, ok := r.spellAll(n.Field("arguments"))
		switch callee[strings.LastIndexByte(callee, '.')+1:] {
		case "resolve", "join", "cwd", "fileURLToPath", "normalize", "normalizePath":
			return joined(parts...), ok && callee != "require.resolve"
		case "dirname":
			return joined(append(parts, "..")...), ok
		}
	}
	return "", false
}

func (r *aliasReader) spellAll(n tree.Node) (parts []string, _ bool) {
	for child := range n.Children() {
		part, ok := r.spell(child)
		if !ok {
			return nil, false
		}
		parts = append(parts, part)
	}
	return parts, true
}

// joined takes the script's folder for the working one.
func joined(parts ...string) string {
	return here + "/" + path.Clean("./"+strings.ReplaceAll(strings.Join(parts, "/"), here, "."))
}
