package clients

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"jarvis/domain"
)

// cacheFolder matches the folders from which npx, uvx, pipx run, go run, pnpm dlx and bunx start a program, and clear later.
var cacheFolder = regexp.MustCompile(`/(\.cache|Library/Caches|_npx|archive-v\d+|environments-v\d+|go-build\d*|dlx(-\d+)?|bunx-[^/]*|\.bun/install/cache)/`)

// cacheVariables name the folders to which users move those caches.
var cacheVariables = []string{"XDG_CACHE_HOME", "UV_CACHE_DIR", "npm_config_cache", "GOCACHE", "BUN_INSTALL_CACHE_DIR"}

// isTemporary reports whether a file is in a cache or a temporary folder, or is a link into one. Where the
// home folder is itself in a temporary one, as in a trial, nothing there lasts less long than the clients' files.
func (m *Machine) isTemporary(file string) bool {
	folders := []string{"/tmp", "/var/tmp", "/var/folders", "/dev/shm", m.Getenv("TMPDIR"), m.Getenv("XDG_RUNTIME_DIR")}
	for _, name := range cacheVariables {
		folders = append(folders, m.Getenv(name))
	}
	return slices.ContainsFunc([]string{filepath.Join(resolve(filepath.Dir(file)), filepath.Base(file)), resolve(file)}, func(place string) bool {
		if at := cacheFolder.FindAllStringIndex(place, -1); at != nil && !domain.Within(resolve(m.Home), place[:at[len(at)-1][1]-1]) {
			return true
		}
		return slices.ContainsFunc(folders, func(folder string) bool {
			return filepath.IsAbs(folder) && domain.Within(place, resolve(folder)) && !domain.Within(resolve(m.Home), resolve(folder))
		})
	})
}

// kept is where a jarvis that was started from such a place keeps a copy of itself, for clients to start.
func (m *Machine) kept() string {
	dataDir := m.DataDir
	if m.Home != "" && m.isTemporary(dataDir+"/bin") {
		dataDir = m.defaultDataDir()
	}
	return filepath.Join(dataDir, "bin", "jarvis-for-clients", "jarvis")
}

func (m *Machine) defaultDataDir() string { return filepath.Join(m.Home, ".jarvis") }

// lasting is the path by which clients are to start this jarvis.
func (m *Machine) lasting() string {
	if m.isTemporary(m.Self) {
		return m.kept()
	}
	return m.Self
}

// copyOfSelf is the change that makes the kept copy, or renews it. Its texts describe the files.
func (m *Machine) copyOfSelf() Change {
	c := Change{Client: "all clients", What: "program", File: m.kept(), Vital: true, before: fingerprint(m.kept()), after: fingerprint(m.Self)}
	c.write = func() error {
		program, err := os.ReadFile(m.Self)
		if err != nil {
			return err
		}
		return replace(c.File, string(program), 0o700, nil)
	}
	if c.after == "" {
		c.Err = fmt.Errorf("this jarvis (%s) cannot be read, to be copied there", m.Self)
	}
	return c
}

// fingerprint is empty for a program that cannot be read or run.
func fingerprint(program string) string {
	info, err := os.Stat(program)
	if err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return ""
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("a copy of jarvis: %.1f MB, SHA-256 %.8x\n", float64(len(content))/1e6, sha256.Sum256(content))
}
