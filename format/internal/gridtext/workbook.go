package gridtext

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// Sheets reads each sheet as the text that saving it would give. A line in a
// message is a row of the sheet.
func Sheets(sheets []source.Worksheet, o Options) Puzzles {
	return reading(source.NewLines(strings.NewReader("")), o, anyLayout, func(r *reader) { r.readSheets(sheets) })
}

func (r *reader) readSheets(sheets []source.Worksheet) {
	file := r.File
	var grids []source.Worksheet
	for _, sheet := range sheets {
		if (len(sheets) == 1 || !r.takeSheet(sheet, grids != nil)) && !sheet.Hidden {
			grids = append(grids, sheet)
		}
	}
	for _, sheet := range grids {
		if len(sheets) > 1 {
			r.File = file + "[" + sheet.Name + "]"
		}
		r.readSheet(sheet)
	}
}

// takeSheet takes a sheet that holds no puzzles, but something about those of the other sheets.
func (r *reader) takeSheet(sheet source.Worksheet, afterGrids bool) bool {
	rows, _ := sheetCells(sheet)
	cells := slices.DeleteFunc(slices.Concat(rows...), func(cell string) bool { return !isFilled(cell) })
	label := variant.NewLabel("sheet", sheet.Name)
	switch side := root(len(cells)); {
	case r.Like != nil:
		return false
	case label.IsSolution() || label.IsProgress():
		return afterGrids
	case side > 0 && variant.IsMap(cells, side) && !label.BearsOnRules():
		label = variant.Map()
	case !label.BearsOnRules() && isAboutRules(cells):
		label = variant.Text()
		label.Place = "sheet"
		if at := slices.IndexFunc(cells, variant.MayBeRule); !variant.MentionsRule(strings.Join(cells, " ")) {
			cells = cells[at : at+1]
		}
	case !label.BearsOnRules() || variant.NamesVariant(sheet.Name) && !label.IsRegions():
		return false
	}
	r.beside.standing = append(r.beside.standing, r.part(label, strings.Join(cells, " "), 0))
	return true
}

// isAboutRules reports a sheet of notes, with no puzzle on it, that may hold a rule.
func isAboutRules(cells []string) bool {
	mayBeCell := func(cell string) bool { return count(cell, isWordLetter) < 2 }
	mayBePuzzle := func(cell string) bool { return len(cell) >= shortestLine && !strings.Contains(cell, " ") }
	return countFunc(cells, mayBeCell) <= widestStray && !slices.ContainsFunc(cells, mayBePuzzle) &&
		(variant.MentionsRule(strings.Join(cells, " ")) || slices.ContainsFunc(cells, variant.MayBeRule))
}

func (r *reader) readSheet(sheet source.Worksheet) {
	rows, unsaved := sheetCells(sheet)
	text, err := sheetText(rows, r.side())
	if err != nil {
		r.fail(0, err)
	}
	edgeless := holdsBareGrids(rows)
	for entry, err := range r.within(text, 1) {
		switch {
		case err != nil && unsaved > 0:
			err = r.fault(unsaved, source.ErrUnsaved)
		case err == nil && edgeless && entry.Puzzle.Statements == nil:
			err = r.checkEdges(&entry, rows)
		case edgeless && errors.Is(err, errNotSquare):
			err = fmt.Errorf("%w: if it has an empty row or column at its edge, %s", err, edgeCure)
		}
		if variant.MentionsRule(sheet.Name) {
			entry.Beside = append(entry.Beside, r.part(variant.Caption("sheet"), sheet.Name, 0))
		}
		if r.emit(entry, err); r.stopped {
			return
		}
	}
}

// sheetCells returns what each cell would be saved as, and the row of the first
// formula that has no saved result, or 0.
func sheetCells(sheet source.Worksheet) (rows [][]string, unsaved int) {
	rows = make([][]string, len(sheet.Rows))
	for i, cells := range sheet.Rows {
		rows[i] = make([]string, len(cells))
		for j, cell := range cells {
			switch {
			case cell.Merged && cell.Kind != source.NumberCell && j > 0 && cells[j-1].Text == cell.Text: // a title across columns
			case cell.Kind == source.DateCell:
				rows[i][j] = cell.Text
			case cell.Kind == source.UnsavedCell:
				rows[i][j] = "#N/A"
				unsaved = cmp.Or(unsaved, i+1)
			default:
				rows[i][j] = cell.Value
			}
		}
	}
	return rows, unsaved
}

func holdsTable(sheet [][]string) bool {
	return slices.ContainsFunc(sheet, func(row []string) bool { return slices.ContainsFunc(row, holdsPuzzle) })
}

// sheetText restores the empty cells that end a grid, which a workbook does not
// store. The side, or if that is 0 the largest value, tells how far they go.
func sheetText(rows [][]string, side int) (string, error) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if side == 0 {
		side = sideByValues(rows)
	}
	if !holdsTable(rows) && side <= min(2*width, grid.MaxSide) {
		width = max(width, side)
		rows = append(rows, make([][]string, max(side-len(rows), 0))...)
	}
	if width*len(rows) > source.MaxCells {
		return "", errSide
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	for _, row := range rows {
		_ = writer.Write(append(row, make([]string, width-len(row))...)) // a Builder cannot fail
	}
	writer.Flush()
	return text.String(), nil
}

// sideByValues returns the largest value, as the grid goes on at least that far. It
// returns 0 if that value is more likely a slip in a grid that ends with its numbers.
func sideByValues(rows [][]string) int {
	times := map[int]int{0: 0}
	down, across := extent{least: math.MaxInt}, extent{least: math.MaxInt}
	for i, row := range rows {
		for j, cell := range row {
			if value, err := strconv.Atoi(cell); err == nil {
				times[value]++
				down, across = down.with(i), across.with(j)
			}
		}
	}
	highest := slices.Max(slices.Collect(maps.Keys(times)))
	span := max(down.most-down.least, across.most-across.least) + 1
	likely := root(highest) > 0 || times[highest] > 1 && grid.DefaultBox(highest) != grid.Box{}
	if highest > span && (!likely || root(span) > 0) {
		return 0
	}
	return highest
}
