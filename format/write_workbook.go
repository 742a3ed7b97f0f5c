package format

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// maxWorkbookCells keeps a workbook that we write small enough to be read back.
const maxWorkbookCells = 400_000

// book stacks grids on a sheet, and starts another when their width changes.
type book struct {
	stream
	pages []source.Page
	// width is that of the grids on the last page.
	width, cells int
}

func newBook(w io.Writer, o WriteOptions) Writer {
	return &book{stream: stream{WriteOptions: o, out: w}}
}

func (b *book) Write(answer Answer) error {
	b.answer = answer
	a := &b.answer
	var needed settings
	if a.showsPuzzle() {
		var err error
		if needed, err = a.settingsFor(csvRows.appendRows(nil, a.spelled(a.Puzzle.Givens, ".")), a.Symbols, workbookFormat); err != nil {
			return err
		}
	}
	grids := a.grids()
	if len(grids) > 0 {
		b.cells += len(grids) * a.Puzzle.Rows * a.Puzzle.Columns
	}
	if b.cells++; b.cells > maxWorkbookCells {
		return fmt.Errorf("the workbook is past the limit of %d cells: use --to table, which a spreadsheet opens too", maxWorkbookCells)
	}
	page := b.page(grids)
	notes := needed.changes(b.settings)
	if b.settings = needed; a.showsPuzzle() && b.Many {
		notes = append(notes, "# Puzzle "+strconv.Itoa(a.Index))
	}
	for line := range strings.Lines(string(b.appendStats(b.appendHeading(nil, "# "), "# "))) {
		notes = append(notes, strings.TrimSuffix(line, "\n"))
	}
	for _, note := range notes {
		page.Rows = append(page.Rows, []source.Cell{{Text: note}})
	}
	for _, g := range grids {
		page.Rows = append(append(page.Rows, a.sheetRows(g)...), nil)
	}
	return nil
}

func (b *book) page(grids []grid.Grid) *source.Page {
	if len(b.pages) == 0 || len(grids) > 0 && len(grids[0][0]) != b.width {
		const columnWidth = 4.5
		b.pages = append(b.pages, source.Page{Name: "Sheet" + strconv.Itoa(len(b.pages)+1), Width: columnWidth})
		b.settings = settings{}
	}
	if len(grids) > 0 {
		b.width = len(grids[0][0])
	}
	return &b.pages[len(b.pages)-1]
}

func (b *book) Close() error {
	b.page(nil)
	for i, page := range b.pages {
		if last := len(page.Rows) - 1; last >= 0 && page.Rows[last] == nil {
			b.pages[i].Rows = page.Rows[:last]
		}
	}
	return source.WriteWorkbook(b.out, b.pages)
}

// sheetRows draws a grid in cells. A faint dot keeps an empty row from being lost.
func (a *Answer) sheetRows(g grid.Grid) [][]source.Cell {
	p, marked := a.Puzzle, a.marked()
	rows := make([][]source.Cell, p.Rows)
	for row, texts := range a.spelled(g, ".") {
		rows[row] = make([]source.Cell, p.Columns)
		for column, text := range texts {
			cell := grid.Cell{Row: row, Column: column}
			if !p.Has(cell) {
				continue
			}
			border := func(down, right int) source.Border {
				if render.Parted(p.Shape, cell, grid.Cell{Row: row + down, Column: column + right}) {
					return source.Heavy
				}
				return source.Thin
			}
			style := source.Style{Centred: true, Left: border(0, -1), Top: border(-1, 0), Right: border(0, 1), Bottom: border(1, 0)}
			if style.Bold = p.Givens.At(cell) != 0; text == "." {
				style.Colour = render.ThinColour
			} else if !style.Bold {
				style.Colour = render.SolvedColour
			}
			if marked[cell] {
				style.Fill = render.MarkColour
			}
			number, err := strconv.Atoi(text)
			rows[row][column] = source.Cell{Text: text, Number: err == nil && strconv.Itoa(number) == text && number < 1e15, Style: style}
		}
	}
	return rows
}
