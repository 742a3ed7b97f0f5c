package source

import (
	"bytes"
	"context"
	"io"
)

// Sheet is the texts of one visible sheet.
type Sheet struct {
	Name string
	Rows [][]string
}

// View chooses between the two texts that a cell has.
type View bool

// The views.
const (
	Stored View = true
	Shown  View = false
)

// LoadWorkbook reads the bytes of a workbook.
func LoadWorkbook(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, MaxWorkbookBytes+1))
}

// Sheets is [ReadWorkbook] for the texts of the visible sheets.
func Sheets(data []byte, view View) (sheets []Sheet, err error) {
	all, err := ReadWorkbook(context.Background(), bytes.NewReader(data))
	for _, sheet := range all {
		rows := make([][]string, len(sheet.Rows))
		for i, cells := range sheet.Rows {
			for _, cell := range cells {
				if view == Stored {
					cell.Text = cell.Value
				}
				rows[i] = append(rows[i], cell.Text)
			}
		}
		if !sheet.Hidden {
			sheets = append(sheets, Sheet{sheet.Name, rows})
		}
	}
	return sheets, err
}
