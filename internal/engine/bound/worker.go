package bound

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// A node is relaxed in rounds at falling temperatures. Hot rounds move the duals
// far, and cold ones leave the bound tight.
const (
	roundSweeps          = 20
	minRounds, maxRounds = 2, 5
	// The first temperature is the node's gap over gapRatio. The gap counts for
	// at most maxGapSpreads times the spread of the costs.
	gapRatio      = 30
	maxGapSpreads = 8
	// Cooling is fast when it looks as if the node can be dropped.
	slowCooling, fastCooling = 0.7, 0.5
)

// Worker is one goroutine's part in a search.
type Worker struct {
	tree *Tree
	id   int
	node *dual.Node
	// origin is the decision that made node, and ceiling a bound on it.
	origin  decision
	ceiling int64
	// descending says that node is still to be visited.
	descending bool
	// stack has the branches that the pool had no room for.
	stack       []branch
	pseudoCosts pseudoCosts
	// relaxation is nil if the worker rescales the duals instead.
	relaxation Relaxation
	// Finish, if set, is offered each node before it is split. It reports whether it has
	// shown that the node holds nothing better than the record.
	Finish func(context.Context, *dual.Node) bool
	// DeadEnds counts the nodes that needed no splitting.
	DeadEnds int64
}

// NewWorker adds a worker to the search.
func (t *Tree) NewWorker() *Worker {
	w := &Worker{tree: t, node: dual.NewNode(t.program), pseudoCosts: newPseudoCosts(t.program.Formula.Vars)}
	if t.NewRelaxation != nil {
		w.relaxation = t.NewRelaxation()
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	w.id, t.claims = len(t.claims), append(t.claims, idle)
	return w
}

// Turn searches until it has done about that much work, as [dual.Node] counts
// it, or no branch is free, or ctx ends. It returns the work done.
func (w *Worker) Turn(ctx context.Context, work int64) int64 {
	start := w.node.Work
	for w.node.Work-start < work && ctx.Err() == nil && !w.tree.best.Closed() && (w.descending || w.resume()) {
		w.node.Work++
		w.visit(ctx)
		if !w.descending {
			w.DeadEnds++
		}
	}
	return w.node.Work - start
}

// resume moves to a branch that waits, if there is one.
func (w *Worker) resume() bool {
	b, found := branch{}, len(w.stack) > 0
	if found {
		b, w.stack = w.stack[len(w.stack)-1], w.stack[:len(w.stack)-1]
	} else if b, found = w.tree.take(w.id); !found {
		return false
	}
	w.node.Restore(b.values)
	copy(w.node.Duals, b.duals)
	w.origin, w.ceiling = b.origin, b.bound
	if b.origin.value != dual.Open {
		w.node.Set(b.origin.variable, b.origin.value)
	}
	return true
}

// visit settles the node, or splits it and goes on with the part in which the
// chosen variable is true, or for slack, has its likelier value.
func (w *Worker) visit(ctx context.Context) {
	cutoff := w.tree.cutoff()
	w.descending = w.ceiling >= cutoff
	if !w.descending {
		return
	}
	var level float64
	if w.relaxation != nil {
		level, w.descending = w.evaluateExactly(ctx)
	} else {
		level, w.descending = w.evaluate(ctx, cutoff)
	}
	if w.origin.value == dual.Open && w.descending {
		// The root's bound need not wait for the end of the first descent.
		w.tree.best.Limit(Name, w.node.Profit(w.ceiling))
	}
	w.pseudoCosts.note(w.origin, max(level, float64(cutoff)-w.tree.spread))
	w.descending = w.descending && (w.Finish == nil || !w.Finish(ctx, w.node))
	if !w.descending {
		return
	}
	v := w.pseudoCosts.choose(w.node, w.relaxation != nil)
	first := dual.True
	if !w.node.IsChoice(v) {
		// Only slack is left to decide, and the least slack is usually the best model here.
		if model := w.node.Complete(nil, 0); model != nil {
			w.tree.best.Offer(Name, model)
		}
		if w.node.Share[v] < 0.5 {
			first = dual.False
		}
	}
	w.origin = decision{variable: v, value: first, share: w.node.Share[v], level: level}
	other := snapshot(w.node, w.ceiling)
	other.origin = w.origin
	other.origin.value = -first
	if !w.tree.put(other) {
		w.stack = append(w.stack, other)
	}
	w.node.Set(v, first)
}

// evaluate lowers the ceiling, and reports whether the node needs splitting.
// The level is an estimate of the linear program's value, and only guides.
func (w *Worker) evaluate(ctx context.Context, cutoff int64) (level float64, split bool) {
	n := w.node
	temperature := min(float64(w.ceiling-cutoff+n.Step), maxGapSpreads*w.tree.spread) / gapRatio
	level = math.Min(float64(cutoff), w.origin.level)
	for round, settled := 1, false; n.Propagate(); round++ {
		if len(n.OpenVars) == 0 {
			w.tree.best.Offer(Name, n.Model())
			break
		}
		if settled {
			return level, true
		}
		if n.Price() < cutoff {
			break
		}
		n.Relax(ctx, temperature, roundSweeps)
		level = float64(n.Price()) - n.SharedCost()
		bound := n.Tighten()
		w.ceiling = min(w.ceiling, bound)
		if bound < cutoff {
			break
		}
		n.FixDearerThan(bound - cutoff)
		// More rounds can take the bound down to about the level, and no further.
		margin, smoothing := level-float64(cutoff), float64(bound)-level
		settled = round == maxRounds || round >= minRounds && margin > smoothing
		if margin < 0 {
			temperature *= fastCooling
		} else {
			temperature *= slowCooling
		}
	}
	return level, false
}
