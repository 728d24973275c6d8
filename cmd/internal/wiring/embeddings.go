package wiring

import (
	"cmp"
	"os"
	"strings"

	"jarvis/adapters/config"
	"jarvis/adapters/model2vec"
)

// embeddingModels follows the environment, and else the data directory's configuration as it changes.
func embeddingModels(dataDir string) *model2vec.Library {
	return model2vec.New(dataDir, func() (string, error) {
		if name := os.Getenv("JARVIS_EMBEDDING_MODEL"); name != "" {
			return name, nil
		}
		var settings struct {
			Model string `json:"embeddingModel"`
		}
		err := config.Read(dataDir, &settings)
		return settings.Model, err
	})
}

// modelInstaller downloads from the mirror, and with the token, that Hugging Face's own clients would use.
func modelInstaller(models *model2vec.Library) model2vec.Installer {
	return model2vec.Installer{Library: models, Hub: cmp.Or(os.Getenv("HF_ENDPOINT"), model2vec.Hub), Token: strings.TrimSpace(os.Getenv("HF_TOKEN"))}
}
