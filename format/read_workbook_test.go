package format

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// saved puts a grid on a sheet, with its first cell at corner.
func saved(t *testing.T, g grid.Grid, blank string, corner grid.Cell) string {
	rows := make([][]source.Cell, corner.Row)
	for _, values := range g {
		row := make([]source.Cell, corner.Column)
		for _, value := range values {
			cell := source.Cell{Text: blank}
			if value > 0 {
				cell = source.Cell{Text: fmt.Sprint(value), Number: true}
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	var data bytes.Buffer
	require.NoError(t, source.WriteWorkbook(&data, []source.Page{{Name: "Grid", Rows: rows}}))
	return data.String()
}

func TestAWorkbookThatMayHaveLostAnEdge(t *testing.T) {
	full := pattern(9, every)
	g := pattern(9, func(row, column int) bool { return row < 8 && column < 8 && full[row][column] != 9 })
	assert.Regexp(t, "^<.*8x8.*9x9.*--box 3x3>$", summary(saved(t, g, "", grid.Cell{}), ReadOptions{}))
	told := readOne(t, saved(t, g, "", grid.Cell{}), ReadOptions{Box: &grid.Box{Rows: 3, Columns: 3}})
	assert.Equal(t, g, told.Puzzle.Givens)
	assert.Empty(t, told.Warnings)
	assert.Empty(t, warningsOf(t, saved(t, sample(8), ".", grid.Cell{})))
	assert.Empty(t, warningsOf(t, saved(t, sample(9), "", grid.Cell{})))
}

func TestAGridOnASheetIsNeverShiftedInSilence(t *testing.T) {
	const top, bottom, left, right = 1, 2, 4, 8
	for _, corner := range []grid.Cell{{}, {Row: 1}, {Column: 1}, {Row: 1, Column: 1}, {Row: 3, Column: 2}} {
		for empty := range 16 {
			g := pattern(9, func(row, column int) bool {
				edges := map[int]bool{top: row == 0, bottom: row == 8, left: column == 0, right: column == 8}
				for edge, onIt := range edges {
					if onIt && empty&edge != 0 {
						return false
					}
				}
				return (row+2*column)%5 != 0
			})
			got := readAll(saved(t, g, "", corner), ReadOptions{})
			require.Len(t, got, 1, "%v %04b", corner, empty)
			doubted := got[0].err != nil
			if empty == 0 || corner == (grid.Cell{}) && empty&(top|left) == 0 {
				assert.False(t, doubted, "%v %04b: %v", corner, empty, got[0].err)
			}
			if got[0].err != nil {
				assert.ErrorContains(t, got[0].err, "write . or 0", "%v %04b", corner, empty)
			} else {
				assert.Equal(t, g, got[0].Puzzle.Givens, "%v %04b", corner, empty)
			}
			if empty == top|right {
				assert.Equal(t, g, readOne(t, saved(t, g, ".", corner), ReadOptions{}).Puzzle.Givens)
			}
		}
	}
}

func TestAStrayCornerDoesNotEnlargeAGrid(t *testing.T) {
	for _, side := range []int{10, 12, 16} {
		g := grid.NewGrid(side, side)
		for i, row := range sample(9) {
			copy(g[i], row)
		}
		g[side-1][side-1] = side
		assert.Regexp(t, "^<.*lies outside the 9x9.*>$", summary(saved(t, g, "", grid.Cell{}), ReadOptions{}))
		assert.Equal(t, g, readOne(t, saved(t, g, ".", grid.Cell{}), ReadOptions{}).Puzzle.Givens)
	}
}

func TestOtherSpreadsheetsAreNamed(t *testing.T) {
	var ods bytes.Buffer
	archive := zip.NewWriter(&ods)
	_, err := archive.Create("META-INF/manifest.xml")
	require.NoError(t, errors.Join(err, archive.Close()))
	assert.ErrorContains(t, readAll(ods.String(), ReadOptions{})[0].err, ".ods: save it as .xlsx")
	assert.ErrorContains(t, readAll("\xd0\xcf\x11\xe0 and so on", ReadOptions{})[0].err, "old .xls")
}

func TestSheetsBesideAGrid(t *testing.T) {
	page := func(name string, rows ...string) source.Page {
		cells := make([][]source.Cell, len(rows))
		for i, row := range rows {
			for _, text := range strings.Fields(row) {
				cells[i] = append(cells[i], source.Cell{Text: text})
			}
		}
		return source.Page{Name: name, Rows: cells}
	}
	regions := []string{"a a a b", "a b b b", "c c c d", "c d d d"}
	for want, second := range map[string]source.Page{
		`^4\{regions\}$`:                      page("Sheet2", regions...),
		`^4\{diagonal\}$`:                     page("Rules", "diagonal"),
		`^<.*sheet "Cages" looks like.*>$`:    page("Cages", regions...),
		`^4\{unread the sheet "Shaded .*\}$`:  page("Notes", "Shaded cells are even"),
		`^4$`:                                 page("Solution", "2 3 1 4", "1 4 2 3", "4 1 3 2", "3 2 4 1"),
		`^4 4\{unread the sheet "Windoku"\}$`: page("Windoku", "1 . . .", ". . . .", ". . . .", ". . . ."),
	} {
		var data bytes.Buffer
		require.NoError(t, source.WriteWorkbook(&data, []source.Page{page("Grid", ". . 1 .", ". . . 3", "4 . . .", ". 2 . ."), second}))
		assert.Regexp(t, want, summary(data.String(), ReadOptions{}))
	}
}
