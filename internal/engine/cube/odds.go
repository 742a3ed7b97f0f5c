package cube

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/internal/engine/lookahead"
	"github.com/gridsat/gridsat/sat"
)

const (
	// boldness is that of [belief.Network.Sweep]. More is overconfident on a sudoku.
	boldness = 0.85
	// The first estimate starts from nothing, and each later one from the one before.
	firstSweeps, laterSweeps = 30, 8
	// leastChance keeps a half that the estimates rule out from waiting to the very end.
	leastChance = 1e-3
)

// odds tells in which half of a cube a model is likelier to lie, by belief propagation.
//
// A search that takes the cubes in the order of their promise meets a model early. Unlike
// a dive, it never returns to what it has refuted, and all that it refutes on the way
// counts towards the proof that there is no other model.
type odds struct {
	network *belief.Network
	// covered says which variables have estimates, and open lists those of them that are open.
	covered []bool
	open    []sat.Var
	priors  []float32
	sweeps  int
}

func newOdds(formula *sat.Formula) *odds {
	o := &odds{
		network: belief.New(formula), covered: make([]bool, formula.Vars),
		priors: slices.Repeat([]float32{1}, formula.Vars), sweeps: firstSweeps,
	}
	for _, v := range o.network.Covered() {
		o.covered[v] = true
	}
	return o
}

// chance estimates how likely an open variable is to be true, and returns the work that took.
func (o *odds) chance(cover *lookahead.Cover, v sat.Var) (chance float64, work int64) {
	if !o.covered[v] {
		return 0.5, 0
	}
	o.open = slices.DeleteFunc(cover.Open(o.open[:0]), func(open sat.Var) bool { return !o.covered[open] })
	o.network.Focus(o.open, o.priors)
	for range o.sweeps {
		o.network.Sweep(boldness)
	}
	work, o.sweeps = int64(o.sweeps*len(o.open)), laterSweeps
	chance = float64(o.network.Share(v))
	if math.IsNaN(chance) {
		return 0.5, work
	}
	return min(max(chance, leastChance), 1-leastChance), work
}

// promiseOf weighs the chance that a cube holds a model against the cost of searching it.
// Both are rough, and the full ratio would favour cubes that are merely small.
func promiseOf(chance, share float64) float64 { return chance / math.Sqrt(share) }
