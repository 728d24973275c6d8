package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpellingsOfAPathHaveOneShape(t *testing.T) {
	for _, path := range []string{
		"/a/{id}/b.csv", "a/<int:pk>/b.csv/", `^a/^(?P<pk>[^/.]+)/b\.csv/?$`, `/a/:id(\d+)/b.csv`, "/a/:id/b.csv(.:format)",
		"/a/{id:[0-9]{4}}/b.csv", "/a/[...id]/b.csv", "/a/*rest/b.csv", "//a/{id?}/b.csv", `/a/\d+/b.csv`,
	} {
		assert.Equal(t, "a/{}/b.csv", pathShape(path), path)
	}
	assert.Equal(t, "{…}/a:run", pathShape("/{…}/a:run"))
}

func TestRoutesAreScored(t *testing.T) {
	truth, err := parseTruth(`# printed by hand
GET,POST /items/:id main.(*Server).read-fm
GET /items/{other} main.(*Server).read-fm
ANY /by-line /src/app/a.go:11
GET /by-id b.go::read
GET /docs -
GET /login -
`)
	require.NoError(t, err)
	read := location{"a.go::Server.read", "a.go", 10}
	listing := routeListing{Routes: []listedRoute{
		{"GET", "/items/{id}", "resolved", read, read}, {"PUT", "/by-line", "resolved", read, read}, {"GET", "/by-id", "resolved", read, read},
		{"GET", "/docs", "resolved", location{}, read}, {"GET", "/gone", "resolved", read, read}, {"GET", "/maybe", "possible", read, read},
	}}
	listing.Requests.InTests.Tied, listing.Requests.InTests.Possible, listing.Requests.InTests.Untied = 2, 1, 1
	var out strings.Builder
	scoreRoutes(&out, truth, listing)
	assert.Equal(t, `missed   POST /items/:id main.(*Server).read-fm
handler  GET /by-id b.go::read: listed with "a.go::Server.read", line 10
false    GET /gone a.go:10
Routes found, with the right full path and handler: 2 of 4 (50.0%)
Listed routes, not marked possible, that are real: 4 of 5 (80.0%); 1 marked possible
Requests in tests that are tied to their route: 2 of 4 (50.0%); 1 more possibly
`, out.String())
}

func TestABadLineOfTruthIsNamed(t *testing.T) {
	_, err := parseTruth("GET /a\n/b\n")
	require.ErrorContains(t, err, `line 2 is not a method, a path and an optional handler: "/b"`)
	_, err = parseTruth("# none\n")
	require.ErrorContains(t, err, "no routes")
}
