// Package sat holds formulas, and the interface of the engines that solve them.
// It knows nothing of grids: package encode turns a puzzle into a [Formula].
package sat

import "slices"

// Var is a variable, counted from 0.
type Var int32

// Lit is a variable or its negation. Literals are small enough to index a
// slice: variable v has 2v and 2v+1.
type Lit int32

// Lit returns the literal that holds when v is true.
func (v Var) Lit() Lit { return Lit(v << 1) }

// Var returns the literal's variable.
func (l Lit) Var() Var { return Var(l >> 1) }

// Not returns the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Negative reports whether the literal holds when its variable is false.
func (l Lit) Negative() bool { return l&1 == 1 }

// Constant reports whether the literal is [True] or [False].
func (l Lit) Constant() bool { return l < 0 }

// Dimacs returns the literal as a signed number, counted from 1.
func (l Lit) Dimacs() int {
	if l.Negative() {
		return -int(l.Var()) - 1
	}
	return int(l.Var()) + 1
}

// FromDimacs is the inverse of [Lit.Dimacs]. n must not be 0.
func FromDimacs(n int) Lit {
	if n < 0 {
		return Var(-n - 1).Lit().Not()
	}
	return Var(n - 1).Lit()
}

// Group says that from Min to Max of its literals hold.
type Group struct {
	Lits     []Lit
	Min, Max int
}

// ExactlyOne reports whether this is the common case, which engines speed up.
func (g Group) ExactlyOne() bool { return g.Min == 1 && g.Max == 1 }

// Weight is an amount that is earned when its literal holds.
type Weight struct {
	Lit    Lit
	Amount int64
}

// Formula is a set of groups, clauses and constraints that must all hold, and a
// profit to maximise. No variable occurs twice in one group or clause, nor twice
// in Profits. An empty clause makes the formula false.
type Formula struct {
	Vars    int
	Groups  []Group
	Clauses [][]Lit
	// Constraints come from [Formula.Require]. Code that reads only groups and
	// clauses must call [Formula.Flatten] first.
	Constraints []Constraint
	// A model earns BaseProfit, plus each of Profits whose literal holds.
	Profits    []Weight
	BaseProfit int64
}

// NewVar adds a variable.
func (f *Formula) NewVar() Var {
	f.Vars++
	return Var(f.Vars - 1)
}

// Clone returns a copy whose lists can be changed without changing f's. The two
// share the literals of each group, clause and constraint.
func (f *Formula) Clone() *Formula {
	clone := *f
	clone.Groups, clone.Clauses = slices.Clone(f.Groups), slices.Clone(f.Clauses)
	clone.Constraints, clone.Profits = slices.Clone(f.Constraints), slices.Clone(f.Profits)
	return &clone
}

// Model gives each variable a value.
type Model []bool

// Holds reports whether the model makes a literal true.
func (m Model) Holds(l Lit) bool {
	if l.Constant() {
		return l == True
	}
	return m[l.Var()] != l.Negative()
}

// SatisfiedBy reports whether the model meets every group, clause and constraint.
func (f *Formula) SatisfiedBy(m Model) bool {
	if len(m) < f.Vars {
		return false
	}
	for _, group := range f.Groups {
		if !group.HoldsIn(m) {
			return false
		}
	}
	for _, clause := range f.Clauses {
		if m.count(clause) == 0 {
			return false
		}
	}
	for _, constraint := range f.Constraints {
		if !constraint.HoldsIn(m) {
			return false
		}
	}
	return true
}

// Profit returns what the model earns.
func (f *Formula) Profit(m Model) int64 {
	profit := f.BaseProfit
	for _, weight := range f.Profits {
		if m.Holds(weight.Lit) {
			profit += weight.Amount
		}
	}
	return profit
}

func (m Model) count(lits []Lit) int {
	held := 0
	for _, lit := range lits {
		if m.Holds(lit) {
			held++
		}
	}
	return held
}

// Negated returns the opposite of each literal.
func Negated(lits []Lit) []Lit {
	result := make([]Lit, len(lits))
	for i, lit := range lits {
		result[i] = lit.Not()
	}
	return result
}
