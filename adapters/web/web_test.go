package web_test

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/web"
	"jarvis/app/deadcode"
	"jarvis/app/overview"
	"jarvis/app/review"
	"jarvis/app/view"
)

var shop = map[string]string{
	"go.mod":  "module example.com/shop\n",
	"main.go": "package main\nimport \"example.com/shop/internal/cart\"\nfunc main() { cart.New().Total() }\n",
	"internal/cart/cart.go": `// Package cart adds up prices.
package cart
type Cart struct{ sum int }
func New() *Cart { return &Cart{} }
// Total rounds the sum.
func (c *Cart) Total() int {
	return round(c.sum) + round(0)
}
func orphan() {}
`,
	"internal/cart/round.go":     "package cart\nfunc round(n int) int { return n }\n",
	"internal/cart/cart_test.go": "package cart\nimport \"testing\"\nfunc TestTotal(t *testing.T) { New().Total() }\n",
}

const (
	token = "TOKEN"
	total = "internal/cart/cart.go::Cart.Total"
	round = "internal/cart/round.go::round"
)

type site struct {
	*harness.Harness
	t      *testing.T
	server *web.Server
}

func newSite(t *testing.T, files map[string]string) *site {
	h := harness.New(t, files)
	viewer := view.New(h.Repos, harness.Use[*deadcode.Finder](h), harness.Use[*overview.Service](h), harness.Use[*review.Reviewer](h), h.Disk, &h.Summaries)
	return &site{h, t, web.New(viewer, web.Options{Version: "test", Token: token})}
}

func (s *site) send(method, target string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(s.t.Context(), method, "http://127.0.0.1:2911"+target, nil)
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response := httptest.NewRecorder()
	s.server.ServeHTTP(response, request)
	return response
}

func (s *site) text(target string) string {
	s.t.Helper()
	response := s.send(http.MethodGet, target)
	require.Equal(s.t, http.StatusOK, response.Code, "%s: %s", target, response.Body)
	return response.Body.String()
}

func get[T any](s *site, target string) (answer T) {
	s.t.Helper()
	require.NoError(s.t, json.Unmarshal([]byte(s.text(target)), &answer))
	return answer
}

func TestOnlyThisMachineAndTheOwnPageAreAnswered(t *testing.T) {
	s := newSite(t, shop)
	for _, c := range []struct {
		target, header, value string
		want                  int
	}{
		{"/api/meta", "Host", "localhost:8080", 200},
		{"/api/meta", "Host", "[::1]:2911", 200},
		{"/api/meta", "Origin", "http://127.0.0.1:2911", 200},
		{"/", "Sec-Fetch-Site", "cross-site", 200},
		{"/", "Host", "other.example:2911", 403},
		{"/api/meta", "Host", "localhost.other.example", 403},
		{"/api/meta", "Host", "", 403},
		{"/api/meta", "Origin", "http://other.example", 403},
		{"/api/meta", "Origin", "http://127.0.0.1:3000", 403},
		{"/api/meta", "Origin", "null", 403},
		{"/api/meta", "Sec-Fetch-Site", "cross-site", 403},
		{"/api/meta", "Sec-Fetch-Site", "same-site", 403},
	} {
		response := s.send(http.MethodGet, c.target, c.header, c.value)
		assert.Equal(t, c.want, response.Code, "%+v", c)
		assert.Contains(t, response.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
		assert.Empty(t, response.Header().Get("Access-Control-Allow-Origin"))
	}
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodDelete, http.MethodOptions} {
		assert.Equal(t, http.StatusMethodNotAllowed, s.send(method, "/api/meta").Code, method)
	}
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	s := newSite(t, shop)
	status := func(target, authorization string) int {
		return s.send(http.MethodGet, target, "Authorization", authorization).Code
	}
	for _, target := range []string{"/api/meta", "/api/source?path=main.go", "/api/repos", "/api/token", "/api/token?token=", "/%61pi/graph"} {
		for _, authorization := range []string{"", "Bearer ", "Bearer TOKE", "Basic " + token} {
			assert.Equal(t, http.StatusUnauthorized, status(target, authorization), "%s %q", target, authorization)
		}
	}
	assert.Equal(t, http.StatusOK, status("/", ""))
	assert.Equal(t, http.StatusOK, status("/api/meta?token="+token, ""))

	launch := "Bearer " + s.server.LaunchToken()
	assert.JSONEq(t, `{"token": "TOKEN"}`, s.send(http.MethodGet, "/api/token", "Authorization", launch).Body.String())
	assert.Equal(t, http.StatusUnauthorized, status("/api/token", launch), "the browser's token is spent")
	assert.Equal(t, http.StatusUnauthorized, status("/api/meta", launch))
}

func TestBadRequestsNameTheirFault(t *testing.T) {
	s := newSite(t, shop)
	s.Folder.Write("skipped.bin", "\x00\x01")
	s.Disk.Clone("/src/private").Write("a.go", "package a\n")
	for _, c := range []struct {
		target string
		status int
		says   string
	}{
		{"/api/source?path=../private/a.go", 404, "no indexed file"},
		{"/api/source?path=/src/shop/main.go", 404, "no indexed file"},
		{"/api/source?path=skipped.bin", 404, "no indexed file"},
		{"/api/source?path=a.go&repo=/src/private", 400, "/src/private"},
		{"/api/source?path=main.go&from=0", 400, "from is"},
		{"/api/source", 400, "path is missing"},
		{"/api/meta?repo=nowhere", 404, "nowhere"},
		{"/api/meta?repo=%zz", 400, "cannot be read"},
		{"/api/detail?id=main.go::gone", 404, "renamed or removed"},
		{"/api/scene?dead=perhaps", 400, "give 1 or 0"},
		{"/api/nothing", 404, "no route"},
		{"/main.go", 404, "not found"},
	} {
		response := s.send(http.MethodGet, c.target)
		assert.Equal(t, c.status, response.Code, c.target)
		assert.Contains(t, response.Body.String(), c.says, c.target)
	}
	assert.NotContains(t, s.text("/api/repos"), "private")
}

func TestANameLikeMarkupIsSentAsData(t *testing.T) {
	response := newSite(t, map[string]string{"<b>x.js": "export function f() {}\n"}).send(http.MethodGet, "/api/scene")
	assert.Equal(t, "application/json", response.Header().Get("Content-Type"))
	assert.Equal(t, "nosniff", response.Header().Get("X-Content-Type-Options"))
	assert.Contains(t, response.Body.String(), `"name":"\u003cb\u003ex.js"`)
}

func TestTheRoutesOfLarkx(t *testing.T) {
	s := newSite(t, shop)
	assert.JSONEq(t, `{"root": "/src/shop"}`, s.text("/api/root"))
	assert.JSONEq(t, `{"internal/cart/cart.go": "Package cart adds up prices."}`, s.text("/api/summaries"))
	assert.Subset(t, get[map[string]any](s, "/api/meta"), map[string]any{"repo": "shop", "files": 5.0, "sourceFiles": 4.0, "freshness": "fresh"})
	assert.Contains(t, get[struct{ Edges []map[string]any }](s, "/api/graph").Edges,
		map[string]any{"from": total, "to": round, "type": "calls", "line": 7.0, "confidence": "resolved"})
}

func TestRepositoriesAreListedWithWhatTheyRequire(t *testing.T) {
	s := newSite(t, shop)
	s.Folder.Write("logo.png", "\x00\x01")
	s.Disk.Clone("/src/till").WriteAll(map[string]string{"go.mod": "module example.com/till\nrequire example.com/shop v1.0.0\n", "a.go": "package till\n"})
	for _, repo := range []string{harness.Root, "/src/till"} {
		require.False(t, s.Call("get_project_index", harness.Args{"repo": repo}).IsError)
	}
	assert.JSONEq(t, `{"edges": [{"from": "till", "to": "shop", "packages": ["gomod:example.com/shop"]}]}`, s.text("/api/dependencies"))

	s.Folder.Write("new.go", "package main\n")
	all := get[struct{ Repos []map[string]any }](s, "/api/repos?check=1").Repos
	require.Len(t, all, 2)
	assert.Subset(t, all[0], map[string]any{
		"repo": "shop", "freshness": "stale", "pendingFiles": 1.0, "skipped": []any{map[string]any{"path": "logo.png", "reason": "binary"}},
	})
	assert.Subset(t, all[1], map[string]any{"repo": "till", "freshness": "fresh"})
}

func TestATakenPortGivesWayToALaterOneOnLoopback(t *testing.T) {
	taken, err := web.Listen(0)
	require.NoError(t, err)
	defer func() { assert.NoError(t, taken.Close()) }()
	port := taken.Addr().(*net.TCPAddr).Port
	listener, err := web.Listen(port)
	require.NoError(t, err)
	assert.Greater(t, listener.Addr().(*net.TCPAddr).Port, port)
	assert.True(t, strings.HasPrefix(listener.Addr().String(), "127.0.0.1:"))

	s, ended := newSite(t, shop), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() { ended <- s.server.Serve(ctx, listener) }()
	response, err := http.Get("http://" + listener.Addr().String())
	require.NoError(t, err)
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Contains(t, string(page), `<canvas`)
	stop()
	assert.NoError(t, <-ended)
}
