package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBrokenLinesAreScoredAgainstTheCompiler(t *testing.T) {
	var out strings.Builder
	trial := brokenTrial{corpus: &corpus{root: t.TempDir()}, out: &out, check: `cat errors; exit 1`}
	require.NoError(t, trial.write(map[string]string{
		"a.ts": "import { gone } from './b'\ngone()\ntotal(\n  1,\n)\nfine()\nmissed()\nconst n: number = ''\n",
		"errors": `a.ts(1,10): error TS2305: Module './b' has no exported member 'gone'.
a.ts:5:1: not enough arguments in call to total
a.ts:6:1: warning: cannot find a reason
a.ts:7: error: cannot find symbol
a.ts(8,7): error TS2322: Type 'string' is not assignable to type 'number'.
`,
	}))
	rejections, failure := trial.compile(t.Context())
	require.Error(t, failure)
	score := trial.judge("edit", rejections, []brokenLine{
		{"a.ts", "uses gone, which is gone", 1, false}, {"a.ts", "uses gone, which is gone", 2, false},
		{"a.ts", "calls total without argument 2", 3, true}, {"a.ts", "uses fine, which is gone", 6, false},
	})
	assert.Equal(t, brokenScore{edits: 1, breaking: 1, rejected: 3, listed: 2, sure: 3, behindImport: 1, wrong: 1}, score)
	assert.Equal(t, "missed  edit  a.ts:7 error: cannot find symbol\nfalse  edit  a.ts:6 uses fine, which is gone\n", out.String())
}

func TestEachKindOfEditIsMade(t *testing.T) {
	trial := brokenTrial{corpus: &corpus{root: t.TempDir()}}
	require.NoError(t, trial.write(map[string]string{"lib.rs": "use std::fmt;\npub fn sum(a: u8) {}\n"}))
	require.NoError(t, trial.commit(t.Context()))
	edits, err := trial.newMutator(t.Context(), rand.New(rand.NewPCG(1, 0)))
	require.NoError(t, err)
	for i, want := range []string{
		"use std::fmt;\n\n", "use std::fmt;\npub fn sum2(a: u8) {}\n", "use std::fmt;\npub fn sum(extra: u8, a: u8) {}\n", "use std::fmt;\nfn sum(a: u8) {}\n",
		"\npub fn sum(a: u8) {}\n", "use std::fmt;\npub fn sum2(a: u8) {}\n", "use std::fmt;\n\n\npub fn sum(a: u8) {}\n",
	} {
		e, ok := edits.make(editKinds[i])
		assert.True(t, ok, editKinds[i].name)
		assert.Equal(t, want, e.files["lib.rs"], editKinds[i].name)
	}
}
