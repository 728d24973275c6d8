package wiring

import (
	"go.uber.org/fx"

	"jarvis/adapters/clients"
	"jarvis/adapters/config"
	"jarvis/adapters/model2vec"
	"jarvis/adapters/scipindexers"
	"jarvis/adapters/workspace"
	"jarvis/app/maintenance"
	"jarvis/ports"
)

// maintenanceModule lists what `jarvis setup` installs and what `jarvis doctor` checks, in their order.
func maintenanceModule(dataDir string) fx.Option {
	return fx.Provide(
		func(models *model2vec.Library) []ports.Installer {
			return []ports.Installer{
				scipindexers.New(dataDir),
				modelInstaller(models),
			}
		},
		func(models *model2vec.Library) []ports.Examiner {
			return []ports.Examiner{
				workspace.New(dataDir),
				config.Examiner{DataDir: dataDir},
				scipindexers.New(dataDir),
				modelInstaller(models),
				remoteZoekt(dataDir),
				clients.Local(dataDir),
			}
		},
		func() *clients.Machine { return clients.Local(dataDir) },
		maintenance.NewSetup,
		maintenance.NewDoctor,
	)
}
