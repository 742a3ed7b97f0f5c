package backtrack

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// randomSolution completes a few random givens.
func randomSolution(random *rand.Rand) grid.Digits {
	for c := new(Classic); ; {
		var givens grid.Digits
		for range 14 {
			givens[random.IntN(81)] = uint8(1 + random.IntN(9))
		}
		if c.Search(context.Background(), &givens, nil, Limits{Solutions: 1, Budget: 1000}).Count == 1 {
			return c.First
		}
	}
}

// randomClassic returns a puzzle with any number of solutions, none included.
func randomClassic(random *rand.Rand) (givens grid.Digits, marks *Marks) {
	solution, clues := randomSolution(random), 22+random.IntN(16)
	if random.IntN(3) == 0 {
		marks, clues = new(Marks), random.IntN(16)
		for cell := range marks {
			marks[cell] = uint16(random.IntN(512)) | 1<<(solution[cell]-1)
		}
	}
	for _, cell := range random.Perm(81)[:clues] {
		givens[cell] = solution[cell]
	}
	if random.IntN(3) == 0 {
		givens[random.IntN(81)] = uint8(1 + random.IntN(9))
	}
	return givens, marks
}

func toPuzzle(givens *grid.Digits, marks *Marks) *grid.Puzzle {
	puzzle := &grid.Puzzle{Shape: grid.Square(9), Givens: givens.Grid()}
	for cell := 0; marks != nil && cell < 81; cell++ {
		var values []int
		for digit := range 9 {
			if marks[cell]>>digit&1 != 0 {
				values = append(values, digit+1)
			}
		}
		puzzle.Limit(grid.Cell{Row: cell / 9, Column: cell % 9}, values...)
	}
	return puzzle
}

func list(c *Classic, givens *grid.Digits, marks *Marks, limits Limits) (solutions []grid.Digits, outcome Outcome) {
	c.Visit = func(d *grid.Digits) bool {
		solutions = append(solutions, *d)
		return true
	}
	outcome = c.Search(context.Background(), givens, marks, limits)
	return solutions, outcome
}

func TestBothPathsWalkTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	fast, portable := &Classic{}, &Classic{portable: true}
	verdicts := map[uint64]int{}
	for range 800 {
		givens, marks := randomClassic(random)
		want, wantOutcome := list(portable, &givens, marks, Limits{Solutions: 20})
		got, outcome := list(fast, &givens, marks, Limits{Solutions: 20})
		require.Equal(t, wantOutcome, outcome, givens)
		require.Equal(t, want, got, givens)
		puzzle, distinct := toPuzzle(&givens, marks), map[grid.Digits]bool{}
		for _, solution := range got {
			require.NoError(t, puzzle.Verify(solution.Grid()))
			distinct[solution] = true
		}
		require.Len(t, distinct, int(outcome.Count))
		verdicts[min(outcome.Count, 2)]++
	}
	assert.Len(t, verdicts, 3, "none, unique and multiple all occur")
}

func TestThreeDigitsCannotShareACell(t *testing.T) {
	for sharing := 2; sharing <= 5; sharing++ {
		var marks Marks
		for cell := range marks {
			if marks[cell] = 0o777; cell != 0 && cell < 27 && cell%9 < 3 {
				marks[cell] &^= 1<<sharing - 1
			}
		}
		for _, portable := range []bool{false, true} {
			outcome := (&Classic{portable: portable}).Search(t.Context(), &grid.Digits{}, &marks, Limits{Budget: 1})
			assert.Equal(t, Outcome{Exhausted: true}, outcome)
		}
	}
}

func TestAClassicSearchThatStopsIsNotExhausted(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	var c Classic
	assert.False(t, c.Search(cancelled, &grid.Digits{}, nil, Limits{}).Exhausted)
	assert.Equal(t, Outcome{Guesses: 5}, c.Search(t.Context(), &grid.Digits{}, nil, Limits{Budget: 5}))
	c.Visit = func(*grid.Digits) bool { return false }
	outcome := c.Search(t.Context(), &grid.Digits{}, nil, Limits{})
	assert.Equal(t, Outcome{Count: 1, Guesses: outcome.Guesses}, outcome)
}

func TestAResumedSearchMissesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		givens, c := minimalPuzzle(random), new(Classic)
		givens[slices.IndexFunc(givens[:], func(value uint8) bool { return value != 0 })] = 0
		want, _ := list(new(Classic), &givens, nil, Limits{})
		var got []grid.Digits
		c.Start(&givens, nil)
		for outcome := (Outcome{}); !outcome.Exhausted; {
			if outcome = c.Resume(t.Context(), Limits{Solutions: 1, Budget: 1}); outcome.Count == 1 {
				got = append(got, c.First)
			}
		}
		require.Equal(t, want, got)
	}
}

func TestClassicDoesNotAllocate(t *testing.T) {
	c, ctx := new(Classic), t.Context()
	assert.Zero(t, testing.AllocsPerRun(10, func() { c.Search(ctx, &grid.Digits{}, nil, Limits{Solutions: 100}) }))
}

// minimalPuzzle removes every given that uniqueness does not need.
func minimalPuzzle(random *rand.Rand) grid.Digits {
	givens, c := randomSolution(random), new(Classic)
	for _, cell := range random.Perm(81) {
		value := givens[cell]
		if givens[cell] = 0; c.Search(context.Background(), &givens, nil, Limits{Solutions: 2}).Count > 1 {
			givens[cell] = value
		}
	}
	return givens
}

func BenchmarkClassic(b *testing.B) {
	random := rand.New(rand.NewPCG(2, 2))
	puzzles := make([]grid.Digits, 1000)
	for i := range puzzles {
		puzzles[i] = minimalPuzzle(random)
	}
	for name, c := range map[string]*Classic{"fastest": {}, "portable": {portable: true}} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.Search(context.Background(), &puzzles[i%len(puzzles)], nil, Limits{Solutions: 2})
			}
		})
	}
}

// listByLearning finds every solution with cdcl, and no help from presolve.
func listByLearning(t *testing.T, puzzle *grid.Puzzle) (solutions []grid.Digits) {
	reduced, err := encode.Presolve(t.Context(), puzzle, encode.None)
	require.NoError(t, err)
	formula, decoder, err := reduced.Formula(t.Context())
	require.NoError(t, err)
	for solver := cdcl.New(formula, cdcl.Options{}); ; {
		answer, err := solver.Solve(t.Context(), sat.Query{})
		require.NoError(t, err)
		if answer.Status == sat.Unsatisfiable {
			return solutions
		}
		solution, err := decoder.Decode(answer.Model)
		require.NoError(t, err)
		solutions = append(solutions, grid.DigitsOf(solution))
		solver.Add(decoder.Exclude(solution))
	}
}

func TestBothPathsAgreeWithClauseLearning(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(4, 4)), 0
	for i := range 200 {
		givens, marks := randomClassic(random)
		if i%4 == 0 {
			givens, marks = minimalPuzzle(random), nil
		}
		fast, outcome := list(&Classic{}, &givens, marks, Limits{Solutions: 20})
		if !outcome.Exhausted {
			continue
		}
		portable, _ := list(&Classic{portable: true}, &givens, marks, Limits{})
		want := listByLearning(t, toPuzzle(&givens, marks))
		require.ElementsMatch(t, want, fast, givens)
		require.ElementsMatch(t, want, portable, givens)
		compared++
	}
	assert.Greater(t, compared, 100)
}
