package scipindexers

import (
	"path"
	"path/filepath"
	"slices"

	"jarvis/domain"
)

const swiftManifest = "Package.swift"

var scipSwift = indexer{
	name:          "scip-swift",
	source:        source{manual: "install it on macOS as github.com/jarvis-intelligence/scip-swift describes"},
	helpers:       []string{"swift"},
	builds:        "the project's SwiftPM or Xcode build",
	languages:     []string{"swift"},
	language:      swiftLanguage,
	project:       swiftProject,
	needsManifest: true,
	prepare:       prepareSwift,
}

func swiftLanguage(f domain.File) string {
	if path.Ext(f.Path) != ".swift" || path.Base(f.Path) == swiftManifest {
		return ""
	}
	return "swift"
}

func swiftProject(file string) string {
	if path.Base(file) == swiftManifest {
		return path.Dir(file)
	}
	return xcodeProject(file)
}

// xcodeProject knows an Xcode project or workspace, which is a folder, by the file in it.
// A project holds a workspace of its own, and so does SwiftPM's hidden folder.
func xcodeProject(file string) string {
	bundle := path.Dir(file)
	dir := path.Dir(bundle)
	switch path.Ext(bundle) + "/" + path.Base(file) {
	case ".xcodeproj/project.pbxproj":
		return dir
	case ".xcworkspace/contents.xcworkspacedata":
		if path.Ext(dir) != ".xcodeproj" && path.Base(path.Dir(dir)) != ".swiftpm" {
			return dir
		}
	}
	return ""
}

// prepareSwift builds in place, with the products in the scratch folder. A folder
// that has both a package and an Xcode project is a package, unless a scheme is named.
func prepareSwift(w workArea) (*invocation, error) {
	dir := w.abs(w.job.Project)
	args := []string{"index", dir, "--cache-dir", filepath.Join(w.scratch, "cache"), "--output", w.output}
	xcode := slices.ContainsFunc(w.job.AllSources, func(file string) bool { return xcodeProject(file) == w.job.Project })
	switch {
	case xcode && w.job.Scheme != "":
		args = append(args, "--build-tool", "xcodebuild", "--scheme="+w.job.Scheme)
	case w.has(swiftManifest):
		args = append(args, "--build-tool", "swiftpm")
	default:
		args = append(args, "--build-tool", "xcodebuild")
	}
	return &invocation{dir: dir, base: w.job.Project, args: args}, nil
}
