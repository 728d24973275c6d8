package porttest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/ports"
)

// Summaries checks an empty ports.Summaries.
func Summaries(t *testing.T, s ports.Summaries) {
	contents := make([]domain.Hash, 1200)
	for i := range contents {
		contents[i] = domain.Hash{byte(i), byte(i >> 8)}
	}
	found, err := s.Summaries(t.Context(), contents)
	require.NoError(t, err)
	assert.Empty(t, found)

	const odd = `It's "größe"; -- ?`
	first, last := contents[0], contents[len(contents)-1]
	require.NoError(t, s.PutSummary(t.Context(), first, "Replaced."))
	require.NoError(t, s.PutSummary(t.Context(), first, odd))
	require.NoError(t, s.PutSummary(t.Context(), last, "Last."))
	found, err = s.Summaries(t.Context(), contents)
	require.NoError(t, err)
	assert.Equal(t, map[domain.Hash]string{first: odd, last: "Last."}, found)

	found, err = s.Summaries(t.Context(), contents[1:2])
	require.NoError(t, err)
	assert.Empty(t, found)
}

// The words that control StandIn.
const (
	silence = "SILENCE"
	outage  = "OUTAGE"
)

// Model checks a ports.Model whose far end answers as StandIn does.
func Model(t *testing.T, m ports.Model) {
	assert.NotEmpty(t, m.Destination())
	const text = "a \"größe\" $(x) `y`\n\\z"
	answer, err := m.Complete(t.Context(), "Describe.", text)
	require.NoError(t, err)
	assert.Equal(t, "Got Describe.\n\n"+text, answer)

	_, err = m.Complete(t.Context(), "Describe.", silence)
	assert.Equal(t, domain.Invalid, domain.CodeOf(err))
	_, err = m.Complete(t.Context(), "Describe.", outage)
	assert.Equal(t, domain.Unavailable, domain.CodeOf(err))
	assert.ErrorContains(t, err, errOutage.Error())

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = m.Complete(ended, "Describe.", text)
	assert.ErrorIs(t, err, context.Canceled)
}

var errOutage = errors.New("the account is closed")

// StandIn is the far end of a model under test. A prompt is the instruction, a blank line and the text.
func StandIn(prompt string) (string, error) {
	switch {
	case strings.HasSuffix(prompt, silence):
		return " \n", nil
	case strings.HasSuffix(prompt, outage):
		return "", errOutage
	}
	return "Got " + prompt + "\n", nil
}
