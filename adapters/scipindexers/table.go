package scipindexers

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
)

var table = []*indexer{&rustAnalyzer, &scipClang, &scipGo, &scipJava, &scipPython, &scipSwift, &scipTypeScript}

// indexer describes one program.
type indexer struct {
	name   string
	source source
	// helpers are the programs that it looks for on PATH. It needs the first.
	helpers []string
	// builds, if set, names the project's own code that it runs.
	builds string

	languages []string
	// language gives the language of a file that it covers, and "" for any other.
	language func(f domain.File) string
	// project gives the folder that a file makes a project of, and "" for any other file.
	project func(file string) string
	// needsManifest leaves out the files that no project is above. Otherwise they form a project at the root.
	needsManifest bool
	// outermost gives a file to the topmost project above it, whose build takes in the others, and not to the nearest.
	outermost bool
	// applies, if set, looks in a checkout for something that it needs and that no listing shows.
	applies func(root string) bool

	// prepare writes what the job needs into its scratch folder, and says how to call the program.
	prepare func(w workArea) (*invocation, error)
}

// named returns the indexer of a name, or nil.
func named(name string) *indexer {
	if at := slices.IndexFunc(table, func(ix *indexer) bool { return ix.name == name }); at >= 0 {
		return table[at]
	}
	return nil
}

// byExtension takes each language's extensions, with spaces between. Where the parser has named the language, that counts.
func byExtension(languages map[string]string) func(domain.File) string {
	of := map[string]string{}
	for language, extensions := range languages {
		for extension := range strings.FieldsSeq(extensions) {
			of[extension] = language
		}
	}
	return func(f domain.File) string {
		if language := of[path.Ext(f.Path)]; language != "" {
			return cmp.Or(f.Language, language)
		}
		return ""
	}
}

// manifests takes the names of the files that make their folder a project.
func manifests(names ...string) func(string) string {
	return func(file string) string {
		if slices.Contains(names, path.Base(file)) {
			return path.Dir(file)
		}
		return ""
	}
}

// jobs gives each file to a project above it.
func (ix *indexer) jobs(files []domain.File, languages []string) []domain.CompilerJob {
	var allSources []string
	projects := map[string]*domain.CompilerJob{}
	if !ix.needsManifest {
		projects["."] = &domain.CompilerJob{}
	}
	for _, f := range files {
		if dir := ix.project(f.Path); dir != "" {
			projects[dir] = &domain.CompilerJob{}
			allSources = append(allSources, f.Path)
		}
	}
	if len(projects) == 0 {
		return nil
	}
	for _, f := range files {
		language := ix.language(f)
		if language == "" {
			continue
		}
		allSources = append(allSources, f.Path)
		if job := ix.owner(projects, f.Path); job != nil && (len(languages) == 0 || slices.Contains(languages, language)) {
			job.Files = append(job.Files, f.Path)
			job.Languages = union(job.Languages, language)
		}
	}
	slices.Sort(allSources)
	var jobs []domain.CompilerJob
	for _, dir := range slices.Sorted(maps.Keys(projects)) {
		if job := projects[dir]; len(job.Files) > 0 {
			slices.Sort(job.Files)
			job.Indexer, job.Project, job.AllSources, job.Builds = ix.name, dir, allSources, ix.builds
			jobs = append(jobs, *job)
		}
	}
	return jobs
}

func (ix *indexer) owner(projects map[string]*domain.CompilerJob, file string) (job *domain.CompilerJob) {
	for dir := file; dir != "." && (job == nil || ix.outermost); {
		dir = path.Dir(dir)
		job = cmp.Or(projects[dir], job)
	}
	return job
}

// union adds words to a sorted set.
func union(set []string, words ...string) []string {
	for _, word := range words {
		if at, found := slices.BinarySearch(set, word); !found {
			set = slices.Insert(set, at, word)
		}
	}
	return set
}
