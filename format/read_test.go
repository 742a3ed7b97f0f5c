package format

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridsat/gridsat/format/internal/gridtext"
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
	commas  = spellingCase{blank: "0", between: ","}
	empties = spellingCase{between: ","}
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

var spellings = map[string]spellingCase{
	"spaces":            spaced,
	"commas":            commas,
	"empty fields":      empties,
	"trailing commas":   {blank: "0", between: ",", after: ","},
	"padded both sides": {blank: ".", between: ";", before: ";;", after: ";"},
	"empty and padded":  {between: ",", before: ",", after: ",,"},
	"tabs":              {between: "\t"},
	"tabs between":      {blank: "0", between: "\t", group: "\t\t", band: "\t"},
	"quoted":            {between: `","`, before: `"`, after: `"`},
	"floats":            {blank: "0.0", between: ",", number: "%d.0"},
	"floats and gaps":   {between: ",", number: "%d.00"},
	"decimal commas":    {blank: "0,0", between: ";", number: "%d,0"},
	"minus one":         {blank: "-1", between: " "},
	"nulls":             {blank: "NULL", between: ","},
	"nans":              {blank: "NaN", between: "  ", number: "%d.0"},
	"crosses":           {blank: "x", between: " "},
	"dashes":            {blank: "-", between: " ", group: " | "},
	"stars":             {blank: "*", between: "\u00a0"},
	"underscores":       {blank: "_", between: "\u3000"},
	"middle dots":       {blank: "·", between: " "},
	"boxed":             {blank: ".", between: " ", before: "| ", after: " |", group: " | ", band: "+-------+-------+"},
	"plain borders":     {blank: ".", between: " ", group: " | ", band: "------|-------|------"},
	"drawn":             {blank: " ", between: " │ ", before: "║ ", after: " ║", group: " ║ ", band: "╠═══╪═══╬═══╣"},
	"markdown":          {blank: " ", between: " | ", before: "| ", after: " |"},
	"tight markdown":    {between: "|", before: "|", after: "|"},
	"bands":             {blank: ".", between: " ", group: "   ", band: " "},
	"double spaced":     {blank: "0", between: " ", after: "\n"},
	"old Mac":           {blank: "0", between: " ", joined: "\r"},
	"Windows":           {blank: "0", between: " ", after: " \r"},
	"lists":             {blank: "0", between: ", ", before: "[", after: "]"},
	"tuples":            {blank: "0", between: ", ", before: "(", after: "),"},
	"slashes":           {blank: "0", between: " ", joined: " / "},
	"flat":              {blank: "0", between: ",", joined: ","},
}

func TestSpellings(t *testing.T) {
	frames := [][2]string{{}, {"\ufeffMy Puzzle, No. 12\n\n", "\n\nRating: 7.2 (hard)\n"}, {"1\n# by me\n2024-01-05\nsudoku of the day\n", "\n%% end"}}
	for name, s := range spellings {
		t.Run(name, func(t *testing.T) {
			for _, side := range []int{4, 6, 9, 12, 16} {
				for _, frame := range frames {
					text := frame[0] + s.of(sample(side)) + frame[1]
					entry := readOne(t, text, ReadOptions{})
					require.Equal(t, sample(side), entry.Puzzle.Givens, text)
					require.Equal(t, grid.Square(side), entry.Puzzle.Shape, text)
					require.Nil(t, entry.Symbols, text)
				}
			}
		})
	}
}

func TestShapesOfText(t *testing.T) {
	g := sample(9)
	rows := strings.Split(strings.TrimSpace(spaced.of(g)), "\n")
	labelled := "  1 2 3 4 5 6 7 8 9\n"
	named := ""
	indexed := ",0,1,2,3,4,5,6,7,8\n"
	for i, row := range rows {
		labelled += fmt.Sprintf("%c | %s\n", 'A'+i, row)
		named += fmt.Sprintf("Row %d,%s\n", i+1, strings.ReplaceAll(row, " ", ","))
		indexed += fmt.Sprintf("%d,%s\n", i, strings.ReplaceAll(row, " ", ","))
	}
	markdown := spellings["markdown"].of(g)
	firstRow, otherRows, _ := strings.Cut(markdown, "\n")
	rule := "|" + strings.Repeat("---|", 9) + "\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("数独\r\n" + dotted.of(g))
	for name, text := range map[string]string{
		"characters":        dotted.of(g),
		"groups":            spellingCase{blank: "0", group: " "}.of(g),
		"dash groups":       spellingCase{blank: "-", group: "|", band: "---+---+---"}.of(g),
		"row-long borders":  spellingCase{blank: ".", band: "---------"}.of(g),
		"crosses":           spellingCase{blank: "X"}.of(g),
		"full width":        spellingCase{blank: "０", symbols: "１２３４５６７８９"}.of(g),
		"ellipses":          strings.ReplaceAll(dotted.of(g), "...", "…"),
		"UTF-16":            utf16,
		"row-long title":    "Sudoku 123\n" + dotted.of(g),
		"shouted title":     "VERYHARD1\n" + dotted.of(g) + "ED=2.3/1.2/1.2",
		"size on top":       "9x9\n9 9\n" + spaced.of(g),
		"ratings on a row":  strings.TrimSpace(dotted.of(g)) + " ED=2.3/1.2/1.2",
		"labels":            labelled,
		"data frame":        indexed,
		"column names":      "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + commas.of(g),
		"sheet with title":  "Sudoku,,,,,,,,\n,,,,,,,,\n" + empties.of(g) + ",,,,,,,,\n",
		"markdown header":   "| A | B | C | D | E | F | G | H | I |\n" + rule + markdown,
		"markdown no head":  firstRow + "\n" + rule + otherRows,
		"markdown nameless": "|" + strings.Repeat("   |", 9) + "\n" + rule + markdown,
		"forum":             "[code]\n*-----------*\n" + spellingCase{blank: ".", before: "|", after: "|", group: "|", band: "|---+---+---|"}.of(g) + "*-----------*\n[/code]",
		"line":              oneWord.of(g),
		"line and remark":   oneWord.of(g) + "\t2 from a friend [2.3]",
		"named line":        "Puzzle 7: " + oneWord.of(g) + ",",
		"line of rows":      spellingCase{blank: "0", joined: " "}.of(g),
		"line of groups":    spellingCase{blank: "0", group: " ", joined: " "}.of(g),
		"Python":            "board = [\n " + listed.of(g) + ",  # last\n]\n",
		"Python strings":    "board = [" + spellingCase{blank: "'.'", number: "'%d'", between: ",", before: "[", after: "]", joined: ","}.of(g) + "]",
		"Python None":       "grid=(" + spellingCase{blank: "None", between: ", ", before: "(", after: ")", joined: ", "}.of(g) + ")",
		"row strings":       "rows = [" + spellingCase{blank: ".", before: `"`, after: `"`, joined: ",\n"}.of(g) + "]",
		"NumPy":             "array([" + listed.of(g) + "], dtype=int32)",
		"NumPy file":        spellingCase{blank: "0.000000e+00", between: " ", number: "%d.000000e+00"}.of(g),
		"named rows":        named,
		"fenced JSON":       "```json\n{\"puzzle\":\n[" + listed.of(g) + "]}\n```\n",
		"spaces for blanks": spellingCase{blank: " ", between: " ", before: "| ", after: " |", group: " | ", band: "+-------+-------+-------+"}.of(g),
		"leading zeros":     spellingCase{blank: "00", between: " ", number: "%02d"}.of(g),
		"remarks":           "Box: Christmas collection\nSymbols: digits only\n" + dotted.of(g) + "7.2/1.2/1.2\n",
		"source":            "https://example.com/2024/01/05/17\n" + dotted.of(g) + "http://example.com",
		"address":           "https://example.com/solver?board=" + oneWord.of(g),
		"NumPy floats":      "[" + spellingCase{blank: "0.", number: "%d.", between: " ", group: "\n ", before: "[", after: "]", joined: "\n"}.of(g) + "]",
		"C":                 "int grid[9][9] =\n{\n" + spellingCase{blank: "0", between: ",", before: "{", after: "}, /* row */"}.of(g) + "};",
		"Java":              "int[][] g = new int[][]{" + spellingCase{blank: "0", between: ",", before: "{", after: "}", joined: ","}.of(g) + "};",
		"MiniZinc":          "N=9;\nstart=[|\n" + spellingCase{blank: "0", between: ", ", after: "|"}.of(g) + "];",
		"MiniZinc flat":     "x = array2d(1..n, 1..n, [\n% a note\n" + spellingCase{blank: "_", between: ", ", after: ","}.of(g) + "]);\nn = 9;",
		"JSON list":         "[\n" + spellingCase{blank: "null", between: ",\n", before: "[\n", after: "\n]", joined: ",\n"}.of(g) + "\n]",
		"JSON object":       "{\n\"n\": 9, \"clues\": 30,\n\"Grid\": [" + listed.of(g) + "], \"solution\": [" + listed.of(pattern(9, every)) + "]}",
		"JSON objects":      `[{"id": 1, "data": "` + oneWord.of(g) + `"}]`,
		"JSON in JSON":      `{"newboard":{"grids":[{"value":[` + listed.of(g) + `],"solution":[` + listed.of(pattern(9, every)) + `]}]}}`,
		"OpenSudoku":        "<?xml version='1.0'?>\n<opensudoku><name>a</name>\n<game data='" + oneWord.of(g) + "'/></opensudoku>",
		"table":             "Id; Solution ;Quiz\n1;" + oneWord.of(pattern(9, every)) + ";" + oneWord.of(g),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, g, readOne(t, text, ReadOptions{}).Puzzle.Givens, text) })
	}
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
		".------.------.\n| u1 23 | 1234 34 |\n" + strings.Repeat("| 1234 1234 | 1234 1234 |\n", 3) + "'------'------'",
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

// summary gives the side of each puzzle, or its error.
func summary(text string, o ReadOptions) string {
	var parts []string
	for i, outcome := range readAll(text, o) {
		if outcome.Index != i+1 {
			return "the puzzles are misnumbered"
		}
		if outcome.err != nil {
			parts = append(parts, "<"+grid.Reword(outcome.err, func(o grid.Option) string { return strings.TrimSpace("--" + o.Name + " " + o.Value) })+">")
		} else {
			parts = append(parts, fmt.Sprint(outcome.Puzzle.Values))
		}
	}
	return strings.Join(parts, " ")
}

func TestCollectionsAndFaults(t *testing.T) {
	line, rows := oneWord.of(sample(9))+"\n", dotted.of(sample(9))
	banded := spellingCase{blank: ".", band: " "}.of(sample(9))
	sparse, four := "1..............2\n", oneWord.of(sample(4))+"\n"
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("数独\n" + rows)
	for name, c := range map[string]struct {
		text, want string
		options    ReadOptions
	}{
		"mixed sizes":         {text: four + line + oneWord.of(sample(6)) + "\n" + rows, want: "^4 9 6 9$"},
		"no gaps":             {text: rows + rows + "3\n" + rows, want: "^9 9 9$"},
		"spacer rows":         {text: commas.of(sample(4)) + ",,,\n" + commas.of(sample(4)), want: "^4 4$"},
		"list of grids":       {text: "[[" + listed.of(sample(4)) + "],[" + listed.of(sample(9)) + "]]", want: "^4 9$"},
		"list of lines":       {text: `["` + line[:81] + `","` + line[:81] + `"]`, want: "^9 9$"},
		"sixteen lines":       {text: strings.Repeat(four, 16), want: "^(4 ?){16}$"},
		"sixteen rows":        {text: spellingCase{blank: ".", symbols: lineSymbols[1:]}.of(sample(16)), want: "^16$"},
		"sixteen of either":   {text: strings.Repeat(sparse, 16), want: "^<in:1: .*--from rows or --from line>$"},
		"sixteen as told":     {text: strings.Repeat(sparse, 16), want: "^(4 ?){16}$", options: ReadOptions{From: "line"}},
		"one as told":         {text: strings.Repeat(sparse, 16), want: "^16$", options: ReadOptions{From: "rows"}},
		"empty and large":     {text: spaced.of(grid.NewGrid(81, 81)), want: "^81$"},
		"empty bands":         {text: spellingCase{blank: ".", between: " ", band: " "}.of(grid.NewGrid(16, 16)), want: "^16$"},
		"tiny":                {text: "1 2\n2 .\n\n1..\n...\n..3", want: "^2 3$"},
		"one cell":            {text: "1", want: "^1$"},
		"short line":          {text: line + line[1:] + line, want: "^9 <in:2: this line has 80 cells, .*81.*cut short.*> 9$"},
		"very short lines":    {text: line + line[:20] + "\n" + line[:10] + "\n" + line, want: "^9 <in:2: [^>]*> <in:3: [^>]*> 9$"},
		"garbage line":        {text: line + "12345\n" + line, want: "^9 <in:2: [^>]*> 9$"},
		"bad character":       {text: line + "!" + line[1:] + "é" + line[1:] + line, want: `^9 <in:2: r1c1 holds "!".*--symbols> <in:3: r1c1 .*> 9$`},
		"bad letter":          {text: "O" + rows[1:], want: `^<in:1: r1c1 holds "O", .*1-9.*>$`},
		"bad byte":            {text: line + "\xff" + line[1:] + line, want: "^9 <in:2: .*--charset.*> 9$"},
		"value too large":     {text: four + "7" + four[1:] + four, want: `^4 <in:2: r1c1 holds "7", .*1-4> 4$`},
		"number too large":    {text: "12" + spaced.of(sample(9))[1:], want: `^<in:1: r1c1 holds "12"`},
		"word in a cell":      {text: "1,0,0,0\n0,#DIV/0!,0,0\n0,0,0,0\n0,0,0,4", want: `^<in:2: r2c2 holds "#DIV/0!"`},
		"error in a corner":   {text: "#DIV/0!,0,0,0\n0,1,0,0\n0,0,0,0\n0,0,0,4", want: `^<in:1: r1c1 holds "#DIV/0!"`},
		"negative":            {text: "-5" + spaced.of(sample(9))[1:], want: `^<in:1: `},
		"fraction":            {text: "2.5" + commas.of(sample(9))[1:], want: `^<in:1: `},
		"short row":           {text: rows[:30] + rows[31:] + "\n" + rows, want: "^<in:4: row 4 has 8 cells, the others have 9> 9$"},
		"short first row":     {text: rows[1:] + rows, want: "^<in:1: row 1 has 8 cells, the others have 9> 9$"},
		"missing row":         {text: rows[10:] + "\n" + rows, want: "^<in:1: this grid has 8 rows of 9 cells.*> 9$"},
		"missing from a band": {text: banded[10:] + "\n" + banded, want: "^<in:1: this grid has 8 rows.*> 9$"},
		"missing band":        {text: banded[32:] + "Next one\n" + banded, want: "^<in:1: this grid has 6 rows.*> 9$"},
		"border for a row":    {text: rows[10:] + "---------\n", want: "^<in:1: this grid has 8 rows"},
		"extra row":           {text: rows + rows[:10], want: "^<in:1: this grid has 10 rows"},
		"ragged list":         {text: "[[1,0,0,0],[0,0,0],[0,0,0,0,0],[0,0,0,4]]", want: "^<in:1: row 2 has 3 cells"},
		"open list":           {text: "[" + listed.of(sample(4)), want: "^<in:1: .*never closed[^>]*>$"},
		"where is the grid":   {text: ",,,\n4,,,\n,1,,\n,,2,\n,,,\n", want: "^<in:1: some rows here may be empty"},
		"zero either way":     {text: "0123230110323210", want: "--symbols 0-3 .*--symbols 1-4"},
		"marks either way":    {text: strings.Repeat(".", 729), want: "--from marks or --from line"},
		"wrong order":         {text: "order 5\n" + rows, want: "^<in:2: the header says order 5"},
		"wrong box":           {text: "# box: 2x2\n" + rows, want: "^<in:2: a 2x2 box does not fit"},
		"bad header":          {text: "# box: big\n" + rows, want: "^<in:1: in the header: [^>]*>$"},
		"too few symbols":     {text: rows, want: "needs 9 symbols", options: ReadOptions{Symbols: "1-8"}},
		"empty":               {text: "", want: "^<in: no puzzle was found"},
		"only prose":          {text: "Dear all,\nhere it comes\n", want: "^<in: no puzzle was found"},
		"GBK":                 {text: gbk, want: "^<in:1: .*--charset[^>]*>$"},
		"GBK as told":         {text: gbk, want: "^9$", options: ReadOptions{Charset: "gbk"}},
		"rounded":             {text: "id,puzzle\n1,4.30021E+78\n2,\n3," + line, want: "^<in:2: a spreadsheet has rounded.*> <in:3: .*empty> 9$"},
		"table with notes":    {text: "Mine,,\nid,note,q\n\n1,\"two\nlines\"," + line + "2,\"open," + line + "3,," + line + "Total: 3,,", want: "^9 (<in:6: [^>]*>|9) 9$"},
		"bad JSON":            {text: `{"puzzle":"` + line[:81] + "\"}\n{\"id\":3}\n{\"puzzle\":", want: "^9 <in:2: .*no puzzle.*> <in:3: the JSON .*>$"},
		"bad JSON line":       {text: `{"puzzle":"` + line[:81] + "\"}\n{\"puzzle\":oops}\n" + `{"puzzle":"` + line[:81] + `"}`, want: "^9 <in:2: the JSON [^>]*> 9$"},
		"later version":       {text: `{"format":"gridsat-puzzle","version":3}`, want: "version 3"},
		"bad XML":             {text: "<opensudoku>\n<game data='12'/>\n<game", want: "^<in:2: .*> <in:3: the XML"},
		"bad workbook":        {text: "PK\x03\x04 and no more", want: "not a readable xlsx"},
		"deep list":           {text: strings.Repeat("[", 100), want: "^<in:1: .*nested past the limit of 16>$"},
		"wide":                {text: strings.Repeat(strings.Repeat("0 ", 529)+"\n", 529), want: "^<in:1: .*limit of 512 cells a side>$"},
		"unknown format":      {text: rows, want: "--from", options: ReadOptions{From: "pdf"}},
		"repeated symbol":     {text: rows, want: "listed twice", options: ReadOptions{Symbols: "SUDOKU123"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Regexp(t, c.want, summary(c.text, c.options)) })
	}
}

func TestTableKeepsColumnsAndSolution(t *testing.T) {
	entry := readOne(t, "id,puzzle,solution,by\n7,"+oneWord.of(sample(9))+","+oneWord.of(pattern(9, every))+",\"Doe, J\"\n", ReadOptions{})
	assert.Equal(t, []Column{{"id", "7"}, {"by", "Doe, J"}}, entry.Columns)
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

func FuzzRead(f *testing.F) {
	g := sample(4)
	for _, s := range spellings {
		f.Add(s.of(g), "", uint8(0))
	}
	for _, text := range []string{"order 2\n0 -1\n1 0", "x=[|1,_|2,1|];", "# symbols: a-d\n# box: none\nab..........c..d", "id,puzzle,box\n\"1\"," + oneWord.of(g) + ",none",
		`[{"grid":[[1,0],[0,0]],"box":[1,2],"solution":"1221"}]`, `{"format":"gridsat-puzzle","version":1,"values":1,"box":"none","puzzle":[[0]],"symbols":["a"]}`,
		"<opensudoku><game data='" + oneWord.of(g) + "'/></opensudoku>", strings.Repeat("1.34", 16), strings.Repeat("1 23 4 u2\n", 4),
		"> [code]| **1** | | | |\n> x = [[np.int64(1), 0],\n... [0, 0]]", oneWord.of(sample(6)) + "\nOops\n" + oneWord.of(g)} {
		f.Add(text, "", uint8(0))
	}
	f.Add("a,,b,\n,,,\n,,,\nc,,,d", "a,b,c,d", uint8(4))
	formats := append([]string{""}, Inputs()...)
	f.Fuzz(func(t *testing.T, text, symbols string, from uint8) {
		outcomes := readAll(text, ReadOptions{Symbols: symbols, From: formats[int(from)%len(formats)]})
		require.NotEmpty(t, outcomes)
		for _, o := range outcomes {
			if o.err != nil {
				var fault *grid.InputError
				require.ErrorAs(t, o.err, &fault)
				continue
			}
			require.NoError(t, o.Puzzle.Validate())
			if o.Schedule == nil {
				for _, to := range []string{"grid", "line", "csv", "table"} {
					roundTrip(t, to, true, o.Entry)
				}
			}
		}
	})
}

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
		for _, note := range []string{"", ",", " ED=1.2/1.2", ":1:" + solution, "," + puzzle, "\t#3 (Käse)"} {
			want := readOne(t, line+note, ReadOptions{Box: &box})
			want.boxAssumed = true
			assert.Equal(t, want, readOne(t, line+note, ReadOptions{}), line+note)
		}
	}
}

// Whatever its spelling, a grid that has lost a row is never read as a puzzle.
func TestAMissingRowIsNoticed(t *testing.T) {
	for name, s := range spellings {
		if s.joined != "" {
			continue
		}
		for _, side := range []int{9, 16} {
			lines := strings.SplitAfter(s.of(sample(side)), "\n")
			for at, line := range lines {
				if strings.ContainsAny(line, "123456789") {
					text := strings.Join(lines[:at], "") + strings.Join(lines[at+1:], "")
					assert.Regexp(t, "^<[^>]*>$", summary(text, ReadOptions{}), "%s without line %d", name, at+1)
				}
			}
		}
	}
}
