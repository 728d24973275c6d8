package programs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFindPassesOverACheckoutsPrograms(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	in := func(name string) string { return filepath.Join(home, name) }
	for _, name := range []string{".git/HEAD", "bin/tool", "other/tool", "mono/.git/HEAD", "mono/tools/tool", "mono/web/bin/tool", "plain/bin/tool", "links/x"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(in(name)), 0o700))
		require.NoError(t, os.WriteFile(in(name), nil, 0o700))
	}
	for link, target := range map[string]string{"alias": "mono", "links/tool": "mono/tools/tool", "mono/out": "other"} {
		require.NoError(t, os.Symlink(in(target), in(link)))
	}
	for _, c := range []struct{ why, working, root, first string }{
		{"its own folder", ".", in("mono/web"), in("mono/web/bin")},
		{"the enclosing checkout", ".", in("mono/web"), in("mono/tools")},
		{"a folder outside git", ".", in("plain"), in("plain/bin")},
		{"a relative folder", "plain", "", "bin"},
		{"a link to the checkout", ".", in("mono"), in("alias/tools")},
		{"a root named through a link", ".", in("alias"), in("mono/tools")},
		{"a link to its program", ".", in("mono"), in("links")},
		{"its link to elsewhere", ".", in("mono"), in("mono/out")},
		{"the working directory's checkout", "mono/web", in("plain"), in("mono/tools")},
	} {
		t.Run(c.why, func(t *testing.T) {
			t.Chdir(in(c.working))
			t.Setenv("PATH", c.first+":"+in("bin"))
			found, err := Find("tool", c.root)
			require.NoError(t, err)
			assert.Equal(t, in("bin/tool"), found)

			t.Setenv("PATH", c.first)
			_, err = Find("tool", c.root)
			assert.ErrorIs(t, err, exec.ErrNotFound)
		})
	}
}
