package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/markertest"
	"jarvis/domain/facts"
)

var reader = syntax.New()

func TestLanguageIsKnownByExtensionOrFirstLine(t *testing.T) {
	for file, want := range map[[2]string]string{
		{"a/B.GO", "package b"}:                       "go",
		{"bin/tool", "#!/usr/bin/env python3.12\n"}:   "python",
		{"bin/tool", "#!/usr/bin/env -S node -r\r\n"}: "javascript",
		{"bin/deploy.prod", "#!/bin/sh\n"}:            "bash",
		{"cgi/form.cgi", "#!/usr/bin/python3\n"}:      "python",
	} {
		require.Equal(t, want, reader.Extract(file[0], []byte(file[1])).Language, file)
	}
	require.Nil(t, reader.Extract("bin/tool", []byte("#!/bin/awk\n")))
	require.Nil(t, reader.Extract("run.sh.hbs", []byte("#!/bin/sh\n{{#if x}}\n")))
	require.Nil(t, reader.Extract("notes.txt", []byte("def f(): pass")))
}

func TestAPanicStopsAtItsFile(t *testing.T) {
	broken := &language.Family{Languages: []language.Language{{
		Name: "x", Extensions: []string{".x"}, Extract: func(*facts.Builder, []byte) { panic("out of luck") },
	}}}
	f := syntax.Of(broken).Extract("a.x", []byte("text"))
	require.Equal(t, "x", f.Language)
	require.Len(t, f.Problems, 1)
	require.Contains(t, f.Problems[0].Message, "out of luck")
}

func TestDeepNestingCostsOnlyItsOwnPlace(t *testing.T) {
	deep := strings.Repeat("(", 50_000) + "1" + strings.Repeat(")", 50_000)
	for file, text := range map[string]string{
		"a.go":     "package a\nvar x = " + deep + "\nfunc after() {}\n",
		"a.py":     "x = " + deep + "\ndef after(): pass\n",
		"a.ts":     "const x = " + deep + "\nfunction after() {}\n",
		"A.java":   "class A { int x = " + deep + "; }\nclass after {}\n",
		"a.kt":     "val x = " + deep + "\nfun after() {}\n",
		"a.scala":  "val x = " + deep + "\ndef after() = 1\n",
		"a.cs":     "class A { int x = " + deep + "; }\nclass after {}\n",
		"a.php":    "<?php $x = " + deep + ";\nfunction after() {}\n",
		"a.rb":     "x = " + deep + "\ndef after; end\n",
		"a.sql":    "select " + deep + ";\ncreate table after (a int);\n",
		"a.js":     "x = " + deep + "\nfunction after() {}\n",
		"a.c":      "int x = " + deep + ";\nvoid after(void) {}\n",
		"a.vue":    "<template>" + strings.Repeat("<b>", 50_000) + "{{ " + deep + " }}</template>\n<script>function after() {}</script>",
		"a.svelte": strings.Repeat("<b>", 50_000) + "{" + deep + "}\n<script>function after() {}</script>",
		"a.rs":     "const X: u8 = " + deep + ";\nfn after() {}\n",
	} {
		require.Len(t, reader.Extract(file, []byte(text)).Find("after"), 1, file)
	}
}

func TestWorkDoesNotGrowWithNamesakes(t *testing.T) {
	type files = map[string]string
	for name, project := range map[string][2]files{
		"go": {{"go.mod": "module m"}, {
			"p§/model/job.go": "package model\ntype Job struct{}\nfunc (Job) Run() {}",
			"p§/use.go":       "package p\nimport \"m/p§/model\"\nfunc f(j model.Job) { j.Run() }",
		}},
		"python": {nil, {
			"p§/model.py": "class Job:\n  def Run(self): pass",
			"p§/use.py":   "from p§.model import Job\nJob().Run()",
		}},
		"typescript": {nil, {
			"p§/model.ts": "export class Job { Run() {} }",
			"p§/use.ts":   "import {Job} from './model'\nnew Job().Run()",
		}},
		"java": {nil, {
			"p§/Job.java": "package p§; class Job { void Run() {} }",
			"p§/Use.java": "package p§; class Use { void f(Job j) { j.Run(); } }",
		}},
		"rust": {nil, {
			"src/p§/model.rs": "pub struct Job; impl Job { pub fn Run(&self) {} }",
			"src/p§/mod.rs":   "mod model; fn f(j: model::Job) { j.Run() }",
		}},
	} {
		t.Run(name, func(t *testing.T) { markertest.Namesakes(t, reader, project[0], project[1], "Run") })
	}
}

func FuzzManifests(f *testing.F) { markertest.FuzzManifests(f, reader, "*/testdata/*.txtar") }

func TestWhatOverfillsAScannerIsAParseError(t *testing.T) {
	long := strings.Repeat("A", 300)
	texts := map[string]string{
		"name.rb":   "f(<<" + long + ")\nx\n" + long + "\n",
		"name.php":  "<?php $x = <<<" + long + "\nx\n" + long + ";\n",
		"nested.kt": "val x = " + strings.Repeat(`"${`, 1100),
	}
	for last := 190; last < 210; last++ { // their sum passes the end of the runtime's buffer
		texts[fmt.Sprint(last, ".rb")] = "f(" + strings.Repeat("<<"+long[:200]+", ", 4) + "<<" + long[:last] + ")\n"
	}
	for name, text := range texts {
		problems := reader.Extract(name, []byte(text)).Problems
		require.NotEmpty(t, problems, name)
		require.NotContains(t, problems[0].Message, "jarvis failed", name)
	}
}
