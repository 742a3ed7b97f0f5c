package lookahead

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// narrower has the memory that [Prober.Narrow] takes.
type narrower struct {
	// draft shares the candidates and the matrix of the cover that is being narrowed.
	draft Cover
	// order has the draft's open candidates in their new order, and renamed the reverse.
	order, renamed []candidate
	unordered      []candidate
	grades         []uint8
	gathered       *block
	// turned has, for each of the draft's candidates, its new row.
	turned matrix
}

// Narrow makes into the cover that is left of from, given some values and then some
// literals of its open variables. It reports whether each group still has a member.
//
// The new cover has only the candidates that are still open, as the cost of probing
// grows with the square of their number.
func (p *Prober) Narrow(into, from *Cover, known Values, assume ...sat.Lit) (consistent bool) {
	draft := &p.draft
	draft.vars, draft.matrix = from.vars, from.matrix
	draft.groups = append(draft.groups[:0], from.groups...)
	draft.possible = append(draft.possible[:0], from.possible...)
	draft.held = append(draft.held[:0], from.held...)
	for x := range from.possible.all {
		if !known.Allows(from.vars[x].Lit()) {
			draft.possible.remove(x)
		}
	}
	for _, lit := range assume {
		draft.assume(lit)
	}
	p.charge(len(from.groups) + len(from.matrix.sets)/setSize*setsPerBlock)
	p.start(draft)
	if !p.tidy(draft) || !p.settle(draft) {
		return false
	}
	p.orderByStrength(draft)
	p.renameGroups(into, draft)
	p.renameMatrix(&into.matrix, &draft.matrix)
	into.possible = into.possible.filled(len(p.order))
	into.held = append(into.held[:0], draft.held...)
	return true
}

// orderByStrength lists the open candidates, by a counting sort on how many others each rules out.
func (n *narrower) orderByStrength(c *Cover) {
	var starts [math.MaxUint8 + 2]int
	n.unordered, n.grades = n.unordered[:0], n.grades[:0]
	for x := range c.possible.all {
		if !c.held.has(int(c.vars[x])) {
			grade := math.MaxUint8 - min(c.ruledOutBy(x), math.MaxUint8)
			n.unordered, n.grades = append(n.unordered, candidate(x)), append(n.grades, uint8(grade))
			starts[grade+1]++
		}
	}
	for grade := range starts[1:] {
		starts[grade+1] += starts[grade]
	}
	n.order, n.renamed = resized(n.order, len(n.unordered)), resized(n.renamed, len(c.vars))
	for i, x := range n.unordered {
		place := &starts[n.grades[i]]
		n.order[*place], n.renamed[x] = x, candidate(*place)
		*place++
	}
}

func (c *Cover) ruledOutBy(x int) (count int) {
	for s := range c.possible {
		row, possible := &c.matrix.sets[s*c.matrix.height()+x], &c.possible[s]
		count += bits.OnesCount64(possible[0]&^row[0]) + bits.OnesCount64(possible[1]&^row[1]) +
			bits.OnesCount64(possible[2]&^row[2]) + bits.OnesCount64(possible[3]&^row[3])
	}
	return count
}

func (n *narrower) renameGroups(into, from *Cover) {
	into.vars = resized(into.vars, len(n.order))
	for x, old := range n.order {
		into.vars[x] = from.vars[old]
	}
	into.groups = append(into.groups[:0], from.groups...)
	for group := range into.groups.all {
		for i, old := range group {
			group[i] = n.renamed[old]
		}
	}
}

// renameMatrix picks the rows, transposes, and picks the rows again, which is far
// quicker than picking bits from each row.
func (p *Prober) renameMatrix(into, from *matrix) {
	into.resize(len(p.order))
	p.turned.resize(from.height())
	turned := p.turned.strip(0)
	for s := range into.strips {
		columns := p.order[s*setSize : min((s+1)*setSize, len(p.order))]
		for old := range from.strips {
			gather(p.gathered[:], from.strip(old), columns)
			*p.turned.block(old, 0) = fullBlock
			p.kernels.transposed(p.gathered, p.turned.block(old, 0), p.scratch)
		}
		gather(into.strip(s), turned, p.order)
	}
}

var fullBlock = block(slices.Repeat([]set{fullSet}, setSize))

// gather copies the picked rows, and clears the rest of into.
func gather(into, rows []set, picked []candidate) {
	clear(into[len(picked):])
	for i, x := range picked {
		into[i] = rows[x]
	}
}
