package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The samples in testdata/imports describe these files:
//
//	index.scip   a SCIP index of them
//	format-6/    what release a8d32bb stored after it had imported that index and old.dart had been deleted
//	version-1/   the archive of imports that migrating format-6 gives
var importedFiles = map[string]string{
	"lib.dart": "int tax() => 1;\n",
	"use.dart": "int use() => tax();\n",
	"old.dart": "int old() => tax();\n",
	"cart.py":  "class Cart:\n    def total(self): pass\n",
	"pay.py":   "def pay(cart):\n    return cart.total()\n",
}

// newImporter returns a user who has those files, and the folder of the samples.
func newImporter(t *testing.T) (*user, string) {
	samples, err := filepath.Abs("testdata/imports")
	require.NoError(t, err)
	u := newUser(t)
	for path, text := range importedFiles {
		u.write(path, text)
	}
	u.commit()
	return u, samples
}

func (u *user) hasImportedData(when string) {
	u.t.Helper()
	assert.Contains(u.t, u.jarvis("refs", "tax"), "3 references (3 exact", when)
	assert.Contains(u.t, u.jarvis("refs", "Cart.total"), "2 references (2 exact", when)
	assert.NotContains(u.t, u.jarvis("status"), "--scip-file", when)
}

// stored returns the files of the repository shop's index that match a pattern.
func (u *user) stored(pattern string) []string {
	u.t.Helper()
	files, err := filepath.Glob(filepath.Join(u.data, "repos", "shop", pattern))
	require.NoError(u.t, err)
	require.NotEmpty(u.t, files, pattern)
	return files
}

func TestImportedDataOutlivesTheIndex(t *testing.T) {
	u, samples := newImporter(t)
	u.jarvis("index", "--slug", "shop", "--scip-file", filepath.Join(samples, "index.scip"))
	u.hasImportedData("at first")

	u.git("rm", "-q", "use.dart", "pay.py")
	for _, text := range []string{"int tax() => 2;\n", "int tax() => 3;\n"} {
		u.write("lib.dart", text)
		u.jarvis("index")
	}
	u.jarvis("index", "--force")
	u.git("reset", "-q", "--hard")
	u.hasImportedData("after files were deleted and edited")

	u.git("mv", "cart.py", "basket.py")
	u.git("mv", "use.dart", "user.dart")
	for _, pattern := range []string{"*.db", "*.zoekt", "current"} {
		for _, file := range u.stored(pattern) {
			require.NoError(t, os.Truncate(file, 10))
		}
		u.hasImportedData("after renames, and damage to " + pattern)
	}

	worktree := filepath.Join(t.TempDir(), "feature")
	u.git("worktree", "add", "-q", worktree)
	t.Chdir(worktree)
	u.hasImportedData("in a new worktree")
	u.jarvis("forget", "shop")
	require.NoError(t, os.Remove(filepath.Join(u.data, "repos", "feature", "current")))
	u.hasImportedData("when that worktree is alone")

	u.jarvis("index", "--no-scip")
	u.jarvis("index", "--force")
	assert.Contains(t, u.jarvis("refs", "Cart.total"), "0 exact")
}

func TestALostImportIsReported(t *testing.T) {
	for problem, lose := range map[string]func(string) error{
		"is damaged": func(file string) error { return os.Truncate(file, 300) },
		"is missing": os.Remove,
	} {
		t.Run(problem, func(t *testing.T) {
			u, samples := newImporter(t)
			req := []string{"index", "--slug", "shop", "--scip-file", filepath.Join(samples, "index.scip")}
			u.jarvis(req...)
			require.NoError(t, lose(u.stored("imports.zip")[0]))
			u.jarvis("index", "--force")
			status := u.jarvis("status")
			for _, want := range []string{"degraded", problem, "--scip-file"} {
				assert.Contains(t, status, want)
			}
			u.jarvis(req...)
			u.hasImportedData("after another import")
		})
	}
}

func TestImportsOfEarlierVersionsAreRead(t *testing.T) {
	for _, sample := range []string{"format-6", "version-1"} {
		t.Run(sample, func(t *testing.T) {
			u, samples := newImporter(t)
			require.NoError(t, os.CopyFS(filepath.Join(u.data, "repos", "shop"), os.DirFS(filepath.Join(samples, sample))))
			u.jarvis("index", "--slug", "shop")
			u.hasImportedData("after the upgrade")
			assert.Len(t, u.stored("*.db"), 1, "the old layers are gone")
		})
	}
}

func TestDamageInAnOldSnapshotCostsOnlyItsPartOfTheImport(t *testing.T) {
	u, samples := newImporter(t)
	require.NoError(t, os.CopyFS(filepath.Join(u.data, "repos", "shop"), os.DirFS(filepath.Join(samples, "format-6"))))
	require.NoError(t, os.Truncate(u.stored("*.db")[0], 10))
	u.jarvis("index", "--slug", "shop")
	assert.Contains(t, u.jarvis("refs", "tax"), "3 exact")
	assert.Contains(t, u.jarvis("status"), "--scip-file")
}

func TestAnyIndexingRemovesTheOldSnapshotsOfOtherRepositories(t *testing.T) {
	u, samples := newImporter(t)
	shop, err := os.Getwd()
	require.NoError(t, err)
	folder := filepath.Join(u.data, "repos", "shop")
	require.NoError(t, os.CopyFS(folder, os.DirFS(filepath.Join(samples, "format-6"))))
	u.jarvis("index", "--slug", "other", t.TempDir())
	left, err := filepath.Glob(filepath.Join(folder, "index-*"))
	require.NoError(t, err)
	assert.Empty(t, left)
	u.jarvis("index", "--slug", "shop", shop)
	u.hasImportedData("after the clean-up")
}

func TestAnEditBehindAReceiverMakesItsUsePossibleForNamesakes(t *testing.T) {
	u, samples := newImporter(t)
	u.write("order.py", "class Order:\n    def total(self): pass\n")
	u.jarvis("index", "--slug", "shop", "--scip-file", filepath.Join(samples, "index.scip"))
	assert.NotContains(t, u.paths("refs", "Order.total"), "pay.py")
	u.write("cart.py", importedFiles["cart.py"]+"    def tax(self): pass\n")
	assert.Contains(t, u.jarvis("refs", "Order.total"), "return cart.total() [possible]")
	assert.Contains(t, u.jarvis("refs", "Cart.total"), "1 exact")
	u.write("cart.py", importedFiles["cart.py"])
	assert.NotContains(t, u.paths("refs", "Order.total"), "pay.py")
}
