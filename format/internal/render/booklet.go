package render

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// bookletStyle sizes a page to fit both A4 and Letter inside the margins. A page is
// contained, since a browser that may split one lays it out wrongly.
const bookletStyle = `@page { margin: 12mm; }
body { margin: 0; background: #fff; color: #000; font: 11pt/1.3 ` + fontFamily + `; }
section { width: 184mm; height: 252mm; margin: 0 auto; contain: strict; display: flex; flex-direction: column; gap: 4mm; }
section + section { break-before: page; }
section > div { flex: 1; min-height: 0; display: grid; gap: 6mm; grid-template: repeat(var(--down), minmax(0, 1fr)) / repeat(var(--across), minmax(0, 1fr)); }
figure { margin: 0; min-height: 0; display: flex; flex-direction: column; gap: 1mm; }
figure > div { width: 100%; min-height: 0; aspect-ratio: var(--shape); position: relative; }
figure > div > div { position: absolute; inset: 0; display: flex; gap: 2mm; }
figcaption, footer { text-align: center; overflow-wrap: anywhere; }
aside { font-size: 8pt; overflow-wrap: anywhere; }
svg { flex: 1; min-width: 0; height: 100%; }
@media screen { section { padding: 12mm; border-bottom: 1px solid #ccc; } }
`

const (
	// solutionsPerPuzzle is how much smaller solutions are printed.
	solutionsPerPuzzle = 3
	// cellsPerPage keeps that from making the cells of large grids under 4 mm wide.
	cellsPerPage = 2000
	// lettersPerPage keeps rules and legends to about a third of a page, so that puzzles
	// with many get more room. A line's end wastes about lettersPerBreak.
	lettersPerPage, lettersPerBreak = 3000, 30
)

// Booklet is HTML in numbered pages: the puzzles, and then their solutions.
type Booklet struct {
	out     io.Writer
	perPage int
	pages   int
	// count numbers the puzzles, whichever inputs they came from.
	count int
	// waiting has the figures of the page being filled, and room the least of their rooms.
	waiting   []string
	room      int
	solutions []exhibit
}

// exhibit is a figure in HTML, and the most figures that a page with it may hold.
type exhibit struct {
	html string
	room int
}

// Exercise is one puzzle of a booklet.
type Exercise struct {
	Grade  string
	Puzzle View
	// Solution is nil if there is none to print.
	Solution []Panel
}

// NewBooklet starts a booklet with so many puzzles on a page.
func NewBooklet(w io.Writer, perPage int) *Booklet { return &Booklet{out: w, perPage: perPage} }

// Add places a puzzle, and keeps its solution for the back.
func (b *Booklet) Add(e Exercise) error {
	b.count++
	if e.Solution != nil {
		width, height := e.Solution[0].size()
		room := min(solutionsPerPuzzle*b.perPage, cellsPerPage*cellSize*cellSize/(width*height))
		b.solutions = append(b.solutions, exhibit{b.captioned("Solution", "", View{Panels: e.Solution}), max(room, b.perPage)})
	}
	letters := 1
	for _, line := range slices.Concat(e.Puzzle.Caption, e.Puzzle.Notes, e.Puzzle.firstRules()) {
		letters += len(line) + lettersPerBreak
	}
	return b.place(exhibit{b.captioned("Puzzle", e.Grade, e.Puzzle), min(b.perPage, max(lettersPerPage/letters, 1))})
}

// place puts a figure on the page being filled, or else on the next.
func (b *Booklet) place(e exhibit) error {
	if len(b.waiting) >= e.room {
		if err := b.endPage(); err != nil {
			return err
		}
	}
	if len(b.waiting) == 0 {
		b.room = e.room
	}
	b.waiting, b.room = append(b.waiting, e.html), min(b.room, e.room)
	if len(b.waiting) < b.room {
		return nil
	}
	return b.endPage()
}

func (b *Booklet) captioned(kind, grade string, v View) string {
	text := fmt.Appendf(nil, "<figure>\n<figcaption><b>%s %d</b> %s", kind, b.count, Escaped(grade))
	text = append(appendLines(text, "<br>", v.Caption, "<br>", ""), "</figcaption>\n"...)
	text = appendLines(appendFitted(text, v.Panels), "<aside>", slices.Concat(v.Notes, v.firstRules()), "<br>", "</aside>\n")
	return string(text) + "</figure>\n"
}

// appendFitted adds panels side by side, in a box that shrinks to the room that the
// words leave.
func appendFitted(text []byte, panels []Panel) []byte {
	if len(panels) == 0 {
		return text
	}
	width, height := panels[0].size()
	text = fmt.Appendf(text, `<div style="--shape: %d / %d"><div>`+"\n", len(panels)*width, height)
	for _, panel := range panels {
		width, height := panel.size()
		text = appendSVG(text, width, height, panel.drawing())
	}
	return append(text, "</div></div>\n"...)
}

// endPage writes the waiting figures, if there are any, in columns that suit the
// page's upright shape.
func (b *Booklet) endPage() error {
	if len(b.waiting) == 0 {
		return nil
	}
	text := b.start()
	b.pages++
	across := int(math.Sqrt(float64(b.room + 1)))
	text = fmt.Appendf(text, "<section>\n<div style=\"--across: %d; --down: %d\">\n%s</div>\n<footer>%d</footer>\n</section>\n",
		across, (b.room+across-1)/across, strings.Join(b.waiting, ""), b.pages)
	b.waiting = nil
	_, err := b.out.Write(text)
	return err
}

// start returns the head of the document, until the first page is written.
func (b *Booklet) start() []byte {
	if b.pages > 0 {
		return nil
	}
	return appendPageStart(nil, "Sudoku", bookletStyle)
}

// Close adds the solutions, from a new page, and ends the document.
func (b *Booklet) Close() error {
	err := b.endPage()
	for i := 0; i < len(b.solutions) && err == nil; i++ {
		err = b.place(b.solutions[i])
	}
	if err == nil {
		err = b.endPage()
	}
	if err == nil {
		_, err = b.out.Write(append(b.start(), pageEnd...))
	}
	return err
}
