package main

import (
	"io"
	"os"

	"github.com/gridsat/gridsat/internal/spelling"
	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// takesEscapes reports whether a file is a terminal that can be styled and redrawn.
func takesEscapes(file *os.File) bool {
	return isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// terminalWriter passes answers on to a terminal without the control characters that
// users' text may have brought along. Each write must hold whole characters.
type terminalWriter struct {
	out io.Writer
	// styled lets bold, inverse and plain through.
	styled bool
}

var control = spelling.Pattern(`\x1b\[[017]m|[^\P{Cc}\n\t]`)

func (w terminalWriter) Write(text []byte) (int, error) {
	_, err := w.out.Write(control().ReplaceAllFunc(text, func(found []byte) []byte {
		if isStyle := found[len(found)-1] == 'm'; isStyle && w.styled {
			return found
		}
		return []byte("\ufffd")
	}))
	return len(text), err
}
