package encode

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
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

	// shapeHouses is the number of Houses that are the shape's own.
	shapeHouses int
	// rules is what neither the candidates nor Houses express.
	rules []grid.Rule
	words int
	sets  []uint64
	// fixed has the value of each decided cell. Its set holds that value alone.
	fixed []int
	// tooLarge is set if the rules passed their limit. Houses and rules are then cut short.
	tooLarge error
}

// Presolve deduces what it can about a valid puzzle. Its only errors are an
// unknown level, rules that are too large, and the end of ctx.
func Presolve(ctx context.Context, puzzle *grid.Puzzle, level Level) (*Reduced, error) {
	if err := level.Validate(); err != nil {
		return nil, err
	}
	r := newReduced(puzzle)
	if r.tooLarge != nil {
		return nil, r.tooLarge
	}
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
	cells := puzzle.Height() * puzzle.Columns
	r := &Reduced{Puzzle: puzzle, Houses: slices.Clip(puzzle.Houses()), words: wordsFor(puzzle.Values), fixed: make([]int, cells)}
	r.shapeHouses = len(r.Houses)
	r.sets = make([]uint64, cells*r.words)
	full := fullSet(puzzle.Values)
	for index, cell := range r.cells() {
		if cell.Row < puzzle.Rows {
			copy(r.set(index), full)
		} else {
			copy(r.set(index), fullSet(puzzle.ValuesOf(cell)))
		}
	}
	if puzzle.FoundRegions != 0 {
		r.rules = append(r.rules, grid.Rule{Kind: foundRegions})
	}
	r.tooLarge = r.takeStatements()
	return r
}

// ruleWork is the memory that a rule or a house takes besides its lists, in steps.
const ruleWork = 32

// takeStatements sorts what the statements expand to into Houses and rules. A
// few words can stand for millions of houses, so it charges each to the limit,
// and takes a whole-grid rule only once.
func (r *Reduced) takeStatements() error {
	work, taken := 0, map[grid.Kind]bool{}
	for _, statement := range r.Puzzle.Statements {
		for _, stated := range statement.Rules {
			if stated.Kind.Global() && stated.Cells == nil && stated.Values == nil {
				if taken[stated.Kind] {
					continue
				}
				taken[stated.Kind] = true
			}
			for rule := range expand(r.Puzzle.Shape, stated) {
				work += ruleWork + len(rule.Cells) + len(rule.Others)
				if house, is := asHouse(r.Puzzle.Shape, statement.Text, rule); is {
					r.Houses = append(r.Houses, house)
					work += 2 * r.Puzzle.Values // presolve counts each value twice
				} else {
					r.rules = append(r.rules, rule)
				}
				if work > maxRuleWork {
					return &grid.InputError{Source: statement.Source, Err: sat.ErrTooLarge}
				}
			}
		}
	}
	return nil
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

// cells yields each cell of the grid and then of its layers, with its index.
func (r *Reduced) cells() iter.Seq2[int, grid.Cell] {
	return func(yield func(int, grid.Cell) bool) {
		for index := range r.fixed {
			if cell := r.cell(index); r.Puzzle.Includes(cell) && !yield(index, cell) {
				return
			}
		}
	}
}

// Candidates yields the values that a cell may still hold, in order.
func (r *Reduced) Candidates(cell grid.Cell) iter.Seq[int] { return r.set(r.index(cell)).all() }

// Fixed returns the decided cells. The others are 0.
func (r *Reduced) Fixed() grid.Grid {
	g := r.Puzzle.NewGrid()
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
func (r *Reduced) HousesOnly() bool { return len(r.rules) == 0 && !r.Puzzle.Layered() }

// ShapeOnly is [Reduced.HousesOnly], with no houses but those of the shape.
func (r *Reduced) ShapeOnly() bool { return r.HousesOnly() && len(r.Houses) == r.shapeHouses }

// ReduceForProof reduces a valid puzzle no further than a reader can check by eye: a
// given decides its cell, and a house that has enough givens of a value has no
// other place for it. Nothing follows from that in turn, so an open cell may be
// left with one candidate or none, and Refutation stays empty.
func ReduceForProof(puzzle *grid.Puzzle) *Reduced {
	r := newReduced(puzzle)
	r.RulesOnly = true
	givens := make([]int, puzzle.Values+1)
	for _, house := range r.Houses {
		clear(givens)
		full := setOf(puzzle.Values)
		for _, cell := range house.Cells {
			value := puzzle.Givens.At(cell)
			if givens[value]++; value != 0 && givens[value] >= house.Max {
				full.add(value)
			}
		}
		for _, cell := range house.Cells {
			for i, word := range full {
				r.set(r.index(cell))[i] &^= word
			}
		}
	}
	for index, cell := range r.cells() {
		if value := puzzle.Givens.At(cell); value != 0 {
			clear(r.set(index))
			r.set(index).add(value)
			r.fixed[index] = value
		}
	}
	return r
}

// Within returns a copy that keeps only the candidates that some literals leave. They
// must be literals of the candidates in m, the map of r's formula. Nothing is deduced.
func (r *Reduced) Within(m *Map, lits []sat.Lit) *Reduced {
	part := *r
	part.sets = slices.Clone(r.sets)
	for _, lit := range lits {
		candidate := m.Candidates[lit.Var()]
		set := part.set(part.index(candidate.Cell()))
		for value := range r.Candidates(candidate.Cell()) {
			if named := value == int(candidate.Value); named == lit.Negative() {
				set.remove(value)
			}
		}
	}
	return &part
}
