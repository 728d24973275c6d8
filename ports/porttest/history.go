package porttest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
)

// History checks the contract of ports.History on a new machine. Outside is a
// folder in no checkout, and rewind moves HEAD back to an earlier commit.
func History(t *testing.T, history ports.History, m Machine, outside string, rewind func(commit string)) {
	refused := func(root, ref, why string) {
		_, err := history.Base(t.Context(), root, ref)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), ref)
		assert.ErrorContains(t, err, why)
	}
	refused(outside, "HEAD", "not in a git repository")
	refused(m.Root, "HEAD", "no commit yet")

	for name, text := range map[string]string{"same.go": "same", "a b/é.go": "old", "gone.go": "gone\n", "empty": "", "logo": "\x00\x01"} {
		m.Write(name, text)
	}
	first := m.Commit()
	refused(m.Root, "nowhere", `no commit "nowhere"`)
	refused(m.Root, "--all", "starts with a dash")
	refused(m.Root, "HEAD..HEAD", "not one commit")

	m.Write("theirs.go", "theirs")
	theirs := m.Commit()
	rewind(first)
	m.Remove("theirs.go")
	m.Write("ours.go", "ours")
	ours := m.Commit()
	for ref, want := range map[string]string{"HEAD": ours, ours: ours, first: first, theirs: first} {
		got, err := history.Base(t.Context(), m.Root, ref)
		require.NoError(t, err)
		assert.Equal(t, want, got, ref)
	}

	m.Write("a b/é.go", "new")
	m.Write("empty", "filled")
	m.Write("logo", "\x00\x02")
	m.Write("untracked.go", "new")
	m.Remove("gone.go")
	differences, err := history.Differences(t.Context(), m.Root, first)
	require.NoError(t, err)
	texts, err := history.Texts(t.Context(), m.Root, differences)
	require.NoError(t, err)
	got := map[string]string{}
	for _, d := range differences {
		text, existed := texts[d.Path]
		if got[d.Path] = string(text); !existed {
			got[d.Path] = "no text"
		}
		assert.Equal(t, d.Path == "gone.go", d.Gone, d.Path)
	}
	assert.Equal(t, map[string]string{
		"a b/é.go": "old", "gone.go": "gone\n", "empty": "", "logo": "no text", "ours.go": "no text", "untracked.go": "no text",
	}, got)
}
