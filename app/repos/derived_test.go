package repos_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/repos"
)

func TestAValueIsDerivedOncePerSnapshot(t *testing.T) {
	h := harness.New(t, map[string]string{"a.go": "package a\n"})
	var passes repos.Derived[int]
	count := func(failure error) (*int, error) {
		lease, err := h.Repos.Read(t.Context(), "")
		require.NoError(t, err)
		defer lease.Close()
		return passes.Of(lease, func(earlier *int) (*int, error) {
			if earlier == nil {
				return new(1), failure
			}
			return new(*earlier + 1), failure
		})
	}
	for range 2 {
		n, err := count(nil)
		require.NoError(t, err)
		assert.Equal(t, 1, *n)
	}
	h.Folder.Write("b.go", "package a\n")
	_, err := count(errors.New("interrupted"))
	require.Error(t, err)
	n, err := count(nil)
	require.NoError(t, err)
	assert.Equal(t, 2, *n, "a failure keeps the earlier value")
}
