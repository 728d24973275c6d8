// Package model2vec embeds text with a model2vec model, and installs one from Hugging Face.
//
// Such a model is a tokenizer and one table with a row for each token. A text's
// vector is the mean of its tokens' rows, so word order is lost and no runtime is needed.
// Only Installer.Install makes a connection.
package model2vec

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"jarvis/adapters/model2vec/wordpiece"
)

// The files of a model.
const (
	tokenizerFile = "tokenizer.json"
	tableFile     = "model.safetensors"
)

// maxTokens is how much of a text counts.
const maxTokens = 512

// model implements relevance.Model.
type model struct {
	id        string
	tokenizer *wordpiece.Tokenizer
	table     tensor
	// rows and weights are by token, and may be nil. Several tokens share a row in a model whose vocabulary was quantised.
	rows, weights []float64
}

func parse(id string, tokenizer, table []byte) (_ *model, err error) {
	m := &model{id: id}
	if m.tokenizer, err = wordpiece.Parse(tokenizer); err != nil {
		return nil, fmt.Errorf("%s: %w", tokenizerFile, err)
	}
	if err := m.readTable(table); err != nil {
		return nil, fmt.Errorf("%s: %w", tableFile, err)
	}
	return m, nil
}

func (m *model) readTable(data []byte) error {
	tensors, err := safetensors.Deserialize(data)
	if err != nil {
		return err
	}
	var found bool
	if m.table.TensorView, found = tensors.Tensor("embeddings"); !found {
		return errors.New(`it has no table "embeddings", so this is not a model2vec model`)
	}
	if err := m.table.check("embeddings", 2); err != nil {
		return err
	}
	if m.rows, err = m.byToken(tensors, "mapping"); err != nil {
		return err
	}
	if m.rows == nil && m.table.rows() != m.tokenizer.Size {
		return fmt.Errorf("it has %d rows for the %d tokens of %s", m.table.rows(), m.tokenizer.Size, tokenizerFile)
	}
	for _, row := range m.rows {
		if within := 0 <= row && row < float64(m.table.rows()); !within {
			return fmt.Errorf("its mapping names row %v of %d", row, m.table.rows())
		}
	}
	m.weights, err = m.byToken(tensors, "weights")
	return err
}

// byToken reads a list with a number for each token. It is nil if the file has none.
func (m *model) byToken(tensors safetensors.SafeTensors, name string) ([]float64, error) {
	view, found := tensors.Tensor(name)
	if !found {
		return nil, nil
	}
	list := tensor{view}
	if err := list.check(name, 1); err != nil {
		return nil, err
	}
	if list.rows() != m.tokenizer.Size {
		return nil, fmt.Errorf("%q has %d entries for the %d tokens of %s", name, list.rows(), m.tokenizer.Size, tokenizerFile)
	}
	values := make([]float64, list.rows())
	for token := range values {
		values[token] = list.at(token)
	}
	return values, nil
}

func (m *model) ID() string { return m.id }

func (m *model) Embed(text string) []float32 {
	sum := make([]float32, m.table.Shape()[1])
	for _, id := range m.tokens(text) {
		row, weight := int(id), float32(1)
		if m.rows != nil {
			row = int(m.rows[id])
		}
		if m.weights != nil {
			weight = float32(m.weights[id])
		}
		m.table.addRow(sum, row, weight)
	}
	var squares float64
	for _, x := range sum {
		squares += float64(x) * float64(x)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		clear(sum)
		return sum
	}
	scale := float32(1 / math.Sqrt(squares))
	for i := range sum {
		sum[i] *= scale
	}
	return sum
}

// tokens cuts a long text where the Python package does: by a guess in characters, and then in tokens.
func (m *model) tokens(text string) []int32 {
	left := maxTokens * m.tokenizer.MedianLength
	for at := range text {
		if left--; left < 0 {
			text = text[:at]
			break
		}
	}
	ids := m.tokenizer.Encode(text)
	return slices.DeleteFunc(ids[:min(len(ids), maxTokens)], func(id int32) bool { return id == m.tokenizer.Unknown() })
}
