package clients

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// serverName is the key of our entry among a client's servers.
const serverName = "jarvis"

const dataDirVariable = "JARVIS_DATA_DIR"

// format edits one kind of configuration file. A path is a list of keys from the root.
type format interface {
	decode(text string) (map[string]any, error)
	set(text string, path []string, value any) (string, error)
	// remove takes a value out. Original is the file before jarvis first changed it, if that is known.
	remove(text string, path []string, original string) (string, error)
}

// launch is how a client is to start jarvis.
type launch struct {
	program string
	tools   []string
	answers string // their format
	dataDir string // empty for the default one
}

// starts reports whether a program is a jarvis, and not a script of the user's that calls one.
func (l launch) starts(program string) bool {
	name := filepath.Base(program)
	if program != "" && program == l.program || name == "jarvis" || name == "jarvis-server" {
		return true
	}
	// Under any other name, such as jarvis-dev, only the build itself can tell.
	program, _ = exec.LookPath(program)
	build, err := buildinfo.ReadFile(program)
	return err == nil && build.Main.Path == "jarvis"
}

// server is the part that names jarvis among a client's servers.
type server struct {
	client
	launch
	// under are the keys above the table of servers, for Claude Code's entries for one folder.
	under []string
	// migrating is set for a user of larkx or the Python jarvis, whose prompts name tools beyond the core.
	migrating bool
}

var (
	errNamesake = errors.New("its server named jarvis is some other program")
	errWrapped  = errors.New("its server named jarvis is the user's own command around jarvis")
)

func (s server) path() []string { return append(slices.Clone(s.under), s.servers, serverName) }

func (s server) folder() string { return s.under[len(s.under)-1] }

// entry returns what a file says about jarvis, or nil.
func (s server) entry(text string) (map[string]any, error) {
	tree, err := s.format.decode(text)
	if err != nil {
		return nil, err
	}
	return s.entryIn(tree)
}

func (s server) entryIn(tree map[string]any) (map[string]any, error) {
	found := valueAt(tree, s.path()...)
	if found == nil {
		return nil, nil
	}
	entry, _ := found.(map[string]any)
	command, _ := entry["command"].(string)
	args := stringsOf(entry["args"])
	switch {
	case s.owns(entry) || startsPython(entry):
		return entry, nil
	case callsServer.MatchString(filepath.Base(command) + " " + strings.Join(args, " ")):
		return nil, errWrapped
	}
	return nil, errNamesake
}

// startsPython reports whether an entry starts the Python jarvis through uv, uvx or pipx.
func startsPython(entry map[string]any) bool {
	args := stringsOf(entry["args"])
	return slices.Contains([]string{"uv", "uvx", "pipx"}, filepath.Base(textIn(entry, "command"))) &&
		(slices.Contains(args, "jarvis-server") || slices.Contains(args, "jarvis-mcp")) && !slices.ContainsFunc(args, ourWheel.MatchString)
}

// ourWheel matches the file of this jarvis's wheel, which has the Python one's name but is for any Python and one platform.
var ourWheel = regexp.MustCompile(`jarvis_mcp-[^/]*-py3-none-(manylinux|macosx)[^/]*\.whl$`)

var callsServer = regexp.MustCompile(`^jarvis|jarvis-server\b|jarvis\S*\s+mcp\b`)

// owns reports whether an entry starts a jarvis directly.
func (s server) owns(entry map[string]any) bool {
	command, _ := entry["command"].(string)
	args := stringsOf(entry["args"])
	return s.starts(command) && (command == s.program || filepath.Base(command) == "jarvis-server" || len(args) > 0 && args[0] == "mcp")
}

func (s server) wrapped(text string) bool {
	_, err := s.entry(text)
	return errors.Is(err, errWrapped)
}

func (s server) in(text string) bool {
	entry, _ := s.entry(text)
	return entry != nil
}

// add changes only the command, its arguments and the data directory of an entry that is there.
func (s server) add(text string) (string, error) {
	old, err := s.entry(text)
	if errors.Is(err, errWrapped) {
		return text, nil
	} else if err != nil {
		return "", err
	}
	if old == nil && !s.migrating && (len(s.tools) == 0 || slices.Equal(s.tools, coreTools)) {
		s.tools, s.answers = coreTools, cmp.Or(s.answers, "text")
	}
	want := s.wanted(old)
	if old == nil {
		text, err = s.format.set(text, s.path(), want)
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if old != nil && err == nil && !reflect.DeepEqual(old[key], want[key]) {
			text, err = s.format.set(text, append(s.path(), key), want[key])
		}
	}
	if err != nil {
		return "", err
	}
	if now, err := s.entry(text); err != nil || !reflect.DeepEqual(now, want) {
		return "", s.errInline()
	}
	return text, nil
}

var coreTools = []string{"core"}

func (s server) errInline() error {
	return fmt.Errorf("%s is not written as a table that can be edited line by line", s.servers)
}

func (s server) wanted(old map[string]any) map[string]any {
	want := map[string]any{}
	maps.Copy(want, old)
	if s.typed && old == nil {
		want["type"] = "stdio"
	}
	var flags []string
	if s.owns(old) {
		flags = slices.DeleteFunc(stringsOf(old["args"]), func(arg string) bool { return arg == "mcp" })
	}
	if len(s.args) > 0 && !slices.ContainsFunc(flags, func(arg string) bool { return strings.HasPrefix(arg, s.args[0]) }) {
		flags = append(flags, s.args...)
	}
	if len(s.tools) > 0 {
		flags = append(withoutFlag(flags, "--tools"), "--tools", strings.Join(s.tools, ","))
	}
	if s.answers != "" {
		flags = append(withoutFlag(flags, "--format"), "--format", s.answers)
	}
	args := []any{"mcp"}
	for _, flag := range flags {
		args = append(args, flag)
	}
	want["command"], want["args"] = s.program, args
	if s.dataDir != "" {
		env := map[string]any{}
		if kept, ok := old["env"].(map[string]any); ok {
			maps.Copy(env, kept)
		}
		env[dataDirVariable], want["env"] = s.dataDir, env
	}
	return want
}

// withoutFlag drops a flag and its value.
func withoutFlag(args []string, flag string) (kept []string) {
	for i := 0; i < len(args); i++ {
		if args[i] == flag {
			i++
		} else if !strings.HasPrefix(args[i], flag+"=") {
			kept = append(kept, args[i])
		}
	}
	return kept
}

func (s server) drop(text, original string) (string, error) {
	for {
		entry, err := s.entry(text)
		if errors.Is(err, errNamesake) || errors.Is(err, errWrapped) {
			return text, nil
		} else if !s.owns(entry) {
			return text, err
		}
		shorter, err := s.format.remove(text, s.path(), original)
		if err != nil {
			return "", err
		} else if shorter == text {
			return "", s.errInline()
		}
		text = shorter
	}
}

func valueAt(tree any, path ...string) any {
	for _, key := range path {
		object, _ := tree.(map[string]any)
		tree = object[key]
	}
	return tree
}

func stringsOf(list any) (texts []string) {
	items, _ := list.([]any)
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}
