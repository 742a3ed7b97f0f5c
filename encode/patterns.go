package encode

import (
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// A clue on a whole house is stated as patterns: ways to share out the values among
// the cells, each with a set of values for every cell. Unlike an automaton, they know
// that what lies inside a sandwich cannot also lie outside it.

// maxPatternValues is the most values for which every set is tried. A 9x9's clue has
// about a hundred patterns at most, and each further value doubles that.
const maxPatternValues = 10

// hasPatterns reports whether a line holds each value once, and they are few.
func (b *builder) hasPatterns(line []grid.Cell) bool {
	if len(line) != b.Puzzle.Values || len(line) > maxPatternValues {
		return false
	}
	return slices.ContainsFunc(b.partitioner().housesOf[b.index(line[0])], func(id int32) bool {
		return len(b.Houses[id].Cells) == len(line) && b.keyOf(b.Houses[id].Cells) == b.keyOf(line)
	})
}

// setsMaking lists the sets of values whose digits make a total.
func (b *builder) setsMaking(total int) (sets []uint32) {
	for set := range uint32(1) << b.Puzzle.Values {
		missing := total
		for value := range (valueSet{uint64(set)}).all() {
			missing -= b.digit(value)
		}
		if missing == 0 {
			sets = append(sets, set)
		}
	}
	return sets
}

func (b *builder) sandwichPatterns(line []grid.Cell, total int) {
	var patterns [][]uint32
	crusts := uint32(1) | 1<<(b.Puzzle.Values-1)
	for _, filling := range b.setsMaking(total) {
		size := bits.OnesCount32(filling)
		for first := 0; first+size+1 < len(line) && filling&crusts == 0; first++ {
			pattern := slices.Repeat([]uint32{^(filling | crusts)}, len(line))
			copy(pattern[first+1:], slices.Repeat([]uint32{filling}, size))
			pattern[first], pattern[first+size+1] = crusts, crusts
			patterns = append(patterns, pattern)
		}
	}
	b.onePatternOf(line, patterns)
}

func (b *builder) xSumPatterns(line []grid.Cell, total int) {
	var patterns [][]uint32
	for _, added := range b.setsMaking(total) {
		size := bits.OnesCount32(added)
		value := b.Puzzle.Value(size)
		if size == 0 || value < 1 || added>>(value-1)&1 == 0 {
			continue
		}
		pattern := slices.Repeat([]uint32{^added}, len(line))
		pattern[0] = 1 << (value - 1)
		copy(pattern[1:], slices.Repeat([]uint32{added &^ pattern[0]}, size-1))
		patterns = append(patterns, pattern)
	}
	b.onePatternOf(line, patterns)
}

// onePatternOf requires that the cells of a house all keep to one of the patterns.
func (b *builder) onePatternOf(cells []grid.Cell, patterns [][]uint32) {
	if !b.spend(1<<b.Puzzle.Values/testsPerStep + len(patterns)*len(cells)*b.Puzzle.Values) {
		return
	}
	if b.outline != nil {
		b.outline.Patterns = append(b.outline.Patterns, CellPatterns{b.outline.indices(cells), patterns, b.enforced})
		return
	}
	chosen := b.choice(len(patterns))
	for place, cell := range cells {
		// The patterns that give the cell the same set share a literal.
		var sets []uint32
		sharing := map[uint32][]sat.Lit{}
		for i, pattern := range patterns {
			if sharing[pattern[place]] == nil {
				sets = append(sets, pattern[place])
			}
			sharing[pattern[place]] = append(sharing[pattern[place]], chosen[i])
		}
		supports := make([][]sat.Lit, b.Puzzle.Values+1)
		for _, set := range sets {
			within := b.or(sharing[set]...)
			needs := []sat.Lit{within.Not()}
			for value := range b.Candidates(cell) {
				if set>>(value-1)&1 == 1 {
					needs = append(needs, b.is(cell, value))
					supports[value] = append(supports[value], within)
				}
			}
			b.clause(needs...)
		}
		for value := range b.Candidates(cell) {
			b.clause(append(supports[value], b.is(cell, value).Not())...)
		}
	}
}
