package colgen

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// engineName gets the credit for what a [Search] finds. Users know all exact moves by this name.
const engineName = "assign"

const (
	// During a run, the penalty for missing a link rises from firstPenalty to lastPenalty times
	// a typical profit.
	firstPenalty, lastPenalty = 0.02, 2.0
	// A run takes firstSweeps over the people, and each later one sweepGrowth times as many.
	// The slower the penalty rises, the less profit is lost in meeting the links.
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
		r.warmUp(ctx, r.root)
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
		if s.linksHold() {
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

func (s *Search) linksHold() bool {
	for link, load := range s.loads {
		if s.missed(int32(link), load) > 0 {
			return false
		}
	}
	return true
}

// move gives a block a better path, if it finds one, and reports whether it has any.
// Changes that each help a link may overshoot it together, so after a path that turns out
// worse, it tries again within a shorter stretch of periods.
func (s *Search) move(block int, penalty float64) bool {
	r, old := s.relaxation, s.paths[block]
	s.setWorths(block, penalty)
	worths, first := r.worths[block], 0
	for length := len(worths); length > 0; length /= 2 {
		if r.best(r.diagrams[block], worths) < reachable {
			return false
		}
		path := r.members(block)
		s.moves++
		if loss := s.shift(old, -1, penalty) + s.shift(path, 1, penalty); loss <= 0 || old == nil || slices.Equal(path, old) {
			s.paths[block] = path
			break
		}
		r.count(s.loads, path, -1)
		r.count(s.loads, old, 1)
		first += s.random.IntN(length - length/2 + 1)
		for place, l := range r.blocks[block].layers {
			for option, member := range l.members {
				if member != old[place] && (place < first || place >= first+length/2) {
					worths[place][option] = impossible
				}
			}
		}
	}
	return true
}

// setWorths sets the worths of a block, judging each option as if it were the only change.
func (s *Search) setWorths(block int, penalty float64) {
	r, old := s.relaxation, s.paths[block]
	r.setWorths(r.root, block)
	for place, l := range r.blocks[block].layers {
		replaced := old[min(place, len(old)):min(place+1, len(old))]
		r.count(s.loads, replaced, -1)
		for option, member := range l.members {
			added := 0.0
			for _, m := range r.linksOfMember(member) {
				added += penalty * s.addedPenalty(m.link, m.sign)
			}
			r.worths[block][place][option] -= int64(min(max(added, -r.maxDual), r.maxDual))
		}
		r.count(s.loads, replaced, 1)
	}
}

// addedPenalty is what a change in a link's load adds to half the square of what it misses.
func (s *Search) addedPenalty(link, change int32) float64 {
	after, before := s.missed(link, s.loads[link]+change), s.missed(link, s.loads[link])
	return (after*after - before*before) / 2
}

// shift adds a path to the loads once, or takes it off if times is -1, and returns the loss.
func (s *Search) shift(path []int32, times int32, penalty float64) (loss float64) {
	r := s.relaxation
	for _, member := range path {
		loss -= float64(times) * float64(r.profitOf(member))
		for _, m := range r.linksOfMember(member) {
			change := times * m.sign
			loss += float64(change)*float64(r.duals[m.link]) + penalty*s.addedPenalty(m.link, change)
			s.loads[m.link] += change
		}
	}
	return loss
}

func (s *Search) offer() {
	root := s.relaxation.root
	chosen := slices.DeleteFunc(slices.Concat(s.paths...), func(member int32) bool { return root.Variable(member) != member })
	if model := root.Complete(chosen, len(root.Cost)); model != nil {
		s.record.Offer(engineName, model)
	}
}
