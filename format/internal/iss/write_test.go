package iss

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func mustWrite(t require.TestingT, p *grid.Puzzle) string {
	text, err := Append(nil, variant.Entry{Puzzle: p})
	require.NoError(t, err)
	return string(text)
}

// mainSolutions leaves out the extra cells, whose order may change with their names.
func mainSolutions(p *grid.Puzzle) []grid.Grid {
	solutions := oracle.Solutions(p)
	for i, solution := range solutions {
		solutions[i] = p.Main(solution)
	}
	return oracle.Sorted(solutions)
}

// withRule draws a small puzzle that has one rule of a kind, which may not suit its shape.
func withRule(kind grid.Kind) *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		p := oracle.Blanked(grid.Square(4), 13, rapid.Uint64().Draw(t, "seed"))
		if rapid.Bool().Draw(t, "unusual") {
			p = oracle.Unusual().Draw(t, "puzzle")
		}
		rule := oracle.Variant(p.Shape, kind).Draw(t, "rule")
		if rapid.Bool().Draw(t, "nested") {
			rule = anyOf(rule, allow([]int{1}, grid.Cell{}))
		}
		p.Add(rule)
		return p
	})
}

func TestWrittenRulesKeepTheirSolutions(t *testing.T) {
	const examples = 8
	for _, kind := range grid.Kinds() {
		written := 0
		for seed := range examples {
			p := withRule(kind).Example(seed)
			if p.Validate() != nil {
				continue
			}
			text, err := Append(nil, variant.Entry{Puzzle: p})
			if err != nil {
				require.ErrorContains(t, err, "cannot hold")
				continue
			}
			written++
			require.Equal(t, mainSolutions(p), mainSolutions(mustRead(t, string(text))), "%v as %s", statements(p), text)
		}
		// These two are held only on a whole grid, which is seldom drawn.
		if kind != grid.Connected && kind != grid.Rank {
			assert.Positive(t, written, kind)
		}
	}
}

func TestTypesAreWrittenAsTheyCame(t *testing.T) {
	for _, text := range []string{
		".Shape~9x9.~R1C1_5.Diagonal~1.Windoku.DisjointSets.AntiKnight.AntiKing.AntiConsecutive",
		".Shape~9x9.Cage~7~R1C1~R1C2.Thermo~R2C1~R2C2.Arrow~R3C1~R3C2~R3C3.PillArrow~2~R4C1~R4C2~R5C1~R5C2",
		".Shape~9x9.Sandwich~0~C2.LittleKiller~20~R2C1.XSum~R3~~12.Skyscraper~C9~3~.Indexing~C~R1C1",
		".Shape~9x9.StrictKropki.StrictXV.WhiteDot~R1C1~R1C2.X~R2C1~R2C2.GreaterThan~R3C2~R3C1",
		".Shape~9x9.Quad~R1C1~1~2.And.Quad~R1C1~3.End.FullRank~R2~7~",
		".Shape~9x9.FullRankTies~any.FullRank~R2~7~",
		".Shape~9x9.FullRankTies~none",
		".Shape~6x6~9.RegionSize~9.RegionSumLine~R1C3~R1C4",
		".Shape~4x4~0-3.NoBoxes.Jigsaw~0001201122312333",
		".Shape~4x4.ChaosConstruction.NoBoxes.ChaosCount~R1C1~1~CC1~CC2.ChaosArrow~R2C2~0~CC6~CC7~-~CC6~CC2",
		".Shape~2x3~2~Raw.Var~S~VS~2x2.ConnectedValues~VS~1.Or.Sum~1_=_2_-1~VS1~R1C1.Renban~VS2~VS3.End",
	} {
		assert.Equal(t, text+"\n", mustWrite(t, mustRead(t, text)))
	}
}

func TestNotesTravelInComments(t *testing.T) {
	p := mustRead(t, ".Shape~2x2")
	p.Notes = grid.Notes{
		Title: "A title\n.~R1C1_1", Author: "Ann", Prose: "One.\n\nTwo.", Unread: []string{"prose"},
		Solution: grid.Grid{{1, 2}, {2, 1}}, Drawings: map[string]json.RawMessage{"fogofwar": []byte(`["R1C1"]`)},
	}
	back := mustRead(t, mustWrite(t, p))
	assert.Equal(t, p.Notes, back.Notes)
	assert.Zero(t, back.Givens.Filled())
}

func TestWhatCannotBeWritten(t *testing.T) {
	cells := []grid.Cell{{}, {Column: 1}}
	chaos := grid.Shape{Rows: 4, Columns: 4, Values: 4, FoundRegions: 4}
	for _, test := range []struct {
		shape   grid.Shape
		rules   []grid.Rule
		message string
	}{
		{grid.Square(25), nil, "more than 16"},
		{grid.Overlapping(4, grid.Cell{}, grid.Cell{Row: 2, Column: 2}), nil, "a grid with gaps"},
		{grid.Shape{Rows: 2, Columns: 2, Values: 2, Offset: 3}, nil, "digits that start at 4"},
		{grid.Square(4), one(grid.Rule{Kind: grid.Connected, Cells: cells, Values: []int{1}}), `the rule "connected`},
		{chaos, one(allow([]int{2}, chaos.RegionCell(cells[1]))), "the rule"},
	} {
		p, err := grid.New(test.shape)
		require.NoError(t, err)
		for _, rule := range test.rules {
			p.Add(rule)
		}
		_, err = Append(nil, variant.Entry{Puzzle: p})
		assert.ErrorContains(t, err, "cannot hold "+test.message)
	}
}
