package model2vec

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/nlpodyssey/safetensors"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports/porttest"
)

// hub serves the default model as Hugging Face does: a small file under
// its git id, and a large one by a redirect that has its SHA-256.
type hub struct {
	*Library
	t   *testing.T
	url string

	mu               sync.Mutex
	tokenizer, table []byte
	fault            string
	requests         int
}

func newHub(t *testing.T) *hub {
	h := &hub{t: t, Library: New(t.TempDir(), naming(""))}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.url = server.URL
	return h
}

func naming(name string) func() (string, error) { return func() (string, error) { return name, nil } }

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.requests++
	send := func(name string, data []byte) {
		if h.fault == "changed "+name {
			data = append([]byte(" "), data...)
		}
		_, _ = w.Write(data)
	}
	switch path := strings.TrimPrefix(r.URL.Path, "/"+Default+"/resolve"); {
	case h.fault == "refused":
		w.WriteHeader(http.StatusForbidden)
	case path == "/main/"+tokenizerFile && r.Method == http.MethodGet: // as from a mirror, with no checksum
		send(tokenizerFile, h.tokenizer)
	case path == "/main/"+tokenizerFile:
		w.Header().Set("X-Repo-Commit", "c0ffee")
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(h.tokenizer), h.tokenizer))))
	case path == "/c0ffee/"+tableFile:
		if h.fault != "no checksum" {
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(h.table)))
		}
		http.Redirect(w, r, "/store", http.StatusFound)
	case path == "/store":
		w.Header().Set("ETag", `"part-1"`)
		send(tableFile, h.table)
	default:
		http.NotFound(w, r)
	}
}

func (h *hub) change(edit func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	edit()
}

func (h *hub) Install(senses ...string) {
	vocabulary, rows := map[string]int{"[UNK]": 0}, make([]byte, len(senses))
	for axis, sense := range senses {
		for word := range strings.FieldsSeq(sense) {
			row := make([]byte, len(senses))
			row[axis] = 1
			vocabulary[word], rows = len(rows)/len(senses), append(rows, row...)
		}
	}
	words, err := json.Marshal(vocabulary)
	require.NoError(h.t, err)
	view, err := safetensors.NewTensorView(safetensors.I8, []uint64{uint64(len(vocabulary)), uint64(len(senses))}, rows)
	require.NoError(h.t, err)
	h.change(func() {
		h.tokenizer = fmt.Appendf(nil, `{"normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "BertPreTokenizer"}, "model":
			{"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": %s}}`, words)
		h.table, err = safetensors.Serialize(map[string]safetensors.TensorView{"embeddings": view}, nil)
	})
	require.NoError(h.t, err)
	require.NoError(h.t, h.choice().download(h.t.Context(), h.url, ""))
}

func (h *hub) choice() Choice {
	choice, err := h.Choice()
	require.NoError(h.t, err)
	return choice
}

func (h *hub) dir() string { return h.choice().Dir }

// Damage changes one number, which only the checksum shows.
func (h *hub) Damage() {
	table := contentOf(h.t, h.dir(), tableFile)
	table[len(table)-1]++
	require.NoError(h.t, os.WriteFile(filepath.Join(h.dir(), tableFile), table, 0o600))
	require.NoError(h.t, os.Chmod(filepath.Join(h.dir(), tableFile), 0o400)) // the file's time may not have moved on yet
}

func (h *hub) Remove() { require.NoError(h.t, os.RemoveAll(h.dir())) }

func TestLibrary(t *testing.T) {
	h := newHub(t)
	porttest.Embeddings(t, h.Library, h)
}

func TestSetupDownloadsWhatDoctorDoesNotFindSound(t *testing.T) {
	h := newHub(t)
	h.Install("car")
	u := Installer{Library: h.Library, Hub: h.url}
	for _, step := range []struct {
		event  func()
		health domain.Health
		wanted bool
	}{{func() {}, domain.Sound, true}, {h.Damage, domain.Weak, true}, {h.Remove, domain.Absent, false}} {
		step.event()
		h.change(func() { h.requests = 0 })
		assert.Equal(t, step.health, u.Examine(t.Context(), "", nil)[0].Health)
		assert.Equal(t, []domain.Part{{Name: "model", Wanted: step.wanted}}, u.Parts(nil))
		h.change(func() { assert.Zero(t, h.requests) })

		outcome, err := u.Install(t.Context(), "model", func(string) {})
		require.NoError(t, err)
		assert.Equal(t, step.health == domain.Sound, strings.HasSuffix(outcome, "already installed"), outcome)
		h.change(func() { assert.Equal(t, step.health == domain.Sound, h.requests == 0) })
		assert.Equal(t, domain.Sound, u.Examine(t.Context(), "", nil)[0].Health)
	}
}

func TestSetupNeverWritesToTheUsersFolder(t *testing.T) {
	h, folder := newHub(t), t.TempDir()
	_, err := Installer{Library: New(t.TempDir(), naming(folder)), Hub: h.url}.Install(t.Context(), "model", func(string) {})
	assert.ErrorContains(t, err, folder+" cannot be used")
	h.change(func() { assert.Zero(t, h.requests) })
}

func TestAFailedInstallKeepsTheModel(t *testing.T) {
	h := newHub(t)
	h.Install("car")
	h.change(func() { h.table = []byte("a page in place of a table") })
	for fault, cause := range map[string]string{
		"refused":                  "403 Forbidden",
		"no checksum":              "gave no checksum",
		"changed " + tokenizerFile: tokenizerFile + ": it does not match its checksum",
		"changed " + tableFile:     tableFile + ": it does not match its checksum",
		"":                         Default + ": " + tableFile,
	} {
		h.change(func() { h.fault = fault })
		err := h.choice().download(t.Context(), h.url, "")
		assert.ErrorContains(t, err, cause)
		_, err = load(h.dir())
		assert.NoError(t, err)
		left, _ := os.ReadDir(filepath.Dir(h.dir()))
		assert.Len(t, left, 1)
	}
}

func TestANamedModel(t *testing.T) {
	folder, err := filepath.Abs("testdata/float16")
	require.NoError(t, err)
	for name, want := range map[string]domain.Code{
		folder: "", t.TempDir(): domain.Unavailable, "owner/absent": domain.Unavailable,
		"../up": domain.Invalid, "./here": domain.Invalid, "a/b/c": domain.Invalid, "bare": domain.Invalid,
	} {
		_, err := New(t.TempDir(), naming(name)).Model()
		assert.Equal(t, want, domain.CodeOf(err), name)
	}
}

func TestSetupReplacesNoFolderThatHoldsTheUsersFiles(t *testing.T) {
	h := newHub(t)
	h.Install("a")
	notes := filepath.Join(h.dir(), "notes.txt")
	require.NoError(t, os.WriteFile(notes, nil, 0o600))
	assert.ErrorContains(t, h.choice().download(t.Context(), h.url, ""), "jarvis did not make")
	assert.FileExists(t, notes)
}

func TestOnlyTheHubGetsTheToken(t *testing.T) {
	var mu sync.Mutex
	seen := map[string]string{}
	next := map[string]string{}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if seen[r.URL.Path] = r.Header.Get("Authorization"); next[r.URL.Path] != "" {
			http.Redirect(w, r, next[r.URL.Path], http.StatusFound)
		} else {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	hub, store := httptest.NewServer(handler), httptest.NewServer(handler)
	defer hub.Close()
	defer store.Close()
	next["/file"], next["/renamed"], next["/store"] = "/renamed", store.URL+"/store", hub.URL+"/back"
	_, _, err := get(t.Context(), hub.URL+"/file", "made-up")
	require.ErrorContains(t, err, "HF_TOKEN")
	assert.Equal(t, map[string]string{"/file": "Bearer made-up", "/renamed": "Bearer made-up", "/store": "", "/back": ""}, seen)
}
