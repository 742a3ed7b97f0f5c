// Package genetic keeps a population of good models, and recombines them. It
// never proves anything.
//
// Each generation admits one newcomer from the annealer, and then breeds. A
// child inherits those variables of one parent that most of the population
// shares, and branch and bound chooses the rest. The part inherited adapts, so
// that about half of those searches finish.
package genetic

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/weighted"
	"github.com/gridsat/gridsat/sat"
)

// Name is the engine that gets the credit for children.
const Name = "genetic"

const (
	populationSize = 6
	// childSweeps limits the search for a child, in sweeps over the whole program.
	// Smaller programs count as smallProgram, which is next to no time.
	childSweeps, smallProgram = 300, 500
	// While no child beats the best, annealing gets annealingPerBreeding times the work of breeding.
	annealingPerBreeding = 4
	// firstFreedom is the part of a parent that the first child may change, and
	// adaptation the factor by which that part moves.
	firstFreedom, adaptation = 0.5, 1.05
	// voteNoise varies the children: up to that many random votes are added to a variable's own,
	// which are the members that share it.
	voteNoise = 4
)

type member struct {
	model  sat.Model
	profit int64
}

// Population breeds models below one node. One goroutine may use it at a time.
type Population struct {
	root     *dual.Node
	child    *dual.Node
	annealer *weighted.Annealer
	best     *dual.Record
	random   *rand.Rand
	// members are in order of profit, the best first.
	members []member
	freedom float64
	// credit is the work that breeding may do before the next newcomer.
	credit   int64
	annealed bool
}

// New returns an empty population for a node as [weighted.New] takes it. If the
// annealer cannot handle the node, newcomers come only from the record.
func New(root *dual.Node, best *dual.Record, seed uint64) *Population {
	p := &Population{
		root: root, child: dual.NewNode(root.Program), best: best,
		random: rand.New(rand.NewPCG(seed, 0)), freedom: firstFreedom,
	}
	if weighted.Handles(root) {
		p.annealer = weighted.New(root, best, seed)
	}
	return p
}

// Turn adds one newcomer or one child, and returns the work that took.
func (p *Population) Turn(ctx context.Context) (work int64) {
	// Other jobs and engines contribute through the record.
	model, _ := p.best.Best()
	p.admit(model)
	if p.annealer != nil && (p.credit <= 0 || len(p.members) < 2) {
		model, work = p.annealer.Run(ctx)
		p.annealed = p.annealed || model != nil
		p.admit(model)
		p.credit += work / annealingPerBreeding
		return work
	}
	if len(p.members) == 0 {
		return 0
	}
	before := p.members[0].profit
	if work = p.breed(ctx); p.members[0].profit == before {
		p.credit -= work
	}
	return work
}

// Moves counts the annealer's proposals.
func (p *Population) Moves() int64 {
	if p.annealer == nil {
		return 0
	}
	return p.annealer.Moves()
}

// Annealed reports whether the annealer has found any model.
func (p *Population) Annealed() bool { return p.annealed }

// admit adds a model in place of the worst. Equal profits count as one model.
func (p *Population) admit(model sat.Model) {
	if model == nil {
		return
	}
	profit := p.root.Formula.Profit(model)
	place, known := slices.BinarySearchFunc(p.members, profit, func(m member, profit int64) int { return cmp.Compare(profit, m.profit) })
	if !known {
		p.members = slices.Insert(p.members, place, member{model, profit})
		p.members = p.members[:min(len(p.members), populationSize)]
	}
}

// breed replaces a parent with its child, if the child is better.
func (p *Population) breed(ctx context.Context) (work int64) {
	place := min(p.random.IntN(len(p.members)), p.random.IntN(len(p.members)))
	parent := p.members[place]
	p.child.Restore(p.root.Values())
	copy(p.child.Duals, p.root.Duals)
	for _, v := range p.inheritance(parent.model) {
		p.child.Set(v, dual.True)
	}
	p.child.Propagate() // It cannot fail, as the parent is a model.
	family := dual.NewRecord(p.root.Formula)
	family.Offer(Name, parent.model)
	work = bound.NewTree(p.child, family).NewWorker().Turn(ctx, childSweeps*int64(max(p.root.Size(), smallProgram)))
	if family.Closed() {
		p.freedom = min(p.freedom*adaptation, 1)
	} else {
		p.freedom /= adaptation
	}
	if child, _ := family.Best(); family.Profit() > parent.profit {
		p.members = slices.Delete(p.members, place, place+1)
		p.admit(child)
		p.best.Offer(Name, child)
	}
	return work + int64(p.root.Size())
}

// inheritance lists the true variables of a parent that its child keeps.
func (p *Population) inheritance(parent sat.Model) []int32 {
	votes := map[int32]float64{}
	var genes []int32
	for _, v := range p.root.OpenVars {
		if !parent[v] {
			continue
		}
		genes, votes[v] = append(genes, v), voteNoise*p.random.Float64()
		for _, other := range p.members {
			if other.model[v] {
				votes[v]++
			}
		}
	}
	slices.SortFunc(genes, func(a, b int32) int { return cmp.Compare(votes[a], votes[b]) })
	return genes[int(p.freedom*float64(len(genes))):]
}
