package bash

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/bash"
)

// computed stands, in a word that has been spelled out, for what only running the script would tell.
const computed = "\x00"

var (
	builtins = strings.Fields(`: [ alias bind break builtin cd command compgen complete compopt continue echo eval exec exit false getopts hash
		kill mapfile popd printf pushd pwd read readarray return set shift shopt test trap true type ulimit umask unalias unset wait`)
	commandName = regexp.MustCompile(`^[\pL_:][\pL\pN_:.+@-]*$`)
	// trapped matches the first word of each command in a trap's text.
	trapped = regexp.MustCompile(`(?:^|[;&|\n])\s*([\pL_][\pL\pN_:.-]*)(=?)`)
)

// mention is a command's name, and the declaration that it is in.
type mention struct {
	span domain.Span
	from facts.DeclID
}

func (w *walker) command(words []*syntax.Word) {
	if len(words) == 0 {
		return
	}
	// A backslash or quotes keep an alias out, and leave the command what it is.
	span, args := w.unquoted(words[0]), words[1:]
	if strings.HasPrefix(w.at(span), `\`) {
		span.Start++
	}
	name := w.at(span)
	switch {
	case (name == "command" || name == "builtin") && len(args) > 0 && (args[0].Lit() == "." || args[0].Lit() == "source"):
		w.source(words[0], args[1:])
		return
	case name == "source", name == ".", name == "load" && w.Header.Test:
		w.source(words[0], args)
		return
	case !commandName.MatchString(name) && name != "[":
		w.script(words[0])
		return
	}
	w.call(span)
	first := slices.IndexFunc(args, func(arg *syntax.Word) bool { return !strings.HasPrefix(arg.Lit(), "-") && arg.Lit() != "!" })
	switch {
	case first < 0:
	case name == "bash", name == "sh", name == "exec":
		w.script(args[first])
	case name == "run" && w.Header.Test, name == "eval":
		if strings.Trim(w.at(w.span(args[first])), `\"'`) != name {
			w.command(args[first:])
		}
	case name == "trap":
		w.trap(w.unquoted(args[first]))
	case name == "complete", name == "compgen":
		if i := slices.IndexFunc(args[:len(args)-1], func(arg *syntax.Word) bool { return arg.Lit() == "-F" }); i >= 0 && args[i+1].Lit() != "" {
			w.use(w.span(args[i+1]), args[i+1].Lit(), rules.Commands)
		}
	case name == "read":
		for _, arg := range args {
			w.local(arg.Lit())
		}
	}
}

func (w *walker) call(name domain.Span) {
	if slices.Contains(builtins, w.at(name)) {
		w.builtins = append(w.builtins, mention{name, w.Current()})
	} else {
		w.Call(w.use(name, w.at(name), rules.Commands), w.Spread(0))
	}
}

// redefinedBuiltins records the calls of those builtins that the file has a function for. The rest are many, and nobody asks for them.
func (w *walker) redefinedBuiltins() {
	defined := map[string]bool{}
	for id := range w.Declared() {
		defined[w.Decl(id).Name] = defined[w.Decl(id).Name] || w.Decl(id).Kind == domain.KindFunction
	}
	for _, m := range w.builtins {
		if defined[w.at(m.span)] {
			w.Enter(m.from)
			w.Call(w.use(m.span, w.at(m.span), rules.Commands), w.Spread(0))
			w.Leave()
		}
	}
}

func (w *walker) trap(code domain.Span) {
	for _, found := range trapped.FindAllStringSubmatchIndex(w.at(code), -1) {
		if name := (domain.Span{Start: code.Start + int32(found[2]), End: code.Start + int32(found[3])}); found[4] == found[5] && !syntax.IsKeyword(w.at(name)) {
			w.call(name)
		}
	}
}

// unquoted is the extent of a word, less the quotes around the whole of it.
func (w *walker) unquoted(word *syntax.Word) domain.Span {
	span := w.span(word)
	if text := w.at(span); len(word.Parts) == 1 && len(text) > 2 && (text[0] == '"' || text[0] == '\'') {
		return domain.Span{Start: span.Start + 1, End: span.End - 1}
	}
	return span
}

// source reads the file that a command sources, or that a directive for ShellCheck above it names.
func (w *walker) source(command *syntax.Word, args []*syntax.Word) {
	if len(args) == 0 {
		return
	}
	file := w.spell(args[0].Parts)
	for _, line := range w.above(w.span(command).Start) {
		if _, named, ok := strings.Cut(line, " source="); ok && strings.HasPrefix(line, "shellcheck ") && specifier(file) == "" {
			file, _, _ = strings.Cut(strings.TrimPrefix(named, "SCRIPTDIR/"), " ")
		}
	}
	if module := w.file(args[0], file); module != 0 {
		w.sources = append(w.sources, module)
		w.DeclareIn(0, facts.Decl{Name: rules.Sourcing(file), Kind: domain.KindObject, Flags: facts.Hidden | facts.Shared})
	}
}

// script records that another script is run, which shares no names with this one.
func (w *walker) script(word *syntax.Word) {
	if file := w.spell(word.Parts); strings.EqualFold(path.Ext(file), ".sh") || strings.EqualFold(path.Ext(file), ".bash") {
		w.file(word, file)
	}
}

func (w *walker) file(word *syntax.Word, file string) facts.ExprID {
	if specifier(file) == "" {
		return 0
	}
	span := w.unquoted(word)
	if text := w.at(span); strings.HasSuffix(text, path.Base(file)) {
		span.Start = span.End - int32(len(path.Base(file)))
	}
	return w.SetRole(w.UseAs(span, path.Base(file), w.Module(specifier(file))), domain.RoleImport)
}

// specifier keeps the end of a path that is written out. It is empty if the file's own name is computed.
func specifier(file string) string {
	at := strings.LastIndex(file, computed)
	if at < 0 {
		return file
	}
	if _, rest, _ := strings.Cut(file[at:], "/"); rest != "" {
		return rules.Somewhere + rest
	}
	return ""
}

// spell writes a word out, with the values that the file has given to its variables.
func (w *walker) spell(parts []syntax.WordPart) string {
	const longest = 500
	var out strings.Builder
	for _, part := range parts {
		text := computed
		switch part := part.(type) {
		case *syntax.Lit:
			text = part.Value
		case *syntax.SglQuoted:
			text = part.Value
		case *syntax.DblQuoted:
			text = w.spell(part.Parts)
		case *syntax.ParamExp:
			if part.Param != nil && strings.Trim(w.at(w.span(part)), "${}") == part.Param.Value {
				text = cmp.Or(w.paths[part.Param.Value], homes[part.Param.Value], computed)
			}
		}
		if out.WriteString(text); out.Len() > longest {
			return computed
		}
	}
	return out.String()
}

var homes = map[string]string{"HOME": "~"}
