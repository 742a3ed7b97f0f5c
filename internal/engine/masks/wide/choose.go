package wide

import (
	"cmp"
	"math/bits"
	"slices"
)

// A node guesses at the choice that has the most blame for each literal it has left, as
// in the heuristic dom/wdeg. Scoring every choice in every lane would cost more than the
// sweeps. So all pairs of a choice and a size are ranked now and then, and each lane
// takes the first pair that fits it.

const (
	// rankEvery is the number of batches between two rankings.
	rankEvery = 16
	// decay is the share of the blame that each ranking keeps.
	decay = 0.85
	// maxRankedSize stands for that many literals or more.
	maxRankedSize = 6
)

type choice struct {
	lits []Lit
	// sized has the lanes of one word in which each number of literals is left. It is
	// filled only when needed, and counted tells for which round.
	sized   [maxRankedSize + 1]uint64
	counted int
}

// rank is a choice, in the lanes where it has a certain size.
type rank struct {
	*choice
	size  int
	score float32
}

type chooser struct {
	// blamed has the literals of each rule, in the order of a sweep. survivors adds up the
	// lanes that were alive before the first rule, and after each.
	blamed    [][]Lit
	survivors []int32
	// blame has how much each variable had to do with recent dead ends.
	blame []float32
	ranks []rank

	batches, round int
	guesses        [laneCount]Lit
}

func newChooser(p *Problem) *chooser {
	c := &chooser{blame: make([]float32, p.variables+1)}
	for rest := p.groups; len(rest) > 0; rest = rest[1+rest[0]:] {
		c.blamed = append(c.blamed, rest[1:1+rest[0]])
	}
	for _, d := range p.diagrams {
		c.blamed = append(c.blamed, d.blamed)
	}
	c.survivors = make([]int32, 1+len(c.blamed))
	for _, lits := range p.choices {
		ranked := &choice{lits: lits}
		for size := 2; size <= min(len(lits), maxRankedSize); size++ {
			c.ranks = append(c.ranks, rank{choice: ranked, size: size})
		}
	}
	return c
}

// rerank shares out the blame for the latest dead ends, and sorts the ranks by it.
func (c *chooser) rerank() {
	for v := range c.blame {
		c.blame[v] *= decay
	}
	for rule, lits := range c.blamed {
		failures := float32(c.survivors[rule] - c.survivors[rule+1])
		for _, lit := range lits {
			c.blame[lit/2] += failures / float32(len(lits))
		}
	}
	clear(c.survivors)
	const leastBlame = 1e-6 // so that the size decides where nothing has failed
	for i, r := range c.ranks {
		blame := float32(leastBlame)
		for _, lit := range r.lits {
			blame += c.blame[lit/2]
		}
		c.ranks[i].score = blame / float32(r.size)
	}
	slices.SortStableFunc(c.ranks, func(a, b rank) int { return cmp.Compare(b.score, a.score) })
}

// choose returns the guess of each lane that is alive, or False if it has no choice open.
func (c *chooser) choose(possible []lanes, alive lanes) *[laneCount]Lit {
	if c.batches%rankEvery == 0 {
		c.rerank()
	}
	c.batches++
	clear(c.guesses[:])
	for w, waiting := range alive {
		c.round++
		for i := 0; i < len(c.ranks) && waiting != 0; i++ {
			r := &c.ranks[i]
			if r.counted != c.round {
				r.count(possible, w)
				r.counted = c.round
			}
			fitting := waiting & r.sized[r.size]
			waiting &^= fitting
			c.guessFirst(r.lits, possible, w, fitting)
		}
	}
	return &c.guesses
}

// count fills sized for one word of the lanes.
func (c *choice) count(possible []lanes, w int) {
	var one, two, three, four, five, six uint64 // the lanes with at least that many
	for _, lit := range c.lits {
		open := possible[lit][w]
		six |= five & open
		five |= four & open
		four |= three & open
		three |= two & open
		two |= one & open
		one |= open
	}
	c.sized = [...]uint64{2: two &^ three, three &^ four, four &^ five, five &^ six, six}
}

// guessFirst gives each of some lanes of a word the first of the literals that it has left.
func (c *chooser) guessFirst(lits []Lit, possible []lanes, w int, waiting uint64) {
	for i := 0; waiting != 0; i++ {
		open := waiting & possible[lits[i]][w]
		waiting &^= open
		for ; open != 0; open &= open - 1 {
			c.guesses[w*wordBits+bits.TrailingZeros64(open)] = lits[i]
		}
	}
}
