package maintenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

// Doctor is `jarvis doctor`.
type Doctor struct {
	repos     *repos.Service
	examiners []ports.Examiner
}

// NewDoctor returns a Doctor that reports in the order of the examiners.
func NewDoctor(r *repos.Service, examiners []ports.Examiner) *Doctor {
	return &Doctor{repos: r, examiners: examiners}
}

// Enter has the doctor work as if it were started in a repository's root.
func (d *Doctor) Enter(ctx context.Context, repo string) error {
	s, err := d.repos.Status(ctx, repo)
	if err != nil {
		return err
	}
	return d.repos.Enter(s.Repo.Root)
}

// Examine checks the machine and the current checkout. It rebuilds a damaged index, and changes nothing else.
// A fault in one check stops no other.
func (d *Doctor) Examine(ctx context.Context) ([]domain.Check, error) {
	root, files, unlisted := d.repos.Files(ctx)
	found := make([][]domain.Check, len(d.examiners))
	faults := make([]error, len(d.examiners))
	var group sync.WaitGroup
	for i, examiner := range d.examiners {
		group.Go(func() {
			faults[i] = index.Guard(func() error { found[i] = examiner.Examine(ctx, root, files); return nil })
		})
	}
	own := d.examineIndex(ctx, unlisted)
	group.Wait()
	return append(slices.Concat(found...), own...), errors.Join(append(faults, ctx.Err())...)
}

func (d *Doctor) examineIndex(ctx context.Context, err error) []domain.Check {
	one := func(health domain.Health, detail, fix string) []domain.Check {
		return []domain.Check{{Subject: "index", Health: health, Detail: detail, Fix: fix}}
	}
	var s *repos.Status
	if err == nil {
		s, err = d.repos.Status(ctx, "")
	}
	switch {
	case errors.Is(err, repos.ErrNoCheckout):
		return one(domain.Absent, "this folder is in no checkout", "run `jarvis doctor` in one to check it too")
	case err != nil:
		return one(domain.Faulty, err.Error(), "mend that, and run `jarvis doctor` again")
	case s.State == repos.StateNone:
		return one(domain.Absent, s.Repo.Root+" is not indexed yet", "the first question indexes it, as does `jarvis index`")
	case s.Damaged:
		lease, err := d.repos.Read(ctx, "")
		if err == nil {
			err = lease.Close()
		}
		if err != nil {
			return one(domain.Faulty, "the index of "+s.Repo.Slug+" is damaged, and was not rebuilt: "+err.Error(), "mend that, and run `jarvis index`")
		}
		return one(domain.Weak, "the index of "+s.Repo.Slug+" was damaged, and has been rebuilt", "if that recurs, check the disk of the data directory")
	case s.State == repos.StateFailed:
		return one(domain.Faulty, cmp.Or(s.Note, s.LastRun.Reason), cmp.Or(s.LastRun.Recovery, "run `jarvis index --force`"))
	}
	checks := one(domain.Sound, fmt.Sprintf("%s (%s) is %s", s.Repo.Slug, s.Repo.Root, s.State), "")
	for _, run := range s.Compilers {
		if run.Problem != "" {
			checks = append(checks, one(domain.Weak, run.Problem, run.Recovery)...)
		}
	}
	for _, run := range s.Withheld {
		checks = append(checks, one(domain.Absent, run.Problem, run.Recovery)...)
	}
	return checks
}

// ExaminePath says whether a file or folder is indexed and, if not, which rule left it out.
func (d *Doctor) ExaminePath(ctx context.Context, place string) (domain.Check, error) {
	s, err := d.repos.PathStatus(ctx, place)
	if err != nil {
		return domain.Check{}, err
	}
	check := domain.Check{Subject: s.Path, Health: domain.Absent}
	switch {
	case s.Omission != nil:
		check.Detail, check.Fix = "not indexed in "+s.Root+": "+s.Omission.Rule, s.Omission.Fix
	case s.Listed == 0:
		check.Detail, check.Fix = "holds no file to index", "run `jarvis doctor` on a file in it to see the rule"
	case len(s.Indexed) < s.Listed:
		check.Detail = "no rule leaves it out, but the index of " + s.Root + " lacks its present content"
		check.Fix = "the next question takes it in, as does `jarvis index`"
	case s.Indexed[0].Path == s.Path:
		check.Health, check.Detail = domain.Sound, "indexed in "+s.Root+": "+describe(s.Indexed[0])
	default:
		check.Health, check.Detail = domain.Sound, fmt.Sprintf("indexed in %s; files: %d", s.Root, s.Listed)
	}
	return check, nil
}

func describe(f domain.File) string {
	traits := []string{cmp.Or(f.Language, "text in no language that jarvis parses")}
	if f.Problems > 0 {
		traits = append(traits, "with parts that could not be parsed")
	}
	if f.Compiled {
		traits = append(traits, "with compiler data")
	}
	if f.Test {
		traits = append(traits, "a test")
	}
	return strings.Join(traits, ", ")
}
