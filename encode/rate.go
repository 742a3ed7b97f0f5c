package encode

import (
	"context"

	"github.com/gridsat/gridsat/grid"
)

// Rate names the simplest ladder of techniques that decides every cell of a
// valid puzzle that has a solution. Its only error is the end of ctx.
func Rate(ctx context.Context, puzzle *grid.Puzzle) (grid.Difficulty, error) {
	p := newPresolver(newReduced(puzzle))
	for rung, difficulty := range []grid.Difficulty{grid.Easy, grid.Medium, grid.Hard} {
		p.queues = append(p.queues, nil)
		for id := range p.houses {
			p.wake(&p.houses[id])
		}
		if rung == 0 {
			p.absorb()
		}
		if err := p.climb(ctx); err != nil {
			return "", err
		}
		if p.Open() == 0 {
			return difficulty, nil
		}
	}
	return grid.Expert, nil
}
