package maintenance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake"
	"jarvis/adapters/fake/harness"
	"jarvis/app/maintenance"
	"jarvis/ports"
)

func TestSetupInstallsWhatIsNamedOrElseWhatTheCheckoutCanUse(t *testing.T) {
	h, installer := harness.New(t, map[string]string{"a.go": "package a\n", "b.swift": ""}), &fake.Installer{}
	setup := maintenance.NewSetup(h.Repos, []ports.Installer{installer})
	run := func(words ...string) (said []string) {
		choices, err := setup.Choose(t.Context(), words)
		require.NoError(t, err)
		for _, choice := range choices {
			outcome, err := choice.Install(t.Context(), func(string) {})
			if err != nil {
				outcome = "error: " + err.Error()
			}
			said = append(said, choice.Name+": "+outcome)
		}
		return said
	}
	assert.Equal(t, []string{"scip-go: installed 1.0", "scip-swift: not installed; build it yourself"}, run())
	assert.Equal(t, []string{"scip-python: installed 1.0"}, run("Python", "scip-python"))
	assert.Equal(t, []string{"scip-swift: error: build it yourself"}, run("swift"))

	_, err := setup.Choose(t.Context(), []string{"go", "cobol"})
	assert.EqualError(t, err, `there is nothing to install for "cobol": choose among go, python, swift`)
}
