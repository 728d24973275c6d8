package repos_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/repos"
)

func leaseOf(t *testing.T, h *harness.Harness) *repos.Lease {
	lease, err := h.Repos.Read(t.Context(), "")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, lease.Close()) })
	return lease
}

func TestAValueIsDerivedOncePerSnapshot(t *testing.T) {
	h := harness.New(t, map[string]string{"a.go": "package a\n"})
	count := func(failure error) (*int, error) {
		return repos.Update(t.Context(), leaseOf(t, h), func(earlier *int) (*int, error) {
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

func TestARequestCanAbandonAValueThatAnotherIsMaking(t *testing.T) {
	lease := leaseOf(t, harness.New(t, map[string]string{"a.go": "package a\n"}))
	started, giveUp, failed := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		_, err := repos.Derive(t.Context(), lease, func() (*string, error) { close(started); <-giveUp; return nil, context.Canceled })
		failed <- err
	}()
	<-started

	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := repos.Derive(impatient, lease, func() (*string, error) { return new("made twice at once"), nil })
	require.ErrorIs(t, err, context.Canceled)
	_, err = lease.Graph(t.Context())
	require.NoError(t, err, "other values do not wait")

	close(giveUp)
	value, err := repos.Derive(t.Context(), lease, func() (*string, error) { return new("taken over"), nil })
	require.NoError(t, err)
	assert.Equal(t, "taken over", *value)
	require.ErrorIs(t, <-failed, context.Canceled)
}

func TestAnEditReadsOnlyTheFragmentsThatItChanged(t *testing.T) {
	h := harness.New(t, map[string]string{"a.py": "def f(): pass\n", "b.py": "from a import g\ng()\n", "c.py": "def h(): pass\n"})
	before, err := leaseOf(t, h).Graph(t.Context())
	require.NoError(t, err)
	h.Folder.Write("a.py", "def g(): pass\n")
	after, err := leaseOf(t, h).Graph(t.Context())
	require.NoError(t, err)
	assert.Same(t, before.File("c.py").Fragment, after.File("c.py").Fragment)
	assert.NotSame(t, before.File("b.py").Fragment, after.File("b.py").Fragment)
	assert.Len(t, after.Uses(after.Find("a.py::g")), 2)
}
