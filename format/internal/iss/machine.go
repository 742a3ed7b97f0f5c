package iss

import (
	"encoding/base64"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A machine is stored as a stream of bits, highest first:
//
//	2  the layout of the moves
//	4  w - 1, where a state takes w bits
//	4  the number of symbols, less 1
//	w  the number of start states, which come first
//	w  the number of other states that accept, which come next
//	   a bit for each start state, last one first: whether it accepts
//	4  in the layout of lists only, the width of a count of moves
//
// The moves of each state follow. Symbols count the values from 0, and the one
// after the last value stands between two segments of a line.
const (
	// listLayout gives a count of moves, and then a symbol and a target for each.
	listLayout = 0
	// maskLayout gives a bit for each symbol, and then a target for each that is set.
	maskLayout = 1

	layoutBits = 2
	widthBits  = 4
	maxSymbols = 1 << widthBits
)

var errMachine = errors.New("its machine is damaged or cut short")

// bitStream holds bits, each byte's highest first.
type bitStream struct {
	bytes []byte
	// position is the number of bits read or written.
	position int
}

func (s *bitStream) left() int { return 8*len(s.bytes) - s.position }

// read gives zeros past the end, where left turns negative.
func (s *bitStream) read(width int) int {
	value := 0
	for range width {
		value <<= 1
		if s.left() > 0 {
			value |= int(s.bytes[s.position/8]) >> (7 - s.position%8) & 1
		}
		s.position++
	}
	return value
}

func (s *bitStream) write(value, width int) {
	for bit := width - 1; bit >= 0; bit-- {
		if s.left() == 0 {
			s.bytes = append(s.bytes, 0)
		}
		s.bytes[s.position/8] |= byte(value >> bit & 1 << (7 - s.position%8))
		s.position++
	}
}

func bitsFor(number int) int { return bits.Len(uint(number)) }

// decodeMachine reads a machine for a puzzle that has so many values.
func decodeMachine(text string, values int) (*grid.Machine, error) {
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, errMachine
	}
	machine, in := &grid.Machine{}, &bitStream{bytes: data}
	if text == "" {
		return machine, nil
	}
	layout := in.read(layoutBits)
	stateBits := in.read(widthBits) + 1
	symbols := in.read(widthBits) + 1
	starts := in.read(stateBits)
	accepting := in.read(stateBits)
	for state := starts - 1; state >= 0; state-- {
		machine.Start = append(machine.Start, state)
		if in.read(1) == 1 {
			machine.Accept = append(machine.Accept, state)
		}
	}
	for i := range accepting {
		machine.Accept = append(machine.Accept, starts+i)
	}
	slices.Sort(machine.Start)
	slices.Sort(machine.Accept)

	headBits := symbols
	if layout == listLayout {
		headBits = in.read(widthBits)
	}
	readMove := func(from, symbol int) {
		to := in.read(stateBits)
		switch {
		case symbol < values:
			machine.Moves = append(machine.Moves, grid.Move{From: from, Value: symbol + 1, To: to})
		case symbol == values:
			machine.Moves = append(machine.Moves, grid.Move{From: from, Value: grid.Break, To: to})
		}
	}
	for state := 0; headBits > 0 && in.left() >= headBits; state++ {
		head := in.read(headBits)
		if layout == listLayout {
			for range head {
				readMove(state, in.read(bitsFor(symbols-1)))
			}
			continue
		}
		for symbol := range symbols {
			if head>>symbol&1 != 0 {
				readMove(state, symbol)
			}
		}
	}
	if layout > maskLayout || in.left() < 0 {
		return nil, errMachine
	}
	return machine, nil
}

// maxStates is the most that ISS takes.
const maxStates = 4096

// encodeMachine writes the layout of lists, which holds any machine. breaks says
// that it will read several segments. It reports false for too many states or symbols.
func encodeMachine(machine *grid.Machine, values int, breaks bool) (string, bool) {
	numbers := map[int]int{}
	number := func(states ...int) int {
		for _, state := range states {
			if _, known := numbers[state]; !known {
				numbers[state] = len(numbers)
			}
		}
		return len(numbers)
	}
	starts := number(machine.Start...)
	accepting := number(machine.Accept...) - starts
	symbols := values
	if breaks {
		symbols++
	}
	for _, move := range machine.Moves {
		number(move.From, move.To)
	}
	moves := make([][]grid.Move, len(numbers))
	countBits := 1
	for _, move := range machine.Moves {
		if move.Value == grid.Break && !breaks {
			continue
		}
		from := numbers[move.From]
		moves[from] = append(moves[from], move)
		countBits = max(countBits, bitsFor(len(moves[from])))
	}
	if len(numbers) > maxStates || symbols > maxSymbols || countBits >= 1<<widthBits {
		return "", false
	}

	var out bitStream
	stateBits := max(bitsFor(len(numbers)), 1)
	out.write(listLayout, layoutBits)
	out.write(stateBits-1, widthBits)
	out.write(symbols-1, widthBits)
	out.write(starts, stateBits)
	out.write(accepting, stateBits)
	for _, state := range slices.Backward(variant.WithoutRepeats(machine.Start)) {
		accepts := 0
		if slices.Contains(machine.Accept, state) {
			accepts = 1
		}
		out.write(accepts, 1)
	}
	out.write(countBits, widthBits)
	for _, leaving := range moves {
		out.write(len(leaving), countBits)
		for _, move := range leaving {
			symbol := move.Value - 1
			if move.Value == grid.Break {
				symbol = values
			}
			out.write(symbol, bitsFor(symbols-1))
			out.write(numbers[move.To], stateBits)
		}
	}
	return base64.RawURLEncoding.EncodeToString(out.bytes), true
}
