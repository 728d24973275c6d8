// Package model reaches the language model that the user configured: a server with
// OpenAI's chat API (Ollama has one), Anthropic's Messages API, or a command.
//
// Nothing is contacted or run until Complete is called, and no provider is a default.
package model

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"jarvis/domain"
	"jarvis/ports"
)

const (
	anthropicURL     = "https://api.anthropic.com"
	anthropicKey     = "ANTHROPIC_API_KEY"
	anthropicModel   = "claude-haiku-5-5"
	anthropicVersion = "2023-06-01"

	// patience is how long one answer may take: a local model may have to load first.
	patience = 5 * time.Minute
	// maxAnswer bounds what is read of an answer, in bytes.
	maxAnswer = 1 << 20
)

// Settings is the "ai" object of the user's configuration.
type Settings struct {
	Provider string `json:"provider"`
	URL      string `json:"url"`
	Model    string `json:"model"`
	// KeyVariable names the environment variable that holds the key. The key itself is never in a file of ours.
	KeyVariable string   `json:"apiKeyEnv"`
	Command     []string `json:"command"`
}

const examples = `{"ai": {"provider": "openai", "url": "http://localhost:11434/v1", "model": "qwen3"}}, ` +
	`{"ai": {"provider": "anthropic"}} or {"ai": {"provider": "command", "command": ["claude", "-p"]}}`

// New checks the settings, which were read from file, and returns their model.
func New(s Settings, file string) (ports.Model, error) {
	m, fault := s.model()
	if fault != "" {
		return nil, domain.Errorf(domain.Invalid, "%s; %s should hold one of %s", fault, file, examples)
	}
	return m, nil
}

func (s Settings) model() (_ ports.Model, fault string) {
	switch s.Provider {
	case "":
		return nil, "no model is configured for summaries"
	case "command":
		if len(s.Command) == 0 || s.Command[0] == "" {
			return nil, "ai.command is missing"
		}
		return command(s.Command), ""
	case "openai":
		return s.server(chatAPI{}, "/chat/completions")
	case "anthropic":
		s.URL, s.Model, s.KeyVariable = cmp.Or(s.URL, anthropicURL), cmp.Or(s.Model, anthropicModel), cmp.Or(s.KeyVariable, anthropicKey)
		return s.server(messagesAPI{}, "/v1/messages")
	}
	return nil, fmt.Sprintf("there is no provider %q", s.Provider)
}

func (s Settings) server(api api, route string) (_ ports.Model, fault string) {
	endpoint, err := url.Parse(s.URL)
	key := os.Getenv(s.KeyVariable)
	switch {
	case err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		return nil, "ai.url is no http or https URL"
	case s.Model == "":
		return nil, "ai.model is missing"
	case s.KeyVariable != "" && key == "":
		return nil, "the key is missing: set " + s.KeyVariable
	}
	if base := strings.TrimSuffix(endpoint.Path, "/"); !strings.HasSuffix(base, route) {
		if base == "" || strings.HasPrefix(route, "/v1") {
			base, route = strings.TrimSuffix(base, "/v1")+"/v1", strings.TrimPrefix(route, "/v1")
		}
		endpoint.Path = base + route
	}
	return &server{api: api, endpoint: endpoint, model: s.Model, key: key}, ""
}

// answered refuses an empty answer.
func answered(answer string) (string, error) {
	if answer = strings.TrimSpace(answer); answer == "" {
		return "", domain.Errorf(domain.Invalid, "the model gave no answer")
	}
	return answer, nil
}

// gist puts what a provider said of a failure on one short line.
func gist(said string) string { return domain.Clip(strings.Join(strings.Fields(said), " "), 300) }
