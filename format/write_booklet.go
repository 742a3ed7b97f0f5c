package format

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// bookletStart sizes a page to fit both A4 and Letter inside the margins.
const bookletStart = beforeStyle + `@page { margin: 12mm; }
body { margin: 0; background: #fff; color: #000; font: 11pt/1.3 ` + render.FontFamily + `; }
section { width: 184mm; height: 252mm; margin: 0 auto; display: flex; flex-direction: column; gap: 4mm; }
section + section { break-before: page; }
section > div { flex: 1; min-height: 0; display: grid; gap: 6mm; grid-template: repeat(var(--down), minmax(0, 1fr)) / repeat(var(--across), minmax(0, 1fr)); }
figure { margin: 0; display: flex; flex-direction: column; gap: 1mm; }
figcaption, footer { text-align: center; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; min-height: 0; }
@media screen { section { padding: 12mm; border-bottom: 1px solid #ccc; } }
` + afterStyle

const (
	// solutionsPerPuzzle is how much smaller solutions are printed.
	solutionsPerPuzzle = 3
	// cellsPerPage keeps that from making the cells of large grids under 4 mm wide.
	cellsPerPage = 2000
	// rulesShown is the most statements that a caption spells out.
	rulesShown = 4
)

// booklet is HTML in numbered pages: the puzzles, and then their solutions.
type booklet struct {
	out     io.Writer
	perPage int
	pages   int
	// puzzles has the figures of the page being filled.
	puzzles []string
	solved  []Answer
}

func newHTML(w io.Writer, o WriteOptions) Writer {
	if o.PerPage > 0 {
		return &booklet{out: w, perPage: o.PerPage}
	}
	return newPage(w, o)
}

func (b *booklet) Write(a Answer) error {
	caption := a.verdict()
	var shown grid.Grid
	if a.Puzzle != nil {
		shown = a.Puzzle.Givens
	}
	if a.Result.Status == grid.Unique {
		caption = string(a.Result.Difficulty)
	}
	if a.Puzzle != nil && len(a.Puzzle.Statements) > 0 && len(a.Puzzle.Statements) <= rulesShown {
		caption += "; " + joined(a.Puzzle.Statements, a.wording, "; ")
	}
	if a.Result.Solution != nil {
		b.solved = append(b.solved, a)
	}
	if b.puzzles = append(b.puzzles, a.figure("Puzzle", caption, shown)); len(b.puzzles) < b.perPage {
		return nil
	}
	return b.endPuzzles()
}

func (a *Answer) figure(kind, caption string, g grid.Grid) string {
	text := fmt.Appendf(nil, "<figure>\n<figcaption><b>%s %d</b> %s</figcaption>\n", kind, a.Index, render.Escaped(caption))
	if g != nil {
		text = a.picture(g).AppendSVG(text)
	}
	return string(text) + "</figure>\n"
}

func (b *booklet) endPuzzles() error {
	figures := b.puzzles
	b.puzzles = nil
	return b.page(figures, b.perPage)
}

// page has room for so many figures, in columns that suit its upright shape.
func (b *booklet) page(figures []string, room int) error {
	var text bytes.Buffer
	if b.pages++; b.pages == 1 {
		text.WriteString(bookletStart)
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

func (b *booklet) Close() error {
	if len(b.puzzles) > 0 || b.pages == 0 {
		if err := b.endPuzzles(); err != nil {
			return err
		}
	}
	for rest := b.solved; len(rest) > 0; {
		shape := rest[0].Puzzle.Shape
		room := max(b.perPage, min(solutionsPerPuzzle*b.perPage, cellsPerPage/(shape.Rows*shape.Columns)))
		var figures []string
		for ; len(figures) < room && len(rest) > 0; rest = rest[1:] {
			figures = append(figures, rest[0].figure("Solution", "", rest[0].Result.Solution))
		}
		if err := b.page(figures, room); err != nil {
			return err
		}
	}
	_, err := io.WriteString(b.out, pageEnd)
	return err
}
