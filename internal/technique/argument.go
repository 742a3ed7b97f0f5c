package technique

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// lengthRating is what a proof of that many literals adds to a chain's rating. Its two ends
// do not count. The rest add 0.1 for each of the lengths 4, 6, 8, 12, 16, 24 and so on that they exceed.
func lengthRating(size int) (added grid.Rating) {
	for limit := 4; size-2 > limit; limit = nextLimit(limit) {
		added++
	}
	return added
}

func nextLimit(limit int) int {
	if limit%3 == 0 {
		return limit / 3 * 4
	}
	return limit / 2 * 3
}

// chainKind is a form of chain. Where two steps are as hard and as long, the lower rank wins.
type chainKind struct {
	name string
	base grid.Rating
	rank int
}

// easiestChain keeps the easiest chain that a search has found.
type easiestChain struct {
	best *step
	size int
	rank int
}

// longestUseful returns the size of the longest proof of a kind that would be the best so far.
func (c *easiestChain) longestUseful(k chainKind) int {
	if c.best == nil {
		return math.MaxInt32
	}
	if k.base > c.best.rating {
		return 0
	}
	// Proofs from shortest to longest have the best's rating.
	shortest, longest := 0, 4
	for range c.best.rating - k.base {
		shortest, longest = longest+3, nextLimit(longest)
	}
	tie := c.size
	if k.rank >= c.rank {
		tie--
	}
	return min(max(tie, shortest-1), longest+2)
}

// record makes a step the best. Its size must be at most longestUseful.
func (c *easiestChain) record(k chainKind, size int, s *step) {
	s.technique, s.rating = k.name, k.base+lengthRating(size)
	c.best, c.size, c.rank = s, size, k.rank
}

// argue returns the step that establishes a literal from some branches.
func (g *graph) argue(conclusion literal, branches []branch, reason func(w *words) string) *step {
	s := &step{reason: reason}
	if c := []candidate{g.candidateOf(conclusion)}; conclusion.isOn() {
		s.place = c
	} else {
		s.remove = c
	}
	for _, inference := range slices.Concat(branches...) {
		s.cells = append(s.cells, inference.cell)
	}
	return s
}

// refute returns the step that denies the source of a trace with a clash.
func (g *graph) refute(t *trace) *step {
	b := g.branchTo(t, t.clash.not(), t.clash)
	return g.argue(t.source.not(), []branch{b}, func(w *words) string {
		return g.wordBranch(w, b) + ", which is a contradiction."
	})
}

// wordBranch gives "If r1c2 is 5, then ...", without a full stop.
func (b *board) wordBranch(w *words, inferences branch) string {
	var results []string
	for _, i := range inferences[1:] {
		if i.stated {
			results = append(results, i.claim(w)+b.wordCause(w, i))
		}
	}
	return fmt.Sprintf("If %s, then %s", inferences[0].claim(w), strings.Join(results, ", then "))
}

func (i inference) claim(w *words) string {
	if i.on {
		return w.is(i.candidate)
	}
	return w.isNot(i.candidate)
}

func (b *board) wordCause(w *words, i inference) string {
	switch h, _ := b.houseOf(i.choice); {
	case i.pattern != nil:
		return fmt.Sprintf(" (%s at %s)", i.pattern.technique, w.allOf(i.pattern.cells...))
	case !i.on:
		return ""
	case h < 0:
		return " (its last candidate)"
	default:
		return " (the last place in " + w.house(h) + ")"
	}
}
