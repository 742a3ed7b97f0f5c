package colgen

import (
	"math"
	"slices"
)

// impossible is the worth of what no path reaches. Sums of real worths stay so far from
// it that anything below reachable is known to have come from it.
const impossible, reachable = math.MinInt64 / 2, math.MinInt64 / 4

// diagram is a decision diagram: a layered graph whose paths are exactly the ways to
// meet a block's own rows. Each layer takes one option, such as a post for one day.
type diagram struct {
	// layers has, for each layer and option, the node that each of the layer's nodes
	// leads to in the next. In every layer, node 0 is the dead end and leads to itself.
	// Paths start from node 1 of the first layer, and end at node 1 after the last.
	layers [][][]int32
	// built counts the arcs that it had before its equal nodes were merged.
	built int
}

// width is the number of nodes in a layer, which may be the one after the last.
func (d *diagram) width(layer int) int {
	if layer == len(d.layers) {
		return 2
	}
	return len(d.layers[layer][0])
}

func (d *diagram) arcs() (count int) {
	for layer, options := range d.layers {
		count += len(options) * d.width(layer)
	}
	return count
}

// counter is one of a block's own rows, as the diagram reads it.
type counter struct {
	// first is the layer at which it starts. adds has what each option adds, from there on.
	first       int
	adds        [][]int8
	least, most int
}

func (c *counter) last() int { return c.first + len(c.adds) - 1 }

// met stands for the count of a row that holds whatever follows.
const met = math.MaxUint16

// step moves one counter through one layer.
type step struct {
	// place is the counter's place in the state before, or -1 if it starts here.
	place int
	adds  []int8
	// A count outside the allowed range cannot be put right, and one in the safe range
	// cannot go wrong.
	allowed, safe [2]int
	// ends says that this is the counter's last layer.
	ends bool
}

// steps lists, for each layer, what becomes of the counters that it touches or passes.
func steps(layers int, counters []counter) [][]step {
	all, carried := make([][]step, layers), make([]int, layers)
	for _, c := range counters {
		var low, high int
		for _, adds := range c.adds {
			low, high = low+int(slices.Min(adds)), high+int(slices.Max(adds))
		}
		place := -1
		for i, adds := range c.adds {
			low, high = low-int(slices.Min(adds)), high-int(slices.Max(adds))
			layer := c.first + i
			all[layer] = append(all[layer], step{place, adds, [2]int{c.least - high, c.most - low}, [2]int{c.least - low, c.most - high}, layer == c.last()})
			if layer < c.last() {
				place = carried[layer]
				carried[layer]++
			}
		}
	}
	return all
}

// advance appends to next the state that an option leads to, and reports whether it is
// alive. A state has two bytes for each counter that is under way.
func advance(next []byte, state string, moves []step, option int) ([]byte, bool) {
	const zero = 1 << 15
	for _, s := range moves {
		stored := zero
		if s.place >= 0 {
			stored = int(state[2*s.place]) | int(state[2*s.place+1])<<8
		}
		if stored != met {
			count := stored - zero + int(s.adds[option])
			if count < s.allowed[0] || count > s.allowed[1] {
				return next, false
			}
			stored = count + zero
			if s.safe[0] <= count && count <= s.safe[1] {
				stored = met
			}
		}
		if !s.ends {
			next = append(next, byte(stored), byte(stored>>8))
		}
	}
	return next, true
}

// newDiagram takes the number of options in each layer. It gives up, with nil, on a
// diagram that has more than so many arcs before its equal nodes are merged.
func newDiagram(options []int, counters []counter, maxArcs int) *diagram {
	d, states := &diagram{}, []string{"dead", ""}
	var buffer []byte
	for layer, moves := range steps(len(options), counters) {
		d.built += options[layer] * len(states)
		if d.built > maxArcs {
			return nil
		}
		following, numbers := []string{"dead"}, make(map[string]int32, len(states))
		arcs := make([][]int32, options[layer])
		for option := range arcs {
			arcs[option] = make([]int32, len(states))
			for node := 1; node < len(states); node++ {
				var alive bool
				buffer, alive = advance(buffer[:0], states[node], moves, option)
				if !alive {
					continue
				}
				number, known := numbers[string(buffer)]
				if !known {
					number = int32(len(following))
					following = append(following, string(buffer))
					numbers[following[number]] = number
				}
				arcs[option][node] = number
			}
		}
		d.layers, states = append(d.layers, arcs), following
	}
	d.reduce()
	return d
}

// reduce merges the nodes that have the same futures, from the last layer back.
func (d *diagram) reduce() {
	renamed := []int32{0, 1}
	var key []byte
	for layer, arcs := range slices.Backward(d.layers) {
		numbers, merged := map[string]int32{}, make([]int32, len(arcs[0]))
		for node := range merged {
			key = key[:0]
			for _, next := range arcs {
				to := renamed[next[node]]
				key = append(key, byte(to), byte(to>>8), byte(to>>16))
			}
			number, known := numbers[string(key)]
			if layer == 0 {
				number, known = int32(node), false // the start stays, even as a dead end
			} else if !known {
				number = int32(len(numbers))
			}
			if !known {
				numbers[string(key)] = number
				for _, next := range arcs {
					next[number] = renamed[next[node]]
				}
			}
			merged[node] = number
		}
		width := int(slices.Max(merged)) + 1
		for option := range arcs {
			arcs[option] = slices.Clone(arcs[option][:width])
		}
		renamed = merged
	}
}

// walker finds the best paths of diagrams.
type walker struct {
	// before and after have, for each layer and node, the worth of the best path to it from
	// the start, and from it to the end.
	before, after [][]int64
	// work counts the arcs that were visited.
	work int64
}

func (d *diagram) blank(table [][]int64) [][]int64 {
	for len(table) <= len(d.layers) {
		table = append(table, nil)
	}
	for layer := range len(d.layers) + 1 {
		nodes := slices.Grow(table[layer][:0], d.width(layer))[:d.width(layer)]
		for node := range nodes {
			nodes[node] = impossible
		}
		table[layer] = nodes
	}
	return table
}

// best returns the worth of the best path, given that of each layer's options.
func (w *walker) best(d *diagram, worths [][]int64) int64 {
	w.after = d.blank(w.after)
	w.after[len(d.layers)][1] = 0
	for layer, arcs := range slices.Backward(d.layers) {
		later := w.after[layer+1]
		for option, next := range arcs {
			worth, here := worths[layer][option], w.after[layer][:len(next)]
			if worth == impossible {
				continue
			}
			for node, to := range next {
				here[node] = max(here[node], worth+later[to])
			}
			w.work += int64(len(next))
		}
	}
	return w.after[0][1]
}

// path follows best, and returns the option that the best path takes in each layer.
func (w *walker) path(d *diagram, worths [][]int64) []uint16 {
	path, node := make([]uint16, len(d.layers)), int32(1)
	for layer, arcs := range d.layers {
		for option, next := range arcs {
			if worth := worths[layer][option]; worth != impossible && worth+w.after[layer+1][next[node]] == w.after[layer][node] {
				path[layer], node = uint16(option), next[node]
				break
			}
		}
	}
	return path
}

// trim follows best. It returns the diagram without the arcs that lie on no path worth
// at least so much, which the best path must be.
func (w *walker) trim(d *diagram, worths [][]int64, least int64) *diagram {
	w.before = d.blank(w.before)
	w.before[0][1] = 0
	trimmed, kept := &diagram{}, []int32{0, 1}
	for layer, arcs := range d.layers {
		numbers, following := make([]int32, d.width(layer+1)), []int32{0}
		own := make([][]int32, len(arcs))
		for option, next := range arcs {
			own[option] = make([]int32, len(kept))
			worth := worths[layer][option]
			for place := 1; place < len(kept) && worth != impossible; place++ {
				to, so := next[kept[place]], w.before[layer][kept[place]]+worth
				if so+w.after[layer+1][to] < least {
					continue
				}
				if numbers[to] == 0 {
					numbers[to] = int32(len(following))
					following = append(following, to)
				}
				own[option][place] = numbers[to]
				w.before[layer+1][to] = max(w.before[layer+1][to], so)
			}
		}
		trimmed.layers = append(trimmed.layers, own)
		w.work += int64(4 * len(kept) * len(arcs))
		kept = following
	}
	return trimmed
}

// takes reports whether any arc has an option.
func (d *diagram) takes(layer, option int) bool {
	return slices.ContainsFunc(d.layers[layer][option], func(to int32) bool { return to != 0 })
}
