package encode

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// MaxOpen limits the candidates that become variables. An empty 256x256 has
// this many, and takes several GiB to solve.
const MaxOpen = 1 << 24

// Constants stand in for the candidates that presolve decided. Not maps each
// to the other, and neither reaches a formula.
const (
	always = sat.True
	never  = sat.False
)

// builder adds to a formula, and simplifies the constants away.
type builder struct {
	*Reduced
	formula *sat.Formula
	// firstVar is the variable of each open cell's least candidate.
	firstVar []sat.Var
	// enforced has the literals under which the current rule must hold.
	enforced []sat.Lit
	// equalities has the literals that [builder.same] has defined.
	equalities map[[2]int]sat.Lit
	// sizes and byValue are scratch space for [builder.house].
	sizes   []int
	byValue [][]sat.Lit
	ruleState
}

func (r *Reduced) newBuilder(ctx context.Context) *builder {
	return &builder{
		Reduced:    r,
		formula:    &sat.Formula{},
		firstVar:   make([]sat.Var, len(r.fixed)),
		equalities: map[[2]int]sat.Lit{},
		sizes:      make([]int, r.Puzzle.Values+1),
		byValue:    make([][]sat.Lit, r.Puzzle.Values+1),
		ruleState:  newRuleState(ctx),
	}
}

// Formula is [Reduced.Constraints], flattened to groups and clauses.
func (r *Reduced) Formula(ctx context.Context, switchable ...grid.Statement) (*sat.Formula, *Map, error) {
	flatten := func(ctx context.Context, formula *sat.Formula) (*sat.Formula, error) { return formula.Flatten(ctx) }
	return r.Flattened(ctx, flatten, switchable...)
}

// Flattened is [Reduced.Constraints], passed through a function that flattens the
// constraints which an engine does not take as they are.
func (r *Reduced) Flattened(ctx context.Context, flatten func(context.Context, *sat.Formula) (*sat.Formula, error), switchable ...grid.Statement) (*sat.Formula, *Map, error) {
	formula, m, err := r.Constraints(ctx, switchable...)
	if err == nil {
		formula, err = flatten(ctx, formula)
	}
	if err != nil {
		return nil, nil, r.asInputError(err)
	}
	return formula, m, nil
}

// asInputError makes rules that are too large a fault of the input.
func (r *Reduced) asInputError(err error) error {
	if _, located := errors.AsType[*grid.InputError](err); !located && errors.Is(err, sat.ErrTooLarge) {
		return &grid.InputError{Source: r.Puzzle.Source, Err: fmt.Errorf("%w; more givens would shrink them", err)}
	}
	return err
}

// Constraints builds the x_ijk model over the open candidates. They come first, in
// reading order and then by value; helper variables follow.
//
// Each switchable statement is added on top of the puzzle, and must hold only
// when its literal in [Map.Selectors] does. Presolve has not seen it.
func (r *Reduced) Constraints(ctx context.Context, switchable ...grid.Statement) (*sat.Formula, *Map, error) {
	if r.tooLarge != nil {
		return nil, nil, r.tooLarge
	}
	if open := r.Open(); open > MaxOpen && r.Refutation == "" {
		return nil, nil, &grid.InputError{Source: r.Puzzle.Source, Err: fmt.Errorf("the puzzle has %d open candidates, and the limit is %d", open, MaxOpen)}
	}
	b := r.newBuilder(ctx)
	m := &Map{Fixed: r.Fixed()}
	if r.Refutation != "" {
		b.clause()
		for range switchable {
			m.Selectors = append(m.Selectors, b.newLit())
		}
		return b.formula, m, nil
	}
	m.Candidates = b.declare()
	b.houses()
	if b.encodeAll(slices.Values(r.rules)); b.fault != nil {
		return nil, nil, b.fault
	}
	if err := b.derive(); err != nil {
		return nil, nil, err
	}
	for _, statement := range switchable {
		b.enforced = []sat.Lit{b.newLit()}
		m.Selectors = append(m.Selectors, b.enforced...)
		if b.encodeAll(expand(r.Puzzle.Shape, statement.Rules...)); b.fault != nil {
			return nil, nil, b.fault
		}
	}
	b.enforced = nil
	b.price()
	return b.formula, m, nil
}

// declare numbers the open candidates and gives each open cell its group.
func (b *builder) declare() []Candidate {
	candidates := make([]Candidate, 0, b.Open())
	for index, cell := range b.cells() {
		if b.fixed[index] != 0 {
			continue
		}
		b.firstVar[index] = sat.Var(len(candidates))
		lits := make([]sat.Lit, 0, b.set(index).size())
		for value := range b.set(index).all() {
			candidates = append(candidates, Candidate{int16(cell.Row), int16(cell.Column), int16(value)})
			lits = append(lits, b.newLit())
		}
		b.formula.Groups = append(b.formula.Groups, sat.Group{Lits: lits, Min: 1, Max: 1})
	}
	return candidates
}

// usualCover is how often the houses of a large puzzle cover each cell, with room
// for two diagonals or a schedule's boxes. [MaxOpen] limits that much; houses
// beyond it count towards the limit for rules.
const usualCover = 4

func (b *builder) houses() {
	allowance := usualCover * (b.Open() + len(b.fixed)*(groupWork+1))
	for _, house := range b.Houses {
		work := b.houseWork(house)
		allowed := min(work, allowance)
		if allowance -= allowed; !b.spend(work - allowed) {
			return
		}
		b.house(house)
	}
}

// encodeAll adds rules that [expand] has left. It stops at the first fault.
func (b *builder) encodeAll(rules iter.Seq[grid.Rule]) {
	for rule := range rules {
		encode, known := encodings[rule.Kind]
		if !known {
			b.fault = fmt.Errorf("the rule %q has no encoding", rule.Kind)
		}
		if !b.spend(1 + len(rule.Cells)) {
			return
		}
		encode(b, rule)
	}
}

func (b *builder) newLit() sat.Lit { return b.formula.NewVar().Lit() }

// is returns the literal for "cell holds value". Any value may be asked for.
func (b *builder) is(cell grid.Cell, value int) sat.Lit {
	index := b.index(cell)
	switch set := b.set(index); {
	case value < 1 || value > b.Puzzle.Values || !set.has(value):
		return never
	case b.fixed[index] != 0:
		return always
	default:
		return (b.firstVar[index] + sat.Var(set.below(value))).Lit()
	}
}

// house adds one group for each value.
func (b *builder) house(house grid.House) {
	sizes, places, total := b.sizes, b.byValue, 0
	clear(sizes)
	for _, cell := range house.Cells {
		for value := range b.Candidates(cell) {
			sizes[value]++
			total++
		}
	}
	backing := make([]sat.Lit, total)
	for value, size := range sizes {
		places[value], backing = backing[:0:size], backing[size:]
	}
	for _, cell := range house.Cells {
		for value := range b.Candidates(cell) {
			places[value] = append(places[value], b.is(cell, value))
		}
	}
	for _, lits := range places[1:] {
		b.group(lits, house.Min, house.Max)
	}
}
