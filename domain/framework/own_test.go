package framework_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain/framework"
)

func TestABadFrameworkIsNamed(t *testing.T) {
	second := func(row string) string {
		return `[{"name": "bus", "language": "Go", "rows": [{"on": "a", "runs": "{0}"}, ` + row + `]}]`
	}
	for text, says := range map[string]string{
		`{}`:                                    `"frameworks" must be a list of objects`,
		`[null]`:                                `framework 1: it needs a "name" and "rows"`,
		`[{"family": "go"}]`:                    `framework 1: the field "family" is none of`,
		`[{"name": "bus", "rows": [{}]}]`:       `its language, "", is none of go`,
		`[{"name": "bus", "rows": "on"}]`:       `"rows" must be a list of objects`,
		second(`{"on": "b", "handlr": "{0}"}`):  `row 2 of "bus": the field "handlr" is none of asks, `,
		second(`{"on": ["b"]}`):                 `row 2 of "bus": "on" must be a string`,
		second(`{"on": "b", "link": "yes"}`):    `row 2 of "bus": "link" must be true or false`,
		second(`{"on": "b"}`):                   `row 2 of "bus": it does nothing`,
		second(`{"on": "b", "asks": "event"}`):  `row 2 of "bus": it needs a "key"`,
		second(`{"on": "b", "asks": "mail"}`):   `row 2 of "bus": the kind "mail" is none of`,
		second(`{"on": "b", "runs": "{0"}`):     `row 2 of "bus": runs: "{0": expected "|" or "}"`,
		second(`{"on": "b", "runs": "{0:ex}"}`): `the filter "ex" is none of`,
	} {
		_, err := framework.Parse([]byte(text), map[string]string{"go": "go"})
		assert.ErrorContains(t, err, says, text)
	}
}
