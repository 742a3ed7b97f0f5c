package analysis

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// standing is what is known of a candidate.
type standing uint8

const (
	impossible standing = iota
	undecided
	possible
)

// Survey settles every candidate that presolve leaves.
type Survey struct {
	prober    *Prober
	reduced   *encode.Reduced
	puzzle    *grid.Puzzle
	cells     []grid.Cell
	standings []standing
	// Of all the candidates, open are undecided.
	open, all int
	swapper   *kempeSwapper
}

// NewSurvey starts a survey of a puzzle that presolve has not refuted.
func NewSurvey(reduced *encode.Reduced, prober *Prober) *Survey {
	shape := reduced.Puzzle.Shape
	s := &Survey{
		prober: prober, reduced: reduced, puzzle: reduced.Puzzle, cells: shape.AllCells(),
		standings: make([]standing, shape.Height()*shape.Columns*shape.Values), swapper: newKempeSwapper(shape, reduced.Houses),
	}
	for _, cell := range s.cells {
		for value := range reduced.Candidates(cell) {
			*s.at(cell, value) = undecided
			s.all++
		}
	}
	s.open = s.all
	return s
}

func (s *Survey) at(cell grid.Cell, value int) *standing {
	return &s.standings[(cell.Row*s.puzzle.Columns+cell.Column)*s.puzzle.Values+value-1]
}

func (s *Survey) decide(cell grid.Cell, value int, verdict standing) {
	if known := s.at(cell, value); *known == undecided {
		*known = verdict
		s.open--
	}
}

// Complete reports whether every candidate is settled.
func (s *Survey) Complete() bool { return s.open == 0 }

// Search asks one engine about each undecided candidate, so that what it learns
// in ruling out one serves the next. It stops at a question that takes more than a
// budget of conflicts, unless that is 0.
func (s *Survey) Search(ctx context.Context, formula *sat.Formula, decoder *encode.Map, conflicts int64) error {
	engine := s.prober.start(formula, decoder)
	for v, c := range decoder.Candidates {
		if *s.at(c.Cell(), int(c.Value)) != undecided {
			continue
		}
		lit := sat.Var(v).Lit()
		solution, answer, err := engine.ask(ctx, sat.Query{Assume: []sat.Lit{lit}, Conflicts: conflicts}, s.puzzle)
		switch {
		case err != nil || answer.Status == sat.Unknown:
			return err
		case solution != nil:
			s.Witness(ctx, solution)
		default:
			s.decide(c.Cell(), int(c.Value), impossible)
			s.prober.Step("candidates", s.all-s.open, s.all)
			engine.add([]sat.Lit{lit.Not()})
		}
	}
	return nil
}

// Undecided returns the clause that says that some undecided candidate holds.
func (s *Survey) Undecided(decoder *encode.Map) (clause []sat.Lit) {
	for v, c := range decoder.Candidates {
		if *s.at(c.Cell(), int(c.Value)) == undecided {
			clause = append(clause, sat.Var(v).Lit())
		}
	}
	return clause
}

// RuleOut records that no solution holds any of the candidates of a clause.
func (s *Survey) RuleOut(decoder *encode.Map, clause []sat.Lit) {
	for _, lit := range clause {
		c := decoder.Candidates[lit.Var()]
		s.decide(c.Cell(), int(c.Value), impossible)
	}
}

// Witness marks the values of a solution, and of those one Kempe swap away from it.
func (s *Survey) Witness(ctx context.Context, solution grid.Grid) {
	s.mark(solution)
	s.swapper.load(solution)
	allowed := func(cell grid.Cell, value int) bool { return *s.at(cell, value) != impossible }
	for _, cell := range s.cells {
		for value := range s.reduced.Candidates(cell) {
			if *s.at(cell, value) != undecided {
				continue
			}
			if ctx.Err() != nil {
				return
			}
			if swapped := s.swapper.put(cell, value, allowed); swapped != nil && s.puzzle.Verify(swapped) == nil {
				s.mark(swapped)
			}
		}
	}
}

func (s *Survey) mark(solution grid.Grid) {
	s.prober.Step("candidates", s.all-s.open, s.all)
	for _, cell := range s.cells {
		s.decide(cell, solution.At(cell), possible)
	}
}

// Report lists what is known so far.
func (s *Survey) Report() *grid.Candidates {
	candidates := &grid.Candidates{Possible: s.listed(possible)}
	if slices.Contains(s.standings, undecided) {
		candidates.Undecided = s.listed(undecided)
	}
	return candidates
}

func (s *Survey) listed(wanted standing) [][][]int {
	shape := s.puzzle.Shape
	rows := make([][][]int, shape.Height())
	for row := range rows {
		rows[row] = make([][]int, shape.Columns)
		for column := range rows[row] {
			values := []int{}
			for value := 1; value <= shape.Values; value++ {
				if *s.at(grid.Cell{Row: row, Column: column}, value) == wanted {
					values = append(values, value)
				}
			}
			rows[row][column] = values
		}
	}
	return rows
}
