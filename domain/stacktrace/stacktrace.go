// Package stacktrace finds the places in code that a pasted text names: the frames of a stack
// trace, the errors of a compiler or a test runner, or a plain path:line.
//
// Every format is a row of one table. A frame's path is another machine's, so it is matched
// with the repository's files by its end. Source maps are not read.
package stacktrace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain/userinput"
)

// Frame is a place as a text gives it.
type Frame struct {
	// Path has forward slashes. It is empty where only the function is given.
	Path string
	Line int // from 1; 0 where it is not given
	// Function is dotted, with as much of its package and its type as the text has. It may be empty.
	Function string
}

// format is one way to write a frame. Its pattern has some of the groups path, line, function and package.
type format struct {
	pattern *regexp.Regexp
	// outermostFirst is set where a trace ends with the frame that failed.
	outermostFirst bool
}

// pattern compiles a row, in which PATH and LINE stand for those groups.
func pattern(row string) *regexp.Regexp {
	const path = `(?P<path>(?:[A-Za-z][\w+-]*:[/\\]+(?:[\w.-]+:\d+)?)?(?:[^\s:"'` + "`" + `()<>\[\]=,]|[(\[]+[\w.-]+[)\]]+)*\.[A-Za-z][\w+]*)`
	return regexp.MustCompile(strings.NewReplacer("PATH", path, "LINE", `(?P<line>\d{1,9})`).Replace(row))
}

// formats are tried in order on each line, and the first that fits takes it.
var formats = []format{
	{pattern(`File "(?P<path>[^"]+)", line LINE(?:, in (?P<function>\S+))?`), true},                                           // Python
	{pattern(`^(?P<path>\S+\.py):LINE:(?: in (?P<function>\S+)| \w*(?:Error|Exception|Failed)|)\s*$`), true},                  // pytest
	{pattern(`^(?:FAILED|ERROR) PATH::(?P<function>[\w:]+)`), false},                                                          // pytest's summary
	{pattern(`\bat (?:\S*/)?(?P<function>(?P<package>(?:[\w$]+\.)*)[\w$]+\.[^.(]+)\((?P<path>[\w$-]+\.\w+):LINE\)`), false},   // Java, Kotlin, Scala
	{pattern(`\bat (?P<function>[^\s(]+)\(.*\)\S* in (?P<path>.+):line LINE`), false},                                         // .NET
	{pattern(`^\s*at (?P<function>[A-Z]\w*\.[^\s(]+)\((?:[^.:]* [^:]*)?\)\s*$`), false},                                       // .NET without debugging symbols
	{pattern(`\bat (?:async |new )?(?P<function>[^\s(]+)(?: \[as \S+\])? \((?P<path>.+?\.\w+)(?:\?\S*?)?:LINE:\d+\)`), false}, // V8
	{pattern(`^\s*(?P<function>[\w$.]*)[/<*]*@PATH(?:\?\S*?)?:LINE:\d+\s*$`), false},                                          // Firefox, Safari
	{pattern("PATH:LINE:in [`'](?:(?:block|rescue|ensure)(?: \\(\\d+ levels\\))? in )*(?P<function>[^']+)'"), false},          // Ruby
	{pattern(`^\s*#\d+ +(?:0x\w+ in )?(?P<function>[\w:~]+).* PATH:LINE`), false},                                             // gdb, the sanitizers
	{pattern(`PATH(?:\?\S*?)?(?::\[?|: ?\(|\(|#L|[:,]? (?:on |at )?line |:line )LINE\b`), false},                              // Go, Rust, PHP, Swift, shells, compilers, links
}

// cause starts the trace of the exception that led to the one above it, and so is further in.
var cause = regexp.MustCompile(`^\s*(?:Caused by:|\[cause\]:)`)

// maxLine is the length beyond which a line is data.
const maxLine = 2000

// Parse returns the frames of a text, innermost first and each once, and the lines that hold none.
func Parse(text string) (frames []Frame, rest string) {
	var (
		others strings.Builder
		at     int // where the next frame of an innermost-first trace goes
	)
	for line := range strings.Lines(strings.ReplaceAll(text, `\n `, "\n ")) { // a log in JSON has a trace on one line
		if cause.MatchString(line) {
			at = 0
		}
		found, outermostFirst := framesIn(strings.TrimRight(line, "\r\n"))
		if len(found) == 0 {
			others.WriteString(line)
		}
		if outermostFirst {
			at = 0
		}
		frames = slices.Insert(frames, at, found...)
		at += len(found)
	}
	seen := map[Frame]bool{}
	return slices.DeleteFunc(frames, func(f Frame) bool {
		again := seen[f]
		seen[f] = true
		return again
	}), others.String()
}

func framesIn(line string) (frames []Frame, outermostFirst bool) {
	if len(line) > maxLine {
		return nil, false
	}
	for _, f := range formats {
		for _, match := range f.pattern.FindAllStringSubmatch(line, -1) {
			group := func(name string) string {
				if i := f.pattern.SubexpIndex(name); i > 0 {
					return match[i]
				}
				return ""
			}
			frame := Frame{Path: strings.ReplaceAll(group("package"), ".", "/") + userinput.Slashed(group("path")), Function: functionOf(group("function"))}
			frame.Line, _ = strconv.Atoi(group("line")) // at most nine digits, or none
			frames = append(frames, frame)
		}
		if len(frames) > 0 {
			return frames, f.outermostFirst
		}
	}
	return nil, false
}

var (
	// generated is the name that a compiler gives to a closure or a coroutine in the function that is its group.
	generated = regexp.MustCompile(`(?:<>c\w*\.)?<+(\w+)>[a-z]__.*|lambda\$(\w+)\$\d+|\$anonfun\$(\w+)\$.*|(\w+)\$(?:lambda|default|suspendImpl).*`)
	anonymous = regexp.MustCompile(`<[\w :()]*>$|\$\d+\.\w+$|\.\.c?ctor$`)
)

// functionOf gives the name that the source has for a function, or nothing for one that has none.
func functionOf(printed string) string {
	if printed = generated.ReplaceAllString(printed, "$1$2$3$4"); anonymous.MatchString(printed) {
		return ""
	}
	return userinput.Dotted(strings.ReplaceAll(printed, "+", "."))
}
