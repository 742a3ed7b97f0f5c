package render

import (
	"bytes"
	"fmt"
	"io"
	"math"
)

// bookletStyle sizes a page to fit both A4 and Letter inside the margins.
const bookletStyle = `@page { margin: 12mm; }
body { margin: 0; background: #fff; color: #000; font: 11pt/1.3 ` + fontFamily + `; }
section { width: 184mm; height: 252mm; margin: 0 auto; display: flex; flex-direction: column; gap: 4mm; }
section + section { break-before: page; }
section > div { flex: 1; min-height: 0; display: grid; gap: 6mm; grid-template: repeat(var(--down), minmax(0, 1fr)) / repeat(var(--across), minmax(0, 1fr)); }
figure { margin: 0; display: flex; flex-direction: column; gap: 1mm; }
figcaption, footer { text-align: center; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; min-height: 0; }
@media screen { section { padding: 12mm; border-bottom: 1px solid #ccc; } }
`

const (
	// solutionsPerPuzzle is how much smaller solutions are printed.
	solutionsPerPuzzle = 3
	// cellsPerPage keeps that from making the cells of large grids under 4 mm wide.
	cellsPerPage = 2000
)

// Booklet is HTML in numbered pages: the puzzles, and then their solutions.
type Booklet struct {
	out     io.Writer
	perPage int
	pages   int
	// puzzles has the figures of the page being filled.
	puzzles []string
	solved  []Exercise
}

// Exercise is one puzzle of a booklet. Either figure may be nil.
type Exercise struct {
	Number           int
	Caption          string
	Puzzle, Solution *Figure
}

// NewBooklet starts a booklet with so many puzzles on a page.
func NewBooklet(w io.Writer, perPage int) *Booklet { return &Booklet{out: w, perPage: perPage} }

// Add places a puzzle, and keeps its solution for the back.
func (b *Booklet) Add(e Exercise) error {
	if e.Solution != nil {
		b.solved = append(b.solved, e)
	}
	b.puzzles = append(b.puzzles, captioned("Puzzle", e.Number, e.Caption, e.Puzzle))
	if len(b.puzzles) < b.perPage {
		return nil
	}
	return b.endPuzzles()
}

func captioned(kind string, number int, caption string, figure *Figure) string {
	text := fmt.Appendf(nil, "<figure>\n<figcaption><b>%s %d</b> %s</figcaption>\n", kind, number, Escaped(caption))
	if figure != nil {
		text = figure.appendSVG(text)
	}
	return string(text) + "</figure>\n"
}

func (b *Booklet) endPuzzles() error {
	figures := b.puzzles
	b.puzzles = nil
	return b.page(figures, b.perPage)
}

// page has room for so many figures, in columns that suit its upright shape.
func (b *Booklet) page(figures []string, room int) error {
	var text bytes.Buffer
	if b.pages++; b.pages == 1 {
		text.Write(appendPageStart(nil, "Sudoku", bookletStyle))
	}
	across := int(math.Sqrt(float64(room + 1)))
	fmt.Fprintf(&text, `<section>`+"\n"+`<div style="--across: %d; --down: %d">`+"\n", across, (room+across-1)/across)
	for _, figure := range figures {
		text.WriteString(figure)
	}
	fmt.Fprintf(&text, "</div>\n<footer>%d</footer>\n</section>\n", b.pages)
	_, err := b.out.Write(text.Bytes())
	return err
}

// Close adds the solutions, and ends the page.
func (b *Booklet) Close() error {
	if len(b.puzzles) > 0 || b.pages == 0 {
		if err := b.endPuzzles(); err != nil {
			return err
		}
	}
	for rest := b.solved; len(rest) > 0; {
		shape := rest[0].Solution.Puzzle.Shape
		room := max(b.perPage, min(solutionsPerPuzzle*b.perPage, cellsPerPage/(shape.Rows*shape.Columns)))
		var figures []string
		for ; len(figures) < room && len(rest) > 0; rest = rest[1:] {
			figures = append(figures, captioned("Solution", rest[0].Number, "", rest[0].Solution))
		}
		if err := b.page(figures, room); err != nil {
			return err
		}
	}
	_, err := io.WriteString(b.out, pageEnd)
	return err
}
