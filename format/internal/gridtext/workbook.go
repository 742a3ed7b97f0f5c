package gridtext

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// Sheets reads each sheet as the text that saving it would give. A line in a
// message is a row of the sheet.
func Sheets(sheets []source.Worksheet, o Options) Puzzles {
	return reading(source.NewLines(strings.NewReader("")), o, anyLayout, func(r *reader) { r.readSheets(sheets) })
}

func (r *reader) readSheets(sheets []source.Worksheet) {
	file := r.File
	sheets = slices.DeleteFunc(slices.Clone(sheets), func(sheet source.Worksheet) bool { return sheet.Hidden })
	for _, sheet := range sheets {
		if len(sheets) > 1 {
			r.File = file + "[" + sheet.Name + "]"
		}
		r.readSheet(sheet)
	}
}

func (r *reader) readSheet(sheet source.Worksheet) {
	rows, unsaved := sheetCells(sheet)
	text, err := sheetText(rows, r.side())
	if err != nil {
		r.fail(0, err)
	}
	edgeless := holdsBareGrids(rows)
	for entry, err := range r.within(text, 1) {
		switch {
		case err != nil && unsaved > 0:
			err = r.fault(unsaved, source.ErrUnsaved)
		case err == nil && edgeless:
			err = r.doubtEdges(&entry, rows)
		case edgeless && errors.Is(err, errNotSquare):
			err = fmt.Errorf("%w: if it has an empty row or column at its edge, %s", err, edgeCure)
		}
		if r.emit(entry, err); r.stopped {
			return
		}
	}
}

// sheetCells returns what each cell would be saved as, and the row of the first
// formula that has no saved result, or 0.
func sheetCells(sheet source.Worksheet) (rows [][]string, unsaved int) {
	rows = make([][]string, len(sheet.Rows))
	for i, cells := range sheet.Rows {
		rows[i] = make([]string, len(cells))
		for j, cell := range cells {
			switch {
			case cell.Merged && cell.Kind != source.NumberCell && j > 0 && cells[j-1].Text == cell.Text: // a title across columns
			case cell.Kind == source.DateCell:
				rows[i][j] = cell.Text
			case cell.Kind == source.UnsavedCell:
				rows[i][j] = "#N/A"
				unsaved = cmp.Or(unsaved, i+1)
			default:
				rows[i][j] = cell.Value
			}
		}
	}
	return rows, unsaved
}

func holdsTable(sheet [][]string) bool {
	return slices.ContainsFunc(sheet, func(row []string) bool { return slices.ContainsFunc(row, holdsPuzzle) })
}

// sheetText restores the empty cells that end a grid, which a workbook does not
// store. The side, or if that is 0 the largest value, tells how far they go.
func sheetText(rows [][]string, side int) (string, error) {
	width, highest := 0, side
	for _, row := range rows {
		width = max(width, len(row))
		for _, cell := range row {
			if value, err := strconv.Atoi(cell); err == nil {
				highest = max(highest, value)
			}
		}
	}
	if !holdsTable(rows) && highest <= min(2*width, grid.MaxSide) {
		width = max(width, highest)
		rows = append(rows, make([][]string, max(highest-len(rows), 0))...)
	}
	if width*len(rows) > source.MaxCells {
		return "", errSide
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	for _, row := range rows {
		_ = writer.Write(append(row, make([]string, width-len(row))...)) // a Builder cannot fail
	}
	writer.Flush()
	return text.String(), nil
}
