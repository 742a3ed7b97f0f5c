package colgen

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Name is the engine that gets the credit for what a [Search] finds.
const Name = "assign"

const (
	// The penalty for missing a link rises from and to these parts of a typical profit.
	firstPenalty, lastPenalty = 0.02, 2.0
	// A run takes firstSweeps over the people, and each later one more by the factor. A
	// slower rise closes the links with less damage.
	firstSweeps, sweepGrowth, mostSweeps = 100, 1.3, 2000
	// dualStep is the part of the penalty by which a missed link moves its dual in a sweep.
	dualStep = 0.3
)

// Search finds good rosters by exact moves, long before a large one has its bound. It
// gives one person at a time their best path under the duals, plus a penalty on the square
// of what each link misses. The penalty rises until all links hold (the augmented
// Lagrangian method). One goroutine may use it at a time.
type Search struct {
	// relaxation lends its duals and its walker. Its master is not solved.
	relaxation *Relaxation
	record     *dual.Record
	random     *rand.Rand
	warmDuals  []int64
	sweeps     float64
	moves      int64

	// paths has each block's members, and loads what they add up to in each link.
	paths [][]int32
	loads []int32
}

// NewSearch returns a search that offers its models to a record.
func (bs *Blocks) NewSearch(record *dual.Record, seed uint64) *Search {
	return &Search{relaxation: bs.NewRelaxation(), record: record, random: rand.New(rand.NewPCG(seed, 0)), sweeps: firstSweeps}
}

// Moves counts the paths that were chosen.
func (s *Search) Moves() int64 { return s.moves }

// Turn makes one run, and returns its work.
func (s *Search) Turn(ctx context.Context) (work int64) {
	r := s.relaxation
	before := r.work
	if s.warmDuals == nil {
		r.warm(ctx, r.root)
		s.warmDuals = slices.Clone(r.duals)
	}
	copy(r.duals, s.warmDuals)
	s.paths, s.loads = make([][]int32, len(r.blocks)), make([]int32, len(r.links))
	growth := math.Pow(lastPenalty/firstPenalty, 1/s.sweeps)
	s.sweeps = min(s.sweeps*sweepGrowth, mostSweeps)
	typical := r.typicalProfit()
	for penalty := firstPenalty; penalty < lastPenalty && ctx.Err() == nil && !s.record.Closed(); penalty *= growth {
		for _, block := range s.random.Perm(len(r.blocks)) {
			if !s.move(block, penalty*typical) {
				return r.work - before
			}
		}
		if s.linked() {
			s.offer()
			break
		}
		r.stepDuals(s.loads, dualStep*penalty*typical)
	}
	return r.work - before
}

// missed is how far a load lies outside a link's limits.
func (s *Search) missed(link, load int32) float64 {
	least, most := s.relaxation.links[link].Limits()
	return float64(max(least-load, load-most, 0))
}

func (s *Search) linked() bool {
	for link, load := range s.loads {
		if s.missed(int32(link), load) > 0 {
			return false
		}
	}
	return true
}

// move gives a block its best path, and reports whether it has any.
func (s *Search) move(block int, penalty float64) bool {
	r := s.relaxation
	old := s.paths[block]
	r.weigh(r.root, block)
	for place, l := range r.blocks[block].layers {
		// Each option is judged as if it were the only change. That is exact for a link
		// within one period, and an estimate for one that spans several.
		replaced := old[min(place, len(old)):min(place+1, len(old))]
		r.count(s.loads, replaced, -1)
		for option, member := range l.members {
			added := 0.0
			for _, m := range r.linksOfMember(member) {
				with, without := s.missed(m.link, s.loads[m.link]+m.sign), s.missed(m.link, s.loads[m.link])
				added += penalty * (with*with - without*without) / 2
			}
			r.worths[block][place][option] -= int64(min(max(added, -r.maxDual), r.maxDual))
		}
		r.count(s.loads, replaced, 1)
	}
	if r.best(r.diagrams[block], r.worths[block]) < reachable {
		return false
	}
	r.count(s.loads, old, -1)
	s.paths[block] = r.members(block)
	r.count(s.loads, s.paths[block], 1)
	s.moves++
	return true
}

func (s *Search) offer() {
	root := s.relaxation.root
	chosen := slices.DeleteFunc(slices.Concat(s.paths...), func(member int32) bool { return root.Variable(member) != member })
	if model := root.Complete(chosen, len(root.Cost)); model != nil {
		s.record.Offer(Name, model)
	}
}
