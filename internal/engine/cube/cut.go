package cube

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// Cube is a part of a search: the models in which all of Assume hold.
type Cube struct {
	Assume []sat.Lit
	// Share estimates the part of the whole search that lies in the cube.
	Share float64
}

// Cut divides a formula into count cubes, or fewer if too little of it is open. They
// assume only literals of the first shown variables. The only error is the end of ctx.
//
// The cubes are the leaves of a binary tree, from left to right, and none is left out.
// So each model lies in exactly one, whatever lookahead believes. It only picks the
// largest cube, and where to cut it.
func Cut(ctx context.Context, formula *sat.Formula, shown, count int) ([]Cube, error) {
	return cutInto(ctx, formula, shown, count, 0)
}

// CutEvenly is [Cut] with probes that follow clauses as well as groups. Under variant
// rules its cubes are more even, and each takes some milliseconds longer.
func CutEvenly(ctx context.Context, formula *sat.Formula, shown, count int) ([]Cube, error) {
	return cutInto(ctx, formula, shown, count, mostClauseLiterals)
}

func cutInto(ctx context.Context, formula *sat.Formula, shown, count, clauseLiterals int) ([]Cube, error) {
	// The largest cube is seldom near the last, so snapshots would only take memory.
	job := NewTree(1).NewJob(0, formula, Options{Shown: shown, Without: cdcl.Inheritance})
	job.look.table.clauseLiterals = clauseLiterals
	leaves, settled := []*node{newRoot()}, map[*node]bool{}
	for len(settled) < len(leaves) && len(leaves) < count && ctx.Err() == nil {
		largest := -1
		for i, leaf := range leaves {
			if (largest < 0 || leaf.share > leaves[largest].share) && !settled[leaf] {
				largest = i
			}
		}
		cube := leaves[largest]
		c, consistent := job.examine(ctx, cube)
		if !consistent || c.lit == noLit {
			settled[cube] = true
			continue
		}
		job.remember(cube)
		holds, fails := cube.halves(c)
		leaves = slices.Replace(leaves, largest, largest+1, holds, fails)
	}
	cubes := make([]Cube, len(leaves))
	for i, leaf := range leaves {
		cubes[i] = Cube{leaf.decisions(), leaf.share}
	}
	return cubes, ctx.Err()
}
