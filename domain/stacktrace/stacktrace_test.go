package stacktrace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain"
	"jarvis/domain/stacktrace"
)

func TestEachFormatGivesItsFramesInnermostFirst(t *testing.T) {
	for text, want := range map[string]string{
		"  File \"/my app/a.py\", line 3, in <module>\n  File \"C:\\w\\b.py\", line 9, in pay":                                  "C:/w/b.py:9 pay; /my app/a.py:3",
		"tests/test_a.py:7: in test_pay\n    pay()\nshop/a.py:4: ValueError":                                                    "shop/a.py:4; tests/test_a.py:7 test_pay",
		"FAILED tests/test_a.py::TestTill::test_pay[1] - boom":                                                                  "tests/test_a.py:0 TestTill.test_pay",
		"\tat app//a.b.Till.lambda$pay$0(Till.java:8)\nCaused by: x\n\tat a.Cart.sum(Cart.kt:2)\n\tat a.Cart.<init>(Cart.kt:1)": "a/Cart.kt:2 a.Cart.sum; a/Cart.kt:1; a/b/Till.java:8 a.b.Till.pay",
		`   at Shop.Till.<Pay>d__4.MoveNext() in C:\src\Till.cs:line 31`:                                                        "C:/src/Till.cs:31 Shop.Till.Pay",
		"   at Shop.Till.Pay(Int32 sum)":                                                                                        ":0 Shop.Till.Pay",
		"    at async Till.pay (file:///app/(shop)/[id]/a.mjs:3:1)\n    at /app/b.js:10:16":                                     "/app/(shop)/[id]/a.mjs:3 Till.pay; /app/b.js:10",
		"pay@http://localhost:5173/src/a.ts?t=17:4:9":                                                                           "http://localhost:5173/src/a.ts:4 pay",
		"/app/a.rb:5:in `block (2 levels) in pay'\n\tfrom b.rb:2:in 'Till#ring'":                                                "/app/a.rb:5 pay; b.rb:2 Till.ring",
		"    #1 0x4f in Till::pay(int) /src/till.cc:12:3":                                                                       "/src/till.cc:12 Till.pay",
		"main.pay(0x1)\n\t/build/till.go:12 +0x1d":                                                                              "/build/till.go:12",
		"#0 /var/www/Till.php(12): Cart->sum()\nin /var/www/a.php on line 3":                                                    "/var/www/Till.php:12; /var/www/a.php:3",
		"error[E0308]: mismatched types\n --> src/till.rs:4:9":                                                                  "src/till.rs:4",
		"src/app/(shop)/a.tsx(4,9): error TS2322":                                                                               "src/app/(shop)/a.tsx:4",
		"[ERROR] /w/Till.java:[4,9] cannot find symbol\ne: /w/Cart.kt: (2, 1): no":                                              "/w/Till.java:4; /w/Cart.kt:2",
		"./deploy.sh: line 4: rsync: not found":                                                                                 "./deploy.sh:4",
		"Fatal error: file Shop/Till.swift, line 8":                                                                             "Shop/Till.swift:8",
		"see (a.py:3) and https://example.org/o/r/blob/main/b.py#L7":                                                            "a.py:3; https://example.org/o/r/blob/main/b.py:7",
		"how is the total of 12:30 rounded":                                                                                     "",
	} {
		frames, _ := stacktrace.Parse(text)
		var got []string
		for _, f := range frames {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Function)))
		}
		assert.Equal(t, want, strings.Join(got, "; "), text)
	}
}

func TestAFrameIsSurelyInAFileOnlyByEnoughOfItsPath(t *testing.T) {
	var all []domain.File
	for _, path := range []string{"api/src/till.ts", "src/shop/cart.py", "util.py", "lib/layer.js"} {
		all = append(all, domain.File{Entry: domain.Entry{Path: path}})
	}
	files := stacktrace.NewFiles(all)
	for path, want := range map[string][]stacktrace.Candidate{
		"/app/src/till.ts":                       {{Path: "api/src/till.ts", Shared: 2, Sure: true}},
		"/app/dist/till.js":                      {{Path: "api/src/till.ts"}},
		"/other/cart.py":                         {{Path: "src/shop/cart.py", Shared: 1}},
		"/venv/site-packages/shop/cart.py":       {{Path: "src/shop/cart.py", Shared: 2, Sure: true}},
		"/venv/site-packages/requests/util.py":   nil,
		"/app/node_modules/express/lib/layer.js": nil,
	} {
		assert.Equal(t, want, files.Of(stacktrace.Frame{Path: path}), path)
	}
}
