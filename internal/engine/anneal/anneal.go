// Package anneal is a local search for large grids with many solutions. It can
// find a solution, and never refute.
//
// It keeps a partial grid with no conflicts. It fills a random hole with a
// random candidate if that evicts at most one other; now and then a kick evicts
// two. The rate of kicks is the temperature, which a thermostat steers.
package anneal

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gridsat/gridsat/sat"
)

// Search looks for models of one formula.
type Search struct {
	cover
	thermostat
	tables *Tables
	// excluded holds the caller's added clauses, which are only tested at the end.
	excluded [][]sat.Lit
	// escapeSize is the number of variables to evict from a solution that is excluded.
	escapeSize int
}

// NewSearch returns a search that starts from an empty grid.
func (t *Tables) NewSearch(seed uint64) *Search {
	groups := len(t.formula.Groups)
	s := &Search{tables: t, escapeSize: 1}
	s.layout, s.proposalTable = t.layout, t.even
	_, s.random = nextRandom(seed)
	s.owners = slices.Repeat([]sat.Var{nobody}, groups)
	s.holes, s.slots = make([]int32, groups+1), make([]int32, groups)
	for id := range int32(groups) {
		s.holes[id+1], s.slots[id] = id, id+1
	}
	if groups > 0 {
		s.thermostat = newThermostat(t.formula.Vars, groups/s.families)
	}
	return s
}

// Add forbids the models that break a clause.
func (s *Search) Add(clause []sat.Lit) { s.excluded = append(s.excluded, slices.Clone(clause)) }

// batch is the proposals between looks at the thermostat and the context.
const batch = 1 << 13

// Run goes on until it has a model, has made about that many proposals, or ctx
// ends. It counts its moves as it goes.
func (s *Search) Run(ctx context.Context, proposals int, moves *atomic.Int64) sat.Answer {
	for done := 0; done < proposals && ctx.Err() == nil; done += batch {
		moves.Add(s.runBatch())
		if s.full() {
			if model := s.model(); s.allowed(model) {
				return sat.Answer{Status: sat.Satisfiable, Model: model}
			}
			s.escape()
		} else if cycleEnded := s.observe(s.missing()); cycleEnded {
			s.proposalTable = s.tables.biasedProposals(ctx) // an easy grid is solved by now, and is spared the cost
		}
	}
	return sat.Answer{}
}

func (s *Search) runBatch() (moves int64) {
	for left := batch; left > 0 && !s.full(); {
		if s.untilKick == 0 {
			s.kick()
			s.untilKick = s.kickInterval()
		}
		stretch := min(left, s.untilKick)
		moves += int64(s.wander(stretch))
		left, s.untilKick = left-stretch, s.untilKick-stretch
	}
	return moves
}

func (s *Search) model() sat.Model {
	model := make(sat.Model, len(s.groupsOf))
	for _, v := range s.owners {
		model[v] = true
	}
	return model
}

func (s *Search) allowed(model sat.Model) bool {
	return !slices.ContainsFunc(s.excluded, func(clause []sat.Lit) bool { return !slices.ContainsFunc(clause, model.Holds) })
}

// escape leaves an excluded solution, further each time.
func (s *Search) escape() {
	s.escapeSize = min(2*s.escapeSize, len(s.owners))
	for range s.escapeSize {
		var draw uint64
		s.random, draw = nextRandom(s.random)
		if v := s.owners[draw%uint64(len(s.owners))]; v != nobody {
			s.evict(v)
		}
	}
}
