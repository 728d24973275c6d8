package clients

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

const (
	saidHeader = "jarvis hook said\n"
	// maxSaid is how many of the latest messages are remembered.
	maxSaid = 200
)

// Repeats reports whether a message is what the hook last said in this session about these files, and remembers it. An
// empty message makes the next one new. Only digests are kept, and a failure to keep them costs no more than a repeat.
func (m *Machine) Repeats(e *Event, message string) bool {
	flags := os.O_RDWR | unix.O_NOFOLLOW
	if message != "" {
		flags |= os.O_CREATE
	}
	file, err := os.OpenFile(filepath.Join(m.DataDir, datadir.HookFile), flags, 0o600)
	if err != nil {
		return false
	}
	defer file.Close()
	_ = unix.Flock(int(file.Fd()), unix.LOCK_EX) // a client that reads two configurations runs the hook twice at once
	text, err := io.ReadAll(file)
	entries, ours := strings.CutPrefix(string(text), saidHeader)
	if err != nil || !ours && len(text) > 0 {
		return false
	}
	subject := domain.KeyOf(e.session)
	for _, change := range e.Edits {
		subject = subject.With(change.Path)
	}
	about, lines := fmt.Sprintf("%08x ", subject), slices.Collect(strings.Lines(entries))
	line := fmt.Sprintf("%s%08x\n", about, domain.KeyOf(message))
	if slices.Contains(lines, line) {
		return true
	}
	if lines = slices.DeleteFunc(lines, func(old string) bool { return strings.HasPrefix(old, about) }); message != "" {
		lines = append(lines, line)
	}
	n, _ := file.WriteAt([]byte(saidHeader+strings.Join(lines[max(0, len(lines)-maxSaid):], "")), 0)
	_ = file.Truncate(int64(n))
	return false
}
