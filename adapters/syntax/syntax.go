// Package syntax turns source text and manifests into facts. Each family of
// languages is a subpackage, listed in families.go.
package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"jarvis/adapters/syntax/datafile"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/template"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// version goes up with every change to an extractor, a prelude, the resolver or
// the splitting of words that can alter some file's facts, links or keys. Snapshots
// are then rebuilt.
const version = "10"

// Reader implements ports.Syntax.
type Reader struct {
	families      []*language.Family
	rules         []*resolve.Rules
	byExtension   map[string]dialect
	byInterpreter map[string]dialect
}

type dialect struct {
	language.Language
	family string
}

// New returns the reader of all the languages. There is one, since the resolver keeps each reader's preludes for good.
func New() *Reader { return all() }

var all = sync.OnceValue(func() *Reader { return Of(families...) })

// Of returns a reader of some families.
func Of(families ...*language.Family) *Reader {
	r := &Reader{families: families, byExtension: map[string]dialect{}, byInterpreter: map[string]dialect{}}
	for _, family := range families {
		for _, l := range family.Languages {
			for _, extension := range l.Extensions {
				r.byExtension[extension] = dialect{l, family.Rules.Family}
			}
			for _, interpreter := range l.Interpreters {
				r.byInterpreter[interpreter] = dialect{l, family.Rules.Family}
			}
		}
		rules := family.Rules
		rules.Prelude = sync.OnceValue(func() []*facts.Outline { return r.prelude(family.Prelude) })
		rules.Frameworks = sync.OnceValue(func() *framework.Table { return frameworksOf(rules.Family) })
		r.rules = append(r.rules, &rules)
	}
	return r
}

// Rules implements ports.Syntax.
func (r *Reader) Rules() []*resolve.Rules { return r.rules }

// Version implements ports.Syntax.
func (r *Reader) Version() string { return version }

// Extract implements ports.Syntax. Of a merge conflict it reads both sides where
// they parse together, and otherwise the first.
func (r *Reader) Extract(file string, text []byte) *facts.File {
	f := r.extract(file, text)
	if f == nil || len(f.Problems) == 0 {
		return f
	}
	conflicts := conflictsIn(text)
	if len(conflicts) == 0 {
		return f
	}
	message := "merge conflict"
	if both := r.extract(file, settled(text, conflicts, true)); both != nil && len(both.Problems) == 0 {
		f = both
	} else if first := r.extract(file, settled(text, conflicts, false)); first != nil && len(first.Problems) <= len(f.Problems) {
		f, message = first, "merge conflict, of which only the first side is read"
	}
	lines := domain.NewLines(text)
	for _, c := range conflicts {
		f.Problems = append(f.Problems, facts.Problem{Span: c.whole, Line: int32(lines.Position(c.whole.Start).Line + 1), Message: message})
	}
	return f
}

func (r *Reader) extract(file string, text []byte) (f *facts.File) {
	d, isSource := r.dialectOf(file, text)
	defer func() {
		if failure := recover(); failure != nil {
			b, message := d.builder(file, text), fmt.Sprintf("jarvis failed to read this file: %v", failure)
			if err, _ := failure.(error); errors.Is(err, facts.ErrTooDense) {
				message = err.Error()
			}
			b.Problem(domain.Span{End: int32(len(text))}, message)
			f = b.Finish()
		}
	}()
	family, manifest, problems := r.manifest(file, text)
	if !isSource && manifest == nil {
		return keysOf(file, text)
	}
	b := d.builder(file, text)
	if isSource {
		b.Header.Generated = language.Generated(text)
		d.Extract(b, text)
	}
	if manifest != nil {
		b.Header.Family, b.Header.Manifest = family, manifest
		b.Header.Problems = append(b.Header.Problems, problems...)
	}
	return b.Finish()
}

// keysOf returns the facts of a data file, or nil if it sets no keys.
func keysOf(file string, text []byte) *facts.File {
	extract := datafile.Extractor(file)
	if extract == nil {
		return nil
	}
	b := dialect{family: framework.Data}.builder(file, text)
	extract(b, text)
	if f := b.Finish(); f.Wiring != nil {
		return f
	}
	return nil
}

func (r *Reader) manifest(file string, text []byte) (family string, _ *facts.Manifest, _ []facts.Problem) {
	if file == framework.ConfigFile {
		return resolve.OwnFrameworksFamily, ownFrameworks(text), nil
	}
	for _, f := range r.families {
		if f.Manifest == nil {
			continue
		}
		if manifest, problems := f.Manifest(file, text); manifest != nil {
			return f.Rules.Family, manifest, problems
		}
	}
	return "", nil, nil
}

func (d dialect) builder(file string, text []byte) *facts.Builder {
	b := facts.NewBuilder(file, text)
	b.Header.Language, b.Header.Family = d.Name, d.family
	b.Header.Qualifier = strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", ".")
	b.Decl(0).Name = path.Base(file)
	return b
}

// IsSource reports whether a file is in one of the languages.
func (r *Reader) IsSource(file string, text []byte) bool {
	_, ok := r.dialectOf(file, text)
	return ok
}

// notScripts are the extensions of templates, copies and prose, whose first line may be that of a script.
var notScripts = strings.Fields(".in .tmpl .tpl .template .j2 .jinja .jinja2 .erb .ejs .hbs .mustache .m4 .orig .bak .snap .golden .txt .md")

// modeline is a first line that names the language to Vim, Emacs or ShellCheck, as a library that scripts source often has in place of "#!".
var modeline = regexp.MustCompile(`^#.*?(?:vim?:.*\b(?:ft|filetype)=|-\*- *(?:mode: *)?|shellcheck shell=)([a-z]+)`)

const maxModeline = 200

func (r *Reader) dialectOf(file string, text []byte) (dialect, bool) {
	if t := template.Of(file, text); t != nil && slices.ContainsFunc(r.rules, func(rules *resolve.Rules) bool { return rules.Family == t.Family }) {
		extract := func(b *facts.Builder, text []byte) { t.Extract(b, text, r.byExtension[t.Host].Extract) }
		return dialect{language.Language{Name: t.Name, Extract: extract}, t.Family}, true
	}
	extension := strings.ToLower(path.Ext(file))
	if d, ok := r.byExtension[extension]; ok && (d.Claims == nil || d.Claims(text)) {
		return d, true
	}
	if !bytes.HasPrefix(text, []byte("#!")) && extension == "" {
		if m := modeline.FindSubmatch(text[:min(len(text), maxModeline)]); m != nil {
			d, ok := r.byInterpreter[string(m[1])]
			return d, ok
		}
	}
	if !bytes.HasPrefix(text, []byte("#!")) || slices.Contains(notScripts, extension) {
		return dialect{}, false
	}
	line, _, _ := bytes.Cut(text[2:], []byte("\n"))
	for _, word := range strings.Fields(string(line)) {
		if d, ok := r.byInterpreter[strings.TrimRight(path.Base(word), "0123456789.")]; ok {
			return d, true
		}
	}
	return dialect{}, false
}

func (r *Reader) prelude(archive string) []*facts.Outline {
	var outlines []*facts.Outline
	for _, file := range txtar.Parse([]byte(archive)).Files {
		outline := r.Extract(file.Name, file.Data).Outline
		outline.Qualifier = strings.TrimSuffix(file.Name, path.Ext(file.Name))
		outlines = append(outlines, &outline)
	}
	return slices.Clip(outlines)
}
