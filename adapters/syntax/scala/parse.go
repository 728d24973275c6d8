package scala

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sync"

	grammar "github.com/smacker/go-tree-sitter/scala"

	"jarvis/adapters/syntax/respell"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

var parser = tree.NewGrammar(grammar.GetLanguage())

// misread are the signs of what the grammar lacks and yet may parse, as something else.
var misread = [][]byte{[]byte("  || "), []byte("  && "), []byte("  ++ "), []byte("  + ")}

// parse returns a file's tree, and those of the bodies that were parsed apart, by their offsets. Only
// a file that does not parse as it is pays for more. The root is no node if the parser gave up.
func parse(b *facts.Builder, text []byte, source string) (root tree.Node, apart map[int32]tree.Node) {
	text = mend(b, text)
	var t *tree.Tree
	var err error
	if !slices.ContainsFunc(misread, func(sign []byte) bool { return bytes.Contains(text, sign) }) {
		t, err = parser.Parse(text)
	}
	if err == nil && (t == nil || t.Damaged()) {
		r := respelled(text)
		if t == nil || !bytes.Equal(r.text, text) {
			t, err = parser.Parse(r.text)
		}
		if err == nil && t.Damaged() {
			if apart = r.setApart(b, source, t.Root()); len(apart) > 0 {
				t, err = parser.Parse(r.text)
			}
		}
	}
	if err != nil {
		b.Problem(domain.Span{End: int32(len(text))}, err.Error())
		return root, nil
	}
	t.Restore(source)
	t.Report(b)
	slices.SortStableFunc(b.Header.Problems, func(p, q facts.Problem) int { return cmp.Compare(p.Span.Start, q.Span.Start) })
	return t.Root(), apart
}

// maxApart bounds the bodies of one file that are parsed apart.
const maxApart = 16

var (
	definition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[a-z]+(?:\[\w+\])? +)*?(?:def|val|var|given) `) })
	// continues matches a line that belongs to the definition above, though it is indented no more.
	continues = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[)\]}]|(?:else|then|yield|do|catch|finally)\b)`) })
)

// setApart parses by itself each body of a method or a value that has an error, which could
// otherwise cost the types around it their members. It leaves a literal in that body's place.
func (r respelling) setApart(b *facts.Builder, source string, damaged tree.Node) map[int32]tree.Node {
	apart, whole := map[int32]tree.Node{}, map[int]bool{}
	r.markEnds(damaged, whole)
	for at, tried := 0, 0; at < len(r.code) && tried < maxApart; {
		line := r.code[at:lineEnd(r.code, at)]
		rest := bytes.TrimLeft(line, " \t")
		if !definition().Match(rest) {
			at += len(line) + 1
			continue
		}
		end := r.endOf(at + len(line) - len(rest))
		if body := r.bodyStart(at, end); body > 0 && !whole[end] {
			if t, err := parser.Parse(slices.Concat(r.text[at:end], []byte("\n"))); err == nil && t.Damaged() {
				tried++
				if root := r.parseBody(b, source, body, end); root.OK() {
					apart[int32(body)] = root
					respell.Blank(r.text[body:end])
					r.text[body], r.text[end-1] = '(', ')'
					r.text[body+1] = '0'
				}
			}
		}
		at = max(end, at+len(line)) + 1
	}
	return apart
}

// markEnds notes where the code of each member ends that the parser has kept in one piece.
func (r respelling) markEnds(holder tree.Node, ends map[int]bool) {
	for n := range holder.Children() {
		switch n.Kind() {
		case "function_definition", "val_definition", "var_definition":
			start := cmp.Or(n.Find("modifiers"), n.Find("def"), n).Span().Start
			if end := len(bytes.TrimRight(r.code[:n.Span().End], " \t\r\n")); end == r.endOf(int(start)) {
				ends[end] = true
			}
		case "class_definition", "object_definition", "trait_definition", "enum_definition", "package_object", "package_clause":
			r.markEnds(n.Field("body"), ends)
		}
	}
}

// parseBody gives no node for a body that is sound, as it is where the error is in the head.
func (r respelling) parseBody(b *facts.Builder, source string, start, end int) tree.Node {
	alone := append(bytes.Repeat([]byte(" "), end), '\n')[:min(end+1, len(source))]
	copy(alone[start:], r.text[start:end])
	if line := bytes.LastIndexByte(r.text[:start], '\n'); line >= 0 {
		alone[line] = '\n'
	}
	t, err := parser.Parse(alone)
	if err != nil || !t.Damaged() || end-start < len("(0)") {
		return tree.Node{}
	}
	t.Restore(source)
	t.Report(b)
	return t.Root()
}

// endOf follows the definition that starts a line at an offset, by indentation, to the end of its code. It is 0 for any other.
func (r respelling) endOf(start int) int {
	lead := len(bytes.TrimRight(r.code[:start], " \t"))
	if lead > 0 && r.code[lead-1] != '\n' {
		return 0
	}
	end, indent := lineEnd(r.code, start), start-lead
	for at := end + 1; at < len(r.code); {
		line := r.code[at:lineEnd(r.code, at)]
		if rest := bytes.TrimLeft(line, " \t\r"); len(rest) > 0 {
			if depth := len(line) - len(rest); depth < indent || depth == indent && !continues().Match(rest) {
				break
			}
			end = at + len(line)
		}
		at += len(line) + 1
	}
	return len(bytes.TrimRight(r.code[:end], " \t\r"))
}

// bodyStart is the offset of the code after a definition's equals sign, or 0.
func (r respelling) bodyStart(start, end int) int {
	depth := 0
	for at := start + 1; at < min(end-1, start+maxHead); at++ {
		if depth += nesting(r.code[at]); depth == 0 && r.code[at] == '=' && r.code[at-1] <= ' ' && r.code[at+1] <= ' ' {
			return end - len(bytes.TrimLeft(r.code[at+1:end], " \t\r\n"))
		}
	}
	return 0
}
