//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatSetupInstallsNeedsNoPATH(t *testing.T) {
	t.Parallel()
	c := monorepo(t)
	assert.Regexp(t, `^scip-go: installed \S+\nscip-typescript: installed \S+\n$`, c.run("setup", "go", "typescript"))
	env := []string{"HOME=" + os.Getenv("HOME"), "JARVIS_DATA_DIR=" + c.data, "PATH=/usr/bin:/bin"}
	shell(t, c.root, env, `"$1" index --language go,typescript`, filepath.Join(binaries, "jarvis"))

	s := c.serve(noRerun)
	assert.Equal(t, []string{"go/keeper/main.go:6 exact"}, s.calls("hive.Hatch"))
	assert.Equal(t, []string{"ts/web/page.ts:7 exact"}, s.calls("Chip.draw"))
}

func TestMavenBuildsOnlyWithConsentAndCleansNothing(t *testing.T) {
	t.Parallel()
	const add, till = "core/src/main/java/shop/Cart.java:6", "till/src/main/java/till/Till.java"
	c := unpack(t, "maven")
	before := c.contents()
	assert.Contains(t, c.run("setup"), "scip-java: installed")
	c.run("index")
	assert.Contains(t, c.run("status"), "scip-java was not run")
	s := c.serve(noRerun)
	assert.NotContains(t, s.calls(add), till+":8 exact")

	c.run("index", "--scip")
	status, reason := s.status()
	assert.Equal(t, "indexed", status, reason)
	assert.Equal(t, []string{till + ":8 exact"}, s.calls(add))
	assert.Equal(t, []string{"till/src/test/java/till/TillTest.java:4 exact"}, s.calls("Till.ring"))
	assert.Equal(t, before, c.contents())

	c.write("core/src/main/java/shop/Broken.java", "package shop;\nclass Broken extends Missing {}\n")
	c.run("index")
	status, reason = s.status()
	assert.Equal(t, "degraded", status)
	assert.Contains(t, reason, "Broken.java")
	assert.Equal(t, []string{till + ":8 exact"}, s.calls(add), "what still holds is kept")
}

func TestRustAnalyzerSeesThroughAMacro(t *testing.T) {
	t.Parallel()
	c := unpack(t, "cargo")
	before := c.contents()
	c.run("index", "--scip")
	assert.Equal(t, "keeper/src/main.rs:2 exact", strings.Join(c.serve(noRerun).calls("Bee.hum"), ", "), c.run("status"))
	assert.Equal(t, before, c.contents())
}
