package schedulefile

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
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
