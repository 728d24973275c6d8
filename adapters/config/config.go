// Package config reads config.json in the data directory: the settings of the user,
// as against those of a repository, which can never name a URL or a command.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jarvis/adapters/textfile"
	"jarvis/domain"
)

// Path names the file of a data directory.
func Path(dataDir string) string { return filepath.Join(dataDir, "config.json") }

// Read decodes the file into settings, a pointer to a struct of just the keys that the
// caller needs. No file sets nothing. Comments and trailing commas are allowed.
func Read(dataDir string, settings any) error {
	text, err := os.ReadFile(Path(dataDir))
	if err == nil {
		err = textfile.Settings(text, settings)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return domain.Errorf(domain.Invalid, "cannot read %s: %w; correct it or remove it", Path(dataDir), err)
}
