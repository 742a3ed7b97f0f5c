package cube

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// Options adjusts a job.
type Options struct {
	// Shown is the number of variables, from the first, that cubes may be cut on.
	Shown   int
	Without cdcl.Heuristics
	// Proof, if set, receives each clause that is derived or deleted. If all jobs write
	// to one proof, each clause follows by unit propagation from those before it.
	Proof func(clause []sat.Lit, deleted bool)
}

// Job works on the cubes of a tree. One goroutine may use it at a time.
type Job struct {
	tree    *Tree
	index   int
	proof   func(clause []sat.Lit, deleted bool)
	formula *sat.Formula
	look    *lookahead
	odds    *odds
	// consistent says that unit propagation does not refute the formula, and rootTrail
	// is the length of the trail that it leaves.
	consistent bool
	rootTrail  int
	// path has the cubes that the job cut on its way to the current one.
	path []frame
	// examined is the cube that the probes describe.
	examined *node
}

// frame lets a job return to a cube that it has cut.
type frame struct {
	cube   *node
	trail  int
	probes snapshot
}

// NewJob returns the job of that index. All jobs must be given the same formula,
// which must not change.
func (t *Tree) NewJob(index int, formula *sat.Formula, options Options) *Job {
	if options.Proof != nil {
		// What probes learn from each other does not follow by unit propagation.
		options.Without |= cdcl.Chains | cdcl.Symmetry
	}
	look, consistent := newLookahead(formula, options.Shown, options.Without)
	return &Job{
		tree: t, index: index, proof: options.Proof, formula: formula, look: look,
		consistent: consistent, rootTrail: len(look.units.Trail()),
	}
}

// Suits reports whether [Job.Search] can take a formula: it is plain, and each variable
// is shown and lies in an exactly-one group. A cube with no cut is then a model.
func Suits(formula *sat.Formula, shown int) bool {
	if !formula.IsFlat() || shown < formula.Vars {
		return false
	}
	covered := make([]bool, formula.Vars)
	for _, group := range formula.Groups {
		for _, lit := range group.Lits {
			covered[lit.Var()] = covered[lit.Var()] || group.ExactlyOne()
		}
	}
	return !slices.Contains(covered, false)
}

// Add tightens the formula with a clause, which it keeps. A cube that the job then
// refutes is gone for every job.
func (j *Job) Add(clause []sat.Lit) {
	if !j.consistent {
		return
	}
	j.path = j.path[:0]
	j.look.units.Undo(j.rootTrail)
	j.consistent = j.look.units.Add(clause)
	j.rootTrail = len(j.look.units.Trail())
}

// Search refutes and cuts cubes by lookahead, for an amount of work. The formula must
// be one that [Suits]. A model is found again until a clause is added that excludes it.
// seek takes first the cubes that are likeliest to hold a model, at some cost in speed.
// idle says that the job stopped because other jobs hold every cube.
func (j *Job) Search(ctx context.Context, work int64, seek bool) (answer sat.Answer, idle bool) {
	take := j.tree.take
	if seek {
		take = j.tree.takeBest
	}
	for end := j.look.work + work; j.look.work < end && ctx.Err() == nil; {
		cube := take(j.index)
		if cube == nil {
			return j.verdict(answer), true
		}
		c, consistent := j.examine(ctx, cube)
		switch {
		case !consistent:
			answer.Conflicts++
			j.refute(cube)
		case c.lit == noLit:
			j.tree.put(j.index, cube)
			answer.Status, answer.Model = sat.Satisfiable, j.model()
			return answer, false
		case seek:
			j.cut(cube, j.weighed(c))
		default:
			j.cut(cube, c)
		}
	}
	return j.verdict(answer), false
}

// Conquer gives one cube to solve, which searches the formula for a while under those
// assumptions. If that settles nothing and no cube is left to steal, the cube is cut.
func (j *Job) Conquer(ctx context.Context, solve func(assume []sat.Lit) sat.Answer) (answer sat.Answer, idle bool) {
	cube := j.tree.take(j.index)
	if cube == nil {
		return j.verdict(answer), true
	}
	if j.tree.starved() {
		c, consistent := j.examine(ctx, cube)
		if !consistent {
			j.refute(cube)
			return j.verdict(answer), false
		}
		if c.lit != noLit {
			cube = j.keepHalf(cube, c)
		}
	}
	answer = solve(cube.decisions())
	switch {
	case answer.Status != sat.Unsatisfiable:
		j.tree.put(j.index, cube)
	case len(answer.Core) > 0:
		j.refute(cube)
		answer = j.verdict(sat.Answer{Conflicts: answer.Conflicts})
	}
	return answer, false
}

// weighed sets the chance of a cut of the cube that was just examined.
func (j *Job) weighed(c cut) cut {
	if j.odds == nil {
		j.odds = newOdds(j.formula)
	}
	chance, work := j.odds.chance(j.look.units, c.lit)
	c.chance = chance
	j.look.work += work
	return c
}

func (j *Job) verdict(answer sat.Answer) sat.Answer {
	if j.tree.refuted.Load() {
		answer.Status = sat.Unsatisfiable
	}
	return answer
}

func (j *Job) model() sat.Model {
	model := make(sat.Model, j.look.vars)
	for v := range model {
		model[v] = j.look.units.Holds(sat.Var(v).Lit())
	}
	return model
}

// examine looks ahead in a cube, and chooses its cut unless that refutes it.
func (j *Job) examine(ctx context.Context, cube *node) (c cut, consistent bool) {
	if !j.consistent || !j.enter(cube) {
		return c, false
	}
	known := len(cube.implied)
	cube.implied, consistent = j.look.examine(ctx, cube.implied)
	j.prove(cube, cube.implied[known:], false)
	if !consistent {
		return c, false
	}
	j.examined = cube
	return j.look.choose(), true
}

// enter assumes a cube, starting from the nearest one on the path that contains it.
func (j *Job) enter(cube *node) (consistent bool) {
	for len(j.path) > 0 && !cube.descendsFrom(j.path[len(j.path)-1].cube) {
		j.path = j.path[:len(j.path)-1]
	}
	examined := j.examined
	j.examined = nil
	if len(j.path) == 0 {
		j.look.units.Undo(j.rootTrail)
		j.look.stopProbes()
		return j.assume(cube, nil)
	}
	nearest := &j.path[len(j.path)-1]
	j.look.units.Undo(nearest.trail)
	if j.look.without.Has(cdcl.Inheritance) {
		j.look.stopProbes()
	} else if nearest.cube != examined {
		j.look.restore(&nearest.probes)
	}
	return j.assume(cube, nearest.cube)
}

// assume adds what a cube has beyond an ancestor that is assumed already.
func (j *Job) assume(cube, ancestor *node) (consistent bool) {
	if cube == ancestor {
		return true
	}
	if !j.assume(cube.parent, ancestor) || cube.parent != nil && !j.look.units.Assume(cube.decision) {
		return false
	}
	for _, lit := range cube.implied {
		if !j.look.units.Assume(lit) {
			return false
		}
	}
	return true
}

// remember puts the cube that was just examined on the path.
func (j *Job) remember(cube *node) {
	// A frame that was dropped is used again, for the memory of its snapshot.
	j.path = slices.Grow(j.path, 1)[:len(j.path)+1]
	top := &j.path[len(j.path)-1]
	top.cube, top.trail = cube, len(j.look.units.Trail())
	if !j.look.without.Has(cdcl.Inheritance) {
		j.look.save(&top.probes)
	}
}

// cut leaves both halves of a cube to wait, with the more promising to be taken first.
func (j *Job) cut(cube *node, c cut) { j.tree.put(j.index, j.keepHalf(cube, c)) }

// keepHalf cuts a cube, returns the more promising half, and leaves the other to wait.
func (j *Job) keepHalf(cube *node, c cut) *node {
	j.remember(cube)
	holds, fails := cube.halves(c)
	if fails.promise > holds.promise {
		holds, fails = fails, holds
	}
	j.tree.put(j.index, fails)
	return holds
}

// refute records that a cube has no model, and so each above it whose other half has none.
func (j *Job) refute(cube *node) {
	j.tree.addDone(cube.share)
	j.proveRefuted(cube, nil)
	for ; cube.parent != nil; cube = cube.parent {
		if cube.parent.refutedHalves.Add(1) < 2 {
			return
		}
		j.proveRefuted(cube.parent, []sat.Lit{cube.decision, cube.decision.Not()})
	}
	j.tree.refuted.Store(true)
}

// proveRefuted derives that a cube's decisions cannot hold together, and deletes the
// clauses that led there: those of its implied literals, and of its halves if it has any.
func (j *Job) proveRefuted(cube *node, halves []sat.Lit) {
	if j.proof == nil {
		return
	}
	j.proof(sat.Negated(cube.decisions()), false)
	if cube.parent != nil {
		j.prove(cube, slices.Concat(cube.implied, halves), true)
	}
}

// prove derives, or deletes, the clauses that say that a cube implies each literal.
func (j *Job) prove(cube *node, implied []sat.Lit, deleted bool) {
	if j.proof == nil {
		return
	}
	clause := append([]sat.Lit{noLit}, sat.Negated(cube.decisions())...)
	for _, lit := range implied {
		clause[0] = lit
		j.proof(clause, deleted)
	}
}
