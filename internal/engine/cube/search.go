package cube

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/lookahead"
	"github.com/gridsat/gridsat/sat"
)

// searcher refutes and cuts the cubes of an exact cover by lookahead. One goroutine may
// use it at a time.
type searcher struct {
	formula *sat.Formula
	without cdcl.Heuristics
	// clauses has the formula's, and those that were added. They propagate nothing, and
	// only refute a cube in which they are false.
	clauses [][]sat.Lit
	prober  *lookahead.Prober
	odds    *odds
	whole   *lookahead.Cover
	// path has some of the cubes that the searcher cut on its way to the current one.
	path []frame
}

// frame lets the halves of a cube inherit what its probes knew.
type frame struct {
	cube  *node
	cover *lookahead.Cover
}

// Lookahead does not propagate clauses, units aside. So it needs this many variables for each.
const variablesPerClause = 16

// suitsLookahead reports whether a formula is an exact cover of shown variables, and little else.
func suitsLookahead(formula *sat.Formula, shown int) bool {
	clauses := 0
	for _, clause := range formula.Clauses {
		if len(clause) > 1 {
			clauses++
		}
	}
	return formula.IsFlat() && shown == formula.Vars && clauses <= formula.Vars/variablesPerClause && lookahead.Suits(formula)
}

func newSearcher(formula *sat.Formula, without cdcl.Heuristics) *searcher {
	return &searcher{
		formula: formula, without: without, clauses: slices.Clip(formula.Clauses),
		prober: lookahead.NewProber(!without.Has(cdcl.Vectors)), whole: lookahead.NewCover(formula),
	}
}

// search works on a tree's cubes for an amount of work. A model is found again until a
// clause excludes it. seek takes first the cubes that are likeliest to hold a model, at
// some cost in speed. idle says that other jobs hold every cube.
func (s *searcher) search(ctx context.Context, tree *Tree, job int, work int64, seek bool) (answer sat.Answer, idle bool) {
	take := tree.take
	if seek {
		take = tree.takeBest
	}
	for end := s.prober.Work + work; s.prober.Work < end && ctx.Err() == nil; {
		cube := take(job)
		if cube == nil {
			idle = true
			break
		}
		switch cover, values := s.examine(ctx, cube); {
		case cover == nil:
			answer.Conflicts++
			tree.refute(cube, func(*node) {})
		case cover.Solved():
			tree.put(job, cube)
			answer.Status, answer.Model = sat.Satisfiable, s.model(values)
			return answer, false
		default:
			c := s.descend(cube, cover, values)
			if seek {
				c.chance = s.chance(cover, c.lit.Var())
			}
			next := tree.keepHalf(job, cube, c)
			tree.put(job, next)
		}
	}
	answer.Status = tree.status()
	return answer, idle
}

// cut makes a searcher a [cutter].
func (s *searcher) cut(ctx context.Context, cube *node) (c cut, found bool) {
	cover, values := s.examine(ctx, cube)
	if cover == nil || cover.Solved() {
		return c, false
	}
	return s.descend(cube, cover, values), true
}

// examine looks ahead in a cube. The cover is nil if that refutes the cube, and is
// otherwise valid until the next call.
func (s *searcher) examine(ctx context.Context, cube *node) (*lookahead.Cover, lookahead.Values) {
	from := s.inherited(cube)
	// A frame that was dropped is used again, for the memory of its cover.
	s.path = slices.Grow(s.path, 1)
	next := &s.path[:len(s.path)+1][len(s.path)]
	if next.cover == nil {
		next.cover = new(lookahead.Cover)
	}
	var decision []sat.Lit
	if cube.parent != nil {
		decision = []sat.Lit{cube.decision}
	}
	if !s.prober.Narrow(next.cover, from, cube.known, decision...) || !s.prober.Examine(ctx, next.cover) {
		return nil, lookahead.Values{}
	}
	values := next.cover.Values()
	for _, clause := range s.clauses {
		if !slices.ContainsFunc(clause, values.Allows) {
			return nil, lookahead.Values{}
		}
	}
	return next.cover, values
}

// inherited shortens the path to the cubes that contain one, and returns the last one's cover.
func (s *searcher) inherited(cube *node) *lookahead.Cover {
	for ; len(s.path) > 0; s.path = s.path[:len(s.path)-1] {
		if last := s.path[len(s.path)-1]; cube.descendsFrom(last.cube) && !s.without.Has(cdcl.Inheritance) {
			return last.cover
		}
	}
	return s.whole
}

// mostFrames limits the memory of a path. A cube whose parent's frame is gone inherits from
// an earlier one, and repeats some of the parent's work.
const mostFrames = 16

// descend puts the cube that was just examined on the path, and returns its cut.
func (s *searcher) descend(cube *node, cover *lookahead.Cover, values lookahead.Values) cut {
	s.path = append(s.path, frame{cube, cover})
	if len(s.path) == mostFrames {
		// Every second frame stays. They are swapped, so that the others' memory is used again.
		for i := range mostFrames / 2 {
			s.path[i], s.path[2*i+1] = s.path[2*i+1], s.path[i]
		}
		s.path = s.path[:mostFrames/2]
	}
	v, share := s.prober.Choose(cover)
	c := newCut(v.Lit(), share)
	c.known = values
	return c
}

func (s *searcher) chance(cover *lookahead.Cover, v sat.Var) float64 {
	if s.odds == nil {
		s.odds = newOdds(s.formula)
	}
	chance, work := s.odds.chance(cover, v)
	s.prober.Work += work
	return chance
}

func (s *searcher) model(values lookahead.Values) sat.Model {
	model := make(sat.Model, s.formula.Vars)
	for v := range model {
		model[v] = values.Allows(sat.Var(v).Lit())
	}
	return model
}
