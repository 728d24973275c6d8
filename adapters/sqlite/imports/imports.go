// Package imports reads and writes the archive in which a repository's imported SCIP data is kept.
//
// The archive is a zip file. Its entry "manifest.json" holds the format's version, the
// runs and the list of files, and entry "<n>.json" the bindings of the n-th file. Its
// comment is a checksum of all bytes before it.
//
// The format shares nothing with that of the layers, and stores no number that
// another package defines. Every later version of jarvis has to read it.
package imports

import (
	"archive/zip"
	"compress/flate"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"

	"jarvis/domain"
)

const (
	version      = 1
	manifestName = "manifest.json"
	checksumSize = 8 // in hexadecimal digits
)

var (
	// ErrNewer says that a later jarvis wrote the archive.
	ErrNewer    = errors.New("it was written by a newer jarvis")
	errChecksum = errors.New("it fails its checksum")
)

// roles gives each role its number in the archive.
var roles = []domain.Role{domain.RoleReference, domain.RoleCall, domain.RoleImport, domain.RoleBase, domain.RoleDefinition}

type manifest struct {
	Version int    `json:"version"`
	Runs    []run  `json:"runs"`
	Files   []file `json:"files"`
}

type run struct {
	Indexer   string   `json:"indexer"`
	Languages []string `json:"languages"`
	Files     int      `json:"files"`
	Problem   string   `json:"problem"`
	Recovery  string   `json:"recovery"`
}

type file struct {
	Path      string `json:"path"`
	Hash      string `json:"hash"`
	Extractor string `json:"extractor"`
}

// document holds the bindings of one file. Each is its start and end in bytes, its SCIP
// symbol and its target as indexes into Names, its role, and the digest of the resolver's answer.
type document struct {
	Names    []string    `json:"names"`
	Bindings [][6]uint32 `json:"bindings"`
}

func entryName(n int) string { return fmt.Sprintf("%d.json", n) }

// Write fills an empty file with an archive.
func Write(to *os.File, imports *domain.Imports) error {
	archive := zip.NewWriter(to)
	deflater, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for an unknown level
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		deflater.Reset(w)
		return deflater, nil
	})
	m := manifest{Version: version}
	for _, r := range imports.Runs {
		m.Runs = append(m.Runs, run{r.Indexer, r.Languages, r.Files, r.Problem, r.Recovery})
	}
	for n, path := range slices.Sorted(maps.Keys(imports.Files)) {
		f := imports.Files[path]
		m.Files = append(m.Files, file{path, hex.EncodeToString(f.Hash[:]), f.Extractor})
		overlay, err := f.Overlay()
		if err != nil {
			return err
		}
		if err := writeEntry(archive, entryName(n), documentOf(overlay)); err != nil {
			return err
		}
	}
	room := string(make([]byte, checksumSize))
	if err := errors.Join(writeEntry(archive, manifestName, m), archive.SetComment(room), archive.Close()); err != nil {
		return err
	}
	sum, at, err := checksum(to)
	if err == nil {
		_, err = to.WriteAt([]byte(sum), at)
	}
	return err
}

func writeEntry(archive *zip.Writer, name string, value any) error {
	entry, err := archive.Create(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(entry).Encode(value)
}

// checksum returns the comment that an archive should have, and its offset.
func checksum(f *os.File) (sum string, at int64, err error) {
	info, err := f.Stat()
	if err != nil {
		return "", 0, err
	}
	at, crc := max(0, info.Size()-checksumSize), crc32.NewIEEE()
	_, err = io.Copy(crc, io.NewSectionReader(f, 0, at))
	return hex.EncodeToString(crc.Sum(nil)), at, err
}

func documentOf(o *domain.Overlay) (d document) {
	indexOf := map[string]uint32{}
	name := func(s string) uint32 {
		if _, listed := indexOf[s]; !listed {
			indexOf[s], d.Names = uint32(len(d.Names)), append(d.Names, s)
		}
		return indexOf[s]
	}
	for _, b := range o.Bindings {
		role := uint32(slices.Index(roles, b.Role))
		d.Bindings = append(d.Bindings, [6]uint32{uint32(b.Span.Start), uint32(b.Span.End), name(b.Symbol), name(string(b.Target)), role, b.Answer})
	}
	return d
}

// Read checks a whole archive and returns its content. Overlays are read from the file when they are asked for.
func Read(from *os.File) (*domain.Imports, error) {
	sum, at, err := checksum(from)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(from, at+checksumSize)
	if err != nil || archive.Comment != sum {
		return nil, errChecksum
	}
	var m manifest
	if err := readEntry(archive, manifestName, &m); m.Version > version {
		return nil, ErrNewer
	} else if err != nil {
		return nil, err
	}
	imports := &domain.Imports{Files: make(map[string]domain.ImportedFile, len(m.Files))}
	for _, r := range m.Runs {
		imports.Runs = append(imports.Runs, domain.CompilerRun{
			Indexer: r.Indexer, Project: ".", Languages: r.Languages, Files: r.Files, Problem: r.Problem, Recovery: r.Recovery,
		})
	}
	for n, f := range m.Files {
		var hash domain.Hash
		digits, err := hex.DecodeString(f.Hash)
		if err != nil {
			return nil, err
		}
		copy(hash[:], digits)
		imports.Files[f.Path] = domain.ImportedFile{Hash: hash, Extractor: f.Extractor, Overlay: func() (*domain.Overlay, error) {
			var d document
			if err := readEntry(archive, entryName(n), &d); err != nil {
				return nil, err
			}
			return d.overlay(hash)
		}}
	}
	return imports, nil
}

func readEntry(archive *zip.Reader, name string, value any) error {
	entry, err := archive.Open(name)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(entry) // only a read to the end checks the entry's own checksum
	if err = errors.Join(err, entry.Close()); err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

func (d document) overlay(hash domain.Hash) (*domain.Overlay, error) {
	o := &domain.Overlay{Hash: hash}
	for _, b := range d.Bindings {
		if int(max(b[2], b[3])) >= len(d.Names) || int(b[4]) >= len(roles) {
			return nil, errors.New("a binding is malformed")
		}
		o.Bindings = append(o.Bindings, domain.CompilerBinding{
			Span:   domain.Span{Start: int32(b[0]), End: int32(b[1])},
			Symbol: d.Names[b[2]], Target: domain.SymbolID(d.Names[b[3]]), Role: roles[b[4]], Answer: b[5],
		})
	}
	return o, nil
}
