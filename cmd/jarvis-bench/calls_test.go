package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCallsAreScored(t *testing.T) {
	g, err := readCallGraph([]byte(`{"nodes": [
{"id":"use","type":"file","file":"use","name":"use","line":1},
{"id":"Base","type":"class","file":"a","name":"Base","line":1},
{"id":"Base.init","type":"function","kind":"constructor","file":"a","name":"init","line":2},
{"id":"Base.run","type":"function","file":"a","name":"run","line":5},
{"id":"Sub","type":"class","file":"a","name":"Sub","line":10},
{"id":"Sub.run","type":"function","file":"a","name":"run","line":12}
], "edges": [
{"from":"Base","to":"Base.init","type":"contains"},
{"from":"Sub","to":"Base","type":"inherits"},
{"from":"use","to":"Sub","type":"calls","line":1,"confidence":"resolved"},
{"from":"use","to":"Base.run","type":"calls","line":2,"confidence":"resolved"},
{"from":"use","to":"Sub.run","type":"calls","line":2,"confidence":"possible"},
{"from":"use","to":"Base.run","type":"calls","line":3,"confidence":"resolved"},
{"from":"use","to":"Base.run","type":"calls","line":4,"confidence":"resolved"}
]}`))
	require.NoError(t, err)
	truth, err := parseCalls(strings.ReplaceAll("use 1 init a 2\nuse 2 run a 11\nuse 2 run a 11\nuse 3 run\nuse 4 gone a 7\nuse 5 run a 5\n", " ", "\t"))
	require.NoError(t, err)

	var traced, compiled strings.Builder
	g.score(&traced, truth, true)
	assert.Equal(t, `undeclared use:4 gone a:7
absent     use:5 run a:5
wrong      use:3 run a:5
Precision: 2 of 3 (66.7%)
Recall: 2 of 4 (50.0%)
With possible: 2 of 4 (50.0%)
`, traced.String())
	g.score(&compiled, truth, false)
	assert.Contains(t, compiled.String(), "possible   use:2 run a:11\n")
	assert.Contains(t, compiled.String(), "Precision: 1 of 3 (33.3%)\nRecall: 1 of 4 (25.0%)\nWith possible: 2 of 4 (50.0%)\n")
}

func TestABadLineOfCallsIsNamed(t *testing.T) {
	for text, want := range map[string]string{"a\t1\tf\na 1 f": "line 2 does not have", "a\tone\tf": "line 1 has a bad line number", "\n": "no calls"} {
		_, err := parseCalls(text)
		require.ErrorContains(t, err, want)
	}
}
