// Package datafile finds the keys that data files set: environment variables, settings and translations.
// It keeps each key and its place, and never a value.
//
// Of an application's translations only the English or the default ones are read. The
// others repeat their keys, and there may be a hundred times as many.
//
// Not handled: YAML that is a template, as Helm's is, and anything after a syntax error.
package datafile

import (
	"path"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// Family is that of data files and plain pages, which declare nothing.
var Family = &language.Family{Rules: resolve.Rules{Family: framework.Data, Hooks: resolve.Defaults{}}}

// Extractor returns what reads a file's keys, or nil for a file that sets none by its name.
func Extractor(file string) func(b *facts.Builder, text []byte) {
	read := readerOf(file)
	if read == nil {
		return nil
	}
	return func(b *facts.Builder, text []byte) {
		read(&reader{Builder: b, text: string(text), functions: map[string]facts.ExprID{}})
	}
}

var (
	envFile      = regexp.MustCompile(`^\.?env\.(example|sample|template|dist|defaults)\b|^\.env([.\-_]|$)|\.env(\.(example|sample|template|dist))?$`)
	springFile   = regexp.MustCompile(`^(application|bootstrap)(-[\w-]+)?\.`)
	localeFolder = regexp.MustCompile(`(^|/)(_?locales?|langs?|languages|i18n|l10n|translations?|messages)/`)
	english      = regexp.MustCompile(`(^|[/._])en([-_](us|gb))?[/.]`)
	bundle       = regexp.MustCompile(`^(validation)?messages(_en(_us)?)?\.properties$`)
)

var localeOfFile = regexp.MustCompile(`(^|/)lang/[a-z]{2,3}([-_]\w+)*/`)

// IsTranslated reports whether a source file, as Laravel's lang/de/auth.php, is in a locale whose keys are not read.
func IsTranslated(file string) bool {
	file = strings.ToLower(file)
	return localeOfFile.MatchString(file) && !english.MatchString(file)
}

func readerOf(file string) func(*reader) {
	file = strings.ToLower(file)
	name := path.Base(file)
	translates := func() bool { return english.MatchString(file) && localeFolder.MatchString(file) }
	switch extension := path.Ext(name); {
	case extension == ".yml" || extension == ".yaml":
		if springFile.MatchString(name) && (strings.Contains(file, "resources/") || strings.HasSuffix(path.Dir(file), "config")) {
			return (*reader).springYAML
		} else if translates() {
			return (*reader).localeYAML
		}
		return (*reader).deploymentYAML
	case extension == ".json" && strings.HasPrefix(name, "appsettings"):
		return (*reader).appSettings
	case extension == ".json" && translates():
		return (*reader).localeJSON
	case extension == ".properties" && springFile.MatchString(name):
		return func(r *reader) { r.properties(framework.Setting); r.placeholders() }
	case extension == ".properties" && (bundle.MatchString(name) || translates()):
		return func(r *reader) { r.properties(framework.Translation) }
	case extension == ".pot", extension == ".po" && english.MatchString(file):
		return (*reader).gettext
	case strings.HasPrefix(name, "dockerfile"), extension == ".dockerfile", name == "containerfile":
		return (*reader).dockerfile
	case strings.Contains(name, "env") && envFile.MatchString(name):
		return (*reader).env
	}
	return nil
}

// reader reads one file.
type reader struct {
	*facts.Builder
	text      string
	functions map[string]facts.ExprID
}

// record adds a call of one of the functions of package framework, at a name that starts at an offset.
func (r *reader) record(function string, start int, name string, keys ...string) {
	if r.functions[function] == 0 {
		r.functions[function] = r.Library(function)
	}
	args := make([]facts.ExprID, len(keys))
	for i, key := range keys {
		if args[i] = r.Text(0, key); args[i] == 0 || key == "" {
			return
		}
	}
	r.Invocation(domain.Span{Start: int32(start), End: int32(min(start+len(name), len(r.text)))}, r.functions[function], args...)
}

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// variable records that the file sets an environment variable.
func (r *reader) variable(name string, start int) {
	if variableName.MatchString(name) {
		r.record(framework.Setter(framework.Variable), start, name, name)
	}
}

var placeholder = regexp.MustCompile(`\$\{([A-Z_][A-Z\d_]*)[-:?+}]`)

// placeholders records the environment variables that the file's values take in, as in ${PORT:-80}.
func (r *reader) placeholders() {
	r.eachLine(func(line string, start int) {
		for _, m := range placeholder.FindAllStringSubmatchIndex(line, -1) {
			if !strings.HasSuffix(line[:m[0]], "$") {
				r.record(framework.Getenv, start+m[2], line[m[2]:m[3]], line[m[2]:m[3]])
			}
		}
	})
}
