package scipindexers

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scip-code/scip/bindings/go/scip"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"jarvis/domain"
	"jarvis/ports"
	"jarvis/ports/porttest"
)

// The test binary stands in for an indexer when this variable says how to behave.
const (
	behaviourVariable = "STANDIN_CONDUCT"
	pipeVariable      = "STANDIN_PIPE" // a named pipe that a child holds open while it lives
)

// Behaviours besides those of porttest.
const (
	broken      porttest.Behaviour = "broken"
	writesNone  porttest.Behaviour = "writes no file"
	writesJunk  porttest.Behaviour = "writes junk"
	chatters    porttest.Behaviour = "chatters"
	needsLean   porttest.Behaviour = "needs lean"
	neverEnough porttest.Behaviour = "never has enough memory"
	forks       porttest.Behaviour = "forks and hangs"
	abandons    porttest.Behaviour = "forks and ends"
)

func TestMain(m *testing.M) {
	switch name := filepath.Base(os.Args[0]); {
	case name == "child":
		pipe, _ := os.OpenFile(os.Getenv(pipeVariable), os.O_WRONLY, 0)
		_, _ = fmt.Fprint(pipe, "!")
		fmt.Print("!")
		time.Sleep(time.Minute)
		_, _ = fmt.Fprint(pipe, "survived")
	case name == "jarvis": // a parent to be killed
		_, _ = runJob(New(os.Args[1]), os.Args[2], goJob, ports.CompilerOptions{})
	case strings.HasPrefix(name, "scip-"):
		os.Exit(standIn(porttest.Behaviour(os.Getenv(behaviourVariable)), os.Args[1:]))
	default:
		os.Exit(m.Run())
	}
}

func standIn(behaviour porttest.Behaviour, args []string) int {
	if behaviour == broken {
		fmt.Println("error: no toolchain provides this program")
		return 1
	}
	if args[0] == "--version" {
		return 0
	}
	output := encode(porttest.CompiledDocuments())
	switch behaviour {
	case porttest.Crashes:
		panic("the stand-in fell over")
	case porttest.Hangs:
		time.Sleep(time.Minute)
	case porttest.Silent:
		output = nil
	case writesNone:
		return 0
	case writesJunk:
		output = output[:len(output)-3]
	case chatters:
		fmt.Print(strings.Repeat("a banner\n", 100_000))
		_, _ = io.Copy(io.Discard, os.Stdin)
	case needsLean, neverEnough:
		if behaviour == neverEnough || !slices.Contains(args, "--no-global-caches") {
			fmt.Println("FATAL ERROR: Allocation failed - JavaScript heap out of memory")
			return 134
		}
	case forks, abandons:
		child := self("child")
		started, _ := child.StdoutPipe()
		_ = child.Start()
		_, _ = started.Read(make([]byte, 1))
		if behaviour == forks {
			time.Sleep(time.Minute)
		}
	}
	if os.WriteFile(args[slices.Index(args, "--output")+1], output, 0o600) != nil {
		return 1
	}
	return 0
}

// self runs the test binary under another name.
func self(name string, args ...string) *exec.Cmd {
	program, _ := os.Executable()
	return &exec.Cmd{Path: program, Args: append([]string{name}, args...)}
}

// encode writes typed ranges only, as scip-go does.
func encode(documents []domain.CompilerDocument) []byte {
	index := &scip.Index{Metadata: &scip.Metadata{ToolInfo: &scip.ToolInfo{Name: "scip-go"}, ProjectRoot: "file:///built/some%20where"}}
	for _, d := range documents {
		doc := &scip.Document{RelativePath: d.Path, PositionEncoding: scip.PositionEncoding(d.Columns)}
		for _, o := range d.Occurrences {
			occurrence := &scip.Occurrence{Symbol: o.Symbol}
			occurrence.SetSourceRange(scip.NewRangeUnchecked([]int32{o.Line, o.Column, o.EndLine, o.EndColumn}))
			if o.Role == domain.RoleDefinition {
				occurrence.SymbolRoles = int32(scip.SymbolRole_Definition)
			}
			doc.Occurrences = append(doc.Occurrences, occurrence)
		}
		index.Documents = append(index.Documents, doc)
	}
	b, _ := proto.Marshal(index)
	return b
}

// install makes the stand-in the program of these names in dir.
func install(t *testing.T, dir string, names ...string) {
	program, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(dir, 0o700))
	for _, name := range names {
		require.NoError(t, os.Symlink(program, filepath.Join(dir, name)))
	}
}

// dataDir returns a data directory whose indexers behave so, and leaves none on PATH.
func dataDir(t *testing.T, behaviour porttest.Behaviour) string {
	data := t.TempDir()
	t.Setenv("PATH", t.TempDir())
	t.Setenv(behaviourVariable, string(behaviour))
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	if behaviour != porttest.Absent {
		install(t, filepath.Join(data, "bin"), "scip-go", "scip-typescript")
	}
	return data
}

// tree writes files, given as path and text in turn, and returns their root.
func tree(t *testing.T, files ...string) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for file := range slices.Chunk(files, 2) {
		name := filepath.Join(root, file[0])
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(file[1]), 0o600))
	}
	return root
}
