package source

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/gridsat/gridsat/grid"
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
	Bold, Centred bool
	// Typed keeps what the user enters as text, where a spreadsheet would see a date.
	Typed                    bool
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
	// Widths has the columns, counted from 0, that differ from that.
	Widths map[int]float64
	Rows   [][]Cell
	// Frozen is the number of rows that stay in view.
	Frozen int
	Menus  []Menu
}

// Menu gives a drop-down list to each cell from First to Last.
type Menu struct {
	First, Last grid.Cell
	Items       []string
	// Closed refuses anything else. Otherwise the list only suggests.
	Closed bool
}

// menuSheet holds the items of the menus, which are too long to stand anywhere else.
// It is hidden, and the # makes it a comment to the readers.
const menuSheet = "# Lists"

// WriteWorkbook saves the pages as a workbook.
func WriteWorkbook(w io.Writer, pages []Page) error {
	book := &builder{File: excelize.NewFile(), styles: map[Style]int{{}: 0}}
	defer book.Close()
	if items := menuItems(pages); items != nil {
		pages = append(slices.Clip(pages), Page{Name: menuSheet, Rows: items})
	}
	for i, page := range pages {
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), page.Name)
		} else {
			_, err = book.NewSheet(page.Name)
		}
		if err == nil && page.Name == menuSheet {
			err = book.SetSheetVisible(menuSheet, false)
		}
		if err = cmp.Or(err, book.addMenus(page), book.fill(page)); err != nil {
			return err
		}
	}
	return book.Write(w)
}

// menuItems has a row for each menu, in order.
func menuItems(pages []Page) (rows [][]Cell) {
	for _, page := range pages {
		for _, menu := range page.Menus {
			row := make([]Cell, len(menu.Items))
			for i, item := range menu.Items {
				row[i].Text = item
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (b *builder) addMenus(page Page) error {
	name := func(row, column int, absolute bool) string {
		name, _ := excelize.CoordinatesToCellName(column+1, row+1, absolute) // a bad place fails in the sheet itself
		return name
	}
	for _, menu := range page.Menus {
		list := excelize.NewDataValidation(true)
		list.SetSqref(name(menu.First.Row, menu.First.Column, false) + ":" + name(menu.Last.Row, menu.Last.Column, false))
		list.SetSqrefDropList("'" + menuSheet + "'!" + name(b.menus, 0, true) + ":" + name(b.menus, len(menu.Items)-1, true))
		if menu.Closed {
			list.SetError(excelize.DataValidationErrorStyleStop, "Not in the list", "Choose from the drop-down list.")
		}
		if err := b.AddDataValidation(page.Name, list); err != nil {
			return err
		}
		b.menus++
	}
	return nil
}

type builder struct {
	*excelize.File
	styles map[Style]int
	// menus counts those so far, and so is the row of the next one's items.
	menus int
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
	for column := range columns {
		if width := cmp.Or(page.Widths[column], page.Width); width > 0 {
			if err := sheet.SetColWidth(column+1, column+1, width); err != nil {
				return err
			}
		}
	}
	if page.Frozen > 0 {
		below := "A" + strconv.Itoa(page.Frozen+1)
		if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: page.Frozen, TopLeftCell: below, ActivePane: "bottomLeft"}); err != nil {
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
	style := &excelize.Style{Font: &excelize.Font{Family: "Calibri", Size: 11, Bold: s.Bold, Color: s.Colour}}
	if s.Centred {
		style.Alignment = &excelize.Alignment{Horizontal: "center", Vertical: "center"}
	}
	if s.Typed {
		const textFormat = 49
		style.NumFmt = textFormat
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
