package grid

import (
	"fmt"
	"strings"
)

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

// Option names a setting that a message speaks of, and perhaps a value for it.
type Option struct{ Name, Value string }

// String words the option for a Go caller: `option "box: none"`.
func (o Option) String() string {
	if o.Value == "" {
		return fmt.Sprintf("option %q", o.Name)
	}
	return fmt.Sprintf("option %q", o.Name+": "+o.Value)
}

// OptionError is a fault that an option causes, or that one would mend.
type OptionError struct {
	Options []Option
	Err     error
}

// OptionErrorf is [fmt.Errorf] for a message that has [Option]s among its arguments.
func OptionErrorf(format string, args ...any) error {
	fault := &OptionError{Err: fmt.Errorf(format, args...)}
	for _, arg := range args {
		if option, ok := arg.(Option); ok {
			fault.Options = append(fault.Options, option)
		}
	}
	return fault
}

func (e *OptionError) Error() string { return e.Err.Error() }

func (e *OptionError) Unwrap() error { return e.Err }

// Reword returns the message of err, with each option that an [*OptionError] in it
// names put in a program's own words, such as a flag or the label of a field.
func Reword(err error, word func(Option) string) string {
	message := err.Error()
	for _, option := range optionsIn(err) {
		message = strings.ReplaceAll(message, option.String(), word(option))
	}
	return message
}

func optionsIn(err error) (options []Option) {
	switch err := err.(type) { //nolint:errorlint // this walks the tree itself
	case *OptionError:
		return append(optionsIn(err.Err), err.Options...)
	case interface{ Unwrap() error }:
		return optionsIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			options = append(options, optionsIn(inner)...)
		}
	}
	return options
}
