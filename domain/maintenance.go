package domain

// Check is what `jarvis doctor` found of one thing that jarvis relies on.
type Check struct {
	Subject string // "git", "scip-go", "model"
	Health  Health
	Detail  string // what was found: a version and a path, or the fault
	Fix     string // what to do, unless it is Sound
}

// Health is the outcome of a Check.
type Health string

// The outcomes. Only Faulty is a failure.
const (
	Sound  Health = "ok"
	Absent Health = "absent" // an optional part that is not installed or not set up
	Weak   Health = "warning"
	Faulty Health = "failed"
)

// Part is something that `jarvis setup` can be asked for.
type Part struct {
	Name string // "scip-go", "model"
	// Languages are further words that choose it.
	Languages []string
	// Wanted is set when the repository can use it, so that a bare `jarvis setup` installs it.
	Wanted bool
	// Manual, if set, says how to get a part that jarvis cannot install.
	Manual string
}
