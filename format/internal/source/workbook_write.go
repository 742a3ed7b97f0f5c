package source

import (
	"cmp"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Cell is a cell to write. Its text never becomes a formula.
type Cell struct {
	Text string
	// Number stores the text as a number, if it is one.
	Number bool
	Style
}

// Style is how a cell looks. Colours are written "RRGGBB".
type Style struct {
	Bold, Centred            bool
	Colour, Fill             string
	Left, Top, Right, Bottom Border
}

// Border is the line on one side of a cell.
type Border int

// The borders, by their numbers in the file format.
const (
	Thin  Border = 1
	Heavy Border = 2
)

// Page is a sheet to write.
type Page struct {
	// Name must be unique, and legal as the name of a sheet.
	Name string
	// Width is that of every column, in characters. 0 is the default.
	Width float64
	Rows  [][]Cell
}

// WriteWorkbook saves the pages as a workbook.
func WriteWorkbook(w io.Writer, pages []Page) error {
	book := &builder{File: excelize.NewFile(), styles: map[Style]int{{}: 0}}
	defer book.Close()
	for i, page := range pages {
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), page.Name)
		} else {
			_, err = book.NewSheet(page.Name)
		}
		if err = cmp.Or(err, book.fill(page)); err != nil {
			return err
		}
	}
	return book.Write(w)
}

type builder struct {
	*excelize.File
	styles map[Style]int
}

func (b *builder) fill(page Page) error {
	sheet, err := b.NewStreamWriter(page.Name)
	if err != nil {
		return err
	}
	columns := 1
	for _, row := range page.Rows {
		columns = max(columns, len(row))
	}
	if page.Width > 0 {
		if err := sheet.SetColWidth(1, columns, page.Width); err != nil {
			return err
		}
	}
	for i, row := range page.Rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			if cells[j], err = b.cell(cell); err != nil {
				return err
			}
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+1), cells); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

func (b *builder) cell(c Cell) (excelize.Cell, error) {
	id, known := b.styles[c.Style]
	if !known {
		var err error
		if id, err = b.NewStyle(c.spelling()); err != nil {
			return excelize.Cell{}, err
		}
		b.styles[c.Style] = id
	}
	cell := excelize.Cell{StyleID: id}
	if number, err := strconv.ParseFloat(c.Text, 64); c.Number && err == nil {
		cell.Value = number
	} else if c.Text != "" {
		cell.Value = c.Text
	}
	return cell, nil
}

func (s Style) spelling() *excelize.Style {
	style := &excelize.Style{Font: &excelize.Font{Bold: s.Bold, Color: s.Colour}}
	if s.Centred {
		style.Alignment = &excelize.Alignment{Horizontal: "center", Vertical: "center"}
	}
	if s.Fill != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{s.Fill}}
	}
	sides := [...]string{"left", "top", "right", "bottom"}
	for i, border := range []Border{s.Left, s.Top, s.Right, s.Bottom} {
		if border != 0 {
			style.Border = append(style.Border, excelize.Border{Type: sides[i], Color: "000000", Style: int(border)})
		}
	}
	return style
}
