package render

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/internal/spelling"
)

// AppendText draws the timetables, their notes and the rules for a terminal.
func (r *Report) AppendText(text []byte, styled bool) []byte {
	for _, table := range r.Tables {
		text = append(r.appendTable(text, table, styled), '\n')
	}
	lines := r.Notes()
	if len(r.Rules) > 0 {
		lines = append(lines, "Rules:")
	}
	for _, rule := range r.FirstRules() {
		lines = append(lines, "  "+spelling.Printable(rule))
	}
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return text
}

// words spells a table: the header, the periods and, with prices, the total.
func (r *Report) words(table Table, spell func(Cell) string) [][]string {
	lines := [][]string{slices.Concat([]string{"period"}, r.Stations, []string{r.Amount})}
	for _, row := range table.Rows {
		line := []string{row.Period}
		for _, cell := range row.Cells {
			line = append(line, spell(cell))
		}
		lines = append(lines, append(line, row.Sum))
	}
	if r.Amount != "" {
		return append(lines, slices.Concat([]string{"total"}, make([]string, len(r.Stations)), []string{table.Total}))
	}
	for i, line := range lines {
		lines[i] = line[:len(line)-1]
	}
	return lines
}

func (r *Report) appendTable(text []byte, table Table, styled bool) []byte {
	lines := r.words(table, func(c Cell) string {
		if c.Differs {
			return "[" + c.Label() + "]"
		}
		return c.Label()
	})
	widths := columnWidths(lines)
	dashes := make([]string, len(widths))
	for i, width := range widths {
		dashes[i] = strings.Repeat("-", width)
	}
	rule := strings.NewReplacer(" ", "-", "|", "+").Replace(r.textLine(dashes, widths))
	for i, line := range lines {
		isTotal := i > len(table.Rows)
		if i == 1 || isTotal || i > 0 && table.Rows[i-1].OpensBox {
			text = append(text, rule+"\n"...)
		}
		drawn := r.textLine(line, widths)
		if styled && (i == 0 || isTotal) {
			drawn = "\x1b[1m" + drawn + "\x1b[0m"
		}
		text = append(text, drawn+"\n"...)
	}
	return text
}

// columnWidths counts a terminal's columns, of which 北 takes two.
func columnWidths(lines [][]string) []int {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, word := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(word))
		}
	}
	return widths
}

func (r *Report) textLine(words []string, widths []int) string {
	var line strings.Builder
	for i, word := range words {
		padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(word))
		switch {
		case i == 0:
			line.WriteString(word + padding)
		case i > len(r.Stations):
			line.WriteString(" | " + padding + word)
		case i == 1 || r.StationOpensBox(i-1):
			line.WriteString(" | " + word + padding)
		default:
			line.WriteString("  " + word + padding)
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// Records spells a table for a spreadsheet: plain names, and a last column that
// lists the unpriced trains if there are any.
func (r *Report) Records(table Table) [][]string {
	lines := r.words(table, func(c Cell) string { return c.From })
	if !slices.ContainsFunc(table.Rows, Row.hasUnpriced) {
		return lines
	}
	notes := make([]string, len(lines))
	notes[0] = "unpriced"
	for i, row := range table.Rows {
		var trains []string
		for station, cell := range row.Cells {
			if cell.Unpriced {
				trains = append(trains, cell.From+" to "+r.Stations[station])
			}
		}
		notes[i+1] = strings.Join(trains, "; ")
	}
	for i, note := range notes {
		lines[i] = append(lines[i], note)
	}
	return lines
}

// AppendCSV writes the timetables, with an empty line between them. With none, it
// writes the verdict.
func (r *Report) AppendCSV(text []byte) []byte {
	buffer := bytes.NewBuffer(text)
	if len(r.Tables) == 0 {
		_ = csv.NewWriter(buffer).WriteAll([][]string{{r.Verdict}}) // a buffer cannot fail
	}
	for i, table := range r.Tables {
		if i > 0 {
			buffer.WriteByte('\n')
		}
		records := r.Records(table)
		for _, record := range records {
			for j, field := range record {
				record[j] = spelling.EscapeFormula(field)
			}
		}
		_ = csv.NewWriter(buffer).WriteAll(records) // a buffer cannot fail
	}
	return buffer.Bytes()
}
