package cube

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// cutter chooses where to cut a cube. It finds no cut in one that has next to no search left.
type cutter interface {
	cut(ctx context.Context, cube *node) (c cut, found bool)
}

// newCutter returns one that cuts on the first shown variables.
func newCutter(formula *sat.Formula, options Options) cutter {
	if !options.Without.Has(cdcl.Lookahead) && suitsLookahead(formula, options.Shown) {
		// The next cube to be cut is seldom near the last, so a path would only take memory.
		return newSearcher(formula, options.Without|cdcl.Inheritance)
	}
	return newTrials(formula, options.Shown)
}

// Cube is a part of a search: the models in which all of Assume hold.
type Cube struct {
	Assume []sat.Lit
	// Share estimates the part of the whole search that lies in the cube.
	Share float64
}

// Cut divides a formula into count cubes, or fewer if too little of it is open. They
// assume only literals of shown variables. The only error is the end of ctx.
//
// The cubes are the leaves of a binary tree, from left to right, and none is left out.
// So each model lies in exactly one, whatever the cutter believes. It only picks the
// largest cube, and where to cut it.
func Cut(ctx context.Context, formula *sat.Formula, count int, options Options) ([]Cube, error) {
	cutter := newCutter(formula, options)
	leaves, settled := []*node{newRoot()}, map[*node]bool{}
	for len(settled) < len(leaves) && len(leaves) < count && ctx.Err() == nil {
		largest := -1
		for i, leaf := range leaves {
			if (largest < 0 || leaf.share > leaves[largest].share) && !settled[leaf] {
				largest = i
			}
		}
		c, found := cutter.cut(ctx, leaves[largest])
		if !found {
			settled[leaves[largest]] = true
			continue
		}
		holds, fails := leaves[largest].halves(c)
		leaves = slices.Replace(leaves, largest, largest+1, holds, fails)
	}
	cubes := make([]Cube, len(leaves))
	for i, leaf := range leaves {
		cubes[i] = Cube{leaf.decisions(), leaf.share}
	}
	return cubes, ctx.Err()
}
