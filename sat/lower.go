package sat

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// Encoding names a way to say "at most one" in clauses. The zero Encoding
// chooses by the size of the group. Under each, unit propagation makes the rest
// of a group false as soon as one member is true.
type Encoding string

// The encodings, and what each takes for a group of n.
const (
	// Pairwise takes n(n-1)/2 clauses and no helper variables.
	Pairwise Encoding = "pairwise"
	// Sequential is Sinz's counter: 3n clauses and n helpers.
	Sequential Encoding = "sequential"
	// Commander is Klieber and Kwon's tree: 3n clauses and n/2 helpers.
	Commander Encoding = "commander"
	// Product is Chen's grid: a little over 2n clauses and 2√n helpers.
	Product Encoding = "product"
)

// Validate reports an encoding that does not exist.
func (e Encoding) Validate() error {
	if !slices.Contains([]Encoding{"", Pairwise, Sequential, Commander, Product}, e) {
		return fmt.Errorf("%q is not an encoding: use pairwise, sequential, commander or product", e)
	}
	return nil
}

const (
	// pairwiseLimit is the largest group that the default writes pair by pair.
	// Pairs propagate fastest, and their number grows with the square: past this
	// size, CaDiCaL is as fast on Commander in a third of the memory.
	pairwiseLimit = 25
	// recursionEnd is the size at which Commander and Product turn to pairs,
	// which are then the fewest clauses.
	recursionEnd = 4
	// commanded is the number of literals under one commander, as its authors advise.
	commanded = 3
)

// forSize is the encoding that a group of n literals gets.
func forSize(e Encoding, n int) Encoding {
	switch {
	case e == "" && n <= pairwiseLimit, e != Sequential && n <= recursionEnd:
		return Pairwise
	case e == "":
		return Commander
	}
	return e
}

// lowering turns groups into clauses.
type lowering struct {
	encoding Encoding
	// newVar supplies helper variables.
	newVar func() Var
	// emit receives each clause. It must copy one that it keeps.
	emit func(clause []Lit)

	// paired, if set, lists for each literal the pairwise groups that it was in.
	paired  [][]int32
	groupID int32
	scratch []Lit
}

// Lower emits the whole formula as clauses and returns the number of variables
// that they use. Helper variables follow the formula's own. A pair that two
// groups share is emitted once, unless repeatPairs is set.
// It fails as [Formula.Flatten] does.
func Lower(ctx context.Context, f *Formula, encoding Encoding, repeatPairs bool, emit func(clause []Lit)) (int, error) {
	f, err := f.Flatten(ctx)
	if err != nil {
		return 0, err
	}
	extended := Formula{Vars: f.Vars}
	lowering := lowering{encoding: encoding, newVar: extended.NewVar, emit: emit, scratch: make([]Lit, 0, 3)}
	for _, group := range f.Groups {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if lowering.paired == nil && !repeatPairs && forSize(encoding, len(group.Lits)) == Pairwise {
			lowering.paired = make([][]int32, 2*f.Vars)
		}
		lowering.groupID++
		lowering.group(group)
	}
	for _, clause := range f.Clauses {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		emit(clause)
	}
	return extended.Vars, nil
}

// LowerCounts returns a formula whose groups all have at least two literals, all positive,
// and allow at most one. Any other group becomes clauses. Under [Pairwise] the groups
// that stay would take no helpers, so helpers are numbered as [Lower] does,
// if the formula is flat. Constraints are kept as they are.
func LowerCounts(formula *Formula, encoding Encoding) *Formula {
	lowered := &Formula{Vars: formula.Vars, Clauses: slices.Clip(formula.Clauses), Constraints: slices.Clip(formula.Constraints)}
	lowered.Groups = slices.Grow(lowered.Groups, len(formula.Groups))
	lowering := lowering{encoding: encoding, newVar: lowered.NewVar, emit: func(clause []Lit) {
		lowered.Clauses = append(lowered.Clauses, slices.Clone(clause))
	}}
	for _, group := range formula.Groups {
		if group.Max == 1 && group.Min <= 1 && len(group.Lits) >= 2 && !slices.ContainsFunc(group.Lits, Lit.Negative) {
			lowered.Groups = append(lowered.Groups, group)
		} else {
			lowering.group(group)
		}
	}
	return lowered
}

// impossible reports whether no assignment meets the group.
func impossible(g Group) bool { return g.Min > min(g.Max, len(g.Lits)) || g.Max < 0 }

// group emits clauses that can be met exactly when the group holds.
func (l *lowering) group(g Group) {
	if impossible(g) {
		l.emit(nil)
		return
	}
	if g.Min == 1 {
		l.emit(g.Lits)
	}
	if counted := g.counted(); counted.Min > 0 || counted.Max < len(g.Lits) {
		// CheckSize has the limit for groups.
		counter := flattener{ctx: context.Background(), budget: math.MaxInt, on: True, newVar: l.newVar, emit: l.emit}
		counted.Sum().flatten(&counter)
	}
	if g.Max <= 1 {
		l.atMost(g.Lits, g.Max)
	}
}

// counted is the part of a group that takes a counter: its bounds above one.
func (g Group) counted() Group {
	if g.Min <= 1 {
		g.Min = 0
	}
	if g.Max <= 1 {
		g.Max = len(g.Lits)
	}
	return g
}

func (l *lowering) clause(lits ...Lit) {
	l.scratch = append(l.scratch[:0], lits...)
	l.emit(l.scratch)
}

func (l *lowering) atMost(lits []Lit, most int) {
	switch {
	case most >= len(lits):
	case most == 0:
		for _, lit := range lits {
			l.clause(lit.Not())
		}
	case l.paired != nil && forSize(l.encoding, len(lits)) == Pairwise:
		l.newPairs(lits)
	default:
		l.atMostOne(lits, l.encoding)
	}
}

func (l *lowering) atMostOne(lits []Lit, encoding Encoding) {
	switch forSize(encoding, len(lits)) {
	case Sequential:
		l.sequential(lits)
	case Commander:
		l.commander(lits)
	case Product:
		l.product(lits)
	default:
		for i, lit := range lits {
			for _, other := range lits[:i] {
				l.clause(other.Not(), lit.Not())
			}
		}
	}
}

// newPairs leaves out the pairs that an earlier group has emitted.
func (l *lowering) newPairs(lits []Lit) {
	for i, lit := range lits {
		groups := l.paired[lit]
		for _, other := range lits[:i] {
			if !slices.ContainsFunc(l.paired[other], func(id int32) bool { return slices.Contains(groups, id) }) {
				l.clause(other.Not(), lit.Not())
			}
		}
	}
	for _, lit := range lits {
		l.paired[lit] = append(l.paired[lit], l.groupID)
	}
}

// commander cuts the literals into small sets, each with a helper, its commander, that its
// members imply. It allows one member in each set, and one commander.
func (l *lowering) commander(lits []Lit) {
	var commanders []Lit
	for members := range slices.Chunk(lits, commanded) {
		commander := members[0]
		if len(members) > 1 {
			commander = l.newVar().Lit()
			l.atMostOne(members, Commander)
			for _, member := range members {
				l.clause(member.Not(), commander)
			}
		}
		commanders = append(commanders, commander)
	}
	l.atMostOne(commanders, Commander)
}

// product lays the literals out in a rectangle. Each implies its row and its
// column, and at most one row and one column may hold.
func (l *lowering) product(lits []Lit) {
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := l.newLits((len(lits)+width-1)/width), l.newLits(width)
	for i, lit := range lits {
		l.clause(lit.Not(), rows[i/width])
		l.clause(lit.Not(), columns[i%width])
	}
	l.atMostOne(rows, Product)
	l.atMostOne(columns, Product)
}

func (l *lowering) newLits(count int) []Lit {
	lits := make([]Lit, count)
	for i := range lits {
		lits[i] = l.newVar().Lit()
	}
	return lits
}

// sequential is Sinz's counter: a helper must hold once any of the literals so far does.
func (l *lowering) sequential(lits []Lit) {
	var earlier Lit
	for i, lit := range lits {
		if i > 0 {
			l.clause(lit.Not(), earlier.Not())
		}
		if i == len(lits)-1 {
			return
		}
		next := l.newVar().Lit()
		if i > 0 {
			l.clause(earlier.Not(), next)
		}
		l.clause(lit.Not(), next)
		earlier = next
	}
}

// CheckSize refuses a formula of more than about limit clauses, and says what would fit.
func CheckSize(f *Formula, encoding Encoding, limit int64) error {
	const million = 1_000_000
	size := roughClauses(f, encoding)
	if size <= limit {
		return nil
	}
	advice := "no encoding is small enough"
	if compact := roughClauses(f, Product); compact <= limit {
		advice = fmt.Sprintf("the product encoding takes about %d million", compact/million+1)
	}
	return fmt.Errorf("the formula would have about %d million clauses, and the limit is %d million: %s", size/million, limit/million, advice)
}

// roughClauses estimates what Lower would emit for the groups and clauses, without
// the time that takes. Constraints have [MaxLiterals] for their limit.
func roughClauses(f *Formula, encoding Encoding) int64 {
	total := int64(len(f.Clauses))
	for _, g := range f.Groups {
		total += 1 + g.counted().counterClauses()
		if n := int64(len(g.Lits)); g.Max == 1 {
			switch forSize(encoding, len(g.Lits)) {
			case Pairwise:
				total += n * (n - 1) / 2
			case Product:
				total += n * 5 / 2
			default:
				total += n * 3
			}
		}
	}
	return total
}

// counterClauses estimates the clauses of the tree that counts a group.
func (g Group) counterClauses() int64 {
	n, sides, width := len(g.Lits), 0, len(g.Lits)
	if g.Min > 0 {
		sides, width = sides+1, min(g.Min, n-g.Min)
	}
	if g.Max < n {
		sides, width = sides+1, min(g.Max, n-g.Max)
	}
	if sides == 2 {
		width = min(g.Max, n-g.Min)
	}
	return int64(sides) * int64(n) * int64(max(width, 0)+2)
}
