package fragment_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain/fragment"
)

func TestDocSummary(t *testing.T) {
	for doc, want := range map[string]string{
		"":                                       "",
		"Utilities.":                             "Utilities.",
		"Package cart sums\nprices. It is fast.": "Package cart sums prices.",
		"Reads v1.2 files, e.g. go.mod. More.":   "Reads v1.2 files, e.g. go.mod.",
		"shop.cart\n~~~~~~~~~\n\nHolds items.\n\n:copyright: 2020": "Holds items.",
		"@fileoverview Wraps {@link Cart} for [the UI](ui.md).":    "Wraps Cart for the UI.",
		"# Cart\n\nHolds items.":                                   "Holds items.",
		"Checks the licence of a dependency.":                      "Checks the licence of a dependency.",
		"Copyright 2020 Shop.\nAll of it.\n\nHolds items.":         "Holds items.",
		"SPDX-License-Identifier: MIT":                             "",
		"@license\nCopyright Shop LLC":                             "",
		"Licensed under the Shop License, Version 2.\n\nhttp://x.test/LICENSE\n\nUnless required by applicable law, it is so.": "",
	} {
		assert.Equal(t, want, fragment.DocSummary(doc), doc)
	}
}
