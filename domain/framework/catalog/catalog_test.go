package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/markertest"
	"jarvis/domain/framework"
	"jarvis/domain/framework/catalog"
)

func TestEveryRowCompiles(t *testing.T) {
	_, err := framework.Compile(catalog.All())
	require.NoError(t, err)
}

func TestArchives(t *testing.T) { markertest.RunApplications(t, syntax.New()) }
