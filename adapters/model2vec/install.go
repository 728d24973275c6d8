package model2vec

import (
	"cmp"
	"context"
	"crypto/sha1" // the Hub names small files by their git ids
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

// Hub is where models come from, unless a mirror is named.
const Hub = "https://huggingface.co"

const (
	maxDownload  = 1 << 30
	downloadTime = 30 * time.Minute
)

// download installs the model from a hub. A failure leaves what was there.
func (c Choice) download(ctx context.Context, hub, token string) error {
	if !replaceable(c.Dir) {
		return datadir.Foreign(c.Dir)
	}
	if err := install(ctx, strings.TrimRight(hub, "/")+"/"+c.Name, token, c.Dir); err != nil {
		return domain.Errorf(domain.Unavailable,
			"cannot install %s: %w; try again, or set JARVIS_EMBEDDING_MODEL to another model2vec model or to a folder that holds one", c.Name, err)
	}
	return nil
}

// replaceable reports whether nothing is at dir but, at most, the files of an install.
func replaceable(dir string) bool {
	info, absent := os.Lstat(dir)
	if absent != nil {
		return true
	}
	entries, err := os.ReadDir(dir)
	return err == nil && info.IsDir() && !slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return !e.Type().IsRegular() || !slices.Contains([]string{tokenizerFile, tableFile, sumsFile, ".DS_Store"}, e.Name())
	})
}

func install(ctx context.Context, repository, token, dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(dir), ".download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }() // what is left is never read
	fresh := filepath.Join(work, "new")
	if err := os.Mkdir(fresh, 0o700); err != nil {
		return err
	}
	revision := "main"
	for _, name := range []string{tokenizerFile, tableFile} {
		data, commit, err := get(ctx, repository+"/resolve/"+url.PathEscape(revision)+"/"+name, token)
		if err != nil {
			return err
		}
		revision = cmp.Or(commit, revision) // so that both files are of one commit
		if err := os.WriteFile(filepath.Join(fresh, name), data, 0o600); err != nil {
			return err
		}
	}
	tokenizer, table, sums, err := read(fresh)
	if err == nil {
		_, err = parse("", tokenizer, table)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(fresh, sumsFile), []byte(sums), 0o600)
	}
	if err != nil {
		return err
	}
	old := filepath.Join(work, "old")
	_ = os.Rename(dir, old) // if it is there and stays, the next rename fails
	if err = os.Rename(fresh, dir); err != nil {
		_ = os.Rename(old, dir)
	}
	return err
}

// get fetches a file and checks it against the checksum that the hub gives. That is asked for with HEAD, as
// the hub's own client does, since some mirrors give it in no other way. For a large file
// it is on the hub's redirect, and not on the answer of the store behind it.
func get(ctx context.Context, address, token string) (data []byte, commit string, err error) {
	head, err := send(ctx, http.MethodHead, address, token)
	if err != nil {
		return nil, "", err
	}
	_ = head.Body.Close() // it is empty
	checksum := head.Header.Get("ETag")
	var first *http.Request
	for hop := head; hop != nil; hop = hop.Request.Response {
		checksum, commit = cmp.Or(hop.Header.Get("X-Linked-Etag"), checksum), cmp.Or(hop.Header.Get("X-Repo-Commit"), commit)
		first = hop.Request
	}
	response, err := send(ctx, http.MethodGet, address, token)
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	data, err = io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	switch {
	case err != nil:
	case len(data) > maxDownload:
		err = fmt.Errorf("it has more than %d MB", maxDownload>>20)
	default:
		err = verify(data, strings.Trim(strings.TrimPrefix(checksum, "W/"), `"`))
	}
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", first.URL.Redacted(), err)
	}
	return data, commit, nil
}

// send returns a response with the status 200, or an error.
func send(ctx context.Context, method, address, token string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Timeout: downloadTime, CheckRedirect: keepTokenHome}).Do(request)
	if err != nil || response.StatusCode == http.StatusOK {
		return response, err
	}
	_ = response.Body.Close() // the status is the news
	advice := ""
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden {
		advice = " (a private or gated model needs an HF_TOKEN that may read it)"
	}
	return nil, fmt.Errorf("%s answered %s%s", request.URL.Redacted(), response.Status, advice)
}

// keepTokenHome drops the token once a redirect has left the hub. By itself, net/http would pass it to subdomains and other ports.
func keepTokenHome(next *http.Request, via []*http.Request) error {
	const mostRedirects = 10
	elsewhere := func(r *http.Request) bool { return r.URL.Scheme != via[0].URL.Scheme || r.URL.Host != via[0].URL.Host }
	if elsewhere(next) || slices.ContainsFunc(via, elsewhere) {
		next.Header.Del("Authorization")
	}
	if len(via) >= mostRedirects {
		return errors.New("too many redirects")
	}
	return nil
}

// verify takes a SHA-256, or the id of a git blob.
func verify(data []byte, checksum string) error {
	hash := sha256.New()
	switch len(checksum) {
	case 2 * sha256.Size:
	case 2 * sha1.Size:
		hash = sha1.New()
		hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	default:
		return errors.New("the server gave no checksum for it")
	}
	if hash.Write(data); hex.EncodeToString(hash.Sum(nil)) != checksum {
		return errors.New("it does not match its checksum")
	}
	return nil
}
