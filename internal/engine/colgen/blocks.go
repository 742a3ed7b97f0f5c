package colgen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/dual"
)

const (
	// While diagrams are built, maxArcs limits one person's, and maxAllArcs all that are
	// tried, to about a second. Once built, they have at most maxPassArcs together, which
	// keeps a pass over them to some milliseconds. A person's longest rules are left to the
	// duals until the rest fit.
	maxArcs, maxAllArcs, maxPassArcs = 400_000, 12_000_000, 4_000_000
	// maxMasterRows keeps the first bound within the time that a search usually has.
	// Up to quickMasterRows, it comes in about a second.
	maxMasterRows, quickMasterRows = 700, 150
	// shared marks a row that belongs to no one block, and unowned a variable that has none yet.
	shared, unowned = -1, -2
)

// layer is one choice of a block: a variable for each post in a cell, or a helper variable
// and its negation.
type layer struct {
	members []int32
	// period orders the layers.
	period int
}

// block is one person's variables, and the rows that concern nobody else.
type block struct {
	layers  []layer
	rows    []dual.Row
	diagram *diagram
}

// membership is a variable's part in a linking row.
type membership struct{ link, sign int32 }

// Blocks is a roster divided into its people, and the rows that link them. Goroutines may
// share it.
type Blocks struct {
	root   *dual.Node
	blocks []block
	links  []dual.Row
	// linksOf has the linking rows of each variable.
	linksOf [][]membership
}

// NewBlocks takes a node that has propagated and must not change afterwards, and says what
// its first variables stand for. Each column of the grid becomes a block. It returns nil
// if no block has a rule across periods, since the plain relaxation is then as tight, or if
// too many rows link them.
func NewBlocks(ctx context.Context, root *dual.Node, candidates []encode.Candidate) *Blocks {
	bs := &Blocks{root: root, linksOf: make([][]membership, len(root.Cost))}
	people := bs.divide(candidates)
	builder := builder{Node: root, known: map[string]*diagram{}, budget: maxAllArcs, each: maxPassArcs / max(people, 1)}
	chained := false
	for i := range bs.blocks {
		if ctx.Err() != nil {
			return nil
		}
		b := &bs.blocks[i]
		leftOut, longest := builder.build(b)
		bs.links, chained = append(bs.links, leftOut...), chained || longest > 0
	}
	for link, row := range bs.links {
		for _, member := range root.Live.Members(row) {
			v, sign := root.Variable(member), int32(1)
			if v != member {
				sign = -1
			}
			bs.linksOf[v] = append(bs.linksOf[v], membership{int32(link), sign})
		}
	}
	if !chained || len(bs.links)+len(bs.blocks) > maxMasterRows {
		return nil
	}
	return bs
}

// Quick reports whether the first bound will come so soon that no rougher one is needed meanwhile.
func (bs *Blocks) Quick() bool { return len(bs.links)+len(bs.blocks) <= quickMasterRows }

// divide gives each open variable and each row a block, or makes the row a link. It
// returns the number of blocks that are people, and not just slack.
func (bs *Blocks) divide(candidates []encode.Candidate) (people int) {
	root := bs.root
	owner, period := slices.Repeat([]int{unowned}, len(root.Cost)), make([]int, len(root.Cost))
	blockOf := map[int16]int{}
	for _, v := range root.OpenVars {
		if int(v) >= len(candidates) {
			break
		}
		c := candidates[v]
		if _, known := blockOf[c.Column]; !known {
			blockOf[c.Column] = len(bs.blocks)
			bs.blocks = append(bs.blocks, block{})
		}
		owner[v], period[v] = blockOf[c.Column], int(c.Row)
		b := &bs.blocks[owner[v]]
		if len(b.layers) == 0 || b.layers[len(b.layers)-1].period != period[v] {
			b.layers = append(b.layers, layer{period: period[v]})
		}
		cell := &b.layers[len(b.layers)-1]
		cell.members = append(cell.members, v)
	}
	for _, row := range root.Live.List {
		if len(root.Live.Members(row)) == 1 {
			continue // it only caps a variable
		}
		own, last := bs.ownerOf(row, owner, period)
		if own < 0 {
			bs.links = append(bs.links, row)
			continue
		}
		bs.blocks[own].rows = append(bs.blocks[own].rows, row)
		// Slack joins the block of its row, after the row's last cell.
		for _, member := range root.Live.Members(row) {
			if v := root.Variable(member); int(v) >= len(candidates) {
				owner[v], period[v] = own, max(period[v], last)
			}
		}
	}
	for _, v := range root.OpenVars {
		if int(v) < len(candidates) {
			continue
		}
		if owner[v] == unowned {
			owner[v] = len(bs.blocks)
			bs.blocks = append(bs.blocks, block{})
		}
		b := &bs.blocks[owner[v]]
		b.layers = append(b.layers, layer{[]int32{v + int32(len(root.Cost)), v}, period[v]})
	}
	for _, b := range bs.blocks {
		slices.SortStableFunc(b.layers, func(a, b layer) int { return cmp.Compare(a.period, b.period) })
	}
	return len(blockOf)
}

// ownerOf returns the one block that has all of a row's owned variables, and their last period.
func (bs *Blocks) ownerOf(row dual.Row, owner, period []int) (own, last int) {
	own = unowned
	for _, member := range bs.root.Live.Members(row) {
		switch v := bs.root.Variable(member); {
		case owner[v] == unowned:
		case own != unowned && own != owner[v]:
			return shared, 0
		default:
			own, last = owner[v], max(last, period[v])
		}
	}
	return own, last
}

// builder makes the diagrams. People under the same rules share one.
type builder struct {
	*dual.Node
	// known has nil for the rules that were too much.
	known map[string]*diagram
	// budget is the number of arcs that may still be tried.
	budget int
	// each is the number that one finished diagram may have.
	each int
}

// build gives a block its diagram. It returns the rows that it had to leave out, and the
// number of periods between the ends of the longest that it kept.
func (bd *builder) build(b *block) (leftOut []dual.Row, longest int) {
	counters := bd.counters(b)
	length := func(c counter) int { return b.layers[c.last()].period - b.layers[c.first].period }
	options := make([]int, len(b.layers))
	for i, l := range b.layers {
		options[i] = len(l.members)
	}
	for limit := b.layers[len(b.layers)-1].period; ; limit = longest*2/3 - 1 {
		var kept []counter
		leftOut, longest = nil, 0
		for i, c := range counters {
			if length(c) > limit {
				leftOut = append(leftOut, b.rows[i])
			} else {
				kept, longest = append(kept, c), max(longest, length(c))
			}
		}
		b.diagram = bd.diagram(options, kept)
		if b.diagram != nil {
			return leftOut, longest
		}
	}
}

// diagram never fails if there are no counters.
func (bd *builder) diagram(options []int, counters []counter) *diagram {
	key := fmt.Sprint(options, counters)
	d, known := bd.known[key]
	if known {
		return d
	}
	// What is left of the budget is spread over many more tries.
	const tries = 20
	allowed := min(maxArcs, bd.budget/tries)
	if len(counters) == 0 {
		allowed = maxAllArcs
	}
	d = newDiagram(options, counters, allowed)
	if d == nil {
		bd.budget -= allowed
	} else {
		bd.budget -= d.built
	}
	if d != nil && len(counters) > 0 && d.arcs() > bd.each {
		d = nil
	}
	bd.known[key] = d
	return d
}

// counters restates each of a block's rows by layers.
func (bd *builder) counters(b *block) []counter {
	type place struct{ layer, option int }
	places := map[int32]place{}
	for i, l := range b.layers {
		for option, member := range l.members {
			places[member] = place{i, option}
		}
	}
	counters := make([]counter, len(b.rows))
	for i, row := range b.rows {
		first, last := len(b.layers), 0
		for _, member := range bd.Live.Members(row) {
			at := places[bd.Variable(member)].layer
			first, last = min(first, at), max(last, at)
		}
		least, most := row.Limits()
		c := counter{first: first, least: int(least), most: int(most)}
		for _, l := range b.layers[first : last+1] {
			c.adds = append(c.adds, make([]int8, len(l.members)))
		}
		for _, member := range bd.Live.Members(row) {
			v, sign := bd.Variable(member), int8(1)
			if v != member {
				sign = -1
			}
			c.adds[places[v].layer-first][places[v].option] = sign
		}
		counters[i] = c
	}
	return counters
}
