package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"
)

// stamp is what the file system says of a file without reading it. Times are in nanoseconds.
type stamp struct {
	size, modified, changed int64
	inode                   uint64
}

func stampOf(info fs.FileInfo) stamp {
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if raw, ok := info.Sys().(*syscall.Stat_t); ok {
		s.changed, s.inode = changeTime(raw), raw.Ino
	}
	return s
}

// settled reports whether any write after now must give another stamp. A file
// system's clock moves in ticks, so a second write within the tick of the first
// can leave the stamp as it was. Times with no fraction betray a coarse clock.
func (s stamp) settled(now time.Time) bool {
	tick := int64(50 * time.Millisecond)
	if s.changed%int64(time.Second) == 0 {
		tick = int64(3 * time.Second)
	}
	age := now.UnixNano() - s.modified
	return now.UnixNano()-s.changed > tick && (age > tick || age < -tick)
}

// probe tells when a file that affects the listing has changed, appeared or gone.
type probe struct {
	path    string
	stamp   stamp // zero for a file that is absent
	settled bool
	sum     uint64
}

// newProbe also returns the content, which is nil for a file that is absent.
func newProbe(path string) (*probe, []byte, error) {
	p := &probe{path: path}
	text, err := p.read()
	return p, text, err
}

func (p *probe) read() ([]byte, error) {
	now := time.Now()
	p.stamp = p.stat()
	p.settled = p.stamp.settled(now)
	text, err := readControl(p.path)
	if p.sum = 0; text != nil {
		p.sum = xxhash.Sum64(text)
	}
	return text, err
}

func (p *probe) stat() stamp {
	info, err := os.Stat(p.path)
	if err != nil {
		return stamp{}
	}
	return stampOf(info)
}

// changed reports whether the content differs from that at the last look.
func (p *probe) changed() bool {
	if p.settled && p.stat() == p.stamp {
		return false
	}
	before := p.sum
	_, _ = p.read() // a file that cannot be read counts as absent
	return p.sum != before
}

type probes []*probe

// add starts to follow a file, and returns its content if it can be read.
func (ps *probes) add(path string) []byte {
	p, text, _ := newProbe(path)
	*ps = append(*ps, p)
	return text
}

func (ps probes) changed() bool {
	for _, p := range ps {
		if p.changed() {
			return true
		}
	}
	return false
}

// readControl reads a regular file, and gives nil for one that is absent. It never waits for a pipe.
func readControl(path string) ([]byte, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if gone(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return io.ReadAll(f)
}

// gone reports whether an error says that nothing, or something else, is at a path now.
func gone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}
