package blast_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/repos"
	"jarvis/domain"
)

type files = map[string]string

type radius struct {
	Code, Error, Note, NextCursor string
	Dependents                    []struct {
		Repo, Name string
		Hops       int
		Uses       []struct {
			Path, Confidence string
			LineNumber       int
		}
	}
}

func index(t *testing.T, h *harness.Harness, slug string, content files) {
	h.Disk.Clone("/src/" + slug).WriteAll(content)
	_, err := h.Repos.Index(t.Context(), repos.IndexRequest{Path: "/src/" + slug})
	require.NoError(t, err)
}

func ask(h *harness.Harness, what string) radius {
	return harness.Decode[radius](h, "blastRadius", harness.Args{"symbol_or_package": what})
}

// lines gives each dependent, followed by its uses.
func (r radius) lines() []string {
	lines := []string{}
	if r.Code != "" {
		lines = append(lines, r.Code+": "+r.Error)
	}
	for _, d := range r.Dependents {
		lines = append(lines, fmt.Sprint(d.Hops, " ", d.Repo, " ", d.Name))
		for _, use := range d.Uses {
			lines = append(lines, fmt.Sprint(use.Path, ":", use.LineNumber, " ", use.Confidence))
		}
	}
	return lines
}

func npm(name string, needs ...string) files {
	list := `"left-pad": "1"`
	for _, need := range needs {
		list += fmt.Sprintf(`, %q: "1"`, need)
	}
	return files{"package.json": fmt.Sprintf(`{"name": %q, "dependencies": {%s}}`, name, list)}
}

func TestTheOrderOfIndexingDoesNotMatter(t *testing.T) {
	others := map[string]files{"kit": npm("kit", "@acme/ui"), "app": npm("app", "kit"), "site": npm("site", "app")}
	for _, order := range [][]string{{"kit", "app", "site"}, {"site", "app", "kit"}} {
		h := harness.New(t, npm("@acme/ui", "site"))
		for _, slug := range order {
			index(t, h, slug, others[slug])
		}
		assert.Equal(t, []string{"1 kit npm:kit", "2 app npm:app"}, ask(h, "npm:@acme/ui").lines())
		far := harness.Decode[radius](h, "blastRadius", harness.Args{"symbol_or_package": "@acme/ui", "depth": 9})
		assert.Equal(t, []string{"1 kit npm:kit", "2 app npm:app", "3 site npm:site"}, far.lines(), "a cycle ends")
		assert.Len(t, ask(h, "left-pad").Dependents, 4)
		assert.Contains(t, ask(h, "left-pad").Note, "No indexed repository provides")
	}
}

func TestEdgesAreRetracted(t *testing.T) {
	h := harness.New(t, npm("ui"))
	index(t, h, "a", npm("a", "ui"))
	index(t, h, "b", npm("b", "ui"))
	assert.Equal(t, []string{"1 a npm:a", "1 b npm:b"}, ask(h, "ui").lines())
	h.Disk.Folder("/src/a").WriteAll(npm("a"))
	assert.Equal(t, []string{"1 b npm:b"}, ask(h, "ui").lines())
	_, err := h.Repos.Forget(t.Context(), "b")
	require.NoError(t, err)
	assert.Empty(t, ask(h, "ui").lines())
}

func TestMonorepos(t *testing.T) {
	h := harness.New(t, files{
		"go/core/go.mod":                  "module x.test/core\n",
		"go/api/go.mod":                   "module x.test/api\nrequire x.test/core v0.0.0\n",
		"rs/core/Cargo.toml":              "[package]\nname = \"core\"\n",
		"rs/cli/Cargo.toml":               "[package]\nname = \"cli\"\n[dependencies]\nbase = { package = \"core\", path = \"../core\" }\n",
		"py/core/pyproject.toml":          "[project]\nname = \"Shop_Core\"\n",
		"py/job/requirements.txt":         "shop.core>=1\n",
		"mvn/core/pom.xml":                "<project><groupId>x</groupId><artifactId>core</artifactId></project>",
		"mvn/web/pom.xml":                 "<project><groupId>x</groupId><artifactId>web</artifactId><dependencies><dependency><groupId>x</groupId><artifactId>core</artifactId></dependency></dependencies></project>",
		"gr/settings.gradle":              "rootProject.name = 'all'\n",
		"gr/build.gradle":                 "allprojects {\n  group = 'y'\n}\ndependencies { implementation(projects.libs.dataStore) }\n",
		"gr/libs/data-store/build.gradle": "",
	})
	for what, want := range map[string]string{
		"x.test/core": "gomod:x.test/api", "cargo:core": "cargo:cli", "python:shop_core": "python:shop/py/job",
		"maven:x:core": "maven:x:web", "y:data-store": "maven:y:all",
	} {
		assert.Equal(t, []string{"1 shop " + want}, ask(h, what).lines(), what)
	}
	assert.Equal(t, "ambiguous", ask(h, "core").Code)
	assert.Equal(t, "not_found", ask(h, "npm:core").Code)
	assert.Contains(t, ask(h, "npm:core").Error, "gomod:x.test/api")
}

func TestAMalformedManifestCostsOnlyItsOwnPackage(t *testing.T) {
	h := harness.New(t, files{
		"ui/package.json":  `{"name": "ui"}`,
		"app/package.json": npm("app", "ui")["package.json"],
		"bad/package.json": "{\n\"name\": \"bad\",\n\"dependencies\": {\"ui\" \"1\"}\n}\n",
	})
	answer := ask(h, "ui")
	assert.Equal(t, []string{"1 shop npm:app"}, answer.lines())
	assert.Contains(t, answer.Note, "bad/package.json:3: ")
	assert.Contains(t, h.Call("getIndexStatus", nil).Text, `"malformedManifests":["bad/package.json:3: `)
}

func TestUsesInOtherRepositories(t *testing.T) {
	for name, c := range map[string]struct {
		library, user files
		want          map[string][]string
	}{
		"go": {
			files{"go.mod": "module x.test/shop\n", "old/old.go": "package old\nfunc New() {}\n",
				"cart/cart.go": "package cart\ntype Cart struct{}\nfunc New() *Cart { return nil }\nfunc (*Cart) Total() int { return 0 }\n"},
			files{"go.mod": "module x.test/app\nrequire x.test/shop v1.0.0\n",
				"main.go": "package main\nimport (\"errors\"; c \"x.test/shop/cart\"; \"x.test/shop/old\")\nfunc main() {\nk := c.New()\nk.Total()\nerrors.New(\"\")\nold.New()\n}\n"},
			map[string][]string{"cart.New": {"main.go:4"}, "Cart.Total": {"main.go:5"}},
		},
		"python": {
			files{"pyproject.toml": "[project]\nname = \"shop-sdk\"\n", "src/shop/__init__.py": "from .cart import Cart\n",
				"src/shop/cart.py": "class Cart:\n    def total(self): ...\ndef unused(): ...\n"},
			files{"requirements.txt": "shop-sdk\n", "app.py": "from shop import Cart as C\nC().total()\ndef unused(): ...\nunused()\n"},
			map[string][]string{"total": {"app.py:2"}, "unused": nil},
		},
		"typescript": {
			files{"package.json": `{"name": "@acme/ui", "main": "src/index.ts"}`, "src/index.ts": "export { chip as Chip } from './chip';\n",
				"src/chip.ts": "export function chip() {}\n"},
			files{"package.json": npm("app", "@acme/ui")["package.json"], "a.ts": "import * as ui from '@acme/ui';\nimport * as other from 'other';\nui.Chip();\nother.chip();\n"},
			map[string][]string{"chip": {"a.ts:3"}},
		},
		"rust": {
			files{"Cargo.toml": "[package]\nname = \"shop-core\"\n", "src/lib.rs": "pub struct Cart;\nimpl Cart { pub fn total(&self) {} }\npub fn open() -> Cart { Cart }\n"},
			files{"Cargo.toml": "[package]\nname = \"app\"\n[dependencies]\nshop-core = \"1\"\n", "src/main.rs": "fn main() {\nlet c = shop_core::open();\nc.total();\n}\n"},
			map[string][]string{"open": {"src/main.rs:2"}, "total": {"src/main.rs:3"}},
		},
		"java": {
			files{"pom.xml": "<project><groupId>x</groupId><artifactId>shop</artifactId></project>",
				"src/main/java/x/shop/Cart.java": "package x.shop;\npublic class Cart { public int total() { return 0; } }\n"},
			files{"build.gradle": "dependencies { implementation 'x:shop:1' }\n",
				"src/main/java/y/App.java": "package y;\nimport x.shop.Cart;\nclass App { void run(Cart c) {\nc.total();\n} }\n"},
			map[string][]string{"Cart.total": {"src/main/java/y/App.java:4"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t, c.library)
			index(t, h, "app", c.user)
			for symbol, want := range c.want {
				lines := ask(h, symbol).lines()
				require.NotEmpty(t, lines)
				assert.Contains(t, lines[0], "1 app ")
				for i := range want {
					want[i] += " resolved"
				}
				assert.ElementsMatch(t, want, lines[1:], symbol)
			}
		})
	}
}

func TestACallThroughAnInterfaceIsPossible(t *testing.T) {
	h := harness.New(t, files{"go.mod": "module x.test/shop\n", "a.go": "package shop\ntype Priced interface{ Total() }\ntype Cart struct{}\nfunc (Cart) Total() {}\n"})
	index(t, h, "app", files{
		"go.mod": "module app\nrequire x.test/shop v1.0.0\n",
		"a.go":   "package app\nimport \"x.test/shop\"\nfunc f(p shop.Priced) { p.Total() }\n",
	})
	assert.Equal(t, []string{"1 app gomod:app", "a.go:3 possible"}, ask(h, "Cart.Total").lines())
}

func TestUsesInAMonorepoArePaged(t *testing.T) {
	h := harness.New(t, files{
		"ui/package.json": `{"name": "ui", "main": "index.ts"}`, "ui/index.ts": "export function chip() {}\nchip();\n",
		"app/package.json": npm("app", "ui")["package.json"], "app/a.ts": "import { chip } from 'ui';\nchip();\nchip();\n",
	})
	args := harness.Args{"symbol_or_package": "chip", "limit": 2}
	first := harness.Decode[radius](h, "blastRadius", args)
	args["cursor"] = first.NextCursor
	assert.Equal(t, []string{"1 shop npm:app", "app/a.ts:1 resolved", "app/a.ts:2 resolved", "1 shop npm:app", "app/a.ts:3 resolved"},
		slices.Concat(first.lines(), harness.Decode[radius](h, "blastRadius", args).lines()))
}

func TestPackagesThatOnlyACompilerKnows(t *testing.T) {
	h := harness.New(t, npm("ui"))
	h.Disk.Clone("/src/app").Write("a.ts", "function run() { chip(); }\n")
	h.Compilers.PutFile("/a.scip", "scip-typescript", []domain.CompilerDocument{{Path: "a.ts", Occurrences: []domain.Occurrence{
		{Symbol: "scip-typescript npm app 1 `a.ts`/run().", Column: 9, EndColumn: 12, Role: domain.RoleDefinition},
		{Symbol: "scip-typescript npm ui 1 `index.ts`/chip().", Column: 17, EndColumn: 21},
	}}})
	_, err := h.Repos.Index(t.Context(), repos.IndexRequest{Path: "/src/app", SCIPFiles: []string{"/a.scip"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"1 app npm:app"}, ask(h, "ui").lines())
	h.Disk.Folder("/src/app").Write("a.ts", "function run() {}\n")
	assert.Empty(t, ask(h, "ui").lines())
}

func TestOnlyRepositoriesWhoseUsesAreWantedAreCaughtUp(t *testing.T) {
	h := harness.New(t, files{"package.json": `{"name": "ui", "main": "index.ts"}`, "index.ts": "export function chip() {}\n"})
	index(t, h, "app", npm("app"))
	index(t, h, "far", npm("far"))
	h.Disk.Folder("/src/app").WriteAll(npm("app", "ui")).Write("a.ts", "import { chip } from 'ui';\n")
	h.Disk.Folder("/src/far").WriteAll(files{"a.ts": "run();\n", "tool/package.json": npm("tool", "app")["package.json"]})
	holdsNewFile := func(slug string) bool {
		snapshot, err := h.Indexer.Open(slug)
		require.NoError(t, err)
		_, holds := snapshot.File("a.ts")
		require.NoError(t, snapshot.Close())
		return holds
	}
	assert.Equal(t, []string{"1 app npm:app", "2 far npm:tool"}, ask(h, "ui").lines())
	assert.False(t, holdsNewFile("app"))
	assert.Equal(t, []string{"1 app npm:app", "a.ts:1 resolved", "2 far npm:tool"}, ask(h, "chip").lines())
	assert.False(t, holdsNewFile("far"))
}

func TestNamesAreComparedAsTheirManagerDoes(t *testing.T) {
	h := harness.New(t, files{"Shop.Core/Shop.Core.csproj": "<Project/>", "CMakeLists.txt": "project(ShopKit)\n"})
	index(t, h, "app", files{
		"App.csproj":     `<Project><ItemGroup><PackageReference Include="shop.core"/></ItemGroup></Project>`,
		"CMakeLists.txt": "project(App)\nfind_package(shopkit)\n",
	})
	for what, want := range map[string]string{"nuget:Shop.Core": "nuget:App", "SHOP.CORE": "nuget:App", "ShopKit": "cmake:App"} {
		assert.Equal(t, []string{"1 app " + want}, ask(h, what).lines(), what)
	}
}

func TestARoutesClientsAreFoundInEveryRepository(t *testing.T) {
	h := harness.New(t, files{
		"app.py":      "from flask import Flask\napp = Flask(__name__)\n@app.get('/bikes/<id>')\ndef bike(id): ...\n@app.get('/bikes/new')\ndef blank(): ...\n",
		"test_app.py": "from app import app\ndef test_bike():\n    app.test_client().get('/bikes/1')\n",
	})
	index(t, h, "kiosk", files{
		"requirements.txt": "requests\n",
		"kiosk.py":         "import requests\nrequests.get('https://hire.corp.net/bikes/7')\nrequests.get('https://hire.corp.net/bikes/new')\nrequests.post('http://hire/bikes/7')\n",
	})
	want := []string{"1 kiosk python:kiosk", "kiosk.py:2 possible", "1 shop repo:shop", "test_app.py:3 resolved"}
	assert.Equal(t, want, ask(h, "GET /bikes/{id}").lines())
	assert.Equal(t, want, ask(h, "bike").lines())
}
