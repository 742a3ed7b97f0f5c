package format

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// pattern returns a solution of the default box, with a cell kept where keep says.
func pattern(side int, keep func(row, column int) bool) grid.Grid {
	box := grid.DefaultBox(side)
	g := grid.NewGrid(side, side)
	for row := range g {
		shift := row
		if box != (grid.Box{}) {
			shift = row%box.Rows*box.Columns + row/box.Rows
		}
		for column := range g[row] {
			if keep(row, column) {
				g[row][column] = (shift+column)%side + 1
			}
		}
	}
	return g
}

func every(int, int) bool { return true }

// sample has an empty third row, which many a separator makes look like a border.
func sample(side int) grid.Grid {
	return pattern(side, func(row, column int) bool { return row != 2 && (3*row+column*column+column/2)%5 < 3 })
}

// spellingCase writes a grid as some person or program would.
type spellingCase struct {
	blank, between string
	// before and after frame each row, which ends with a newline unless joined is set.
	before, after, joined string
	// group stands between boxes, and band between bands.
	group, band string
	symbols     string
	number      string
}

func (s spellingCase) of(g grid.Grid) string {
	box := grid.DefaultBox(len(g))
	var rows []string
	for i, values := range g {
		if s.band != "" && i > 0 && i%box.Rows == 0 {
			rows = append(rows, s.band)
		}
		text := s.before
		for j, value := range values {
			if j > 0 && s.group != "" && j%box.Columns == 0 {
				text += s.group
			} else if j > 0 {
				text += s.between
			}
			switch {
			case value == 0:
				text += s.blank
			case s.symbols != "":
				text += string([]rune(s.symbols)[value-1])
			case s.number != "":
				text += fmt.Sprintf(s.number, value)
			default:
				text += fmt.Sprint(value)
			}
		}
		rows = append(rows, text+s.after)
	}
	if s.joined != "" {
		return strings.Join(rows, strings.Trim(s.joined, "\x00"))
	}
	return strings.Join(rows, "\n") + "\n"
}

const nothing = "\x00"

var (
	dotted  = spellingCase{blank: "."}
	spaced  = spellingCase{blank: "0", between: " "}
	oneWord = spellingCase{blank: ".", joined: nothing, symbols: lineSymbols[1:]}
	listed  = spellingCase{blank: "0", between: ", ", before: "[", after: "]", joined: ",\n "}
)

type outcome struct {
	Entry
	err error
}

func readAll(text string, o ReadOptions) []outcome {
	o.File = "in"
	var outcomes []outcome
	for entry, err := range Read(strings.NewReader(text), o) {
		outcomes = append(outcomes, outcome{entry, err})
	}
	return outcomes
}

func readOne(t *testing.T, text string, o ReadOptions) Entry {
	t.Helper()
	outcomes := readAll(text, o)
	for _, o := range outcomes {
		require.NoError(t, o.err, text)
	}
	require.Len(t, outcomes, 1, text)
	return outcomes[0].Entry
}

func TestAlphabets(t *testing.T) {
	for _, c := range []struct{ symbols, blank, flag string }{
		{"123456789ABCDEFG", ".", ""}, {"123456789abcdefg", "0", ""}, {"0123456789ABCDEF", "*", ""}, {"0123456789abcdef", "x", ""},
		{"ABCDEFGHIJKLMNOP", ".", ""}, {"abcdefghijklmnop", "0", ""}, {"ABCDEFGHIJKLMNOPQRSTUVWXY", "-", ""},
		{"123456789ABCDEFGHIJKLMNOP", "x", ""}, {"0" + lineSymbols[1:], ".", ""}, {"012345678", ".", ""}, {"ABCD", ".", ""},
		{"WORD", ".", "word"}, {"KEYBOARDS", "0", "KEYBOARDS"}, {"一二三四五六七八九", ".", "一二三四五六七八九"}, {"#*+x", ".", "#*+x"},
	} {
		t.Run(c.symbols, func(t *testing.T) {
			g := sample(len([]rune(c.symbols)))
			want := strings.Split(c.symbols, "")
			if c.flag != "" {
				want = strings.Split(c.flag, "")
			}
			for _, s := range []spellingCase{{}, {joined: nothing}, {between: " "}, {between: ","}} {
				s.symbols, s.blank = c.symbols, c.blank
				entry := readOne(t, "My Title\n"+s.of(g), ReadOptions{Symbols: c.flag})
				assert.Equal(t, g, entry.Puzzle.Givens, s.of(g))
				assert.Equal(t, want, entry.Symbols, s.of(g))
			}
		})
	}
}

func TestZero(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		top  []int
	}{
		"a header decides":     {"# symbols: 0-3\n0 1 . .\n. . . .\n. . . .\n. . . 0", []int{1, 2, 0, 0}},
		"an order decides":     {"order 4\n0 1 2 3\n1 2 3 0\n2 3 0 1\n3 0 1 2", []int{1, 2, 3, 4}},
		"the last one occurs":  {"0 4 . .\n. . . .\n. . . .\n. . . .", []int{0, 4, 0, 0}},
		"repeated in a row":    {"0 1 0 .\n. . . .\n. . . .\n. . . .", []int{0, 1, 0, 0}},
		"repeated in a box":    {"0 1 . .\n. 0 . .\n. . . .\n. . . .", []int{0, 1, 0, 0}},
		"another blank occurs": {"0 1 . .\n. . 0 .\n. . . .\n. . . .", []int{1, 2, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.top, readOne(t, c.text, ReadOptions{}).Puzzle.Givens[0]) })
	}
}

func TestBoxes(t *testing.T) {
	upright, none := grid.Box{Rows: 3, Columns: 2}, grid.Box{}
	six := dotted.of(sample(6))
	for name, c := range map[string]struct {
		text string
		flag *grid.Box
		want grid.Box
	}{
		"header":       {"# box: 3x2\n" + six, nil, upright},
		"bare numbers": {"3\n2\n" + six, nil, upright},
		"bars":         {strings.Repeat("..|..|..\n", 5) + "12|..|..", nil, upright},
		"flag wins":    {"# box: 3x2\n" + six, &none, none},
		"order":        {"order 6\n" + six, nil, none},
	} {
		t.Run(name, func(t *testing.T) {
			entry := readOne(t, c.text, ReadOptions{Box: c.flag})
			assert.Equal(t, c.want, entry.Puzzle.Box)
			assert.False(t, entry.boxAssumed)
		})
	}
	assert.True(t, readOne(t, "6\n1\n"+spaced.of(sample(36)), ReadOptions{}).boxAssumed)
}

func TestPencilMarks(t *testing.T) {
	want := [][]int{{1}, {2, 3}, {1, 2, 3, 4}, {3, 4}}
	for _, text := range []string{
		"1....23.1234..34" + strings.Repeat("1234", 12),
		".------.------.\n| 1 23 | 1234 34 |\n" + strings.Repeat("| 1234 1234 | 1234 1234 |\n", 3) + "'------'------'",
	} {
		p := readOne(t, text, ReadOptions{}).Puzzle
		assert.Equal(t, want, gridtext.MarksOf(p)[:4])
		assert.Equal(t, 1, p.Givens.Filled())
		assert.Len(t, p.Statements, 2)
	}
	assert.Equal(t, 9, readOne(t, strings.Repeat("123456789", 81), ReadOptions{}).Puzzle.Values)
	assert.Equal(t, sample(27), readOne(t, oneWord.of(sample(27)), ReadOptions{}).Puzzle.Givens)
	assert.Equal(t, sample(8), readOne(t, oneWord.of(sample(8)), ReadOptions{}).Puzzle.Givens)
	assert.Equal(t, 27, readOne(t, strings.Repeat(".", 729), ReadOptions{From: "line"}).Puzzle.Values)
}

func TestTableKeepsColumnsAndSolution(t *testing.T) {
	entry := readOne(t, "id,puzzle,solution,by\n7,"+oneWord.of(sample(9))+","+oneWord.of(pattern(9, every))+",\"Doe, J\"\n", ReadOptions{})
	assert.Equal(t, []Column{{Name: "id", Value: "7"}, {Name: "by", Value: "Doe, J"}}, entry.Columns)
	assert.Equal(t, pattern(9, every), entry.Solution)
	assert.Equal(t, grid.Source{File: "in", Line: 2}, entry.Puzzle.Source)
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = e[i%len(e)]
	}
	return len(into) / len(e) * len(e), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	assert.Regexp(t, "^<in:1: .*limit of 512 cells a side>$", summary(strings.Repeat(strings.Repeat("0 ", 529)+"\n", 529), ReadOptions{}))
	for start, repeated := range map[string]endless{"": "1", "[": "1,1,1,1,1,1,1,1,\n"} {
		var last error
		for _, last = range Read(io.MultiReader(strings.NewReader(start), repeated), ReadOptions{}) {
		}
		assert.ErrorContains(t, last, "past the limit", start)
	}
}

// A pipe may hold back the next line until this one is answered.
func TestALineIsAnsweredBeforeTheNextIsRead(t *testing.T) {
	line := oneWord.of(sample(9))
	for _, text := range []string{line + "\n", line + " hard\r\n", "id,puzzle\n1," + line + "\n", `{"puzzle":"` + line + "\"}\n",
		oneWord.of(sample(16)) + "\n", dotted.of(sample(9)) + "\n", "[" + listed.of(sample(9)) + "]\n"} {
		waiting := readerFunc(func([]byte) (int, error) {
			t.Errorf("read past %q", text)
			return 0, io.EOF
		})
		for _, err := range Read(io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), waiting), ReadOptions{}) {
			assert.NoError(t, err)
			break
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(into []byte) (int, error) { return f(into) }

func BenchmarkReadLines(b *testing.B) {
	text := strings.Repeat(oneWord.of(sample(9))+"\n", b.N)
	b.ReportAllocs()
	b.ResetTimer()
	for _, err := range Read(strings.NewReader(text), ReadOptions{}) {
		if err != nil {
			b.Fatal(err)
		}
	}
}

// Naming the default box turns the short cut off.
func TestTheShortCutAgreesWithTheFullReader(t *testing.T) {
	box := grid.DefaultBox(9)
	puzzle, solution := oneWord.of(sample(9)), oneWord.of(pattern(9, every))
	for _, line := range []string{puzzle, solution, strings.ReplaceAll(puzzle, ".", "0"), strings.ReplaceAll(puzzle, "9", "0")} {
		for _, note := range []string{"", ",", " ED=1.2/1.2", ":1:" + solution, "\t#3 (Käse)"} {
			want := readOne(t, line+note, ReadOptions{Box: &box})
			want.boxAssumed = true
			assert.Equal(t, want, readOne(t, line+note, ReadOptions{}), line+note)
		}
	}
}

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
