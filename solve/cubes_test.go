package solve

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// hurry makes small puzzles take the ways of hard ones.
func hurry() (restore func()) {
	turn, alone, many, hard := cdclTurn, aloneFor, manySolutions, hardCandidate
	cdclTurn, aloneFor, manySolutions, hardCandidate = 20, 0, 3, 1
	return func() { cdclTurn, aloneFor, manySolutions, hardCandidate = turn, alone, many, hard }
}

func TestJobsThatShareCubesAgreeWithBacktracking(t *testing.T) {
	nine := grid.Shape{Rows: 9, Columns: 9, Values: 9, Box: grid.DefaultBox(9)}
	statuses := map[grid.Status]bool{}
	for seed := range uint64(16) {
		puzzle := oracle.Blanked(nine, 32+int(seed%8)*3, seed)
		if seed%4 == 1 {
			// A cage leaves few solutions or none, and has clause learning refute the cubes.
			cage := grid.Rule{Kind: grid.Cage, Cells: []grid.Cell{{}, {Row: 4, Column: 4}, {Row: 8, Column: 7}}, Values: []int{15}}
			puzzle.Statements = []grid.Statement{{Rules: []grid.Rule{cage}}}
		}
		var solutions []grid.Grid
		for solution, err := range All(t.Context(), &grid.Puzzle{Shape: nine, Givens: puzzle.Givens}, Options{Engine: backtrackName, Jobs: 1}) {
			require.NoError(t, err)
			if puzzle.Verify(solution) == nil {
				solutions = append(solutions, solution)
			}
		}
		t.Run("", func(t *testing.T) {
			defer hurry()()
			statuses[agreeOnCubes(t, puzzle, solutions)] = true
		})
	}
	assert.Len(t, statuses, 3)
}

func agreeOnCubes(t *testing.T, puzzle *grid.Puzzle, solutions []grid.Grid) grid.Status {
	count := uint64(len(solutions))
	for _, options := range []Options{{Jobs: 3}, {Jobs: 3, Engine: cdclName, Presolve: encode.Singles}} {
		counted, err := Count(t.Context(), puzzle, 0, options)
		require.NoError(t, err)
		require.Equal(t, grid.Exact, counted.Status)
		require.Equal(t, count, counted.Count)
		if count > 0 {
			counted, err = Count(t.Context(), puzzle, count, options)
			require.NoError(t, err)
			require.Equal(t, grid.AtLeast, counted.Status)
			require.Equal(t, count, counted.Count)
		}
	}
	options := Options{Jobs: 3, Engine: cdclName, Presolve: encode.None}
	checked, err := Check(t.Context(), puzzle, options)
	require.NoError(t, err)
	require.Equal(t, []grid.Status{grid.None, grid.Unique, grid.Multiple}[min(count, 2)], checked.Status)

	surveyed, err := Candidates(t.Context(), puzzle, options)
	require.NoError(t, err)
	if count > 0 {
		require.Equal(t, grid.Exact, surveyed.Status)
		for _, cell := range puzzle.Cells() {
			want := map[int]bool{}
			for _, solution := range solutions {
				want[solution.At(cell)] = true
			}
			possible := surveyed.Candidates.Possible[cell.Row][cell.Column]
			require.Len(t, possible, len(want))
			for _, value := range possible {
				require.True(t, want[value])
			}
		}
	}
	return checked.Status
}

func TestASharedCountShowsItsProgressAndStops(t *testing.T) {
	puzzle, err := grid.New(grid.Shape{Rows: 6, Columns: 6, Values: 6, Box: grid.DefaultBox(6)})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen atomic.Uint64
	result, err := Count(ctx, puzzle, 0, Options{Jobs: 2, Progress: func(p Progress) {
		if p.Done > 0 {
			seen.Store(p.Solutions)
			cancel()
		}
	}})
	require.NoError(t, err)
	assert.Equal(t, grid.Unknown, result.Status)
	assert.Positive(t, seen.Load())
	assert.GreaterOrEqual(t, result.Count, seen.Load())
}

func TestOneJobGivesTheSameAnswerWhileGophersatIsBusy(t *testing.T) {
	if gophersat.RaceDetector {
		t.Skip("auto does not choose gophersat in a race build")
	}
	puzzle := oracle.Patterned(9, 70, 1)
	want, err := Solve(t.Context(), puzzle, Options{Jobs: 1})
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go gophersat.New(oracle.Pigeons(14, 13), "").Solve(ctx, sat.Query{}) //nolint:errcheck // it only keeps gophersat busy
	require.Eventually(t, gophersat.Busy, time.Minute, time.Millisecond)
	time.AfterFunc(20*time.Millisecond, cancel)
	got, err := Solve(t.Context(), puzzle, Options{Jobs: 1})
	require.NoError(t, err)
	assert.Equal(t, want.Engine, got.Engine)
	assert.Equal(t, want.Solution, got.Solution)
}

func TestAnUnknownHeuristicIsRefused(t *testing.T) {
	assert.NoError(t, (&Options{Without: []string{"dives", "cubes"}}).Validate())
	assert.ErrorContains(t, (&Options{Without: []string{"luck"}}).Validate(), `there is no heuristic "luck"`)
}
