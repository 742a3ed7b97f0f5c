// Package profittest makes formulas with profits, and solves small ones by
// brute force, for the tests of the optimising engines.
package profittest

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/sat"
)

// Table describes a schedule.
type Table struct {
	Periods, Stations int
	// BoxRows is the number of periods in a box, or 0 for no boxes.
	BoxRows    int
	Unbalanced bool
	Profit     func(period, to, from int) int64
}

// Uniform returns profits drawn evenly from 1 to 100.
func Uniform(seed uint64) func(period, to, from int) int64 {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(int, int, int) int64 { return 1 + random.Int64N(100) }
}

// Formula has one variable for each period, destination and origin.
func (t Table) Formula() *sat.Formula {
	n := t.Stations
	f := &sat.Formula{}
	cells, sent := make([][]sat.Lit, t.Periods*n), make([][]sat.Lit, t.Periods*n)
	routes, boxes := make([][]sat.Lit, n*n), make([][]sat.Lit, t.Periods*n)
	for i := range t.Periods * n * n {
		period, to, from := i/n/n, i/n%n, i%n
		lit := f.NewVar().Lit()
		f.Profits = append(f.Profits, sat.Weight{Lit: lit, Amount: t.Profit(period, to, from)})
		cells[period*n+to] = append(cells[period*n+to], lit)
		sent[period*n+from] = append(sent[period*n+from], lit)
		routes[to*n+from] = append(routes[to*n+from], lit)
		if t.BoxRows > 0 {
			box := period/t.BoxRows*t.BoxRows + to/(n/t.BoxRows)
			boxes[box*n+from] = append(boxes[box*n+from], lit)
		}
	}
	add := func(groups [][]sat.Lit, least, most int) {
		for _, lits := range groups {
			f.Groups = append(f.Groups, sat.Group{Lits: lits, Min: least, Max: most})
		}
	}
	add(cells, 1, 1)
	add(sent, 1, 1)
	if !t.Unbalanced {
		add(routes, t.Periods/n, (t.Periods+n-1)/n)
	}
	if t.BoxRows > 0 {
		add(boxes, 1, 1)
	}
	return f
}

// amounts draws from one of the ranges that strain an engine differently:
// ties, everyday and round numbers, and numbers near the limit among small ones.
func amounts(t *rapid.T, count int) *rapid.Generator[int64] {
	huge := int64(1<<52) / int64(count+1)
	return rapid.SampledFrom([]*rapid.Generator[int64]{
		rapid.Int64Range(0, 1),
		rapid.Int64Range(-100, 100),
		rapid.Map(rapid.Int64Range(-9, 9), func(n int64) int64 { return 25 * n }),
		rapid.Int64Range(-huge, huge),
		rapid.Int64Range(huge-5, huge),
		rapid.OneOf(rapid.Int64Range(-9, 9), rapid.SampledFrom([]int64{-huge, huge})),
	}).Draw(t, "range")
}

// Schedule draws a small schedule with a few further groups. It has no clauses
// and no negative literals.
func Schedule(t *rapid.T) *sat.Formula {
	table := rapid.SampledFrom([]Table{
		{Periods: 3, Stations: 3}, {Periods: 2, Stations: 4}, {Periods: 5, Stations: 2},
		{Periods: 4, Stations: 3}, {Periods: 4, Stations: 4, BoxRows: 2}, {Periods: 4, Stations: 4},
		{Periods: 3, Stations: 3, Unbalanced: true},
	}).Draw(t, "table")
	amount := amounts(t, table.Periods*table.Stations*table.Stations)
	table.Profit = func(int, int, int) int64 { return amount.Draw(t, "profit") }
	f := table.Formula()
	for range rapid.IntRange(0, 3).Draw(t, "rules") {
		f.Groups = append(f.Groups, group(t, f.Vars, false))
	}
	return f
}

// Any draws a schedule with clauses, or a formula of no particular shape.
func Any(t *rapid.T) *sat.Formula {
	var f *sat.Formula
	if rapid.Bool().Draw(t, "schedule") {
		f = Schedule(t)
	} else {
		f = &sat.Formula{Vars: rapid.IntRange(1, 9).Draw(t, "vars")}
		amount := amounts(t, f.Vars)
		for _, lit := range literals(t, f.Vars, f.Vars, true) {
			f.Profits = append(f.Profits, sat.Weight{Lit: lit, Amount: amount.Draw(t, "profit")})
		}
		for range rapid.IntRange(0, 4).Draw(t, "groups") {
			f.Groups = append(f.Groups, group(t, f.Vars, rapid.Bool().Draw(t, "signed")))
		}
	}
	f.BaseProfit = rapid.Int64Range(-50, 50).Draw(t, "base")
	for range rapid.IntRange(0, 3).Draw(t, "clauses") {
		f.Clauses = append(f.Clauses, literals(t, f.Vars, 3, true))
	}
	return f
}

func group(t *rapid.T, vars int, signed bool) sat.Group {
	lits := literals(t, vars, 8, signed)
	least := rapid.IntRange(0, (len(lits)+1)/2).Draw(t, "min")
	return sat.Group{Lits: lits, Min: least, Max: least + rapid.IntRange(0, 3).Draw(t, "slack")}
}

func literals(t *rapid.T, vars, most int, signed bool) []sat.Lit {
	var lits []sat.Lit
	for _, v := range rapid.SliceOfNDistinct(rapid.IntRange(0, vars-1), 1, min(most, vars), rapid.ID).Draw(t, "vars") {
		lit := sat.Var(v).Lit()
		if signed && rapid.Bool().Draw(t, "negative") {
			lit = lit.Not()
		}
		lits = append(lits, lit)
	}
	return lits
}

// Models yields every model of f, in one slice that it reuses.
func Models(f *sat.Formula) iter.Seq[sat.Model] {
	groupsOf := make([][]sat.Group, f.Vars)
	for _, group := range f.Groups {
		for _, lit := range group.Lits {
			groupsOf[lit.Var()] = append(groupsOf[lit.Var()], group)
		}
	}
	return func(yield func(sat.Model) bool) {
		model := make(sat.Model, f.Vars)
		var extend func(v int) bool
		extend = func(v int) bool {
			if v == f.Vars {
				return !f.SatisfiedBy(model) || yield(model)
			}
			for _, model[v] = range [2]bool{false, true} {
				if possible(groupsOf[v], model[:v+1]) && !extend(v+1) {
					return false
				}
			}
			return true
		}
		extend(0)
	}
}

// possible reports whether each group can still hold, given the first values.
func possible(groups []sat.Group, first sat.Model) bool {
	for _, group := range groups {
		held, open := 0, 0
		for _, lit := range group.Lits {
			if int(lit.Var()) >= len(first) {
				open++
			} else if first.Holds(lit) {
				held++
			}
		}
		if held > group.Max || held+open < group.Min {
			return false
		}
	}
	return true
}

// Optimum returns the largest profit of any model, or the least int64.
func Optimum(f *sat.Formula) int64 {
	best := int64(math.MinInt64)
	for model := range Models(f) {
		best = max(best, f.Profit(model))
	}
	return best
}

// Record is what an optimising engine has found.
type Record interface {
	Profit() int64
	Best() (model sat.Model, engine string)
	Closed() bool
}

// RequireBest checks that the record has an optimal model, if there is one.
func RequireBest(t require.TestingT, f *sat.Formula, best Record) {
	require.Equal(t, Optimum(f), best.Profit())
	if model, _ := best.Best(); model != nil {
		require.True(t, f.SatisfiedBy(model))
	}
}

// RequireProved checks that the record is also closed.
func RequireProved(t require.TestingT, f *sat.Formula, best Record) {
	RequireBest(t, f, best)
	require.True(t, best.Closed())
}
