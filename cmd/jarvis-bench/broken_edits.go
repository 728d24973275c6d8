package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"

	"jarvis/adapters/syntax"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// dialect is how a language spells what the edits write.
type dialect struct {
	param, field string
	// visible matches the text before a name, and hidden replaces it so that other files cannot use the name.
	visible *regexp.Regexp
	hidden  string
}

var dialects = map[string]dialect{
	".go":   {param: "extra int", field: "extra int; "},
	".java": {"int extra", "", regexp.MustCompile(`\b(public|protected) `), "private "},
	".rs":   {"extra: u8", "pub extra: u8, ", regexp.MustCompile(`\bpub(\(\w+\))? `), ""},
	".ts":   {"extra: number", "extra: number; ", regexp.MustCompile(`\bexport (default )?`), ""},
	".tsx":  {"extra: number", "extra: number; ", regexp.MustCompile(`\bexport (default )?`), ""},
}

// target is a declaration that an edit may be about.
type target struct {
	*facts.Decl
	file *facts.File
	text string
	dialect
}

func (t *target) replace(at domain.Span, with string) string {
	return t.text[:at.Start] + with + t.text[at.End:]
}

// lineOf returns the span of the line that an offset is in.
func (t *target) lineOf(at int32) domain.Span {
	rest, _, _ := strings.Cut(t.text[at:], "\n")
	return domain.Span{Start: int32(strings.LastIndexByte(t.text[:at], '\n') + 1), End: at + int32(len(rest))}
}

// editKind rewrites a target's file, or returns "" where it does not apply. Only the compiler says whether the result is broken.
type editKind struct {
	name    string
	rewrite func(*target, *rand.Rand) string
}

const renameEverywhere = "rename everywhere"

var editKinds = []editKind{
	{"remove", func(t *target, _ *rand.Rand) string {
		return t.text[:t.Span.Start] + strings.TrimPrefix(t.text[t.Span.End:], ",") // a compiler stops at a comma that is left alone
	}},
	{"rename", func(t *target, _ *rand.Rand) string { return t.replace(t.NameSpan, t.Name+"2") }},
	{"add a parameter", addParameter},
	{"hide", func(t *target, _ *rand.Rand) string {
		head := domain.Span{Start: t.lineOf(t.NameSpan.Start).Start, End: t.NameSpan.Start}
		if t.visible == nil {
			return t.replace(t.NameSpan, strings.ToLower(t.Name[:1])+t.Name[1:])
		}
		return t.replace(head, t.visible.ReplaceAllString(t.text[head.Start:head.End], t.hidden))
	}},
	{"remove an import", func(t *target, random *rand.Rand) string {
		if use := random.IntN(len(t.file.Uses) + 1); use < len(t.file.Uses) && t.file.Uses[use].Role == domain.RoleImport {
			return t.replace(t.lineOf(t.file.Uses[use].Span.Start), "")
		}
		return ""
	}},
	{renameEverywhere, func(t *target, _ *rand.Rand) string { return renamed(t.text, t.Name) }},
	{"move and comment", func(t *target, _ *rand.Rand) string {
		if t.Parent != 0 || t.Kind != domain.KindFunction || len(t.Decorators) > 0 {
			return t.replace(domain.Span{Start: t.NameSpan.End, End: t.NameSpan.End}, " /* ok */ ")
		}
		return t.replace(t.Span, "") + "\n" + t.text[t.Span.Start:t.Span.End] + "\n"
	}},
	{"add a field", func(t *target, _ *rand.Rand) string {
		if t.Kind != domain.KindField || t.file.Decls[t.Parent].Kind == domain.KindClass {
			return ""
		}
		return t.replace(domain.Span{Start: t.Span.Start, End: t.Span.Start}, t.field)
	}},
}

func renamed(text, name string) string {
	return regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).ReplaceAllLiteralString(text, name+"2")
}

// addParameter puts a required one first, after any receiver.
func addParameter(t *target, _ *rand.Rand) string {
	opening := regexp.MustCompile(`^(<[^(]*>|\[[^(]*\])?\((\s*&?('\w+ )?(mut )?self\b)?`).FindStringSubmatch(t.text[t.NameSpan.End:])
	if !t.Kind.IsCallable() || opening == nil {
		return ""
	}
	at, param := t.NameSpan.End+int32(len(opening[0])), t.param
	if opening[2] != "" {
		param = ", " + param
	} else if len(t.Params) > 0 {
		param += ", "
	}
	return t.replace(domain.Span{Start: at, End: at}, param)
}

// mutator makes seeded edits of the declarations outside tests.
type mutator struct {
	random  *rand.Rand
	texts   map[string]string
	targets []target
}

type sourceEdit struct {
	kind, title string
	files       map[string]string
}

func (t *brokenTrial) newMutator(ctx context.Context, random *rand.Rand) (*mutator, error) {
	e := &mutator{random: random, texts: map[string]string{}}
	err := t.eachText(ctx, func(path string, text []byte) error {
		spelling, known := dialects[filepath.Ext(path)]
		if !known {
			return nil
		}
		e.texts[path] = string(text)
		if f := syntax.New().Extract(path, text); f != nil && t.covers(path) && !f.Test && len(f.Problems) == 0 {
			for i := range f.Decls {
				if d := &f.Decls[i]; d.Name != "" && !d.Flags.Has(facts.Hidden|facts.Local|facts.Test) && string(text[d.NameSpan.Start:d.NameSpan.End]) == d.Name {
					e.targets = append(e.targets, target{d, f, e.texts[path], spelling})
				}
			}
		}
		return nil
	})
	if err == nil && len(e.targets) == 0 {
		err = errors.New("there is no Go, TypeScript, Java or Rust to edit: check --in, or pass --edits 0")
	}
	return e, err
}

// make draws targets until the kind applies to one and leaves text that parses.
func (e *mutator) make(kind editKind) (sourceEdit, bool) {
	for range 1000 {
		t := &e.targets[e.random.IntN(len(e.targets))]
		text := kind.rewrite(t, e.random)
		if text == "" || text == t.text || len(syntax.New().Extract(t.file.Path, []byte(text)).Problems) > 0 {
			continue
		}
		files := map[string]string{t.file.Path: text}
		for path, other := range e.texts {
			if kind.name == renameEverywhere && strings.Contains(other, t.Name) {
				files[path] = renamed(other, t.Name)
			}
		}
		return sourceEdit{kind.name, fmt.Sprintf("%s at %s::%s", kind.name, t.file.Path, t.ID), files}, true
	}
	return sourceEdit{}, false
}
