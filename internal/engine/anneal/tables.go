package anneal

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridsat/gridsat/internal/engine/belief"
	"github.com/gridsat/gridsat/sat"
)

const (
	biasSweeps, biasBoldness = 40, 0.9
	// biasPower tempers the estimates. At 1 the search stops visiting unlikely
	// candidates, a few of which every solution has.
	biasPower = 0.6
	// biasCopies is how often a candidate of average weight is listed among the
	// proposals. More follows the weights closer, and misses the cache more.
	biasCopies = 3
	// maxBiased limits the variables, so that setting up takes a fraction of a second.
	maxBiased = 1 << 19
)

// Tables is a formula as the search reads it. It takes nearly all of a search's memory,
// so the searches of all jobs share one.
type Tables struct {
	formula *sat.Formula
	layout
	even proposalTable
	// biased is made when the first search asks for it.
	biased proposalTable
	bias   sync.Once
}

// layout tells where each variable lies.
type layout struct {
	families int
	// groupsOf has each variable's group in each family. With fewer than four
	// families, the last is repeated.
	groupsOf [][maxFamilies]int32
}

// proposalTable is what a search draws from to fill a hole.
type proposalTable struct {
	// proposals lists each group's members, the likelier ones several times.
	proposals []sat.Var
	// spans has each group's stretch of proposals.
	spans []span
}

type span struct{ start, size uint32 }

// NewTables takes a formula that has no clauses, and whose groups are exactly-one over
// positive literals and come as two to four families, one after another, each of which
// holds every variable once.
func NewTables(formula *sat.Formula) *Tables {
	if !formula.IsFlat() || len(formula.Clauses) > 0 {
		panic("anneal: the formula has more than groups")
	}
	t := &Tables{formula: formula}
	t.groupsOf = make([][maxFamilies]int32, formula.Vars)
	members := 0
	for id, group := range formula.Groups {
		t.families = members/formula.Vars + 1
		members += len(group.Lits)
		for _, lit := range group.Lits {
			for family := t.families - 1; family < maxFamilies; family++ {
				t.groupsOf[lit.Var()][family] = int32(id)
			}
		}
	}
	t.even = t.weighted(func(sat.Var) float64 { return 1 }, 1)
	return t
}

// biasedProposals lists likely candidates more often. That steers a search toward
// crowded regions of solutions, where it stays mobile with few holes.
func (t *Tables) biasedProposals(ctx context.Context) proposalTable {
	vars := t.formula.Vars
	if vars > maxBiased {
		return t.even
	}
	t.bias.Do(func() {
		network := belief.New(t.formula)
		network.Focus(network.Covered(), slices.Repeat([]float32{1}, vars))
		for sweep := 0; sweep < biasSweeps && ctx.Err() == nil; sweep++ {
			network.Sweep(biasBoldness)
		}
		weights := make([]float64, vars)
		for v := range weights {
			weights[v] = math.Pow(float64(network.Share(sat.Var(v))), biasPower)
		}
		t.biased = t.weighted(func(v sat.Var) float64 { return weights[v] }, biasCopies)
	})
	return t.biased
}

// weighted lists each group's members in proportion to their weights, and each at least
// once. One of average weight is listed copies times.
func (t *Tables) weighted(weight func(sat.Var) float64, copies int) proposalTable {
	proposals := make([]sat.Var, 0, t.families*t.formula.Vars*copies)
	spans := make([]span, len(t.formula.Groups))
	for id, group := range t.formula.Groups {
		total := 0.0
		for _, lit := range group.Lits {
			total += weight(lit.Var())
		}
		start, scale := len(proposals), float64(copies*len(group.Lits))/total
		for _, lit := range group.Lits {
			proposals = append(proposals, lit.Var())
			for extra := weight(lit.Var())*scale - 1; extra >= 0.5; extra-- {
				proposals = append(proposals, lit.Var())
			}
		}
		spans[id] = span{uint32(start), uint32(len(proposals) - start)}
	}
	return proposalTable{proposals, spans}
}
