package relevance

import (
	"math"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/words"
)

// Model places texts so that those of like meaning lie close. It is safe for concurrent use.
type Model interface {
	// ID is the same for two models only if they give the same vectors.
	ID() string
	// Embed returns a vector of length 1, or of zeros for a text that it knows nothing of. All have one size.
	Embed(text string) []float32
}

// MaxEmbedded is the size in bytes beyond which a file gets no vectors, unless it is included by name.
const MaxEmbedded = 256 << 10

// recipeVersion is raised when chunks are cut or spelled out differently.
const recipeVersion = "1"

// Recipe is how a repository's files are embedded. A nil Recipe embeds nothing.
type Recipe struct {
	Model Model
	// Include names files and folders that are embedded although they are generated or large.
	Include []string
}

func (r *Recipe) includes(file string) bool {
	return slices.ContainsFunc(r.Include, func(path string) bool { return domain.Within(file, path) })
}

// Mark names all that decides a file's vectors, besides its content. Vectors with another mark are not to be used.
func (r *Recipe) Mark(file string) string {
	switch {
	case r == nil:
		return ""
	case r.includes(file):
		return r.Model.ID() + "+" + recipeVersion
	}
	return r.Model.ID() + "/" + recipeVersion
}

// Made reports whether a file's stored vectors are this recipe's.
func (r *Recipe) Made(file domain.File) bool { return file.Embedding == r.Mark(file.Path) }

// TooLarge reports whether a file is left out for its size.
func (r *Recipe) TooLarge(file domain.File) bool {
	return file.Size > MaxEmbedded && !r.includes(file.Path)
}

// Vectors returns a vector for each chunk of a file, one after the other, with a signed byte for each number.
// The outline may be nil.
func (r *Recipe) Vectors(file domain.File, text []byte, o *facts.Outline) []byte {
	if r == nil || r.TooLarge(file) || o != nil && o.Generated && !r.includes(file.Path) {
		return nil
	}
	var vectors []byte
	for _, c := range NewDocument(file, text, o).Chunks {
		for _, x := range r.Model.Embed(spellOut(withoutExtension(file.Path), c.Name, string(text[c.Span.Start:c.Span.End]))) {
			vectors = append(vectors, byte(int8(math.Round(float64(x)*math.MaxInt8))))
		}
	}
	return vectors
}

// spellOut takes identifiers apart, since a model knows "retry" and "request" better than "retryRequest".
func spellOut(texts ...string) string {
	var out strings.Builder
	for _, text := range texts {
		for word := range words.Split(text) {
			out.WriteString(word)
			out.WriteByte(' ')
		}
	}
	return out.String()
}
