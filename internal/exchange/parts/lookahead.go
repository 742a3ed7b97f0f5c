package parts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// probesPerPart is the number of candidates that are tried both ways before one
// is chosen. More find better cuts, and make split slower.
const probesPerPart = 256

// leaf is a part that may yet be cut in two.
type leaf struct {
	decisions []decision
	// assumed has the decisions as literals, and what look-ahead drew from them.
	assumed []sat.Lit
	// size estimates the logarithm of the search space. If it is above 0, cut is
	// the candidate that shrinks both halves most.
	size int64
	cut  sat.Var
}

type cutter struct {
	*propagator
	puzzle     *grid.Puzzle
	candidates []encode.Candidate
}

// cutInto returns the leaves of a binary tree of decisions, from left to right.
// Each cut is "this cell holds this value" against "it does not", so the parts
// partition the solutions whatever look-ahead believes. That only picks the
// largest part, and where to cut it.
func cutInto(ctx context.Context, puzzle *grid.Puzzle, count int) ([][]decision, error) {
	reduced, err := encode.Presolve(ctx, puzzle, encode.Full)
	if err != nil {
		return nil, err
	}
	formula, decoder, err := reduced.Formula(ctx)
	if err != nil {
		return nil, err
	}
	p, consistent := newPropagator(formula)
	c := &cutter{p, puzzle, decoder.Candidates}
	leaves := []*leaf{{}}
	if consistent {
		c.lookAhead(ctx, leaves[0])
	}
	for len(leaves) < count && ctx.Err() == nil {
		largest := slices.MaxFunc(leaves, func(a, b *leaf) int {
			return cmp.Or(cmp.Compare(a.size, b.size), len(b.decisions)-len(a.decisions))
		})
		at := slices.Index(leaves, largest)
		leaves = slices.Replace(leaves, at, at+1, c.half(ctx, largest, true), c.half(ctx, largest, false))
	}
	cuts := make([][]decision, len(leaves))
	for i, l := range leaves {
		cuts[i] = l.decisions
	}
	return cuts, ctx.Err()
}

func (c *cutter) half(ctx context.Context, parent *leaf, holds bool) *leaf {
	child := &leaf{}
	d := decision{Value: 1, Holds: holds}
	var cell grid.Cell
	if parent.size > 0 {
		lit := parent.cut.Lit()
		if !holds {
			lit = lit.Not()
		}
		child.assumed = append(slices.Clip(parent.assumed), lit)
		c.lookAhead(ctx, child)
		cell, d.Value = c.candidates[parent.cut].Cell(), int(c.candidates[parent.cut].Value)
	} else {
		// Nothing is left to search, but job arrays need the number of parts asked for.
		cell = c.anyCell(len(parent.decisions))
	}
	d.Row, d.Column = cell.Row+1, cell.Column+1
	child.decisions = append(slices.Clip(parent.decisions), d)
	return child
}

// anyCell returns the first cell that is not a gap, from an index on.
func (c *cutter) anyCell(index int) grid.Cell {
	for ; ; index++ {
		cell := grid.Cell{Row: index / c.puzzle.Columns % c.puzzle.Rows, Column: index % c.puzzle.Columns}
		if c.puzzle.Has(cell) {
			return cell
		}
	}
}

// lookAhead sets the leaf's size and cut. The size stays 0 if it is settled.
func (c *cutter) lookAhead(ctx context.Context, l *leaf) {
	defer c.undo(len(c.trail))
	for _, lit := range l.assumed {
		if !c.assume(lit) {
			return
		}
	}
	for ctx.Err() == nil {
		probes := c.promising()
		if len(probes) == 0 || !c.probeAll(ctx, l, probes) {
			return
		}
		if c.open(l.cut.Lit()) {
			l.size = c.size
			return
		}
	}
}

// probeAll sets the leaf's cut, and assumes the opposite of each literal that
// fails. It reports whether the leaf is still consistent.
func (c *cutter) probeAll(ctx context.Context, l *leaf, probes []sat.Var) bool {
	best := -1.0
	l.cut = probes[0]
	for _, v := range probes {
		if !c.open(v.Lit()) || ctx.Err() != nil {
			continue
		}
		score := 1.0
		for _, lit := range []sat.Lit{v.Lit(), v.Lit().Not()} {
			length, before := len(c.trail), c.size
			consistent := c.assume(lit)
			score *= float64(before - c.size)
			c.undo(length)
			if !consistent {
				if l.assumed, score = append(l.assumed, lit.Not()), -1; !c.assume(lit.Not()) {
					return false
				}
				break
			}
		}
		if score > best {
			best, l.cut = score, v
		}
	}
	return true
}

// promising returns the open candidates whose groups are smallest, as only they
// have much effect when false.
func (c *cutter) promising() []sat.Var {
	var open []sat.Var
	effect := make([]float64, len(c.candidates))
	for v := range sat.Var(len(c.candidates)) {
		if !c.open(v.Lit()) {
			continue
		}
		open = append(open, v)
		for _, id := range c.containing[v.Lit()] {
			if g := &c.groups[id]; g.ExactlyOne() {
				effect[v] += math.Ldexp(1, -g.possible)
			}
		}
	}
	slices.SortFunc(open, func(a, b sat.Var) int { return cmp.Or(cmp.Compare(effect[b], effect[a]), cmp.Compare(a, b)) })
	return open[:min(len(open), probesPerPart)]
}
