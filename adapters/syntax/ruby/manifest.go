package ruby

import (
	"cmp"
	"path"
	"regexp"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

var (
	remarks    = manifests.NewComments(`(?ms:^=begin\b.*?^=end\b)|#.*`)
	gemName    = regexp.MustCompile(`(?m)^\s*\w+\.name\s*=\s*['"]([\w.-]+)['"]`)
	dependency = regexp.MustCompile(`(?m)^\s*(?:gem|\w+\.add_(?:runtime_|(development_))?dependency)[\s(]+['"]([\w.-]+)['"]`)
)

// manifest scans a gemspec or a Gemfile, which is never run.
func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	isSpec := path.Ext(resolve.Folded(file)) == ".gemspec"
	if !isSpec && path.Base(file) != "Gemfile" {
		return nil, nil
	}
	text = remarks.Strip(text)
	m := &facts.Manifest{Format: "gem"}
	if isSpec {
		var name string
		if found := gemName.FindSubmatch(text); found != nil {
			name = string(found[1])
		}
		m.Name = cmp.Or(name, domain.FileStem(file))
	}
	for _, found := range dependency.FindAllSubmatch(text, -1) {
		m.Requires = append(m.Requires, facts.Requirement{Name: string(found[2]), Dev: len(found[1]) > 0})
	}
	return m, nil
}
