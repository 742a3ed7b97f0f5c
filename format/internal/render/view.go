// Package render draws answers as text, SVG, HTML and workbooks, for puzzles and
// schedules alike. Package format chooses what to show, and says so in a [View].
package render

import (
	"errors"
	"fmt"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/internal/spelling"
)

// View is what there is to show of one answer, from top to bottom.
type View struct {
	// Subject is the title of a document that starts with this view.
	Subject string
	// Caption has the verdict, a line at a time.
	Caption []string
	// Titled makes a heading of the caption's first line.
	Titled bool
	Panels []Panel
	// Notes tell how to read the panels.
	Notes []string
	// Rules are the statements that the panels obey.
	Rules []string
}

// Panel is a [Figure] or a [Table].
type Panel interface {
	// AppendText adds its lines. Styled text is for a terminal.
	AppendText(text []byte, styled bool) []byte
	// size is that of the drawing, in pixels.
	size() (width, height int)
	// drawing is its SVG elements, from the origin.
	drawing() string
	appendHTML(text []byte) []byte
	sheetRows() [][]source.Cell
}

// Document takes views in order. Close ends it, and leaves its writer open.
type Document interface {
	Add(View) error
	Close() error
}

// ErrFull is the fault of a view for which a document has no more room.
var ErrFull = errors.New("the document is full")

// Terminal styles.
const (
	bold    = "\x1b[1m"
	inverse = "\x1b[7m"
	plain   = "\x1b[0m"
)

// AppendText adds all but the caption, with an empty line below each panel.
func (v View) AppendText(text []byte, styled bool) []byte {
	for _, panel := range v.Panels {
		text = append(panel.AppendText(text, styled), '\n')
	}
	for _, line := range v.Notes {
		text = fmt.Appendf(text, "%s\n", spelling.Printable(line))
	}
	if len(v.Rules) > 0 {
		text = append(text, "Rules:\n"...)
	}
	for _, rule := range v.firstRules() {
		text = fmt.Appendf(text, "  %s\n", spelling.Printable(rule))
	}
	return text
}

// mostRules keeps thousands of closed trains from burying a timetable.
const mostRules = 40

// firstRules is Rules, cut short for a page or a terminal.
func (v View) firstRules() []string { return firstOf(v.Rules, mostRules) }

// firstOf cuts a list short, and says how much is left out.
func firstOf(texts []string, most int) []string {
	if len(texts) <= most {
		return texts
	}
	return append(texts[:most:most], fmt.Sprintf("and %d more, which the JSON lists", len(texts)-most))
}
