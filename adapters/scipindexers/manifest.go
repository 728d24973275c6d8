package scipindexers

import (
	"fmt"
	"os"
	"path/filepath"

	"jarvis/adapters/programs"
)

// manifestLimit is the size of the largest file that is indexed.
const manifestLimit = 8 << 20

// readManifest reads a file that configures the project at root, which may lie above
// root or be ignored by git. It follows no link that leads out of the checkout.
func readManifest(root, file string) ([]byte, error) {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(target); {
	case err != nil:
		return nil, err
	case leadsOutside(root, file):
		return nil, fmt.Errorf("%s is a link out of the checkout", file)
	case !info.Mode().IsRegular() || info.Size() > manifestLimit:
		return nil, fmt.Errorf("%s is no regular file of at most %d MiB", file, manifestLimit>>20)
	}
	return os.ReadFile(target)
}

// leadsOutside reports whether a path of the checkout around root is, or passes through, a link that leaves it.
func leadsOutside(root, path string) bool {
	return programs.Inside(path, root) && !programs.Inside(resolve(path), root)
}
