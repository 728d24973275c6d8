package porttest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/relevance"
	"jarvis/ports"
)

// ModelControl changes the model behind a ports.Embeddings.
type ModelControl interface {
	// Install puts a model in place that has an axis for each sense, a list of words.
	Install(senses ...string)
	Damage()
	Remove()
}

// Embeddings checks the contract of ports.Embeddings, starting from no model.
func Embeddings(t *testing.T, e ports.Embeddings, pathPrefix ModelControl) {
	install := func(senses ...string) relevance.Model {
		pathPrefix.Install(senses...)
		model, err := e.Model()
		require.NoError(t, err)
		return model
	}
	failure := func() domain.Code {
		model, err := e.Model()
		assert.Nil(t, model)
		return domain.CodeOf(err)
	}
	assert.Equal(t, domain.NotFound, failure())

	first := install("car auto", "cat")
	assert.Equal(t, []float32{1, 0}, first.Embed("Auto"))
	assert.InDeltaSlice(t, []float32{0.7071, 0.7071}, first.Embed("cat and car"), 1e-4)
	assert.Equal(t, []float32{0, 0}, first.Embed("zebra"))
	assert.Equal(t, []float32{0, 0}, first.Embed(""))

	second := install("cat", "car auto", "dog")
	assert.NotEqual(t, first.ID(), second.ID())
	assert.Equal(t, []float32{1, 0}, first.Embed("car"), "a model in use does not change")

	pathPrefix.Damage()
	assert.Equal(t, domain.Unavailable, failure())
	assert.Equal(t, first.ID(), install("car auto", "cat").ID())
	pathPrefix.Remove()
	assert.Equal(t, domain.NotFound, failure())
}
