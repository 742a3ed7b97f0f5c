package gridtext

import (
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A pack holds at most one in packShare of the puzzles before it, so that a short
// collection still spreads over every job, and never more than largestPack.
const (
	packShare   = 8
	largestPack = 512
)

// pack hands over, as one entry, the bare 9x9 lines that follow the one just read.
// It takes only lines that have arrived. The last of them is left to be read as
// usual, since a map or a rule may follow it.
func (r *reader) pack() {
	room := min(r.index/packShare, largestPack)
	if !r.Packed || room < 2 || r.beside.standing != nil || r.beside.mapsLead {
		return
	}
	first := r.source(r.lines.Number + 1)
	puzzles := make([]grid.Digits, 0, room)
	var last [nineCells]byte
	for len(puzzles) < room && r.lines.Ready() {
		line, ok := r.lines.Next()
		if !ok {
			break
		}
		if !bareNine(line, &puzzles[:room][len(puzzles)]) {
			r.lines.Unread(string(line))
			break
		}
		puzzles = puzzles[:len(puzzles)+1]
		last = [nineCells]byte(line)
	}
	if len(puzzles) == 0 {
		return
	}
	r.lines.Unread(string(last[:]))
	puzzles = puzzles[:len(puzzles)-1]
	if len(puzzles) > 0 {
		r.release()
		r.index += len(puzzles)
		r.text.collection.count += len(puzzles)
		r.text.collection.titled += len(puzzles)
		r.deliver(variant.Entry{Pack: &variant.Pack{Source: first, Puzzles: puzzles}}, nil)
	}
}
