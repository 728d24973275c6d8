package sqlite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// errHeld says that another holder has a lock which was asked for without waiting.
var errHeld = unix.EWOULDBLOCK

// fileLock is a kernel lock on a file. It ends with the process at the latest.
// Two fileLocks of one process exclude each other as those of two processes do.
type fileLock struct {
	fd   int
	size int64 // of the file, when it was locked
}

// lockFile opens a file with the extra flags and locks it as flock(2) does. A
// file that was removed before the lock was granted is fs.ErrNotExist. Only a folder may be a link.
func lockFile(path string, flags, how int) (fileLock, error) {
	var (
		l    fileLock
		stat unix.Stat_t
	)
	if flags&unix.O_DIRECTORY == 0 {
		flags |= unix.O_NOFOLLOW
	}
	err := uninterrupted(func() (err error) {
		l.fd, err = unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|flags, fileMode)
		return err
	})
	if err != nil {
		return l, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	if err = uninterrupted(func() error { return unix.Flock(l.fd, how) }); err == nil {
		if err = unix.Fstat(l.fd, &stat); err == nil && stat.Nlink == 0 {
			err = unix.ENOENT
		}
	}
	if err != nil {
		l.unlock()
		return l, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	l.size = stat.Size
	return l, nil
}

// lockNewFile is lockFile for a file that may have to be made.
func lockNewFile(path string, how int) (fileLock, error) {
	return lockIn(filepath.Dir(path), func() (fileLock, error) { return lockFile(path, unix.O_CREAT, how) })
}

// lockIn repeats an attempt to make and lock a file in dir. It makes dir, and
// outlasts a clean-up that removes either meanwhile.
func lockIn(dir string, attempt func() (fileLock, error)) (l fileLock, err error) {
	const attempts = 100
	for range attempts {
		if l, err = attempt(); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			break
		}
		if made := os.MkdirAll(dir, folderMode); made != nil && !errors.Is(made, fs.ErrExist) {
			return l, made
		}
	}
	return l, err
}

// unlock unlocks before it closes, since a child between fork and exec shares the descriptor.
func (l fileLock) unlock() {
	_ = unix.Flock(l.fd, unix.LOCK_UN)
	_ = unix.Close(l.fd)
}

// createAnew makes an empty file in place of what has its name, so that nothing is written through a link.
func createAnew(path string) (*os.File, error) {
	_ = unix.Unlink(path) // if it stays, the open fails
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, fileMode)
}

// syncPath makes a file's content, or a folder's names, durable.
func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	// File.Sync would flush the whole drive's cache on macOS, at many times the cost of an edit.
	return errors.Join(uninterrupted(func() error { return unix.Fsync(int(file.Fd())) }), file.Close())
}

func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
