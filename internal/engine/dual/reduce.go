package dual

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/sat"
)

// reducedScaleBits gives costs in sixteenths: fine enough that rounding the
// duals loses little, and coarse enough for solvers with 32-bit weights.
const reducedScaleBits = 4

// Reduction restates a formula's profit as costs to minimise. Every model of
// Hard earns exactly (Top - its costs) / Scale + Base in the original formula.
type Reduction struct {
	// Hard has the same models as the original, whose variables come first.
	// The others count the slack of groups, and follow from those. It has no
	// profits.
	Hard *sat.Formula
	// Costs are paid when their literals hold. They are positive, on distinct
	// variables, and total less than 2^62. There are none if every model earns
	// the same.
	Costs []sat.Weight
	// Scale is a power of two.
	Base, Top, Scale int64
}

// Profit is the most that a model can earn which pays at least cost.
func (r *Reduction) Profit(cost int64) int64 {
	return (&Program{base: r.Base, Scale: r.Scale, Step: r.Scale}).Profit(r.Top - cost)
}

// Bound is a profit that no model exceeds.
func (r *Reduction) Bound() int64 { return r.Profit(0) }

// Reduce restates the profits of f, which it does not change. The result is
// the same on every run. If ctx ends it is still exact, with a weaker bound.
func Reduce(ctx context.Context, f *sat.Formula) *Reduction {
	p := newProgram(f, maxScaleBits) // it leaves the constraints out, which only weakens the bound
	if profit, constant := p.Constant(ctx); constant {
		return &Reduction{Hard: withoutProfits(f), Base: profit, Scale: 1}
	}
	fine := NewNode(p)
	coarse := NewNode(newProgram(f, reducedScaleBits))
	if fine.Propagate() {
		fine.SolveDuals(ctx)
		for _, row := range fine.Live.List {
			coarse.Duals[row.ID] = int64(math.Round(float64(fine.Duals[row.ID]) / float64(p.Scale/coarse.Scale)))
		}
	}
	if !coarse.Propagate() {
		never := withoutProfits(f)
		never.Clauses = append(never.Clauses, []sat.Lit{})
		return &Reduction{Hard: never, Base: f.BaseProfit, Scale: 1}
	}
	coarse.Price()
	coarse.Tighten()
	if reduction := coarse.reduction(); reduction != nil {
		return reduction
	}
	clear(coarse.Duals)
	return coarse.reduction()
}

func withoutProfits(f *sat.Formula) *sat.Formula {
	hard := f.Clone()
	hard.Profits, hard.BaseProfit = nil, 0
	return hard
}

// reduction writes out the node's costs, or returns nil if they are too large.
func (n *Node) reduction() *Reduction {
	r := &Reduction{Hard: withoutProfits(n.Formula), Base: n.base, Scale: n.Scale}
	r.Top = n.priceGroups()
	for _, v := range n.OpenVars {
		r.charge(sat.Var(v), n.Cost[v])
	}
	for _, row := range n.Live.List {
		if n.Duals[row.ID] == 0 || row.Min == row.Max {
			continue
		}
		open := sat.Group{Lits: n.lits(&n.Live, row), Min: int(row.Min), Max: int(row.Max)}
		filled := r.filled(open, n.Duals[row.ID])
		if len(open.Lits) == len(r.Hard.Groups[row.ID].Lits) {
			r.Hard.Groups[row.ID] = filled
		} else {
			// The group as it stands may be what decided its other members.
			r.Hard.Groups = append(r.Hard.Groups, filled)
		}
	}
	if !r.fits() {
		return nil
	}
	return r
}

// priceGroups does as Price, without the rows that only cap one variable. Those are no
// groups, and so cannot be charged for their slack.
func (n *Node) priceGroups() int64 {
	for _, row := range n.Live.List {
		if row.end-row.start == 1 {
			n.Duals[row.ID] = 0
		}
	}
	return n.Price()
}

// fits reports whether the costs and their total are far from overflow.
func (r *Reduction) fits() bool {
	var total wideSum
	for _, cost := range r.Costs {
		total.add(cost.Amount, 1)
	}
	return total.clamped() < unbounded && max(r.Top, -r.Top) < unbounded
}

// charge puts a cost on v or, if it is negative, its size on the negation.
func (r *Reduction) charge(v sat.Var, cost int64) {
	if cost > 0 {
		r.Costs = append(r.Costs, sat.Weight{Lit: v.Lit(), Amount: cost})
	} else if cost < 0 {
		r.Costs = append(r.Costs, sat.Weight{Lit: v.Lit().Not(), Amount: -cost})
	}
}

// filled returns a group that new variables, taken in order, fill up to its maximum.
// Each of them costs the group's dual.
func (r *Reduction) filled(group sat.Group, dual int64) sat.Group {
	if dual == 0 {
		return group
	}
	for i := range group.Max - group.Min {
		slack := r.Hard.NewVar()
		if i > 0 {
			r.Hard.Clauses = append(r.Hard.Clauses, []sat.Lit{slack.Lit().Not(), (slack - 1).Lit()})
		}
		group.Lits = append(group.Lits, slack.Lit())
		r.charge(slack, dual)
	}
	group.Min = group.Max
	return group
}

// lits returns the members of a row as literals.
func (n *Node) lits(rows *Rows, row Row) (lits []sat.Lit) {
	for _, v := range rows.Positive(row) {
		lits = append(lits, sat.Var(v).Lit())
	}
	for _, member := range rows.Negative(row) {
		lits = append(lits, sat.Var(n.Variable(member)).Lit().Not())
	}
	return lits
}

// Weighted returns Hard with each cost as a negative profit, for the files of
// outside solvers.
func (r *Reduction) Weighted() *sat.Formula {
	weighted := *r.Hard
	for _, cost := range r.Costs {
		weighted.Profits = append(weighted.Profits, sat.Weight{Lit: cost.Lit, Amount: -cost.Amount})
	}
	return &weighted
}
