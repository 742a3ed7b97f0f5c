package oracle

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/sat"
)

// Primitives names the kinds of primitive that [Constrained] draws.
var Primitives = []string{"group", "sum", "table", "automaton", "connected"}

// Constrained draws a formula of up to 12 variables that has a few constraints
// of the given kinds. Some are enforced by literals, and some hold constants.
func Constrained(kinds ...string) *rapid.Generator[*sat.Formula] {
	return rapid.Custom(func(t *rapid.T) *sat.Formula {
		d := drawing{t: t, formula: &sat.Formula{}}
		for range d.between(1, 3) {
			d.addNumber()
		}
		for d.formula.Vars < 6 || d.formula.Vars < 10 && d.between(0, 1) == 1 {
			d.numbers = append(d.numbers, sat.Bool(d.formula.NewVar().Lit()))
		}
		d.numbers = append(d.numbers, sat.Constant(d.between(0, 2)))
		for range d.between(1, 3) {
			primitive := d.primitive(rapid.SampledFrom(kinds).Draw(t, "kind"))
			d.formula.Require(primitive, d.lits(0, 2)...)
		}
		return d.formula
	})
}

// Fillings returns every assignment that meets a small formula's groups, whether
// or not it meets the rest.
func Fillings(f *sat.Formula) []sat.Model {
	return Models(&sat.Formula{Vars: f.Vars, Groups: f.Groups})
}

// Literals returns the literals that hold in a model.
func Literals(model sat.Model) []sat.Lit {
	lits := make([]sat.Lit, len(model))
	for v, value := range model {
		if lits[v] = sat.Var(v).Lit(); !value {
			lits[v] = lits[v].Not()
		}
	}
	return lits
}

type drawing struct {
	t       *rapid.T
	formula *sat.Formula
	numbers []sat.Int
}

func (d *drawing) between(least, most int) int { return rapid.IntRange(least, most).Draw(d.t, "n") }

func (d *drawing) addNumber() {
	var number sat.Int
	group := sat.Group{Min: 1, Max: 1}
	value := d.between(-2, 0)
	for range d.between(2, 4) {
		lit := d.formula.NewVar().Lit()
		value += d.between(1, 2)
		number = append(number, sat.Option{Lit: lit, Value: value})
		group.Lits = append(group.Lits, lit)
	}
	if d.between(0, 5) == 5 {
		number = append(number, sat.Option{Lit: sat.False, Value: value + 1})
	}
	d.numbers = append(d.numbers, number)
	d.formula.Require(group)
}

// lits draws literals over distinct variables, and now and then a constant.
func (d *drawing) lits(least, most int) []sat.Lit {
	lit := rapid.Map(rapid.IntRange(0, 2*d.formula.Vars+1), func(n int) sat.Lit { return sat.Lit(2*d.formula.Vars - 1 - n) })
	return rapid.SliceOfNDistinct(lit, least, most, sat.Lit.Var).Draw(d.t, "lits")
}

func (d *drawing) ints(least, most int) []sat.Int {
	return rapid.SliceOfN(rapid.SampledFrom(d.numbers), least, most).Draw(d.t, "numbers")
}

func (d *drawing) valueOf(number sat.Int) int { return number[d.between(0, len(number)-1)].Value }

func (d *drawing) primitive(kind string) sat.Primitive {
	switch kind {
	case "group":
		least := d.between(0, 4)
		return sat.Group{Lits: d.lits(0, 8), Min: least, Max: least + d.between(0, 5) - 1}
	case "sum":
		return d.sum()
	case "table":
		return d.table()
	case "automaton":
		return d.automaton()
	}
	return d.connected()
}

// sum has its bounds near a total that can be made.
func (d *drawing) sum() sat.Sum {
	var sum sat.Sum
	total := 0
	for _, number := range d.ints(0, 7) {
		weight := rapid.SampledFrom([]int{1, 1, 1, -1, -1, 2, -3, 0, 10}).Draw(d.t, "weight")
		sum.Terms = append(sum.Terms, sat.Term{Int: number, Weight: weight})
		total += weight * d.valueOf(number)
	}
	margin := rapid.SampledFrom([]int{0, 0, 1, 2, -1, sat.Unbounded})
	sum.Min, sum.Max = total-margin.Draw(d.t, "below"), total+margin.Draw(d.t, "above")
	return sum
}

func (d *drawing) table() sat.Table {
	table := sat.Table{Ints: d.ints(1, 4), Forbidden: d.between(0, 1) == 1}
	for range d.between(0, 10) {
		var row []int
		for _, number := range table.Ints {
			row = append(row, d.valueOf(number)+d.between(0, 9)/9)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (d *drawing) automaton() sat.Automaton {
	const states = 3
	state := rapid.IntRange(0, states-1)
	a := sat.Automaton{
		Ints:    d.ints(0, 4),
		Starts:  rapid.SliceOfN(state, 1, 2).Draw(d.t, "starts"),
		Accepts: rapid.SliceOfN(state, 1, 2).Draw(d.t, "accepts"),
	}
	for _, number := range a.Ints {
		for range d.between(2, 7) {
			a.Moves = append(a.Moves, sat.Move{From: d.between(0, states-1), Value: d.valueOf(number), To: d.between(0, states-1)})
		}
	}
	return a
}

func (d *drawing) connected() sat.Connected {
	c := sat.Connected{Nodes: slices.Concat(d.lits(1, 6), d.lits(0, 2)), Max: d.between(0, 4)}
	for range d.between(0, 9) {
		c.Edges = append(c.Edges, [2]int{d.between(0, len(c.Nodes)-1), d.between(0, len(c.Nodes)-1)})
	}
	return c
}
