package dual

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// Value is what a node has decided about a variable.
type Value int8

// The values. Each one's negation is its opposite.
const (
	False Value = -1
	Open  Value = 0
	True  Value = 1
)

// Node is a program with some variables decided, and duals for what is left.
// One goroutine may use it at a time.
type Node struct {
	*Program
	// Duals has an entry for each priced row.
	Duals []int64
	// Cost has each open variable's reduced cost. The bound falls by a positive cost if the
	// variable is true, and by the size of a negative one if it is false. Price sets it.
	Cost []int64
	// Share is each open variable's value in the relaxation. Relax sets it.
	Share []float64
	// OpenVars lists the undecided variables, and Live the priced rows that
	// have any, less their decided members. Propagate sets both.
	OpenVars []int32
	Live     Rows
	// Work counts the members of rows that have been visited: a clock that runs
	// alike on every machine.
	Work int64

	unpriced Rows
	// value is indexed by member, so its second half mirrors the first.
	value []Value
	// earned is the profit of the true variables that have left OpenVars.
	earned int64
	// changed says that a variable was decided since propagation last looked.
	changed bool
	scaling []scaling
}

// NewNode returns the root: nothing is decided, and all duals are 0.
func NewNode(p *Program) *Node {
	vars := p.Formula.Vars
	n := &Node{
		Program: p,
		Duals:   make([]int64, len(p.Priced.List)),
		Cost:    make([]int64, vars),
		Share:   make([]float64, vars),
		value:   make([]Value, 2*vars),
	}
	n.Restore(n.Values())
	return n
}

// Values returns the value of each variable. The slice is the node's own.
func (n *Node) Values() []Value { return n.value[:len(n.Cost)] }

// Value returns what is decided about a member of a row.
func (n *Node) Value(member int32) Value { return n.value[member] }

// Earned is the profit of the true variables, in scaled units. It follows Propagate.
func (n *Node) Earned() int64 { return n.earned }

// Restore makes values the node's decisions. It leaves the duals as they are.
func (n *Node) Restore(values []Value) {
	n.OpenVars = n.OpenVars[:0]
	for v, value := range values {
		n.value[v], n.value[v+len(values)] = value, -value
		n.OpenVars = append(n.OpenVars, int32(v))
	}
	n.Live.copyFrom(&n.Priced)
	n.unpriced.copyFrom(&n.Unpriced)
	n.earned, n.changed = 0, true
}

// Set decides an open variable, or any other member of a row.
func (n *Node) Set(member int32, value Value) {
	opposite := member + int32(len(n.Cost))
	if int(opposite) >= len(n.value) {
		opposite -= int32(len(n.value))
	}
	n.value[member], n.value[opposite] = value, -value
	n.changed = true
}

// Propagate decides what the rows force, and reports false if one cannot hold.
// It must run between a decision and the next use of the rows or the bound.
func (n *Node) Propagate() bool {
	for n.changed {
		n.changed = false
		if !n.narrow(&n.Live, true) || !n.narrow(&n.unpriced, false) {
			return false
		}
	}
	n.OpenVars = slices.DeleteFunc(n.OpenVars, func(v int32) bool {
		if n.value[v] == True {
			n.earned += n.profit[v]
		}
		return n.value[v] != Open
	})
	return true
}

// narrow drops decided members and finished rows in place, so that the work at
// a node shrinks with what is open. Rows that can no longer fail go too, but for a
// priced row of one variable, which may be all that keeps its share from exceeding 1.
func (n *Node) narrow(rows *Rows, priced bool) bool {
	value, members := n.value, rows.members
	n.Work += int64(len(members))
	kept, end := rows.List[:0], int32(0)
	for _, row := range rows.List {
		start, held := end, int32(0)
		for _, member := range members[row.start:row.split] {
			members[end] = member
			v := int32(value[member])
			end += 1 - v&1
			held += (v + 1) >> 1
		}
		split := end
		for _, member := range members[row.split:row.end] {
			members[end] = member
			v := int32(value[member])
			end += 1 - v&1
			held += (v + 1) >> 1
		}
		open := end - start
		row = Row{row.ID, max(row.Min-held, 0), min(row.Max-held, open), start, split, end}
		switch {
		case row.Min > row.Max:
			return false
		case row.Max == 0:
			n.setAll(members[start:end], False)
		case row.Min == open:
			n.setAll(members[start:end], True)
		case row.Min > 0 || row.Max < open || priced && open == 1 && split == end:
			kept = append(kept, row)
			continue
		}
		end = start
	}
	rows.List, rows.members = kept, members[:end]
	return true
}

func (n *Node) setAll(members []int32, value Value) {
	for _, member := range members {
		n.Set(member, value)
	}
}

// FullyPriced reports whether Live says all that is still required.
func (n *Node) FullyPriced() bool { return len(n.unpriced.List) == 0 }

// Model returns the decisions as a model, with open variables false.
func (n *Node) Model() sat.Model {
	model := make(sat.Model, len(n.Cost))
	for v := range model {
		model[v] = n.value[v] == True
	}
	return model
}

// Price works out the costs from the duals, and returns the bound, in scaled
// units, on every model that agrees with the node.
func (n *Node) Price() int64 {
	cost := n.Cost
	for _, v := range n.OpenVars {
		cost[v] = -n.profit[v]
	}
	for i := range n.Live.List {
		row := &n.Live.List[i]
		dual := n.Duals[row.ID]
		for _, v := range n.Live.members[row.start:row.split] {
			cost[v] += dual
		}
		for _, member := range n.Live.members[row.split:row.end] {
			cost[int(member)-len(cost)] -= dual
		}
	}
	return n.bound()
}

// bound needs costs that are up to date.
func (n *Node) bound() int64 {
	var sum wideSum
	sum.add(n.earned, 1)
	for i := range n.Live.List {
		row := &n.Live.List[i]
		least, most := row.Limits()
		if dual := n.Duals[row.ID]; dual > 0 {
			sum.add(dual, most)
		} else {
			sum.add(dual, least)
		}
	}
	for _, v := range n.OpenVars {
		sum.add(max(-n.Cost[v], 0), 1)
	}
	return sum.clamped()
}

// Tighten moves the dual of each exactly-one row until its cheapest member
// costs nothing, and returns the bound, which cannot rise. It follows Price.
func (n *Node) Tighten() int64 {
	for _, row := range n.Live.List {
		if !row.ExactlyOne() {
			continue
		}
		members := n.Live.Members(row)
		least := int64(math.MaxInt64)
		for _, v := range members {
			least = min(least, n.Cost[v])
		}
		shift := n.Move(row, -least)
		for _, v := range members {
			n.Cost[v] += shift
		}
	}
	return n.bound()
}

// FixDearerThan decides the variables whose other value would take more than
// gap off the bound. It needs costs that are up to date.
func (n *Node) FixDearerThan(gap int64) {
	for _, v := range n.OpenVars {
		if cost := n.Cost[v]; cost > gap {
			n.Set(v, False)
		} else if -cost > gap {
			n.Set(v, True)
		}
	}
}

// Move adds as much of shift to a row's dual as is safe, and returns that.
func (n *Node) Move(row Row, shift int64) int64 {
	before := n.Duals[row.ID]
	n.Duals[row.ID] = min(max(before+shift, -n.maxDual), n.maxDual)
	return n.Duals[row.ID] - before
}

// unbounded exceeds every scaled profit by more than any cost, so a bound that
// is clamped to it stays true when a cost is taken off.
const unbounded = 1 << 61

// wideSum adds products exactly: its value is high·2^32 + low. The counts that
// go into one must total less than 2^31.
type wideSum struct{ high, low int64 }

func (s *wideSum) add(amount int64, count int32) {
	s.high += (amount >> 32) * int64(count)
	s.low += (amount & math.MaxUint32) * int64(count)
}

func (s *wideSum) clamped() int64 {
	high := s.high + s.low>>32
	if limit := int64(unbounded >> 32); high >= limit || high < -limit {
		return min(max(high, -limit), limit) << 32
	}
	return high<<32 + s.low&math.MaxUint32
}

// Variable returns the variable of a member of a row.
func (p *Program) Variable(member int32) int32 {
	if vars := int32(p.Formula.Vars); member >= vars {
		return member - vars
	}
	return member
}

// Complete builds a model from the chosen variables and those that the node has made true.
// Any other variable below first is false. One from first on is slack, and is true only if a
// row needs it, which gives it its best value. It returns nil if the result is no model.
func (n *Node) Complete(chosen []int32, first int) sat.Model {
	model := n.Model()
	for _, v := range chosen {
		model[v] = true
	}
	for _, row := range n.Live.List {
		n.meet(model, row, int32(first))
	}
	if !n.Formula.SatisfiedBy(model) {
		return nil
	}
	return model
}

// meet sets just enough of a row's later variables for it to hold.
func (n *Node) meet(model sat.Model, row Row, first int32) {
	var held int32
	for _, member := range n.Live.Members(row) {
		if v := n.Variable(member); model[v] == (v == member) {
			held++
		}
	}
	for _, v := range n.Live.Positive(row) {
		if held < row.Min && v >= first && !model[v] {
			model[v] = true
			held++
		}
	}
	for _, negation := range n.Live.Negative(row) {
		if v := n.Variable(negation); held > row.Max && v >= first && !model[v] {
			model[v] = true
			held--
		}
	}
}
