package solve

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func emptyPuzzle(shape grid.Shape, kinds ...grid.Kind) *grid.Puzzle {
	puzzle := &grid.Puzzle{Shape: shape, Givens: grid.NewGrid(shape.Rows, shape.Columns)}
	for _, kind := range kinds {
		puzzle.Add(grid.Rule{Kind: kind})
	}
	return puzzle
}

func generated(template *grid.Puzzle, recipe Recipe, options Options) (results []grid.Result, err error) {
	for result, err := range Generate(context.Background(), template, recipe, options) {
		if err != nil {
			return results, err
		}
		result.Stats = grid.Stats{}
		results = append(results, result)
	}
	return results, nil
}

func mustGenerate(t testing.TB, template *grid.Puzzle, recipe Recipe, options Options) []grid.Result {
	results, err := generated(template, recipe, options)
	require.NoError(t, err)
	require.Len(t, results, max(recipe.Count, 1))
	return results
}

func TestGeneratedPuzzlesAreMinimalWhateverTheJobs(t *testing.T) {
	jigsaw := grid.Jigsaw(grid.Grid{{1, 1, 1, 2}, {3, 1, 2, 2}, {3, 3, 4, 2}, {3, 4, 4, 4}})
	for name, template := range map[string]*grid.Puzzle{
		"4x4": emptyPuzzle(grid.Square(4)), "5x5": emptyPuzzle(grid.Square(5)), "9x9": emptyPuzzle(grid.Square(9)),
		"antiknight": emptyPuzzle(grid.Square(6), grid.AntiKnight), "jigsaw": emptyPuzzle(jigsaw),
		"overlapping": emptyPuzzle(grid.Overlapping(4, grid.Cell{}, grid.Cell{Row: 2, Column: 2})),
	} {
		t.Run(name, func(t *testing.T) {
			results := mustGenerate(t, template, Recipe{Count: 3}, Options{Jobs: 1, Seed: 7})
			require.Equal(t, results, mustGenerate(t, template, Recipe{Count: 3}, Options{Jobs: 3, Seed: 7}))
			require.NotEqual(t, results[0], mustGenerate(t, template, Recipe{}, Options{Seed: 8})[0])
			for _, result := range results {
				require.Equal(t, grid.Unique, result.Status)
				require.True(t, result.Clues.Minimal)
				requireNeeded(t, result.Clues.Puzzle, result.Solution, template.Cells())
			}
		})
	}
}

func TestGenerateFollowsTheRecipe(t *testing.T) {
	template := emptyPuzzle(grid.Square(9))
	for _, difficulty := range []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard, grid.Expert} {
		for _, recipe := range []Recipe{{Difficulty: difficulty}, {Difficulty: difficulty, MinClues: 25, MaxClues: 26}} {
			result := mustGenerate(t, template, recipe, Options{})[0]
			rated, err := Rate(context.Background(), result.Clues.Puzzle, oneCDCL)
			require.NoError(t, err)
			require.Equal(t, difficulty, rated.Difficulty)
			if recipe.MaxClues == 0 {
				require.True(t, result.Clues.Minimal)
			} else {
				require.InDelta(t, 25.5, result.Clues.Puzzle.Givens.Filled(), 0.5)
			}
		}
	}
}

func TestGeneratedCluesAreSymmetric(t *testing.T) {
	for name, image := range map[string]func(row, column int) (int, int){
		"rotate180": func(r, c int) (int, int) { return 8 - r, 8 - c },
		"rotate90":  func(r, c int) (int, int) { return c, 8 - r },
		"mirror":    func(r, c int) (int, int) { return r, 8 - c },
		"flip":      func(r, c int) (int, int) { return 8 - r, c },
		"diagonal":  func(r, c int) (int, int) { return c, r },
		"dihedral":  func(r, c int) (int, int) { return 8 - c, 8 - r },
	} {
		recipe := Recipe{Symmetry: name, MaxClues: 40} // which spares the search for a minimal one
		if name == "rotate180" {
			recipe.MaxClues = 0
		}
		result := mustGenerate(t, emptyPuzzle(grid.Square(9)), recipe, Options{})[0]
		require.True(t, result.Clues.Minimal || recipe.MaxClues > 0)
		puzzle := result.Clues.Puzzle
		for _, cell := range puzzle.Cells() {
			row, column := image(cell.Row, cell.Column)
			require.Equal(t, puzzle.Givens.At(cell) == 0, puzzle.Givens[row][column] == 0, name)
		}
		var needed []grid.Cell
		if result.Clues.Minimal {
			needed = puzzle.Cells()
		}
		requireNeeded(t, puzzle, result.Solution, needed)
	}
}

func TestFullGridsCoverEverySolution(t *testing.T) {
	results, err := generated(emptyPuzzle(grid.Square(3)), Recipe{Count: 13, Benchmark: true, Given: 1}, Options{})
	require.ErrorContains(t, err, "after the first 12")
	distinct := map[string]bool{}
	for _, result := range results {
		distinct[fmt.Sprint(result.Solution)] = true
	}
	require.Len(t, distinct, 12)
}

// Shuffling a grid keeps its number of rectangles with two values.
func TestFullGridsAreNotShufflesOfOne(t *testing.T) {
	for _, side := range []int{9, 16} {
		counts := map[int]bool{}
		for _, result := range mustGenerate(t, emptyPuzzle(grid.Square(side)), Recipe{Count: 8, Benchmark: true, Given: 0.45}, Options{}) {
			require.Equal(t, grid.Solved, result.Status)
			require.InDelta(t, 0.45*float64(side*side), result.Clues.Puzzle.Givens.Filled(), 0.5)
			require.NoError(t, result.Clues.Puzzle.Verify(result.Solution))
			g, rectangles := result.Solution, 0
			for i := range side * side * side * side {
				a, b, c, d := i%side, i/side%side, i/side/side%side, i/side/side/side
				if a < b && c < d && g[a][c] == g[b][d] && g[a][d] == g[b][c] {
					rectangles++
				}
			}
			counts[rectangles] = true
		}
		require.Greater(t, len(counts), 3)
	}
}

func TestCluesPastTheBudgetStay(t *testing.T) {
	result := mustGenerate(t, emptyPuzzle(grid.Square(12)), Recipe{Effort: 1}, Options{})[0]
	require.Equal(t, grid.Unique, result.Status)
	require.False(t, result.Clues.Minimal)
	require.Positive(t, result.Clues.Unsettled)
	requireNeeded(t, result.Clues.Puzzle, result.Solution, nil)
}

func TestGenerateRefusesWhatCannotBeMade(t *testing.T) {
	results, err := generated(emptyPuzzle(grid.Square(4), grid.AntiKing), Recipe{Count: 5}, Options{})
	require.NoError(t, err)
	require.Len(t, results, 1)
	require.Equal(t, grid.None, results[0].Status)
	for message, recipe := range map[string]Recipe{
		"not a symmetry": {Symmetry: "round"}, "not a difficulty": {Difficulty: "evil"}, "do not fit": {MinClues: 5, MaxClues: 6},
		"not a range": {MinClues: 3, MaxClues: 2}, "0% to 100%": {Benchmark: true, Given: 2}, "is hard": {Difficulty: grid.Hard},
	} {
		_, err := generated(emptyPuzzle(grid.Square(2)), recipe, Options{})
		require.ErrorContains(t, err, message)
	}
}

func TestGenerateRefusesCountsThatNoPatternHas(t *testing.T) {
	// A quarter turn moves the cells of a 9x9 in fours, and leaves the middle one.
	for clues := 48; clues <= 81; clues++ {
		results, err := generated(emptyPuzzle(grid.Square(9)), Recipe{Symmetry: "rotate90", MinClues: clues, MaxClues: clues}, Options{})
		if clues%4 > 1 {
			require.ErrorContains(t, err, fmt.Sprintf("exactly %d clues: the next count that fits is %d", clues, clues/4*4+4))
			continue
		}
		require.NoError(t, err)
		require.Equal(t, clues, results[0].Clues.Puzzle.Givens.Filled())
	}
}

func BenchmarkGenerateClassic(b *testing.B) {
	mustGenerate(b, emptyPuzzle(grid.Square(9)), Recipe{Count: b.N}, Options{Jobs: 1})
}

func TestGeneratedKillersAndJigsaws(t *testing.T) {
	for name, c := range map[string]struct {
		template *grid.Puzzle
		recipe   Recipe
	}{
		"killer":          {emptyPuzzle(grid.Square(9)), Recipe{Killer: true}},
		"small killers":   {emptyPuzzle(grid.Square(4)), Recipe{Killer: true, Count: 5}},
		"no effort":       {emptyPuzzle(grid.Square(6)), Recipe{Killer: true, Effort: 1, Count: 2}},
		"easy killer":     {emptyPuzzle(grid.Square(6)), Recipe{Killer: true, Difficulty: grid.Easy}},
		"jigsaw":          {emptyPuzzle(grid.Square(9)), Recipe{Jigsaw: true}},
		"small jigsaws":   {emptyPuzzle(grid.Square(5)), Recipe{Jigsaw: true, Count: 10}},
		"diagonal jigsaw": {emptyPuzzle(grid.Square(6), grid.Diagonals), Recipe{Jigsaw: true}},
		"both":            {emptyPuzzle(grid.Square(6)), Recipe{Killer: true, Jigsaw: true, Count: 3}},
	} {
		t.Run(name, func(t *testing.T) {
			results := mustGenerate(t, c.template, c.recipe, Options{Jobs: 1, Seed: 3})
			require.Equal(t, results, mustGenerate(t, c.template, c.recipe, Options{Jobs: 2, Seed: 3}))
			for _, result := range results {
				puzzle := result.Clues.Puzzle
				checked, err := Check(context.Background(), puzzle, oneCDCL)
				require.NoError(t, err)
				require.Equal(t, grid.Unique, checked.Status)
				require.Equal(t, result.Solution, checked.Solution)
				require.Equal(t, c.recipe.Jigsaw, puzzle.Regions != nil)
				for _, region := range puzzle.Boxes() {
					require.Len(t, region.Cells, puzzle.Values)
					requireConnected(t, region.Cells)
				}
				if c.recipe.Killer {
					requireCaged(t, puzzle)
					require.True(t, c.recipe.Difficulty == result.Difficulty || puzzle.Givens.Filled() == 0)
				}
			}
		})
	}
}

func requireCaged(t *testing.T, puzzle *grid.Puzzle) {
	var caged []grid.Cell
	for _, statement := range puzzle.Statements {
		cage := statement.Rules[0]
		require.Equal(t, grid.Cage, cage.Kind)
		requireConnected(t, cage.Cells)
		caged = append(caged, cage.Cells...)
	}
	require.ElementsMatch(t, puzzle.Cells(), caged)
}

func requireConnected(t *testing.T, cells []grid.Cell) {
	left := map[grid.Cell]bool{}
	for _, cell := range cells {
		left[cell] = true
	}
	var flood func(row, column int)
	flood = func(row, column int) {
		if cell := (grid.Cell{Row: row, Column: column}); left[cell] {
			delete(left, cell)
			flood(row-1, column)
			flood(row+1, column)
			flood(row, column-1)
			flood(row, column+1)
		}
	}
	flood(cells[0].Row, cells[0].Column)
	require.Empty(t, left, "%v are not connected", cells)
}

func TestGeneratedRatingsAreThoseOfRate(t *testing.T) {
	for _, recipe := range []Recipe{
		{MinRating: 20, MaxRating: 34},
		{MinRating: 12, MaxRating: 12, MinClues: 30, MaxClues: 36, Symmetry: "rotate180"},
		{MinRating: 70},
		{MinRating: 15, MaxRating: 30, Jigsaw: true, MinClues: 24, MaxClues: 28},
		{Rated: true, Count: 4},
	} {
		result := mustGenerate(t, emptyPuzzle(grid.Square(9)), recipe, Options{Seed: 1})[0]
		rated, err := Rate(context.Background(), result.Clues.Puzzle, oneCDCL)
		require.NoError(t, err)
		require.Equal(t, rated.Grade, result.Grade)
		require.GreaterOrEqual(t, rated.Grade.Rating, max(recipe.MinRating, 10))
		require.True(t, recipe.MaxRating == 0 || rated.Grade.Rating <= recipe.MaxRating)
	}
}

func BenchmarkGenerateFromNothing(b *testing.B) {
	for name, recipe := range map[string]Recipe{"killer": {Killer: true}, "jigsaw": {Jigsaw: true}} {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				mustGenerate(b, emptyPuzzle(grid.Square(9)), recipe, Options{Seed: seed})
			}
		})
	}
}
