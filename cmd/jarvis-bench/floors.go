package main

import (
	"context"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"time"

	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	"github.com/sourcegraph/zoekt"
	"github.com/sourcegraph/zoekt/index"

	"jarvis/adapters/syntax/tree"
)

// floorShard is how much text goes into one shard, about as in jarvis.
const floorShard = 6 << 20

// floorGrammars are the grammars that have a floor, besides Go's parser.
var floorGrammars = map[string]*tree.Grammar{
	".java": tree.NewGrammar(java.GetLanguage()),
	".py":   tree.NewGrammar(python.GetLanguage()),
	".rs":   tree.NewGrammar(rust.GetLanguage()),
	".ts":   tree.NewGrammar(typescript.GetLanguage()),
	".tsx":  tree.NewGrammar(tsx.GetLanguage()),
	".js":   tree.NewGrammar(tsx.GetLanguage()),
}

// floorsOfIndexing times, on one core and in this process, the libraries under the stages extract and text.
func (t *trial) floorsOfIndexing() step {
	return step{"", "floors", func(ctx context.Context) error {
		var (
			parsing, building time.Duration
			batch             []index.Document
			weight            int
		)
		build := func() error {
			started := time.Now()
			err := buildShard(batch)
			building, batch, weight = building+time.Since(started), nil, 0
			return err
		}
		err := t.corpus.eachText(ctx, func(path string, text []byte) error {
			started := time.Now()
			parseAlone(path, text)
			parsing += time.Since(started)
			batch = append(batch, index.Document{Name: path, Content: text, Language: "Text", Category: index.FileCategoryDefault})
			if weight += len(text); weight < floorShard {
				return nil
			}
			return build()
		})
		if err == nil {
			err = build()
		}
		t.add("floor of extract: parsing alone", parsing.Seconds(), "s")
		t.add("floor of text: Zoekt's builder alone", building.Seconds(), "s")
		return err
	}}
}

// parseAlone parses a file and drops the result. One that does not parse has cost its time all the same.
func parseAlone(path string, text []byte) {
	if grammar := floorGrammars[filepath.Ext(path)]; grammar != nil {
		_, _ = grammar.Parse(text)
	} else if filepath.Ext(path) == ".go" {
		_, _ = parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments|parser.SkipObjectResolution)
	}
}

func buildShard(docs []index.Document) error {
	shard, err := index.NewShardBuilder(&zoekt.Repository{})
	if err != nil {
		return err
	}
	for _, doc := range docs {
		if err := shard.Add(doc); err != nil {
			return err
		}
	}
	return shard.Write(io.Discard)
}
