package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/shapes"
	"jarvis/app/review"
)

func TestAReviewLooksAtUsesInProportionToTheRepository(t *testing.T) {
	for _, shape := range shapes.Reviewed {
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			looked := func(n int) int {
				h := harness.New(t, shape.Files(n))
				h.Folder.Commit("main")
				h.Folder.WriteAll(shape.Edit(n))
				report, err := harness.Use[*review.Reviewer](h).Review(t.Context(), "", "")
				require.NoError(t, err)
				require.NotEmpty(t, report.Changed)
				return report.Looked
			}
			small := looked(20)
			require.Positive(t, small)
			assert.LessOrEqual(t, looked(200), 12*small)
		})
	}
}
