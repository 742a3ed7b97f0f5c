// Package masks searches variants depth first, with a bit mask for the candidates
// of each cell. It learns no clauses, so a dead end costs a fraction of a conflict.
// It knows that the cells of a sum differ, and it counts solutions as fast as it
// can reach them.
//
// A search starts narrow, on one node of the tree at a time, which needs little setting up.
// [Search.Widen] lets one that has proved long go on with many nodes at once.
package masks

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Search finds each solution of a puzzle once. One goroutine may use it at a time.
type Search struct {
	state
	// stack has a copy of the domains for each depth. guesses has what leads from each to the next.
	stack   []mask
	guesses []literal
	// dead is set while the deepest level has no solution left.
	dead bool
	// blame has how much each variable had to do with recent dead ends. The next one
	// will share out increment.
	blame     []float32
	increment float32
	// preferred has the values of each variable that are tried first. They come from the seed.
	preferred []mask
	deadEnds  int64

	// wide is set once [Search.Widen] has handed the search over.
	wide *widened
	// found has the keys of the first solutions, up to one more than maxRemembered.
	found map[string]bool
}

// New returns a search. It fails as [sat.Formula.Flatten] does.
func New(ctx context.Context, outline *encode.Outline, seed uint64) (*Search, error) {
	m, err := newModel(ctx, outline)
	if err != nil {
		return nil, err
	}
	s := &Search{stack: append([]mask(nil), m.initial...), blame: make([]float32, len(m.initial)), increment: 1, found: map[string]bool{}}
	s.state = state{model: m, domains: s.stack, pending: make([]uint64, len(m.rules)/64+1)}
	s.resting, s.records = make([]uint64, len(s.pending)), make([]effort, len(m.rules))
	random := rand.New(rand.NewPCG(seed, 0))
	for id, e := range m.rules {
		s.pending.add(id)
		for _, v := range e.scope {
			s.blame[v] += 1 / float32(len(e.scope))
		}
	}
	for v, domain := range m.initial {
		s.blame[v] += random.Float32() / 100
		s.preferred = append(s.preferred, ^upTo(random.IntN(max(domain.most(), 1))))
		s.dead = s.dead || domain == 0
		if domain.single() {
			s.decided = append(s.decided, int32(v))
		}
	}
	return s, nil
}

// Next searches on for an amount of work, and stops at the next solution. It
// answers Unsatisfiable once there is no other.
func (s *Search) Next(work int64) sat.Status {
	next := s.nextNarrow
	if s.wide != nil {
		next = s.nextWide
	}
	status := next(work)
	if status == sat.Satisfiable && len(s.found) <= maxRemembered {
		s.found[s.key()] = true
	}
	return status
}

// nextNarrow does as Next, on one node of the tree at a time.
func (s *Search) nextNarrow(work int64) sat.Status {
	for end := s.work + work; s.work < end; {
		if s.dead && !s.retreat() {
			return sat.Unsatisfiable
		}
		s.work += int64(len(s.domains))
		if s.dead = !s.propagate(); s.dead {
			s.noteDeadEnd()
			continue
		}
		guess, open := s.choose()
		if open {
			s.descend(guess)
			continue
		}
		// Other values of the helper variables would give the same solution again.
		for len(s.guesses) > 0 && int(s.guesses[len(s.guesses)-1].v) > s.cells {
			s.guesses = s.guesses[:len(s.guesses)-1]
		}
		s.dead = true
		return sat.Satisfiable
	}
	return sat.Unknown
}

// Work returns all that the search has done. A unit is a few nanoseconds.
func (s *Search) Work() int64 {
	if s.wide != nil {
		return s.work + s.wide.Work()
	}
	return s.work
}

// DeadEnds counts the guesses that failed.
func (s *Search) DeadEnds() int64 {
	if s.wide != nil {
		return s.deadEnds + s.wide.DeadEnds()
	}
	return s.deadEnds
}

// Solution returns the solution at which Next has just stopped.
func (s *Search) Solution() grid.Grid {
	solution := s.outline.Map.Fixed.Clone()
	for _, c := range s.outline.Map.Candidates {
		solution[c.Row][c.Column] = s.value(s.outline.Index(c.Cell()))
	}
	return solution
}

func (s *Search) value(cell int32) int {
	if s.wide != nil {
		return s.wide.value(cell)
	}
	return s.domains[cell].least()
}

// level returns the domains as they stand after that many guesses.
func (s *Search) level(depth int) []mask {
	size := len(s.initial)
	return s.stack[depth*size : (depth+1)*size]
}

// descend makes a guess, on a copy of the domains.
func (s *Search) descend(guess literal) {
	size := len(s.domains)
	s.guesses = append(s.guesses, guess)
	s.stack = append(s.stack[:len(s.guesses)*size], s.domains...)
	s.domains = s.level(len(s.guesses))
	s.keep(guess.v, guess.values)
}

// retreat takes back the latest guess, and rules it out. It reports whether there was one.
func (s *Search) retreat() bool {
	depth := len(s.guesses) - 1
	if depth < 0 {
		return false
	}
	guess := s.guesses[depth]
	s.guesses, s.domains = s.guesses[:depth], s.level(depth)
	s.keep(guess.v, ^guess.values)
	return true
}

const (
	// growth makes a dead end weigh twice as much as one some 7,000 before it.
	growth = 1.0001
	// blameLimit is the increment at which all blame is scaled down, before it can overflow.
	blameLimit = 1e20
)

// noteDeadEnd shares the blame among the variables of the rule that failed. A house
// is spared, as it mostly suffers for what other rules have done.
func (s *Search) noteDeadEnd() {
	s.deadEnds++
	if s.failed >= 0 && !isHouse(s.rules[s.failed].rule) {
		scope := s.rules[s.failed].scope
		share := s.increment / float32(len(scope))
		for _, v := range scope {
			s.blame[v] += share
		}
	}
	if s.increment *= growth; s.increment > blameLimit {
		for v := range s.blame {
			s.blame[v] /= s.increment
		}
		s.increment = 1
	}
	if s.deadEnds%reviewEvery == 0 {
		s.review()
	}
}

// perValue has 1/size for each size of a domain, and 0 for a variable that is decided.
var perValue = func() (shares [33]float32) {
	for size := 2; size < len(shares); size++ {
		shares[size] = 1 / float32(size)
	}
	return shares
}()

// choose returns a guess at the cell that has the most blame for each of its
// values. Helper variables come only after every cell.
func (s *Search) choose() (guess literal, open bool) {
	const leastBlame = 1e-9 // so that any open variable scores above 0
	best, top := int32(-1), float32(0)
	for _, variables := range [][]int32{s.open, s.helpers} {
		for _, v := range variables {
			if score := (s.blame[v] + leastBlame) * perValue[s.domains[v].size()]; score > top {
				best, top = v, score
			}
		}
		if best >= 0 {
			break
		}
	}
	if best < 0 {
		return guess, false
	}
	values := cmp.Or(s.domains[best]&s.preferred[best], s.domains[best])
	return literal{best, values.lowest()}, true
}
