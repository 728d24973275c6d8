package userinput_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/userinput"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]userinput.Symbol{
		"total":                       {},
		"lib::parse":                  {Path: "lib", Name: "parse"},
		"a b/c.py::Cart.total":        {Path: "a b/c.py", Name: "Cart.total"},
		"a.js::codes.x:404":           {Path: "a.js", Name: "codes.x:404"},
		"a.py:12":                     {Form: userinput.Line, Path: "a.py", Line: 12},
		"a.py:12:":                    {Form: userinput.Line, Path: "a.py", Line: 12},
		"a.rs:12:Cart::new":           {Form: userinput.Use, Path: "a.rs", Line: 12, Name: "Cart::new"},
		"a.go:12:5":                   {Form: userinput.Use, Path: "a.go", Line: 12, Column: 5},
		"npm a . . `a.ts`/f().(x)":    {Form: userinput.SCIP},
		"scip-python python a 1 a/f:": {Form: userinput.SCIP},
		"who calls the cart total":    {},
	} {
		got, err := userinput.Parse(" " + text + "\n")
		require.NoError(t, err, text)
		want.Text = text
		assert.Equal(t, want, got)
	}
}

func TestDotted(t *testing.T) {
	for _, name := range []string{
		"Cart.total", "(*Cart).total", "Cart::total", "Cart#total", "Cart->total", "Cart.total()", "Cart.total(int, List<a.B>)",
		"Cart<T>.total", "(*Cart[K, V]).total", "Cart::<u8>::total", "<Cart<T> as Priced>::total", "Cart.prototype.total", "`Cart.total`",
	} {
		assert.Equal(t, "Cart.total", userinput.Dotted(name), name)
	}
	assert.Equal(t, "net.http.Server.Serve", userinput.Dotted("(*net/http.Server).Serve"))
	assert.Equal(t, "Cart.#secret", userinput.Dotted("Cart.#secret"))
}

func TestRelative(t *testing.T) {
	root := userinput.Root{Dir: "/real/shop"}
	for _, typed := range []string{"src/a.go", "./src/a.go", `.\src\a.go`, "src/x/../a.go", "/real/shop/src/a.go", "file:///real/shop/src/%61.go"} {
		got, err := root.Relative(typed, nil)
		require.NoError(t, err, typed)
		assert.Equal(t, "src/a.go", got, typed)
	}
	for _, typed := range []string{"..", "../shop/a.go", `src\..\..\a.go`, "/real/shop2/a.go", "/real/shop/../a.go"} {
		_, err := root.Relative(typed, nil)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), typed)
	}
}

func TestDistanceOrdersSuggestions(t *testing.T) {
	last := -1
	for _, name := range []string{"saveall", "svaeall", "saveallnow", "trysaveall"} {
		distance, ok := userinput.Distance("saveall", name)
		require.True(t, ok, name)
		assert.Greater(t, distance, last, name)
		last = distance
	}
	for _, name := range []string{"loadall", "sa", "all"} {
		_, ok := userinput.Distance("saveall", name)
		assert.False(t, ok, name)
	}
}
