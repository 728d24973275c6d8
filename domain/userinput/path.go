package userinput

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"jarvis/domain"
)

// Disk is what reading a path needs of the machine.
type Disk interface {
	// Absolute returns the place that a path as typed names from the working directory.
	Absolute(typed string) string
	// Canonical resolves the links in a folder's path.
	Canonical(dir string) (string, error)
	// Composed gives one form to the texts that differ only in how their accents are encoded.
	Composed(text string) string
}

// Root is the folder that the paths of an index are relative to.
type Root struct {
	Dir  string // absolute, with links resolved
	Disk Disk   // if nil, paths are read by their text alone
}

var escaped = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// Slashed turns a file URL, or a path with backslashes, into a plain path.
func Slashed(typed string) string {
	typed, isURL := strings.CutPrefix(strings.TrimSpace(typed), "file://")
	if isURL {
		typed = escaped.ReplaceAllStringFunc(typed, func(escape string) string {
			c, _ := strconv.ParseUint(escape[1:], 16, 8) // two hex digits
			return string([]byte{byte(c)})
		})
	}
	return strings.ReplaceAll(typed, `\`, "/")
}

// Relative turns a path as typed into the index's form, which is "." for the root. Of
// its readings it takes the first that is one of the files or a folder above one, or
// else the likeliest. A path that leaves the root is Invalid.
func (r Root) Relative(typed string, files []domain.File) (string, error) {
	if len(typed) > MaxBytes {
		return "", domain.Errorf(domain.Invalid, "the path is over %d bytes; give one relative to %s", MaxBytes, r.Dir)
	}
	if strings.TrimSpace(typed) == "" {
		return ".", nil
	}
	readings := r.readings(typed)
	if len(readings) == 0 {
		return "", domain.Errorf(domain.Invalid,
			"%s is outside the repository at %s; give a path inside it, or name the other checkout with repo", typed, r.Dir)
	}
	for _, reading := range readings {
		if place, ok := r.spelled(reading, files); ok {
			return place, nil
		}
	}
	return readings[0], nil
}

// Files returns the files that a path as typed means: the one with that path, or else
// those whose paths end in it.
func (r Root) Files(typed string, files []domain.File) ([]string, error) {
	relative, err := r.Relative(typed, files)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(files, func(f domain.File) bool { return f.Path == relative }) {
		return []string{relative}, nil
	}
	if Slashed(typed) != relative {
		return nil, nil // "./a.py" and an absolute path say where they start
	}
	var ending []string
	suffix := "/" + r.composed(relative)
	for i := range files {
		if strings.HasSuffix(r.composed(files[i].Path), suffix) {
			ending = append(ending, files[i].Path)
		}
	}
	return ending, nil
}

// readings returns what a path is from the root and from the working directory, as far as
// that is inside the root. Answers give paths from the root, so that comes first unless "./" leads.
func (r Root) readings(typed string) (readings []string) {
	slashed := Slashed(typed)
	place := path.Clean(slashed)
	if first, _, _ := strings.Cut(place, "/"); first != "" && first != ".." && first != "~" {
		readings = append(readings, place)
	}
	if r.Disk != nil {
		place = r.Disk.Absolute(typed)
	}
	if relative, ok := r.inside(place); ok {
		readings = append(readings, relative)
	}
	if strings.HasPrefix(slashed+"/", "./") {
		slices.Reverse(readings)
	}
	return slices.Compact(readings)
}

// inside follows the links in an absolute path only until they have led into the root,
// since the index follows none there.
func (r Root) inside(place string) (string, bool) {
	if relative, ok := r.under(place); ok || r.Disk == nil {
		return relative, ok
	}
	for end := 1; end <= len(place); end++ {
		if end < len(place) && place[end] != '/' {
			continue
		}
		dir, err := r.Disk.Canonical(place[:end])
		if err != nil {
			break
		}
		if relative, ok := r.under(path.Join(dir, place[end:])); ok {
			return relative, true
		}
	}
	return "", false
}

func (r Root) under(place string) (string, bool) {
	if place == r.Dir {
		return ".", true
	}
	return strings.CutPrefix(place, strings.TrimSuffix(r.Dir, "/")+"/")
}

// spelled returns a file's or folder's path as the index has it, where its accents may be encoded otherwise.
func (r Root) spelled(place string, files []domain.File) (string, bool) {
	if place == "." || slices.ContainsFunc(files, func(f domain.File) bool { return domain.Within(f.Path, place) }) {
		return place, true
	}
	if utf8.RuneCountInString(place) == len(place) {
		return "", false
	}
	composed := r.composed(place)
	for i := range files {
		if domain.Within(r.composed(files[i].Path), composed) {
			return strings.Join(strings.Split(files[i].Path, "/")[:strings.Count(place, "/")+1], "/"), true
		}
	}
	return "", false
}

func (r Root) composed(text string) string {
	if r.Disk == nil {
		return text
	}
	return r.Disk.Composed(text)
}
