package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyCommitsAboutSourceThatStillExistsAreAsked(t *testing.T) {
	log := "\x00Round the total down\n\ncart.go\ncart_test.go\nREADME.md\n" + "\x00Bump the version again\n\ncart.go\n" +
		"\x00Explain the total better\n\nREADME.md\n" + "\x00Open the till sooner\n\ngone.go\n" + "\x00Tidy\n\ncart.go\n"
	assert.Equal(t, []rankedQuery{{"Round the total down", []string{"cart.go"}}}, subjectsOf(log, func(file string) bool { return file != "gone.go" }))
}
