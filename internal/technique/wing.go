package technique

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// wing finds a pivot with size candidates, and two of its peers with the candidates
// xz and yz. In an XY-wing the pivot has xy, and in an XYZ-wing xyz. Whichever it
// holds, one of the cells is z, which their common peers then cannot be.
func (b *board) wing(size int) *step {
	var wings []int
	for pivot, marks := range b.marks {
		if marks.size() != size {
			continue
		}
		wings = wings[:0]
		for peer := range b.peers[pivot].all() {
			if b.marks[peer].size() == 2 && (b.marks[peer]|marks).size() == 3 {
				wings = append(wings, peer)
			}
		}
		for i, left := range wings {
			for _, right := range wings[i+1:] {
				if s := b.wingStep(pivot, left, right); s != nil {
					return s
				}
			}
		}
	}
	return nil
}

// wingStep returns nil unless the cells are a wing that removes something.
func (b *board) wingStep(pivot, left, right int) *step {
	xy, xz, yz := b.marks[pivot], b.marks[left], b.marks[right]
	if xz == yz || (xy|xz|yz).size() != 3 {
		return nil
	}
	z, holders := (xz & yz).first(), []int{left, right}
	name, rating := "XY-wing", grid.Rating(42)
	if xy.has(z) {
		name, rating, holders = "XYZ-wing", 44, append(holders, pivot)
	}
	remove := b.seenBy(z, holders...)
	if remove == nil {
		return nil
	}
	return &step{
		technique: name, rating: rating, remove: remove, cells: []int{pivot, left, right},
		reason: func(w *words) string {
			return fmt.Sprintf("%s is %s. If it is %s then %s, and if it is %s then %s. In any case %s is %s.",
				w.cell(pivot), w.anyValue(xy),
				w.anyValue(xz&^bit(z)), w.is(candidate{left, z}), w.anyValue(yz&^bit(z)), w.is(candidate{right, z}),
				w.anyOf(holders...), w.value(z))
		},
	}
}
