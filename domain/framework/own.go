package framework

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// ConfigFile is the file, at a repository's root, that may hold a team's own frameworks under ConfigKey.
const (
	ConfigFile = ".jarvis.json"
	ConfigKey  = "frameworks"
)

// Parse reads a team's own frameworks from a JSON list. Each has the fields of Framework and Row, with a
// "language" for its Family; families gives the family of each language. The error names the first fault.
func Parse(text []byte, families map[string]string) ([]Framework, error) {
	var listed []map[string]json.RawMessage
	if json.Unmarshal(text, &listed) != nil {
		return nil, fmt.Errorf("%q must be a list of objects", ConfigKey)
	}
	frameworks := make([]Framework, len(listed))
	for i, fields := range listed {
		if err := frameworks[i].parse(fields, families); err != nil {
			return nil, fmt.Errorf("framework %d: %w", i+1, err)
		}
	}
	_, err := Compile(frameworks)
	return frameworks, err
}

func (f *Framework) parse(fields map[string]json.RawMessage, families map[string]string) error {
	var (
		language string
		rows     []map[string]json.RawMessage
	)
	targets := fieldsOf(f)
	delete(targets, "family")
	targets["language"], targets["rows"] = &language, &rows
	if err := fill(targets, fields); err != nil {
		return err
	}
	switch f.Family = families[strings.ToLower(language)]; {
	case f.Name == "" || len(rows) == 0:
		return errors.New(`it needs a "name" and "rows"`)
	case f.Family == "":
		return fmt.Errorf("its language, %q, is none of %s", language, namesOf(families))
	}
	f.Rows = make([]Row, len(rows))
	for n, row := range rows {
		if err := fill(fieldsOf(&f.Rows[n]), row); err != nil {
			return fmt.Errorf("row %d of %q: %w", n+1, f.Name, err)
		}
	}
	return nil
}

// fieldsOf returns the address of each field of a struct, by its name in JSON.
func fieldsOf(pointer any) map[string]any {
	v, fields := reflect.ValueOf(pointer).Elem(), map[string]any{}
	for i := range v.NumField() {
		name := v.Type().Field(i).Name
		fields[strings.ToLower(name[:1])+name[1:]] = v.Field(i).Addr().Interface()
	}
	return fields
}

var expected = map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list of objects", reflect.Map: "an object of strings"}

func fill(targets map[string]any, fields map[string]json.RawMessage) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		target, known := targets[name]
		if !known {
			return fmt.Errorf("the field %q is none of %s", name, namesOf(targets))
		}
		if json.Unmarshal(fields[name], target) != nil {
			return fmt.Errorf("%q must be %s", name, expected[reflect.TypeOf(target).Elem().Kind()])
		}
	}
	return nil
}

func namesOf[V any](m map[string]V) string { return strings.Join(slices.Sorted(maps.Keys(m)), ", ") }

// With returns a family's table with more frameworks, whose rows come first. The table may be nil.
func (t *Table) With(family string, more []Framework) (*Table, error) {
	more = slices.DeleteFunc(slices.Clone(more), func(f Framework) bool { return f.Family != family })
	if len(more) == 0 {
		return t, nil
	}
	if t != nil {
		more = append(more, t.frameworks...)
	}
	tables, err := Compile(more)
	return tables[family], err
}
