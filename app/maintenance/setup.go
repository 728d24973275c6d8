// Package maintenance installs jarvis's optional parts and checks all that it relies on.
//
// It knows no part and no check by name. Each adapter brings its own, as a
// ports.Installer or a ports.Examiner, and the wiring lists those.
package maintenance

import (
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

// Setup is `jarvis setup`.
type Setup struct {
	repos      *repos.Service
	installers []ports.Installer
}

// NewSetup returns a Setup that installs in the order of the installers.
func NewSetup(r *repos.Service, installers []ports.Installer) *Setup {
	return &Setup{repos: r, installers: installers}
}

// Choice is a part that is to be installed.
type Choice struct {
	domain.Part
	named     bool
	installer ports.Installer
}

// Choose returns the parts that the words name, or without any, those that the current checkout can use.
func (s *Setup) Choose(ctx context.Context, words []string) ([]Choice, error) {
	var files []domain.File
	if len(words) == 0 {
		var err error
		if _, files, err = s.repos.Files(ctx); errors.Is(err, repos.ErrNoCheckout) {
			return nil, domain.Errorf(domain.Invalid, "this folder is in no checkout: run `jarvis setup` in one, or name what to install: %s", vocabulary(s.all(nil)))
		} else if err != nil {
			return nil, err
		}
	}
	all := s.all(files)
	for _, word := range words {
		known := false
		for i, c := range all {
			if strings.EqualFold(c.Name, word) || slices.Contains(c.Languages, strings.ToLower(word)) {
				all[i].named, known = true, true
			}
		}
		if !known {
			return nil, domain.Errorf(domain.Invalid, "there is nothing to install for %q: choose among %s", word, vocabulary(all))
		}
	}
	return slices.DeleteFunc(all, func(c Choice) bool { return !c.named && (len(words) > 0 || !c.Wanted) }), nil
}

func (s *Setup) all(files []domain.File) (all []Choice) {
	for _, installer := range s.installers {
		for _, part := range installer.Parts(files) {
			all = append(all, Choice{Part: part, installer: installer})
		}
	}
	return all
}

func vocabulary(all []Choice) string {
	var words []string
	for _, c := range all {
		if words = append(words, c.Languages...); len(c.Languages) == 0 {
			words = append(words, c.Name)
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), ", ")
}

// Install installs the part and says what came of it. The lack of one that jarvis
// cannot install is a failure only if it was asked for by name.
func (c Choice) Install(ctx context.Context, progress func(string)) (outcome string, err error) {
	outcome, err = c.installer.Install(ctx, c.Name, progress)
	if c.Manual != "" && !c.named && domain.CodeOf(err) == domain.NotFound {
		return "not installed; " + c.Manual, nil
	}
	return outcome, err
}
