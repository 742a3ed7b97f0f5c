package encode

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// deduction removes candidates by looking at one house.
type deduction func(p *presolver, h *house)

// ladder has the cheap deductions first. A dearer one runs only when those
// before it have nothing left to do.
var ladder = []deduction{(*presolver).singles, (*presolver).locked, (*presolver).subsets}

type house struct {
	*grid.House
	id int32
	// open lists the indices of the cells that singles has not counted as placed.
	// Those in decided have a value by now.
	open, decided []int32
	// For each value, placed counts the cells that hold it and are no longer listed in
	// open. possible counts those, and the open cells that allow it.
	placed, possible []int32
	// scarce lists the values that have no more possible places than the house needs.
	scarce []int
	// narrowed holds the values that have lost a place since locked last looked.
	narrowed valueSet
	// waiting has a bit for each rung of the ladder whose queue holds the house.
	waiting uint8
}

// permutation reports whether the house holds each value exactly once.
func (h *house) permutation() bool {
	return h.Min == 1 && h.Max == 1 && len(h.Cells) == len(h.placed)-1
}

type presolver struct {
	*Reduced
	houses   []house
	housesOf [][]int32
	// queues has the houses that wait for each rung of the ladder, and round those
	// that are being looked at.
	queues  [][]*house
	round   []*house
	matcher matcher
}

func newPresolver(r *Reduced) *presolver {
	values := r.Puzzle.Values
	p := &presolver{Reduced: r, houses: make([]house, len(r.Houses)), housesOf: make([][]int32, len(r.fixed))}
	const usualHouses = 3
	backing := make([]int32, usualHouses*len(r.fixed))
	for index := range p.housesOf {
		p.housesOf[index] = backing[usualHouses*index : usualHouses*index : usualHouses*(index+1)]
	}
	for id := range p.houses {
		h := house{House: &r.Houses[id], id: int32(id), placed: make([]int32, values+1)}
		h.open = make([]int32, len(h.Cells))
		for i, cell := range h.Cells {
			index := r.index(cell)
			h.open[i] = int32(index)
			p.housesOf[index] = append(p.housesOf[index], h.id)
		}
		p.houses[id] = h
	}
	return p
}

func (p *presolver) run(ctx context.Context, level Level) error {
	p.queues = make([][]*house, len(ladder))
	if level == Singles {
		p.queues = p.queues[:1]
	}
	for id := range p.houses {
		p.wake(&p.houses[id])
	}
	p.absorb()
	for {
		if err := p.deduce(ctx); err != nil || level == Singles {
			return err
		}
		if !p.fish(ctx) {
			p.refuteSums(ctx)
			return ctx.Err()
		}
	}
}

// deduce works until no deduction has a house left to look at.
func (p *presolver) deduce(ctx context.Context) error {
	for p.Refutation == "" {
		rung := slices.IndexFunc(p.queues, func(queue []*house) bool { return len(queue) > 0 })
		if rung < 0 {
			break
		}
		// A whole round of a dear deduction comes before the singles that follow from
		// it. Those would otherwise rescan a huge grid after each house.
		p.round, p.queues[rung] = p.queues[rung], p.round[:0]
		for _, h := range p.round {
			if err := ctx.Err(); err != nil || p.Refutation != "" {
				return err
			}
			h.waiting &^= 1 << rung
			ladder[rung](p, h)
		}
	}
	return nil
}

// absorb moves the givens, and the rules on single cells, into the candidates.
func (p *presolver) absorb() {
	p.takeGivens()
	p.rules = slices.DeleteFunc(p.rules, func(rule grid.Rule) bool {
		if rule.Kind != grid.Allow && rule.Kind != grid.Forbid {
			return false
		}
		listed := setOf(p.Puzzle.Values, rule.Values...)
		for _, cell := range rule.Cells {
			for value := range p.Candidates(cell) {
				if listed.has(value) == (rule.Kind == grid.Forbid) {
					p.remove(p.index(cell), value)
				}
			}
		}
		return true
	})
}

// place decides a cell. The value must be one of its candidates.
func (p *presolver) place(index, value int) {
	for other := range p.set(index).all() {
		if other != value {
			p.remove(index, other)
		}
	}
}

func (p *presolver) remove(index, value int) {
	if !p.set(index).has(value) {
		return
	}
	p.set(index).remove(value)
	p.settle(index)
	for _, id := range p.housesOf[index] {
		h := &p.houses[id]
		h.possible[value]--
		h.noteRoom(value)
		p.wake(h)
	}
}

// settle takes note of a cell that has one candidate left, or none.
func (p *presolver) settle(index int) {
	switch set := p.set(index); set.size() {
	case 0:
		p.refute(fmt.Sprintf("no value is left for %s", p.Puzzle.Name(p.cell(index))))
	case 1:
		p.fixed[index] = set.first()
		for _, id := range p.housesOf[index] {
			p.houses[id].decided = append(p.houses[id].decided, int32(index))
		}
	}
}

func (p *presolver) wake(h *house) {
	for rung := range p.queues {
		if h.waiting&(1<<rung) == 0 {
			h.waiting |= 1 << rung
			p.queues[rung] = append(p.queues[rung], h)
		}
	}
}

func (p *presolver) refute(reason string) {
	if p.Refutation == "" {
		p.Refutation = reason
	}
}
