package technique

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// LengthRating is what a proof's size adds to a chain's rating.
var LengthRating = lengthRating

// EveryRung walks the puzzle, and wherever singles are not enough, shows visit the step
// of every rung up to a rating, and not just the easiest. Nothing checks them first.
func (s *Solver) EveryRung(ctx context.Context, most grid.Rating, visit func(grid.Step)) error {
	w := &words{layout: s.layout}
	for value := range s.values {
		w.symbols = append(w.symbols, fmt.Sprint(value+1))
	}
	return s.walk(ctx, func(next *step) bool {
		if next.technique == searchName {
			return false
		}
		for _, r := range ladder {
			// The other rungs rely on there being no single.
			if r.least > most || next.place != nil && next.rating < 26 && r.least > next.rating {
				break
			}
			if found := r.find(&s.graph); found != nil {
				visit(w.publish(s.board, found))
			}
		}
		return true
	})
}

// FalseConsequence follows each true literal in every way, and reports whether one
// leads to anything that the solution contradicts. The search itself never looks for that.
func (s *Solver) FalseConsequence() bool {
	s.build()
	for index := range int32(len(s.nodes)) {
		for _, allowed := range []links{inHouses, inCells, inHouses | dynamic, inCells | inHouses | dynamic | patterns} {
			t := s.follow(s.falsehood(index).not(), allowed, len(s.traces))
			isFalse := func(l int) bool { return s.falsehood(literal(l).index()) == literal(l) }
			if t.clash != noClash || slices.ContainsFunc(slices.Collect(t.reached.all()), isFalse) {
				return true
			}
		}
	}
	return false
}
