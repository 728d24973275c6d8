package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var orders = map[string]string{
	"requirements.txt": "flask\nrequests\npytest\n",
	"server/app.py": `from flask import Flask, render_template
from client.calls import LIMIT
app = Flask(__name__)
def receipt():
    return render_template("receipt.html")
@app.post("/orders")
def create():
    return receipt()
@app.get("/orders")
def index():
    return LIMIT
@app.get("/health")
def health():
    return "ok"
@app.get("/version")
def version():
    return "1"
`,
	"server/templates/receipt.html": "{{ total }}\n",
	"client/calls.py":               "import requests\nLIMIT = 1\ndef order():\n    requests.post(\"http://localhost:5000/orders\")\ndef ping():\n    requests.get(\"http://localhost:5000/health\")\n",
	"tests/test_all.py":             "from client.calls import order\nfrom server.app import version\ndef test_order():\n    order()\ndef test_version():\n    version()\n",
}

func TestARouteIsReachedThroughAClientOrItsHandler(t *testing.T) {
	s, rows := newSite(t, orders), map[string]string{}
	for _, r := range get[struct {
		Routes []struct {
			Method, Path   string
			Handler        entry
			Clients, Tests struct{ Sure, Possible int }
		}
	}](s, "/api/routes").Routes {
		rows[r.Method+" "+r.Path] = fmt.Sprint(r.Handler.ID, r.Clients, r.Tests)
	}
	assert.Equal(t, map[string]string{
		"POST /orders": "server/app.py::create{1 0} {1 0}",
		"GET /orders":  "server/app.py::index{0 0} {0 0}",
		"GET /health":  "server/app.py::health{1 0} {0 0}",
		"GET /version": "server/app.py::version{0 0} {1 0}",
	}, rows)

	type step struct{ ID, After, Via string }
	flow := get[struct{ Tests, Effects []step }](s, "/api/flow?id="+url.QueryEscape("key:route:POST /orders"))
	assert.Equal(t, []step{{ID: "tests/test_all.py::test_order", Via: "order"}}, flow.Tests)
	assert.Equal(t, []step{{ID: "server/templates/receipt.html", After: "server/app.py::receipt"}}, flow.Effects)
	assert.Equal(t, http.StatusNotFound, s.send(http.MethodGet, "/api/flow?id=server/app.py::create").Code)
}

func TestARequestClosesNoCycle(t *testing.T) {
	s := newSite(t, orders)
	layers := get[struct {
		scene
		Arrows []struct {
			From, To int
			Closes   bool
		}
	}](s, "/api/scene?layers=1&open=server/app.py")
	var arrows []string
	for _, a := range layers.Arrows {
		assert.False(t, a.Closes)
		arrows = append(arrows, layers.Nodes[a.From].ID+" > "+layers.Nodes[a.To].ID)
	}
	assert.ElementsMatch(t, []string{"server/ > client/", "tests/ > client/", "tests/ > server/"}, arrows)
}

func TestAReviewFollowsItsBase(t *testing.T) {
	type changes struct {
		Files int
		Lists map[string]list
	}
	s := newSite(t, shop)
	s.Folder.Commit("first")
	s.Folder.Write("internal/cart/round.go", "package cart\nfunc round(n, to int) int { return n }\n")
	assert.Equal(t, []entry{{ID: total}}, get[changes](s, "/api/changes").Lists["broken"].Entries)
	marked := get[scene](s, "/api/scene?boxes=1&base=HEAD")
	assert.Equal(t, []int{1, 1}, []int{marked.node(total).Broken, marked.node(round).Changed})
	assert.Empty(t, marked.node("internal/cart/cart.go::orphan").ID, "what the change does not touch is left out")

	s.Folder.Commit("second")
	assert.Zero(t, get[changes](s, "/api/changes").Files)
	assert.Equal(t, 1, get[changes](s, "/api/changes?base=first").Files)

	for _, route := range []string{"changes", "scene"} {
		response := s.send(http.MethodGet, "/api/"+route+"?base=+--output=x")
		require.Equal(t, http.StatusBadRequest, response.Code)
		assert.Contains(t, response.Body.String(), "starts with a dash")
	}
}
