package domain

import (
	"errors"
	"fmt"
)

// Code is the class of an error, as clients see it.
type Code string

// The error codes.
const (
	NotFound    Code = "not_found"
	Ambiguous   Code = "ambiguous"
	NotIndexed  Code = "not_indexed"
	Indexing    Code = "indexing"
	Invalid     Code = "invalid"
	Unavailable Code = "unavailable"
	Internal    Code = "internal"
)

// ErrDamaged is in the chain of a NotIndexed error whose cause is damage to a stored snapshot.
var ErrDamaged = errors.New("damaged")

// Error is a failure that a user can act on. Its message names the cause and
// the next step.
type Error struct {
	Code Code
	Err  error
}

// Errorf formats an Error. As with fmt.Errorf, %w wraps a cause.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// CodeOf returns the code of the outermost Error in err's chain: Internal when
// there is none, and "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}
