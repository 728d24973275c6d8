package repos

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/app/index"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/ports"
)

// Status describes a repository, found as Read finds it. It starts no indexing.
func (r *Service) Status(ctx context.Context, name string) (*Status, error) {
	repo, err := r.locate(ctx, name)
	if err != nil {
		return nil, err
	}
	return r.status(ctx, repo, true)
}

// List describes all repositories, sorted by slug, without a look at their files.
func (r *Service) List(ctx context.Context) ([]*Status, error) {
	all, err := r.registry.All(ctx)
	if err != nil {
		return nil, err
	}
	statuses := make([]*Status, len(all))
	for i, repo := range all {
		if statuses[i], err = r.status(ctx, repo, false); err != nil {
			return nil, err
		}
	}
	return statuses, nil
}

func (r *Service) status(ctx context.Context, repo domain.Repo, check bool) (*Status, error) {
	if repo.Slug == "" {
		return absent(repo, StateNone, "not indexed yet: any question or `jarvis index` indexes it"), nil
	}
	progress, building := r.underWay(repo)
	if check && !building {
		r.verifyForStatus(ctx, repo.Slug)
	}
	snap, err := r.indexer.Open(repo.Slug)
	var s *Status
	switch {
	case err == nil:
		defer closeRead(snap)
		s = r.inspect(ctx, repo, snap, check)
	case domain.CodeOf(err) != domain.NotIndexed:
		return nil, err
	case progress != nil:
		s = absent(repo, StateIndexing, "the first index is being built")
	case repo.LastRun.Outcome == domain.RunAdopted:
		s = absent(repo, StateNone, "adopted from the Python jarvis: any question or `jarvis index` indexes it")
	case repo.LastRun.Outcome == domain.RunFailed:
		s = absent(repo, StateFailed, repo.LastRun.Reason)
	default:
		s = absent(repo, StateFailed, err.Error())
		s.LastRun = domain.Run{Outcome: domain.RunFailed, Reason: err.Error(), Recovery: retry(repo.Root)}
	}
	s.Damaged = errors.Is(err, domain.ErrDamaged)
	if building || s.State == StateIndexing {
		s.State, s.Indexing = StateIndexing, progress
	} else if progress != nil && progress.Stage != index.Scanning {
		s.Indexing = progress
	}
	return s, nil
}

// underWay returns the progress of this process's or another's work, or nil.
// Neither a look for changes nor a rerun of indexers is building: nobody should wait for those.
func (r *Service) underWay(repo domain.Repo) (progress *index.Progress, building bool) {
	if c := r.opened(repo); c != nil {
		if own, ok := c.progress(); ok {
			return &own, own.Stage != index.Scanning || c.requested.Load() != nil
		}
		if meter := c.rerun.Load(); meter != nil {
			return new(meter.Progress()), false
		}
	}
	if r.store.Locked(repo.Slug) {
		return &index.Progress{Stage: index.Waiting}, true
	}
	return nil, false
}

func absent(repo domain.Repo, state State, reason string) *Status {
	none := Capability{Reason: reason}
	return &Status{
		Repo: repo, State: state, LastRun: repo.LastRun,
		Capabilities: Capabilities{Navigation: none, Search: none, Semantic: none},
		Freshness:    freshness(domain.Publication{}, domain.Unchecked, 0),
	}
}

// inspect describes a snapshot and, with check, compares it with the working tree.
func (r *Service) inspect(ctx context.Context, repo domain.Repo, snap ports.Snapshot, check bool) *Status {
	var (
		listing *domain.Listing
		err     error
	)
	switch {
	case r.gone(repo.Root):
		listing, err = &domain.Listing{}, errGone(identity{repo.Slug, repo.Root})
	case check:
		listing, err = r.scanOnce(ctx, repo)
	}
	s := r.describe(ctx, repo, snap, listing)
	if err != nil {
		s.State, s.Note = StateFailed, err.Error()
	}
	return s
}

// scanOnce scans a checkout without starting to follow it. A server that is kept waiting gets no listing.
func (r *Service) scanOnce(ctx context.Context, repo domain.Repo) (*domain.Listing, error) {
	if r.settings.Server {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.settings.StaleAfter)
		defer cancel()
	}
	var tree ports.Tree
	if c := r.opened(repo); c != nil {
		tree = c.tree
	} else {
		own, err := r.workspace.Open(repo.Slug, repo.Root)
		if err != nil {
			return nil, err
		}
		defer func() { _ = own.Close() }() // it holds only a cache of file times
		tree = own
	}
	listing, err := tree.Scan(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, nil
	}
	return listing, err
}

// describe gives the status of a snapshot beside a listing, which may be nil.
func (r *Service) describe(ctx context.Context, repo domain.Repo, snap ports.Snapshot, listing *domain.Listing) *Status {
	publication, files, plan := snap.Publication(), snap.Files(), r.indexer.Plan(ctx, repo.Root, snap, repo.Options)
	s := &Status{
		Repo: repo, Indexed: true, State: StateIndexed, LastRun: repo.LastRun,
		Languages: languages(files), Skipped: Skips(snap), Compilers: r.indexer.Runs(repo.Slug, snap),
		Missing: plan.Missing, Withheld: plan.Withheld,
		Search:    Coverage{Expected: len(files), Indexed: len(files)},
		Freshness: freshness(publication, domain.Unchecked, 0),
		Layers:    len(snap.Layers()),
	}
	s.Manifests, _ = packages.Faults(snap) // damage shows when the snapshot is next opened
	for _, layer := range snap.Layers() {
		s.Bytes += layer.Bytes
	}
	if listing != nil {
		s.compare(files, listing)
	}
	for _, skip := range s.Skipped {
		switch {
		case skip.Reason == domain.SkipTooVaried:
			s.Search.Indexed--
		case skip.MakesPartial():
			s.Search.Expected++
		}
	}
	if hidden := domain.Hidden(s.Skipped).Where(func(k domain.Skip) bool { return k.HidesCode() || k.Reason == domain.SkipUndecodable }); len(hidden) > 0 {
		s.Note = strings.TrimPrefix(s.Note+"; not fully read: "+hidden.String(), "; ")
	}
	s.Search.Complete = s.Search.Indexed == s.Search.Expected
	if _, failed := firstFailure(s.Compilers); failed {
		s.State = StateDegraded
	} else if !s.Search.Complete {
		s.State = StatePartial
	}
	for i := range files {
		if files[i].Language != "" && files[i].Problems > 0 && !files[i].TooDense {
			s.Unparsed = append(s.Unparsed, files[i].Path)
		}
	}
	works := Capability{Available: true}
	s.Capabilities = Capabilities{Navigation: works, Search: works, Semantic: r.semantic(repo, files)}
	switch {
	case len(files) == 0:
		empty := Capability{Reason: WhyEmpty(repo)}
		s.Capabilities = Capabilities{Navigation: empty, Search: empty, Semantic: empty}
	case len(s.Languages) == 0:
		s.Capabilities.Navigation = Capability{Reason: "no file is in a language that jarvis parses; search still works"}
	}
	return s
}

// Skips returns the files that a snapshot holds but cannot search or parse, and then those that it leaves out.
func Skips(snap ports.Snapshot) (skips []domain.Skip) {
	files := snap.Files()
	for i := range files {
		if files[i].Unsearchable {
			skips = append(skips, domain.Skip{Path: files[i].Path, Reason: domain.SkipTooVaried})
		}
		if files[i].TooDense {
			skips = append(skips, domain.Skip{Path: files[i].Path, Reason: domain.SkipTooDense})
		}
	}
	return slices.DeleteFunc(append(skips, snap.Publication().Skipped...), domain.Skip.IsByRule)
}

// WhyEmpty explains an index that holds no file.
func WhyEmpty(repo domain.Repo) string {
	return repo.Root + " has no file to index: it is empty, or all in it is ignored or skipped (`jarvis doctor PATH` says why)"
}

func (s *Status) compare(files []domain.File, listing *domain.Listing) {
	changes := domain.Diff(files, listing.Entries)
	s.Search = Coverage{Expected: len(listing.Entries), Indexed: len(files) - len(changes.Removed)}
	s.Freshness.State, s.Freshness.PendingFiles, s.Note = domain.Fresh, changes.Count(), listing.Note
	if changes.Count() > 0 {
		s.Freshness.State = domain.Stale
	}
}

// languages counts files by language, most lines first.
func languages(files []domain.File) []Language {
	var counts []Language
	for _, file := range files {
		if file.Language == "" {
			continue
		}
		i := slices.IndexFunc(counts, func(l Language) bool { return l.Name == file.Language })
		if i < 0 {
			i, counts = len(counts), append(counts, Language{Name: file.Language})
		}
		l := &counts[i]
		l.Files++
		l.Lines += int(file.Lines)
		if file.Problems > 0 {
			l.ParseErrors++
		}
		if file.Compiled {
			l.Compiled++
		}
	}
	slices.SortFunc(counts, func(a, b Language) int { return cmp.Or(cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Name, b.Name)) })
	return counts
}
