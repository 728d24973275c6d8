package index

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jarvis/domain"
	"jarvis/domain/facts"
)

func TestTheUsesOfAFileThatCannotBeResolvedStayKnownByName(t *testing.T) {
	const text = "cart.total()"
	f := &facts.File{Uses: []facts.Use{
		{Span: domain.Span{End: 4}, Line: 1, Role: domain.RoleReference},
		{Span: domain.Span{Start: 5, End: 10}, Line: 1, Role: domain.RoleCall},
		{Span: domain.Span{Start: 11, End: 99}}, // from an extractor that went wrong too
	}}
	assert.Equal(t, []domain.Ref{
		{Span: domain.Span{End: 4}, Line: 1, Name: "cart", Role: domain.RoleReference},
		{Span: domain.Span{Start: 5, End: 10}, Line: 1, Name: "total", Role: domain.RoleCall, Member: true},
	}, unbound(f, []byte(text)).Refs)
}
