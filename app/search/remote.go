package search

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/secret"
	"jarvis/ports"
)

// WithRemote returns a Service that also asks a team's server.
func (s *Service) WithRemote(remote ports.RemoteSearcher, workspace ports.Workspace) *Service {
	with := *s
	with.remote, with.workspace = remote, workspace
	return &with
}

// asksRemote decides by the request's repo and by the error, if any, of opening that here.
// A local repository that is named is searched alone; another name may be one of the server's.
func (s *Service) asksRemote(repo string, local error) (asks bool, only string) {
	code := domain.CodeOf(local)
	switch {
	case repo == "" || repo == Everywhere:
		asks = local == nil || code == domain.NotIndexed
	case repo[0] != '/' && repo[0] != '.':
		asks, only = code == domain.NotIndexed || code == domain.Invalid, repo
	}
	return asks && s.remote != nil && s.remote.Configured(), only
}

// addRemote puts the server's hits after the local ones. Its failure is one only where nothing else was searched.
func (s *Service) addRemote(ctx context.Context, r Request, only string, searched scope, literal bool, result *Result) error {
	query := ports.RemoteQuery{Text: r.Query, Literal: literal, Context: r.Context, Only: only}
	for _, reading := range searched {
		query.Without = append(query.Without, namesOf(reading.Repo, s.workspace.Origins(ctx, reading.Repo.Root))...)
	}
	found, err := s.remote.Search(ctx, query)
	if err == nil && len(found.Files) == 0 && result.Total == 0 && !literal && !plainWord.MatchString(r.Query) {
		query.Literal = true
		if found, err = s.remote.Search(ctx, query); len(found.Files) > 0 {
			result.Notes = append(result.Notes, "searched as plain text, since nothing matches the query as a pattern")
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && len(searched) == 0:
		return domain.Errorf(domain.Unavailable, "%s, and it failed: %w", strings.Join(result.Notes, "; "), err)
	case err != nil:
		result.incomplete("warning: the remote was not searched: %v", err)
	case found.Cut:
		result.incomplete("the remote has more hits than its best ones here; narrow the query with repo: or file:")
	}
	secrets, byName := 0, !query.Literal && s.picksFiles(r.Query)
	for _, file := range found.Files {
		if s.workspace.Secret(file.Path) {
			secrets++
			continue
		}
		if byName {
			file.Lines = []ports.RemoteLine{{Number: 1}}
		}
		result.addRemoteFile(file, r)
	}
	if secrets > 0 {
		result.incomplete("remote files left out as secrets: %d", secrets)
	}
	return nil
}

func (s *Service) picksFiles(text string) bool {
	query, err := s.text.Parse(text)
	return err == nil && query.Terms() == 0
}

// addRemoteFile counts a file's lines, and shows those that are on the page.
func (r *Result) addRemoteFile(file ports.RemoteFile, asked Request) {
	clipped := func(lines []string) (texts []string) {
		for _, line := range lines {
			texts = append(texts, clipRemote(line, 0))
		}
		return texts
	}
	r.Files += min(len(file.Lines), 1)
	for _, line := range file.Lines {
		if r.Total++; r.Total > asked.Offset && (asked.Limit == 0 || len(r.Hits) < asked.Limit) {
			r.Hits = append(r.Hits, Hit{
				Repo: file.Repo, Path: file.Path, Line: line.Number, Remote: true,
				Text: clipRemote(line.Text, line.Column), Before: clipped(line.Before), After: clipped(line.After),
			})
		}
	}
}

func clipRemote(line string, column int) string {
	return strings.ToValidUTF8(clipAround(secret.BlankLine([]byte(line)), column), "\ufffd")
}

// gitAddress takes apart a URL, or the form user@host:path.
var gitAddress = regexp.MustCompile(`^(?:[a-z+]+://(?:[^/]*@)?([^/:]*)(?::\d+)?|(?:[^/]*@)?([^/:]+):)?/*(.*?)(?:\.git)?/*$`)

// namesOf returns the names that a server may have for a checkout: its slug, its folder's
// name, and each tail of a git remote, as in example.com/acme/shop, acme/shop and shop.
func namesOf(repo domain.Repo, origins []string) []string {
	names := []string{repo.Slug, path.Base(repo.Root)}
	for _, origin := range origins {
		if parts := gitAddress.FindStringSubmatch(origin); parts != nil {
			for name := path.Join(parts[1]+parts[2], parts[3]); name != ""; _, name, _ = strings.Cut(name, "/") {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
