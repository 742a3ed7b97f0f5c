package schedulefile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/internal/textfile"
	"github.com/gridsat/gridsat/internal/workbook"
)

// The limits of a text table hold 100 stations over 100 periods in long form.
const (
	maxTextBytes = 32 << 20
	maxRows      = 1 << 20
	maxCells     = 1 << 22
	// A line has room for the longest names of the most stations.
	maxLineBytes = 1 << 18
	maxColumns   = 4 * grid.MaxSide
	// headerReach is how far down a header may stand, below titles and notes.
	headerReach = 50
)

// table is a CSV file or a sheet, less its empty rows and its comments.
type table struct {
	file string
	// sheet is the name of a workbook's sheet, and separator that of a text file.
	sheet     string
	separator rune
	rows      []row
}

// row has tidy cells, and ends at the last that holds something.
type row struct {
	line  int
	cells []string
	// stored has a sheet's exact values, where cells has them as they are shown.
	stored []string
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled lists the cells that hold something.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// margin counts the empty cells at the start of the row.
func (r row) margin() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

// lone reports whether the row holds only one thing, as titles and footers do.
func (r row) lone() bool { return r.margin() == len(r.cells)-1 }

// decorative reports a comment, or a rule drawn with dashes.
func (r row) decorative() bool {
	first := r.cells[r.margin()]
	return r.lone() && first[0] == '#' || strings.Contains(first, "---") && strings.Trim(strings.Join(r.cells, ""), "-:+") == ""
}

func (t *table) add(r row) error {
	for i, cell := range r.cells {
		r.cells[i] = tidy(cell)
	}
	for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	if len(r.cells) > maxColumns {
		return fault(t.source(r), "the row is past the limit of %d columns", maxColumns)
	}
	if len(r.cells) > 0 && !r.decorative() {
		t.rows = append(t.rows, r)
	}
	return nil
}

// onlyTitles reports whether the table proper has yet to start.
func (t *table) onlyTitles() bool {
	return len(t.rows) < headerReach && !slices.ContainsFunc(t.rows, func(r row) bool { return !r.lone() })
}

func (t *table) source(r row) grid.Source { return grid.Source{File: t.file, Line: r.line} }

// top is the rows that could be a header.
func (t *table) top() []row { return t.rows[:min(len(t.rows), headerReach)] }

// below returns the rows under a header, less its repeats and any footer.
func (t *table) below(header int) []row {
	rows := t.rows[header+1:]
	for len(rows) > 0 && rows[len(rows)-1].lone() {
		rows = rows[:len(rows)-1]
	}
	repeats := func(r row) bool { return slices.Equal(r.cells, t.rows[header].cells) }
	if slices.ContainsFunc(rows, repeats) {
		return slices.DeleteFunc(slices.Clone(rows), repeats)
	}
	return slices.Clip(rows)
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "")

// tidy drops the differences between two spellings of a name that nobody can see.
func tidy(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(norm.NFC.String(invisible.Replace(text))), " ")
}

// heading is a header cell without its case, or a unit in brackets.
func heading(cell string) string {
	folded := spelling.Fold(cell)
	if unit := strings.IndexAny(folded, "(["); unit > 0 {
		folded = folded[:unit]
	}
	return strings.TrimRight(folded, " :")
}

func isTotal(cell string) bool {
	return slices.Contains([]string{"total", "totals", "sum", "grand total"}, heading(cell))
}

func fault(source grid.Source, layout string, args ...any) error {
	return &grid.InputError{Source: source, Err: fmt.Errorf(layout, args...)}
}

// document is a whole input: a workbook's sheets, or text.
type document struct {
	file   string
	sheets []*table
	text   []byte
}

func load(r io.Reader, file, charset string) (*document, error) {
	const oldExcel = "\xd0\xcf\x11\xe0"
	buffered := bufio.NewReader(r)
	d := &document{file: file}
	var err error
	switch start, _ := buffered.Peek(len(workbook.Magic)); string(start) {
	case workbook.Magic:
		d.sheets, err = readSheets(buffered, file)
	case oldExcel:
		err = fault(grid.Source{File: file}, "this is an old .xls or a locked workbook: save it as .xlsx with no password")
	default:
		d.text, err = textfile.ReadAll(buffered, file, charset, maxTextBytes)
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
			cells[i] = textfile.UnescapeFormula(cell)
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(row{line: line, cells: cells}); err != nil {
			return t, err
		}
	}
	return t, nil
}
