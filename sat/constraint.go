package sat

import (
	"cmp"
	"math"
	"slices"
)

// True and False stand for literals whose value is known. They may be used
// anywhere in a [Constraint], but not in a formula's Groups, Clauses or Profits.
// Not maps each to the other.
const (
	True  Lit = -2
	False Lit = -1
)

// Primitive is a [Group], [Sum], [Table], [Automaton] or [Connected].
type Primitive interface {
	// HoldsIn reports whether a model meets the primitive.
	HoldsIn(Model) bool
	// flatten writes groups and clauses that can be met exactly when it holds.
	flatten(*flattener)
}

// Constraint says that a primitive holds whenever all the literals of If do.
type Constraint struct {
	Primitive Primitive
	If        []Lit
}

// HoldsIn reports whether a model meets the constraint.
func (c Constraint) HoldsIn(m Model) bool {
	return m.count(c.If) < len(c.If) || c.Primitive.HoldsIn(m)
}

// Require adds a primitive that must hold whenever all the literals do. It keeps
// the primitive's slices.
func (f *Formula) Require(primitive Primitive, when ...Lit) {
	if slices.Contains(when, False) {
		return
	}
	when = slices.DeleteFunc(slices.Clone(when), func(lit Lit) bool { return lit == True })
	if group, is := primitive.(Group); is && len(when) == 0 {
		f.Groups = append(f.Groups, group.withoutConstants())
		return
	}
	f.Constraints = append(f.Constraints, Constraint{primitive, when})
}

// HoldsIn reports whether a model meets the group.
func (g Group) HoldsIn(m Model) bool {
	held := m.count(g.Lits)
	return g.Min <= held && held <= g.Max
}

func (g Group) withoutConstants() Group {
	if !slices.ContainsFunc(g.Lits, Lit.Constant) {
		return g
	}
	for _, lit := range g.Lits {
		if lit == True {
			g.Min--
			g.Max--
		}
	}
	g.Lits = slices.DeleteFunc(slices.Clone(g.Lits), Lit.Constant)
	return g
}

// Sum returns the sum that says the same as the group.
func (g Group) Sum() Sum {
	sum := Sum{Terms: make([]Term, len(g.Lits)), Min: g.Min, Max: g.Max}
	for i, lit := range g.Lits {
		sum.Terms[i] = Term{Bool(lit), 1}
	}
	return sum
}

// Option is a value that an [Int] has when the literal holds.
type Option struct {
	Lit   Lit
	Value int
}

// Int is a whole number, such as the digit in a cell. Its options are in rising
// order of value. The rest of the formula must make exactly one of them hold,
// whichever constraints are enforced.
type Int []Option

// Bool returns the number that is 1 when the literal holds, and otherwise 0.
func Bool(lit Lit) Int { return Int{{lit.Not(), 0}, {lit, 1}} }

// Constant returns a number that has one value.
func Constant(value int) Int { return Int{{True, value}} }

// Is returns the literal that holds when the number has the value.
func (n Int) Is(value int) Lit {
	if i, found := n.find(value); found {
		return n[i].Lit
	}
	return False
}

func (n Int) find(value int) (index int, found bool) {
	return slices.BinarySearchFunc(n, value, func(o Option, value int) int { return cmp.Compare(o.Value, value) })
}

// valuesOf reports false if a number has no option that holds.
func (m Model) valuesOf(numbers ...Int) ([]int, bool) {
	values := make([]int, len(numbers))
	for i, n := range numbers {
		at := slices.IndexFunc(n, func(o Option) bool { return m.Holds(o.Lit) })
		if at < 0 {
			return nil, false
		}
		values[i] = n[at].Value
	}
	return values, true
}

// Term is a number times a weight.
type Term struct {
	Int    Int
	Weight int
}

// Unbounded is the Max of a sum that is open above. Its negative is the Min of one that is open below.
const Unbounded = math.MaxInt / 4

// Sum says that its terms add up to a total from Min to Max. A number may occur
// in several terms. No total may reach [Unbounded].
type Sum struct {
	Terms    []Term
	Min, Max int
}

// HoldsIn reports whether a model meets the sum.
func (s Sum) HoldsIn(m Model) bool {
	total := 0
	for _, term := range s.Terms {
		value, known := m.valuesOf(term.Int)
		if !known {
			return false
		}
		total += term.Weight * value[0]
	}
	return s.Min <= total && total <= s.Max
}

// Table says that the numbers' values form one of its rows or, if Forbidden is
// set, none of them. A row may have values that its numbers lack, so that many
// tables can share their rows.
type Table struct {
	Ints      []Int
	Rows      [][]int
	Forbidden bool
}

// HoldsIn reports whether a model meets the table.
func (t Table) HoldsIn(m Model) bool {
	values, known := m.valuesOf(t.Ints...)
	listed := slices.ContainsFunc(t.Rows, func(row []int) bool { return slices.Equal(row, values) })
	return known && listed != t.Forbidden
}

// Move leads from one state of an automaton to another, on reading a value.
type Move struct{ From, Value, To int }

// Automaton says that the numbers' values, read in order, can lead from one of
// Starts to one of Accepts. A state may have several moves for one value.
type Automaton struct {
	Ints            []Int
	Starts, Accepts []int
	Moves           []Move
}

// HoldsIn reports whether a model meets the automaton.
func (a Automaton) HoldsIn(m Model) bool {
	values, known := m.valuesOf(a.Ints...)
	reached := map[int]bool{}
	for _, state := range a.Starts {
		reached[state] = true
	}
	for _, value := range values {
		next := map[int]bool{}
		for _, move := range a.Moves {
			if move.Value == value && reached[move.From] {
				next[move.To] = true
			}
		}
		reached = next
	}
	return known && slices.ContainsFunc(a.Accepts, func(state int) bool { return reached[state] })
}

// Connected says that the nodes whose literals hold form one area of a graph, or
// that none holds.
type Connected struct {
	Nodes []Lit
	// Edges join nodes, by their indices, in both directions.
	Edges [][2]int
	// Max is the most nodes that may hold. 0 means any number.
	Max int
}

// Neighbours lists the nodes that share an edge with each node.
func (c Connected) Neighbours() [][]int {
	neighbours := make([][]int, len(c.Nodes))
	for _, edge := range c.Edges {
		neighbours[edge[0]] = append(neighbours[edge[0]], edge[1])
		neighbours[edge[1]] = append(neighbours[edge[1]], edge[0])
	}
	return neighbours
}

// HoldsIn reports whether a model meets the constraint.
func (c Connected) HoldsIn(m Model) bool {
	first := slices.IndexFunc(c.Nodes, m.Holds)
	if first < 0 {
		return true
	}
	neighbours, seen := c.Neighbours(), make([]bool, len(c.Nodes))
	area := []int{first}
	seen[first] = true
	for i := 0; i < len(area); i++ {
		for _, next := range neighbours[area[i]] {
			if !seen[next] && m.Holds(c.Nodes[next]) {
				seen[next] = true
				area = append(area, next)
			}
		}
	}
	return len(area) == m.count(c.Nodes) && (c.Max == 0 || len(area) <= c.Max)
}
