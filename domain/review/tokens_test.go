package review

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTokensIgnoreLayoutAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		language, a, b string
		same           bool
	}{
		{"go", "f(a, b) // one", "f(\n\ta, /* two */\n\tb,\n)", true},
		{"go", `f("a b")`, `f("a  b")`, false},
		{"go", "f(`\\`, `//a`)", "f(`\\`, `//b`)", false},
		{"python", "if a:\n  f('x')\n  g()", "if a:  # why\n\n    f(\n  \"x\",\n)\n    g()", true},
		{"python", "if a:\n  f()\n  g()", "if a:\n  f()\ng()", false},
		{"python", "return (a,)", "return (a)", false},
		{"python", "x[1,]", "x[1]", false},
		{"python", "x = [1,]", "x = [1]", true},
		{"python", "x = (f(a, b),)", "x = (f(a, b))", false},
		{"javascript", "{ return\n a }", "{ return a }", false},
		{"javascript", "{ return\n a }", "{ return; a }", true},
		{"go", "{\n\treturn\n}", "{ return }", true},
		{"python", "a // 2", "a // 3", false},
		{"typescript", "f('a');", `f("a")`, true},
		{"typescript", "x = /a b/", "x = /a  b/", false},
		{"typescript", "<a>http://one</a>", "<a>http://two</a>", false},
		{"rust", "fn f<'a>(x: &'a T) {} // it's", "fn f<'a>(x:&'a T){}", true},
		{"rust", "{ a; }", "{ a }", false},
		{"java", `f('a')`, `f("a")`, false},
	} {
		assert.Equal(t, c.same, slices.Equal(tokens(c.language, c.a), tokens(c.language, c.b)), "%q and %q", c.a, c.b)
	}
}

func TestTokensTakeAnyPrefixOfAText(t *testing.T) {
	const text = "a('''b\\''', `c`, r#\"d\"#, 'e, /f/) /* g */ }, \\\n # h"
	for _, language := range []string{"go", "python", "rust", "java", "typescript"} {
		for end := 1; end <= len(text); end++ {
			assert.NotContains(t, tokens(language, text[:end]), "")
		}
	}
}
