package oracle

import (
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// Cover is a random exact cover: each variable lies in one group of each family, as a
// candidate lies in a cell, a row, a column and a box. There are at most 64 groups.
type Cover struct {
	Families, Groups, Vars int
	// Planted is the number of models that it has at least.
	Planted int
}

// Draw returns a cover and all its models, each as its true variables in order.
func (c Cover) Draw(seed uint64) (formula *sat.Formula, models [][]sat.Var) {
	random := rand.New(rand.NewPCG(seed, 0))
	masks := make([]uint64, c.Vars)
	for family := range c.Families {
		for start := 0; start < c.Vars; start += c.Groups {
			places := random.Perm(c.Groups)
			for i := range min(c.Groups, c.Vars-start) {
				if start >= c.Planted*c.Groups {
					places[i] = random.IntN(c.Groups)
				}
				masks[start+i] |= 1 << (family*c.Groups + places[i])
			}
		}
	}
	random.Shuffle(c.Vars, func(i, j int) { masks[i], masks[j] = masks[j], masks[i] })
	formula = &sat.Formula{Vars: c.Vars, Groups: slices.Repeat([]sat.Group{{Min: 1, Max: 1}}, c.Families*c.Groups)}
	all := make([]sat.Var, c.Vars)
	for v := range sat.Var(c.Vars) {
		all[v] = v
		for id := range formula.Groups {
			if masks[v]>>id&1 == 1 {
				formula.Groups[id].Lits = append(formula.Groups[id].Lits, v.Lit())
			}
		}
	}
	// Brute force fills the groups of the first family in turn.
	var fill func(chosen, fitting []sat.Var)
	fill = func(chosen, fitting []sat.Var) {
		if len(chosen) == c.Groups {
			models = append(models, slices.Sorted(slices.Values(chosen)))
		}
		for _, v := range fitting {
			if masks[v]>>len(chosen)&1 == 1 {
				fill(append(chosen, v), slices.DeleteFunc(slices.Clone(fitting), func(other sat.Var) bool { return masks[v]&masks[other] != 0 }))
			}
		}
	}
	fill(nil, all)
	return formula, models
}
