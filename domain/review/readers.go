package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
)

var (
	// pathLiterals matches a string of one word, and a comment that is a directive, as //go:embed is.
	pathLiterals = regexp.MustCompile("(?m)[\"'`][^\"'`\\s]+[\"'`]|^\\s*//\\w+:\\w+ .*")
	// prose is not expected to be read by any code.
	prose = convention.NewPatterns("*.md", "*.rst", "*.adoc", "LICENSE*", "NOTICE*", "AUTHORS*", "CODEOWNERS", ".git*")
)

// dataFiles are changed files that no code can use by a symbol, under the words by which a string may name them.
type dataFiles struct {
	// byName has their names, byStem those without the extension, and byPlace their folders that hold no code and patterns such as *.sql.
	byName, byStem, byPlace map[string][]string
	read                    map[string]bool
}

// seedReaders starts from the code that reads a changed file: data, SQL, configuration, or a template that nothing is seen to render.
func (w *wave) seedReaders() {
	d := dataFiles{map[string][]string{}, map[string][]string{}, map[string][]string{}, map[string]bool{}}
	var files []string
	neighbours := map[string]bool{} // the nearest folders with code
	for _, item := range w.Changed {
		if slices.Contains(files[max(len(files)-1, 0):], item.Path) || item.Name != wholeFile && !w.isData(w.graph.File(item.Path)) {
			continue
		}
		file, name := item.Path, path.Base(item.Path)
		files, d.read[file] = append(files, file), w.seedKeysIn(file)
		stem, pattern := strings.TrimSuffix(name, path.Ext(name)), "*"+path.Ext(name)
		d.byName[name], d.byStem[stem], d.byPlace[pattern] = append(d.byName[name], file), append(d.byStem[stem], file), append(d.byPlace[pattern], file)
		dir := path.Dir(file)
		for ; dir != "." && !w.holdsCode(dir); dir = path.Dir(dir) {
			d.byPlace[path.Base(dir)] = append(d.byPlace[path.Base(dir)], file)
		}
		neighbours[dir] = true
	}
	if files == nil {
		return
	}
	for _, f := range w.graph.Sources {
		// The strings of some languages are not kept, so the code beside a file is read in any case.
		if !w.isData(f) && (neighbours[path.Dir(f.Path)] || slices.ContainsFunc(f.Mentions, func(m fragment.Mention) bool { return d.meantBy(f, f.String(m.Text)) != nil })) {
			w.seedReadersIn(f, &d)
		}
	}
	for _, file := range union(files, nil) {
		if !d.read[file] && !prose.Name(file) {
			w.unread = append(w.unread, file)
		}
	}
}

func (w *wave) isData(f *codegraph.File) bool {
	return f != nil && f.First != nowhere && (f.Conventions.Names.Unread || f.Conventions.Template && len(w.graph.Uses(f.First)) == 0)
}

// holdsCode reports whether there is code in a folder or below it. That of the tests' own data does not count.
func (w *wave) holdsCode(dir string) bool {
	return slices.ContainsFunc(w.graph.Under(dir), func(f *codegraph.File) bool {
		return !f.Conventions.Names.Unread && !f.Conventions.Template && !f.Traits.Has(fragment.Vendored)
	})
}

// seedKeysIn starts from the keys that a file sets on the lines that differ, and reports whether there are any.
func (w *wave) seedKeysIn(file string) (found bool) {
	for _, sides := range [...][2]*side{{w.now, w.then}, {w.then, w.now}} {
		edges := sides[0].Graph.Application.In(file)
		if len(edges) == 0 {
			continue
		}
		lines, other := strings.Split(string(sides[0].text(file)), "\n"), map[string]bool{}
		for line := range strings.SplitSeq(string(sides[1].text(file)), "\n") {
			other[line] = true
		}
		for _, e := range edges {
			if key := w.graph.Find(e.To); key != nowhere && !w.isCode(key) && !other[lines[min(max(int(e.Site.Line), 1), len(lines))-1]] {
				w.seeds, found = append(w.seeds, implied(key, possibly)), true
			}
		}
	}
	return found
}

// meantBy returns the files that a string in some code may name: by the end of their path, by a folder or a pattern, or in a test by their stem.
func (d *dataFiles) meantBy(reader *codegraph.File, text string) (files []string) {
	text = strings.TrimSuffix(text, "/")
	if hole := strings.IndexAny(text, "*{$%"); hole > 0 && strings.Contains(text[:hole], "/") {
		text = path.Dir(text[:hole])
	}
	dir, name := path.Split(text)
	parent := "/" + path.Base(dir) + "/"
	for _, file := range d.byName[name] {
		if strings.ContainsAny(parent, ".{}$%*@~") || dir == "/" || strings.HasSuffix("/"+file, parent+name) {
			files = append(files, file)
		}
	}
	for _, file := range d.byPlace[name] {
		// A bare word may be anything, unless the folder of that name is near.
		above, _, _ := strings.Cut("/"+file, "/"+name+"/")
		if name[0] == '*' && path.Dir(file) == path.Dir(reader.Path) || name[0] != '*' && (dir != "" || strings.HasPrefix("/"+reader.Path, above+"/")) {
			files = append(files, file)
		}
	}
	if reader.Test && dir == "" {
		files = append(files, d.byStem[name]...)
	}
	return files
}

func (w *wave) seedReadersIn(f *codegraph.File, d *dataFiles) {
	text, o := string(w.now.text(f.Path)), w.now.outline(f.Path)
	for _, at := range pathLiterals.FindAllStringIndex(text, -1) {
		literal, span := strings.TrimSpace(text[at[0]:at[1]]), domain.Span{Start: int32(at[0]), End: int32(at[1])}
		var files []string
		for word := range strings.FieldsSeq(literal) {
			word = strings.Trim(word, "\"'`")
			files = append(files, d.meantBy(f, word[strings.LastIndexByte(word, ':')+1:])...)
		}
		if files == nil || o == nil {
			continue
		}
		reader := o.Enclosing(span)
		if literal[0] == '/' { // a directive is about the declaration after it
			reader = facts.DeclID(max(slices.IndexFunc(o.Decls, func(d facts.Decl) bool { return d.NameSpan.Start >= span.End }), 0))
		}
		w.seeds = append(w.seeds, arc{from: w.whole(f.First + int32(reader)), guard: nowhere, doubt: possibly})
		w.reads[w.seeds[len(w.seeds)-1].from] = files[0]
		for _, file := range files {
			d.read[file] = true
		}
	}
}
