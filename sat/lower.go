package sat

// Encoding names a way to say "at most one" in clauses. The zero Encoding
// chooses by the size of the group.
type Encoding string

// The encodings.
const (
	Pairwise   Encoding = "pairwise"
	Sequential Encoding = "sequential"
)

// pairwiseLimit is the largest group that the default writes pair by pair.
// Pairs propagate fastest, and their number grows with the square.
const pairwiseLimit = 16

// Lowering turns groups into clauses.
type Lowering struct {
	Encoding Encoding
	// NewVar supplies helper variables.
	NewVar func() Var
	// Emit receives each clause. It must copy one that it keeps.
	Emit func(clause []Lit)
}

// Lower emits the whole formula as clauses and returns the number of variables
// that they use. Helper variables follow the formula's own.
func (f *Formula) Lower(encoding Encoding, emit func(clause []Lit)) int {
	extended := Formula{Vars: f.Vars}
	lowering := Lowering{encoding, extended.NewVar, emit}
	for _, group := range f.Groups {
		lowering.Group(group)
	}
	for _, clause := range f.Clauses {
		emit(clause)
	}
	return extended.Vars
}

// Group emits clauses that can be met exactly when the group holds.
func (l Lowering) Group(g Group) {
	if g.Min > min(g.Max, len(g.Lits)) || g.Max < 0 {
		l.Emit(nil)
		return
	}
	if g.Min == 1 {
		l.Emit(g.Lits)
	} else if g.Min > 1 {
		l.atMost(negated(g.Lits), len(g.Lits)-g.Min)
	}
	l.atMost(g.Lits, g.Max)
}

func (l Lowering) clause(lits ...Lit) { l.Emit(lits) }

func (l Lowering) atMost(lits []Lit, most int) {
	switch {
	case most >= len(lits):
	case most == 0:
		for _, lit := range lits {
			l.clause(lit.Not())
		}
	case most == 1 && (l.Encoding == Pairwise || l.Encoding == "" && len(lits) <= pairwiseLimit):
		for i, lit := range lits {
			for _, other := range lits[:i] {
				l.clause(other.Not(), lit.Not())
			}
		}
	default:
		l.counter(lits, most)
	}
}

// counter is Sinz's sequential counter: reached[k] must hold once more than k
// of the literals so far do.
func (l Lowering) counter(lits []Lit, most int) {
	var reached []Lit
	for i, lit := range lits {
		if len(reached) == most {
			l.clause(lit.Not(), reached[most-1].Not())
		}
		if i == len(lits)-1 {
			return
		}
		next := make([]Lit, min(i+1, most))
		for k := range next {
			next[k] = l.NewVar().Lit()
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

func negated(lits []Lit) []Lit {
	result := make([]Lit, len(lits))
	for i, lit := range lits {
		result[i] = lit.Not()
	}
	return result
}
