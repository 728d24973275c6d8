package workspace

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/domain/secret"
)

// Patch returns the patch by which `git apply`, run in root, makes some changes to the files as they are on disk.
// A file gets a binary patch where lines of text would hold a NUL or show a part of a private key.
func Patch(ctx context.Context, root string, rewrites []domain.Rewrite) ([]byte, error) {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	view, err := gitViewOf(ctx, root, rewrites)
	if err != nil {
		return nil, err
	}
	var patch bytes.Buffer
	for _, w := range rewrites {
		raw, err := dir.ReadFile(w.Path)
		if err != nil {
			return nil, err
		}
		if encoding := view.encodings[w.Path]; textfile.Encoding(encoding) != nil && !strings.EqualFold(encoding, "utf-8") {
			raw, _ = textfile.DecodeAs(raw, encoding) // git converts such a file before it applies a patch
		}
		if w.Replacements, err = onDisk(&w, raw); err != nil {
			return nil, err
		}
		w.Path, w.NewPath, w.Text = view.prefix+w.Path, view.prefix+w.NewPath, raw
		if err := writeDiff(&patch, &w, view.objectFormat); err != nil {
			return nil, err
		}
	}
	return patch.Bytes(), nil
}

// gitView is how git sees a folder.
type gitView struct {
	prefix       string // the folder's path in its checkout, with which the paths of a patch start
	objectFormat string
	encodings    map[string]string // the files' working-tree-encoding
}

func gitViewOf(ctx context.Context, root string, rewrites []domain.Rewrite) (view gitView, err error) {
	if checkoutOf(root) == "" {
		return view, nil
	}
	out, err := runGit(ctx, root, "rev-parse", "--show-object-format", "--show-prefix")
	if err != nil {
		return view, unreadable(root, err)
	}
	view.objectFormat, view.prefix, _ = strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
	var paths strings.Builder
	for _, w := range rewrites {
		paths.WriteString(w.Path + "\x00")
	}
	out, err = gitCall{root: root, input: paths.String()}.run(ctx, "check-attr", "-z", "--stdin", encodingAttribute)
	view.encodings = map[string]string{}
	for answer := range slices.Chunk(strings.Split(out, "\x00"), 3) {
		view.encodings[answer[0]] = answer[len(answer)-1]
	}
	return view, unreadable(root, err)
}

// onDisk carries replacements over from the indexed text to a file's bytes. Whatever the encoding,
// the third occurrence of a word in the one is its third in the other, if both have it equally often.
func onDisk(w *domain.Rewrite, raw []byte) (moved []domain.Replacement, err error) {
	encode := func(text string) ([]byte, error) {
		if !utf8.Valid(raw) && strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf }) {
			return nil, domain.Errorf(domain.Invalid, "%s is not UTF-8, so a patch can only hold names in ASCII for it", w.Path)
		}
		return []byte(text), nil
	}
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(raw, []byte(mark)) {
			encode = func(text string) ([]byte, error) {
				return unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(text))
			}
		}
	}
	blanked, offsets := served(raw), map[string][2][]int32{}
	for _, r := range w.Replacements {
		word := string(w.Text[r.Span.Start:r.Span.End])
		old, err := encode(word)
		if err != nil {
			return nil, err
		}
		replacement, err := encode(r.New)
		if err != nil {
			return nil, err
		}
		if offsets[word][0] == nil {
			offsets[word] = [...][]int32{offsetsOf(w.Text, []byte(word)), offsetsOf(blanked, old)}
		}
		indexed, stored := offsets[word][0], offsets[word][1]
		if len(indexed) != len(stored) {
			return nil, domain.Errorf(domain.Unavailable, "%s has just changed, or its encoding hides where %s stands: try again, or save it as UTF-8", w.Path, word)
		}
		n, _ := slices.BinarySearch(indexed, r.Span.Start)
		moved = append(moved, domain.Replacement{Span: domain.Span{Start: stored[n], End: stored[n] + int32(len(old))}, New: string(replacement)})
	}
	return moved, nil
}

func offsetsOf(text, word []byte) (offsets []int32) {
	for at := 0; ; at++ {
		n := bytes.Index(text[at:], word)
		if n < 0 {
			return offsets
		}
		at += n
		offsets = append(offsets, int32(at))
	}
}

func writeDiff(patch *bytes.Buffer, w *domain.Rewrite, objectFormat string) error {
	from, to := quotedPath("a/"+w.Path), quotedPath("b/"+w.NewPath)
	fmt.Fprintf(patch, "diff --git %s %s\n", from, to)
	if w.Path != w.NewPath {
		fmt.Fprintf(patch, "rename from %s\nrename to %s\n", quotedPath(w.Path), quotedPath(w.NewPath))
	}
	var edits []udiff.Edit
	for _, r := range w.Replacements {
		edits = append(edits, udiff.Edit{Start: int(r.Span.Start), End: int(r.Span.End), New: r.New})
	}
	diff, err := udiff.ToUnified(from, to, string(w.Text), edits, udiff.DefaultContextLines)
	if err != nil {
		return err
	}
	shown, err := udiff.ToUnified(from, to, string(secret.BlankKeys(w.Text)), edits, udiff.DefaultContextLines)
	if diff != shown || strings.Contains(diff, "\x00") {
		writeDelta(patch, w, objectFormat)
	} else {
		patch.WriteString(diff)
	}
	return err
}

// quotedPath writes a path as git does: in C's quotes, unless it is plain.
func quotedPath(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.Len() == len(path) && !strings.Contains(path, " ") {
		return path
	}
	return `"` + quoted.String() + `"`
}
