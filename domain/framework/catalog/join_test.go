package catalog_test

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/shapes"
	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/markertest"
	"jarvis/domain/framework"
)

func TestTheJoinGrowsWithTheApplication(t *testing.T) {
	_, small := markertest.Join(t, syntax.New(), shapes.Routes.Files(250))
	lines, large := markertest.Join(t, syntax.New(), shapes.Routes.Files(1000))
	assert.Len(t, lines, 5*1000, "each part has two routes, two requests and a link")
	assert.Subset(t, lines, []string{"tests/test_part999.py::test_part asks GET /part999/{id}", "shop/part7.py::step7 links GET /part7/{id}"})
	assert.Less(t, large, 4.4*small)
}

func manual(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../docs/applications.md")
	require.NoError(t, err)
	return string(text)
}

func TestTheManualsExampleHolds(t *testing.T) {
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(manual(t))[1]
	}
	lines, _ := markertest.Join(t, syntax.New(), map[string]string{
		framework.ConfigFile: block("json"), "shop/till.py": block("python"), "shop/bus.py": "def publish(topic): ...\ndef subscribe(topic): ...\n",
	})
	assert.Equal(t, []string{
		"GET /orders/{id} => shop/till.py::pay", "event order.paid => shop/till.py::thank", "shop/till.py::pay asks event order.paid",
	}, lines)
}

func TestTheManualHasEveryFieldAndFilter(t *testing.T) {
	text := manual(t)
	for _, field := range append(reflect.VisibleFields(reflect.TypeFor[framework.Row]()), reflect.VisibleFields(reflect.TypeFor[framework.Framework]())...) {
		if name := strings.ToLower(field.Name[:1]) + field.Name[1:]; name != "family" && !strings.Contains(text, "`"+name+"`") {
			t.Errorf("docs/applications.md lacks the field %s", name)
		}
	}
	for _, filter := range framework.Filters {
		if !strings.Contains(text, "`:"+filter+"`") && !strings.Contains(text, "`:"+filter+"(") {
			t.Errorf("docs/applications.md lacks the filter %s", filter)
		}
	}
}

func TestANameThatFitsMostRoutesIsVague(t *testing.T) {
	files := shapes.Routes.Files(150)
	files["shop/menu.py"] = "from flask import url_for\ndef link(n):\n    url_for(f'part{n}.read{n}')\n    url_for(f'part7.step{n}')\n"
	lines, _ := markertest.Join(t, syntax.New(), files)
	assert.Subset(t, lines, []string{"shop/menu.py::link misses route part{…}.read{…} (vague)", "shop/menu.py::link ~links GET /part7/{id}/step7"})
}

func TestAnEditThatOnlyMovesCodeIsNotJoinedAgain(t *testing.T) {
	files := shapes.Routes.Files(250)
	_, join := markertest.Join(t, syntax.New(), files)
	text := files["shop/part7.py"]
	assert.Less(t, markertest.Update(t, syntax.New(), files, "shop/part7.py", strings.ReplaceAll(text, "\n", "  # moved\n\n")), join/10)
	assert.Greater(t, markertest.Update(t, syntax.New(), files, "shop/part7.py", strings.ReplaceAll(text, "step7", "stage7")), join/2)
}

func TestActionsThatCannotBeWorkedOutArePossible(t *testing.T) {
	lines, _ := markertest.Join(t, syntax.New(), map[string]string{"config/routes.rb": `Rails.application.routes.draw do
  resources :boats, only: Features.actions
  resources :docks, only: [:index]
end
`})
	assert.Subset(t, lines, []string{"~GET /boats => ?", "~DELETE /boats/{id} => ?", "GET /docks => ?"})
	assert.NotContains(t, lines, "~DELETE /docks/{id} => ?")
}

func TestASearchThatIsCutShortShows(t *testing.T) {
	app := "import requests\nfrom flask import Flask\napp = Flask('a')\ndef view(): ...\n" +
		"def ask0(url): requests.get(url)\ndef add0(path): app.add_url_rule(path, view_func=view)\n"
	for i := 1; i <= 12; i++ {
		app += fmt.Sprintf("def ask%d(url): ask%d(url)\ndef add%[1]d(path): add%[2]d(path)\n", i, i-1)
	}
	lines, _ := markertest.Join(t, syntax.New(), map[string]string{"app.py": app + "add12('/deep')\nask12('/deep')\n"})
	assert.Equal(t, []string{"app.py::ask8 misses route GET {…} (vague)", "~GET /{…} => app.py::view"}, lines)
}

func TestCallersThatTellNothingAreTriedOnce(t *testing.T) {
	work := func(width int) float64 {
		app := "import requests\ndef f0(url): requests.get('/items/' + url)\n"
		for i := 1; i <= 6; i++ {
			app += fmt.Sprintf("def f%d(url):\n", i) + strings.Repeat(fmt.Sprintf("    f%d(url)\n", i-1), width)
		}
		_, work := markertest.Join(t, syntax.New(), map[string]string{"app.py": app})
		return work
	}
	assert.Less(t, work(4), 2.5*work(2))
}

func TestABundleMakesNoRequests(t *testing.T) {
	lines, _ := markertest.Join(t, syntax.New(), map[string]string{
		"src/a.js": `fetch("/a");`, "public/all.js": strings.Repeat(`fetch("/a");`, 3000),
	})
	assert.Equal(t, []string{"src/a.js misses route GET /a"}, lines)
}
