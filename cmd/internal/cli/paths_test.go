package cli_test

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"jarvis/cmd/internal/cli"
)

// The places that the table names. On disk the folders' accents are decomposed, and the files' composed.
const (
	aFolder   = "src/app/su\u0308d side"
	aFile     = aFolder + "/m\u00e5l 1.ts"
	aCheckout = "src/app/ko\u0308 pie"
	anImport  = "src/app/\u00fc 1.scip"
)

// pathArguments has every argument that takes a path. Its "@" stands for the place, and its words are split at "|".
var pathArguments = []struct {
	line, place, want string
	onDisk            bool // it names any place on the disk, not one in an index
}{
	{`call|documentSymbols|{"path": "@"}`, aFile, `"displayName":"aim"`, false},
	{`call|get_file_summary|{"filepath": "@"}`, aFile, aFile + "[ts]", false},
	{`call|get_impact|{"filepath": "@"}`, aFile, "depends on " + aFile, false},
	{`call|get_project_index|{"folder": "@"}`, aFolder, aFolder + "/: 1 file", false},
	{`call|get_project_index|{"expand": ["@"]}`, aFolder, aFile + "[ts]", false},
	{`call|get_dead_code|{"folder": "@"}`, aFolder, aFile + "::idle", false},
	{`call|get_dead_code|{"why": "@::aim"}`, aFile, aFile + "::aim is live", false},
	{`call|goToDefinition|{"symbol": "@"}`, aFile, `"resolvedSymbol":"` + aFile + `"`, false},
	{`call|findReferences|{"symbol": "@::aim"}`, aFile, `"resolvedSymbol":"` + aFile + "::aim", false},
	{`call|callHierarchy|{"symbol": "@:1"}`, aFile, `"resolvedSymbol":"` + aFile + "::aim", false},
	{`call|typeHierarchy|{"symbol": "@:2:aim"}`, aFile, `"resolvedSymbol":"` + aFile + "::aim", false},
	{`call|get_call_chain|{"symbol": "@::idle"}`, aFile, "idle calls: aim", false},
	{`call|blastRadius|{"symbol_or_package": "@::aim"}`, aFile, `"resolvedSymbol":"` + aFile + "::aim", false},
	{`call|explore|{"query": "@"}`, aFile, "Used by (1)", false},
	{`def|@:2:26`, aFile, aFile + "::aim (function)", false},
	{`refs|@:1`, aFile, aFile + "::aim (function)", false},
	{`callers|@::aim`, aFile, aFile + "::aim (function)", false},
	{`explore|@::aim`, aFile, "Callers (2)", false},
	{`impact|@`, aFile, "depends on " + aFile, false},
	{`context|--file|@`, aFile, aFile + "[ts]", false},
	{`context|--folder|@`, aFolder, aFolder + "/: 1 file", false},
	{`context|--expand|@`, aFolder, aFile + "[ts]", false},
	{`stats|--json|--folder|@`, aFolder, `"folder":"` + aFolder + `"`, false},
	{`deadcode|--folder|@`, aFolder, aFile + "::idle", false},
	{`deadcode|--why|@:1`, aFile, aFile + "::aim is live", false},
	{`accuracy|--path|@`, aFolder, "no current SCIP data", false},
	{`index|ROOT|--semantic-include|@`, aFolder, "indexed my-shop", false},

	{`call|searchCode|{"query": "copy", "repo": "@"}`, aCheckout, `"repo":"copy","path":"copy.ts"`, true},
	{`call|getIndexStatus|{"repo_path": "@"}`, aCheckout, `"repo":"copy"`, true},
	{`call|indexRepo|{"path": "@"}`, aCheckout, `"repo":"copy"`, true},
	{`context|--repo|@`, aCheckout + "/copy.ts", "# copy: 1 file", true},
	{`index|@`, aCheckout, "indexed copy", true},
	{`reindex|@`, aCheckout, "indexed copy", true},
	{`watch|@`, aCheckout, "indexed copy", true},
	{`status|@`, aCheckout, "slug: copy", true},
	{`serve|--no-open|--port|0|--repo|@`, aCheckout, "http://127.0.0.1:", true},
	{`mcp|--dir|@`, aCheckout, `\"repo\":\"copy\"`, true},
	{`doctor|@`, aFile, "ok      " + aFile, true},
	{`index|ROOT|--scip-file|@`, anImport, anImport + " is damaged", true},
}

func TestPathsAsAgentsTypeThem(t *testing.T) {
	u := newUser(t)
	u.write("package.json", `{"name": "shop", "main": "main.ts"}`)
	u.write("main.ts", `import {aim} from "./`+strings.TrimSuffix(aFile, ".ts")+`"; aim()`)
	u.write(aFile, "export function aim() {}\nexport function idle() { aim() }\n")
	u.write(aCheckout+"/copy.ts", "let copy\n")
	u.write(anImport, "\xff\xff\xff")
	u.write("src/lib/notes.txt", "")
	u.git("init", "-q", aCheckout)
	u.jarvis("index")
	u.jarvis("index", aCheckout, "--slug", "copy")
	link := filepath.Join(os.Getenv("HOME"), "link")
	require.NoError(t, os.Symlink(u.root, link))

	before := func(prefix string) func(string) string { return func(p string) string { return prefix + p } }
	instead := func(old, now string) func(string) string {
		return func(p string) string { return strings.ReplaceAll(p, old, now) }
	}
	for _, way := range []struct {
		name, from string
		spell      func(string) string
		inIndex    bool // only an index can tell what it means
	}{
		{name: "plain", spell: before("")},
		{name: "with ./", spell: before("./")},
		{name: "with backslashes", spell: func(p string) string { return instead("/", `\`)("./" + p) }},
		{name: "with a final slash", spell: func(p string) string { return p + "/" }},
		{name: "absolute", spell: before(u.root + "/")},
		{name: "as a URL", spell: func(p string) string { return (&url.URL{Scheme: "file", Path: u.root + "/" + p}).String() }},
		{name: "through a linked root", spell: before(link + "/")},
		{name: "from the home folder", spell: before("~/link/")},
		{name: "composed", spell: norm.NFC.String},
		{name: "decomposed", spell: func(p string) string { return norm.NFD.String(link + "/" + p) }},
		{name: "from a subfolder", from: "src", spell: instead("src/", "")},
		{name: "from a subfolder, with ./", from: "src", spell: instead("src/", "./")},
		{name: "from a sibling", from: "src/lib", spell: instead("src/", "../")},
		{name: "from the root, in a subfolder", from: "src/lib", spell: before(""), inIndex: true},
	} {
		t.Chdir(filepath.Join(link, way.from))
		for _, arg := range pathArguments {
			if way.inIndex && arg.onDisk {
				continue
			}
			typed := way.spell(arg.place)
			if strings.HasPrefix(arg.line, "call|") {
				quoted, _ := json.Marshal(typed)
				typed = strings.Trim(string(quoted), `"`)
			}
			line := strings.NewReplacer("@", typed, "ROOT", u.root).Replace(arg.line)
			assert.Contains(t, u.until(arg.want, strings.Split(line, "|")), arg.want, "%s: %s", way.name, line)
		}
	}

	t.Chdir(u.root + "/src/lib")
	assert.Contains(t, u.jarvis("context", "--folder", link), "# my-shop: ", "a link to the root is the root")
	assert.Contains(t, u.jarvis("explore", norm.NFD.String(filepath.Base(aFile))), "Used by (1)", "the end of a path")
	for _, outside := range []string{"../../..", `..\..\..\x.ts`, "~/x.ts", u.root + "2/x.ts"} {
		assert.Contains(t, u.until("outside", []string{"impact", outside}), "is outside the repository", outside)
	}
	u.write("src/lib/main.ts", "")
	assert.Contains(t, u.jarvis("impact", "main.ts"), "imports main.ts", "a path from an answer keeps its meaning")
	assert.Contains(t, u.jarvis("impact", "./main.ts"), "imports src/lib/main.ts")
	assert.Equal(t, "forgot copy\n", u.jarvis("forget", norm.NFC.String(`..\app\`+filepath.Base(aCheckout))))

	t.Setenv("JARVIS_DATA_DIR", "~/indexes")
	u.jarvis("stats")
	assert.DirExists(t, filepath.Join(os.Getenv("HOME"), "indexes"), "a client's configuration passes no shell")
}

// until returns all that a command prints, and interrupts it at a text. A server is asked for its status.
func (u *user) until(text string, args []string) string {
	ctx, interrupt := context.WithCancel(u.t.Context())
	defer interrupt()
	out := &watcher{text: text, seen: interrupt}
	cli.Run(ctx, args, strings.NewReader(session("getIndexStatus", "{}")), out, out)
	return out.String()
}

type watcher struct {
	strings.Builder
	text string
	seen func()
}

func (w *watcher) Write(p []byte) (int, error) {
	if strings.Contains(string(p), w.text) {
		w.seen()
	}
	return w.Builder.Write(p)
}

// session is a client's handshake and one call.
func session(tool, args string) string {
	return `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + args + "}}\n"
}
