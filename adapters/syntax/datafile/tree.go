package datafile

import (
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"jarvis/domain"
	"jarvis/domain/framework"
)

// maxKey is the length beyond which facts keep no string.
const maxKey = 200

// visitor is told of each key of a tree: its names from the top, joined, and its last name with the place of that.
type visitor func(key, name string, start int)

func (r *reader) setter(kind framework.Kind) visitor {
	return func(key, name string, start int) { r.record(framework.Setter(kind), start, name, key) }
}

func (r *reader) eachJSONKey(separator string, visit visitor) {
	var walk func(v *hujson.Value, prefix string)
	walk = func(v *hujson.Value, prefix string) {
		object, _ := v.Value.(*hujson.Object)
		for i := 0; object != nil && i < len(object.Members) && len(prefix) < maxKey; i++ {
			m := &object.Members[i]
			if literal, ok := m.Name.Value.(hujson.Literal); ok {
				name := literal.String()
				visit(prefix+name, name, m.Name.StartOffset+1)
				walk(&m.Value, prefix+name+separator)
			}
		}
	}
	if isTooDeep(r.text) {
		return
	}
	if root, err := hujson.Parse([]byte(r.text)); err == nil {
		walk(&root, "")
	}
}

// isTooDeep reports whether a text may have more brackets open at once than a recursive parser should be given.
func isTooDeep(text string) bool {
	const maxDepth = 10_000
	depth := 0
	for i := 0; i < len(text) && depth <= maxDepth; i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth = max(depth-1, 0)
		}
	}
	return depth > maxDepth
}

func (r *reader) appSettings() { r.eachJSONKey(":", r.setter(framework.Setting)) }

// pluralForms end the keys by which i18next chooses a form.
var pluralForms = []string{"_zero", "_one", "_two", "_few", "_many", "_other", "_plural"}

// localeJSON also gives the keys of en/common.json as common:key, as i18next names them, and as common.key.
func (r *reader) localeJSON() {
	name := path.Base(r.Header.Path)
	namespace, named := strings.TrimSuffix(name, path.Ext(name)), !english.MatchString(strings.ToLower(name))
	r.eachJSONKey(".", func(key, name string, start int) {
		keys := []string{key}
		if cut := strings.LastIndexByte(key, '_'); cut > 0 && slices.Contains(pluralForms, key[cut:]) {
			key = key[:cut]
			keys = append(keys, key)
		}
		if named {
			keys = append(keys, namespace+":"+key, namespace+"."+key)
		}
		r.record(framework.Setter(framework.Translation), start, name, keys...)
	})
}

// document is a YAML document with the lines of its file.
type document struct {
	*reader
	lines *domain.Lines
}

func (r *reader) eachDocument(visit func(d document, root *yaml.Node)) {
	d := document{r, domain.NewLines([]byte(r.text))}
	for decoder := yaml.NewDecoder(strings.NewReader(r.text)); ; {
		var root yaml.Node
		if decoder.Decode(&root) != nil {
			return
		}
		for _, n := range root.Content {
			visit(d, n)
		}
	}
}

// offset returns where the text of a scalar starts. The parser counts columns in characters, and from any quote.
func (d document) offset(n *yaml.Node) int {
	line := d.lines.Span(min(n.Line, d.lines.Count()) - 1)
	at := int(min(line.Start+int32(n.Column-1), line.End))
	return at + max(0, strings.Index(d.text[at:min(int(line.End), at+2*maxKey)], n.Value))
}

// entries yields the keys and the values of a mapping.
func entries(n *yaml.Node) func(yield func(key, value *yaml.Node) bool) {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
			continue
		}
	}
}

func (d document) eachKey(n *yaml.Node, prefix string, visit visitor) {
	for key, value := range entries(n) {
		if key.Value != "<<" && len(prefix) < maxKey {
			visit(prefix+key.Value, key.Value, d.offset(key))
			d.eachKey(value, prefix+key.Value+".", visit)
		}
	}
}

func (r *reader) springYAML() {
	r.eachDocument(func(d document, root *yaml.Node) { d.eachKey(root, "", r.setter(framework.Setting)) })
	r.placeholders()
}

// localeYAML leaves out the name of the locale, under which Rails has all keys.
func (r *reader) localeYAML() {
	r.eachDocument(func(d document, root *yaml.Node) {
		if len(root.Content) == 2 && english.MatchString(strings.ToLower(root.Content[0].Value)+".") {
			root = root.Content[1]
		}
		d.eachKey(root, "", r.setter(framework.Translation))
	})
}

// deploymentYAML reads the environments of Compose, Kubernetes and CI services.
func (r *reader) deploymentYAML() {
	if strings.Contains(path.Base(r.Header.Path), "compose") {
		r.placeholders()
	}
	if !slices.ContainsFunc([]string{"env:", "environment:", "variables:", "kind: ConfigMap"}, func(mark string) bool { return strings.Contains(r.text, mark) }) {
		return
	}
	seen := map[*yaml.Node]bool{}
	r.eachDocument(func(d document, root *yaml.Node) { d.environments(root, seen) })
}

func (d document) environments(n *yaml.Node, seen map[*yaml.Node]bool) {
	configMap := false
	for key, value := range entries(n) {
		configMap = configMap || key.Value == "kind" && value.Value == "ConfigMap"
	}
	for key, value := range entries(n) {
		if key.Value == "env" || key.Value == "environment" || key.Value == "variables" || key.Value == "data" && configMap {
			d.environment(value, seen)
		}
	}
	for _, child := range n.Content {
		d.environments(child, seen)
	}
}

// environment reads a mapping of names, or a list of NAME=value or of mappings with a name. Other things go by the
// same keys, as a job's environment does, so only names with no small letters or with .NET's "__" count.
func (d document) environment(n *yaml.Node, seen map[*yaml.Node]bool) {
	if n.Alias != nil {
		n = n.Alias
	}
	if seen[n] {
		return
	}
	seen[n] = true
	set := func(at *yaml.Node) {
		if name, _, _ := strings.Cut(at.Value, "="); name == strings.ToUpper(name) || strings.Contains(name, "__") {
			d.variable(name, d.offset(at))
		}
	}
	for key, value := range entries(n) {
		if set(key); key.Value == "<<" || key.Value == "global" {
			d.environment(value, seen)
		}
	}
	for i := 0; n.Kind == yaml.SequenceNode && i < len(n.Content); i++ {
		if item := n.Content[i]; item.Alias != nil {
			d.environment(item, seen)
		} else {
			set(item)
		}
		for key, value := range entries(n.Content[i]) {
			if key.Value == "name" || key.Value == "key" {
				set(value)
			}
		}
	}
}
