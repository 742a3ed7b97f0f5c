// Package assign builds and improves a timetable by exact moves. It never proves
// anything, but it needs no luck, and so suits schedules too large to anneal.
//
// With the other periods fixed, one period is an assignment problem: each train costs
// what it adds to the breaches of the linking rows, less its profit. Under even balance
// a period often has no other choice left. So a second move exchanges a cycle of trains
// between two periods, which leaves every route running as often as before.
package assign

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Name is the engine that gets the credit.
const Name = "assign"

const (
	// maxPasses ends a search that still finds small gains, or cannot meet the rules.
	maxPasses = 40
	// maxPartners is the number of other periods that each one tries in a pass.
	maxPartners = 128
)

// link is a row that is not part of one period's assignment problem.
type link struct {
	// load is what the trains that run add up to.
	load, least, most int32
	// weight is the cost of each train over or under. It is the price of the row's slack
	// if it has any. Otherwise it outweighs all profit, and grows while the row is breached.
	weight float64
	hard   bool
}

func (l *link) breach(load int32) float64 {
	return l.weight * float64(max(l.least-load, load-l.most, 0))
}

// search is a timetable, which may breach some links.
type search struct {
	*Periods
	random *rand.Rand
	links  []link
	// The links of variable v are in linksOf from firstLink[v] to firstLink[v+1]. One in
	// which the variable counts negatively is stored as its complement.
	firstLink, linksOf []int32
	// running has, for each period and open cell, the place of its origin.
	running [][]int
	// hardWeight is the first weight of a hard link.
	hardWeight float64
}

// Search builds a timetable from the node's costs, improves it until no move helps, and
// offers the result to the record.
func (ps *Periods) Search(ctx context.Context, best *dual.Record, seed uint64) {
	s := &search{Periods: ps, random: rand.New(rand.NewPCG(seed, 0)), running: make([][]int, len(ps.list))}
	s.findLinks()
	for _, i := range s.random.Perm(len(s.list)) {
		if ctx.Err() != nil || !s.solve(&s.list[i], func(v int32) float64 { return float64(s.node.Cost[v]) + s.addedBreach(v) }) {
			return
		}
		s.run(i, s.matched())
	}
	s.offer(best)
	for pass := 0; pass < maxPasses && ctx.Err() == nil && !best.Closed(); pass++ {
		gained := s.reassignAll(ctx)
		gained = s.swapAllCycles(ctx) || gained
		if !s.reweigh() && !gained {
			break
		}
	}
	if !best.Closed() {
		s.offer(best)
	}
}

func (s *search) findLinks() {
	live, trains := &s.node.Live, len(s.candidates)
	for _, v := range s.node.OpenVars {
		s.hardWeight = max(s.hardWeight, math.Abs(float64(s.node.ProfitOf(v))))
	}
	s.hardWeight = (s.hardWeight + float64(s.node.Step)) * float64(4*s.largestPeriod())
	rows := slices.DeleteFunc(slices.Clone(live.List), func(row dual.Row) bool { return s.own[row.ID] })
	s.firstLink = make([]int32, trains+2)
	for _, row := range rows {
		least, most := row.Limits()
		l := link{least: least, most: most, weight: s.hardWeight, hard: true}
		for _, member := range live.Members(row) {
			if v := s.node.Variable(member); int(v) < trains {
				s.firstLink[v+2]++
			} else {
				l.weight, l.hard = max(-float64(s.node.ProfitOf(v)), 0), false
			}
		}
		if l.weight == 0 {
			l.weight = s.hardWeight // slack that has no price is rationed
		}
		s.links = append(s.links, l)
	}
	for v := range trains {
		s.firstLink[v+2] += s.firstLink[v+1]
	}
	s.linksOf = make([]int32, s.firstLink[trains+1])
	for i, row := range rows {
		for _, member := range live.Members(row) {
			v, stored := s.node.Variable(member), int32(i)
			if v != member {
				stored = ^stored
			}
			if int(v) < trains {
				s.linksOf[s.firstLink[v+1]] = stored
				s.firstLink[v+1]++
			}
		}
	}
}

func (s *search) largestPeriod() (size int) {
	for _, p := range s.list {
		size = max(size, p.size())
	}
	return size
}

// addedBreach is what running a train would add to the breaches.
func (s *search) addedBreach(v int32) (added float64) {
	for _, stored := range s.linksOf[s.firstLink[v]:s.firstLink[v+1]] {
		l, sign := s.link(stored)
		added += l.breach(l.load+sign) - l.breach(l.load)
	}
	return added
}

func (s *search) link(stored int32) (l *link, sign int32) {
	if stored < 0 {
		return &s.links[^stored], -1
	}
	return &s.links[stored], 1
}

// count adds a train to its links once, or takes it off if times is -1. It returns the
// change in breaches, less that in profit.
func (s *search) count(v, times int32) (change float64) {
	for _, stored := range s.linksOf[s.firstLink[v]:s.firstLink[v+1]] {
		l, sign := s.link(stored)
		change += l.breach(l.load+sign*times) - l.breach(l.load)
		l.load += sign * times
	}
	return change - float64(times)*float64(s.node.ProfitOf(v))
}

func (p *period) train(to, from int) int32 { return p.trains[to*p.size()+from] }

// matched returns the origin of each destination in the latest matching.
func (s *search) matched() []int {
	origins := make([]int, s.matching.size)
	for from, to := range s.matching.destination {
		origins[to] = from
	}
	return origins
}

// run replaces the trains of a period, and returns the change as count does.
func (s *search) run(i int, origins []int) (change float64) {
	p := &s.list[i]
	for to, from := range s.running[i] {
		change += s.count(p.train(to, from), -1)
	}
	for to, from := range origins {
		change += s.count(p.train(to, from), 1)
	}
	s.running[i] = origins
	return change
}

// leastGain is the smallest change that counts as a gain, and not as an error of rounding.
func (s *search) leastGain() float64 { return float64(s.node.Step) / 2 }

// reassignAll solves each period afresh, and reports whether that gained anything.
func (s *search) reassignAll(ctx context.Context) (gained bool) {
	// A little noise chooses among equal matchings, so that the search can drift.
	noise := s.leastGain() / float64(1+s.largestPeriod())
	cost := func(v int32) float64 {
		return s.addedBreach(v) - float64(s.node.ProfitOf(v)) + noise*s.random.Float64()
	}
	for i := 0; i < len(s.list) && ctx.Err() == nil; i++ {
		before := s.running[i]
		change := s.run(i, nil)
		after := before
		if s.solve(&s.list[i], cost) {
			after = s.matched()
		}
		// Trains of one period may share a link, which the costs cannot foresee.
		change += s.run(i, after)
		if change > s.leastGain() {
			s.run(i, before)
		}
		gained = gained || change < -s.leastGain()
	}
	return gained
}

// swapAllCycles tries pairs of periods, and reports whether that gained anything.
func (s *search) swapAllCycles(ctx context.Context) (gained bool) {
	order, breached := s.random.Perm(len(s.list)), slices.ContainsFunc(s.links, func(l link) bool { return l.breach(l.load) > 0 })
	for place := 0; place < len(order) && ctx.Err() == nil; place++ {
		for _, other := range order[place+1 : min(place+1+maxPartners, len(order))] {
			gained = s.swapCycles(order[place], other, breached) || gained
		}
	}
	return gained
}

// swap is a station's part in an exchange between two periods.
type swap struct {
	// to has its place in each period, and from the origin that it gets there.
	to, from [2]int
}

// swapCycles finds the sets of stations that have the same origins in two periods, and
// swaps those of each set that gains. Unless a link is breached, only profit can gain.
func (s *search) swapCycles(first, second int, breached bool) (gained bool) {
	pair := [2]int{first, second}
	a, b := &s.list[first], &s.list[second]
	// Where presolve has decided cells, the places of the two periods differ.
	inB, originInA := translation(a.stations, b.stations), translation(b.origins, a.origins)
	originInB, stationOf := translation(a.origins, b.origins), make([]int, a.size())
	for to, from := range s.running[first] {
		stationOf[from] = to
	}
	seen := make([]bool, a.size())
	var cycle []swap
	for start := range seen {
		cycle = cycle[:0]
		to := start
		for to != none && !seen[to] {
			seen[to] = true
			if inB[to] == none {
				to = none
				break
			}
			step := swap{[2]int{to, inB[to]}, [2]int{originInA[s.running[second][inB[to]]], originInB[s.running[first][to]]}}
			if min(step.from[0], step.from[1]) == none {
				to = none
				break
			}
			cycle, to = append(cycle, step), stationOf[step.from[0]]
		}
		if to == start && s.promising(pair, cycle, breached) {
			if change := s.applyCycle(pair, cycle); change < -s.leastGain() {
				gained = true
			} else if change > s.leastGain() {
				s.applyCycle(pair, cycle)
			}
		}
	}
	return gained
}

// translation gives the place in one sorted list of each member of another, or none.
func translation(members, within []int16) []int {
	places, place := make([]int, len(members)), 0
	for i, member := range members {
		for place < len(within) && within[place] < member {
			place++
		}
		places[i] = none
		if place < len(within) && within[place] == member {
			places[i] = place
		}
	}
	return places
}

// promising reports whether all the trains of a cycle can run, and might gain.
func (s *search) promising(pair [2]int, cycle []swap, breached bool) bool {
	var gain int64
	for _, step := range cycle {
		for side, i := range pair {
			p, to := &s.list[i], step.to[side]
			v := p.train(to, step.from[side])
			if v == none {
				return false
			}
			gain += s.node.ProfitOf(v) - s.node.ProfitOf(p.train(to, s.running[i][to]))
		}
	}
	return len(cycle) > 1 && (gain >= 0 || breached)
}

// applyCycle makes the swaps of a cycle, and leaves in it those that would undo them.
func (s *search) applyCycle(pair [2]int, cycle []swap) (change float64) {
	for k := range cycle {
		for side, i := range pair {
			p, to := &s.list[i], cycle[k].to[side]
			old, next := s.running[i][to], cycle[k].from[side]
			change += s.count(p.train(to, old), -1) + s.count(p.train(to, next), 1)
			s.running[i][to], cycle[k].from[side] = next, old
		}
	}
	return change
}

// reweigh makes the hard links that are breached heavier, and reports whether there are any.
func (s *search) reweigh() (breached bool) {
	for i := range s.links {
		if l := &s.links[i]; l.hard && l.breach(l.load) > 0 {
			l.weight += s.hardWeight
			breached = true
		}
	}
	return breached
}

// offer gives the record the timetable, if it meets all the rules.
func (s *search) offer(best *dual.Record) {
	var trains []int32
	for i, origins := range s.running {
		for to, from := range origins {
			trains = append(trains, s.list[i].train(to, from))
		}
	}
	if model := s.node.Complete(trains, len(s.candidates)); model != nil {
		best.Offer(Name, model)
	}
}
