package cdcl

import "github.com/gridsat/gridsat/sat"

// order ranks variables by how often they took part in recent conflicts.
type order struct {
	activity  []float64
	increment float64
	// heap has the most active variable first. place is -1 outside it.
	heap  []sat.Var
	place []int32
	// phase is the literal of each variable that held last.
	phase []sat.Lit
}

const (
	// activityDecay trades a long memory of conflicts against following the latest.
	// On a grid, the same few variables matter throughout.
	activityDecay = 0.998
	activityLimit = 1e100
)

func (s *Solver) initOrder(vars int) {
	s.order = order{
		activity: make([]float64, vars), increment: 1,
		heap: make([]sat.Var, 0, vars), place: make([]int32, vars), phase: make([]sat.Lit, vars),
	}
	const tieBreak = 1e-6
	for v := range sat.Var(vars) {
		s.order.activity[v], s.order.place[v] = tieBreak*s.random.Float64(), -1
		s.order.release(v.Lit().Not())
	}
}

// release makes the variable of a literal that no longer holds available again.
func (o *order) release(lit sat.Lit) {
	v := lit.Var()
	o.phase[v] = lit
	if o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.rise(v, int32(len(o.heap)-1))
	}
}

func (o *order) bump(v sat.Var) {
	o.activity[v] += o.increment
	if at := o.place[v]; at > 0 {
		o.rise(v, at)
	}
}

func (o *order) decay() {
	o.increment /= activityDecay
	if o.increment > activityLimit {
		for v := range o.activity {
			o.activity[v] /= activityLimit
		}
		o.increment /= activityLimit
	}
}

func (o *order) rise(v sat.Var, at int32) {
	for at > 0 {
		parent := o.heap[(at-1)/2]
		if o.activity[parent] >= o.activity[v] {
			break
		}
		o.heap[at], o.place[parent] = parent, at
		at = (at - 1) / 2
	}
	o.heap[at], o.place[v] = v, at
}

func (o *order) dropFirst() {
	last := o.heap[len(o.heap)-1]
	o.place[o.heap[0]] = -1
	o.heap = o.heap[:len(o.heap)-1]
	if len(o.heap) == 0 {
		return
	}
	at, size := int32(0), int32(len(o.heap))
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[last] {
			break
		}
		o.heap[at], o.place[o.heap[child]] = o.heap[child], at
		at = child
	}
	o.heap[at], o.place[last] = last, at
}
