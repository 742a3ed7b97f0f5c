package render

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/source"
)

// maxGridCells keeps a workbook of grids small enough to be read back.
const maxGridCells = 400_000

// The widths of a column, in characters.
const (
	gridColumn                                   = 4.5
	summaryColumn                                = 120
	narrowestColumn, widestColumn, columnPadding = 12, 60, 3
)

// Workbook stacks grids on a sheet, below their captions, and starts another sheet
// when their width changes. A table has a sheet to itself, so that it can be read
// back, and its words go on a last sheet.
type Workbook struct {
	out           io.Writer
	grids, tables []source.Page
	summary       [][]source.Cell
	// width is that of the grids on the last sheet of grids.
	width, cells int
	// named counts the tables of each name.
	named map[string]int
}

// NewWorkbook starts an xlsx file.
func NewWorkbook(w io.Writer) *Workbook { return &Workbook{out: w, named: map[string]int{}} }

// StartsSheet reports whether grids with so many columns would start a sheet.
func (b *Workbook) StartsSheet(columns int) bool { return len(b.grids) == 0 || columns != b.width }

// Add places a view. One with no panels goes with the tables if it has notes or rules.
func (b *Workbook) Add(v View) error {
	tabular := len(v.Panels) == 0 && len(v.Notes)+len(v.Rules) > 0
	for _, panel := range v.Panels {
		if table, is := panel.(Table); is {
			b.addTable(table)
			tabular = true
		}
	}
	if !tabular {
		return b.addGrids(v)
	}
	for i, line := range slices.Concat(v.Caption, v.Notes, []string{""}, v.Rules, []string{""}) {
		b.summary = append(b.summary, []source.Cell{{Text: line, Style: source.Style{Bold: i == 0}}})
	}
	return nil
}

func (b *Workbook) addTable(table Table) {
	name := table.Name
	b.named[name]++
	if count := b.named[name]; count > 1 {
		name += " " + strconv.Itoa(count)
	}
	width, wider := table.sheetWidths()
	b.tables = append(b.tables, source.Page{Name: name, Width: width, Widths: wider, Frozen: 1, Rows: table.sheetRows()})
}

func (b *Workbook) addGrids(v View) error {
	var rows [][]source.Cell
	for _, line := range v.Caption {
		rows = append(rows, []source.Cell{{Text: line}})
	}
	width := b.width
	for _, panel := range v.Panels {
		cells := panel.sheetRows()
		width = len(cells[0])
		b.cells += len(cells) * width
		rows = append(append(rows, cells...), nil)
	}
	b.cells++
	if b.cells > maxGridCells {
		return fmt.Errorf("%w: a workbook holds at most %d cells", ErrFull, maxGridCells)
	}
	if b.StartsSheet(width) {
		b.grids = append(b.grids, source.Page{Name: "Sheet" + strconv.Itoa(len(b.grids)+1), Width: gridColumn})
		b.width = width
	}
	sheet := &b.grids[len(b.grids)-1]
	sheet.Rows = append(sheet.Rows, rows...)
	return nil
}

// Close writes the file.
func (b *Workbook) Close() error {
	pages := slices.Concat(b.grids, b.tables)
	for i, page := range pages {
		if last := len(page.Rows) - 1; last >= 0 && page.Rows[last] == nil {
			pages[i].Rows = page.Rows[:last]
		}
	}
	if b.summary != nil {
		pages = append(pages, source.Page{Name: "Summary", Width: summaryColumn, Rows: b.summary})
	}
	return source.WriteWorkbook(b.out, pages)
}

// SheetWidth is the width of a column that can show any of the texts.
func SheetWidth(texts []string) float64 {
	widest := 0
	for _, text := range texts {
		widest = max(widest, uniseg.StringWidth(text))
	}
	return sheetWidth(widest)
}

func sheetWidth(letters int) float64 {
	width := letters*5/4 + columnPadding // bold letters are wider
	return float64(min(max(width, narrowestColumn), widestColumn))
}
