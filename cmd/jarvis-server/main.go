// Command jarvis-server is `jarvis mcp`, for clients that name a program and no arguments.
// It becomes the jarvis that is installed beside it, so that a package holds the large program once.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

func main() {
	fmt.Fprintln(os.Stderr, "error: jarvis-server needs jarvis in the same folder:", becomeJarvis())
	os.Exit(1)
}

// becomeJarvis returns only if it fails. It does not look on PATH, where the Python jarvis may be.
func becomeJarvis() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if self, err = filepath.EvalSymlinks(self); err != nil {
		return err
	}
	jarvis := filepath.Join(filepath.Dir(self), "jarvis")
	return fmt.Errorf("%s: %w", jarvis, syscall.Exec(jarvis, append([]string{jarvis, "mcp"}, os.Args[1:]...), os.Environ()))
}
