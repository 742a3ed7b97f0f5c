package format

import (
	"encoding/binary"

	"github.com/gridsat/gridsat/grid"
)

// Pack is a run of classic 9x9 puzzles that stood bare on lines of their own.
// See [ReadOptions.Packed].
type Pack struct {
	// Source is where the first stands.
	Source  grid.Source
	Puzzles []grid.Digits
}

// Unpack returns one puzzle of the entry's Pack, as it would have been read alone.
func (e *Entry) Unpack(i int) Entry {
	source := e.Pack.Source
	source.Line += i
	return Entry{Puzzle: e.Pack.Puzzles[i].Puzzle(source), Index: e.Index + i, boxAssumed: true}
}

// AppendLine adds what the format "line" has for a puzzle with this solution and status.
func AppendLine(text []byte, solution *grid.Digits, status grid.Status) []byte {
	const eightZeros = 0x3030303030303030
	text = append(text, '0'+solution[0])
	for cells := solution[1:]; len(cells) >= 8; cells = cells[8:] {
		text = binary.LittleEndian.AppendUint64(text, binary.LittleEndian.Uint64(cells)+eightZeros)
	}
	if status != grid.Solved {
		text = append(append(text, ' '), status...)
	}
	return append(text, '\n')
}
