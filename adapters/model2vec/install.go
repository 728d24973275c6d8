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
func (c Choice) download(ctx context.Context, hub string) error {
	if !replaceable(c.Dir) {
		return datadir.Foreign(c.Dir)
	}
	if err := install(ctx, strings.TrimRight(hub, "/")+"/"+c.Name, c.Dir); err != nil {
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

func install(ctx context.Context, repository, dir string) error {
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
		data, commit, err := get(ctx, repository+"/resolve/"+url.PathEscape(revision)+"/"+name)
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

// get fetches a file and checks it against the checksum that the hub gives. For a
// large file that is on the hub's redirect, and not on the answer of the store behind it.
func get(ctx context.Context, address string) (data []byte, commit string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, "", err
	}
	response, err := (&http.Client{Timeout: downloadTime}).Do(request)
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	if response.StatusCode != http.StatusOK {
		return nil, "", fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
	}
	checksum := response.Header.Get("ETag")
	for hop := response; hop != nil; hop = hop.Request.Response {
		checksum, commit = cmp.Or(hop.Header.Get("X-Linked-Etag"), checksum), cmp.Or(hop.Header.Get("X-Repo-Commit"), commit)
	}
	data, err = io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	switch {
	case err != nil:
	case len(data) > maxDownload:
		err = fmt.Errorf("it has more than %d MB", maxDownload>>20)
	default:
		err = verify(data, strings.Trim(strings.TrimPrefix(checksum, "W/"), `"`))
	}
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", request.URL.Redacted(), err)
	}
	return data, commit, nil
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
