package domain

import "strings"

// Hash identifies a file's bytes on disk.
type Hash [16]byte

// Entry is a file of the working tree that belongs in the index.
type Entry struct {
	Path string
	Size int64
	Hash Hash
}

// Skip is a file or folder that is left out, wholly or in part, although no ignore rule names it. A folder's path ends in a slash.
type Skip struct {
	Path   string
	Reason string // short and fixed, so that skips can be counted by it: "secret", "binary", "symlink"
}

// Listing is the working tree at one moment. It is never changed once made.
type Listing struct {
	Entries []Entry // sorted by path
	Skipped []Skip  // sorted by path
	Commit  string  // HEAD; empty outside git and before the first commit
	// Note tells of a weakness in how files are found, such as a watcher that ran out of watches, or a misspelt setting.
	Note string
}

// File is what a snapshot knows of a file without reading its rows.
type File struct {
	Entry
	Language string // empty for text in no language that we parse
	Lines    int32
	Problems int32 // places that could not be parsed
	Test     bool
	// Unsearchable is set when the text index cannot hold the file. A search names it in a note.
	Unsearchable bool
	// TooDense is set when parsing the file would take too much memory. It is still searched.
	TooDense bool
	// Compiled is set when compiler data for this very content is in the file's links.
	Compiled bool
	// Embedding marks how the file's vectors were made. It is empty when no model was at work.
	Embedding string
}

// Changes is what separates a snapshot from the working tree.
type Changes struct {
	Written []Entry  // new or changed, sorted by path
	Removed []string // sorted
}

// Count is the number of files that differ.
func (c Changes) Count() int { return len(c.Written) + len(c.Removed) }

// Diff compares a snapshot's files with the entries of a listing, by content.
// Both are sorted by path.
func Diff(files []File, entries []Entry) Changes {
	var c Changes
	for len(files) > 0 || len(entries) > 0 {
		switch {
		case len(files) > 0 && len(entries) > 0 && files[0].Path == entries[0].Path:
			if files[0].Hash != entries[0].Hash {
				c.Written = append(c.Written, entries[0])
			}
			files, entries = files[1:], entries[1:]
		case len(entries) == 0 || len(files) > 0 && files[0].Path < entries[0].Path:
			c.Removed = append(c.Removed, files[0].Path)
			files = files[1:]
		default:
			c.Written = append(c.Written, entries[0])
			entries = entries[1:]
		}
	}
	return c
}

// Within reports whether a path is a given file or folder, or lies below it. Every path of an index is within ".".
func Within(path, place string) bool {
	rest, ok := strings.CutPrefix(path, place)
	return place == "." || ok && (rest == "" || rest[0] == '/' || place == "/")
}
