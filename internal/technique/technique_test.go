package technique_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/internal/technique"
	"github.com/gridsat/gridsat/solve"
)

var oneJob = solve.Options{Jobs: 1, Bulk: true}

// sample is a puzzle with one solution.
type sample struct {
	puzzle   *grid.Puzzle
	solution grid.Grid
	grade    string
}

func (s sample) solver(t require.TestingT) *technique.Solver {
	rules, err := technique.Read(context.Background(), s.puzzle)
	require.NoError(t, err)
	return technique.New(rules, s.puzzle.Givens, s.solution)
}

func ratedSamples(t testing.TB) (samples []sample) {
	text, err := os.ReadFile("testdata/rated.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells, grade, _ := strings.Cut(strings.TrimSpace(line), " ")
		puzzle, err := grid.New(grid.Square(9))
		require.NoError(t, err)
		for i, digit := range cells {
			puzzle.Givens[i/9][i%9] = strings.IndexRune(".123456789", digit)
		}
		result, err := solve.Check(context.Background(), puzzle, oneJob)
		require.NoError(t, err)
		require.Equal(t, grid.Unique, result.Status)
		samples = append(samples, sample{puzzle, result.Solution, grade})
	}
	return samples
}

func requireTrue(t require.TestingT, step grid.Step, solution grid.Grid) {
	require.NotEmpty(t, slices.Concat(step.Place, step.Remove), step.Text)
	for _, placed := range step.Place {
		require.Equal(t, solution.At(placed.Cell), placed.Value, step.Text)
	}
	for _, removed := range step.Remove {
		require.NotEqual(t, solution.At(removed.Cell), removed.Value, step.Text)
	}
}

func TestRatings(t *testing.T) {
	for _, s := range ratedSamples(t) {
		grade, err := s.solver(t).Rate(context.Background(), 0)
		require.NoError(t, err)
		require.Equal(t, s.grade, grade.String())
		if grade.Rating > 12 {
			capped, err := s.solver(t).Rate(context.Background(), grade.Rating-1)
			require.NoError(t, err)
			require.True(t, capped.AtLeast)
		}
		require.True(t, technique.Occurs(grade.Rating, grade.Rating))
	}
}

func TestLengthRating(t *testing.T) {
	for size, want := range map[int]grid.Rating{4: 0, 6: 0, 7: 1, 8: 1, 9: 2, 10: 2, 11: 3, 14: 3, 15: 4, 18: 4, 26: 5, 34: 6, 50: 7, 51: 8} {
		require.Equal(t, want, technique.LengthRating(size), size)
	}
}

// A player who keeps their own pencil marks finds that each step changes them, and
// that the last fills the grid.
func TestStepsLeadToTheSolution(t *testing.T) {
	for _, s := range ratedSamples(t) {
		filled, removed := s.puzzle.Givens.Clone(), map[grid.Fact]bool{}
		var hardest grid.Grade
		require.NoError(t, s.solver(t).Steps(context.Background(), strings.Split("123456789", ""), func(step grid.Step) bool {
			requireTrue(t, step, s.solution)
			for _, c := range step.Remove {
				filled[c.Cell.Row][c.Cell.Column] += c.Value
				require.Equal(t, c.Value, filled.At(c.Cell), "the cell is filled")
				require.NoError(t, (&grid.Puzzle{Shape: s.puzzle.Shape, Givens: filled}).Clash(), "that was no candidate")
				require.False(t, removed[c], "that was removed before")
				filled[c.Cell.Row][c.Cell.Column], removed[c] = 0, true
			}
			for _, c := range step.Place {
				require.Zero(t, filled.At(c.Cell))
				filled[c.Cell.Row][c.Cell.Column] = c.Value
			}
			if step.Rating > hardest.Rating {
				hardest = step.Grade
			}
			return true
		}))
		require.Equal(t, s.solution, filled)
		require.Equal(t, s.grade, hardest.String())
	}
}

func generatedSamples(t *testing.T, shape grid.Shape, recipe solve.Recipe, rules ...grid.Rule) (samples []sample) {
	template, err := grid.New(shape)
	require.NoError(t, err)
	for _, rule := range rules {
		template.Add(rule)
	}
	for result, err := range solve.Generate(context.Background(), template, recipe, oneJob) {
		require.NoError(t, err)
		samples = append(samples, sample{puzzle: result.Clues.Puzzle, solution: result.Solution})
	}
	return samples
}

func TestNoStepRemovesATrueCandidate(t *testing.T) {
	few, nine := solve.Recipe{Count: 2, MinClues: 22, MaxClues: 30}, grid.Square(9)
	samples := slices.Concat(
		ratedSamples(t),
		generatedSamples(t, grid.Square(7), solve.Recipe{Count: 6, Jigsaw: true}),
		generatedSamples(t, grid.Square(7), solve.Recipe{Count: 6}),
		generatedSamples(t, grid.Square(8), solve.Recipe{Count: 3}, grid.Rule{Kind: grid.Diagonals}),
		generatedSamples(t, grid.Square(6), solve.Recipe{Count: 6}, grid.Rule{Kind: grid.AntiKnight}),
		generatedSamples(t, nine, few, grid.Rule{Kind: grid.Windoku}),
		generatedSamples(t, grid.Shape{Rows: 5, Columns: 7, Values: 7}, solve.Recipe{Count: 6}),
		generatedSamples(t, grid.Overlapping(6, grid.Cell{}, grid.Cell{Row: 2, Column: 3}), solve.Recipe{Count: 3}),
		generatedSamples(t, grid.Square(16), solve.Recipe{MinClues: 105, MaxClues: 105}),
	)
	seen := map[string]bool{}
	for i, s := range samples {
		// The slowest rungs are tried on a part of the samples.
		most := grid.Rating(75)
		if i%16 == 0 && s.puzzle.Values < 16 {
			most = 90
		}
		require.False(t, s.solver(t).FalseConsequence())
		require.NoError(t, s.solver(t).EveryRung(context.Background(), most, func(step grid.Step) {
			requireTrue(t, step, s.solution)
			seen[step.Technique] = true
		}))
	}
	for _, name := range []string{"last cell", "direct claiming", "swordfish", "jellyfish", "naked quad", "unique loop",
		"bivalue universal grave", "aligned triple exclusion", "nishio", "dynamic region forcing chains", "extended cell forcing chains"} {
		require.True(t, seen[name], name)
	}
}

// Random pencil marks and extra houses make patterns that givens seldom do. A step
// must hold in every solution, and only those of loops and graves may need there to be one.
func TestStepsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([]grid.Shape{
			grid.Square(4), {Rows: 4, Columns: 4, Values: 4}, {Rows: 3, Columns: 4, Values: 4},
			grid.Jigsaw(grid.Grid{{1, 1, 0, 2}, {1, 1, 2, 2}, {3, 3, 0, 2}, {3, 4, 4, 0}}),
		}).Draw(t, "shape")
		puzzle, err := grid.New(shape)
		require.NoError(t, err)
		full := oracle.Blanked(shape, 0, rapid.Uint64().Draw(t, "seed")).Givens
		for _, cell := range shape.Cells() {
			puzzle.Limit(cell, append(rapid.SliceOfN(rapid.IntRange(1, shape.Values), 1, 4).Draw(t, "marks"), full.At(cell))...)
		}
		extra := grid.Rule{Kind: grid.Distinct, Cells: rapid.SliceOfNDistinct(oracle.CellOf(shape), 2, shape.Values, rapid.ID).Draw(t, "house")}
		if puzzle.Add(extra); puzzle.Verify(full) != nil {
			puzzle.Statements = puzzle.Statements[:len(puzzle.Statements)-1]
		}
		solutions := oracle.Solutions(puzzle)
		s := sample{puzzle: puzzle, solution: full}
		misled := func(name string) bool {
			return len(solutions) > 1 && (strings.Contains(name, "unique") || strings.Contains(name, "grave"))
		}
		assumed := false
		err = s.solver(t).EveryRung(context.Background(), 90, func(step grid.Step) {
			assumed = assumed || misled(step.Technique)
			for _, solution := range solutions {
				if !assumed {
					requireTrue(t, step, solution)
				}
			}
		})
		require.True(t, err == nil || assumed || misled(err.Error()), err)
	})
}

func TestHiddenQuadInPencilMarks(t *testing.T) {
	s := sample{puzzle: oracle.Patterned(9, 81, 0), solution: oracle.Patterned(9, 0, 0).Givens}
	quad := s.solution[0][:4]
	s.puzzle.Add(grid.Rule{Kind: grid.Forbid, Cells: s.puzzle.Houses()[0].Cells[4:], Values: quad})
	require.NoError(t, s.solver(t).Steps(context.Background(), strings.Split("ABCDEFGHI", ""), func(step grid.Step) bool {
		require.Equal(t, grid.Grade{Rating: 54, Technique: "hidden quad"}, step.Grade)
		require.Len(t, step.Remove, 4*5)
		require.Regexp(t, "^In row 1, [A-I], [A-I], [A-I] and [A-I] can go only in r1c1, r1c2, r1c3 and r1c4,", step.Text)
		requireTrue(t, step, s.solution)
		return false
	}))
}

func TestSearchIsTheLastResortAndOnlyALowerBound(t *testing.T) {
	// An empty grid gives no technique a hold. The larger has too many candidates for chains.
	for side, want := range map[int]string{6: "9.5+ search", 16: "6.2+ search"} {
		s := sample{puzzle: oracle.Patterned(side, side*side, 0), solution: oracle.Patterned(side, 0, 0).Givens}
		grade, err := s.solver(t).Rate(context.Background(), 0)
		require.NoError(t, err)
		require.Equal(t, want, grade.String())
		require.NoError(t, s.solver(t).Steps(context.Background(), strings.Split("ABCDEFGHIJKLMNOP", ""), func(step grid.Step) bool {
			require.Contains(t, step.Text, "A full search finds no solution in which r1c1 is ")
			requireTrue(t, step, s.solution)
			return false
		}))
	}
}

func TestReadRefusesOtherRules(t *testing.T) {
	cells := []grid.Cell{{}, {Column: 1}}
	for _, rule := range []grid.Rule{
		{Kind: grid.Cage, Cells: cells, Values: []int{3}},
		{Kind: grid.Thermometer, Cells: cells},
		{Kind: grid.NonConsecutive},
		{Kind: grid.Balance, Cells: cells, Max: 2},
	} {
		puzzle, err := grid.New(grid.Square(9))
		require.NoError(t, err)
		puzzle.Add(rule)
		_, err = technique.Read(context.Background(), puzzle)
		require.ErrorAs(t, err, new(*technique.UnsupportedError))
		require.ErrorContains(t, err, rule.String())
	}
}

func BenchmarkRate(b *testing.B) {
	samples := ratedSamples(b)
	for b.Loop() {
		for _, s := range samples {
			_, err := s.solver(b).Rate(context.Background(), 0)
			require.NoError(b, err)
		}
	}
}
