package solve

import (
	"context"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// askingOptions draws an engine that answers repeated questions. gophersat cannot
// be given a budget under the race detector.
func askingOptions(t *rapid.T) Options {
	names := slices.DeleteFunc(slices.Clone(askingEngines), func(name string) bool { return gophersat.RaceDetector && name == gophersatName })
	options := Options{Engine: rapid.SampledFrom(names).Draw(t, "engine"), Jobs: 1, Seed: rapid.Uint64().Draw(t, "search seed")}
	if options.Engine != gophersatName { // which loads the whole formula for each question
		options.Presolve = rapid.SampledFrom([]encode.Level{encode.Full, encode.None}).Draw(t, "presolve")
	}
	return options
}

// anyPuzzle draws a small puzzle of any shape, with rules of any kind.
func anyPuzzle() *rapid.Generator[*grid.Puzzle] {
	return rapid.OneOf(oracle.Puzzle(), rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		shape := oracle.VariantShape().Draw(t, "shape")
		puzzle := oracle.Blanked(shape, len(shape.Cells())*2/3, rapid.Uint64().Draw(t, "seed"))
		for i, kind := range rapid.SliceOfNDistinct(rapid.SampledFrom(grid.Kinds()), 1, 2, rapid.ID).Draw(t, "kinds") {
			if puzzle.Add(oracle.Variant(shape, kind).Draw(t, "rule")); puzzle.Validate() != nil {
				puzzle.Statements = puzzle.Statements[:i]
				break
			}
		}
		return puzzle
	}))
}

func statementsOf(puzzle *grid.Puzzle) (statements []grid.Statement) {
	for _, cell := range puzzle.Cells() {
		if puzzle.Givens.At(cell) != 0 {
			statements = append(statements, puzzle.Given(cell))
		}
	}
	return append(statements, puzzle.Statements...)
}

// truthTable has, for each full grid of a shape, the statements that it meets.
type truthTable struct {
	statements []grid.Statement
	met        []uint
}

func newTruthTable(puzzle *grid.Puzzle, grids []grid.Grid) truthTable {
	table := truthTable{statements: statementsOf(puzzle), met: make([]uint, len(grids))}
	for i := range table.statements {
		one := &grid.Puzzle{Shape: puzzle.Shape, Givens: grid.NewGrid(puzzle.Rows, puzzle.Columns), Statements: table.statements[i : i+1]}
		for j, g := range grids {
			if one.Verify(g) == nil {
				table.met[j] |= 1 << i
			}
		}
	}
	return table
}

func (table truthTable) solutions(set uint) (count int) {
	for _, met := range table.met {
		if met&set == set {
			count++
		}
	}
	return count
}

func (table truthTable) setOf(statements ...grid.Statement) (set uint) {
	for _, statement := range statements {
		set |= 1 << slices.IndexFunc(table.statements, func(s grid.Statement) bool { return s.Text == statement.Text })
	}
	return set
}

func TestExplainMatchesBruteForce(t *testing.T) {
	shape := grid.Square(4)
	grids := oracle.Solutions(&grid.Puzzle{Shape: shape, Givens: grid.NewGrid(4, 4)})
	rapid.Check(t, func(t *rapid.T) {
		puzzle := oracle.Blanked(shape, rapid.IntRange(10, 14).Draw(t, "blanks"), rapid.Uint64().Draw(t, "seed"))
		for i, cell := range rapid.SliceOfNDistinct(oracle.CellOf(shape), 1, 4, rapid.ID).Draw(t, "typos") {
			value := rapid.IntRange(1, 4).Draw(t, "value")
			if i%2 == 0 {
				puzzle.Givens[cell.Row][cell.Column] = value
			} else {
				puzzle.Limit(cell, value, value%4+1)
			}
		}
		table := newTruthTable(puzzle, grids)
		all := uint(1)<<len(table.statements) - 1
		result, err := Explain(context.Background(), puzzle, askingOptions(t))
		require.NoError(t, err)
		if table.solutions(all) > 0 {
			require.Equal(t, grid.Solved, result.Status)
			require.Nil(t, result.Explanation)
			return
		}
		require.Equal(t, grid.None, result.Status)
		x := result.Explanation
		require.True(t, x.Minimal && x.AllRepairs)
		require.Zero(t, table.solutions(table.setOf(x.Conflict...)))
		shortest, fewest := len(table.statements), len(table.statements)
		for set := range all + 1 {
			if table.solutions(set) == 0 {
				shortest = min(shortest, bits.OnesCount(set))
			} else {
				fewest = min(fewest, bits.OnesCount(all&^set))
			}
		}
		require.Len(t, x.Conflict, shortest)
		requireRepairs(t, table, x.Repairs)
		if fewest > 1 {
			require.True(t, x.Smallest)
			require.Len(t, x.Removal, fewest)
			require.Positive(t, table.solutions(all&^table.setOf(x.Removal...)))
		}
	})
}

func requireRepairs(t *rapid.T, table truthTable, repairs []grid.Repair) {
	all := uint(1)<<len(table.statements) - 1
	var want, got []string
	for _, leaves := range []grid.Status{grid.Unique, grid.Multiple} {
		for i, statement := range table.statements {
			if count := table.solutions(all &^ (1 << i)); count > 0 && (count == 1) == (leaves == grid.Unique) {
				want = append(want, statement.Text+" "+string(leaves))
			}
		}
	}
	for _, repair := range repairs {
		got = append(got, repair.Text+" "+string(repair.Leaves))
	}
	require.Equal(t, want, got)
}

func TestConflictsAreMinimalUnderAnyRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := anyPuzzle().Filter(func(p *grid.Puzzle) bool { return p.Values <= 5 }).Draw(t, "puzzle")
		result, err := Explain(context.Background(), puzzle, Options{Jobs: 1, Bulk: true})
		require.NoError(t, err)
		require.Equal(t, len(oracle.Solutions(puzzle)) == 0, result.Status == grid.None)
		if result.Status == grid.None {
			require.True(t, result.Explanation.Minimal)
			requireMinimalConflict(t, puzzle, result.Explanation.Conflict)
		}
	})
}

func requireMinimalConflict(t require.TestingT, puzzle *grid.Puzzle, conflict []grid.Statement) {
	status := func(statements []grid.Statement) grid.Status {
		part := &grid.Puzzle{Shape: puzzle.Shape, Givens: grid.NewGrid(puzzle.Rows, puzzle.Columns), Statements: statements}
		result, err := Solve(context.Background(), part, Options{Jobs: 1, Bulk: true})
		require.NoError(t, err)
		return result.Status
	}
	require.Equal(t, grid.None, status(conflict))
	for i := range conflict {
		require.Equal(t, grid.Solved, status(slices.Delete(slices.Clone(conflict), i, i+1)))
	}
}

func TestExplainFindsATypoInALargeGrid(t *testing.T) {
	puzzle := oracle.Patterned(26, 0, 1)
	puzzle.Givens[3][4] = puzzle.Givens[3][5]
	result, err := Explain(context.Background(), puzzle, Options{Jobs: 1})
	require.NoError(t, err)
	x := result.Explanation
	require.Len(t, x.Conflict, 2)
	require.True(t, x.Minimal)
	require.Len(t, x.Repairs, 1)
	require.Equal(t, puzzle.Given(grid.Cell{Row: 3, Column: 4}), x.Repairs[0].Statement)
	require.Equal(t, oracle.Patterned(26, 0, 1).Givens, x.Repairs[0].Solution)
}

func TestExplainBlamesNoStatementForAnImpossibleShape(t *testing.T) {
	puzzle, err := grid.New(grid.Shape{Rows: 2, Columns: 3, Values: 2})
	require.NoError(t, err)
	puzzle.Givens[0][0] = 1
	result, err := Explain(context.Background(), puzzle, Options{Bulk: true})
	require.NoError(t, err)
	require.Equal(t, grid.None, result.Status)
	require.Equal(t, &grid.Explanation{Minimal: true, AllRepairs: true}, result.Explanation)
}
