package ask

import (
	"sync"

	"jarvis/domain"
	"jarvis/domain/relevance"
	"jarvis/ports"
)

// generationSize bounds each of the two generations of documents, in bytes.
const generationSize = 4 << 20

// documents keeps the files that were cut into chunks lately. An entry has a
// file's path and content in it, so a document serves every snapshot that has that file.
type documents struct {
	mu         sync.Mutex
	young, old map[domain.Entry]*relevance.Document
	size       int
}

func (c *documents) of(view ports.View, file domain.File) (*relevance.Document, error) {
	c.mu.Lock()
	young, d := c.young[file.Entry], c.old[file.Entry]
	c.mu.Unlock()
	if young != nil {
		return young, nil
	}
	if d == nil {
		text, err := view.Text(file.Path)
		if err != nil {
			return nil, err
		}
		outline, err := view.Outline(file.Path)
		if err != nil {
			return nil, err
		}
		d = relevance.NewDocument(file, text, outline)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.size > generationSize {
		c.young, c.old, c.size = map[domain.Entry]*relevance.Document{}, c.young, 0
	}
	c.young[file.Entry] = d
	c.size += d.Size()
	return d, nil
}
