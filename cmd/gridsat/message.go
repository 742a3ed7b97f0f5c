package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// flagError is a library's error, with its options worded as flags.
type flagError struct{ error }

func (e flagError) Unwrap() error { return e.error }

func (e flagError) Error() string { return grid.Reword(e.error, asFlag) }

func asFlag(option grid.Option) string {
	return strings.TrimSpace("--" + option.Name + " " + option.Value)
}

// complain shows an error, even under --quiet.
func complain(err error) { say("gridsat: " + flagError{err}.Error()) }

// note tells the user something that is not the answer.
func (a *app) note(layout string, args ...any) {
	if !a.output.quiet {
		say(fmt.Sprintf(layout, args...))
	}
}

// say writes to standard error. A message may quote a user's text, so none of its
// control characters pass but the ends of lines.
func say(message string) {
	for line := range strings.SplitSeq(strings.TrimRight(message, "\n"), "\n") {
		fmt.Fprintln(os.Stderr, spelling.Printable(strings.ReplaceAll(line, "\t", "  ")))
	}
}
