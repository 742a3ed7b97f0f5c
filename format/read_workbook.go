package format

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

const workbookFormat = "xlsx"

// readWorkbook reads each sheet as the text that saving it would give. A line
// in a message is a row of the sheet.
func (r *reader) readWorkbook(raw io.Reader) {
	data, err := source.LoadWorkbook(raw)
	var sheets []source.Sheet
	if err == nil {
		sheets, err = source.Sheets(data, source.Stored)
	}
	if err != nil {
		r.fail(0, err)
	}
	if slices.ContainsFunc(sheets, holdsSchedule) {
		r.refuseSchedule()
		return
	}
	file := r.File
	defer func() { r.File = file }()
	for _, sheet := range sheets {
		if len(sheets) > 1 {
			r.File = file + "[" + sheet.Name + "]"
		}
		text, err := sheetText(sheet.Rows, r.side())
		if err != nil {
			r.fail(0, err)
		}
		edgeless := holdsBareGrids(sheet.Rows)
		for entry, err := range r.within(text, 1) {
			if err == nil && edgeless {
				err = r.doubtEdges(&entry, sheet.Rows)
			} else if edgeless && errors.Is(err, errNotSquare) {
				err = fmt.Errorf("%w: if it has an empty row or column at its edge, %s", err, edgeCure)
			}
			if r.emit(entry, err); r.stopped {
				return
			}
		}
	}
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
