package schedulefile

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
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

// table is a CSV file or a sheet, without its empty rows.
type table struct {
	file string
	// sheet is the name of a workbook's sheet, and separator that of a text file.
	sheet     string
	hidden    bool
	separator rune
	rows      []row
	comments  []row
}

// row has tidy cells, and ends at the last that holds something.
type row struct {
	line  int
	cells []string
	// width counts the empty cells at the end too.
	width int
	// stored has what a sheet holds, where cells has what it shows.
	stored []source.SheetCell
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// exact is like at, but gives a sheet's number as it is stored, and not as it is shown.
func (r row) exact(column int) string {
	if column >= 0 && column < len(r.stored) && r.stored[column].Kind == source.NumberCell {
		if number, err := strconv.ParseFloat(r.stored[column].Value, 64); err == nil {
			return strconv.FormatFloat(number, 'g', excelDigits, 64)
		}
	}
	return r.at(column)
}

// filled lists the cells that hold something.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// places lists the columns whose cells match.
func (r row) places(match func(cell string) bool) (places []int) {
	for place, cell := range r.cells {
		if match(cell) {
			places = append(places, place)
		}
	}
	return places
}

func (r row) withRole(name string) []int {
	return r.places(func(cell string) bool { return roleOf(cell) == name })
}

func (r row) withKeyword(name string) []int {
	return r.places(func(cell string) bool { return keyword(cell) == name })
}

// margin counts the empty cells at the start of the row.
func (r row) margin() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

// first is the first cell that holds something.
func (r row) first() string { return r.cells[r.margin()] }

// lone reports whether the row holds only one thing, as titles and footers do.
func (r row) lone() bool { return r.margin() == len(r.cells)-1 }

// isRuling reports a line drawn with dashes.
func (r row) isRuling() bool {
	return strings.Contains(r.first(), "---") && strings.Trim(strings.Join(r.cells, ""), "-:+") == ""
}

func (t *table) add(r row) error {
	r.width = len(r.cells)
	for i, cell := range r.cells {
		r.cells[i] = tidy(cell)
	}
	for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	switch {
	case len(r.cells) > maxColumns:
		return fault(t.source(r), "the row is past the limit of %d columns", maxColumns)
	case len(r.cells) == 0 || r.isRuling():
	case r.lone() && r.first()[0] == '#', strings.HasPrefix(r.first(), "//"):
		t.comments = append(t.comments, r)
	default:
		t.rows = append(t.rows, r)
	}
	return nil
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// onlyTitles reports whether the table proper has yet to start.
func (t *table) onlyTitles() bool {
	return len(t.rows) < headerReach && !slices.ContainsFunc(t.rows, func(r row) bool { return !r.lone() })
}

func (t *table) source(r row) grid.Source { return grid.Source{File: t.file, Line: r.line} }

// firstRows are those that could be a header.
func (t *table) firstRows() []row { return t.rows[:min(len(t.rows), headerReach)] }

// footer is the lone rows that end the table under a header.
func (t *table) footer(header int) []row {
	start := len(t.rows)
	for start > header+1 && t.rows[start-1].lone() {
		start--
	}
	return t.rows[start:]
}

// below returns the rows under a header, without its repeats and any footer.
func (t *table) below(header int) []row {
	rows := t.rows[header+1 : len(t.rows)-len(t.footer(header))]
	repeats := t.rows[header].isRepeatedBy
	if slices.ContainsFunc(rows, repeats) {
		return slices.DeleteFunc(slices.Clone(rows), repeats)
	}
	return slices.Clip(rows)
}

// isRepeatedBy reports whether another row is this header again, in any letter case. A
// column of notes need not be headed each time.
func (r row) isRepeatedBy(other row) bool {
	for column := range max(len(r.cells), len(other.cells)) {
		if !strings.EqualFold(r.at(column), other.at(column)) && !isNote(r.at(column)) {
			return false
		}
	}
	return true
}

// holdsNames reports whether the first cells of a column under a header are words, and no amounts.
func (t *table) holdsNames(header, column int) bool {
	found := false
	for _, r := range t.firstRows()[header+1:] {
		cell := r.at(column)
		if isNumber(cell) || isClosed(cell) {
			return false
		}
		found = found || !isBlank(cell) && cell != t.rows[header].at(column) && !r.isUnsaved(column)
	}
	return found
}

func (r row) isUnsaved(column int) bool {
	return column >= 0 && column < len(r.stored) && r.stored[column].Kind == source.UnsavedCell
}

// checkComputed refuses a row if, in one of the columns, it has a formula that
// failed or was never computed.
func (t *table) checkComputed(r row, columns ...int) error {
	for _, column := range columns {
		switch cell := r.at(column); {
		case r.isUnsaved(column):
			return fault(t.source(r), "%.40q: %w", cell, source.ErrUnsaved)
		case isSheetError(cell):
			return fault(t.source(r), "a formula here has failed with %s: mend it", cell)
		}
	}
	return nil
}

// checkAllComputed is checkComputed for every column.
func (t *table) checkAllComputed(r row) error {
	for column := range r.cells {
		if err := t.checkComputed(r, column); err != nil {
			return err
		}
	}
	return nil
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "")

// tidy drops the differences between two spellings of a name that nobody can see.
func tidy(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(norm.NFC.String(invisible.Replace(text))), " ")
}
