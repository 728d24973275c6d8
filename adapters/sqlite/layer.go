package sqlite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/jmoiron/sqlx"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
	"jarvis/domain/stack"
	"jarvis/ports"
)

// A layer's blobs are numbered so that they are written in ascending order: those
// of each part, then the buckets of the inverted index, then two that describe the layer.
const (
	textBlob = iota
	outlineBlob
	bodyBlob
	vectorsBlob
	linksBlob
	fragmentBlob
	blobsPerPart

	firstBucketID = 1 << 40
	shardingID    = 1 << 41
	rowsID        = shardingID + 1
)

func blobID(part stack.Part, kind int64) int64 { return int64(part)*blobsPerPart + kind }

const (
	selectBlob = "SELECT data FROM blobs WHERE id = ?"
	// Decoded blobs are cached, so SQLite needs to keep only the inner pages of its tree.
	readQuery       = "mode=ro&immutable=1&_pragma=cache_size(-256)"
	readConnections = 4
)

var (
	contents  atomic.Uint64
	errClosed = errors.New("the snapshot or draft is closed")
)

// layer is one layer as this process has it open, shared by every snapshot and draft that stacks it.
type layer struct {
	folder     *folder
	id         domain.LayerID
	pathPrefix string
	content    uint64 // keys the cache
	sealed     atomic.Bool
	corrupt    atomic.Bool

	// These are guarded by the folder's lock, and do not change while a snapshot has the layer.
	files     []packed.File // nil until it is published
	table     *stack.Table  // nil until it is loaded
	sharding  packed.Sharding
	described func() ports.Layer

	// These are guarded by the folder's lock.
	users   int
	lease   fileLock
	cleared map[string]int64 // by suffix, a later time of modification at which a file was still whole

	// mu is shared by reads, and is exclusive while their source changes.
	mu      sync.RWMutex
	writer  *writer // until it is sealed
	connect sync.Mutex
	db      *sqlx.DB
	query   *sqlx.Stmt
}

// addLayer makes a layer known. The caller holds f.mu.
func (f *folder) addLayer(id domain.LayerID) *layer {
	l := &layer{folder: f, id: id, pathPrefix: f.pathPrefix(id), content: contents.Add(1)}
	l.described = sync.OnceValue(func() ports.Layer {
		described := ports.Layer{ID: id, PathPrefix: l.pathPrefix}
		for _, file := range l.files {
			described.Bytes += file.Size
		}
		described.Sources, described.Linked, described.Deleted = l.table.Paths()
		return described
	})
	f.layers[id] = l
	return l
}

// load reads the file table, unless it is in memory.
func (l *layer) load() (err error) {
	if l.table != nil {
		return nil
	}
	if l.sharding, _, err = read(l, shardingID, packed.Shardings.Unpack); err != nil {
		return err
	}
	rows, _, err := read(l, rowsID, packed.Rows.Unpack)
	if err == nil {
		l.table = stack.NewTable(rows)
	}
	return err
}

// explain gives a failure to read the layer its code. Damage is remembered.
func (l *layer) explain(err error) error {
	switch {
	case errors.Is(err, errClosed):
		return err
	case isDamage(err):
		l.markCorrupt(databaseSuffix)
	case !errors.Is(err, fs.ErrNotExist):
		return unusable(l.folder.dir, err)
	}
	return l.folder.damaged(filepath.Base(l.pathPrefix), err)
}

// decoder is the form of a packed.Codec's Unpack.
type decoder[T any] func(id int64, blob []byte) (value T, size int, err error)

func unwrapBytes(id int64, blob []byte) ([]byte, int, error) {
	raw, err := packed.Unwrap(id, blob)
	return raw, len(raw), err
}

// read fetches and decodes a blob.
func read[T any](l *layer, id int64, decode decoder[T]) (value T, size int, err error) {
	blob, err := l.blob(id)
	if err == nil {
		value, size, err = decode(id, blob)
	}
	if err != nil {
		return value, 0, l.explain(err)
	}
	return value, size, nil
}

// readCached is read through the cache.
func readCached[T any](l *layer, id int64, decode decoder[T]) (T, error) {
	key := cacheKey{l.content, id}
	if value, ok := l.folder.cache.get(key); ok {
		return value.(T), nil
	}
	value, size, err := read(l, id, decode)
	if err == nil {
		l.folder.cache.put(key, value, size)
	}
	return value, err
}

func (l *layer) blob(id int64) (blob []byte, err error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.writer != nil {
		return l.writer.blob(id)
	}
	query, err := l.connected()
	if err == nil {
		err = query.QueryRow(id).Scan(&blob)
	}
	if err != nil {
		if _, gone := os.Stat(l.pathPrefix + databaseSuffix); gone != nil {
			return nil, gone
		}
	}
	return blob, err
}

// connected returns the statement that reads a sealed layer. Its pool opens the
// file by path whenever it needs to, which is safe only under a lease.
func (l *layer) connected() (*sqlx.Stmt, error) {
	l.connect.Lock()
	defer l.connect.Unlock()
	if l.query != nil {
		return l.query, nil
	}
	if !l.sealed.Load() {
		return nil, errClosed
	}
	db, err := openDatabase(l.pathPrefix+databaseSuffix, readQuery, readConnections)
	if err != nil {
		return nil, err
	}
	query, err := db.Preparex(selectBlob)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	l.db, l.query = db, query
	return query, nil
}

// disconnect closes the layer's file, and gives up a write that was not sealed.
func (l *layer) disconnect() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.writer != nil {
		_ = l.writer.close()
	}
	if l.db != nil {
		_ = l.db.Close()
	}
	l.writer, l.db, l.query = nil, nil, nil
}

// parts returns the parts that hold any of the keys, hidden ones included.
func (l *layer) parts(keys []domain.Key) ([]stack.Part, error) {
	if parts, drafting := l.draftedParts(keys); drafting {
		return parts, nil
	}
	var parts []stack.Part
	for _, key := range keys {
		bucket, err := readCached(l, firstBucketID+l.sharding.Bucket(key), unwrapBytes)
		if err != nil {
			return nil, err
		}
		if parts, err = packed.Bucket(bucket).Append(parts, key); err != nil {
			return nil, l.explain(err)
		}
	}
	return parts, nil
}

func (l *layer) draftedParts(keys []domain.Key) (parts []stack.Part, drafting bool) {
	if l.sealed.Load() {
		return nil, false
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.writer == nil {
		return nil, false
	}
	return l.writer.parts(keys), true
}
