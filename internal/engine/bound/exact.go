package bound

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

const (
	// nodeSweeps limits the simplex method at one node, in sweeps over the whole program.
	// It only cuts short a run that rounding has sent in circles.
	nodeSweeps = 50_000
	// wholeTolerance is how near to 0 or 1 a share must be to count as that.
	wholeTolerance = 1e-6
)

// evaluateExactly does as evaluate, by the simplex method.
func (w *Worker) evaluateExactly(ctx context.Context) (level float64, split bool) {
	n, cutoff := w.node, w.tree.cutoff()
	if !n.Propagate() {
		return math.Min(float64(cutoff), w.origin.level), false
	}
	if w.simplex == nil {
		w.simplex = w.tree.newSimplex()
	}
	w.simplex.Relax(ctx, n, cutoff, nodeSweeps*int64(n.Size()))
	bound := n.Price()
	w.ceiling = min(w.ceiling, bound)
	if bound >= cutoff && !anyFractional(n) {
		w.offerShares()
		cutoff = w.tree.cutoff()
	}
	if bound < cutoff {
		return float64(bound), false
	}
	n.FixDearerThan(bound - cutoff)
	if !n.Propagate() {
		return float64(bound), false
	}
	if len(n.OpenVars) == 0 {
		w.tree.best.Offer(Name, n.Model())
	}
	return float64(bound), len(n.OpenVars) > 0
}

func (t *Tree) newSimplex() *dual.Simplex {
	root := dual.NewNode(t.program)
	root.Restore(t.root.values)
	root.Propagate()
	return dual.NewSimplex(root)
}

func fractional(share float64) bool { return wholeTolerance < share && share < 1-wholeTolerance }

func anyFractional(n *dual.Node) bool {
	for _, v := range n.OpenVars {
		if fractional(n.Share[v]) {
			return true
		}
	}
	return false
}

// offerShares offers the relaxation's own solution, if the clauses allow it.
func (w *Worker) offerShares() {
	model := w.node.Model()
	for _, v := range w.node.OpenVars {
		model[v] = w.node.Share[v] > 0.5
	}
	if w.node.Formula.SatisfiedBy(model) {
		w.tree.best.Offer(Name, model)
	}
}
