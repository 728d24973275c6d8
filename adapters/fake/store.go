package fake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"jarvis/domain"
	"jarvis/domain/stack"
	"jarvis/ports"
)

// Store is a ports.Store in memory. Several users of one Store stand for
// several processes on one data directory.
type Store struct {
	chores sync.Map

	mu         sync.Mutex
	repos      map[string]*storedRepo
	lastID     domain.LayerID
	held       int
	publishErr error
}

type storedRepo struct {
	writer      chan struct{} // holds a value while the lock is taken
	layers      map[domain.LayerID]*storedLayer
	leases      map[domain.LayerID]int
	live        []domain.LayerID // nil when nothing is published
	publication domain.Publication
	imports     *domain.Imports
}

// NewStore returns an empty store.
func NewStore() *Store { return &Store{repos: map[string]*storedRepo{}} }

// Held counts the snapshots and drafts that have not been closed.
func (s *Store) Held() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held
}

// FailPublish makes every Publish fail with err, as on a full disk, until it is called with nil.
func (s *Store) FailPublish(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publishErr = err
}

// Damage spoils the rows of the live snapshot. As with a file on disk, Open
// succeeds until a read has met the damage.
func (s *Store) Damage(slug string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	repo := s.repo(slug)
	for _, id := range repo.live {
		repo.layers[id].damaged.Store(true)
	}
}

// Open implements ports.Store.
func (s *Store) Open(slug string) (ports.Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	repo := s.repo(slug)
	if repo.live == nil {
		return nil, domain.Errorf(domain.NotIndexed, "%s has no index: run `jarvis index`", slug)
	}
	snap := &storedSnapshot{publication: repo.publication}
	for _, id := range repo.live {
		layer := repo.layers[id]
		if layer.noticed.Load() {
			return nil, errLayerDamaged
		}
		snap.push(layer)
		snap.described = append(snap.described, layer.describe(id))
	}
	snap.release = s.lease(repo, repo.live)
	return snap, nil
}

// Draft implements ports.Store.
func (s *Store) Draft(slug string, base ports.Snapshot) (ports.Draft, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	repo := s.repo(slug)
	d := &storedDraft{store: s, repo: repo, id: s.lastID}
	if base != nil {
		under, ok := base.(*storedSnapshot)
		if !ok {
			return nil, errForeignSnapshot
		}
		for _, layer := range under.layers {
			d.push(layer)
		}
	}
	d.top = &storedLayer{
		pathPrefix: fmt.Sprintf("/fake/%s/index-%d", slug, d.id),
		table:      stack.NewTable(nil),
		partsByKey: map[domain.Key][]stack.Part{},
	}
	d.push(d.top)
	d.release = s.lease(repo, []domain.LayerID{d.id})
	return d, nil
}

// Lock implements ports.Store.
func (s *Store) Lock(ctx context.Context, slug string) (ports.Publisher, error) {
	s.mu.Lock()
	repo := s.repo(slug)
	s.mu.Unlock()
	select {
	case repo.writer <- struct{}{}: // a free lock is taken even when ctx has ended
	default:
		select {
		case repo.writer <- struct{}{}:
		case <-ctx.Done():
			return nil, domain.Errorf(domain.Indexing, "another process is writing the index of %s: %w", slug, ctx.Err())
		}
	}
	return &storedPublisher{store: s, repo: repo}, nil
}

// Imports implements ports.Store.
func (s *Store) Imports(slug string) (*domain.Imports, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.repo(slug).imports, nil
}

// Locked implements ports.Store.
func (s *Store) Locked(slug string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.repo(slug).writer) > 0
}

// Reserve implements ports.Store.
func (s *Store) Reserve(chore string) (release func(), ok bool) {
	if _, taken := s.chores.LoadOrStore(chore, true); taken {
		return nil, false
	}
	return sync.OnceFunc(func() { s.chores.Delete(chore) }), true
}

func (s *Store) repo(slug string) *storedRepo {
	if s.repos[slug] == nil {
		s.repos[slug] = &storedRepo{
			writer: make(chan struct{}, 1),
			layers: map[domain.LayerID]*storedLayer{},
			leases: map[domain.LayerID]int{},
		}
	}
	return s.repos[slug]
}

// lease keeps layers until the result is called. The caller holds s.mu.
func (s *Store) lease(repo *storedRepo, ids []domain.LayerID) func() {
	s.held++
	for _, id := range ids {
		repo.leases[id]++
	}
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.held--
		for _, id := range ids {
			repo.leases[id]--
		}
		repo.sweep()
	})
}

func (r *storedRepo) sweep() {
	for id := range r.layers {
		if r.leases[id] == 0 && !slices.Contains(r.live, id) {
			delete(r.layers, id)
			delete(r.leases, id)
		}
	}
}

var errForeignSnapshot = errors.New("the snapshot is not one that this store opened")

type storedPublisher struct {
	store    *Store
	repo     *storedRepo
	adopted  []domain.LayerID
	unlocked bool
}

// locked runs change while the right to publish is held.
func (p *storedPublisher) locked(change func() error) error {
	p.store.mu.Lock()
	defer p.store.mu.Unlock()
	if p.unlocked {
		return errors.New("the writer's lock has been given up")
	}
	return change()
}

func (p *storedPublisher) Publish(layers []domain.LayerID, publication domain.Publication) error {
	return p.locked(func() error {
		if p.store.publishErr != nil {
			return p.store.publishErr
		}
		if len(layers) == 0 {
			return errors.New("a snapshot needs a layer")
		}
		for _, id := range layers {
			if p.repo.layers[id] == nil {
				return fmt.Errorf("layer %d is not sealed, or is gone", id)
			}
		}
		p.repo.live, p.repo.publication = slices.Clone(layers), publication
		p.repo.sweep()
		return nil
	})
}

func (p *storedPublisher) Adopt(from ports.Snapshot) (ids []domain.LayerID, err error) {
	snap, ok := from.(*storedSnapshot)
	if !ok {
		return nil, errForeignSnapshot
	}
	err = p.locked(func() error {
		for _, layer := range snap.layers {
			p.store.lastID++
			id := p.store.lastID
			p.repo.layers[id] = layer // with its path prefix, where the fake text index finds it
			p.repo.leases[id]++
			p.adopted = append(p.adopted, id)
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}

func (p *storedPublisher) PutImports(imports *domain.Imports) error {
	return p.locked(func() error {
		p.repo.imports = imports
		return nil
	})
}

func (p *storedPublisher) Erase() error {
	return p.locked(func() error {
		p.repo.live, p.repo.publication, p.repo.imports = nil, domain.Publication{}, nil
		p.repo.sweep()
		return nil
	})
}

func (p *storedPublisher) Unlock() error {
	p.store.mu.Lock()
	defer p.store.mu.Unlock()
	if p.unlocked {
		return nil
	}
	p.unlocked = true
	for _, id := range p.adopted {
		p.repo.leases[id]--
	}
	p.repo.sweep()
	<-p.repo.writer
	return nil
}
