package scipindexers

import (
	"path/filepath"
	"slices"
)

var gradleManifests = []string{"settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"}

var scipJava = indexer{
	name:          "scip-java",
	source:        mavenArtifact("com.sourcegraph", "scip-java_2.13", "0.10.3", "com.sourcegraph.scip_java.ScipJava"),
	helpers:       []string{"javac", "mvn", "gradle"},
	builds:        "the project's Maven or Gradle build",
	languages:     []string{"java", "kotlin", "scala"},
	language:      byExtension(map[string]string{"java": ".java", "kotlin": ".kt", "scala": ".scala"}),
	project:       manifests(append([]string{"pom.xml"}, gradleManifests...)...),
	needsManifest: true,
	outermost:     true,
	prepare:       prepareJava,
}

// prepareJava builds a shadow of the project. scip-java sees only what is compiled
// anew, and in place it would get there by `clean`.
func prepareJava(w workArea) (*invocation, error) {
	dir, err := w.shadow("target", "build", ".gradle", ".kotlin")
	if err != nil {
		return nil, err
	}
	// Without a cache nothing is up to date, and its Gradle plugin is not safe in parallel.
	tool, command := "gradle", []string{
		"-Dorg.gradle.parallel=false", "-Dorg.gradle.caching=false", "-Dorg.gradle.configuration-cache=false",
		"scipPrintDependencies", "scipCompileAll",
	}
	if w.has("pom.xml") {
		tool, command = "maven", []string{"--batch-mode", "-Dmaven.build.cache.enabled=false", "test-compile"}
	}
	return &invocation{
		dir:  dir,
		base: w.job.Project,
		args: slices.Concat([]string{
			"index", "--build-tool", tool, "--targetroot", filepath.Join(w.scratch, "semanticdb"), "--output", w.output, "--",
		}, command),
	}, nil
}
