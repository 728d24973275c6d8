package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/domain"
)

const (
	// attempts is how often a busy server is asked.
	attempts = 5
	// maxPause is the longest wait for a busy server. One that asks for more ends the run.
	maxPause = time.Minute
	// answerTokens leaves room for a model that thinks before it writes its sentence.
	answerTokens = 4096
)

// client follows no redirect, so that code goes only where the user was told it would.
var client = &http.Client{
	Timeout:       patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// api is what differs between the two protocols.
type api interface {
	request(model, instruction, text string) any
	authorize(header http.Header, key string)
	// answer also gives the provider's reason if the model did not finish.
	answer(body []byte) (text, stopped string, err error)
}

type server struct {
	api        api
	endpoint   *url.URL
	model, key string
}

func (s *server) address() string {
	return s.endpoint.Scheme + "://" + s.endpoint.Host + s.endpoint.Path
}

func (s *server) Destination() string { return s.model + " at " + s.address() }

func (s *server) Complete(ctx context.Context, instruction, text string) (string, error) {
	body, err := json.Marshal(s.api.request(s.model, instruction, text))
	if err != nil {
		return "", err
	}
	for attempt := 1; ; attempt++ {
		r, err := s.post(ctx, body)
		if ctx.Err() != nil {
			return "", ctx.Err()
		} else if err != nil {
			return "", domain.Errorf(domain.Unavailable, "%s cannot be reached (%w); check that it is running", s.address(), err)
		}
		pause := r.pause(attempt)
		if busy := r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError; !busy || attempt == attempts || pause > maxPause {
			return s.read(r)
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(pause):
		}
	}
}

type response struct {
	status     int
	retryAfter string
	body       []byte
}

func (s *server) post(ctx context.Context, body []byte) (*response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	s.api.authorize(req.Header, s.key)
	resp, err := client.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err // without the URL, whose query may hold a key
	} else if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err = io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
	return &response{resp.StatusCode, resp.Header.Get("Retry-After"), body}, err
}

// pause is the wait that the server asks for, or else one that doubles with each attempt.
func (r *response) pause(attempt int) time.Duration {
	if seconds, err := strconv.ParseFloat(r.retryAfter, 64); err == nil {
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(r.retryAfter); err == nil {
		return time.Until(at)
	}
	return time.Second << (attempt - 1)
}

func (s *server) read(r *response) (string, error) {
	if r.status == http.StatusOK {
		answer, stopped, err := s.api.answer(r.body)
		if err != nil {
			return "", domain.Errorf(domain.Unavailable, "%s did not answer in its provider's format (%w); check ai.url", s.address(), err)
		}
		if stopped != "" {
			return "", domain.Errorf(domain.Invalid, "the model did not finish its answer (%s)", gist(stopped))
		}
		return answered(answer)
	}
	said := string(r.body)
	var failure struct{ Error struct{ Message string } }
	if json.Unmarshal(r.body, &failure) == nil && failure.Error.Message != "" {
		said = failure.Error.Message
	}
	if s.key != "" {
		said = strings.ReplaceAll(said, s.key, "<key>")
	}
	code := domain.Unavailable
	if r.status == http.StatusBadRequest || r.status == http.StatusRequestEntityTooLarge || r.status == http.StatusUnprocessableEntity {
		code = domain.Invalid
	}
	return "", domain.Errorf(code, "%s answered %s: %s", s.address(), strings.TrimSpace(fmt.Sprint(r.status, " ", http.StatusText(r.status))), gist(said))
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// chatAPI is OpenAI's chat completions. It sets no bound on tokens: servers differ in
// its name, and a reasoning model can spend it all before it answers.
type chatAPI struct{}

func (chatAPI) request(model, instruction, text string) any {
	return map[string]any{"model": model, "stream": false, "messages": []message{{"system", instruction}, {"user", text}}}
}

func (chatAPI) authorize(header http.Header, key string) {
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
}

// answer knows the reasons that tell of a cut, since other servers have words of their own for a proper end.
func (chatAPI) answer(body []byte) (text, stopped string, err error) {
	var completion struct {
		Choices []struct {
			Message message
			Reason  string `json:"finish_reason"`
		}
	}
	if err := json.Unmarshal(body, &completion); err != nil {
		return "", "", err
	}
	if len(completion.Choices) == 0 {
		return "", "", errors.New("no choices")
	}
	choice := completion.Choices[0]
	if slices.Contains([]string{"length", "content_filter", "tool_calls", "function_call"}, choice.Reason) {
		stopped = choice.Reason
	}
	return choice.Message.Content, stopped, nil
}

// messagesAPI is Anthropic's.
type messagesAPI struct{}

func (messagesAPI) request(model, instruction, text string) any {
	return map[string]any{"model": model, "max_tokens": answerTokens, "system": instruction, "messages": []message{{"user", text}}}
}

func (messagesAPI) authorize(header http.Header, key string) {
	header.Set("X-Api-Key", key)
	header.Set("Anthropic-Version", anthropicVersion)
}

func (messagesAPI) answer(body []byte) (text, stopped string, err error) {
	var reply struct {
		Content []struct{ Type, Text string }
		Reason  string `json:"stop_reason"`
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return "", "", err
	}
	if reply.Content == nil {
		return "", "", errors.New("no content")
	}
	if reply.Reason != "end_turn" && reply.Reason != "stop_sequence" {
		stopped = reply.Reason
	}
	var answer strings.Builder
	for _, block := range reply.Content {
		if block.Type == "text" {
			answer.WriteString(block.Text)
		}
	}
	return answer.String(), stopped, nil
}
