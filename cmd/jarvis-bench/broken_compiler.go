package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"jarvis/domain"
)

// rejection is one error of a compiler.
type rejection struct {
	path, message string
	line          int
}

var (
	errorLine = regexp.MustCompile(`(?m)^(\S+\.\w+)[:(](\d+)[\d:,)]* (.*)$`)
	// aboutName tells the errors for a name that is missing, out of reach or called with the wrong number of arguments: Go's, javac's, tsc's and rustc's.
	aboutName = regexp.MustCompile(`undefined(:| \()|(not enough|too many) arguments|does not implement|too (few|many) values|unknown field|not exported|` +
		`cannot find|cannot be applied to given|no suitable|does not override|is not abstract and|has \w+ access|is not public|does not exist|` +
		`TS(1192|2304|2305|2307|2339|2341|2353|2420|2445|2459|2460|2503|2515|255[1245]|2561|261[34]|2654|266[23]|2694|2724|27(39|40|41)|4113|18004):|` +
		`E0(02[367]|046|050|06[13]|405|407|412|42[235]|43[23]|451|53[12]|560|599|603|609|616|624)`)
	// aboutImport tells the errors after which tsc and rustc say nothing of the uses of that import.
	aboutImport = regexp.MustCompile(`TS(1192|2305|2307|2459|2460|261[34]|2724):|E0(432|603)`)
	words       = regexp.MustCompile(`\w+`)
)

func (t *brokenTrial) canCompile() bool {
	_, err := os.Stat(filepath.Join(t.root, "go.mod"))
	return t.check != "" || err == nil
}

// compile returns the lines that the compiler rejects, and an error if it fails at all.
func (t *brokenTrial) compile(ctx context.Context) (all []rejection, failure error) {
	var output []byte
	if t.check != "" {
		cmd := exec.CommandContext(ctx, "sh", "-c", t.check)
		cmd.Dir = t.root
		output, failure = cmd.CombinedOutput()
	} else if t.canCompile() {
		output, failure = checkGo(ctx, t.root)
	}
	if failure == nil {
		return nil, nil
	}
	for _, m := range errorLine.FindAllStringSubmatch(string(output), -1) {
		if line, _ := strconv.Atoi(m[2]); !strings.HasPrefix(m[3], "warning") {
			all = append(all, rejection{filepath.Clean(strings.TrimPrefix(m[1], t.root+"/")), m[3], line})
		}
	}
	return all, fmt.Errorf("%w\n%s", failure, domain.Clip(string(output), 2000))
}

// checkGo type-checks a module with its tests. Unlike the go command, it goes on to the packages that import a faulty one.
func checkGo(ctx context.Context, root string) (output []byte, err error) {
	loaded, err := packages.Load(&packages.Config{Context: ctx, Dir: root, Mode: packages.LoadSyntax, Tests: true}, "./...")
	for _, p := range loaded {
		for _, e := range p.Errors {
			if err = errors.New("the module has errors"); e.Kind != packages.ListError || len(p.TypeErrors) == 0 {
				output = fmt.Appendln(output, e)
			}
		}
	}
	return output, err
}

// judge compares the lines of one edit, and prints each that is missed or false.
func (t *brokenTrial) judge(title string, rejections []rejection, listed []brokenLine) brokenScore {
	score := brokenScore{edits: 1, breaking: min(len(rejections), 1)}
	sources := map[string][]string{}
	linesOf := func(path string) []string {
		if sources[path] == nil {
			text, _ := os.ReadFile(filepath.Join(t.root, path)) // a line that cannot be read matches only itself
			sources[path] = strings.Split(string(text), "\n")
		}
		return sources[path]
	}
	meet := func(b brokenLine, r rejection) bool {
		return b.Path == r.path && sameSite(linesOf(b.Path), b.Line, r.line)
	}
	counted := map[string]bool{}
	first := func(kind, path string, line int) bool {
		key := fmt.Sprint(kind, path, ":", line)
		defer func() { counted[key] = true }()
		return t.covers(path) && !counted[key]
	}
	for _, r := range rejections {
		if !aboutName.MatchString(r.message) || !first("rejected", r.path, r.line) {
			continue
		}
		if score.rejected++; slices.ContainsFunc(listed, func(b brokenLine) bool { return meet(b, r) }) {
			score.listed++
		} else {
			fmt.Fprintf(t.out, "missed  %s  %s:%d %s\n", title, r.path, r.line, domain.Clip(r.message, 120))
		}
	}
	for _, b := range listed {
		if b.Possible || !first("sure", b.Path, b.Line) {
			continue
		}
		name := words.FindAllString(b.Detail+" _ _", 2)[1] // of "uses NAME, which…"
		switch score.sure++; {
		case slices.ContainsFunc(rejections, func(r rejection) bool { return meet(b, r) }):
		case slices.ContainsFunc(rejections, func(r rejection) bool {
			lines := linesOf(r.path)
			return aboutImport.MatchString(r.message) && r.path == b.Path &&
				slices.Contains(words.FindAllString(r.message+" "+lines[min(max(r.line, 1), len(lines))-1], -1), name)
		}):
			score.behindImport++
		default:
			score.wrong++
			fmt.Fprintf(t.out, "false  %s  %s:%d %s\n", title, b.Path, b.Line, b.Detail)
		}
	}
	return score
}

// sameSite reports whether a compiler's line means a review's. It may be a later line of the same call's arguments, or an annotation just above.
func sameSite(lines []string, listed, rejected int) bool {
	if listed == rejected || min(listed, rejected) < 1 || max(listed, rejected) > len(lines) {
		return listed == rejected
	}
	if rejected < listed {
		return !slices.ContainsFunc(lines[rejected-1:listed-1], func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "@") })
	}
	open := 0
	for _, line := range lines[listed-1 : rejected-1] {
		if open += strings.Count(line, "(") - strings.Count(line, ")"); open <= 0 {
			return false
		}
	}
	return open+strings.Count(lines[rejected-1], "(") <= strings.Count(lines[rejected-1], ")") // the line that closes the call
}
