package zoekt

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/zoekt"

	"jarvis/domain"
	"jarvis/ports"
)

// The bounds of one remote search.
const (
	remotePatience = 3 * time.Second
	remoteFiles    = 200
	remoteMatches  = 1000
	remoteBytes    = 64 << 20
)

// Remote implements ports.RemoteSearcher with the JSON interface of a zoekt-webserver, and ports.Examiner.
type Remote struct {
	address  func() (string, error)
	patience time.Duration
	client   http.Client
}

// NewRemote returns the client of the server that address names at each search. An empty address is none.
func NewRemote(address func() (string, error)) *Remote {
	// A redirect would take the query to a server that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Remote{address: address, patience: remotePatience, client: http.Client{CheckRedirect: stay}}
}

// Configured implements ports.RemoteSearcher. An address that cannot be read counts, so that a search tells of it.
func (r *Remote) Configured() bool {
	address, err := r.address()
	return address != "" || err != nil
}

func (r *Remote) endpoint() (*url.URL, error) {
	address, err := r.address()
	if err != nil {
		return nil, err
	}
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("JARVIS_ZOEKT_URL (zoektUrl in config.json) is no http:// or https:// URL") // it may hold a password
	}
	u.Path, u.RawPath = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/api/search")+"/api/search", ""
	return u, nil
}

// shown is a server's address without what may be secret.
func shown(u *url.URL) string { return u.Scheme + "://" + u.Host + u.Path }

// Examine implements ports.Examiner, and is silent when no server is named.
func (r *Remote) Examine(context.Context, string, []domain.File) []domain.Check {
	if address, _ := r.address(); address == "" {
		return nil
	}
	u, err := r.endpoint()
	if err != nil {
		return []domain.Check{{Subject: "remote search", Health: domain.Faulty, Detail: err.Error(), Fix: "correct it or unset it"}}
	}
	return []domain.Check{{Subject: "remote search", Health: domain.Sound, Detail: shown(u) + " is named; `jarvis grep` tries it"}}
}

// Search implements ports.RemoteSearcher.
func (r *Remote) Search(ctx context.Context, q ports.RemoteQuery) (ports.RemoteResult, error) {
	u, err := r.endpoint()
	if err != nil {
		return ports.RemoteResult{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, r.patience)
	defer cancel()
	result, err := r.post(ctx, u, map[string]any{"Q": remoteText(q), "Opts": zoekt.SearchOptions{
		MaxWallTime: r.patience * 2 / 3, MaxDocDisplayCount: remoteFiles, MaxMatchDisplayCount: remoteMatches, NumContextLines: q.Context,
	}})
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return ports.RemoteResult{}, fmt.Errorf("%s did not answer within %v", shown(u), r.patience)
	case err != nil:
		return ports.RemoteResult{}, fmt.Errorf("%s: %w", shown(u), err)
	}
	return remoteResult(result, q), nil
}

func (r *Remote) post(ctx context.Context, u *url.URL, arguments any) (*zoekt.SearchResult, error) {
	body, _ := json.Marshal(arguments) // strings and numbers
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, u.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := r.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct {
		Result *zoekt.SearchResult
		Error  string
	}
	err = json.NewDecoder(io.LimitReader(response.Body, remoteBytes)).Decode(&reply)
	switch status := response.StatusCode; {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && u.User == nil:
		return nil, fmt.Errorf("it asks who you are (status %d); give a user and a password in its URL, as in https://user:password@host", status)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return nil, fmt.Errorf("it refuses the user and password in its URL (status %d); correct them", status)
	case status/100 == 3:
		return nil, fmt.Errorf("it redirects (status %d), as to a page for signing in, and no redirect is followed; name an address that answers itself", status)
	case status >= http.StatusInternalServerError && reply.Error == "":
		return nil, fmt.Errorf("it is failing or down (status %d); try again later", status)
	case reply.Error != "":
		return nil, fmt.Errorf("it says %q", domain.Clip(reply.Error, 200))
	case err != nil || reply.Result == nil:
		return nil, fmt.Errorf("its answer (status %d) is no search result; check the address, and that zoekt-webserver runs with -rpc", response.StatusCode)
	}
	return reply.Result, nil
}

// remoteText puts the choice of repositories into the query, so that the others use up none of
// the server's limits. It binds only the first branch of an "or", so the result is sifted too.
func remoteText(q ports.RemoteQuery) string {
	quote := func(pattern string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(pattern) + `"`
	}
	named := func(names ...string) string {
		var patterns []string
		for _, name := range names {
			patterns = append(patterns, regexp.QuoteMeta(name))
		}
		return "repo:" + quote("(?i)^(?:"+strings.Join(patterns, "|")+")$") + " "
	}
	text := q.Text
	if q.Literal {
		text = "case:yes content:" + quote(regexp.QuoteMeta(text))
	}
	if q.Only != "" {
		text = named(q.Only) + text
	}
	if len(q.Without) > 0 {
		text = "-" + named(q.Without...) + text
	}
	return text
}

func remoteResult(result *zoekt.SearchResult, q ports.RemoteQuery) (found ports.RemoteResult) {
	slices.SortStableFunc(result.Files, func(a, b zoekt.FileMatch) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Repository, b.Repository), cmp.Compare(a.FileName, b.FileName))
	})
	matches, seen := 0, map[[2]string]bool{}
	for _, match := range result.Files {
		file := ports.RemoteFile{Repo: match.Repository, Path: match.FileName}
		for _, line := range match.LineMatches {
			if matches += len(line.LineFragments); !line.FileName {
				file.Lines = append(file.Lines, remoteLine(line))
			}
		}
		slices.SortFunc(file.Lines, func(a, b ports.RemoteLine) int { return cmp.Compare(a.Number, b.Number) })
		is := func(name string) bool { return strings.EqualFold(name, file.Repo) }
		// A file comes once for each branch on which it differs.
		if key := [2]string{file.Repo, file.Path}; !seen[key] && (q.Only == "" || is(q.Only)) && !slices.ContainsFunc(q.Without, is) {
			seen[key], found.Files = true, append(found.Files, file)
		}
	}
	found.Cut = result.FileCount > len(result.Files) || matches >= remoteMatches || result.FilesSkipped+result.ShardsSkipped+result.Crashes > 0
	return found
}

func remoteLine(match zoekt.LineMatch) ports.RemoteLine {
	split := func(text []byte) (lines []string) {
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
		return lines
	}
	line := ports.RemoteLine{Number: match.LineNumber, Text: strings.TrimRight(string(match.Line), "\r\n"), Before: split(match.Before), After: split(match.After)}
	if len(match.LineFragments) > 0 {
		line.Column = match.LineFragments[0].LineOffset
	}
	return line
}
