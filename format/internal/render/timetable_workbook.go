package render

import (
	"io"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/source"
)

// Ruled is the style of a cell in a table.
var Ruled = source.Style{Left: source.Thin, Top: source.Thin, Right: source.Thin, Bottom: source.Thin, Centred: true}

// WriteWorkbook gives each timetable a sheet, and sums them up on a last one.
func WriteWorkbook(w io.Writer, reports []*Report) error {
	var pages []source.Page
	summary := source.Page{Name: "Summary", Width: SheetWidth(nil)}
	for _, r := range reports {
		for _, table := range r.Tables {
			name := "Timetable"
			if len(pages) > 0 {
				name += " " + strconv.Itoa(len(pages)+1)
			}
			width := SheetWidth(slices.Concat(r.Periods, r.Stations, r.Origins, []string{table.Total}))
			pages = append(pages, source.Page{Name: name, Width: width, Rows: sheetRows(r, table)})
		}
		summary.Rows = append(summary.Rows, []source.Cell{{Text: r.Verdict, Style: source.Style{Bold: true}}})
		for _, line := range slices.Concat(r.Notes(), []string{""}, r.Rules, []string{""}) {
			summary.Rows = append(summary.Rows, []source.Cell{{Text: line}})
		}
	}
	return source.WriteWorkbook(w, append(pages, summary))
}

func sheetRows(r *Report, table Table) (rows [][]source.Cell) {
	sums := len(r.Stations) + 1
	for i, record := range r.Records(table) {
		isPeriod := i > 0 && i <= len(table.Rows)
		cells := make([]source.Cell, len(record))
		for j, text := range record {
			cell := source.Cell{Text: text, Number: i > 0 && j == sums, Style: Ruled}
			cell.Bold, cell.Centred = !isPeriod || j == 0, j > 0 && j < sums
			if j == 1 || j == sums || j < sums && r.StationOpensBox(j-1) {
				cell.Left = source.Heavy
			}
			if i == 1 || i > len(table.Rows) || isPeriod && table.Rows[i-1].OpensBox {
				cell.Top = source.Heavy
			}
			switch {
			case j == 0 || j >= sums:
			case i == 0:
				cell.Fill = r.StationFill(j - 1)
			case isPeriod:
				train := table.Rows[i-1].Cells[j-1]
				if cell.Fill = train.Fill; train.Differs {
					cell.Bold, cell.Colour = true, "B00020"
				}
			}
			cells[j] = cell
		}
		rows = append(rows, cells)
	}
	return rows
}

// The widths of a column, in characters.
const narrowestColumn, widestColumn, columnPadding = 12, 60, 3

// SheetWidth is the width of a column that can show any of the texts.
func SheetWidth(texts []string) float64 {
	width := narrowestColumn
	for _, text := range texts {
		width = max(width, uniseg.StringWidth(text)*5/4+columnPadding) // bold letters are wider
	}
	return float64(min(width, widestColumn))
}
