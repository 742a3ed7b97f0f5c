package sat

import (
	"context"
	"math"
	"slices"
)

const (
	// pairwiseLimit is the largest group that the default writes pair by pair.
	// Pairs propagate fastest, and their number grows with the square: past this
	// size, CaDiCaL is as fast on Commander in a third of the memory.
	pairwiseLimit = 25
	// recursionEnd is the size at which Commander and Product turn to pairs,
	// which are then the fewest clauses.
	recursionEnd = 4
	// squad is the number of literals under one commander, as its authors advise.
	squad = 3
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

// Lowering turns groups into clauses.
type Lowering struct {
	Encoding Encoding
	// NewVar supplies helper variables.
	NewVar func() Var
	// Emit receives each clause. It must copy one that it keeps.
	Emit func(clause []Lit)

	// paired, if set, lists for each literal the pairwise groups that it was in.
	paired  [][]int32
	groupID int32
	scratch []Lit
}

// Lower emits the whole formula as clauses and returns the number of variables
// that they use. Helper variables follow the formula's own. A pair that two
// groups share is emitted once, unless repeatPairs is set. Only ctx can fail it.
func Lower(ctx context.Context, f *Formula, encoding Encoding, repeatPairs bool, emit func(clause []Lit)) (int, error) {
	extended := Formula{Vars: f.Vars}
	lowering := Lowering{Encoding: encoding, NewVar: extended.NewVar, Emit: emit, scratch: make([]Lit, 0, 3)}
	for _, group := range f.Groups {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if lowering.paired == nil && !repeatPairs && forSize(encoding, len(group.Lits)) == Pairwise {
			lowering.paired = make([][]int32, 2*f.Vars)
		}
		lowering.groupID++
		lowering.Group(group)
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
// that stay would take no helpers, so helpers are numbered as [Lower] does.
func LowerCounts(formula *Formula, encoding Encoding) *Formula {
	plain := &Formula{Vars: formula.Vars, Clauses: slices.Clip(formula.Clauses)}
	lowering := Lowering{Encoding: encoding, NewVar: plain.NewVar, Emit: func(clause []Lit) {
		plain.Clauses = append(plain.Clauses, slices.Clone(clause))
	}}
	for _, group := range formula.Groups {
		if group.Max == 1 && group.Min <= 1 && len(group.Lits) >= 2 && !slices.ContainsFunc(group.Lits, Lit.Negative) {
			plain.Groups = append(plain.Groups, group)
		} else {
			lowering.Group(group)
		}
	}
	return plain
}

// Impossible reports whether no assignment meets the group.
func Impossible(g Group) bool { return g.Min > min(g.Max, len(g.Lits)) || g.Max < 0 }

// Group emits clauses that can be met exactly when the group holds.
func (l Lowering) Group(g Group) {
	if Impossible(g) {
		l.Emit(nil)
		return
	}
	if g.Min == 1 {
		l.Emit(g.Lits)
	} else if g.Min > 1 {
		l.atMost(Negated(g.Lits), len(g.Lits)-g.Min)
	}
	l.atMost(g.Lits, g.Max)
}

func (l *Lowering) clause(lits ...Lit) {
	l.scratch = append(l.scratch[:0], lits...)
	l.Emit(l.scratch)
}

func (l *Lowering) atMost(lits []Lit, most int) {
	switch {
	case most >= len(lits):
	case most == 0:
		for _, lit := range lits {
			l.clause(lit.Not())
		}
	case most > 1:
		l.counter(lits, most)
	case l.paired != nil && forSize(l.Encoding, len(lits)) == Pairwise:
		l.newPairs(lits)
	default:
		l.atMostOne(lits, l.Encoding)
	}
}

func (l *Lowering) atMostOne(lits []Lit, encoding Encoding) {
	switch forSize(encoding, len(lits)) {
	case Sequential:
		l.counter(lits, 1)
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
func (l *Lowering) newPairs(lits []Lit) {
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

// commander gives each squad a helper that its members imply, and allows one
// member a squad and one commander.
func (l *Lowering) commander(lits []Lit) {
	var commanders []Lit
	for members := range slices.Chunk(lits, squad) {
		commander := members[0]
		if len(members) > 1 {
			commander = l.NewVar().Lit()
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
func (l *Lowering) product(lits []Lit) {
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	rows, columns := l.newLits((len(lits)+width-1)/width), l.newLits(width)
	for i, lit := range lits {
		l.clause(lit.Not(), rows[i/width])
		l.clause(lit.Not(), columns[i%width])
	}
	l.atMostOne(rows, Product)
	l.atMostOne(columns, Product)
}

func (l *Lowering) newLits(count int) []Lit {
	lits := make([]Lit, count)
	for i := range lits {
		lits[i] = l.NewVar().Lit()
	}
	return lits
}

// counter is Sinz's sequential counter: reached[k] must hold once more than k
// of the literals so far do.
func (l *Lowering) counter(lits []Lit, most int) {
	var reached []Lit
	for i, lit := range lits {
		if len(reached) == most {
			l.clause(lit.Not(), reached[most-1].Not())
		}
		if i == len(lits)-1 {
			return
		}
		next := l.newLits(min(i+1, most))
		for k := range next {
			if k < len(reached) {
				l.clause(reached[k].Not(), next[k])
			}
			if k == 0 {
				l.clause(lit.Not(), next[k])
			} else {
				l.clause(lit.Not(), reached[k-1].Not(), next[k])
			}
		}
		reached = next
	}
}

// Negated returns the opposite of each literal.
func Negated(lits []Lit) []Lit {
	result := make([]Lit, len(lits))
	for i, lit := range lits {
		result[i] = lit.Not()
	}
	return result
}
