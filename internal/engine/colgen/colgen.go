// Package colgen bounds the profit of a roster by column generation.
//
// Most of a roster's rules concern one person. The linear relaxation meets them only on
// average, and that is where its gap comes from. Here each person's rules are met exactly:
// their possible lines of work are the paths of a decision diagram, and the best path under
// any prices is one pass over it. Only the rows that link people get duals. A small linear
// program, the master, mixes the paths found so far, and its duals price the next ones.
//
// The bound is the worth of each person's best path plus what the duals earn. It holds for
// any duals, and is worked out in integers.
package colgen

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/engine/simplex"
)

const (
	// slotsPerRow sizes the master. More slots make each pivot slower, and with fewer the
	// same paths are found again and again.
	slotsPerRow = 3
	// The first duals come from warmSteps subgradient steps, each warmDecay times as long as the
	// last. The master's own duals swing wildly until it has paths from near the optimum.
	warmSteps, warmDecay = 60, 0.94
	// firstStep is the part of a typical profit that a typical overfill first moves a dual by.
	firstStep = 0.25
	// The rounds end once the master's value is within a tolerance of the bound, as the last
	// ones gain little. The tolerance is marginShare of the master's margin over the cutoff,
	// but from leastTolerance to mostTolerance steps of profit.
	marginShare, leastTolerance, mostTolerance = 0.3, 0.1, 2.0
	// trimGap is the gap, in typical profits, beyond which too little can be ruled out to pay.
	trimGap = 1.5
	// maxRounds only cuts short a node that rounding has sent in circles.
	maxRounds = 1000
	// masterWork does the same for one solve of the master.
	masterWork = 1 << 31
	// perturbation, in steps of profit, breaks the ties on which the master would stall.
	perturbation = 1e-4
)

// slot is a column of the master: one path of one block.
type slot struct {
	// members has the member that the path takes in each layer, or is nil.
	members []int32
	key     string
}

// Relaxation relaxes the nodes of one search. One goroutine may use it at a time.
type Relaxation struct {
	*Blocks
	walker
	master *simplex.Solver
	slots  []slot
	known  map[string]bool
	random *rand.Rand

	// duals has an entry for each link, in scaled units, none larger than maxDual.
	duals   []int64
	maxDual float64
	// worths has, for each block, layer and option, its profit less its duals.
	worths [][][]int64
	// The first node gives rootDuals. By those, diagrams lose the arcs that cannot reach
	// trimmedFor.
	rootDuals  []int64
	diagrams   []*diagram
	trimmedFor int64
}

// NewRelaxation returns a relaxation that has no paths yet.
func (bs *Blocks) NewRelaxation() *Relaxation {
	r := &Relaxation{
		Blocks: bs, known: map[string]bool{}, random: rand.New(rand.NewPCG(0, 0)),
		duals: make([]int64, len(bs.links)), maxDual: float64(1<<57) / float64(1+bs.root.Size()), trimmedFor: math.MinInt64,
	}
	for _, b := range bs.blocks {
		var worths [][]int64
		for _, l := range b.layers {
			worths = append(worths, make([]int64, len(l.members)))
		}
		r.worths, r.diagrams = append(r.worths, worths), append(r.diagrams, b.diagram)
	}
	r.slots = make([]slot, slotsPerRow*(len(bs.links)+len(bs.blocks)))
	r.master = bs.newMaster(len(r.slots))
	return r
}

// newMaster has a row for each link, and then one for each block, whose paths add up to 1.
// Two artificial variables let each link be missed, at more than all the profit. So the
// master always has a solution, and its duals lead towards the paths that it lacks.
func (bs *Blocks) newMaster(slots int) *simplex.Solver {
	const margin = 100
	profits := make([]float64, slots)
	dear := bs.totalProfit()/float64(bs.root.Step) + margin
	var rows []simplex.Row
	for _, link := range bs.links {
		least, most := link.Limits()
		over, under := int32(len(profits)), int32(len(profits)+1)
		profits = append(profits, -dear, -dear)
		rows = append(rows, simplex.Row{Plus: []int32{under}, Minus: []int32{over}, Min: float64(least), Max: float64(most)})
	}
	for range bs.blocks {
		rows = append(rows, simplex.Row{Min: 1, Max: 1})
	}
	master := simplex.New(profits, rows)
	for j := slots; j < len(profits); j++ {
		master.SetBounds(j, 0, float64(1+len(bs.root.Live.Members(bs.links[(j-slots)/2]))))
	}
	return master
}

// totalProfit adds up the open variables' profits, signs aside.
func (bs *Blocks) totalProfit() (total float64) {
	for _, v := range bs.root.OpenVars {
		total += math.Abs(float64(bs.root.ProfitOf(v)))
	}
	return total
}

// Relax returns a bound on the models below a node that earn at least cutoff, which must
// never fall. It sets the node's shares, and rules out what no such model has.
func (r *Relaxation) Relax(ctx context.Context, n *dual.Node, cutoff int64) (bound int64, solved bool) {
	before := r.work + r.master.Work
	defer func() { n.Work += r.work + r.master.Work - before }()
	if r.rootDuals == nil {
		r.warmUp(ctx, r.root)
		r.generate(ctx, r.root, cutoff)
		r.rootDuals = slices.Clone(r.duals)
	}
	if cutoff > r.trimmedFor {
		r.trimmedFor = cutoff
		duals := r.duals
		r.duals = r.rootDuals
		r.diagrams = r.trimAll(r.root, cutoff)
		r.duals = duals
	}
	if r.diagrams == nil {
		return impossible, true
	}
	bound = r.generate(ctx, n, cutoff)
	if bound < cutoff {
		return bound, true
	}
	r.share(n)
	if float64(bound)-float64(cutoff) > trimGap*r.typicalProfit() {
		return bound, true
	}
	for i, d := range r.trimAll(n, cutoff) {
		for place, l := range r.blocks[i].layers {
			for option, member := range l.members {
				if n.Value(member) == dual.Open && !d.takes(place, option) {
					n.Set(member, dual.False)
				}
			}
		}
	}
	return bound, true
}

// warmUp moves each dual by how far the best paths overfill its row.
func (r *Relaxation) warmUp(ctx context.Context, n *dual.Node) {
	step := firstStep * r.typicalProfit() / math.Sqrt(float64(len(r.blocks)))
	loads := make([]int32, len(r.links))
	for taken := 0; taken < warmSteps && ctx.Err() == nil; taken++ {
		clear(loads)
		r.price(n, func(block int, members []int32) {
			// The master has room for the paths of the last steps only.
			if (warmSteps-taken)*len(r.blocks) < len(r.slots) {
				r.add(block, members)
			}
			r.count(loads, members, 1)
		})
		r.stepDuals(loads, step)
		step *= warmDecay
	}
}

// count adds a path to the loads of the links once, or takes it off if times is -1.
func (r *Relaxation) count(loads, members []int32, times int32) {
	for _, member := range members {
		for _, m := range r.linksOfMember(member) {
			loads[m.link] += times * m.sign
		}
	}
}

// stepDuals takes one subgradient step.
func (r *Relaxation) stepDuals(loads []int32, step float64) {
	for link, row := range r.links {
		least, most := row.Limits()
		price := float64(r.duals[link])
		over, under := price+step*float64(loads[link]-most), price+step*float64(loads[link]-least)
		r.setDual(link, max(over, 0)+min(under, 0))
	}
}

func (bs *Blocks) typicalProfit() float64 {
	return max(bs.totalProfit()/float64(len(bs.root.OpenVars)), float64(bs.root.Step))
}

func (r *Relaxation) linksOfMember(member int32) []membership {
	if int(member) >= len(r.linksOf) {
		return nil
	}
	return r.linksOf[member]
}

func (r *Relaxation) setDual(link int, price float64) {
	if !math.IsNaN(price) {
		r.duals[link] = int64(min(max(price, -r.maxDual), r.maxDual))
	}
}

// generate takes turns at solving the master and pricing paths, until no path would help.
// It returns the least bound that it saw, and leaves the duals that gave it.
func (r *Relaxation) generate(ctx context.Context, n *dual.Node, cutoff int64) (bound int64) {
	for j, s := range r.slots {
		most := 1.0
		if s.members == nil || slices.ContainsFunc(s.members, func(member int32) bool { return n.Value(member) == dual.False }) {
			most = 0
		}
		r.master.SetBounds(j, 0, most)
	}
	step, added := float64(n.Step), false
	// Once the master falls a step short of a known model, its duals either end the node or
	// find a path, so it need not reach its optimum.
	floor := -math.MaxFloat32
	if cutoff > n.Beating(dual.Nothing) {
		floor = float64(cutoff-r.root.Earned())/step - 1
	}
	add := func(block int, members []int32) { added = r.add(block, members) || added }
	bound = r.price(n, add)
	best := slices.Clone(r.duals)
	for round := 0; round < maxRounds && bound >= cutoff; round++ {
		optimal := r.master.Solve(ctx, floor, masterWork)
		mixed := r.master.Profit()*step + float64(r.root.Earned())
		margin := mixed - float64(cutoff)
		tolerance := min(max(marginShare*margin, leastTolerance*step), mostTolerance*step)
		if ctx.Err() != nil || optimal && margin >= 0 && float64(bound)-mixed < tolerance {
			break
		}
		for link := range r.links {
			r.setDual(link, r.master.Dual(link)*step)
		}
		added = false
		if latest := r.price(n, add); latest < bound {
			bound = latest
			copy(best, r.duals)
		}
		if !added {
			break
		}
	}
	copy(r.duals, best)
	return bound
}

// price returns the bound that the duals give, and reports the best path of each block.
func (r *Relaxation) price(n *dual.Node, found func(block int, members []int32)) int64 {
	bound := r.root.Earned()
	for link, row := range r.links {
		least, most := row.Limits()
		bound += max(r.duals[link]*int64(least), r.duals[link]*int64(most))
	}
	for i := range r.blocks {
		r.setWorths(n, i)
		worth := r.best(r.diagrams[i], r.worths[i])
		if worth < reachable {
			return impossible
		}
		bound += worth
		found(i, r.members(i))
	}
	return bound
}

// members follows best, and returns the member that a block's path takes in each layer.
func (r *Relaxation) members(block int) []int32 {
	layers := r.blocks[block].layers
	members := make([]int32, len(layers))
	for place, option := range r.path(r.diagrams[block], r.worths[block]) {
		members[place] = layers[place].members[option]
	}
	return members
}

// setWorths sets the worths of a block.
func (r *Relaxation) setWorths(n *dual.Node, block int) {
	for place, l := range r.blocks[block].layers {
		for option, member := range l.members {
			worth := r.profitOf(member)
			for _, m := range r.linksOfMember(member) {
				worth -= int64(m.sign) * r.duals[m.link]
			}
			if n.Value(member) == dual.False {
				worth = impossible
			}
			r.worths[block][place][option] = worth
		}
		r.work += int64(8 * len(l.members))
	}
}

func (r *Relaxation) profitOf(member int32) int64 {
	if int(member) >= len(r.linksOf) {
		return 0
	}
	return r.root.ProfitOf(member)
}

// trimAll returns the diagrams with only the paths that can be part of a model which earns
// cutoff, or nil if there is none.
func (r *Relaxation) trimAll(n *dual.Node, cutoff int64) (trimmed []*diagram) {
	if r.diagrams == nil {
		return nil
	}
	bound := r.price(n, func(int, []int32) {})
	if bound < cutoff {
		return nil
	}
	for i, d := range r.diagrams {
		trimmed = append(trimmed, r.trim(d, r.worths[i], r.best(d, r.worths[i])-(bound-cutoff)))
	}
	return trimmed
}

// add gives the master a path, in place of its least promising, unless it has it already.
func (r *Relaxation) add(block int, members []int32) bool {
	key := fmt.Sprint(members)
	if r.known[key] {
		return false
	}
	j := r.master.Worst(len(r.slots))
	var profit int64
	entries := []simplex.Entry{{Index: int32(len(r.links) + block), Value: 1}}
	for _, member := range members {
		profit += r.profitOf(member)
		for _, m := range r.linksOfMember(member) {
			place := slices.IndexFunc(entries, func(e simplex.Entry) bool { return e.Index == m.link })
			if place < 0 {
				place, entries = len(entries), append(entries, simplex.Entry{Index: m.link})
			}
			entries[place].Value += float64(m.sign)
		}
	}
	delete(r.known, r.slots[j].key)
	r.slots[j], r.known[key] = slot{members, key}, true
	r.master.SetColumn(j, float64(profit)/float64(r.root.Step)+perturbation*r.random.Float64(), entries)
	return true
}

// share gives each variable its part in the master's mix of paths.
func (r *Relaxation) share(n *dual.Node) {
	clear(n.Share)
	for j, s := range r.slots {
		part := r.master.Value(j)
		if part <= 0 {
			continue
		}
		for _, member := range s.members {
			if int(member) < len(n.Share) {
				n.Share[member] = min(n.Share[member]+part, 1)
			}
		}
	}
}
