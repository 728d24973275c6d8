package fake_test

import (
	"context"
	"errors"
	"testing"

	"jarvis/adapters/fake"
	"jarvis/domain"
	"jarvis/ports/porttest"
)

func TestCompilers(t *testing.T) {
	porttest.Compilers(t, func(_ *testing.T, behaviour porttest.Behaviour) porttest.CompilersSetup {
		var run fake.Indexer = func(ctx context.Context, _ string, _ domain.CompilerJob) ([]domain.CompilerDocument, error) {
			switch behaviour {
			case porttest.Crashes:
				return nil, errors.New("panic")
			case porttest.Hangs:
				<-ctx.Done()
			case porttest.Works:
				return porttest.CompiledDocuments(), nil
			}
			return nil, nil
		}
		if behaviour == porttest.Absent {
			run = nil
		}
		c := &fake.Compilers{}
		c.Install("scip-go", "go", run)
		c.PutFile("/index.scip", "scip-go", porttest.CompiledDocuments())
		c.PutFile("/damaged.scip", "scip-go", nil)
		return porttest.CompilersSetup{Compilers: c, Root: "/shop", File: "/index.scip", Damaged: "/damaged.scip"}
	})
}
