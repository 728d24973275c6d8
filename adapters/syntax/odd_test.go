package syntax_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax/markertest"
)

// numbered repeats a text, with "§" for the number of each copy.
func numbered(text string, copies int) string {
	var out strings.Builder
	for i := range copies {
		out.WriteString(strings.ReplaceAll(text, "§", strconv.Itoa(i)))
	}
	return out.String()
}

func TestLargeFilesAreReadWhole(t *testing.T) {
	for file, text := range map[string]string{
		"bundle.js": numbered("function f§(a){return a.b(§,'"+strings.Repeat("x", 1000)+"')};", 3000),
		"page.tsx":  numbered("export function f§(p: {a: string}) {\n  return <div id={p.a}>§</div>\n}\n", 3000),
	} {
		f := reader.Extract(file, []byte(text))
		require.Empty(t, f.Problems, file)
		require.Len(t, f.Find("f2999"), 1, file)
	}
}

func TestUsesOfARedeclaredNameDoNotGrowWithItsDeclarations(t *testing.T) {
	const copies = 100
	for file, c := range map[string]struct{ head, each string }{
		"a.ts":    {"", "class C {}; new C()\n"},
		"a.js":    {"", "var x = 1; x.y\n"},
		"a.py":    {"", "def f(): f()\n"},
		"a.go":    {"package a\n", "func f() { f() }\n"},
		"A.java":  {"", "class C { C c; }\n"},
		"a.rs":    {"struct C;\n", "impl C { fn f(&self) { self.f() } }\n"},
		"a.swift": {"", "func f(a: Int) { f(a: 1) }\n"},
		"a.kt":    {"", "fun f(a: Int) { f(1) }\n"},
		"a.scala": {"", "def f(a: Int): Int = f(1)\n"},
		"a.cs":    {"", "class C { C c; }\n"},
		"a.cc":    {"", "namespace n { void f(int a) { f(1); } }\n"},
		"a.php":   {"<?php\n", "function f() { f(); }\n"},
		"a.rb":    {"", "def f; f; end\n"},
		"a.sh":    {"", "f() { f; }\n"},
	} {
		text := c.head + strings.Repeat(c.each, copies)
		refs := markertest.Link(t, reader, file, text).Refs
		require.GreaterOrEqual(t, len(refs), copies, file)
		require.LessOrEqual(t, len(refs), 3*copies, file)
	}
}
