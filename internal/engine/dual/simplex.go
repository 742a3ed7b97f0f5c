package dual

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gridsat/gridsat/internal/engine/simplex"
)

// perturbation is the most that a profit is raised by, in steps. It breaks the ties on
// which the simplex method would stall, and adds too little to the bound to matter.
const perturbation = 2e-5

// Simplex solves the relaxation exactly, where [Node.Relax] only approaches it. That
// costs more on the dense rows of a Latin square. It pays where rules chain the periods
// together, since duals spread slowly along a chain when they move one at a time.
type Simplex struct {
	solver *simplex.Solver
	// variables and rows have the variable of each column, and the ID of each row.
	variables, rows []int32
	// earned is the profit of the variables that were true at the start.
	earned int64
}

// NewSimplex prepares to relax a node that has propagated, and any node below it.
func NewSimplex(n *Node) *Simplex {
	s := &Simplex{variables: append([]int32(nil), n.OpenVars...), earned: n.earned}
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
	n.Work += s.solver.Work
	return s
}

// Columns is the number of variables that were open at the start.
func (s *Simplex) Columns() int { return len(s.variables) }

// Relax sets the node's duals and shares, and leaves its costs out of date. It reports
// whether those are the optimum. It stops short of that once the bound is below cutoff,
// which is in scaled units, or after so much work, or when ctx ends.
func (s *Simplex) Relax(ctx context.Context, n *Node, cutoff, work int64) (optimal bool) {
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
	optimal = s.solver.Solve(ctx, float64(cutoff-s.earned)/step-margin, work)
	n.Work += s.solver.Work - before
	clear(n.Duals)
	for i, id := range s.rows {
		if dual := s.solver.Dual(i) * step; !math.IsNaN(dual) {
			n.Duals[id] = int64(math.Round(min(max(dual, -float64(n.maxDual)), float64(n.maxDual))))
		}
	}
	for column, v := range s.variables {
		n.Share[v] = min(max(s.solver.Value(column), 0), 1)
	}
	return optimal
}
