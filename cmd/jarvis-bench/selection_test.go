package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCoverageIsReadInEachFormat(t *testing.T) {
	project := &corpus{root: t.TempDir(), sources: []string{"api/shop/cart.py", "api/tests/test_cart.py", "cart/cart.go", "src/a.ts", "src/a.test.ts"}}
	require.NoError(t, project.write(map[string]string{
		"cart/cart_test.go": "package cart\nfunc TestSum(t *testing.T) {}\n",
		"contexts.json": `{"files": {"shop/cart.py": {"contexts": {
			"1": [""], "2": ["tests/test_cart.py::TestCart::test_sum[1|2]|run"], "3": ["tests.test_cart.Carts.test_tax"]}}}}`,
		"runs/cart/TestSum.out":        "mode: set\nexample.com/shop/cart/cart.go:2.1,3.2 1 1\nexample.com/shop/cart/cart.go:5.1,6.2 1 0\n",
		"runs/src/a.test.ts/lcov.info": "SF:/elsewhere/src/a.ts\nDA:2,10\nDA:5,0\nend_of_record\n",
		"empty.json":                   "{}",
	}))
	read := func(name string) (*coverage, error) { return readCoverage(filepath.Join(project.root, name), project) }

	contexts, err := read("contexts.json")
	require.NoError(t, err)
	assert.Equal(t, map[coveredTest]bool{{"api/tests/test_cart.py", "TestCart.test_sum"}: true, {"api/tests/test_cart.py", "Carts.test_tax"}: true},
		contexts.runners("api/shop/cart.py", 1, 3))

	runs, err := read("runs")
	require.NoError(t, err)
	assert.Equal(t, map[coveredTest]bool{{"cart/cart_test.go", "TestSum"}: true}, runs.runners("cart/cart.go", 3, 3))
	assert.Equal(t, map[coveredTest]bool{{path: "src/a.test.ts"}: true}, runs.runners("src/a.ts", 2, 2))
	assert.Empty(t, runs.runners("cart/cart.go", 4, 6))
	assert.Empty(t, runs.runners("src/a.ts", 3, 6))

	_, err = read("empty.json")
	assert.ErrorContains(t, err, "no line of the project")
}

func TestAnEditGoesAfterTheWholeHeadOfAFunction(t *testing.T) {
	body, statement := startOfBody("a.py", []string{"def f(\n", "  a,\n", "):\n", "\n", "  return a\n"}, 0)
	assert.Equal(t, 3, body)
	assert.Equal(t, "  pass\n", statement)
	_, statement = startOfBody("a.go", []string{"func f() { g() }\n"}, 0)
	assert.Empty(t, statement)
}

func TestSelectionIsScoredByTheTestsThatRunAFunction(t *testing.T) {
	one, two, other := coveredTest{"a.py", "one"}, coveredTest{"a.py", "two"}, coveredTest{"b.py", "other"}
	score := selectionScore{suite: map[coveredTest]bool{one: true, two: true, other: true}}
	f := coveredFunction{id: "f", tests: map[coveredTest]bool{one: true, two: true}}
	var out strings.Builder
	for _, listed := range [][]struct{ Path, Name string }{{{"a.py", "(file)"}}, {{"a.py", "one"}}, nil} {
		score.add(&out, f, reviewedTests{Tests: listed})
	}
	score.write(&out)
	assert.Equal(t, `safe    f: 2 run it, 2 selected
missed  f: 2 run it, 1 selected, 1 missed, as a.py two
missed  f: 2 run it, 0 selected, 2 missed, as a.py one
At least one test that runs the function is selected: 2 of 3 (66.7%)
All of them are: 1 of 3 (33.3%)
No test is selected: 1 of 3 (33.3%); 1 with no doubt stated
Share of the suite that is selected: 33.3% of 3 (ideal: 66.7%)
`, out.String())
}
