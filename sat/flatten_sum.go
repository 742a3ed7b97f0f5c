package sat

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
)

// number is a whole number in the order encoding: reaches[i] holds when it is
// values[i] or more. Sums of such numbers propagate their bounds, and what is
// learnt about one value holds for all beyond it.
type number struct {
	values  []int
	reaches []Lit
}

func fixedNumber(value int) number { return number{[]int{value}, []Lit{True}} }

// from is the literal for "values[i] or more", for i up to their count.
func (n number) from(i int) Lit {
	if i == len(n.values) {
		return False
	}
	return n.reaches[i]
}

func (n number) atLeast(value int) Lit {
	i, _ := slices.BinarySearch(n.values, value)
	return n.from(i)
}

// times returns the number multiplied by a weight other than 0.
func (n number) times(weight int) number {
	product := number{make([]int, len(n.values)), slices.Clone(n.reaches)}
	for i, value := range n.values {
		if weight < 0 {
			at := len(n.values) - 1 - i
			product.values[at], product.reaches[at] = weight*value, n.from(i+1).Not()
		} else {
			product.values[i] = weight * value
		}
	}
	return product
}

type orderedInt struct {
	Int
	number
}

// order returns an Int as a number. All sums share it.
func (w *flattener) order(n Int) number {
	if len(n) == 2 {
		return number{[]int{n[0].Value, n[1].Value}, []Lit{True, n[1].Lit}}
	}
	for _, known := range w.ordered[n[0].Lit] {
		if slices.Equal(known.Int, n) {
			return known.number
		}
	}
	var x number
	for i, option := range n {
		x.values = append(x.values, option.Value)
		switch i {
		case 0:
			x.reaches = append(x.reaches, True)
		case 1:
			x.reaches = append(x.reaches, n[0].Lit.Not())
		case len(n) - 1:
			x.reaches = append(x.reaches, option.Lit)
		default:
			x.reaches = append(x.reaches, w.newLit())
		}
	}
	for i, option := range n {
		w.define(x.from(i+1).Not(), x.from(i))
		w.define(option.Lit.Not(), x.from(i))
		w.define(option.Lit.Not(), x.from(i+1).Not())
		w.define(option.Lit, x.from(i).Not(), x.from(i+1))
	}
	w.ordered[n[0].Lit] = append(w.ordered[n[0].Lit], orderedInt{n, x})
	return x
}

// Range returns the least and the most that a term with options can add.
func (t Term) Range() (least, most int) {
	first, last := t.Weight*t.Int[0].Value, t.Weight*t.Int[len(t.Int)-1].Value
	return min(first, last), max(first, last)
}

// Range returns the least and the most that terms with options can add up to.
func (s Sum) Range() (least, most int) {
	for _, term := range s.Terms {
		low, high := term.Range()
		least, most = least+low, most+high
	}
	return least, most
}

// Simplified returns a sum that says the same, in which no literal is a constant
// and every term can vary. If it cannot hold, it has no terms.
func (s Sum) Simplified() Sum {
	never := Sum{Min: 1}
	simple := Sum{Min: max(s.Min, -Unbounded), Max: min(s.Max, Unbounded)}
	for _, term := range s.Terms {
		if slices.ContainsFunc(term.Int, func(o Option) bool { return o.Lit.Constant() }) {
			term.Int = term.Int.withoutConstants()
		}
		if len(term.Int) == 0 {
			return never
		}
		if least, most := term.Range(); least == most {
			simple.Min, simple.Max = simple.Min-least, simple.Max-least
		} else {
			simple.Terms = append(simple.Terms, term)
		}
	}
	least, most := simple.Range()
	simple.Min, simple.Max = max(simple.Min, least), min(simple.Max, most)
	if simple.Min > simple.Max {
		return never
	}
	return simple
}

func (n Int) withoutConstants() Int {
	if at := slices.IndexFunc(n, func(o Option) bool { return o.Lit == True }); at >= 0 {
		return n[at : at+1]
	}
	return slices.DeleteFunc(slices.Clone(n), func(o Option) bool { return o.Lit == False })
}

func (s Sum) negated() Sum {
	negative := Sum{Terms: slices.Clone(s.Terms), Min: -s.Max, Max: -s.Min}
	for i := range negative.Terms {
		negative.Terms[i].Weight *= -1
	}
	return negative
}

// A totalizer may add at most maxTotalizerPairs pairs of values, and at most
// pairsPerLiteral for each literal of its sum. Beyond that a binary adder takes over. It
// propagates far less, but its size does not grow with the weights.
const (
	maxTotalizerPairs = 1 << 18
	pairsPerLiteral   = 256
)

func (s Sum) suitsTotalizer() bool {
	literals := 0
	for _, term := range s.Terms {
		literals += len(term.Int) - 1
	}
	_, pairs := totalizerSize(s)
	return pairs <= float64(min(maxTotalizerPairs, pairsPerLiteral*literals)) || !slices.ContainsFunc(s.Terms, Term.wide)
}

func (s Sum) flatten(w *flattener) {
	s = s.Simplified()
	least, most := s.Range()
	switch {
	case s.Min > s.Max:
		w.require()
	case s.Min == least && s.Max == most:
	case len(s.Terms) == 1:
		for _, option := range s.Terms[0].Int {
			if value := s.Terms[0].Weight * option.Value; value < s.Min || value > s.Max {
				w.require(option.Lit.Not())
			}
		}
	case len(s.Terms) == 2 && s.Min == s.Max:
		x, y := s.Terms[0], s.Terms[1]
		w.relate(x.Int, y.Int, func(i, j int) bool { return x.Weight*x.Int[i].Value+y.Weight*y.Int[j].Value == s.Min })
	case s.Max == most:
		s.negated().flatten(w)
	default:
		// Terms of like weight are added first, as their totals are the fewest.
		slices.SortStableFunc(s.Terms, func(a, b Term) int { return cmp.Compare(max(a.Weight, -a.Weight), max(b.Weight, -b.Weight)) })
		t := totalizer{flattener: w, exact: s.Min > least}
		if !t.exact {
			s.Min = s.Max
		}
		if s.suitsTotalizer() {
			t.require(s)
			return
		}
		w.addInBinary(s)
		if t.exact {
			w.addInBinary(s.negated())
		}
	}
}

// wide reports whether the term does more than count a literal.
func (t Term) wide() bool {
	least, most := t.Range()
	return most-least > 1
}

// totalizer adds terms in a balanced tree, and passes the bounds down to keep each node
// small. Counting k of n literals so takes about nk clauses, for the smaller of k
// and n-k.
type totalizer struct {
	*flattener
	// exact is set if the sum has a lower bound as well as an upper one. If it has
	// not, a node may overstate its total, and all totals below Min count as Min.
	exact bool
}

// halves splits a sum of two terms or more. Each half has the bounds that the
// other leaves it.
func (s Sum) halves() (left, right Sum) {
	left.Terms, right.Terms = s.Terms[:len(s.Terms)/2], s.Terms[len(s.Terms)/2:]
	least, most := right.Range()
	left.Min, left.Max = s.Min-most, s.Max-least
	least, most = left.Range()
	right.Min, right.Max = s.Min-most, s.Max-least
	return left, right
}

// totalizerSize estimates the values of a sum's root, and the pairs of values that its
// tree adds.
func totalizerSize(s Sum) (values, pairs float64) {
	if len(s.Terms) == 1 {
		return float64(len(s.Terms[0].Int)), 0
	}
	left, right := s.halves()
	leftValues, leftPairs := totalizerSize(left)
	rightValues, rightPairs := totalizerSize(right)
	least, most := s.Range()
	width := max(1, min(most, s.Max)-max(least, s.Min)+1)
	return min(float64(width), leftValues*rightValues), leftPairs + rightPairs + leftValues*rightValues
}

func (t totalizer) require(s Sum) {
	left, right := s.halves()
	t.bound(t.total(left), t.total(right), fixedNumber(s.Min), fixedNumber(s.Max))
}

// total returns the sum of the terms. If that is out of bounds, the primitive is
// switched off.
func (t totalizer) total(s Sum) number {
	if len(s.Terms) == 1 {
		return t.order(s.Terms[0].Int).times(s.Terms[0].Weight)
	}
	left, right := s.halves()
	x, y := t.total(left), t.total(right)
	if !t.spend(len(x.values) * len(y.values) / testsPerLiteral) {
		return fixedNumber(0)
	}
	z := number{values: t.totals(x, y, s.Min, s.Max), reaches: []Lit{True}}
	if len(z.values) == 0 {
		t.flattener.require()
		return fixedNumber(0)
	}
	for i := range z.values[1:] {
		z.reaches = append(z.reaches, t.newLit())
		t.define(z.reaches[i+1].Not(), z.reaches[i])
	}
	t.bound(x, y, z, z)
	return z
}

// totals lists in order what two numbers can add up to within bounds.
func (t totalizer) totals(x, y number, low, high int) []int {
	found := map[int]bool{}
	for _, v := range x.values {
		for _, w := range y.values {
			if total := v + w; total <= high && (total >= low || !t.exact) {
				found[max(total, low)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// bound requires low <= x + y <= high.
func (t totalizer) bound(x, y, low, high number) {
	t.noMore(x, y, high)
	if t.exact {
		t.noMore(x.times(-1), y.times(-1), low.times(-1))
	}
}

// noMore requires x + y <= z.
func (t totalizer) noMore(x, y, z number) {
	for i, v := range x.values {
		for j, w := range y.values {
			reached := z.atLeast(v + w)
			if reached == False {
				t.flattener.require(x.from(i).Not(), y.from(j).Not())
				break // larger values of y follow from this one
			}
			t.define(x.from(i).Not(), y.from(j).Not(), reached)
		}
	}
}

// addInBinary requires that a sum is no more than its Max, by Warners's adder.
func (w *flattener) addInBinary(s Sum) {
	least, most := s.Range()
	// columns[i] has the literals that are each worth 2^i.
	columns := make([][]Lit, bits.Len(uint(most-least))+1)
	for _, term := range s.Terms {
		base, _ := term.Range()
		for i := range columns {
			var options []Lit
			for _, option := range term.Int {
				if (term.Weight*option.Value-base)>>i&1 == 1 {
					options = append(options, option.Lit)
				}
			}
			if len(options) > 0 {
				columns[i] = append(columns[i], w.anyOf(options...))
			}
		}
	}
	digits := make([]Lit, len(columns)-1)
	for i := range digits {
		column := columns[i]
		for len(column) > 1 && w.spend(1) {
			taken := min(3, len(column))
			digit, carry := w.addBits(column[:taken])
			column = append(column[taken:], digit)
			columns[i+1] = append(columns[i+1], carry)
		}
		digits[i] = w.anyOf(column...)
	}
	for _, overflow := range columns[len(digits)] {
		w.define(overflow.Not())
	}
	// A digit may exceed the limit's only where a higher one falls short.
	var fallsShort []Lit
	for i, digit := range slices.Backward(digits) {
		if (s.Max-least)>>i&1 == 1 {
			fallsShort = append(fallsShort, digit.Not())
		} else {
			w.require(append(slices.Clip(fallsShort), digit.Not())...)
		}
	}
}

// addBits is a half or a full adder, written out from its truth table. It only forces its
// outputs to hold. One that holds without cause overstates the total, which can do no
// harm under an upper bound, and that saves half of the clauses.
func (w *flattener) addBits(inputs []Lit) (digit, carry Lit) {
	digit, carry = w.newLit(), w.newLit()
	for row := range uint(1) << len(inputs) {
		// Bit i of row says whether input i holds.
		var holding, failing []Lit
		for i, input := range inputs {
			if row>>i&1 == 1 {
				holding = append(holding, input)
			} else {
				failing = append(failing, input)
			}
		}
		if len(holding)%2 == 1 {
			w.define(slices.Concat(Negated(holding), failing, []Lit{digit})...)
		}
		if len(holding) == 2 {
			w.define(append(Negated(holding), carry)...)
		}
	}
	return digit, carry
}
