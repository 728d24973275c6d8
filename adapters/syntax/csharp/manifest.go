package csharp

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/csharp"
)

type item struct {
	Include string `xml:",attr"`
	Alias   string `xml:",attr"`
}

// manifest reads a project, or the settings that the projects below a folder share. Conditions and properties are not evaluated.
func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	isProject := strings.EqualFold(path.Ext(file), ".csproj")
	if !isProject && path.Base(file) != "Directory.Build.props" {
		return nil, nil
	}
	var project struct {
		ID       string `xml:"PropertyGroup>PackageId"`
		Packages []item `xml:"ItemGroup>PackageReference"`
		Projects []item `xml:"ItemGroup>ProjectReference"`
		Usings   []item `xml:"ItemGroup>Using"`
	}
	m := &facts.Manifest{Format: "msbuild"}
	if problems := manifests.XML(text, &project); problems != nil {
		return m, problems
	}
	if strings.Contains(project.ID, "$(") {
		project.ID = ""
	}
	if isProject {
		m.Format, m.Name = rules.Format, cmp.Or(project.ID, domain.FileStem(file))
	}
	for _, p := range project.Packages {
		if p.Include != "" {
			m.Requires = append(m.Requires, facts.Requirement{Name: p.Include})
		}
	}
	for _, p := range project.Projects {
		other := path.Join(path.Dir(file), strings.ReplaceAll(p.Include, `\`, "/"))
		m.Requires = append(m.Requires, facts.Requirement{Name: domain.FileStem(other), Dir: path.Dir(other)})
	}
	usings := facts.Setting{Key: rules.UsingSetting}
	for _, u := range project.Usings {
		if u.Include != "" && u.Alias == "" {
			usings.Values = append(usings.Values, u.Include)
		}
	}
	if len(usings.Values) > 0 {
		m.Settings = []facts.Setting{usings}
	}
	if mark := packed.Find(text); mark != nil {
		m.Settings = append(m.Settings, facts.Setting{Key: "packed", Values: []string{string(mark)}})
	}
	return m, nil
}

// packed matches the properties of a project that is published as a package.
var packed = regexp.MustCompile(`<(?:Package(?:Id|Tags|License\w+)>|(?:IsPackable|GeneratePackageOnBuild)>true)`)
