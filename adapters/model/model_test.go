package model_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/model"
	"jarvis/domain"
	"jarvis/ports"
	"jarvis/ports/porttest"
)

const (
	standInFlag = "-stand-in"
	testKey     = "made-up-key"
)

// TestMain makes the test binary the stand-in command.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != standInFlag {
		os.Exit(m.Run())
	}
	prompt, _ := io.ReadAll(os.Stdin)
	answer, err := porttest.StandIn(string(prompt))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(answer)
}

// served returns a model whose provider is a handler on loopback.
func served(t *testing.T, provider, suffix string, handler http.HandlerFunc) ports.Model {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("STAND_IN_KEY", testKey)
	m, err := model.New(model.Settings{Provider: provider, URL: server.URL + suffix, Model: "tiny", KeyVariable: "STAND_IN_KEY"}, "config.json")
	require.NoError(t, err)
	return m
}

type request struct {
	Model, System string
	MaxTokens     int `json:"max_tokens"`
	Messages      []struct{ Role, Content string }
}

func reply(w http.ResponseWriter, shape, prompt string) {
	answer, err := porttest.StandIn(prompt)
	if err != nil {
		w.WriteHeader(http.StatusUnauthorized)
		shape, answer = `{"error": {"type": "authentication_error", "message": %s}}`, err.Error()
	}
	quoted, _ := json.Marshal(answer)
	fmt.Fprintf(w, shape, quoted)
}

func TestOpenAI(t *testing.T) {
	for _, suffix := range []string{"", "/v1/", "/v1/chat/completions"} {
		porttest.Model(t, served(t, "openai", suffix, func(w http.ResponseWriter, r *http.Request) {
			var req request
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&req))
			assert.Equal(t, "POST /v1/chat/completions Bearer "+testKey, r.Method+" "+r.URL.Path+" "+r.Header.Get("Authorization"))
			assert.Equal(t, []string{"tiny", "system", "user"}, []string{req.Model, req.Messages[0].Role, req.Messages[1].Role})
			reply(w, `{"choices": [{"message": {"role": "assistant", "content": %s}}]}`, req.Messages[0].Content+"\n\n"+req.Messages[1].Content)
		}))
	}
}

func TestAnthropic(t *testing.T) {
	for _, suffix := range []string{"", "/v1"} {
		porttest.Model(t, served(t, "anthropic", suffix, func(w http.ResponseWriter, r *http.Request) {
			var req request
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&req))
			assert.Equal(t, []string{"/v1/messages", testKey, "2023-06-01", "tiny", "user"},
				[]string{r.URL.Path, r.Header.Get("X-Api-Key"), r.Header.Get("Anthropic-Version"), req.Model, req.Messages[0].Role})
			assert.Positive(t, req.MaxTokens)
			reply(w, `{"content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": %s}]}`, req.System+"\n\n"+req.Messages[0].Content)
		}))
	}
}

func TestCommand(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	m, err := model.New(model.Settings{Provider: "command", Command: []string{self, standInFlag}}, "config.json")
	require.NoError(t, err)
	porttest.Model(t, m)
}

func TestFailuresOfAServer(t *testing.T) {
	for name, c := range map[string]struct {
		status, failures int
		retryAfter       string
		requests         int32
		code             domain.Code
	}{
		"a short rate limit":   {429, 2, "0", 3, ""},
		"overload":             {529, 1, "0", 2, ""},
		"a lasting rate limit": {429, 99, "0", 5, domain.Unavailable},
		"a long wait":          {429, 1, "3600", 1, domain.Unavailable},
		"a text too long":      {400, 1, "", 1, domain.Invalid},
		"a redirect":           {307, 1, "", 1, domain.Unavailable},
		"a web page":           {200, 1, "", 1, domain.Unavailable},
	} {
		var requests atomic.Int32
		m := served(t, "openai", "", func(w http.ResponseWriter, _ *http.Request) {
			if int(requests.Add(1)) > c.failures {
				fmt.Fprint(w, `{"choices": [{"message": {"content": "Fine."}}]}`)
				return
			}
			w.Header().Set("Retry-After", c.retryAfter)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			fmt.Fprint(w, "<p>no, "+testKey)
		})
		_, err := m.Complete(t.Context(), "Describe.", "text")
		assert.Equal(t, c.code, domain.CodeOf(err), name)
		assert.Equal(t, c.requests, requests.Load(), name)
		assert.NotContains(t, fmt.Sprint(err, m.Destination()), testKey, name)
	}
}

func TestBadSettingsSayWhatToWrite(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "")
	for want, settings := range map[string]model.Settings{
		"no model is configured": {},
		`no provider "other"`:    {Provider: "other"},
		"ai.command is missing":  {Provider: "command"},
		"ai.url is no":           {Provider: "openai", Model: "tiny"},
		"ai.model is missing":    {Provider: "openai", URL: "http://model.invalid"},
		"set ANTHROPIC_API_KEY":  {Provider: "anthropic"},
	} {
		_, err := model.New(settings, "/data/config.json")
		require.ErrorContains(t, err, want)
		assert.True(t, strings.Contains(err.Error(), "/data/config.json should hold"), err)
	}
}

func TestAnAnswerThatWasCutIsNoSummary(t *testing.T) {
	shapes := map[string]string{
		"openai":    `{"choices": [{"message": {"content": "Sums the"}, "finish_reason": %q}]}`,
		"anthropic": `{"content": [{"type": "thinking"}, {"type": "text", "text": "Sums the"}], "stop_reason": %q}`,
	}
	for _, c := range []struct {
		provider, reason string
		whole            bool
	}{
		{"openai", "stop", true}, {"openai", "eos", true}, {"openai", "length", false}, {"openai", "content_filter", false},
		{"anthropic", "end_turn", true}, {"anthropic", "max_tokens", false}, {"anthropic", "refusal", false}, {"anthropic", "model_context_window_exceeded", false},
	} {
		m := served(t, c.provider, "", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, shapes[c.provider], c.reason) })
		answer, err := m.Complete(t.Context(), "Describe.", "text")
		if c.whole {
			assert.Equal(t, "Sums the", answer, c.reason)
		} else if assert.ErrorContains(t, err, c.reason) {
			assert.Equal(t, domain.Invalid, domain.CodeOf(err), "only this file is refused")
		}
	}
}
