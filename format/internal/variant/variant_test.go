package variant

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func readYAML(text string) (Entry, error) {
	for f, err := range ReadYAML(context.Background(), []byte(text), "p.yaml", nil) {
		return f, err
	}
	return Entry{}, located(grid.Source{}, errors.New("no puzzle"))
}

func texts(f Entry) (said []string) {
	for _, statement := range f.Puzzle.Statements {
		said = append(said, statement.Text)
	}
	return said
}

func variantPuzzle() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		shape := oracle.VariantShape().Draw(t, "shape")
		puzzle := oracle.Blanked(shape, shape.Rows*shape.Columns*2/3, rapid.Uint64().Draw(t, "seed"))
		if rapid.Bool().Draw(t, "unusual") {
			puzzle = oracle.Unusual().Draw(t, "puzzle")
		}
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(grid.Kinds()), 1, 3).Draw(t, "kinds") {
			if puzzle.Add(oracle.Variant(puzzle.Shape, kind).Draw(t, "rule")); puzzle.Validate() != nil {
				puzzle.Statements = puzzle.Statements[:len(puzzle.Statements)-1]
			}
		}
		return puzzle
	})
}

func TestWrittenPuzzlesKeepTheirSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := rapid.OneOf(variantPuzzle(), variantPuzzle(), oracle.Puzzle().Filter(func(p *grid.Puzzle) bool { return p.Values < 6 })).Draw(t, "puzzle")
		wanted, file := oracle.Solutions(puzzle), Entry{Puzzle: puzzle}
		puzzle.Notes.Title = rapid.String().Draw(t, "title")

		text, err := AppendYAML(nil, file)
		require.NoError(t, err)
		read, err := readYAML(string(text))
		require.NoError(t, err, "%s", text)
		require.Equal(t, wanted, oracle.Solutions(read.Puzzle), "%s", text)
		require.Equal(t, []any{puzzle.Notes.Title, texts(file)}, []any{read.Puzzle.Notes.Title, texts(read)})

		data, err := puzzle.MarshalJSON()
		require.NoError(t, err)
		var stored grid.Puzzle
		require.NoError(t, stored.UnmarshalJSON(data))
		require.Equal(t, puzzle.Shape, stored.Shape)
		require.Equal(t, wanted, oracle.Solutions(&stored), "%s", data)

		if text, err = AppendLink(nil, file); err != nil {
			require.ErrorContains(t, err, "cannot hold")
			return
		}
		read, err = ReadLink(string(text), grid.Source{})
		require.NoError(t, err)
		require.Equal(t, wanted, oracle.Solutions(read.Puzzle))
	})
}

func TestYAMLHoldsWeightsAndCompoundStatements(t *testing.T) {
	puzzle, _ := grid.New(grid.Square(4))
	puzzle.Objective = &grid.Objective{Decimals: 1, Cost: true, Terms: []grid.Term{{Cell: grid.Cell{Row: 1}, Value: 2, Amount: -35}}}
	puzzle.Statements = []grid.Statement{{Text: "both: of them", Rules: []grid.Rule{{Kind: grid.AntiKing}, {Kind: grid.Odd, Cells: []grid.Cell{{}}}}}}
	text, err := AppendYAML(nil, Entry{Puzzle: puzzle})
	require.NoError(t, err)
	read, err := readYAML(string(text))
	require.NoError(t, err)
	assert.Equal(t, puzzle.Document(), read.Puzzle.Document())
}

const typed = `gridsat: 1
cages: |
  aab.
  ..b.
  ....
  ....
sums: {a: 3, b: none}
rules:
  - Anti-King
  - nonconsecutive
  - difference: r4c1 r4c2
  - xv: [R3C1, R3C2]
    value: V
  - thermometer: r1c4 - r3c4-r4c3
`

func TestTypedYAML(t *testing.T) {
	f, err := readYAML(typed)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"cage 3 at r1c1 r1c2", "cage at r1c3 r2c3", "antiking", "nonconsecutive",
		"difference 1 at r4c1 r4c2", "xv 5 at r3c1 r3c2", "thermometer at r1c4 r2c4 r3c4 r4c3",
	}, texts(f))
	assert.Equal(t, [][2]grid.Cell{{{Row: 3}, {Row: 3, Column: 1}}}, f.Puzzle.Statements[3].Rules[0].Edges(), "the dot that follows is spared")
}

func TestYAMLFaults(t *testing.T) {
	for _, c := range [][3]string{
		{"gridsat: 1", "gridsat: 3", "p.yaml:1: this is version 3"},
		{"gridsat: 1", "title: x", "format version"},
		{"rules:", "rulez:", `p.yaml:8: unknown key "rulez": did you mean "rules"?`},
		{"thermometer", "termometer", `did you mean "thermometer"?`},
		{"..b.", "..b", "p.yaml:4: row 2 has 3 cells"},
		{", b: none", "", `cage "b" is not under sums`},
		{"b: none", "b: 4, c: 5", `cage "c" has a sum`},
		{"r3c4-r4c3", "r3c3", "not in one row"},
		{"r4c2", "r5c2", "p.yaml:11: difference 1 at r4c1 r5c2: r5c2 is not a cell"},
		{"value: V", "min: 2", `unknown key of xv "min"`},
		{"value: V", "odd: r1c1", "names 2"},
		{"- nonconsecutive", "- antiking: false", "leave antiking out"},
		{"{a: 3, b: none}", "&x {a: 3, b: *x}", "must stand after the value that it names"},
		{"{a: 3,", "{a: 3, a: 4,", "given twice"},
	} {
		_, err := readYAML(strings.Replace(typed, c[0], c[1], 1))
		assert.ErrorContains(t, err, c[2])
	}
}

func fDocument(firstCell, keys string) string {
	return `{"size":4,"grid":[[` + firstCell + `,{},{},{}]` + strings.Repeat(`,[{},{},{},{}]`, 3) + `]` + keys + `}`
}

func TestFPuzzlesKeys(t *testing.T) {
	for keys, wanted := range map[string]string{
		`"killercage":[{"cells":["R1C1","R1C2"],"value":"0"},{"cells":["R2C1"],"value":3}]`: "cage at r1c1 r1c2; cage 3 at r2c1",
		`"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"],["R1C1","R2C2"]]}]`:            "arrow at r1c2 with r1c1; arrow at r2c2 with r1c1",
		`"littlekillersum":[{"cell":"R5C2","direction":"UR","value":"5"},{"cell":"R0C0"}]`:  "sum 5 at r4c3 r3c4",
		`"sandwichsum":[{"cell":"R2C5","value":"0"},{"cell":"R0C1"}]`:                       "sandwich 0 at r2c4 r2c3 r2c2 r2c1",
		`"renban":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]]}]`:                              "renban at r1c1 r1c2 r2c2",
		`"dutchwhispers":[{"lines":[["R1C1","R1C2"]]}]`:                                     "whispers 1 at r1c1 r1c2",
		`"minimum":[{"cell":"R1C1"},{"cell":"R1C2"}]`:                                       "minimum at r1c1 r1c2",
		`"xv":[{"cells":["R1C1","R1C2"],"value":"v"},{"cells":["R2C1","R2C2"]}]`:            "xv 5 at r1c1 r1c2",
		`"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}],"negative":["ratio","foglight"]`:   "ratio 3 at r1c1 r1c2; antiratio 3",
		`"antiking":false,"thermometer":null,"maxarrow":[],"fogofwar":["R1C1"]`:             "",
	} {
		f, err := ReadFPuzzles(fDocument("{}", ","+keys), grid.Source{})
		require.NoError(t, err, keys)
		assert.Equal(t, wanted, strings.Join(texts(f), "; "))
	}
}

func TestFPuzzlesCells(t *testing.T) {
	read := func(cell, keys string) Entry {
		f, err := ReadFPuzzles(fDocument(cell, keys), grid.Source{})
		require.NoError(t, err)
		return f
	}
	assert.Equal(t, 3, read(`{"value":3,"given":true}`, "").Puzzle.Givens[0][0])
	assert.Zero(t, read(`{"value":3,"centerPencilMarks":[1]}`, "").Puzzle.Givens[0][0])
	assert.Equal(t, []string{"r1c1 is 1 or 2"}, texts(read(`{"givenPencilMarks":[1,2]}`, "")))
	assert.True(t, read(`{"region":0}`, "").Puzzle.Plain())
	assert.Equal(t, []int{0, 1, 2, 2}, read(`{"region":null}`, "").Puzzle.Regions[0])
	assert.Equal(t, grid.Unread{"drawings", "colours", "prose"}, read(`{"c":"#F00"}`, `,"ruleset":"Add","text":[{"value":"<"}]`).Puzzle.Notes.Unread)
	assert.Empty(t, read(`{}`, `,"renban":[{"lines":[["R1C1","R1C2"]]}],"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]`).Puzzle.Notes.Unread)
	assert.Len(t, read(`{}`, `,"killercage":[{"cells":["R1C1"],"value":"6x"}]`).Puzzle.Notes.Unread, 1)

	_, err := ReadFPuzzles(fDocument("{}", `,"maxarrow":[{}]`), grid.Source{})
	assert.ErrorContains(t, err, `"maxarrow" is not a known rule`)
}

func TestCompression(t *testing.T) {
	assert.True(t, strings.HasPrefix(compress(`{"size":9,"grid":[]}`), "N4Igzg"), "the start that every f-puzzles link has")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ab😀]{0,200}`)).Draw(t, "text")
		unpacked, err := decompress(compress(text))
		require.NoError(t, err)
		require.Equal(t, text, unpacked)
	})
}

func TestLinkThatUnpacksTooFar(t *testing.T) {
	var bomb bitWriter
	bomb.write(lzByte, 2)
	bomb.write('a', 8)
	for next, width := 4, 3; next < 8000; next++ {
		if next == 1<<width {
			width++
		}
		bomb.write(next, width)
	}
	for i, sextet := range bomb.sextets {
		bomb.sextets[i] = lzAlphabet[sextet]
	}
	_, err := decompress(string(bomb.sextets))
	assert.ErrorContains(t, err, "limit")
}

func TestLinks(t *testing.T) {
	payload := compress(fDocument("{}", `,"antiking":true`))
	escaped := strings.NewReplacer("+", "%2B", "/", "%2F", "=", "").Replace(payload)
	for _, link := range []string{payload, linkPrefix + escaped, "https://sudokupad.app/fpuz" + payload + "?setting=1", "https://sudokupad.app/scf?puzzleid=fpuzzles" + payload} {
		require.True(t, IsLink(link))
		f, err := ReadLink(link, grid.Source{})
		require.NoError(t, err)
		assert.Equal(t, []string{"antiking"}, texts(f))
	}
	for link, message := range map[string]string{
		linkPrefix + payload[:40]:             "cut short",
		"https://f-puzzles.com/?id=abcdefgh":  "fetches nothing",
		"https://sudokupad.app/scf" + payload: "scf format",
	} {
		_, err := ReadLink(link, grid.Source{})
		assert.ErrorContains(t, err, message)
	}
}

const killer = "2x2:d:k:768:768:0:0:1025:1025:0:0:0:0:0:0:0:0:0:0:\n"

func TestKillerString(t *testing.T) {
	f, err := ReadKiller(killer, grid.Source{})
	require.NoError(t, err)
	assert.Equal(t, []string{"diagonal", "cage 3 at r1c1 r1c2", "cage 4 at r2c1 r2c2"}, texts(f))
	text, err := AppendKiller(nil, f)
	require.NoError(t, err)
	assert.Equal(t, killer, string(text))
}

func FuzzReaders(f *testing.F) {
	f.Add(typed)
	f.Add(withExtras + `any: [{regex: shade, pattern: "0+1"}, {automaton: n, start: a, accept: b, moves: [a 1 b]}]`)
	f.Add(killer)
	f.Add("AAAB\nCABB\nCCDB\nCDDD")
	f.Add(compress(fDocument("{}", "")))
	f.Add(fDocument(`{"region":1}`, `,"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]}],"xsum":[{"cell":"R0C1","value":"3"}]`))
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string, grid.Source) (Entry, error){
			ReadKiller, ReadLink, ReadRegions,
			func(text string, _ grid.Source) (Entry, error) { return readYAML(text) },
			ReadFPuzzles,
		} {
			file, err := read(text, grid.Source{})
			if err != nil {
				require.ErrorAs(t, err, new(*grid.InputError))
				continue
			}
			require.NoError(t, file.Puzzle.Validate())
			for _, write := range []func([]byte, Entry) ([]byte, error){AppendYAML, AppendFPuzzles, AppendKiller, AppendRegions} {
				if _, err := write(nil, file); err != nil {
					require.ErrorContains(t, err, "cannot hold")
				}
			}
		}
	})
}
