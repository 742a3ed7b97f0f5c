package solve

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

// unusualPuzzle draws a small puzzle of any shape, with or without a rule of any kind.
func unusualPuzzle() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		puzzle := rapid.OneOf(oracle.Unusual(), oracle.Puzzle()).Draw(t, "puzzle")
		kind := rapid.SampledFrom(append(grid.Kinds(), grid.Odd, grid.Even, grid.Distinct)).Draw(t, "kind")
		ruled := puzzle.Clone()
		ruled.Add(oracle.Variant(puzzle.Shape, kind).Draw(t, "rule"))
		if ruled.Validate() == nil && rapid.Bool().Draw(t, "ruled") {
			return ruled
		}
		return puzzle
	})
}

// Whatever the rules, the steps follow from those that were read, or there are none.
func TestHintsFollowTheRulesOrAreRefused(t *testing.T) {
	ctx := context.Background()
	rapid.Check(t, func(t *rapid.T) {
		puzzle := unusualPuzzle().Draw(t, "puzzle")
		suggested, err := Suggest(ctx, puzzle, oneCDCL)
		require.NoError(t, err)
		if suggested.Status == grid.Multiple {
			puzzle = suggested.Clues.Puzzle
		}
		rated, err := Rate(ctx, puzzle, oneCDCL)
		require.NoError(t, err)
		hinted, err := Hint(ctx, puzzle, Hinting{All: true}, oneCDCL)
		if err != nil {
			require.ErrorAs(t, err, new(*grid.InputError))
			require.Zero(t, rated.Grade)
			require.True(t, rated.Status == grid.None || rated.Reason != "")
			return
		}
		require.Equal(t, rated.Status, hinted.Status)
		if hinted.Status == grid.None {
			require.Nil(t, hinted.Steps)
			return
		}
		filled, hardest := puzzle.Givens.Clone(), grid.Rating(0)
		for _, step := range hinted.Steps {
			require.False(t, step.AtLeast, "no puzzle this small needs search, unless a rule was passed over")
			hardest = max(hardest, step.Rating)
			for _, placed := range step.Place {
				filled[placed.Cell.Row][placed.Cell.Column] = placed.Value
			}
		}
		require.Equal(t, []grid.Grid{filled}, oracle.Solutions(puzzle))
		require.Equal(t, rated.Grade.Rating, hardest)
	})
}

func TestHintWordsTheNextStep(t *testing.T) {
	puzzle, err := grid.FromRows([][]int{{3, 0, 1, 2}, {2, 1, 0, 3}, {0, 3, 2, 1}, {1, 2, 3, 0}})
	require.NoError(t, err)
	puzzle.Offset = -1
	for want, symbols := range map[string][]string{
		"The only empty cell of box 1 is r1c2, and only 3 is missing. So r1c2 is 3.": nil,
		"The only empty cell of box 1 is r1c2, and only D is missing. So r1c2 is D.": {"A", "B", "C", "D"},
	} {
		result, err := Hint(context.Background(), puzzle, Hinting{Symbols: symbols}, oneCDCL)
		require.NoError(t, err)
		require.Len(t, result.Steps, 1)
		require.Equal(t, want, result.Steps[0].Text)
	}
	_, err = Hint(context.Background(), puzzle, Hinting{Symbols: []string{"A"}}, oneCDCL)
	require.ErrorContains(t, err, "1 symbols for 4 values")
}

func TestStoppedHintsAreTheFirstOfThePath(t *testing.T) {
	puzzle := mustGenerate(t, emptyPuzzle(grid.Square(9)), Recipe{MinRating: 66, MaxRating: 66}, Options{})[0].Clues.Puzzle
	whole, err := Hint(context.Background(), puzzle, Hinting{All: true}, oneCDCL)
	require.NoError(t, err)
	for looks := int64(1); looks < 400; looks += 17 {
		result, err := Hint(endingAfter(looks), puzzle, Hinting{All: true}, oneCDCL)
		require.NoError(t, err)
		require.Equal(t, len(result.Steps) == len(whole.Steps), result.Status == grid.Unique)
		require.Equal(t, whole.Steps[:len(result.Steps)], append([]grid.Step{}, result.Steps...))
	}
}

func TestSuggestSteersTowardsAValidStoredSolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := unusualPuzzle().Filter(func(p *grid.Puzzle) bool { return p.Values <= 5 }).Draw(t, "puzzle")
		solutions := oracle.Solutions(puzzle)
		if len(solutions) < 2 {
			return
		}
		stored := rapid.SampledFrom(solutions).Draw(t, "stored").Clone()
		if rapid.IntRange(0, 3).Draw(t, "spoil") == 3 {
			stored[0][0] = 0
		}
		puzzle.Notes.Solution = stored
		result, err := Suggest(context.Background(), puzzle, oneCDCL)
		require.NoError(t, err)
		require.Equal(t, []grid.Grid{result.Solution}, oracle.Solutions(result.Clues.Puzzle))
		require.Equal(t, puzzle.Verify(stored) == nil, stored.Equal(result.Solution))
		require.NotEqual(t, result.Solution, result.Other)
	})
}

func TestMinimizeCoversExtraCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := oracle.Unusual().Draw(t, "puzzle")
		puzzle.Givens = oracle.Blanked(puzzle.Shape, 0, rapid.Uint64().Draw(t, "seed")).Givens
		result, err := Minimize(context.Background(), puzzle, Pruning{}, oneCDCL)
		require.NoError(t, err)
		requireNeeded(t, result.Clues.Puzzle, puzzle.Givens, puzzle.AllCells())
	})
}
