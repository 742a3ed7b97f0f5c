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

// complain shows an error, even under --quiet. Joined errors take a line each.
func complain(err error) {
	message := strings.TrimRight("gridsat: "+flagError{err}.Error(), "\n")
	for line := range strings.SplitSeq(message, "\n") {
		say(line)
	}
}

// note tells the user something that is not the answer, unless under --quiet.
func (a *app) note(layout string, args ...any) {
	if !a.output.quiet {
		say(fmt.Sprintf(layout, args...))
	}
}

// warn shows each warning as a note.
func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		a.note("warning: %s", warning)
	}
}

// say writes one line to standard error. The line may quote a user's text, so its
// control characters are replaced.
func say(line string) {
	fmt.Fprintln(os.Stderr, spelling.Printable(strings.ReplaceAll(line, "\t", "  ")))
}
