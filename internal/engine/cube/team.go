package cube

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

const (
	// CutVariables is the most variables for which cubes pay. Each takes some 200 bytes a job.
	CutVariables = 1 << 16
	// cutClauses is the most clauses likewise, so that a job is ready in a fraction of a second.
	cutClauses = 1 << 19
)

const (
	// A member takes from leastRatio to mostRatio turns on cubes for each turn on the whole formula.
	leastRatio, mostRatio = 0.125, 32
	// While it seeks a first model, it takes at most seekingRatio. Dives and promising cubes
	// are each lucky on different puzzles.
	seekingRatio = 2
	// Once seekingShare of the search is done, the estimates are wrong or there is no model.
	seekingShare = 0.25
	// If the recent turns finished evenPace of the remaining search, cubes get as many turns as
	// clause learning. It is tiny, as the first cubes to be refuted have their shares underestimated.
	evenPace = 1e-5
	// The pace is judged after seekingTurns. Once there is a model, a refutation is the likelier
	// task, and lookahead has provingTurns in all to get deep enough to show progress.
	seekingTurns, provingTurns = 2, 8
	// Clause learning turns to cubes only after turnsApart. In a shorter search, jobs with
	// different seeds that share their clauses are the faster.
	turnsApart = 8
	// An idle member does this part of a turn before it tries to steal again.
	idlePart = 32
)

// Options adjusts a team, or [Cut].
type Options struct {
	// Shown is the number of variables, from the first, that cubes may be cut on.
	Shown   int
	Without cdcl.Heuristics
	// Proof, if set, receives each clause that is derived or deleted. Each follows by unit
	// propagation from those before it. Members call it at the same time.
	Proof func(clause []sat.Lit, deleted bool)
}

// Team searches one formula on several jobs. Each job has a member, which takes turns
// at two searches: clause learning on the whole formula, and work on the team's cubes.
//
// The first finds models, and refutes a formula whose contradiction lies in one corner,
// but jobs repeat each other's work in it. In the second they share the work. There,
// lookahead refutes the cubes if it suits the formula, and otherwise clause learning does.
type Team struct {
	formula *sat.Formula
	options Options
	tree    *Tree
	pool    *cdcl.Pool
	// byLookahead or byLearning says how cubes are refuted. With neither, there are none.
	byLookahead, byLearning bool
}

// NewTeam returns a team for a formula, which must not change.
func NewTeam(formula *sat.Formula, jobs int, options Options) *Team {
	t := &Team{formula: formula, options: options, tree: NewTree(jobs)}
	if jobs > 1 {
		t.pool = &cdcl.Pool{}
	}
	t.byLookahead = LooksAhead(formula, options)
	t.byLearning = !t.byLookahead && !options.Without.Has(cdcl.Cubes) && jobs > 1 &&
		formula.Vars <= CutVariables && len(formula.Clauses) <= cutClauses
	return t
}

// LooksAhead reports whether a team would refute the formula's cubes by lookahead. It
// cannot for a proof, as what probes learn from each other does not follow by unit propagation.
func LooksAhead(formula *sat.Formula, options Options) bool {
	return !options.Without.Has(cdcl.Cubes|cdcl.Lookahead) && options.Proof == nil && suitsLookahead(formula, options.Shown)
}

// Done estimates the share of a refutation that is done, from 0 to 1.
func (t *Team) Done() float64 { return t.tree.Done() }

// Member is a team's search on one job. One goroutine may use it at a time.
type Member struct {
	team   *Team
	index  int
	solver *cdcl.Solver
	// One of searcher and cutter is built for the first turn on cubes, which an easy formula never sees.
	searcher *searcher
	cutter   cutter
	added    [][]sat.Lit
	// turns counts those on the whole formula, and credit those on cubes that are due.
	turns  int
	credit float64
	// progress has the team's share done after each of the member's turns on cubes.
	progress []float64
}

// NewMember returns the member for a job. It may take long, and cannot be stopped.
func (t *Team) NewMember(index int, seed uint64) *Member {
	return &Member{team: t, index: index, solver: cdcl.New(t.formula, cdcl.Options{
		Seed: seed, Pool: t.pool, Proof: t.options.Proof, Without: t.options.Without,
	})}
}

// Add tightens the formula. Every member must be given the clause before its next turn.
func (m *Member) Add(clause []sat.Lit) {
	clause = slices.Clone(clause)
	m.added = append(m.added, clause)
	m.solver.Add(clause)
	if m.searcher != nil {
		m.searcher.clauses = append(m.searcher.clauses, clause)
	}
}

// Turn searches for an amount of work, in the units of [cdcl.Solver.Resume].
func (m *Member) Turn(ctx context.Context, work int64) sat.Answer {
	if m.credit < 1 {
		answer := m.solver.Resume(ctx, work)
		// A turn on cubes restarts the solver, so it waits until the solver has learnt something.
		if answer.Conflicts > 0 || answer.Status != sat.Unknown {
			m.turns++
			m.credit += m.ratio()
		}
		return answer
	}
	answer, idle := m.workOnCubes(ctx, work)
	if idle && answer.Status == sat.Unknown {
		refuted := answer.Conflicts
		answer = m.solver.Resume(ctx, 1+work/idlePart)
		answer.Conflicts += refuted
		return answer
	}
	m.credit--
	m.progress = append(m.progress, m.team.Done())
	return answer
}

// workOnCubes is idle if other members hold every cube.
func (m *Member) workOnCubes(ctx context.Context, work int64) (answer sat.Answer, idle bool) {
	t := m.team
	if !t.byLookahead {
		return m.conquer(ctx, work)
	}
	if m.searcher == nil {
		m.searcher = newSearcher(t.formula, t.options.Without)
		m.searcher.clauses = append(m.searcher.clauses, m.added...)
	}
	return m.searcher.search(ctx, t.tree, m.index, work, m.seeking() && !t.options.Without.Has(cdcl.Promise))
}

// conquer gives one cube to clause learning, after it has cut it if no other is left to steal.
func (m *Member) conquer(ctx context.Context, work int64) (answer sat.Answer, idle bool) {
	tree := m.team.tree
	cube := tree.take(m.index)
	if cube == nil {
		return sat.Answer{Status: tree.status()}, true
	}
	if tree.starved() {
		if m.cutter == nil {
			m.cutter = newCutter(m.team.formula, m.team.options)
		}
		if c, found := m.cutter.cut(ctx, cube); found {
			cube = tree.keepHalf(m.index, cube, c)
		}
	}
	answer = m.solver.ResumeUnder(ctx, cube.decisions(), work)
	switch {
	case answer.Status != sat.Unsatisfiable:
		tree.put(m.index, cube)
	case len(answer.Core) > 0:
		tree.refute(cube, m.prove)
		answer = sat.Answer{Status: tree.status(), Conflicts: answer.Conflicts}
	}
	return answer, false
}

// prove derives that the decisions of a refuted cube cannot hold together.
func (m *Member) prove(cube *node) {
	if proof := m.team.options.Proof; proof != nil {
		proof(sat.Negated(cube.decisions()), false)
	}
}

// seeking reports whether a first model is still to be hoped for. A clause is added only after one.
func (m *Member) seeking() bool { return len(m.added) == 0 && m.team.Done() < seekingShare }

// ratio is the number of turns on cubes that follow one on the whole formula.
func (m *Member) ratio() float64 {
	switch {
	case m.team.byLookahead && m.seeking():
		return min(m.pacedRatio(), seekingRatio)
	case m.team.byLookahead:
		return m.pacedRatio()
	case !m.team.byLearning || m.turns < turnsApart:
		return 0
	case len(m.added) > 0:
		return mostRatio
	case len(m.team.formula.Clauses) > 0 || !m.team.formula.IsFlat():
		return 1
	}
	return 0 // a large grid of houses, on which dives find the first model
}

// pacedRatio is proportional to the share of the remaining search that the latest half of the
// turns finished. On some formulas, lookahead gets nowhere.
func (m *Member) pacedRatio() float64 {
	switch turns := len(m.progress); {
	case turns < provingTurns && len(m.added) > 0:
		return float64(provingTurns - turns)
	case turns < seekingTurns:
		return 1
	}
	before, now := m.progress[len(m.progress)/2-1], m.progress[len(m.progress)-1]
	if now == before {
		return leastRatio
	}
	return min(max((now-before)/(1-before)/evenPace, leastRatio), mostRatio)
}
