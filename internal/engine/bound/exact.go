package bound

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Relaxation solves a relaxation of the nodes of a search to its optimum.
type Relaxation interface {
	// Relax returns a bound on a node that has propagated, in scaled units. Unless that is
	// below cutoff, it sets the node's shares. It may decide variables that have the same
	// value in every model that earns cutoff. If it gives up, it changes nothing.
	Relax(ctx context.Context, node *dual.Node, cutoff int64) (bound int64, solved bool)
}

// wholeTolerance is how near to 0 or 1 a share must be to count as that.
const wholeTolerance = 1e-6

// evaluateExactly does as evaluate, by the worker's Relaxation.
func (w *Worker) evaluateExactly(ctx context.Context) (level float64, split bool) {
	n, cutoff := w.node, w.tree.cutoff()
	if !n.Propagate() {
		return math.Min(float64(cutoff), w.origin.level), false
	}
	bound, solved := w.relaxation.Relax(ctx, n, cutoff)
	if !solved {
		w.relaxation = nil
		return w.evaluate(ctx, cutoff)
	}
	w.ceiling = min(w.ceiling, bound)
	if bound >= cutoff && !anyFractional(n) {
		w.offerShares()
	}
	if bound < w.tree.cutoff() || !n.Propagate() {
		return float64(bound), false
	}
	if len(n.OpenVars) == 0 {
		w.tree.best.Offer(Name, n.Model())
	}
	return float64(bound), len(n.OpenVars) > 0
}

func (t *Tree) newSimplex() Relaxation {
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
