package packed

import (
	"jarvis/domain"
	"jarvis/domain/stack"
)

// Head is what names a published snapshot.
type Head struct {
	Layers      []Layer // base first
	Publication domain.Publication
}

// Layer lists the files of one layer.
type Layer struct {
	ID    domain.LayerID
	Files []File
}

// File is one file of a layer, as it was when published.
type File struct {
	Suffix   string // what follows the layer's path prefix in its name
	Size     int64
	Modified int64  // in nanoseconds since 1970
	Digest   uint64 // of its content
}

// The codecs of a snapshot's head and of a layer's file table.
var (
	Heads = Codec[Head]{(*coder).head}
	Rows  = Codec[[]stack.Row]{func(c *coder, rows *[]stack.Row) { list(c, rows, (*coder).row) }}
)

func (c *coder) head(h *Head) {
	list(c, &h.Layers, func(c *coder, l *Layer) {
		number(c, &l.ID)
		list(c, &l.Files, func(c *coder, f *File) {
			c.name(&f.Suffix)
			number(c, &f.Size)
			number(c, &f.Modified)
			number(c, &f.Digest)
		})
	})
	c.publication(&h.Publication)
}

func (c *coder) publication(e *domain.Publication) {
	number(c, &e.Generation)
	c.time(&e.GeneratedAt)
	c.text(&e.Commit)
	c.text(&e.Extractor)
	list(c, &e.Skipped, func(c *coder, s *domain.Skip) {
		c.text(&s.Path)
		c.name(&s.Reason)
	})
	list(c, &e.Compilers, (*coder).compilerRun)
}

func (c *coder) compilerRun(r *domain.CompilerRun) {
	c.name(&r.Indexer)
	c.name(&r.Project)
	list(c, &r.Languages, (*coder).name)
	number(c, &r.Files)
	c.name(&r.Problem)
	c.name(&r.Recovery)
	c.hash(&r.Inputs)
}

func (c *coder) row(r *stack.Row) {
	c.file(&r.File)
	number(c, &r.Source)
	number(c, &r.Links)
	c.flag(&r.Deleted)
	c.flag(&r.Overlaid)
	c.hash(&r.OverlayHash)
}

func (c *coder) file(f *domain.File) {
	c.text(&f.Path)
	number(c, &f.Size)
	c.hash(&f.Hash)
	c.name(&f.Language)
	number(c, &f.Lines)
	number(c, &f.Problems)
	c.flag(&f.Test)
	c.flag(&f.Unsearchable)
	c.flag(&f.TooDense)
	c.flag(&f.Compiled)
	c.name(&f.Embedding)
}
