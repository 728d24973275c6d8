package cli_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReviewFailsOnlyOnWhatIsSurelyBroken(t *testing.T) {
	u := newUser(t)
	u.write("loose.py", "@wrap\ndef tax(): pass\ntax()\n")
	u.commit()
	u.write("loose.py", "@wrap\ndef tax(rate): pass\ntax()\n")
	assert.Contains(t, u.jarvis("review", "--fail"), "without argument 1 (rate) (possible)")

	u.write("cart.go", "package shop\n\nfunc Total(tax int) int { return 1 }\n")
	listed := u.jarvis("review")
	code, stdout, stderr := u.try("review", "--fail")
	assert.Equal(t, 1, code)
	assert.Equal(t, listed, stdout)
	assert.Contains(t, stderr, "the change breaks 1 place")
}

func TestReviewAsDataIsWholeAtAnyBudget(t *testing.T) {
	u := newUser(t)
	u.write("till_test.go", "package shop\n\nfunc TestSum() { Sum() }\n")
	u.commit()
	assert.Contains(t, u.jarvis("review", "--json"), `"doubts":[],"changed":[],"broken":[]`)
	u.write("cart.go", "package shop\n\nfunc Total(tax int) int { return 1 }\n")
	var answer map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(u.jarvis("review", "--json", "--budget", "100")), &answer))
	assert.JSONEq(t, `[{"id": "till.go::Sum", "path": "till.go", "line": 3, "name": "Sum",
		"detail": "calls Total without argument 1 (tax)", "possible": false}]`, string(answer["broken"]))
	assert.Contains(t, string(answer["tests"]), `"name":"TestSum"`)
	assert.JSONEq(t, `["go test . -run '^(TestSum)$'"]`, string(answer["commands"]))
	assert.Contains(t, string(answer["text"]), "1 file changed since HEAD")
}

func TestReviewAsSARIF(t *testing.T) {
	u := newUser(t)
	u.write("a b#.go", "package shop\n\nfunc Twice() int { return Sum() }\n")
	u.commit()
	assert.Contains(t, u.jarvis("review", "--sarif"), `"results":[]`)
	u.write("till.go", "package shop\n")
	code, stdout, _ := u.try("review", "--sarif", "--fail")
	assert.Equal(t, 1, code)
	var log struct {
		Version string
		Runs    []struct{ Results []json.RawMessage }
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &log))
	assert.Equal(t, "2.1.0", log.Version)
	assert.JSONEq(t, `{"ruleId": "broken", "level": "error",
		"message": {"text": "The change breaks this code: Twice — uses Sum, which is no longer in till.go"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "a%20b%23.go", "uriBaseId": "%SRCROOT%"}, "region": {"startLine": 3}}}]}`,
		string(log.Runs[0].Results[0]))
}
