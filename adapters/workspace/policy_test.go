package workspace

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports/porttest"
)

func TestSecretsAreSkippedEvenWhenTracked(t *testing.T) {
	d := newClone(t)
	secrets := []string{
		".env", "web/.env.local", "a.key", "tls/A.PEM", "a.cert", "a.crt", "a.p12", "a.pfx", "a.jks", "a.secret", "a.token",
		"home/credentials", "credentials.json", "credentials/aws.ini", "ops/secrets/db/prod.yaml", "private/keys.sh",
	}
	want := []string{"credentials.go", "private/api.ts", "secrets/vault.py", "token.go", ".envrc.md"}
	d.touch(want...)
	d.touch(secrets...)
	for _, name := range secrets {
		want = append(want, name+": secret")
	}
	d.commit()
	d.expect(nil, want...)
	tree := d.open()
	for _, name := range secrets {
		_, _, err := tree.Read(name)
		assert.Equal(t, domain.NotFound, domain.CodeOf(err), name)
	}
}

func TestIncludeAndExclude(t *testing.T) {
	d := newClone(t)
	d.Write(gitignore, "gen/\n.*\n!.env*\n")
	d.touch("app.properties", "src/a.go", "src/.env", "src/.env.test", "gen/api/b.go", "gen/c.go", "secrets/d.yaml", "node_modules/m/e.js")
	d.git("add", "app.properties")
	watched := d.watch()
	usual := []string{"app.properties", "src/a.go", "src/.env: secret", "src/.env.test: secret", "secrets/d.yaml: secret", "node_modules/: dependencies"}
	// Each change is "+line" or "-line" against the usual listing.
	for config, changes := range map[string][]string{
		``: nil,
		"// why\n{\"exclude\": [\"*.properties\",], \"entryPoints\": [\"x\"]}": {"-app.properties"},
		`{"exclude": ["./app.properties"]}`:                                    {"-app.properties"},
		`{"include": [".env.test"]}`:                                           {"-src/.env.test: secret", "+src/.env.test"},
		`{"include": ["src/", "src/**"]}`:                                      nil,
		`{"include": ["secrets/"]}`:                                            {"-secrets/d.yaml: secret", "+secrets/d.yaml"},
		`{"include": ["gen/"], "exclude": ["gen/api"]}`:                        {"+gen/c.go"},
		`{"include": ["gen/api/**"]}`:                                          {"+gen/api/b.go"},
		`{"include": ["*.go"]}`:                                                nil,
		`{"include": ["node_modules/m"]}`:                                      {"-node_modules/: dependencies", "+node_modules/m/e.js"},
		`{"exclude": ["src"], "include": ["src/a.go"]}`:                        {"-src/.env: secret", "-src/.env.test: secret"},
	} {
		var want []string
		for _, line := range usual {
			if !slices.Contains(changes, "-"+line) {
				want = append(want, line)
			}
		}
		for _, change := range changes {
			if line, added := strings.CutPrefix(change, "+"); added {
				want = append(want, line)
			}
		}
		t.Log(config)
		d.Write(".jarvis.json", config)
		d.expect(watched, want...)
	}
	d.Write(".larkx/config.json", `{"exclude": ["*"]}`)
	d.Write(".jarvis.json", `{}`)
	d.expect(watched, usual...)
}

func TestOurIgnoreFilesBeatTracking(t *testing.T) {
	d := newClone(t)
	d.touch("a.snap", "web/b.snap", "web/keep.snap", "web/docs/c.md")
	d.commit()
	watched := d.watch()
	d.Write(".claudeignore", "*.snap\n.*ignore\n")
	d.Write("web/.jarvisignore", "/docs\n!keep.snap\n")
	d.expect(watched, "web/keep.snap")
	d.Remove("web/.jarvisignore")
	d.expect(watched, "web/docs/c.md")
}

func TestBadConfigNamesItsLine(t *testing.T) {
	d := newFolder(t)
	watched := d.watch()
	for config, want := range map[string]string{
		"{\n\"exclude\": [\"a\"\n\"b\"]}": "line 3",
		"{\n\n\n\"include\": \"gen\"\n}":  `line 4: "include" has a string where a list belongs`,
		"{\n\"exclude\": [1]}":            `line 2: "exclude" has a number where a string belongs`,
		"[]":                              "line 1: the file must hold an object",
	} {
		d.Write(".jarvis.json", config)
		for range 2 {
			_, err := watched.Scan(t.Context())
			assert.Equal(t, domain.Invalid, domain.CodeOf(err))
			assert.ErrorContains(t, err, ".jarvis.json: "+want)
		}
	}
	d.Remove(".jarvis.json")
	d.touch("a.go")
	d.expect(watched, "a.go")
}

func TestDependenciesAreSkippedByNameOrMark(t *testing.T) {
	d := newFolder(t)
	d.touch("build/plan.go", "env/settings.py", "vendor/ours.js", "py/lib/m.py", "go/vendor/x/x.go", "node_modules/m/i.js")
	watched := d.watch()
	d.touch("py/pyvenv.cfg", "go/vendor/modules.txt")
	own := []string{"build/plan.go", "env/settings.py", "vendor/ours.js", "node_modules/: dependencies", "go/vendor/: dependencies"}
	d.expect(watched, append(own, "py/: dependencies")...)
	d.Remove("py/pyvenv.cfg")
	d.expect(watched, append(own, "py/lib/m.py")...)
}

func TestLinksAreNeverFollowed(t *testing.T) {
	d := newFolder(t)
	d.touch("../common/canary.txt", ".env", "a.ts", "b.ts", "dir/canary.txt")
	d.link("shared", "../common")
	d.link("loop", ".")
	require.NoError(t, syscall.Mkfifo(d.path("pipe"), 0o644))
	watched := d.watch()
	for name, target := range map[string]string{"a.ts": "../common/canary.txt", "b.ts": ".env", "dir": "../common"} {
		d.Remove(name)
		d.link(name, target)
	}
	for _, path := range []string{"a.ts", "b.ts", "dir/canary.txt", "shared/canary.txt", "../common/canary.txt", "pipe"} {
		_, _, err := watched.Read(path) // the first three are still in the last listing
		assert.Equal(t, domain.NotFound, domain.CodeOf(err), path)
	}
	d.expect(watched, ".env: secret", "a.ts: symlink", "b.ts: symlink", "dir: symlink", "loop: symlink", "shared: symlink", "pipe: special file")
}

func TestContentIsDecodedOrSkipped(t *testing.T) {
	d := newFolder(t)
	long := strings.Repeat("語", 3000)
	texts := map[string][2]string{
		"bom.cs":     {"\xef\xbb\xbfé", "é"},
		"latin1.py":  {"caf\xe9 \x93x\x94", "caf\ufffd \ufffdx\ufffd"},
		"mixed.py":   {"語 \xe9", "語 \ufffd"},
		"little.txt": {"\xff\xfea\x00\x3d\xd8\x1d\xdc", "a🐝"},
		"big.txt":    {"\xfe\xff\x00a\x00", "a\ufffd"},
		"mac.py":     {"# a\rb = 1\r", "# a\nb = 1\n"},
		"long.go":    {long, long},
		"sjis.c":     {"// \x8b@\x94\\\r\nint f;", "// \ufffd@\ufffd\ufffd\r\nint f;"},
		"nul.js":     {"export const separator = '\x00'", "export const separator = '\x00'"},
		"marked.c":   {"\xef\xbb\xbf\xe9", "\ufffd"},
	}
	for name, text := range texts {
		d.Write(name, text[0])
	}
	d.Write("video.ts", "G\x40\x00\x10\x00\x00\xb0\x0d")
	d.Write("wide.cs", "i\x00n\x00t\x00")
	d.Write("utf32.txt", "\xff\xfe\x00\x00a\x00\x00\x00")
	d.Write("dump.sql", strings.Repeat("x", maxFileSize+1))
	tree := d.open()
	reasons := map[string][]string{}
	for _, skip := range porttest.Scan(t, tree).Skipped {
		reasons[skip.Reason] = append(reasons[skip.Reason], skip.Path)
	}
	assert.Equal(t, map[string][]string{
		domain.SkipTooLarge: {"dump.sql"}, domain.SkipBinary: {"utf32.txt", "video.ts", "wide.cs"},
		domain.SkipUndecodable: {"big.txt", "latin1.py", "marked.c", "mixed.py", "sjis.c"},
	}, reasons)
	for name, want := range texts {
		text, entry, err := tree.Read(name)
		require.NoError(t, err)
		assert.Equal(t, want[1], string(text), name)
		assert.Equal(t, domain.Entry{Path: name, Size: int64(len(want[0])), Hash: hashOf([]byte(want[0]))}, entry)
	}
}
