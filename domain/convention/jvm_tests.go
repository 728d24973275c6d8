package convention

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain/facts"
)

func isJUnitCase(d *facts.Decl) bool {
	return d.Name != "setUp" && d.Name != "tearDown" && !slices.ContainsFunc(d.Decorators, func(name string) bool {
		return strings.HasPrefix(name, "Before") || strings.HasPrefix(name, "After")
	})
}

func scalaRunner(repo Repository, file string) Runner {
	if builds := repo.Above(file, "build.sbt"); len(builds) > 0 {
		return Runner{Name: "sbt", Dir: path.Dir(builds[len(builds)-1])}
	}
	return jvmRunner(repo, file)
}

func jvmRunner(repo Repository, file string) Runner {
	builds := repo.Above(file, "pom.xml", "build.gradle", "build.gradle.kts")
	if len(builds) == 0 {
		return Runner{}
	}
	dir := path.Dir(builds[0])
	if path.Base(builds[0]) != "pom.xml" {
		return Runner{Name: wrapper(repo, dir, "gradlew", "gradle"), Dir: dir, Part: gradleTask(repo, dir, file)}
	}
	// From its own folder, a module would be built against the installed jars of the others, and not their source.
	root := dir
	for _, pom := range repo.Above(dir, "pom.xml") {
		if listsModule(repo.Text(pom), strings.TrimPrefix(root, path.Dir(pom)+"/")) {
			root = path.Dir(pom)
		}
	}
	r := Runner{Name: wrapper(repo, root, "mvnw", "mvn"), Dir: root}
	if root != dir {
		r.Part = r.local(dir)
	}
	return r
}

// mavenUnbuilt are the parts of a pom.xml whose modules are not built by default.
var mavenUnbuilt = regexp.MustCompile(`(?s)<!--.*?-->|<profiles>.*?</profiles>`)

func listsModule(pom []byte, module string) bool {
	return strings.Contains(string(mavenUnbuilt.ReplaceAll(pom, nil)), "<module>"+module+"</module>")
}

// wrapper returns the path from a folder to the build's own script, or else the program's name.
func wrapper(repo Repository, dir, script, program string) string {
	found := repo.Above(path.Join(dir, script), script)
	if len(found) == 0 {
		return program
	}
	up := strings.Count(path.Join(dir, script), "/") - strings.Count(found[0], "/")
	return cmp.Or(strings.Repeat("../", up), "./") + script
}

// Gradle's tasks that run the tests of several targets or variants, and take no filter.
const (
	allTargets  = "allTests"
	allVariants = "testUnfiltered"
	onDevice    = "connectedAndroidTest"
)

// gradleTask names the task that runs the source set of a file.
func gradleTask(repo Repository, dir, file string) string {
	set, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(file, dir+"/"), "src/"), "/")
	switch {
	case set == "androidTest", set == "androidInstrumentedTest":
		return onDevice
	case strings.HasPrefix(set, "common"), strings.HasPrefix(set, "android"), strings.HasPrefix(set, "native"):
		return allTargets
	case strings.HasSuffix(set, "Test"):
		return set
	case len(repo.Text(path.Join(dir, "src/main/AndroidManifest.xml"))) > 0:
		return allVariants
	}
	return "test"
}

func jvmTest(r Runner, tests []Test) []string {
	switch tests = byClass(tests); path.Base(r.Name) {
	case "sbt":
		return sbtTest(tests)
	case "mvn", "mvnw":
		return mavenTest(r, tests)
	}
	switch r.Part {
	case allVariants:
		return []string{r.Name, "test"}
	case allTargets, onDevice:
		return []string{r.Name, r.Part}
	}
	return append([]string{r.Name, r.Part}, each(tests, func(t Test) string { return "--tests=" + jvmFilter(t, ".") })...)
}

func mavenTest(r Runner, tests []Test) []string {
	command := []string{r.Name, "test"}
	if r.Part != "" {
		command = append(command, "-pl", r.Part, "-am")
	}
	if len(tests) == 0 {
		return command
	}
	if r.Part != "" {
		command = append(command, "-Dsurefire.failIfNoSpecifiedTests=false")
	}
	return append(command, "-Dtest="+strings.Join(each(tests, func(t Test) string { return jvmFilter(t, "#") }), ","))
}

// jvmFilter names a class, or its method. Kotlin's names may hold any character, so a name goes in only as far as it is plain.
func jvmFilter(t Test, separator string) string {
	if t.isWhole() {
		return t.title()
	}
	class := t.parent()
	filter := strings.Join(class.Names(class.ID), "$") + separator + notWord.ReplaceAllString(t.name(), "*")
	if slices.Contains(class.decl().Decorators, "RunWith") {
		return filter + "*" // JUnit 4 adds a test's parameters to its name
	}
	return filter
}

var notWord = regexp.MustCompile(`\W+`)

// sbtTest chooses whole classes. sbt reads its argument as commands, so a name goes in only as far as it is plain.
func sbtTest(tests []Test) []string {
	if len(tests) == 0 {
		return []string{"sbt", "test"}
	}
	return []string{"sbt", "testOnly " + strings.Join(each(tests, func(t Test) string {
		if !t.isWhole() {
			t = t.parent()
		}
		return "*" + notWord.ReplaceAllString(t.title(), "*")
	}), " ")}
}
