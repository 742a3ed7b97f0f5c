// Package weighted anneals towards a profitable model. It never proves anything.
//
// It keeps a set of variables that overfills no group, and fills the holes by
// evicting what is in the way. Variables are judged by their costs under the
// duals, which unlike profits say what a choice denies to the other cells.
//
// A run starts cold, with holes cheap, so that the cheap variables settle.
// Closing the last holes takes long chains of evictions, which need heat, so the
// temperature and the penalty for a hole then rise until there is a model. Each
// run is slower than the last, and so closes colder and with less damage.
package weighted

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
)

// Name is the engine that gets the credit.
const Name = "anneal"

// A run's progress is its stage: a real number, from 0 up, that sets the temperature.
const (
	// coldest is the first temperature, and heating the factor of each stage.
	coldest, heating = 0.3 * spreadUnits, 2.3
	// lastStage is where the temperature nears maxCost, and the run gives up.
	lastStage = 8.0
	// Stiffness is what it costs to evict two variables for one, as a multiple of the
	// temperature. It starts at firstStiffness and rises by stiffening with each stage. Too
	// little leaves many holes, and too much freezes the walk.
	firstStiffness, stiffening = 4, 2
	// lingering is how far a run goes on after its first model, for better ones.
	lingering = 0.15
	// stepsPerStage is how often the temperature changes.
	stepsPerStage = 64
	// maxStep is the most proposals between looks at the context.
	maxStep = 1 << 16

	// Effort is the number of proposals in a stage, for each variable. It starts low for an
	// early model, and grows with each run. Faster growth gives better models, but fewer.
	firstEffort, effortGrowth, lastEffort = 8, 1.4, 1 << 16
	// proposalWork is what a proposal takes on the clock of [dual.Node].
	// visitWork is what each row adds to it, for an item that is not simple.
	proposalWork, visitWork = 4, 2
)

// stiffest has limits on the stiffness. A large grid needs a high one to fill its last holes,
// and under tight rules a high one gets stuck. So after a run fails, the next limit is tried.
var stiffest = [...]float64{9, 6, 9, 4, 7, 2}

// Handles reports whether the annealer can honour all that a node, which has
// propagated, still requires.
func Handles(root *dual.Node) bool { return root.FullyPriced() }

// Annealer makes runs below one node. One goroutine may use it at a time.
type Annealer struct {
	walk
	best *dual.Record
	// holesEach is the number of holes that an evicted variable usually leaves.
	holesEach float64
	effort    float64
	moves     int64
	failures  int
}

// New returns an annealer for a node that it [Handles]. It goes by the node's
// costs and duals as they stand, and the node must not change afterwards.
func New(root *dual.Node, best *dual.Record, seed uint64) *Annealer {
	a := &Annealer{walk: walk{packing: newPacking(root), random: generator(seed)}, best: best, effort: firstEffort}
	a.random = generator(a.random.next())
	needs := 0
	for _, i := range a.short {
		needs += len(a.members[i])
	}
	a.holesEach = max(1, float64(needs)/float64(max(1, len(root.OpenVars))))
	return a
}

// Moves counts the proposals so far.
func (a *Annealer) Moves() int64 { return a.moves }

// Turn is Run for those who only read the record.
func (a *Annealer) Turn(ctx context.Context) (work int64) {
	_, work = a.Run(ctx)
	return work
}

// Run anneals afresh, and offers its models to the record. It returns the best
// of them or nil, and the work done.
func (a *Annealer) Run(ctx context.Context) (best sat.Model, work int64) {
	a.empty()
	a.visits = 0
	perStage := 1 + a.effort*float64(len(a.root.OpenVars))
	a.effort = min(a.effort*effortGrowth, lastEffort)
	step := min(1+int(perStage)/stepsPerStage, maxStep)
	bestProfit, before := int64(math.MinInt64), a.moves
	for stage, end := 0.0, lastStage; stage < end && ctx.Err() == nil && !a.best.Closed(); {
		a.heat(stage)
		made := a.fill(step)
		if len(a.short) == 0 {
			if profit := a.profit(); profit > bestProfit {
				best, bestProfit = a.model(), profit
				a.best.Offer(Name, best)
			}
			end = min(end, stage+lingering)
			a.kick()
			made += 1 + len(a.rows)
		}
		a.moves += int64(made)
		stage += float64(made) / perStage
	}
	if best == nil {
		a.failures++
	}
	return best, (a.moves-before)*proposalWork + a.visits*visitWork
}

func (a *Annealer) heat(stage float64) {
	temperature := coldest * math.Pow(heating, stage)
	stiffness := min(firstStiffness+stiffening*stage, stiffest[a.failures%len(stiffest)])
	a.temperature = int32(temperature)
	a.setPenalty(int32(temperature * stiffness / a.holesEach))
}
