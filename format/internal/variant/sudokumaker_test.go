package variant

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// makerJSON is a custom puzzle with empty cells.
func makerJSON(columns, lowest, highest int, constraints string) string {
	const rows = 2
	return fmt.Sprintf(`{"formatVersion":"1.5.0","puzzle":{"type":"custom","height":%d,"width":%d,"minDigit":%d,"maxDigit":%d,"cells":[%s{}],"constraints":[%s]}}`,
		rows, columns, lowest, highest, strings.Repeat("{},", rows*columns-1), constraints)
}

func mustReadMaker(t *testing.T, text string) Entry {
	f, err := ReadSudokuMaker(text, grid.Source{})
	require.NoError(t, err, text)
	return f
}

// makerCases each give a constraint on this grid, and say in Go what it means:
//
//	a b c
//	d e f
var makerCases = map[string]func(a, b, c, d, e, f int) bool{
	`{"type":0},{"type":4000,"cells":[1]},{"type":12,"disabled":true}`: func(_, _, _, _, _, _ int) bool { return true },

	`{"type":2003}`: func(a, b, c, d, e, f int) bool {
		return differ(a, b, c) && differ(d, e, f) && a != d && b != e && c != f
	},
	`{"type":1,"regions":[0,0,-1,0,5,5]},{"type":1,"regions":[-1,0,0,-1,-1,-1]}`: func(a, b, c, d, e, f int) bool { return differ(a, b, d) && e != f && b != c },
	`{"type":1,"regions":[0,0,1,0,1,1]},{"type":14}`: func(a, b, c, d, e, f int) bool {
		return differ(a, b, d) && differ(c, e, f) && a != c && b != e && d != f
	},
	`{"type":12},{"type":13}`: func(a, b, c, d, e, f int) bool { return a != e && b != d && b != f && c != e && a != f && c != d },
	`{"type":16,"groups":[1,12]}`: func(a, b, c, d, e, f int) bool {
		return min(a, b, d, e) == 0 && max(a, b, d, e) >= 2 && min(b, c, e, f) == 0 && max(b, c, e, f) >= 2
	},
	`{"type":100,"cells":[0]},{"type":101,"cells":[5]}`:     func(a, _, _, _, _, f int) bool { return a%2 == 0 && f%2 == 1 },
	`{"type":102,"cells":[0,1]}`:                            func(a, b, c, d, e, _ int) bool { return a > d && b > c && b > e },
	`{"type":103,"cells":[5]}`:                              func(_, _, c, _, e, f int) bool { return f < c && f < e },
	`{"type":200,"clues":[{"edge":1,"value":2}]}`:           func(a, b, _, _, _, _ int) bool { return gap(a, b) == 2 },
	`{"type":201,"clues":[{"edge":5,"value":3}]}`:           func(_, _, c, _, _, f int) bool { return c == 3*f || f == 3*c },
	`{"type":202,"clues":[{"edge":8,"value":4}]}`:           func(_, _, _, _, e, f int) bool { return e+f == 4 },
	`{"type":300,"thermometers":[[3,0,1]]}`:                 func(a, b, _, d, _, _ int) bool { return d < a && a < b },
	`{"type":300,"thermometers":[[3,0]],"slow":true}`:       func(a, _, _, d, _, _ int) bool { return d <= a },
	`{"type":302,"groups":[[0,2,4]]}`:                       func(a, _, c, _, e, _ int) bool { return a == c && c == e },
	`{"type":303,"clues":[{"corner":7,"digits":[0]}]}`:      func(_, _, c, _, _, f int) bool { return c == 0 || f == 0 },
	`{"type":304,"cages":[{"cells":[0,1],"value":"0213"}]}`: func(a, b, _, _, _, _ int) bool { return max(a, b) == 3 && min(a, b) < 2 },
	`{"type":305,"cells":[0,4,2]}`:                          func(a, _, c, _, e, _ int) bool { return differ(a, c, e) },
	`{"type":400,"lines":[[0,1,4,0]]}`:                      func(a, b, _, _, e, _ int) bool { return differ(a, b, e) && max(a, b, e)-min(a, b, e) == 2 },
	`{"type":401,"lines":[[0,1]],"minDifference":2}`:        func(a, b, _, _, _, _ int) bool { return gap(a, b) >= 2 },
	`{"type":402,"lines":[[0,1,2]]}`:                        func(a, _, c, _, _, _ int) bool { return a == c },
	`{"type":403,"lines":[[0,1,2]]}`:                        func(a, b, c, _, _, _ int) bool { return min(a, c) < b && b < max(a, c) },
	`{"type":405,"lines":[[0,1,2,5]]}`:                      func(a, b, c, _, _, f int) bool { return b-a == c-b && c-b == f-c },
	`{"type":406,"lines":[[0,1,2]],"groups":[10,4]}`:        func(a, b, c, _, _, _ int) bool { return min(a, b, c) > 0 && (a+b)%2 == 1 && (b+c)%2 == 1 },
	`{"type":407,"lines":[[0,1,2]]}`:                        func(a, b, c, _, _, _ int) bool { return gap(a, c) >= 2 && (b < min(a, c) || b > max(a, c)) },
	`{"type":409,"lines":[[0,1,2]]}`:                        func(a, b, c, _, _, _ int) bool { return a+c == b },
	`{"type":2003},{"type":501,"clues":[{"outerCell":5,"value":1}]}`: func(a, b, c, d, e, f int) bool {
		return b == 1 && gap(a, c) == 3 && differ(d, e, f) && a != d && b != e && c != f
	},
	`{"type":502,"clues":[{"outerCell":14,"value":3}]}`:                func(_, _, _, d, e, f int) bool { return f == 2 && e == 1 || f == 3 && d+e == 0 },
	`{"type":502,"clues":[{"outerCell":1,"value":0},{"outerCell":2}]}`: func(a, _, _, _, _, _ int) bool { return a == 0 },
	`{"type":503,"clues":[{"outerCell":16,"value":2}]}`:                func(a, _, _, d, _, _ int) bool { return 0 < d && d < a },
	`{"type":504,"clues":[{"outerCell":5,"value":1}]}`:                 func(a, b, c, _, _, _ int) bool { return a == 1 || a == 2 && b == 1 || a == 3 && c == 1 },
	`{"type":600,"cells":[3]}`:                                         func(a, _, _, d, _, _ int) bool { return d == 1 && a == 2 || d == 2 },
	`{"type":601,"cells":[2]}`:                                         func(a, b, c, _, _, _ int) bool { return c == 1 && a == 3 || c == 2 && b == 3 || c == 3 },

	`{"type":301,"cages":[{"cells":[0,1],"value":4},{"cells":[2,5],"value":0}]}`: func(a, b, c, _, _, f int) bool { return a != b && a+b == 4 && c != f },
	`{"type":408,"bulbsWithArrows":[{"bulbCells":[0,1],"arrows":[[1,2,5]]}]}`:    func(a, b, c, _, _, f int) bool { return 10*a+b == c+f },
	`{"type":500,"clues":[{"outerCell":3,"diagonal":1,"value":5}]}`:              func(_, b, _, d, _, _ int) bool { return b+d == 5 },
	`{"type":1,"regions":[0,1,1,0,0,1]},{"type":404,"lines":[[3,0,1,4]]}`: func(a, b, c, d, e, f int) bool {
		return differ(a, d, e) && differ(b, c, f) && d+a == b && b == e
	},
	`{"type":1,"regions":[0,1,1,0,0,1]},{"type":404,"lines":[[0,1,4]],"singleRegionTotals":true}`: func(a, b, c, d, e, f int) bool {
		return differ(a, d, e) && differ(b, c, f) && a+e == b
	},
	`{"type":202,"clues":[{"edge":1,"value":3}],"negative":[3,4]}`: func(a, b, c, d, e, f int) bool {
		return a+b == 3 && noEdge(func(x, y int) bool { return x+y == 3 || x+y == 4 }, b, c, d, e, e, f, a, d, b, e, c, f)
	},
	`{"type":15},{"type":201,"clues":[{"edge":1,"value":2}],"overrideNegativeDifferences":true}`: func(a, b, c, d, e, f int) bool {
		return (a == 2*b || b == 2*a) && noEdge(func(x, y int) bool { return gap(x, y) == 1 }, b, c, d, e, e, f, a, d, b, e, c, f)
	},
	`{"type":200,"clues":[{"edge":1,"value":1}],"overrideNegativeRatios":false},{"type":201,"negative":[2]}`: func(a, b, c, d, e, f int) bool {
		return gap(a, b) == 1 && noEdge(func(x, y int) bool { return x == 2*y || y == 2*x }, a, b, b, c, d, e, e, f, a, d, b, e, c, f)
	},
}

func differ(x, y, z int) bool { return x != y && y != z && x != z }
func gap(x, y int) int        { return max(x-y, y-x) }

// noEdge takes the digits two by two.
func noEdge(banned func(x, y int) bool, digits ...int) bool {
	for pair := range slices.Chunk(digits, 2) {
		if banned(pair[0], pair[1]) {
			return false
		}
	}
	return true
}

func TestSudokuMakerTypes(t *testing.T) {
	fillings := oracle.Solutions(mustReadMaker(t, makerJSON(3, 0, 3, "")).Puzzle)
	require.Len(t, fillings, 4*4*4*4*4*4)
	for constraints, holds := range makerCases {
		p := mustReadMaker(t, makerJSON(3, 0, 3, constraints)).Puzzle
		assert.Empty(t, p.Notes.Unread, constraints)
		passed := 0
		for _, g := range fillings {
			want := holds(g[0][0]-1, g[0][1]-1, g[0][2]-1, g[1][0]-1, g[1][1]-1, g[1][2]-1)
			if got := p.Verify(g) == nil; got != want {
				t.Fatalf("%s: the values %v should pass: %v", constraints, g, want)
			} else if got {
				passed++
			}
		}
		assert.Positive(t, passed, constraints)
	}
}

const smallMaker = `{"formatVersion":"1.5.0","puzzle":{"size":4,"name":"Four","author":"Ann","comment":"Boxes too.","cells":[
	{"value":1,"given":true},{"value":2},{"value":3},{"value":4},{"value":3},{"value":4},{"value":1},{"value":2},
	{"value":4},{"value":3},{"value":2},{"value":1},{"value":2},{"value":1},{"value":4},{"value":3,"colors":2}],
	"constraints":[{"type":0},{"type":1,"regions":[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]},{"type":10,"style":{}},{"type":11}]}}`

func TestSudokuMakerLinksAndFiles(t *testing.T) {
	payload := strings.ReplaceAll(strings.TrimRight(compress(smallMaker), "="), "/", "-")
	for _, text := range []string{
		smallMaker,
		strings.Replace(smallMaker, `"puzzle"`, `"sudoku"`, 1),
		"https://sudokumaker.app/?puzzle=" + url.QueryEscape(payload),
		"sudokumaker.app/?x=1&puzzle=" + strings.ReplaceAll(payload, "+", " ") + "#top",
	} {
		require.True(t, IsSudokuMaker(text), text)
		f := mustReadMaker(t, text)
		p := f.Puzzle
		assert.Equal(t, grid.Square(4), p.Shape)
		assert.Equal(t, []string{"diagonal-", "diagonal+"}, texts(f))
		assert.Equal(t, 1, p.Givens.Filled())
		assert.NoError(t, p.Verify(p.Notes.Solution))
		assert.Equal(t, []string{"Four", "Ann", "Boxes too."}, []string{p.Notes.Title, p.Notes.Author, p.Notes.Prose})
		assert.Equal(t, grid.Unread{"prose"}, p.Notes.Unread)
	}
}

func TestSudokuMakerHasNoBoxesUnlessStated(t *testing.T) {
	f := mustReadMaker(t, `{"formatVersion":"1.0.0","puzzle":{"size":4,"cells":[{"value":0,"given":true}`+strings.Repeat(",{}", 15)+
		`],"constraints":[{"type":502,"clues":[{"outerCell":1,"value":0}]}]}}`)
	assert.Equal(t, grid.Shape{Rows: 4, Columns: 4, Values: 4}, f.Puzzle.Shape)
	assert.Empty(t, f.Puzzle.Statements, "the first version writes 0 for no clue")
	assert.Nil(t, f.Puzzle.Notes.Solution)
}

func TestSudokuMakerLeavesUnread(t *testing.T) {
	for constraint, unread := range map[string]string{
		`{"type":1000,"definition":{"name":"Snake","backend":{"code":"loop()"}}}`: `the script "Snake"`,
		`{"type":2000,"lines":[[{"x":0.5,"y":0.5}]]}`:                             "drawings",
		`{"type":777}`:                                 "a constraint of the unknown type 777",
		`{"type":2003,"areas":[{"x":0}]}`:              `the rule on rows and columns with the unknown key "areas"`,
		`{"type":12,"solverIgnored":true}`:             "anti-king that the setter kept from the solver",
		`{"type":10}`:                                  "a diagonal of a grid that is not square",
		`{"type":500,"clues":[{"value":"<9"}]}`:        `the clue "<9" of little killers`,
		`{"type":404,"lines":[[0,1]]}`:                 "a region sum line that leaves the regions or meets itself",
		`{"type":406,"lines":[[0,1]],"groups":[6,12]}`: "entropy lines whose sets of digits are missing or overlap",
	} {
		p := mustReadMaker(t, makerJSON(3, 1, 3, constraint)).Puzzle
		assert.Equal(t, grid.Unread{unread}, p.Notes.Unread)
		assert.Empty(t, p.Statements, constraint)
		assert.True(t, p.Free, constraint)
	}
}

func TestSudokuMakerFaults(t *testing.T) {
	for text, message := range map[string]string{
		"https://sudokumaker.app/":                       "fetches nothing",
		"https://sudokumaker.app/?puzzle=N4IgZg":         "cut short",
		`{"formatVersion":"1.5.0"}`:                      "it has no puzzle",
		`{"formatVersion":"2.0.0","puzzle":{}}`:          `version "2.0.0" of Sudoku Maker`,
		`{"formatVersion":"1.5.0","puzzle":{}}`:          "it lists 0 cells",
		`{"formatVersion":"1.5.0","puzzle":{"size":-1}}`: "its sides must be",
		makerJSON(2, 3, 2, ""):                           "its digits run from 3 to 2",

		makerJSON(2, 1, 2, `{"type":1,"regions":[0]}`):                           "its regions cover 1 cells",
		makerJSON(2, 1, 2, `{"type":100,"cells":[4]}`):                           "even cells: 4 is not a cell",
		makerJSON(2, 1, 2, `{"type":100,"cells":"a"}`):                           "cells cannot be a JSON string",
		makerJSON(2, 1, 2, `{"type":200,"clues":[{"edge":0,"value":1}]}`):        "0 is not an edge",
		makerJSON(2, 1, 2, `{"type":502,"clues":[{"outerCell":5,"value":1}]}`):   "5 is not a place for an outside clue",
		strings.Replace(smallMaker, `"value":1,"given"`, `"value":5,"given"`, 1): "r1c1 is given as 5",
	} {
		_, err := ReadSudokuMaker(text, grid.Source{File: "p", Line: 3})
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, "p:3: ")
	}
}

func FuzzSudokuMaker(f *testing.F) {
	for constraints := range makerCases {
		f.Add(makerJSON(3, 0, 3, constraints))
	}
	f.Add(smallMaker)
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := ReadSudokuMaker(text, grid.Source{}); err == nil {
			require.NoError(t, file.Puzzle.Validate())
		} else {
			require.IsType(t, &grid.InputError{}, err)
		}
	})
}
