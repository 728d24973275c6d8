package datafile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/adapters/syntax/datafile"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// read returns the texts that a file's facts keep, and those at its sites.
func read(file, text string) (kept, places []string) {
	extract := datafile.Extractor(file)
	if extract == nil {
		return nil, nil
	}
	b := facts.NewBuilder(file, []byte(text))
	extract(b, []byte(text))
	wiring := b.Finish().Wiring
	if wiring == nil {
		return nil, nil
	}
	for _, term := range wiring.Terms {
		if term.Op == domain.TermText {
			kept = append(kept, term.Name)
		}
	}
	for _, site := range wiring.Sites {
		places = append(places, text[site.Span.Start:site.Span.End])
	}
	return kept, places
}

func TestOnlyKeysAreKeptEachAtItsName(t *testing.T) {
	for _, c := range []struct {
		file, text   string
		kept, places []string
	}{
		{".env.example", "  export A=value\r\n", []string{"A"}, []string{"A"}},
		{"compose.yml", "é: {environment: [\"A=value\"]}", []string{"A"}, []string{"A"}},
		{"config/locales/devise.en.yml", "en:\n  a:\n    'b': value", []string{"a", "a.b"}, []string{"a", "b"}},
		{"locales/en-US/cart.json", `{"n_one": "value"}`, []string{"n_one", "n", "cart:n", "cart.n"}, []string{"n_one"}},
		{"config/locales/de.yml", "de:\n  a: value", nil, nil},
		{"locales/fr/cart.json", `{"a": "value"}`, nil, nil},
		{"data/en.json", `{"a": "value"}`, nil, nil},
		{"appsettings.json", `{"a": `, nil, nil},
		{"pod.yaml", "env: {{ .Values.env }}\n\t- a", nil, nil},
		{"loop.yaml", "env: &a\n  <<: *a\n  A: value", []string{"A"}, []string{"A"}},
	} {
		kept, places := read(c.file, c.text)
		assert.Equal(t, c.kept, kept, c.file)
		assert.Equal(t, c.places, places, c.file)
	}
}
