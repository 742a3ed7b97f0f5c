package source

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// separators are in the order to try. The comma is last, as it may be a decimal one.
const separators = "\t;|,"

// Sniff returns the first separator under which the caller finds its header.
// If there is none, it returns a comma and false.
func Sniff(fits func(separator rune) bool) (rune, bool) {
	for _, separator := range separators {
		if fits(separator) {
			return separator, true
		}
	}
	return ',', false
}

// Record is one row of a CSV text, and the line on which it starts.
type Record struct {
	Line  int
	Cells []string
}

// ErrQuote is the fault of a record with a stray quotation mark.
var ErrQuote = errors.New(`a quotation mark is out of place: put the whole cell in quotes, and write "" inside it`)

// Records yields the rows of a whole text, with [spelling.EscapeFormula] undone. A row
// that comes with [ErrQuote] has the cells before the fault, and more may follow.
func Records(text []byte, separator rune) iter.Seq2[Record, error] {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return func(yield func(Record, error) bool) {
		parser := newParser(bytes.NewReader(text), separator)
		for {
			cells, err := parser.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			record := Record{Cells: cells}
			if fault, is := errors.AsType[*csv.ParseError](err); is {
				record.Line, err = fault.StartLine, ErrQuote
			} else {
				record.Line, _ = parser.FieldPos(0)
			}
			for i, cell := range cells {
				cells[i] = spelling.UnescapeFormula(cell)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// SplitRecord cuts one row of a stream into at most limit trimmed cells. It
// takes a stray quotation mark for text.
func SplitRecord(record string, separator rune, limit int) []string {
	cells := strings.SplitN(record, string(separator), limit)
	if strings.Contains(record, `"`) && len(cells) < limit {
		parser := newParser(strings.NewReader(record), separator)
		parser.LazyQuotes = true
		if quoted, err := parser.Read(); err == nil {
			cells = quoted
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func newParser(text io.Reader, separator rune) *csv.Reader {
	parser := csv.NewReader(text)
	parser.Comma = separator
	parser.FieldsPerRecord = -1
	parser.TrimLeadingSpace = separator != '\t'
	return parser
}
