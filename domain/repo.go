package domain

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"
)

// Repo is one checkout that jarvis knows.
type Repo struct {
	Slug    string
	Root    string // absolute, with links resolved
	Options RepoOptions
	LastRun Run
}

// RepoOptions is what the user chose for a repository. It outlives its snapshots.
type RepoOptions struct {
	SCIP      Choice
	Languages []string // limits SCIP to these
	Scheme    string   // the Xcode scheme
	Semantic  Choice
	// SemanticInclude names generated or oversized files to embed all the same.
	SemanticInclude []string
}

// Choice is a switch that the user may not have touched.
type Choice uint8

// The positions of a Choice.
const (
	Unset Choice = iota
	On
	Off
)

// Run is how the last attempt to index a repository ended.
type Run struct {
	At       time.Time
	Outcome  string
	Reason   string
	Recovery string
}

// The outcomes of a Run.
const (
	RunSucceeded = "success"
	RunDegraded  = "degraded"
	RunFailed    = "failed"
	// RunAdopted stands until the first run, in a repository that the Python jarvis had indexed.
	RunAdopted = "adopted"
)

// MaxSlug is the greatest length of a slug, which names a folder.
const MaxSlug = 100

var outsideSlug = regexp.MustCompile(`[^a-z0-9._-]+`)

// Slugs returns the slugs that a root may take, best first: its folder's name,
// then that name with a suffix that depends on the whole path.
func Slugs(root string) []string {
	name := SlugOf(path.Base(root))
	name = name[:min(len(name), MaxSlug-len("-12345678"))]
	if CheckSlug(name) != nil {
		name = "repo"
	}
	suffix := fmt.Sprintf("%08x", uint32(KeyOf("root", root)))
	return []string{name, name + "-" + suffix[:4], name + "-" + suffix}
}

// SlugOf spells a name with the characters of a slug: "My Shop (2)" is my-shop-2.
func SlugOf(name string) string {
	return strings.Trim(outsideSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
}

// CheckSlug returns an Invalid error for what cannot be a slug.
func CheckSlug(slug string) error {
	switch {
	case strings.Trim(slug, ".") == "" || len(slug) > MaxSlug || outsideSlug.MatchString(slug):
		return Errorf(Invalid, "%q is no slug: use up to %d of the characters a-z, 0-9, '.', '_' and '-'", slug, MaxSlug)
	case strings.HasPrefix(slug, "registry.db"):
		return Errorf(Invalid, "the slug %q is the name of jarvis's own registry: choose another", slug)
	}
	return nil
}
