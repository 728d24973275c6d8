package scipindexers

import "path/filepath"

var rustAnalyzer = indexer{
	name:          "rust-analyzer",
	source:        source{manual: "install it with `rustup component add rust-analyzer rust-src`"},
	helpers:       []string{"cargo", "rustc"},
	builds:        "Cargo with the project's build scripts and procedural macros",
	languages:     []string{"rust"},
	language:      byExtension(map[string]string{"rust": ".rs"}),
	project:       manifests("Cargo.toml"),
	needsManifest: true,
	outermost:     true,
	prepare:       prepareRust,
}

// prepareRust indexes a shadow of the workspace, since Cargo writes a lock file beside the manifest.
func prepareRust(w workArea) (*invocation, error) {
	dir, err := w.shadow("target")
	if err != nil {
		return nil, err
	}
	return &invocation{
		dir:  dir,
		base: w.job.Project,
		args: []string{"scip", dir, "--output", w.output},
		env:  []string{"CARGO_TARGET_DIR=" + filepath.Join(w.scratch, "target")},
	}, nil
}
