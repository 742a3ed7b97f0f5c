package wide

import "math/bits"

const (
	wordBits = 64
	// A batch has laneCount nodes, so that a set of lanes fills one AVX2 register.
	laneWords = 4
	laneCount = laneWords * wordBits
)

// lanes has a bit for each node of a batch.
type lanes [laneWords]uint64

func (l *lanes) add(lane int)      { l[lane/wordBits] |= 1 << (lane % wordBits) }
func (l *lanes) has(lane int) bool { return l[lane/wordBits]>>(lane%wordBits)&1 != 0 }

// sample counts the members among the first 64 lanes, which is enough for a heuristic.
func (l *lanes) sample() int32 { return int32(bits.OnesCount64(l[0])) }

// marks has the lanes in which a state of a diagram can be reached from the first state,
// and those in which it leads to the last.
type marks struct{ reached, leading lanes }

// kernels are the inner loops. Each has a portable form below, and a twin in vector
// instructions. possible has, for each literal, the lanes in which it is not false.
// alive has the lanes in which nothing has failed.
type kernels struct {
	narrowGroups  func(possible []lanes, groups []Lit, survivors []int32, alive *lanes)
	narrowDiagram func(possible []lanes, options []option, arcs []arc, states []marks, alive *lanes)
	exchange      func(block *[wordBits]lanes, distance int, low uint64)
}

var portable = kernels{narrowGroups, narrowDiagram, exchange}

// narrowGroups propagates each exactly-one group once. A group is its size, which is
// not 0, and then its literals. After each, it adds a sample of alive to its survivors.
func narrowGroups(possible []lanes, groups []Lit, survivors []int32, alive *lanes) {
	for i := range survivors {
		group := groups[1 : 1+groups[0]]
		groups = groups[1+len(group):]
		for w := range alive {
			var onePossible, twoPossible uint64
			noneTrue, atMostOneTrue := ^uint64(0), ^uint64(0)
			for _, lit := range group {
				mayHold, mayFail := possible[lit][w], possible[lit.Not()][w]
				twoPossible |= onePossible & mayHold
				onePossible |= mayHold
				atMostOneTrue = atMostOneTrue&mayFail | noneTrue
				noneTrue &= mayFail
			}
			alive[w] &= onePossible & atMostOneTrue
			for _, lit := range group {
				mayHold, mayFail := &possible[lit][w], &possible[lit.Not()][w]
				*mayHold, *mayFail = *mayHold&^(*mayFail&^noneTrue), *mayFail&^(*mayHold&^twoPossible)
			}
		}
		survivors[i] += alive.sample()
	}
}

// narrowDiagram rules out each literal that lies on no path from the first state to the
// last. states has empty marks for each of the diagram's.
func narrowDiagram(possible []lanes, options []option, arcs []arc, states []marks, alive *lanes) {
	states[0].reached = *alive
	next := 0
	for _, o := range options {
		open := possible[o.lit]
		for _, a := range arcs[next : next+int(o.arcs)] {
			states[a.to/stride].reached.addBoth(&states[a.from/stride].reached, &open)
		}
		next += int(o.arcs)
	}
	last := &states[len(states)-1]
	*alive, last.leading = last.reached, last.reached
	for i := len(options) - 1; i >= 0; i-- {
		open, leaving := &possible[options[i].lit], lanes{}
		next -= int(options[i].arcs)
		for _, a := range arcs[next : next+int(options[i].arcs)] {
			from, to := &states[a.from/stride], &states[a.to/stride]
			leaving.addBoth(&from.reached, &to.leading)
			from.leading.addBoth(&to.leading, open)
		}
		for w := range open {
			open[w] &= leaving[w]
		}
	}
}

// addBoth adds the lanes that are in both sets. The compiler would not unroll a loop.
func (l *lanes) addBoth(a, b *lanes) {
	l[0] |= a[0] & b[0]
	l[1] |= a[1] & b[1]
	l[2] |= a[2] & b[2]
	l[3] |= a[3] & b[3]
}

// transpose mirrors each square of 64 by 64 bits in its diagonal. That turns words of
// one node into words of one literal, and back.
func (k kernels) transpose(blocks []lanes) {
	for ; len(blocks) > 0; blocks = blocks[wordBits:] {
		low := uint64(1<<32 - 1)
		for distance := wordBits / 2; distance > 0; distance /= 2 {
			k.exchange((*[wordBits]lanes)(blocks), distance, low)
			low ^= low << (distance / 2)
		}
	}
}

// exchange is one step of a transposition. In each pair of rows that lie a distance
// apart, the second's low bits change places with the first's other bits.
func exchange(block *[wordBits]lanes, distance int, low uint64) {
	for i := 0; i < wordBits; i = (i + distance + 1) &^ distance {
		first, second := &block[i], &block[i+distance]
		for w := range first {
			differing := (first[w]>>distance ^ second[w]) & low
			first[w] ^= differing << distance
			second[w] ^= differing
		}
	}
}
