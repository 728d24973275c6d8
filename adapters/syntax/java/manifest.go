package java

import (
	"cmp"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/manifests"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/builds"
	rules "jarvis/domain/resolve/java"
)

// manifest reads a Maven or Gradle build. Both name packages as "group:artifact", so both have the format "maven".
func manifest(file string, text []byte) (*facts.Manifest, []facts.Problem) {
	switch path.Base(file) {
	case "pom.xml":
		return readPOM(text)
	case "build.gradle", "build.gradle.kts":
		return readGradle(file, text), nil
	}
	return nil, nil
}

type coordinates struct {
	Group    string `xml:"groupId"`
	Artifact string `xml:"artifactId"`
	Scope    string `xml:"scope"`
}

type pom struct {
	coordinates
	Parent       coordinates   `xml:"parent"`
	Dependencies []coordinates `xml:"dependencies>dependency"`
	Properties   struct {
		All []struct {
			XMLName xml.Name
			Value   string `xml:",chardata"`
		} `xml:",any"`
	} `xml:"properties"`
}

var (
	property     = regexp.MustCompile(`\$\{[^}]+\}`)
	mavenMain    = regexp.MustCompile(`<(?:mainClass|start-class)>\s*([\w.]+)\s*<`)
	gradleMain   = regexp.MustCompile(`mainClass(?:Name|\.set)?\s*[=(]\s*["']([\w.]+)["']`)
	gradleGroup  = regexp.MustCompile(`(?m)^\s*group\s*=?\s*["']([\w.-]+)["']`)
	gradleRemark = manifests.NewComments(`//.*|/\*(?s:.*?)\*/`)
	mavenRemark  = regexp.MustCompile(`(?s)<!--.*?-->`)
	// gradleNeed matches a configuration with a project's path, a project's accessor, or coordinates.
	gradleNeed = regexp.MustCompile(`(\w+)[ \t(]+(?:\w+\()??(?:` +
		`project\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)["']|projects\.([\w.]+)|` +
		`["']([\w.-]+):([\w.-]+)[:"']|group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'])`)
)

func readPOM(text []byte) (*facts.Manifest, []facts.Problem) {
	var p pom
	problems := manifests.XML(text, &p)
	p.Group = cmp.Or(p.Group, p.Parent.Group)
	m := &facts.Manifest{Format: "maven", Name: p.name(p.coordinates), Settings: mainClasses(mavenMain, mavenRemark.ReplaceAll(text, nil))}
	for _, dependency := range p.Dependencies {
		if name := p.name(dependency); name != "" {
			m.Requires = append(m.Requires, facts.Requirement{Name: name, Dev: strings.TrimSpace(dependency.Scope) == "test"})
		}
	}
	if parent := p.name(p.Parent); parent != "" {
		m.Settings = append(m.Settings, facts.Setting{Key: builds.ParentSetting, Values: []string{parent}})
	}
	return m, problems
}

// name joins coordinates, with the properties that the file itself defines filled in.
func (p *pom) name(c coordinates) string {
	if c.Artifact == "" {
		return ""
	}
	return property.ReplaceAllStringFunc(strings.TrimSpace(c.Group)+":"+strings.TrimSpace(c.Artifact), func(reference string) string {
		key := reference[2 : len(reference)-1]
		switch strings.TrimPrefix(key, "project.") {
		case "groupId":
			return p.Group
		case "parent.groupId":
			return p.Parent.Group
		case "parent.artifactId":
			return p.Parent.Artifact
		}
		for _, defined := range p.Properties.All {
			if defined.XMLName.Local == key {
				return strings.TrimSpace(defined.Value)
			}
		}
		return reference
	})
}

// readGradle names a project after its folder, as Gradle does, and another project of the build by its path: ":core:api".
func readGradle(file string, text []byte) *facts.Manifest {
	text = gradleRemark.Strip(text)
	m := &facts.Manifest{Format: "maven", Settings: mainClasses(gradleMain, text)}
	if dir := path.Dir(file); dir != "." {
		m.Name = ":" + path.Base(dir)
		if group := gradleGroup.FindSubmatch(text); group != nil {
			m.Name = string(group[1]) + m.Name
		}
	}
	for _, need := range gradleNeed.FindAllStringSubmatch(string(text), -1) {
		r := facts.Requirement{Name: need[4] + need[6] + ":" + need[5] + need[7], Dev: rules.IsTestSet(need[1])}
		if r.Name == ":" {
			r.Name = ":" + cmp.Or(strings.TrimPrefix(need[2], ":"), strings.ReplaceAll(need[3], ".", ":"))
		}
		if need[1] != "classpath" && !slices.Contains(m.Requires, r) {
			m.Requires = append(m.Requires, r)
		}
	}
	return m
}

func mainClasses(pattern *regexp.Regexp, text []byte) []facts.Setting {
	var classes []string
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		classes = append(classes, string(match[1]))
	}
	if len(classes) == 0 {
		return nil
	}
	return []facts.Setting{{Key: "main", Values: classes}}
}
