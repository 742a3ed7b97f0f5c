package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

const rotationName = "rotation"

// firstTimetable finds one solution of a schedule as [Plan] would. Clause learning cannot
// count, and so loses its way in a long timetable or a large roster. It reports whether it
// took the task on, and then does as [task.enumerate].
func (t *task) firstTimetable(ctx context.Context, e *engine) (over, exhausted bool, err error) {
	if t.limit != 1 || e.name != autoName {
		return false, false, nil
	}
	if !largeSchedule(t.puzzle) {
		if timetable := rotation(t.puzzle, t.options.Seed); timetable != nil {
			return true, false, t.offer(rotationName, timetable)
		}
		return false, false, nil
	}
	puzzle, options := t.puzzle.Clone(), t.options
	puzzle.Objective, options.Progress = nil, nil
	found, err := best(ctx, puzzle, options, nil)
	t.meter.conflicts.Add(found.Stats.Conflicts)
	t.meter.moves.Add(found.Stats.Moves)
	if err != nil || found.Solution == nil {
		return true, found.Status == grid.None, err
	}
	return true, false, t.offer(found.Engine, found.Solution)
}

func largeSchedule(puzzle *grid.Puzzle) bool {
	candidates := puzzle.Rows * puzzle.Columns * puzzle.Values
	if puzzle.RowsOnly {
		return candidates > slowDuals
	}
	return puzzle.Free && candidates > everydayVariables && slices.ContainsFunc(puzzle.Statements, func(s grid.Statement) bool {
		return len(s.Rules) > 0 && s.Rules[0].Kind == grid.Tallied
	})
}

// rotation returns a timetable that took no search, or nil. Each period shifts the
// same order of the origins by another step. That is even balance at any length, and
// fills boxes too, so it solves any schedule that has no further rules.
func rotation(puzzle *grid.Puzzle, seed uint64) grid.Grid {
	if !puzzle.RowsOnly || puzzle.Columns != puzzle.Values || puzzle.Layered() {
		return nil
	}
	stations, random := puzzle.Values, rand.New(rand.NewPCG(seed, 0))
	origins, places, shifts := random.Perm(stations), random.Perm(stations), random.Perm(stations)
	g := grid.NewGrid(puzzle.Rows, stations)
	for period, values := range g {
		for station := range values {
			values[station] = 1 + origins[(places[station]+shifts[period%stations])%stations]
		}
	}
	if puzzle.Verify(g) == nil {
		return g
	}
	// A schedule states its boxes as rules, so each size of box is tried.
	for rows := 2; rows <= stations; rows++ {
		if stations%rows != 0 || puzzle.Rows%rows != 0 {
			continue
		}
		if g := shifted(puzzle, origins, grid.Box{Rows: rows, Columns: stations / rows}); g != nil {
			return g
		}
	}
	return nil
}

// shifted moves each period on by the width of a box, and each band of boxes by one more.
func shifted(puzzle *grid.Puzzle, origins []int, box grid.Box) grid.Grid {
	stations := len(origins)
	g := grid.NewGrid(puzzle.Rows, stations)
	for period, values := range g {
		shift := period%box.Rows*box.Columns + period%stations/box.Rows
		for station := range values {
			values[station] = 1 + origins[(station+shift)%stations]
		}
	}
	if puzzle.Verify(g) != nil {
		return nil
	}
	return g
}
