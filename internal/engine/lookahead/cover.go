// Package lookahead rules out candidates of an exact cover, and chooses where to cut it.
//
// A probe supposes that one candidate holds, and follows the consequences. If some group
// is then left with no member, the candidate fails. All probes run at once, in a square
// matrix of bits that says which two candidates may still hold together. Row x is what
// the probe of x allows, and, as the matrix is symmetric, also the probes that allow x.
// So a few ANDs and ORs over the rows of a group advance every probe.
//
// What the matrix knows of a cover also holds under more assumptions. A search hands it
// down, and never propagates from the start.
package lookahead

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// MostVariables limits a formula. Time and memory grow with the square of their number,
// and on more, clause learning is the faster.
const MostVariables = 2560

// candidate numbers the open variables of one cover.
type candidate uint16

// Cover is what is left of a formula's groups under some assumptions.
type Cover struct {
	// vars has the variable of each candidate. Those that rule out most come first.
	vars []sat.Var
	// groups has the exactly-one groups that are not settled, with the smallest first.
	groups packed
	matrix matrix
	// possible has the candidates that are not ruled out.
	possible bitset
	// held has the variables that are known to be true.
	held bitset
}

// Suits reports whether a formula's groups make an exact cover: they say "exactly one" or
// "at most one" of some variables, and each variable lies in one of the first kind.
func Suits(formula *sat.Formula) bool {
	if formula.Vars > MostVariables {
		return false
	}
	covered := make([]bool, formula.Vars)
	for _, group := range formula.Groups {
		if group.Max != 1 || group.Min > 1 || len(group.Lits) > MostVariables || slices.ContainsFunc(group.Lits, sat.Lit.Negative) {
			return false
		}
		for _, lit := range group.Lits {
			covered[lit.Var()] = covered[lit.Var()] || group.ExactlyOne()
		}
	}
	return !slices.Contains(covered, false)
}

// NewCover returns the groups and unit clauses of a formula that [Suits]. It is only a
// start for [Prober.Narrow].
func NewCover(formula *sat.Formula) *Cover {
	c := &Cover{vars: make([]sat.Var, formula.Vars), held: bitset(nil).cleared(formula.Vars)}
	for v := range c.vars {
		c.vars[v] = sat.Var(v)
	}
	c.possible = c.possible.filled(formula.Vars)
	c.matrix.fill(formula.Vars)
	for _, group := range formula.Groups {
		members := make([]candidate, len(group.Lits))
		for i, lit := range group.Lits {
			members[i] = candidate(lit.Var())
			for _, earlier := range members[:i] {
				c.matrix.separate(earlier, members[i])
			}
		}
		if group.ExactlyOne() {
			c.groups = c.groups.add(members...)
		}
	}
	for _, clause := range formula.Clauses {
		if len(clause) == 1 {
			c.assume(clause[0])
		}
	}
	return c
}

// assume leaves a literal to be settled. Its variable must be a candidate.
func (c *Cover) assume(lit sat.Lit) {
	switch x := slices.Index(c.vars, lit.Var()); {
	case x < 0:
		panic("lookahead: the assumed variable is not a candidate")
	case lit.Negative():
		c.possible.remove(x)
	default:
		c.groups = c.groups.add(candidate(x))
	}
}

// Solved reports whether every group has its true member.
func (c *Cover) Solved() bool { return len(c.groups) == 0 }

// Open appends the variables that are neither true nor false.
func (c *Cover) Open(vars []sat.Var) []sat.Var {
	for x := range c.possible.all {
		if v := c.vars[x]; !c.held.has(int(v)) {
			vars = append(vars, v)
		}
	}
	return vars
}

// Values is what is known of each variable of a formula. It takes far less memory than a cover.
type Values struct{ possible, held bitset }

// Values returns what the cover knows.
func (c *Cover) Values() Values {
	values := Values{slices.Clone(c.held), slices.Clone(c.held)}
	for x := range c.possible.all {
		values.possible.add(int(c.vars[x]))
	}
	return values
}

// Allows reports whether a literal is true or open. The zero Values allows all.
func (v Values) Allows(lit sat.Lit) bool {
	switch {
	case v.possible == nil:
		return true
	case lit.Negative():
		return !v.held.has(int(lit.Var()))
	}
	return v.possible.has(int(lit.Var()))
}
