package encode

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Level says how much presolve deduces. The zero Level is Full.
type Level string

// The levels.
const (
	// None leaves every candidate open, and the givens become unit clauses.
	None Level = "none"
	// Singles places naked and hidden singles.
	Singles Level = "singles"
	// Full adds locked candidates and matching, which finds subsets and fish.
	Full Level = "full"
)

// Validate reports a level that does not exist.
func (l Level) Validate() error {
	if !slices.Contains([]Level{"", None, Singles, Full}, l) {
		return fmt.Errorf("%q is not a level of presolve: use none, singles or full", l)
	}
	return nil
}

// Reduced is a puzzle after presolve. It has exactly the puzzle's solutions.
// Goroutines may share it.
type Reduced struct {
	Puzzle *grid.Puzzle
	// Houses has those of the shape, then the statements that are houses.
	Houses []grid.House
	// Refutation is empty unless presolve showed that there is no solution.
	Refutation string
	// RulesOnly is set by [ReduceForProof]. The formula then states the rules, and
	// nothing that is derived from them.
	RulesOnly bool

	// rules is what neither the candidates nor Houses express.
	rules []grid.Rule
	words int
	sets  []uint64
	// fixed has the value of each decided cell. Its set holds that value alone.
	fixed []int
}

// Presolve deduces what it can about a valid puzzle. Its only errors are an
// unknown level and the end of ctx.
func Presolve(ctx context.Context, puzzle *grid.Puzzle, level Level) (*Reduced, error) {
	if err := level.Validate(); err != nil {
		return nil, err
	}
	r := newReduced(puzzle)
	if level == None {
		r.keepGivens()
		return r, nil
	}
	p := newPresolver(r)
	if err := p.run(ctx, level); err != nil {
		return nil, err
	}
	return r, nil
}

func newReduced(puzzle *grid.Puzzle) *Reduced {
	cells := puzzle.Rows * puzzle.Columns
	r := &Reduced{Puzzle: puzzle, Houses: slices.Clip(puzzle.Houses()), words: wordsFor(puzzle.Values), fixed: make([]int, cells)}
	r.sets = make([]uint64, cells*r.words)
	full := fullSet(puzzle.Values)
	for index := range r.cells() {
		copy(r.set(index), full)
	}
	for _, statement := range puzzle.Statements {
		for rule := range expand(puzzle.Shape, statement.Rules) {
			if house, is := asHouse(puzzle.Shape, statement.Text, rule); is {
				r.Houses = append(r.Houses, house)
			} else {
				r.rules = append(r.rules, rule)
			}
		}
	}
	return r
}

func asHouse(shape grid.Shape, name string, rule grid.Rule) (grid.House, bool) {
	if rule.Kind == grid.Distinct {
		return shape.Distinct(name, rule.Cells), true
	}
	return grid.House{Name: name, Cells: rule.Cells, Min: rule.Min, Max: rule.Max}, rule.Kind == grid.Balance
}

// keepGivens turns the givens into rules, for the formula to state.
func (r *Reduced) keepGivens() {
	for _, cell := range r.cells() {
		if value := r.Puzzle.Givens.At(cell); value != 0 {
			r.rules = append(r.rules, grid.Rule{Kind: grid.Allow, Cells: []grid.Cell{cell}, Values: []int{value}})
		}
	}
}

func (r *Reduced) index(cell grid.Cell) int { return cell.Row*r.Puzzle.Columns + cell.Column }

func (r *Reduced) cell(index int) grid.Cell {
	return grid.Cell{Row: index / r.Puzzle.Columns, Column: index % r.Puzzle.Columns}
}

func (r *Reduced) set(index int) valueSet { return r.sets[index*r.words : (index+1)*r.words] }

// cells yields each cell that is not a gap, in reading order, with its index.
func (r *Reduced) cells() iter.Seq2[int, grid.Cell] {
	return func(yield func(int, grid.Cell) bool) {
		for index := range r.fixed {
			if cell := r.cell(index); r.Puzzle.Has(cell) && !yield(index, cell) {
				return
			}
		}
	}
}

// Candidates yields the values that a cell may still hold, in order.
func (r *Reduced) Candidates(cell grid.Cell) iter.Seq[int] { return r.set(r.index(cell)).all() }

// Fixed returns the decided cells. The others are 0.
func (r *Reduced) Fixed() grid.Grid {
	g := grid.NewGrid(r.Puzzle.Rows, r.Puzzle.Columns)
	for row := range g {
		copy(g[row], r.fixed[row*r.Puzzle.Columns:])
	}
	return g
}

// Open counts the candidates of the undecided cells.
func (r *Reduced) Open() int {
	open := 0
	for index, value := range r.fixed {
		if value == 0 {
			open += r.set(index).size()
		}
	}
	return open
}

// HousesOnly reports whether the candidates and Houses say all that the puzzle
// does. An engine that reads nothing else may take it only then.
func (r *Reduced) HousesOnly() bool { return len(r.rules) == 0 }
