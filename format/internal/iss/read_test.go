package iss

import (
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func mustRead(t require.TestingT, text string) *grid.Puzzle {
	f, err := Read(text, grid.Source{})
	require.NoError(t, err, text)
	return f.Puzzle
}

func solutions(t *testing.T, p *grid.Puzzle) int {
	result, err := solve.Count(t.Context(), p, 0, solve.Options{Jobs: 1})
	require.NoError(t, err)
	return int(result.Count)
}

func statements(p *grid.Puzzle) []string {
	var texts []string
	for _, statement := range p.Statements {
		texts = append(texts, statement.Text)
	}
	return texts
}

// countedPuzzles maps the texts of testdata/counts.tsv to their counts.
func countedPuzzles(t testing.TB) map[string]int {
	data, err := os.ReadFile("testdata/counts.tsv")
	require.NoError(t, err)
	counts := map[string]int{}
	for line := range strings.Lines(string(data)) {
		if count, text, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			counts[text], err = strconv.Atoi(count)
			require.NoError(t, err)
		}
	}
	return counts
}

func TestEveryTypeCountsAsInISS(t *testing.T) {
	untried := maps.Clone(types)
	for text, count := range countedPuzzles(t) {
		p := mustRead(t, text)
		assert.Equal(t, count, solutions(t, p), text)
		written := mustWrite(t, p)
		assert.Equal(t, count, solutions(t, mustRead(t, written)), "%s was written as %s", text, written)

		pieces, err := splitPieces(numberLines(text, 1))
		require.NoError(t, err)
		for _, piece := range pieces {
			delete(untried, piece.name)
		}
	}
	assert.Empty(t, slices.Collect(maps.Keys(untried)))
}

func TestCornersOfMeaning(t *testing.T) {
	const two, three = ".Shape~1x2~4~Raw", ".Shape~1x3~3~Raw"
	const chaos = ".Shape~2x2.ChaosConstruction"
	for _, test := range []struct {
		about, text string
		count       int
	}{
		{"an empty Or is false", two + ".Or.End", 0},
		{"an empty And is true", two + ".And.End", 16},
		{"one piece of text is one branch", two + ".Or.~R1C1_1~R1C2_2.End", 1},
		{"givens intersect", two + ".~R1C1_1_2.~R1C1_2_3", 4},
		{"givens may clash", two + ".~R1C1_1.~R1C1_2", 0},
		{"a given with no digit", two + ".~R1C1", 0},
		{"a cage of 0 has any sum", two + ".Cage~0~R1C1~R1C2", 12},
		{"a sum of 0 is one", ".Shape~1x2~0-3~Raw.Sum~0~R1C1~R1C2", 1},
		{"a cell counts twice in a sum", two + ".Sum~5~R1C1~R1C1~R1C2", 2},
		{"a cell counts once in AllDifferent", two + ".AllDifferent~R1C1~R1C2~R1C1", 12},
		{"a cell twice on a renban", two + ".Renban~R1C1~R1C2~R1C1", 0},
		{"a cell counts once on a dot", two + ".GreaterThan~R1C1~R1C2~R1C1", 6},
		{"two cells have nothing between them", two + ".Between~R1C1~R1C2", 16},
		{"a sandwich with a 0", ".Shape~1x5~0-4.NoBoxes.Sandwich~3~R1", 20},
		{"an open line of zeros", ".Shape~1x2~0-1~Raw.SumLine~2~R1C1~R1C2", 2},
		{"a loop of zeros", ".Shape~1x2~0-1~Raw.SumLine~2~R1C1~R1C2~LOOP", 1},
		{"a row with no fixed total", ".Shape~1x3~11.X~R1C1~R1C2", 72},
		{"a key", two + ".Pair~Oj~~R1C1~R1C2", 6},
		{"a machine", two + ".NFA~BNQ2dA~_~R1C1~R1C2", 1},
		{"an empty machine", two + ".NFA~~_~R1C1~R1C2", 0},
		{"a pattern with escapes", three + ".Regex~1%2E%2A~R1C1~R1C2~R1C3", 9},
		{"a pattern with padding", three + ".Regex~MS4uPw==~R1C1~R1C2~R1C3", 9},
		{"extra cells count", two + ".Var~A", 64},
		{"a cell before its group", ".~VA2_1" + two + ".Var~A~~2", 64},
		{"copies of copies", ".Shape~2x2~2~Raw.Replicate~F.Replicate~D.~R1C1_1.End.End", 1},
		{"the later quad wins", ".Shape~2x2~2~Raw.Quad~R1C1~1~1~1~1.Quad~R1C1~2", 15},
		{"but not from another block", ".Shape~2x2~2~Raw.Quad~R1C1~1~1~1~1.And.Quad~R1C1~2.End", 0},
		{"the later clue wins at its own end", ".Shape~1x3.Skyscraper~R1~3~2.Skyscraper~R1~2~", 2},
		{"each partition counts", chaos, 4},
		{"a table that only compares labels", chaos + ".Pair~J~_~CC1~CC2", 2},
		{"a region may be a row of a rectangle", ".Shape~2x4.ChaosConstruction.~R1C1_1~R1C2_2~R1C3_3", 12},
		{"boxes smaller than a row", ".Shape~2x6.RegionSize~4.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R2C1_3~R2C2_4", 4},
	} {
		assert.Equal(t, test.count, solutions(t, mustRead(t, test.text)), test.about)
	}
}

func TestNamedRulesKeepTheirNames(t *testing.T) {
	f, err := Read(".Shape~6x6.Cage~7~r1c1~R1C2.Replicate~D~R2C1.Thermo~R2C1~R3C1.End.~R3C3_4~R4C4_1_2.Sandwich~2~R1.Sandwich~5~r1.RellikCage~3~R6C1", grid.Source{})
	require.NoError(t, err)
	assert.Equal(t, 4, f.Puzzle.Givens[2][2])
	assert.Equal(t, []string{
		"cage 7 at r1c1 r1c2", "thermometer at r2c1 r3c1", "thermometer at r2c2 r3c2", "r4c4 is 1 or 2",
		"sandwich 5 at r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", ".RellikCage~3~R6C1",
	}, statements(f.Puzzle))
	assert.Equal(t, []string{`".Sandwich~5~r1" replaces ".Sandwich~2~R1", as it does in ISS`}, f.Warnings)
}

const (
	smallGrid   = "1..4.4..2......."
	smallLayout = "AAABCABBCCDBCDDD"
)

func TestSpellingsOfOnePuzzle(t *testing.T) {
	const givens = ".Shape~4x4.~R1C1_1~R1C4_4~R2C2_4~R3C1_2"
	const thermo = ".Thermo~R4C1~R4C2"
	rowCages := ""
	for row := range 9 {
		rowCages += strings.ReplaceAll(".Cage~45~#C1~#C2~#C3~#C4~#C5~#C6~#C7~#C8~#C9", "#", "R"+strconv.Itoa(row+1))
	}
	longKiller := "3x3:d:k:"
	for cell := range 81 {
		longKiller += strconv.Itoa(45*256+cell/9) + ":"
	}
	for spelling, plain := range map[string]string{
		smallGrid:       givens,
		"=" + smallGrid: givens,
		"1 . | . 4\n. 4 | . .\n---------\n2 . | . .\n. . | . .": givens,
		smallGrid + "\n\n" + thermo:                             givens + thermo,
		smallGrid + "\n# a line\n" + thermo:                     givens + thermo,
		smallGrid + " " + smallLayout:                           givens + ".NoBoxes.Jigsaw~" + smallLayout,
		smallLayout:                                             ".Shape~4x4.NoBoxes.Jigsaw~4x4~" + smallLayout,
		"1.1212.2":                                              ".Shape~2x2.~R1C1_1~R1C2_1_2~R2C1_1_2~R2C2_2",
		"J" + strings.Repeat(".", 99):                           ".Shape~10x10.~R1C1_10",
		strings.Repeat("j<<<<<<<<", 9):                          rowCages,
		longKiller:                                              ".Diagonal~1.Diagonal~-1" + rowCages,

		".Container" + givens + ".End.":                                                  givens,
		"# title\r\n" + givens + "\r\n  .Thermo\r\n# why\r\n  ~R4C1 ~R4C2\r\n":           givens + thermo,
		"https://sigh.github.io/Interactive-Sudoku-Solver/?mode=all&q=" + givens + "%0A": givens,
		"sigh.github.io/Interactive-Sudoku-Solver/?q=.Var%7EA%7Ex%252Ey":                 ".Var~A",
	} {
		assert.Equal(t, mustWrite(t, mustRead(t, plain)), mustWrite(t, mustRead(t, spelling)), spelling)
	}
}

func TestFaults(t *testing.T) {
	for text, message := range map[string]string{
		".Cage~7~R1C1\n.Kage~7~R1C1":            `p.iss:2: ".Kage~7~R1C1": this is not one of ISS's types`,
		".cage~7~R1C1":                          "the type is spelled Cage",
		"My puzzle\n.AntiKing":                  `p.iss:1: "My puzzle" is neither a grid nor`,
		".AntiKing\n.End":                       "p.iss:2: \".End\": no block is open",
		".Or.~R1C1_1\n\n.End":                   "no .End before the next blank line",
		".Or\n.AntiKing\n.End":                  "p.iss:2: \".AntiKing\": it cannot stand inside a block",
		strings.Repeat(".And", 40):              "nested past the limit",
		".Shape~17x17":                          "from 1 to 16",
		".Shape~9x9~2-10":                       "a shape is written like",
		".Shape~9x9~8":                          "8 digits are too few",
		".Shape~4x4.Shape~6x6":                  "the shape is already 4x4",
		".Shape~4x4~~Raw.NoBoxes":               "on a Raw grid",
		".Shape~4x6.Diagonal~1":                 "a square grid",
		".Shape~4x4.Entropic~R1C1~R1C2":         "the digits 1 to 9",
		".Shape~4x4.Jigsaw~AAABBBCCCCCDDDDD":    "a piece must have 4",
		".Doppelganger":                         "digits from 0 to its side",
		".Var~A~~999":                           "limit of 1000 cells",
		".~R1C1_10":                             "10 is not a digit",
		".Thermo~R1C1~RaC1":                     `"RaC1" is not a cell`,
		".Cage~x~R1C1":                          "where a number is needed",
		".Sum~1_=_2~R1C1~R1C2":                  "one coefficient for each cell",
		".AntiKing~1":                           "more arguments",
		".WhiteDot~R1C1~R2C2":                   "no two of its cells share a side",
		".LittleKiller~9~R9C1":                  "no diagonal starts",
		".XSum~R10~5~":                          "not a row or a column",
		".PillArrow~2~R1C2~R2C1~R3C3":           "each cell of its pill",
		".LookAndSay~2131~R1C1":                 "counts 1 twice",
		".PairX~C~_~R1C1~R1C2":                  "symmetric",
		".NFA~wA~_~R1C1":                        "its machine is damaged",
		".Regex~KA~R1C1":                        "p.iss:1: ",
		".StrictXV.Or.X~R1C1~R1C2.End":          "inside an Or",
		".Replicate~AC.Thermo~R1C1~R1C3.End":    "its copy at R1C8 passes the edge",
		".ChaosArrow~R1C1~0":                    "it needs ChaosConstruction",
		".ChaosConstruction.~CC1_2":             "which number a region gets",
		".ChaosConstruction.NFA~BNQ2dA~CC1~CC2": "which number a region gets",
		strings.Repeat("<", 81):                 "leads off the grid",
		strings.Repeat("><<<<<<<<", 9):          "round in a circle",
		"=123":                                  "a square grid must follow",
		"# gridsat unread: prose\n.AntiKing":    "the note of its unread cannot be read",

		"https://sigh.github.io/Interactive-Sudoku-Solver/?code=abc":              "never runs",
		strings.Repeat(".Replicate~_____________", 6) + strings.Repeat(".End", 6): "past the limit",
	} {
		var errs []error
		for _, err := range ReadAll(text, "p.iss") {
			errs = append(errs, err)
		}
		require.Len(t, errs, 1, text)
		assert.ErrorContains(t, errs[0], message, text)
		assert.IsType(t, &grid.InputError{}, errs[0], text)
	}
}

func TestPuzzlesOfOneFile(t *testing.T) {
	killer := strings.Repeat("j<<<<<<<<", 9) + "\n"
	empty := strings.Repeat(".", 81) + "\n"
	layout := strings.Repeat("111222333", 3) + strings.Repeat("444555666", 3) + strings.Repeat("777888999", 3) + "\n"
	for text, lines := range map[string][]int{
		".AntiKing\n.AntiKnight\n\n.NoBoxes\n":        {1},
		"# one\n.AntiKing\n---\n# two\n.AntiKnight\n": {2, 5},
		killer + killer:       {1, 2},
		layout + layout:       {1, 2},
		empty + layout:        {1},
		empty + "\n" + killer: {1},
		strings.Repeat(strings.Repeat("1..456789", 9)+"\n", 9): {1},
	} {
		var starts []int
		for f, err := range ReadAll(text, "") {
			require.NoError(t, err, text)
			starts = append(starts, f.Puzzle.Source.Line)
		}
		assert.Equal(t, lines, starts, text)
	}
}

func TestWhatIsClaimed(t *testing.T) {
	killer := "j<<<<<<<<" + strings.Repeat("^", 72)
	for text, claimed := range map[string]bool{
		".AntiKing": true, ".~r1c1_5": true, ".X~VA1~VA2": true, ".Kage~7": true, "=" + smallGrid: true,
		killer: true, smallGrid + smallLayout: true,
		"https://sigh.github.io/Interactive-Sudoku-Solver/?q=.": true,

		smallGrid: false, smallLayout: false, ".OR.": false, ".~.SU..D.": false, ".X~.": false,
		smallGrid + " 1234341221434321": false, strings.Repeat("^", 81): false,
		"https://sigh.github.io/Interactive-Sudoku-Solver/": false,
	} {
		assert.Equal(t, claimed, Claims(text), text)
	}
	for text, starts := range map[string]bool{
		"# title\n.AntiKing\n": true, smallGrid + "\n\n.AntiKing\n": true, "=1..4\n.4..\n2...\n....\n": true,
		"j<<<<<<<<\n" + strings.Repeat("^^^^^^^^^\n", 8): true,
		killer + "\n" + killer + "\n":                    false, smallGrid + "\n": false,
	} {
		assert.Equal(t, starts, Starts(source.NewLines(strings.NewReader(text))), text)
	}
}

// FuzzRead wants a valid puzzle or a typed error, and that what is written can be read.
func FuzzRead(f *testing.F) {
	for text := range countedPuzzles(f) {
		f.Add(text)
	}
	f.Add(smallGrid + smallLayout)
	f.Fuzz(func(t *testing.T, text string) {
		for file, err := range ReadAll(text, "") {
			if err != nil {
				require.IsType(t, &grid.InputError{}, err)
				continue
			}
			require.NoError(t, file.Puzzle.Validate())
			if written, err := Append(nil, file); err == nil {
				mustRead(t, string(written))
			}
		}
	})
}
