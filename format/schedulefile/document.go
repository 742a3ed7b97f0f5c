package schedulefile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// document is a whole input: a workbook's sheets, or text.
type document struct {
	file   string
	sheets []*table
	text   []byte
}

func load(r io.Reader, file, charset string) (*document, error) {
	buffered := bufio.NewReader(r)
	d := &document{file: file}
	var err error
	if source.StartsWorkbook(buffered) {
		d.sheets, err = readSheets(buffered, file)
	} else {
		d.text, err = source.ReadAll(buffered, file, charset, maxTextBytes)
	}
	return d, err
}

// tables returns the sheets, or the text as the one table in which hasHeader
// finds what it looks for.
func (d *document) tables(hasHeader func(*table) bool) ([]*table, error) {
	if d.sheets != nil {
		return d.sheets, nil
	}
	text := d.text
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; len(line) > maxLineBytes {
			return nil, fault(grid.Source{File: d.file, Line: number}, "the line is past the limit of %d KiB", maxLineBytes>>10)
		}
	}
	separator := ','
	for _, candidate := range "\t;|" { // before the comma, which may be a decimal one
		if sample, _ := parseCSV(text, d.file, candidate, headerReach); hasHeader(sample) {
			separator = candidate
			break
		}
	}
	t, err := parseCSV(text, d.file, separator, maxRows)
	return []*table{t}, err
}

// parseCSV reads up to limit rows. It returns those before any error too.
func parseCSV(text []byte, file string, separator rune, limit int) (*table, error) {
	t := &table{file: file, separator: separator}
	lines := bytes.Count(text, []byte("\n"))
	if lines > maxRows || lines+bytes.Count(text, []byte{byte(separator)}) > maxCells {
		return t, fault(grid.Source{File: file}, "the table is past the limit of %d rows or %d cells", maxRows, maxCells)
	}
	t.rows = make([]row, 0, min(lines, limit)+1)
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for len(t.rows) <= limit {
		cells, err := reader.Read()
		if syntax, is := errors.AsType[*csv.ParseError](err); is {
			if len(cells) == 0 && errors.Is(err, csv.ErrBareQuote) && t.onlyTitles() {
				continue // a title may quote freely
			}
			return t, fault(grid.Source{File: file, Line: syntax.StartLine}, `a quotation mark is out of place: put the whole cell in quotes, and write "" inside it`)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		for i, cell := range cells {
			cells[i] = spelling.UnescapeFormula(cell)
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(row{line: line, cells: cells}); err != nil {
			return t, err
		}
	}
	return t, nil
}
