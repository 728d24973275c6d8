package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/framework"
	"jarvis/domain/ignore"
)

// configNames are the places of a tree's configuration. The first that exists counts.
var configNames = []string{framework.ConfigFile, ".larkx/config.json"}

type config struct {
	exclude, include ignore.List
	larkx            larkxList
	encodings        *declarations
	entryPoints      []string
	hasFrameworks    bool     // they are read from the index, so the file is listed even if it is ignored
	doubts           []string // what is likely a slip, and yet no error
}

// EntryPoints implements ports.Workspace.
func (*Workspace) EntryPoints(dir string) ([]string, error) {
	c, err := readConfig(dir)
	return c.entryPoints, err
}

func readConfig(dir string) (config, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return config{}, domain.Errorf(domain.NotFound, "cannot open the checkout: %w", err)
	}
	c, err := loadConfig(root, new(probes))
	return c, errors.Join(err, root.Close())
}

// loadConfig fails on a file that it cannot read, since going on would index what the user meant to keep out.
func loadConfig(root *os.Root, basis *probes) (config, error) {
	for _, name := range configNames {
		path := filepath.Join(root.Name(), name)
		_, err := root.Stat(name) // refuses a link that leaves the tree
		if err != nil && !gone(err) {
			return config{}, unreadableConfig(path, err)
		}
		p, raw, err := newProbe(path)
		if *basis = append(*basis, p); err != nil {
			return config{}, unreadableConfig(path, err)
		}
		if raw != nil {
			c, err := parseConfig(root.Name(), name, raw)
			return c, unreadableConfig(path, err)
		}
	}
	return config{}, nil
}

func unreadableConfig(path string, cause error) error {
	if cause == nil {
		return nil
	}
	return domain.Errorf(domain.Invalid, `cannot read %s: %w; correct it or remove it. It looks like {"exclude": ["gen/"], "include": []}`, path, cause)
}

func parseConfig(root, name string, raw []byte) (config, error) {
	var lists struct {
		Exclude     []string            `json:"exclude"`
		Include     []string            `json:"include"`
		EntryPoints []string            `json:"entryPoints"`
		Encodings   map[string][]string `json:"encodings"`
		Frameworks  json.RawMessage     `json:"frameworks"`
	}
	if err := textfile.Settings(raw, &lists); err != nil {
		return config{}, err
	}
	parse := func(typed []string) ignore.List {
		return ignore.Parse(strings.Join(patterns(root, typed), "\n"), norm.NFC.String)
	}
	encodings, err := parseEncodings(root, lists.Encodings)
	c := config{include: parse(lists.Include), encodings: encodings}
	if name == configNames[0] {
		c.exclude, c.entryPoints, c.doubts = parse(lists.Exclude), patterns(root, lists.EntryPoints), unknownKeys(raw)
		if c.hasFrameworks = lists.Frameworks != nil; c.hasFrameworks && err == nil {
			_, err = framework.Parse(lists.Frameworks, convention.Families())
		}
	} else {
		c.larkx, c.doubts = parseLarkxList(lists.Exclude)
		c.entryPoints = larkxEntryPoints(lists.EntryPoints)
	}
	return c, err
}

// unknownKeys are no error, so that a later version can add keys.
func unknownKeys(raw []byte) (doubts []string) {
	var all map[string]any
	_ = textfile.Settings(raw, &all) // it has been read as an object before
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if !slices.Contains([]string{"exclude", "include", "entrypoints", "encodings", "frameworks", "$schema", "//"}, strings.ToLower(key)) {
			doubts = append(doubts, fmt.Sprintf(`%q in %s has no effect: its keys are "exclude", "include", "entryPoints", "encodings" and "frameworks"`, domain.Clip(key, 100), configNames[0]))
		}
	}
	return doubts
}

// separator is a backslash before what needs no escape.
var separator = regexp.MustCompile(`\\([\pL\pN_.]|\*\*|\*\.|$)`)

// patterns reads paths as they are typed, which would match nothing in git: absolute, after "./", or with backslashes.
func patterns(root string, typed []string) (lines []string) {
	for _, line := range typed {
		line, negated := strings.CutPrefix(separator.ReplaceAllString(strings.TrimLeft(line, " "), "/$1"), "!")
		for _, start := range []string{slashed(root), "./"} {
			if rest, found := strings.CutPrefix(line, start); found {
				line = "/" + rest
			}
		}
		if negated {
			line = "!" + line
		}
		lines = append(lines, line)
	}
	return lines
}
