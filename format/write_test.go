package format

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func written(t require.TestingT, o WriteOptions, answers ...Answer) string {
	var out bytes.Buffer
	w, err := NewWriter(&out, o)
	require.NoError(t, err)
	for _, answer := range answers {
		require.NoError(t, w.Write(answer))
	}
	require.NoError(t, w.Close())
	return out.String()
}

// roundTrip requires that whatever a format accepts comes back.
func roundTrip(t require.TestingT, to string, mayRefuse bool, entries ...Entry) {
	var out bytes.Buffer
	w, err := NewWriter(&out, WriteOptions{To: to, Many: len(entries) > 1})
	require.NoError(t, err)
	for _, entry := range entries {
		err := w.Write(Answer{Entry: entry})
		if _, refused := errors.AsType[*grid.InputError](err); refused && mayRefuse {
			return
		}
		require.NoError(t, err, "%v %v", entry.Symbols, entry.Puzzle.Givens)
	}
	require.NoError(t, w.Close())
	text := out.String()
	outcomes := readAll(text, ReadOptions{})
	if to == workbookFormat {
		text = summary(text, ReadOptions{})
	}
	require.Len(t, outcomes, len(entries), text)
	for i, got := range outcomes {
		want := entries[i]
		require.NoError(t, got.err, text)
		require.Equal(t, want.Puzzle.Shape, got.Puzzle.Shape, text)
		if len(want.Puzzle.Statements) > 0 {
			require.Equal(t, gridtext.MarksOf(want.Puzzle), gridtext.MarksOf(got.Puzzle), text)
			continue
		}
		require.Equal(t, want.Puzzle.Givens, got.Puzzle.Givens, text)
		if to == "line" || to == "table" {
			want.Symbols = want.lineAlphabet()
		}
		require.Equal(t, want.Symbols, got.Symbols, text)
	}
}

func drawEntry(t *rapid.T) Entry {
	side := rapid.SampledFrom([]int{1, 2, 3, 4, 4, 4, 5, 6, 6, 8, 9, 9, 12, 16}).Draw(t, "side")
	density, salt := rapid.SampledFrom([]int{0, 1, 8, 16, 17}).Draw(t, "density"), rapid.IntRange(0, 99).Draw(t, "salt")
	p, err := grid.FromRows(pattern(side, func(row, column int) bool { return (row*row*5+column*7+salt)%17 < density }))
	require.NoError(t, err)
	p.Box = rapid.SampledFrom([]grid.Box{p.Box, p.Box, {}, {Rows: p.Box.Columns, Columns: p.Box.Rows}}).Draw(t, "box")
	words := strings.Fields("red green blue =1 @a -b pink x null Größe 1.0 grey plum teal sand <b>")
	symbols := [][]string{nil, nil, strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15")[:side],
		strings.Split("abcdefghijklmnop", "")[:side], strings.Split("0123456789ABCDEF", "")[:side],
		strings.Split("一二三四五六七八九十百千万亿兆京", "")[:side], strings.Split("SUDOKX*#@~=0acef", "")[:side], words[:side]}
	entry := Entry{Puzzle: p, Symbols: rapid.SampledFrom(symbols).Draw(t, "symbols")}
	if side == 1 {
		entry.Symbols = nil // a header would take a lone word for its letters
	}
	if entry.Symbols != nil && entry.Symbols[0] == "0" {
		p.Offset = -1
	}
	if corner := (grid.Cell{}); side >= 4 && side <= 9 && entry.Symbols == nil && p.Givens.At(corner) == 0 && rapid.Bool().Draw(t, "marks") {
		p.Limit(corner, 1, side)
	}
	return entry
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	entries := rapid.SliceOfN(rapid.Custom(drawEntry), 1, 3)
	for _, to := range []string{"grid", "line", "rows", "csv", "table", "json"} {
		t.Run(to, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) { roundTrip(t, to, false, entries.Draw(t, "entries")...) })
		})
	}
	for seed := range 20 { // workbooks are slow
		roundTrip(t, workbookFormat, false, entries.Example(seed)...)
	}
}

func TestLargeAndSparseGridsAreReadBack(t *testing.T) {
	entry := func(g grid.Grid) Entry {
		p, err := grid.FromRows(g)
		require.NoError(t, err)
		return Entry{Puzzle: p}
	}
	var sixteen []Entry
	for range 16 {
		sixteen = append(sixteen, entry(grid.NewGrid(4, 4)))
	}
	for _, to := range []string{"grid", "line", "rows", "table"} {
		roundTrip(t, to, false, entry(sample(36)), entry(grid.NewGrid(27, 27)), entry(sample(35)), entry(grid.NewGrid(49, 49)))
		roundTrip(t, to, false, sixteen...)
	}
}

func TestJSONHoldsEverythingAndOthersRefuse(t *testing.T) {
	p, err := grid.New(grid.Shape{Rows: 2, Columns: 3, Values: 3, RowsOnly: true})
	require.NoError(t, err)
	p.Source = grid.Source{File: "in", Line: 1}
	p.Statements = []grid.Statement{{Text: "twice", Source: p.Source,
		Rules: []grid.Rule{{Kind: grid.Count, Cells: []grid.Cell{{}, {Row: 1, Column: 2}}, Values: []int{3}, Min: 1, Max: 2}}}}
	p.Objective = &grid.Objective{Decimals: 2, Cost: true, Terms: []grid.Term{{Cell: grid.Cell{Row: 1}, Value: 2, Amount: -150}}}
	entry := Entry{Puzzle: p, Index: 1, Symbols: []string{"a", "b", "c"}, Solution: grid.Grid{{1, 2, 3}, {1, 2, 3}}, Columns: []Column{{Name: "id", Value: "7"}}}
	entry.Puzzle.Notes.Solution = entry.Solution
	assert.Equal(t, entry, readOne(t, written(t, WriteOptions{To: "json"}, Answer{Entry: entry}), ReadOptions{}))
	for _, to := range []string{"grid", "line", "rows", "csv", "table", workbookFormat} {
		w, err := NewWriter(io.Discard, WriteOptions{To: to})
		require.NoError(t, err)
		assert.ErrorContains(t, w.Write(Answer{Entry: entry}), `option "to: json"`, to)
	}
}

func twoSolutions(t require.TestingT) Answer {
	p, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	require.NoError(t, err)
	p.Source = grid.Source{File: "a.txt", Line: 1}
	return Answer{Entry: Entry{Puzzle: p, Index: 1}, Elapsed: time.Millisecond, Result: grid.Result{Status: grid.Multiple, Engine: "gophersat",
		Solution: grid.Grid{{2, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}}, Other: grid.Grid{{3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}, {1, 2, 3, 4}}}}
}

func TestAnswers(t *testing.T) {
	answer := twoSolutions(t)
	assert.JSONEq(t, `{"file":"a.txt","index":1,"line":1,"status":"multiple","solution":[[2,3,1,4],[1,4,2,3],[4,1,3,2],[3,2,4,1]],
		"other":[[3,4,1,2],[2,1,4,3],[4,3,2,1],[1,2,3,4]],"engine":"gophersat","seconds":0.001}`, written(t, WriteOptions{To: "json"}, answer))
	assert.Equal(t, "2314142341323241 multiple 3412214343211234\n", written(t, WriteOptions{To: "line"}, answer))
	assert.Equal(t, "puzzle,solution,status,clues\n..1....34....2..,2314142341323241,multiple,4\n", written(t, WriteOptions{To: "table"}, answer))
	assert.Contains(t, written(t, WriteOptions{}, answer), "|[2][3]| 1 [4]|\n")
	assert.Contains(t, written(t, WriteOptions{Styled: true}, answer), " "+"\x1b[1m"+"1"+"\x1b[0m"+" ")
	for _, to := range []string{"svg", "html"} {
		assert.Equal(t, 2*12, strings.Count(written(t, WriteOptions{To: to}, answer), `class="marked"`), to)
	}
	for _, to := range []string{"grid", "rows", "csv", workbookFormat} {
		outcomes := readAll(written(t, WriteOptions{To: to, Many: true, Stats: true}, answer), ReadOptions{})
		require.Len(t, outcomes, 2, to)
		assert.Equal(t, answer.Result.Other, outcomes[1].Puzzle.Givens, to)
	}
}

func TestNamesStayText(t *testing.T) {
	answer := twoSolutions(t)
	answer.Puzzle.Source.File = "</text><script>\",=1+1\n\x1b\xff"
	answer.Symbols = []string{"<i>", "=A1", "&", "@b"}
	answer.Columns = []Column{{Name: "=name", Value: "+cmd"}}
	o := WriteOptions{Many: true}
	show := func(to string) string { o.To = to; return written(t, o, answer) }

	assert.True(t, json.Valid([]byte(show("json"))))
	assert.NotContains(t, show("grid"), "\x1b")
	assert.NotRegexp(t, "<script|<i>", show("html"))
	assert.NoError(t, xml.Unmarshal([]byte(show("svg")), new(struct{})))
	assert.Contains(t, show("csv"), "'=A1,&,<i>,'@b\n")
	assert.Regexp(t, `^'=name,.*\n'\+cmd,`, show("table"))
	sheets, err := source.ReadWorkbook(t.Context(), strings.NewReader(show(workbookFormat)))
	require.NoError(t, err)
	assert.Equal(t, answer.Symbols[1], sheets[0].Rows[1][0].Text)
}

func TestGridsInWorkbooks(t *testing.T) {
	// The last row and column are empty, so a workbook does not store them.
	g := pattern(9, func(row, column int) bool { return row < 8 && column < 8 && row != 3 && (row+column)%3 != 1 })
	for name, c := range map[string]struct {
		g         grid.Grid
		top, left int
	}{"in the corner": {g, 0, 0}, "under a title": {sample(9), 2, 1}} {
		rows := make([][]source.Cell, c.top)
		if c.top > 0 {
			rows[0] = []source.Cell{{Text: "My Sudoku"}}
		}
		for _, values := range c.g {
			row := make([]source.Cell, c.left)
			for _, value := range values {
				row = append(row, source.Cell{Text: strings.Trim(lineSymbols[value:value+1], "."), Number: true})
			}
			rows = append(rows, row)
		}
		var data bytes.Buffer
		require.NoError(t, source.WriteWorkbook(&data, []source.Page{{Name: "Grid", Rows: rows}, {Name: "Notes"}}))
		outcomes := readAll(data.String(), ReadOptions{})
		require.Len(t, outcomes, 1, name)
		require.NoError(t, outcomes[0].err, name)
		assert.Equal(t, c.g, outcomes[0].Puzzle.Givens, name)
	}
}

func TestTableInAWorkbook(t *testing.T) {
	puzzle := strings.ReplaceAll(oneWord.of(sample(9)), ".", "0")
	var rows [][]source.Cell
	for _, texts := range [][]string{{"My book"}, nil, {"Id", "Puzzle", "Note"}, {"1", puzzle, "two\nlines"}, nil, {"2", puzzle}} {
		rows = append(rows, nil)
		for _, text := range texts {
			rows[len(rows)-1] = append(rows[len(rows)-1], source.Cell{Text: text})
		}
	}
	var data bytes.Buffer
	require.NoError(t, source.WriteWorkbook(&data, []source.Page{{Name: "Book", Rows: rows}}))
	outcomes := readAll(data.String(), ReadOptions{})
	require.Equal(t, "9 9", summary(data.String(), ReadOptions{}))
	assert.Equal(t, []Column{{Name: "Id", Value: "1"}, {Name: "Note", Value: "two\nlines"}}, outcomes[0].Columns)
	assert.Equal(t, sample(9), outcomes[1].Puzzle.Givens)
}

func BenchmarkWrite(b *testing.B) {
	p, err := grid.FromRows(sample(9))
	require.NoError(b, err)
	answer := Answer{Entry: Entry{Puzzle: p, Index: 1}, Result: grid.Result{Status: grid.Unique, Solution: pattern(9, every)}}
	for _, to := range []string{"line", "json"} {
		b.Run(to, func(b *testing.B) {
			w, err := NewWriter(io.Discard, WriteOptions{To: to, Many: true})
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				_ = w.Write(answer)
			}
		})
	}
}

// A new row in outputs is tested here without being named.
func TestEveryFormatKeepsAPuzzleOrRefusesIt(t *testing.T) {
	const givens = "..1....3........"
	full := oneWord.of(pattern(9, every))
	nine := full[:18] + strings.Repeat(".", 18) + full[36:]
	puzzles := map[string]Entry{
		"9x9":             readOne(t, nine, ReadOptions{}),
		"9x9 Latin":       readOne(t, nine, ReadOptions{Box: &grid.Box{}}),
		"9x9 anti-knight": readOne(t, nine, ReadOptions{Variant: Variant{Rules: []string{"antiknight"}}}),
		"9x9 unread":      readOne(t, "Killer sudoku\n"+nine, ReadOptions{}),
		"plain":           readOne(t, givens, ReadOptions{}),
		"Latin":           readOne(t, givens, ReadOptions{Box: &grid.Box{}}),
		"diagonal":        readOne(t, givens, ReadOptions{Variant: Variant{Rules: []string{"diagonal"}}}),
		"jigsaw":          readOne(t, strings.Repeat(".", 16), ReadOptions{Variant: Variant{Regions: "aaababbbcccdcddd"}}),
		"killer":          readOne(t, strings.Repeat(".", 16), ReadOptions{}),
	}
	puzzles["killer"].Puzzle.Add(grid.Rule{Kind: grid.Cage, Cells: []grid.Cell{{}, {Column: 1}}, Values: []int{3}})
	pictures := []string{"svg", "html"}
	for _, to := range slices.DeleteFunc(Outputs(), func(to string) bool { return slices.Contains(pictures, to) }) {
		kept := 0
		for name, entry := range puzzles {
			var out bytes.Buffer
			w, err := NewWriter(&out, WriteOptions{To: to})
			require.NoError(t, err)
			err = w.Write(Answer{Entry: entry})
			if _, refused := errors.AsType[*grid.InputError](err); refused {
				continue
			}
			require.NoError(t, errors.Join(err, w.Close()))
			var o ReadOptions
			if to == "regions" { // a map looks like a grid of letters
				o.From = to
			}
			read := readOne(t, out.String(), o).Puzzle
			want, got := oracle.Solutions(entry.Puzzle), oracle.Solutions(read)
			if assert.Equal(t, len(want), len(got), "%s as %s has lost or gained a rule", name, to) {
				assert.ElementsMatch(t, want, got, "%s as %s", name, to)
			}
			assert.Equal(t, entry.hasUnread(), read.Notes.Unread != nil, "%s as %s has lost its unread parts", name, to)
			kept++
		}
		assert.Positive(t, kept, "%s refuses every puzzle here: add one that it can hold", to)
	}
}

func linkTo(t *testing.T, to, text string) string {
	return written(t, WriteOptions{To: to}, Answer{Entry: readOne(t, text, ReadOptions{})})
}

func TestALinkDrawsWhatSudokuPadDoesNot(t *testing.T) {
	const puzzle = `gridsat: 1
size: 9
rules:
  - whispers: r5c1-r5c6
  - renban: r7c1-r7c4
  - lockout: r2c6-r2c8
  - {xsum: r1c1-r1c9, value: 20}
  - palindrome: r1c3 r2c4
`
	var document struct {
		Ruleset            string
		Line, Circle, Text []json.RawMessage
	}
	first := linkTo(t, "fpuzzles", puzzle)
	require.NoError(t, json.Unmarshal([]byte(first), &document))
	assert.Equal(t, []int{3, 2, 1}, []int{len(document.Line), len(document.Circle), len(document.Text)})
	assert.Contains(t, document.Ruleset, "neighbours on it differ by 5 or more")

	// Our own words and drawings are not kept as a setter's, so they do not pile up.
	assert.Equal(t, grid.Notes{}, readOne(t, linkTo(t, "sudokupad", puzzle), ReadOptions{}).Puzzle.Notes)
	assert.JSONEq(t, linkTo(t, "fpuzzles", first), linkTo(t, "fpuzzles", linkTo(t, "link", first)))

	edited := strings.Replace(first, "or more.", "or more. Grey lines add up to 9.", 1)
	assert.Equal(t, grid.Unread{"prose"}, readOne(t, edited, ReadOptions{}).Puzzle.Notes.Unread)
	orphaned := strings.Replace(first, `"renban":[`, `"nabner":[`, 1)
	assert.Contains(t, readOne(t, orphaned, ReadOptions{}).Puzzle.Notes.Unread, "drawings")
}

func TestADrawnLinkComesBackWhole(t *testing.T) {
	const puzzle = "gridsat: 1\ntitle: Twins\nsize: 4\nsubgrids: r1c1 r3c3\nrules:\n  - thermometer: r1c1-r1c3\n"
	link := linkTo(t, "sudokupad", puzzle)
	assert.Regexp(t, `^https://sudokupad\.app/scl[\w%]+\n$`, link)
	assert.Equal(t, linkTo(t, "json", puzzle), linkTo(t, "json", link))
}

func TestAPictureSaysHowToSolveIt(t *testing.T) {
	const puzzle = `{"size":4,"title":"<Dawn>","author":"A. Setter","ruleset":"Red circles add up to 5.",
"grid":[[{"givenPencilMarks":[1,2]},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"antiknight":true,
"whispers":[{"lines":[["R1C1","R1C2"]],"value":"2"},{"lines":[["R3C1","R3C2"]],"value":"3"}],
"circle":[{"cells":["R2C2"],"baseC":"#ff0000","outlineC":"\"><script>","width":0.5,"height":0.5}]}`
	for _, to := range []string{"svg", "html"} {
		picture := linkTo(t, to, puzzle)
		words := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(picture, " ")), " ")
		for _, want := range []string{"&lt;Dawn&gt;", "by A. Setter", "Red circles add up", "a knight&#39;s move", "differ by 3 or more (3 at r3c1 r3c2)", "drawings, prose"} {
			assert.Contains(t, words, want, to)
		}
		assert.Contains(t, picture, `fill="#ff0000"`)
		assert.Contains(t, picture, `class="marks"`)
		assert.NotContains(t, picture, "<script")
	}
}
