package model2vec

import (
	"context"
	"fmt"

	"jarvis/domain"
)

// partName is what `jarvis setup` calls the model.
const partName = "model"

// Installer implements ports.Installer and ports.Examiner for a Library's model.
type Installer struct {
	Library *Library
	Hub     string
	Token   string // for a private or gated model; only Hub gets it
}

// Parts lists the model. A bare `jarvis setup` installs it only if the user has named one, or to repair it.
func (u Installer) Parts([]domain.File) []domain.Part {
	_, err := u.Library.Model()
	return []domain.Part{{Name: partName, Wanted: domain.CodeOf(err) != domain.NotFound}}
}

// Install implements ports.Installer.
func (u Installer) Install(ctx context.Context, name string, progress func(string)) (outcome string, err error) {
	if name != partName {
		return "", domain.Errorf(domain.Invalid, "there is no part %q", name)
	}
	c, err := u.Library.Choice()
	if err != nil {
		return "", err
	}
	if _, err := u.Library.Model(); err == nil {
		return c.Name + " is already installed", nil
	} else if c.isFolder() {
		return "", err
	}
	progress("downloading " + c.Name)
	if err := c.download(ctx, u.Hub, u.Token); err != nil {
		return "", err
	}
	return fmt.Sprintf("installed %s; `jarvis index` adds its vectors to a repository", c.Name), nil
}

// Examine implements ports.Examiner. Questions are answered without a model, so a fault in it is only a warning.
func (u Installer) Examine(context.Context, string, []domain.File) []domain.Check {
	check := domain.Check{Subject: "embedding model", Health: domain.Sound}
	c, _ := u.Library.Choice() // Model gives the same error
	switch _, err := u.Library.Model(); {
	case err == nil:
		check.Detail = c.Name
	case domain.CodeOf(err) == domain.NotFound:
		check.Health, check.Detail, check.Fix = domain.Absent, "none is installed, so questions are ranked by their words", "run `jarvis setup model`"
	default:
		check.Health, check.Detail, check.Fix = domain.Weak, err.Error(), "until then, questions are ranked by their words"
	}
	return []domain.Check{check}
}
