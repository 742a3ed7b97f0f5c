package render

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Table is a panel of labelled cells, such as a timetable.
type Table struct {
	// Name is that of its sheet in a workbook.
	Name string
	// Comment stands below it on that sheet.
	Comment string
	// Columns describes each column. The first holds the labels of the rows.
	Columns []Column
	// Rows starts with the headings of the columns.
	Rows []Row
}

// Column is what the cells of one column share.
type Column struct {
	// Walled puts a heavy line on its left.
	Walled bool
	// Amounts are set to the right, and are numbers in a workbook.
	Amounts bool
	// Remarks are sentences, which do not widen the columns of a sheet.
	Remarks bool
}

// Row has a cell for each column.
type Row struct {
	Cells []Cell
	// Walled puts a heavy line above it.
	Walled bool
	// Bold is for headings and totals.
	Bold bool
}

// Cell is one entry of a table.
type Cell struct {
	Text string
	// Detail is a small second line, which only pictures show.
	Detail string
	// Fill is a colour as RRGGBB, or empty for none.
	Fill string
	// Muted is for a cell in which nothing happens.
	Muted bool
	// Marked cells are ringed, or stand in brackets.
	Marked bool
}

// AddColumn adds texts on the right, from the heading down. Rows past their end get an empty cell.
func (t *Table) AddColumn(column Column, texts []string) {
	t.Columns = append(t.Columns, column)
	for i := range t.Rows {
		var cell Cell
		if i < len(texts) {
			cell.Text = texts[i]
		}
		t.Rows[i].Cells = append(t.Rows[i].Cells, cell)
	}
}

// markedCellColour rings the marked cells of a table, whose fills already mean something.
const markedCellColour = "B00020"

// RestColour is a grey that no origin has.
const RestColour = "F0F0F0"

// Colour is the pale colour of an origin, as RRGGBB. Hues step by the golden angle
// and lightness in threes, so that any number of origins stay apart.
func Colour(origin int) string {
	const goldenAngle, firstHue = 137.508, 210
	hue := (firstHue + goldenAngle*float64(origin)) * math.Pi / 180
	lightness := []float64{208, 196, 222}[origin/5%3]
	channel := func(third float64) int {
		return int(lightness + min(255-lightness, 48)*math.Cos(hue-third*2*math.Pi/3))
	}
	return fmt.Sprintf("%02X%02X%02X", channel(0), channel(1), channel(2))
}

// widths gives the widest text of each column, in a terminal's columns, of which 北 takes two.
func (t Table) widths(spell func(Cell) string) []int {
	widths := make([]int, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], uniseg.StringWidth(spell(cell)))
		}
	}
	return widths
}

// bracketed is the cell as a terminal shows it.
func (c Cell) bracketed() string {
	if c.Marked {
		return "[" + spelling.Printable(c.Text) + "]"
	}
	return spelling.Printable(c.Text)
}

// AppendText lines the columns up, with dashes and bars for the walls.
func (t Table) AppendText(text []byte, styled bool) []byte {
	widths := t.widths(Cell.bracketed)
	var dashes Row
	for _, width := range widths {
		dashes.Cells = append(dashes.Cells, Cell{Text: strings.Repeat("-", width)})
	}
	wall := strings.NewReplacer(" ", "-", "|", "+").Replace(t.textLine(dashes, widths))
	for _, row := range t.Rows {
		if row.Walled {
			text = append(text, wall+"\n"...)
		}
		line := t.textLine(row, widths)
		if styled && row.Bold {
			line = bold + line + plain
		}
		text = append(text, line+"\n"...)
	}
	return text
}

func (t Table) textLine(row Row, widths []int) string {
	var line strings.Builder
	for i, cell := range row.Cells {
		if t.Columns[i].Walled {
			line.WriteString(" | ")
		} else if i > 0 {
			line.WriteString("  ")
		}
		word := cell.bracketed()
		padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(word))
		if t.Columns[i].Amounts {
			line.WriteString(padding + word)
		} else {
			line.WriteString(word + padding)
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// AppendCSV adds the texts of the cells, none of which a spreadsheet will run.
func (t Table) AppendCSV(text []byte) []byte {
	records := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row.Cells {
			records[i] = append(records[i], spelling.EscapeFormula(cell.Text))
		}
	}
	buffer := bytes.NewBuffer(text)
	_ = csv.NewWriter(buffer).WriteAll(records) // a buffer cannot fail
	return buffer.Bytes()
}

// Ruled is the style of a table's cell in a workbook.
var Ruled = source.Style{Left: source.Thin, Top: source.Thin, Right: source.Thin, Bottom: source.Thin, Centred: true}

// Faint is the style of a comment in a workbook.
var Faint = source.Style{Colour: "595959"}

// sheetWidths gives all the columns one width, but for those of remarks.
func (t Table) sheetWidths() (usual float64, wider map[int]float64) {
	wider = map[int]float64{}
	for i, letters := range t.widths(func(c Cell) string { return c.Text }) {
		if t.Columns[i].Remarks {
			wider[i] = sheetWidth(letters)
		} else {
			usual = max(usual, sheetWidth(letters))
		}
	}
	return usual, wider
}

func (t Table) sheetRows() [][]source.Cell {
	rows := make([][]source.Cell, len(t.Rows))
	for i, row := range t.Rows {
		for j, cell := range row.Cells {
			column, style := t.Columns[j], Ruled
			style.Fill = cell.Fill
			style.Bold = row.Bold || j == 0 || cell.Marked
			style.Centred = j > 0 && !column.Amounts && !column.Remarks
			if column.Walled {
				style.Left = source.Heavy
			}
			if row.Walled {
				style.Top = source.Heavy
			}
			if cell.Marked {
				style.Colour = markedCellColour
			}
			rows[i] = append(rows[i], source.Cell{Text: cell.Text, Number: i > 0 && column.Amounts, Style: style})
		}
	}
	if t.Comment != "" {
		rows = append(rows, nil, []source.Cell{{Text: "# " + t.Comment, Style: Faint}})
	}
	return rows
}
