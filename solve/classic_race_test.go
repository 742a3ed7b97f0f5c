package solve

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/internal/oracle"
)

func TestTheClassicRaceListsEachSolutionOnce(t *testing.T) {
	for seed := range uint64(30) {
		var want, got []grid.Grid
		puzzle := oracle.Patterned(9, 50, seed)
		_, err := List(t.Context(), puzzle, 0, Options{Engine: backtrackName}, func(solution grid.Grid) bool {
			want = append(want, solution)
			return true
		})
		require.NoError(t, err)
		racing := &task{puzzle: puzzle, options: Options{Jobs: 1 + int(seed%2)}, visit: func(solution grid.Grid) bool {
			got = append(got, solution)
			return true
		}}
		require.NoError(t, racing.presolve(t.Context(), engines[0]))
		marks, _ := backtrack.MarksOf(racing.reduced)
		exhausted, err := racing.raceClassic(t.Context(), &marks)
		require.NoError(t, err)
		require.True(t, exhausted)
		require.Equal(t, oracle.Sorted(want), oracle.Sorted(got))
	}
}
