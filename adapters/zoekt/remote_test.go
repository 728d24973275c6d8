package zoekt

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
)

// The contract is checked against the real zoekt-webserver, among the integration tests.

func remoteAt(address string) *Remote {
	return NewRemote(func() (string, error) { return address, nil })
}

func TestARemotesFailureIsNamedWithoutThePassword(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"runs with -rpc": func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>") },
		`it says "bad query"`: func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"Error": "bad query"}`, http.StatusBadRequest)
		},
		"refuses the user and password": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"failing or down (status 502)":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"status 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		},
		"did not answer within": func(_ http.ResponseWriter, r *http.Request) { _, _ = io.ReadAll(r.Body); <-r.Context().Done() },
	} {
		server := httptest.NewServer(answer)
		remote := remoteAt(strings.Replace(server.URL, "//", "//me:hunter2@", 1))
		if remote.patience = time.Minute; strings.HasPrefix(want, "did not") {
			remote.patience = time.Millisecond
		}
		_, err := remote.Search(t.Context(), ports.RemoteQuery{Text: "x"})
		server.Close()
		require.ErrorContains(t, err, want)
		assert.Contains(t, err.Error(), server.URL)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestARemotesAnswerIsSiftedAndItsCutIsTold(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		assert.Equal(t, "me:hunter2 /zoekt/api/search", user+":"+password+" "+r.URL.Path)
		_, _ = fmt.Fprint(w, `{"Result": {"FileCount": 9, "Files": [
			{"Repository": "mine", "FileName": "a"}, {"Repository": "r", "FileName": "low", "Score": 1},
			{"Repository": "r", "FileName": "high", "Score": 2}, {"Repository": "r", "FileName": "high", "Branches": ["old"]}]}}`)
	}))
	defer server.Close()
	found, err := remoteAt(strings.Replace(server.URL, "//", "//me:hunter2@", 1)+"/zoekt/").Search(t.Context(), ports.RemoteQuery{Text: "a or b", Without: []string{"mine"}})
	require.NoError(t, err)
	assert.Equal(t, ports.RemoteResult{Cut: true, Files: []ports.RemoteFile{{Repo: "r", Path: "high"}, {Repo: "r", Path: "low"}}}, found)
}

func TestAnAddressThatIsNoURLIsAFault(t *testing.T) {
	assert.False(t, remoteAt("").Configured())
	assert.Empty(t, remoteAt("").Examine(t.Context(), "", nil))
	assert.Equal(t, domain.Faulty, remoteAt("zoekt:6070").Examine(t.Context(), "", nil)[0].Health)
}
