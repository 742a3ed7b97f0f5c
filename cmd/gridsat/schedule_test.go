package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

func TestATimetableTakenWithCtrlCReplacesTheOldOne(t *testing.T) {
	problem := schedule.Problem{Names: schedule.Names{Periods: []string{"am"}, Stations: []string{"A", "B"}}}
	plan, err := problem.Compile()
	require.NoError(t, err)
	a := &app{output: outputFlags{file: filepath.Join(t.TempDir(), "timetable.csv")}}
	require.NoError(t, os.WriteFile(a.output.file, []byte("old"), 0o600))

	require.NoError(t, a.print(false, func(p *printer) error {
		return p.show(&format.Answer{
			Entry:  format.Entry{Puzzle: plan.Puzzle, Schedule: plan.Names},
			Result: grid.Result{Status: grid.Feasible, Stopped: grid.Interrupted, Solution: grid.Grid{{2, 1}}},
		})
	}))

	written, err := os.ReadFile(a.output.file)
	require.NoError(t, err)
	assert.Equal(t, "period,A,B\nam,B,A\n", string(written))
}
