package schedule_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/solve"
)

// The differential test in package solve puts the same problems to every engine.
func TestThePuzzleJudgesEveryGridAsTheManualDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := oracle.Problem().Draw(t, "problem")
		plan, err := p.Compile()
		require.NoError(t, err)
		var last grid.Grid
		for g := range oracle.Timetables(p) {
			_, valid := oracle.Judge(p, plan, g)
			switch fault := plan.Names.Verify(plan.Puzzle, g); {
			case valid != (fault == nil):
				t.Fatalf("%v is valid: %v; the puzzle says %v", g, valid, fault)
			case valid:
				last = g.Clone()
			case fault.Error() == plan.Puzzle.Verify(g).Error():
				t.Fatalf("not in names: %v", fault)
			}
		}
		if last != nil {
			worth, _ := oracle.Judge(p, plan, last)
			timetable := plan.Names.Timetable(plan.Puzzle, last)
			require.Equal(t, worth.Profit, timetable.Total)
			require.Equal(t, worth.Changes, timetable.Changes)
		}

		explained, err := solve.Explain(t.Context(), plan.Puzzle, solve.Options{Jobs: 1, Bulk: true})
		require.NoError(t, err)
		require.Equal(t, last == nil, explained.Explanation != nil)
	})
}
