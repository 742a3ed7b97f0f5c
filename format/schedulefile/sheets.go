package schedulefile

import (
	"cmp"
	"io"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// readSheets reads each cell both ways: a name is what the planner sees (09:00),
// and an amount is what the cell holds.
func readSheets(r io.Reader, file string) ([]*table, error) {
	data, err := source.LoadWorkbook(r)
	if err != nil {
		return nil, &grid.InputError{Source: grid.Source{File: file}, Err: err}
	}
	stored, err := source.Sheets(data, source.Stored)
	if err != nil {
		return nil, &grid.InputError{Source: grid.Source{File: file}, Err: err}
	}
	shown, err := source.Sheets(data, source.Shown)
	if err != nil {
		return nil, &grid.InputError{Source: grid.Source{File: file}, Err: err}
	}
	tables := make([]*table, len(shown))
	for i, sheet := range shown {
		tables[i] = &table{file: file + "[" + sheet.Name + "]", sheet: tidy(sheet.Name)}
		for j, values := range stored[i].Rows {
			cells := make([]string, len(values))
			copy(cells, sheet.Rows[j])
			for k, value := range values {
				cells[k] = isoDate(cmp.Or(cells[k], value), value)
			}
			if err := tables[i].add(row{line: j + 1, cells: cells, stored: values}); err != nil {
				return nil, err
			}
		}
	}
	return tables, nil
}

// isoDate respells a date in the default format. Excel shows that in the reader's
// own order, and the library shows it month first.
func isoDate(shown, stored string) string {
	if shown == stored {
		return shown
	}
	serial, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return shown
	}
	for _, from1904 := range []bool{false, true} {
		date, _ := excelize.ExcelDateToTime(serial, from1904)
		switch shown {
		case date.Format("01-02-06"):
			return date.Format(time.DateOnly)
		case date.Format("1/2/06 15:04"):
			return date.Format("2006-01-02 15:04")
		}
	}
	return shown
}
