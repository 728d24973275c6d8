package workspace

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/ignore"
	"jarvis/ports/porttest"
)

func TestWhatASparseCheckoutLacksIsNamed(t *testing.T) {
	d := newClone(t)
	d.touch("core/a.py", "far/b.py", "far/deep/c.py", "far/.env", "gen/d.py")
	d.Write(".jarvisignore", "gen/\n.j*")
	d.commit()
	watched := d.watch()
	d.git("sparse-checkout", "set", "core")
	d.expect(watched, "core/a.py", "far/b.py: "+domain.SkipSparse, "far/deep/c.py: "+domain.SkipSparse)
	omission, err := watched.Omission(t.Context(), "far/b.py")
	require.NoError(t, err)
	assert.Contains(t, omission.Fix, "git sparse-checkout")

	d.git("sparse-checkout", "set", "--sparse-index", "far/deep")
	d.expect(watched, "core/a.py: "+domain.SkipSparse, "far/.env: secret", "far/b.py", "far/deep/c.py")
	d.in("far").expect(nil, ".env: secret", "b.py", "deep/c.py")
	d.git("sparse-checkout", "disable")
	d.expect(watched, "core/a.py", "far/.env: secret", "far/b.py", "far/deep/c.py")
}

func TestManyAbsentFilesAreNamedByTheirFolder(t *testing.T) {
	d := newClone(t)
	d.touch("core/a.py")
	for i := range maxAbsentFiles + 1 {
		d.Write(fmt.Sprintf("far/%d/%d.py", i%3, i), "")
	}
	d.commit()
	d.git("sparse-checkout", "set", "core")
	d.expect(nil, "core/a.py", "far/: "+domain.SkipSparse)
}

func TestASubmoduleThatIsNotCheckedOutIsNamed(t *testing.T) {
	d := newClone(t)
	origin := d.in("../origin").init()
	origin.touch("a.py")
	origin.commit()
	watched := d.watch()
	d.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", origin.root, "deps/lib")
	d.commit()
	d.expect(watched, ".gitmodules", "deps/lib/a.py")
	d.git("submodule", "-q", "deinit", "deps/lib")
	d.expect(watched, ".gitmodules", "deps/lib/: "+domain.SkipSubmodule)
	d.Remove("deps")
	d.expect(watched, ".gitmodules", "deps/lib/: "+domain.SkipSubmodule)
	d.Write(".jarvisignore", "deps\n.j*")
	d.expect(watched, ".gitmodules")
}

func TestLarkxPatternsMeanWhatTheyMeanToLarkx(t *testing.T) {
	d := newFolder(t)
	files := []string{"[id].ts", "api/gen/a.ts", "gen.ts", "private/b.ts", "web/api/gen/a.ts"}
	d.touch(files...)
	d.touch("private/db.txt")
	for pattern, lost := range map[string][]string{
		"api/gen/": {"api/gen/a.ts", "web/api/gen/a.ts"}, `api\\gen`: {"api/gen/a.ts"}, "gen": {"api/gen/a.ts", "web/api/gen/a.ts"},
		"gen*": {"api/gen/a.ts", "gen.ts", "web/api/gen/a.ts"}, "[id].ts": {"[id].ts"}, "b.*(ts|js)": {"private/b.ts"},
		"api/**": nil, "/gen.ts": nil, "?.ts": nil, "private/": nil,
	} {
		d.Write(".larkx/config.json", `{"exclude": ["`+pattern+`"]}`)
		listing := porttest.Scan(t, d.open())
		var named []string
		for _, skip := range domain.Hidden(listing.Skipped).Where(domain.Skip.HidesCode) {
			named = append(named, skip.Path)
		}
		assert.Equal(t, lost, named, pattern)
		assert.Len(t, listing.Entries, 1+len(files)-len(lost), pattern)
		assert.Equal(t, pattern == "api/**" || pattern == "/gen.ts", listing.Note != "", pattern)
	}
}

func TestLarkxEntryPointsStartAtTheRootAndCrossFolders(t *testing.T) {
	for pattern, matches := range map[string]map[string]bool{
		"main.ts":       {"main.ts": true, "src/main.ts": false},
		"src/*.job.ts":  {"src/a.job.ts": true, "src/x/y/a.job.ts": true, "lib/a.job.ts": false},
		`pages\[id].ts`: {"pages/[id].ts": true, "pages/i.ts": false},
	} {
		text := ""
		for _, line := range larkxEntryPoints([]string{pattern}) {
			text += line + "\n"
		}
		for path, want := range matches {
			assert.Equal(t, want, ignore.Parse(text, nil).Match(path, false) != nil, "%s on %s", pattern, path)
		}
	}
}

func TestADeclaredEncodingIsAnEdit(t *testing.T) {
	const raw, text = "// \x95\\\n", "// 表\n"
	for name, declaration := range map[string]string{
		".gitattributes":     "*.c text working-tree-encoding=SHIFT-JIS\nnew.c -working-tree-encoding",
		"old/.gitattributes": `"my a.c" working-tree-encoding=CP932`,
		".jarvis.json":       `{"encodings": {"Shift_JIS": ["old/"]}}`,
	} {
		d := newClone(t)
		d.Write("old/my a.c", raw)
		d.Write("new.c", text)
		commit := d.commit()
		watched := d.watch()
		d.expect(watched, "new.c", "old/my a.c", "old/my a.c: "+domain.SkipUndecodable)
		_, before, err := watched.Read("old/my a.c")
		require.NoError(t, err)

		d.Write(name, declaration)
		d.expect(watched, name, "new.c", "old/my a.c")
		for _, file := range []string{"new.c", "old/my a.c"} {
			got, after, err := watched.Read(file)
			require.NoError(t, err)
			assert.Equal(t, text, string(got), name)
			assert.NotEqual(t, before.Hash, after.Hash, name)
		}
		d.Write("old/my a.c", raw+"int a;")
		d.differs(commit, map[string]string{name: "new", "old/my a.c": text})
	}
}

func TestRulesThatCannotBeReadStopTheScan(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		".jarvis.json":  {`{"encodings": {"*.c": ["Shift_JIS"]}}`, `"*.c" under "encodings" is no known encoding`},
		".jarvisignore": {"# caf\xe9\ncaf\xe9/", "line 2 of"},
	} {
		d := newFolder(t)
		d.Write(name, c.text)
		_, err := d.open().Scan(t.Context())
		assert.ErrorContains(t, err, c.want)
	}
}

func TestNoKeyIsReadFromTheDiskOrFromACommit(t *testing.T) {
	source := func(body string) string {
		return "key = '''-----BEGIN EC PRIVATE KEY-----\n" + body + "\n-----END EC PRIVATE KEY-----'''\n"
	}
	d := newClone(t)
	d.Write("a.py", source("earlier"))
	commit := d.commit()
	d.Write("a.py", source("present"))
	text, _, err := d.open().Read("a.py")
	require.NoError(t, err)
	assert.Equal(t, source("xxxxxxx"), string(text))
	d.differs(commit, map[string]string{"a.py": source("xxxxxxx")})
}

func TestSourceInAnIgnoredFolderIsNamedButNotOutput(t *testing.T) {
	d := newClone(t)
	d.touch("a.py", "made/deep/b.py", "made/notes.txt", "dist/c.py", "data/d.csv")
	d.Write(".gitignore", "made/\ndist/\ndata/\n.gitignore")
	listing, err := d.watch().Scan(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []domain.Skip{{Path: "made/deep/b.py", Reason: domain.SkipIgnored}}, listing.Skipped)
}
