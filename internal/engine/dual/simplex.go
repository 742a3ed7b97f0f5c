package dual

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/simplex"
)

// perturbation is the most that a profit is raised by, in steps. It breaks the ties on
// which the simplex method would stall, and adds too little to the bound to matter.
const perturbation = 2e-5

// maxSolveWork gives up on a solve after a few seconds.
const maxSolveWork = 1_000_000_000

// Simplex solves the relaxation exactly, where [Node.Relax] only approaches it. It pays
// in a roster, whose rows are sparse and chain the periods together: duals spread slowly
// along a chain when they move one at a time.
type Simplex struct {
	solver *simplex.Solver
	// variables and rows have the variable of each column, and the ID of each row.
	variables, rows []int32
	// earned is the profit of the variables that were true at the start.
	earned int64
}

// NewSimplex prepares to relax a node that has propagated, and any node below it.
func NewSimplex(n *Node) *Simplex {
	s := &Simplex{variables: slices.Clone(n.OpenVars), earned: n.earned}
	random := rand.New(rand.NewPCG(0, 0))
	columnOf, profits := make([]int32, len(n.Cost)), make([]float64, len(s.variables))
	for column, v := range s.variables {
		columnOf[v] = int32(column)
		profits[column] = float64(n.profit[v])/float64(n.Step) + perturbation*random.Float64()
	}
	columns := func(members []int32) []int32 {
		list := make([]int32, len(members))
		for i, member := range members {
			list[i] = columnOf[n.Variable(member)]
		}
		return list
	}
	var rows []simplex.Row
	for _, row := range n.Live.List {
		if len(n.Live.Members(row)) == 1 {
			continue // the bounds of its variable say the same
		}
		least, most := row.Limits()
		s.rows = append(s.rows, row.ID)
		rows = append(rows, simplex.Row{
			Plus: columns(n.Live.Positive(row)), Minus: columns(n.Live.Negative(row)), Min: float64(least), Max: float64(most),
		})
	}
	s.solver = simplex.New(profits, rows)
	return s
}

// Relax returns the node's bound. It sets the duals, costs and shares, and decides the
// variables that could not differ in a model which earns cutoff. It stops short of the
// optimum once the bound is below cutoff, or when ctx ends. If it gives up, the node is as it was.
func (s *Simplex) Relax(ctx context.Context, n *Node, cutoff int64) (bound int64, solved bool) {
	for column, v := range s.variables {
		switch n.value[v] {
		case Open:
			s.solver.SetBounds(column, 0, 1)
		case True:
			s.solver.SetBounds(column, 1, 1)
		case False:
			s.solver.SetBounds(column, 0, 0)
		}
	}
	// The margin covers the rounding of the duals.
	const margin = 0.01
	step, before := float64(n.Step), s.solver.Work
	n.Work += int64(len(s.variables))
	s.solver.Solve(ctx, float64(cutoff-s.earned)/step-margin, maxSolveWork)
	n.Work += s.solver.Work - before
	if s.solver.Work-before > maxSolveWork {
		return 0, false
	}
	clear(n.Duals)
	for i, id := range s.rows {
		if dual := s.solver.Dual(i) * step; !math.IsNaN(dual) {
			n.Duals[id] = int64(math.Round(min(max(dual, -float64(n.maxDual)), float64(n.maxDual))))
		}
	}
	for column, v := range s.variables {
		n.Share[v] = min(max(s.solver.Value(column), 0), 1)
	}
	bound = n.Price()
	if bound >= cutoff {
		n.FixDearerThan(bound - cutoff)
	}
	return bound, true
}

// maxSimplexRows spares a try that would surely give up.
const maxSimplexRows = 8000

// SuitsSimplex reports whether a node that has propagated is better relaxed by [Simplex].
// That is so unless it is built of permutations, where each candidate is in two exactly-one
// rows. There the factors fill in, and rescaling visits five nodes in the time of one.
func (n *Node) SuitsSimplex() bool {
	exactlyOnes, rows := make([]int32, len(n.Cost)), 0
	for _, row := range n.Live.List {
		if row.end-row.start > 1 {
			rows++
		}
		if row.ExactlyOne() {
			for _, v := range n.Live.Members(row) {
				exactlyOnes[v]++
			}
		}
	}
	return n.FullyPriced() && rows <= maxSimplexRows && slices.Contains(exactlyOnes, 1)
}
