package java

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/builds"
	"jarvis/domain/resolve/nearby"
)

// SourceSet returns "main" for a file under src/main/java, and so on. It is empty in any other layout.
func SourceSet(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i := len(folders) - 3; i >= 0; i-- {
		if folders[i] == "src" && (strings.HasPrefix(folders[i+2], "java") || folders[i+2] == "kotlin" || strings.HasPrefix(folders[i+2], "scala")) {
			return folders[i+1]
		}
	}
	return ""
}

// IsTestSet reports whether a source set, or a Gradle configuration, is for tests.
func IsTestSet(name string) bool {
	return strings.HasPrefix(name, "test") || strings.Contains(name, "Test") || strings.HasSuffix(name, "-test") || name == "it"
}

// readBuilds knows each Maven module or Gradle project by its coordinates, and by every Gradle path that its folder could have.
func readBuilds(manifests []*facts.Outline) resolve.Modules {
	return builds.Naming{Aliases: gradlePaths, Plain: plain}.Read(manifests)
}

func gradlePaths(dir string) (paths []string) {
	for folders := strings.Split(dir, "/"); len(folders) > 0; folders = folders[1:] {
		paths = append(paths, ":"+strings.Join(folders, ":"))
	}
	return paths
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "")

// plain makes the project ":core-api" and its accessor coreApi alike.
func plain(name string) string { return strings.ToLower(withoutSeparators.Replace(name)) }

// ChooseAmong picks among types of one qualified name: the file's own, its build's,
// that of its nearest dependency, or the one nearest in the tree. Where that
// leaves several files it picks none, since only one of them can be meant.
func (Hooks) ChooseAmong(s *resolve.Session, from *facts.Outline, namesakes []resolve.Symbol) []resolve.Symbol {
	if !from.Test && SourceSet(from.Path) == "main" {
		namesakes = slices.DeleteFunc(namesakes, func(y resolve.Symbol) bool {
			return y.Outline().Test && SourceSet(y.Outline().Path) != ""
		})
	}
	if len(namesakes) < 2 {
		return namesakes
	}
	namesakes = nearby.Best(namesakes, builds.Of(s).Proximity(from))
	namesakes = nearby.Best(namesakes, func(y resolve.Symbol) int { return sourceSetRank(y.Outline().Path) })
	if !builds.InOneFile(namesakes) {
		return nil
	}
	return namesakes
}

// sourceSetRank puts the main sources before tests and before variants such as src/main/java11.
func sourceSetRank(file string) int {
	if strings.Contains("/"+file, "/src/main/java/") {
		return 1
	}
	return 0
}
