package java

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain/resolve"
	"jarvis/domain/resolve/qualified"
)

var testName = regexp.MustCompile(`^Test[A-Z].*|.*(Tests?|TestCase|[a-z]IT)\.(java|kt)$|.*(Test|Spec|Suite)\.scala$`)

// IsTestFile goes by the source set, and outside one by the names of the folders and the file.
func IsTestFile(file string) bool {
	if set := SourceSet(file); set != "" {
		return IsTestSet(set)
	}
	return testName.MatchString(path.Base(resolve.Folded(file))) || slices.ContainsFunc(strings.Split(file, "/"), func(folder string) bool {
		return folder == "test" || folder == "tests" || folder == "javatests"
	})
}

// runnerAnnotations mark what JUnit, TestNG and kotlin.test call.
var runnerAnnotations = strings.Fields(`Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory
	Before After BeforeEach AfterEach BeforeAll AfterAll BeforeClass AfterClass BeforeMethod AfterMethod BeforeTest AfterTest`)

// MarksTest reports whether an annotation, in a test file or in another, has a test runner call a method.
func MarksTest(annotation string, inTests bool) bool {
	_, name := qualified.Split(annotation)
	return inTests && slices.Contains(runnerAnnotations, name) || name == "Test" || name == "ParameterizedTest"
}
