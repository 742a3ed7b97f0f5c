package grid

import "fmt"

// Source is a place in the user's input. Either part may be missing.
type Source struct {
	File string
	Line int
}

// String gives "file:line", as much of it as is known.
func (s Source) String() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.File == "":
		return fmt.Sprintf("line %d", s.Line)
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// InputError is a fault in what the user supplied.
type InputError struct {
	Source Source
	Err    error
}

func (e *InputError) Error() string {
	if e.Source == (Source{}) {
		return e.Err.Error()
	}
	return fmt.Sprintf("%v: %v", e.Source, e.Err)
}

func (e *InputError) Unwrap() error { return e.Err }
