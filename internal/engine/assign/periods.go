package assign

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/dual"
)

// none marks a train that has no open variable.
const none = -1

// period is what a node leaves open of one row of the timetable.
type period struct {
	// stations and origins list the open cells by column, and the values that they lack.
	stations, origins []int16
	// receiving and sending have the exactly-one row of each of those.
	receiving, sending []dual.Row
	// trains has a variable, or none, for each open cell and then each value.
	trains []int32
}

func (p *period) size() int { return len(p.stations) }

// Periods is a node as one assignment problem for each period, and the rows that link them.
type Periods struct {
	node       *dual.Node
	candidates []encode.Candidate
	list       []period
	// own says which rows belong to the assignment problems, by ID.
	own      []bool
	matching matching
}

// NewPeriods takes a node that has propagated, and says what its first variables stand
// for. Each row of the grid must hold each of so many values once.
func NewPeriods(node *dual.Node, candidates []encode.Candidate, rows, values int) *Periods {
	ps := &Periods{node: node, candidates: candidates, list: make([]period, rows), own: make([]bool, len(node.Duals))}
	receiving, sending := ps.exactlyOneRows(rows, values)
	toPlace, fromPlace := make([]int, rows*values), make([]int, rows*values)
	for i := range rows * values {
		p := &ps.list[i/values]
		if row := receiving[i]; row.ExactlyOne() {
			toPlace[i], ps.own[row.ID] = len(p.stations), true
			p.stations, p.receiving = append(p.stations, int16(i%values)), append(p.receiving, row)
		}
		if row := sending[i]; row.ExactlyOne() {
			fromPlace[i], ps.own[row.ID] = len(p.origins), true
			p.origins, p.sending = append(p.origins, int16(i%values+1)), append(p.sending, row)
		}
	}
	for i := range ps.list {
		p := &ps.list[i]
		if len(p.origins) != p.size() {
			return nil
		}
		p.trains = filled(p.trains, p.size()*p.size(), none)
	}
	for _, v := range node.OpenVars {
		if int(v) < len(candidates) {
			c := candidates[v]
			p, first := &ps.list[c.Row], int(c.Row)*values
			p.trains[toPlace[first+int(c.Column)]*p.size()+fromPlace[first+int(c.Value)-1]] = v
		}
	}
	return ps
}

// exactlyOneRows finds, for each period, the row of each cell and of each value. A rule
// may make a row of some of the same variables, so the longest counts.
func (ps *Periods) exactlyOneRows(rows, values int) (receiving, sending []dual.Row) {
	receiving, sending = make([]dual.Row, rows*values), make([]dual.Row, rows*values)
	live := &ps.node.Live
	for _, row := range live.List {
		members := live.Members(row)
		if !row.ExactlyOne() || int(members[0]) >= len(ps.candidates) {
			continue
		}
		first, oneCell, oneValue := ps.candidates[members[0]], true, true
		for _, v := range members {
			inPeriod := int(v) < len(ps.candidates) && ps.candidates[v].Row == first.Row
			oneCell = oneCell && inPeriod && ps.candidates[v].Column == first.Column
			oneValue = oneValue && inPeriod && ps.candidates[v].Value == first.Value
		}
		found := &receiving[int(first.Row)*values+int(first.Column)]
		if oneValue {
			found = &sending[int(first.Row)*values+int(first.Value)-1]
		}
		if (oneCell || oneValue) && len(members) > len(live.Members(*found)) {
			*found = row
		}
	}
	return receiving, sending
}

// solve matches a period at the least cost, and reports whether it can be matched.
func (ps *Periods) solve(p *period, cost func(v int32) float64) bool {
	ps.matching.reset(p.size())
	for i, v := range p.trains {
		if v != none {
			ps.matching.cost[i] = cost(v)
		}
	}
	return ps.matching.solve()
}

// Tighten gives the rows of each period the best duals that they can have while the
// linking rows keep theirs. It returns the node's bound, and leaves its costs up to date.
func (ps *Periods) Tighten(ctx context.Context) int64 {
	node := ps.node
	node.Price()
	for i := 0; i < len(ps.list) && ctx.Err() == nil; i++ {
		p := &ps.list[i]
		if !ps.solve(p, func(v int32) float64 { return float64(node.Cost[v]) }) {
			continue
		}
		for place := range p.size() {
			node.Move(p.receiving[place], -int64(math.Round(ps.matching.toPrice[place])))
			node.Move(p.sending[place], -int64(math.Round(ps.matching.fromPrice[place])))
		}
	}
	return node.Price()
}
