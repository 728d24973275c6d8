package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (u *user) read(path string) string {
	text, err := os.ReadFile(filepath.Join(u.root, path))
	require.NoError(u.t, err)
	return string(text)
}

func (u *user) apply(patch string, before ...string) {
	file := filepath.Join(u.t.TempDir(), "patch")
	require.NoError(u.t, os.WriteFile(file, []byte(patch), 0o600))
	u.git(append(before, "apply", file)...)
}

func TestARenameAppliesToFilesAsTheyAreOnDisk(t *testing.T) {
	const use, keyLine = "from lib import NAME\nNAME()", "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
	wide := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	filesWith := func(name string) map[string]string {
		use := strings.ReplaceAll(use, "NAME", name)
		return map[string]string{
			"lib.py":            "def " + name + "(): pass\n",
			"open_end.py":       use,
			"crlf.py":           strings.ReplaceAll(use+"\n", "\n", "\r\n"),
			"converted.py":      strings.ReplaceAll(use+"\n", "\n", "\r\n"),
			"mac.py":            strings.ReplaceAll(use+"\n", "\n", "\r"),
			"marked.py":         "\ufeff" + use + "\n",
			"latin.py":          "# caf\xe9 subtotal\n" + use + "\n",
			"wide.py":           wide(use + "\n"),
			"declared.py":       wide(use + "\n"),
			"a \"b\"\\\té c.py": use + "\n",
			"with space.py":     use + "\n",
			"signer.py":         use + "\nKEY = '''-----BEGIN PRIVATE KEY-----\n" + keyLine + "\n-----END PRIVATE KEY-----'''\n" + strings.Repeat("#\n", 40_000),
		}
	}
	u := newUser(t)
	u.write(".gitattributes", "declared.py working-tree-encoding=UTF-16LE-BOM\nconverted.py text eol=crlf\n")
	for path, text := range filesWith("total") {
		u.write(path, text)
	}
	u.commit()
	code, patch, stderr := u.try("rename", "lib.py::total", "sum_up")
	require.Zero(t, code, stderr)
	assert.Empty(t, u.git("status", "--porcelain"), "nothing is written")
	assert.NotContains(t, patch, keyLine)
	u.apply(patch)
	for path, text := range filesWith("sum_up") {
		assert.Equal(t, text, u.read(path), path)
	}
}

func TestARenameInAFolderOfACheckoutMovesAFile(t *testing.T) {
	u := newUser(t)
	u.write("java app/Cart.java", "public class Cart {}\n")
	u.write("java app/beans.yml", "bean: Cart\n")
	u.jarvis("index", "java app")
	_, patch, stderr := u.try("rename", "Cart", "Basket", "--repo", "./java app")
	assert.Equal(t, "left alone, to check yourself (1):\n  beans.yml:1 (mention: configuration) bean: Cart\n", stderr)
	u.apply(patch, "-C", "java app")
	assert.Equal(t, "public class Basket {}\n", u.read("java app/Basket.java"))
	assert.NoFileExists(t, "java app/Cart.java")
}

func TestARenameThatIsRefusedPrintsNoPatch(t *testing.T) {
	u := newUser(t)
	u.write("a.py", "def twin(): pass\n")
	u.write("b.py", "def twin(): pass\n")
	for args, says := range map[string]string{"Total Sum": "Sum is declared already, at till.go:3", "twin single": "b.py::twin", "Totl Sum": "cart.go::Total"} {
		code, patch, stderr := u.try(append([]string{"rename"}, strings.Fields(args)...)...)
		assert.Equal(t, 1, code)
		assert.Empty(t, patch)
		assert.Contains(t, stderr, says)
	}
}
