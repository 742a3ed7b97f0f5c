package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/masks"
	"github.com/gridsat/gridsat/sat"
)

const masksName = "masks"

// masksTurn is the work of the first turn, some tens of milliseconds. Tests shorten it.
var masksTurn int64 = 12 << 20

const (
	// masksPoll is the work between two looks at the context: about a millisecond.
	masksPoll = 1 << 18
	// A search widens after its first turn divided by this. Most puzzles are over by then.
	warmUpDivisor = 4
	// Later turns are the first times a factor, by how masks fares against cdcl. It is much
	// the faster where many sums reach across houses, and mostly the faster once it is wide.
	longSumsFactor, wideFactor = 12, 3
	// A search that cannot widen is mostly the slower, so its turns are divided by this.
	narrowDivisor = 6
	// maxMaskHelpers is the most helper variables at which masks is worth a turn.
	// Clause learning makes far better use of them.
	maxMaskHelpers = 2000
)

// maskSearch is the search on masks, in turns. It comes to each solution only once, and
// one that it finds just as another search wins a race would be lost. So it keeps
// returning its latest solution until that is excluded.
type maskSearch struct {
	*masks.Search
	meter *meter
	turn  int64
	// excluded has the solutions that are known. ahead counts those of them that the
	// search has still to come to.
	excluded map[string]bool
	ahead    int
	latest   grid.Grid
	// found counts the solutions that it has come to.
	found int
	// triedWide is set once it has been asked to widen, which not every search can.
	triedWide bool
}

func (t *task) newMaskSearch(ctx context.Context, outline *encode.Outline) (*maskSearch, error) {
	search, err := masks.New(ctx, outline, t.options.Seed)
	return &maskSearch{Search: search, meter: &t.meter, turn: masksTurn, excluded: map[string]bool{}}, err
}

// mostlyLongSums reports whether more rules are sums across houses than cages and the like.
func mostlyLongSums(outline *encode.Outline) bool {
	const leastLong = 4
	long, short := 0, len(outline.Sets)
	for _, sum := range outline.Sums {
		cells := 0
		for _, part := range sum.Parts {
			cells += len(part.Cells)
		}
		switch {
		case sum.Implied:
		case len(sum.Parts) > 1 && cells >= leastLong:
			long++
		case len(sum.Parts) == 1:
			short++
		}
	}
	return long > short
}

// advance searches on to the next solution, for an amount of work.
func (m *maskSearch) advance(ctx context.Context, work int64) (status sat.Status) {
	before := m.DeadEnds()
	for end := m.Work() + work; status == sat.Unknown && m.Work() < end && ctx.Err() == nil; {
		if !m.triedWide && m.Work() >= masksTurn/warmUpDivisor {
			m.triedWide = true
			m.Widen()
		}
		status = m.Next(min(work, masksPoll))
	}
	m.meter.conflicts.Add(m.DeadEnds() - before)
	return status
}

func (m *maskSearch) next(ctx context.Context) (grid.Grid, sat.Status, error) {
	for m.latest == nil || m.passes(m.latest) {
		m.latest = nil
		if status := m.advance(ctx, m.turn); status != sat.Satisfiable {
			return nil, status, nil
		}
		m.latest = m.Solution()
		m.found++
	}
	return m.latest, sat.Satisfiable, nil
}

// passes reports whether a solution that the search has come to is excluded, and if so
// counts it as passed.
func (m *maskSearch) passes(solution grid.Grid) bool {
	if m.ahead == 0 || !m.excluded[fmt.Sprint(solution)] {
		return false
	}
	m.ahead--
	return true
}

func (m *maskSearch) exclude(solution grid.Grid) {
	if key := fmt.Sprint(solution); !m.excluded[key] {
		m.excluded[key] = true
		m.ahead++
	}
}

// finish offers the task every solution that is left. Those that nobody is to see
// are only counted.
func (m *maskSearch) finish(ctx context.Context, t *task) (exhausted bool, err error) {
	t.result.Engine = masksName
	for !t.satisfied && ctx.Err() == nil && err == nil {
		var status sat.Status
		if t.visit == nil && t.result.Count >= kept && m.latest == nil && m.ahead == 0 {
			if status = m.advance(ctx, m.turn); status == sat.Satisfiable {
				t.countUnseen()
			}
		} else if _, status, _ = m.next(ctx); status == sat.Satisfiable {
			err = t.offer(masksName, m.latest)
			m.latest = nil
		}
		if status == sat.Unsatisfiable {
			return true, nil
		}
	}
	return false, err
}

func (t *task) countUnseen() {
	t.result.Count++
	t.meter.solutions.Store(t.result.Count)
	t.satisfied = t.result.Count == t.limit
}

func enumerateMasks(ctx context.Context, t *task) (bool, error) {
	return t.searchMasks(ctx, t.reduced)
}

func (t *task) searchMasks(ctx context.Context, reduced *encode.Reduced) (exhausted bool, err error) {
	outline, err := reduced.Outline(ctx)
	if err != nil {
		return false, err
	}
	m, err := t.newMaskSearch(ctx, outline)
	if err != nil {
		return false, err
	}
	return m.finish(ctx, t)
}

// isVariant reports whether a puzzle has rules at which masks may beat clause learning.
func isVariant(r *encode.Reduced) bool {
	return !r.HousesOnly() && r.HasOutline() && !r.HasConnected()
}

// raceVariant sets masks against clause learning, as neither can be trusted alone.
// Masks goes first, and settles most puzzles sooner than they could be encoded.
func raceVariant(ctx context.Context, t *task) (exhausted bool, err error) {
	outline, err := t.reduced.Outline(ctx)
	if err != nil {
		return false, err
	}
	if outline.Formula.Vars-len(outline.Map.Candidates) > maxMaskHelpers {
		return enumerateCDCL(ctx, t)
	}
	m, err := t.newMaskSearch(ctx, outline)
	if err != nil {
		return false, err
	}
	over := func() bool { return exhausted || t.satisfied || err != nil || ctx.Err() != nil }
	alone, giveUp := context.WithCancel(ctx)
	defer giveUp()
	known, exhausted, err := t.raceFor(alone, nil, lane{{masksName, oneTurn{m, giveUp}}})
	if over() {
		return exhausted, err
	}
	if len(known) == leadSolutions {
		return t.finishOnMasks(ctx, m)
	}
	m.turn = max(1, masksTurn/narrowDivisor)
	if m.Wide() {
		m.turn = masksTurn * wideFactor
	}
	if mostlyLongSums(outline) {
		if m, err = t.restartWithTightSums(ctx, outline, known); err != nil {
			return false, err
		}
	}
	if err := t.encode(ctx); errors.Is(err, sat.ErrTooLarge) {
		return m.finish(ctx, t)
	} else if err != nil {
		return false, err
	}
	// Lookahead is a search that learns nothing too, and the slower on these rules.
	t.options.Without = append(slices.Clip(t.options.Without), "lookahead")
	lanes := lanesOf(t.team(t.formula, max(1, t.racers()-1), nil))
	if t.jobs() == 1 {
		lanes[0] = append(lane{{masksName, m}}, lanes[0]...)
	} else {
		lanes = append(lanes, lane{{masksName, m}})
	}
	known, exhausted, err = t.raceFor(ctx, known, lanes...)
	if over() {
		return exhausted, err
	}
	if 2*m.found >= len(known) {
		return t.finishOnMasks(ctx, m)
	}
	excluded := make([][]sat.Lit, len(known))
	for i, solution := range known {
		excluded[i] = t.decoder.Exclude(solution)
	}
	return t.shareCount(ctx, func() counter { return t.learningCounter(excluded) })
}

// restartWithTightSums adds implied sums to an outline, and returns a new search of it
// that passes over the known solutions.
func (t *task) restartWithTightSums(ctx context.Context, outline *encode.Outline, known []grid.Grid) (*maskSearch, error) {
	outline.Sums = append(outline.Sums, t.reduced.TightSums(ctx)...)
	m, err := t.newMaskSearch(ctx, outline)
	if err != nil {
		return nil, err
	}
	m.turn *= longSumsFactor
	for _, solution := range known {
		m.exclude(solution)
	}
	return m, nil
}

// leadSolutions is how many solutions show which search is to count the rest.
const leadSolutions = 16

// raceFor does as [task.race] until the task has leadSolutions. It is given those
// that the task has, and returns them with the new ones.
func (t *task) raceFor(ctx context.Context, known []grid.Grid, lanes ...lane) (_ []grid.Grid, exhausted bool, err error) {
	exclude := func(solution grid.Grid) {
		for _, l := range lanes {
			for _, r := range l {
				r.exclude(solution)
			}
		}
	}
	for _, solution := range known {
		exclude(solution)
	}
	for !t.satisfied && len(known) < leadSolutions {
		winner := firstToFinish(ctx, lanes)
		if winner.err != nil || winner.status == sat.Unknown {
			return known, false, winner.err
		}
		if winner.status == sat.Unsatisfiable {
			t.result.Engine = winner.engineName
			return known, true, nil
		}
		if err := t.offer(winner.engineName, winner.solution); err != nil {
			return known, false, err
		}
		known = append(known, winner.solution)
		exclude(winner.solution)
	}
	return known, false, nil
}

// finishOnMasks counts the remaining solutions. Jobs that share the count start it afresh.
func (t *task) finishOnMasks(ctx context.Context, m *maskSearch) (exhausted bool, err error) {
	// Cutting takes a formula, which may be too large.
	if !t.sharesCount() || t.encode(ctx) != nil {
		return m.finish(ctx, t)
	}
	t.result.Count = 0
	return t.shareCount(ctx, func() counter { return countOnMasks })
}

func countOnMasks(ctx context.Context, part *task, assume []sat.Lit) (exhausted bool, err error) {
	return part.searchMasks(ctx, part.reduced.Within(part.decoder, assume))
}
