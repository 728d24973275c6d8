package rename_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/syntax"
	"jarvis/app/navigate"
	"jarvis/app/rename"
)

var update = flag.Bool("update", false, "rewrite what the archives expect")

// TestRenames runs each "> SYMBOL NEW" at the top of an archive on its files. Under it stand the lines
// that change, as they become, and those that are left alone; or else the refusal.
func TestRenames(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			require.NoError(t, err)
			files := map[string]string{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			h := harness.New(t, files)
			renamer := rename.New(h.Repos, harness.Use[*navigate.Navigator](h), syntax.New())
			var got strings.Builder
			for line := range strings.Lines(string(archive.Comment)) {
				if words := strings.Fields(line); strings.HasPrefix(line, "> ") {
					proposal, err := renamer.Propose(t.Context(), navigate.Request{Symbol: words[1]}, words[2])
					got.WriteString(line + describe(proposal, err))
				}
			}
			if *update {
				archive.Comment = []byte(got.String())
				require.NoError(t, os.WriteFile(name, txtar.Format(archive), 0o600))
			}
			assert.Equal(t, string(archive.Comment), got.String())
		})
	}
}

func describe(p *rename.Proposal, err error) string {
	if err != nil {
		return err.Error() + "\n\n"
	}
	var out strings.Builder
	for _, f := range p.Files {
		before := strings.Split(string(f.Text), "\n")
		for i, line := range strings.Split(string(f.Apply()), "\n") {
			if line != before[i] {
				fmt.Fprintf(&out, "%s: %s\n", f.NewPath, strings.TrimSpace(line))
			}
		}
	}
	for _, l := range p.LeftAlone {
		fmt.Fprintf(&out, "LEFT %s (%s): %s\n", l.Path, l.Reason, l.Text)
	}
	return out.String() + "\n"
}
