package solve

import (
	"math/rand/v2"

	"github.com/gridsat/gridsat/grid"
)

const rotationName = "rotation"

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
