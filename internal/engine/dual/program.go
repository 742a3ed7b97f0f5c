// Package dual bounds a formula's profit by the duals of its linear relaxation.
//
// Give each group a price, its dual. A variable's cost is the sum of its
// groups' duals less its profit. Every model then earns one fixed amount, the
// bound, less the costs that it incurs. That holds for any duals whatever, so
// floating point may search for good ones, and only integers draw conclusions.
package dual

import (
	"math/bits"

	"github.com/gridsat/gridsat/sat"
)

const (
	// totalBits limits the scaled profits, added up without their signs. It
	// leaves room above them for duals and costs.
	totalBits = 56
	// maxScaleBits gives a dual that many binary places, which is more than a search gets right.
	maxScaleBits = 20
	// dualSum limits the duals of one variable's groups together, so that no
	// cost reaches 2^60.
	dualSum = 1 << 59
)

// Row says that from Min to Max of its members hold.
type Row struct {
	// ID is the row's index in its program.
	ID       int32
	Min, Max int32
	// The members lie from start to end, the negations among them from split on.
	start, split, end int32
}

// negations counts the members that are negations.
func (r *Row) negations() int32 { return r.end - r.split }

// Limits gives the least and the most that the row's positive variables may add up to,
// less its negated ones.
func (r *Row) Limits() (least, most int32) { return r.Min - r.negations(), r.Max - r.negations() }

// ExactlyOne reports whether the row chooses one of its variables.
func (r *Row) ExactlyOne() bool { return r.Min == 1 && r.Max == 1 && r.split == r.end }

// Rows is a list of rows. A member is a variable v, or Vars+v for its negation.
type Rows struct {
	List    []Row
	members []int32
}

// Members lists the members of one of the rows.
func (r *Rows) Members(row Row) []int32 { return r.members[row.start:row.end] }

// Positive lists the members of a row that are variables.
func (r *Rows) Positive(row Row) []int32 { return r.members[row.start:row.split] }

// Negative lists the members of a row that are negations.
func (r *Rows) Negative(row Row) []int32 { return r.members[row.split:row.end] }

// add makes a row of some literals, in a formula of so many variables.
func (r *Rows) add(vars int, lits []sat.Lit, least, most int) {
	row := Row{
		ID:    int32(len(r.List)),
		Min:   int32(min(max(least, 0), len(lits)+1)),
		Max:   int32(max(min(most, len(lits)), -1)),
		start: int32(len(r.members)),
	}
	for _, lit := range lits {
		if !lit.Negative() {
			r.members = append(r.members, int32(lit.Var()))
		}
	}
	row.split = int32(len(r.members))
	for _, lit := range lits {
		if lit.Negative() {
			r.members = append(r.members, int32(vars)+int32(lit.Var()))
		}
	}
	row.end = int32(len(r.members))
	r.List = append(r.List, row)
}

func (r *Rows) copyFrom(other *Rows) {
	r.List = append(r.List[:0], other.List...)
	r.members = append(r.members[:0], other.members...)
}

// Program is a formula laid out for optimising. Goroutines may share one.
type Program struct {
	Formula *sat.Formula
	// Priced starts with the groups, in order, which get duals. Unpriced has the
	// clauses, which only propagate.
	Priced, Unpriced Rows
	// Scale is the number of units to one of profit. Duals and costs are in
	// these units.
	Scale int64
	// Step divides every difference between two models' profits. It is scaled.
	Step int64

	// A model earns base, plus profit/Scale for each true variable.
	base   int64
	profit []int64
	// lowest adds up the negative entries of profit.
	lowest  int64
	maxDual int64
	// choice says which variables are in a group that allows at most one.
	choice []bool
}

// NewProgram lays out a flat formula whose profits, signs aside, add up to no more
// than 2^55.
func NewProgram(f *sat.Formula) *Program {
	if !f.IsFlat() {
		panic("dual: the formula has constraints that were not flattened")
	}
	return newProgram(f, maxScaleBits)
}

func newProgram(f *sat.Formula, scaleBits int) *Program {
	p := &Program{Formula: f}
	p.scaleProfits(scaleBits)
	size := 0
	for _, group := range f.Groups {
		size += len(group.Lits)
	}
	p.Priced.members = make([]int32, 0, size)
	for _, group := range f.Groups {
		p.Priced.add(f.Vars, group.Lits, group.Min, group.Max)
	}
	for _, clause := range f.Clauses {
		p.Unpriced.add(f.Vars, clause, 1, len(clause))
	}
	p.capVariables()
	return p
}

func (p *Program) scaleProfits(scaleBits int) {
	var total uint64
	for _, weight := range p.Formula.Profits {
		total += uint64(max(weight.Amount, -weight.Amount))
	}
	p.Scale = 1 << max(0, min(scaleBits, totalBits-bits.Len64(total)))
	p.base = p.Formula.BaseProfit
	p.profit = make([]int64, p.Formula.Vars)
	for _, weight := range p.Formula.Profits {
		amount := weight.Amount
		if weight.Lit.Negative() {
			p.base += amount
			amount = -amount
		}
		p.profit[weight.Lit.Var()] = amount * p.Scale
		p.lowest += min(amount, 0) * p.Scale
		p.Step = gcd(p.Step, max(amount, -amount)*p.Scale)
	}
	p.Step = max(p.Step, p.Scale)
}

// gcd returns the greatest common divisor of two numbers that are not negative.
func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// capVariables gives a row of its own to each variable that matters to the
// relaxation and that no row keeps from exceeding 1. It also sets choice and maxDual.
func (p *Program) capVariables() {
	capped := make([]bool, p.Formula.Vars)
	degree := make([]int32, p.Formula.Vars)
	for _, row := range p.Priced.List {
		for _, v := range p.Priced.Positive(row) {
			capped[v] = capped[v] || row.Max <= 1 && row.negations() == 0
			degree[v]++
		}
		for _, member := range p.Priced.Negative(row) {
			degree[int(member)-len(degree)]++
		}
	}
	var most int64
	for v := range capped {
		if !capped[v] && (degree[v] > 0 || p.profit[v] != 0) {
			p.Priced.add(p.Formula.Vars, []sat.Lit{sat.Var(v).Lit()}, 0, 1)
		}
		most = max(most, int64(degree[v]))
	}
	p.choice = capped
	p.maxDual = dualSum / (most + 1)
}

// Profit turns a bound in scaled units into the most that a model can earn.
func (p *Program) Profit(bound int64) int64 {
	excess := (bound%p.Step + p.Step) % p.Step
	return p.base + (bound-excess)/p.Scale
}

// Size counts the members of all rows: about the work of one sweep at the root.
func (p *Program) Size() int { return len(p.Priced.members) + len(p.Unpriced.members) }

// IsChoice reports whether a variable is one of a set of which at most one holds, as a
// candidate is, and slack is not.
func (p *Program) IsChoice(v int32) bool { return p.choice[v] }

// ProfitOf is what a variable earns by being true, in scaled units.
func (p *Program) ProfitOf(v int32) int64 { return p.profit[v] }

// Beating is the least bound, in scaled units, that allows for a model which earns more
// than profit. profit must be what some model earns, or else be less than any does.
func (p *Program) Beating(profit int64) int64 {
	if profit < p.base+p.lowest/p.Scale {
		return p.lowest
	}
	return (profit-p.base)*p.Scale + p.Step
}
