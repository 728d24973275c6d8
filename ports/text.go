package ports

import (
	"context"

	"jarvis/domain/facts"
)

// TextIndex builds the text index of a layer.
type TextIndex interface {
	// Create starts the index of a layer. Its files are named <pathPrefix>.<something>;
	// an index of no files has none.
	Create(pathPrefix string) (TextWriter, error)
}

// TextWriter takes the files of one layer.
type TextWriter interface {
	// Add indexes a file with the symbols of its outline, which may be nil, and
	// may keep text until Finish. It reports false for a file that the index cannot hold.
	Add(path string, text []byte, outline *facts.Outline) (bool, error)
	// Finish, after the last Add has returned, makes the index durable. Abandon
	// releases a writer that will not be finished; after Finish it does nothing.
	Finish() error
	Abandon()
}

// TextSearcher searches what a TextIndex has built.
type TextSearcher interface {
	// Parse reads a query in Zoekt's syntax. The error, which is Invalid, says what is wrong with it.
	Parse(query string) (TextQuery, error)
	// Literal returns the query for exactly this text.
	Literal(text string) (TextQuery, error)
}

// TextQuery is a query that is ready to run.
type TextQuery interface {
	// Search looks through one layer's files. The slug is what repo: in the query
	// is matched against. When ctx ends, it returns what it has found by then.
	Search(ctx context.Context, slug, pathPrefix string) (TextResult, error)
	// Terms is the number of patterns that a line can match: 0 for a query that only picks files.
	Terms() int
}

// TextResult is what one layer holds for a query.
type TextResult struct {
	Files []TextFile // in any order
	// Held is how many files the layer's index holds, matching or not.
	Held int
	// Cut is set when ctx ended before all of them were searched.
	Cut bool
}

// TextFile is a file that matches.
type TextFile struct {
	Path string
	// Lines are the matching lines, in order; the first line if the file was picked by its name or language alone.
	Lines []TextLine
}

// TextLine is a line that matches.
type TextLine struct {
	Line, Column int32 // of the first match, from 0, in bytes
	Terms        uint8 // how many of the query's patterns match here
	Word         bool  // a match begins and ends with a word
	Declares     bool  // a name that the query spells out is declared here
}
