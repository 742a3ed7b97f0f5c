package encode

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

type encoding func(*builder, grid.Rule)

// encodings has the clauses of each kind of rule that [expand] leaves.
// It is filled late because [builder.anyRule] looks its members up in it.
var encodings map[grid.Kind]encoding

func init() { encodings = encodingTable }

var encodingTable = map[grid.Kind]encoding{
	grid.Allow:    (*builder).allow,
	grid.Forbid:   (*builder).forbid,
	grid.Count:    (*builder).count,
	grid.Balance:  (*builder).houseRule,
	grid.Distinct: (*builder).houseRule,
	grid.Tallied:  (*builder).tallyRule,

	weightedSum:    func(b *builder, rule grid.Rule) { b.weightedSum(rule.Cells, rule.Weights, rule.Min, rule.Max) },
	grid.Relation:  related(1),
	grid.Pairwise:  related(math.MaxInt),
	grid.Table:     (*builder).tableRule,
	grid.Regex:     (*builder).regex,
	grid.Automaton: (*builder).automatonRule,
	grid.Connected: (*builder).connectedRule,
	grid.Any:       (*builder).anyRule,
	foundRegions:   (*builder).foundRegions,

	grid.SameValues:      (*builder).sameMultisets,
	grid.CountingCircles: (*builder).countingCircles,
	grid.CountDistinct:   (*builder).countDistinct,
	grid.CountEqual:      (*builder).countEqual,
	grid.Sight:           (*builder).sight,
	grid.Rank:            (*builder).rank,
	grid.DistinctLines:   (*builder).distinctLines,

	grid.Difference: neighbours(func(x, y, clue int) bool { return distance(x, y) == clue }),
	grid.Ratio:      neighbours(inRatio),
	grid.XV:         neighbours(func(x, y, clue int) bool { return x+y == clue }),
	grid.Whispers:   neighbours(func(x, y, clue int) bool { return distance(x, y) >= clue }),
	grid.Entropic:   steps(2, entropic),
	grid.Modular:    steps(2, func(_ *builder, _ grid.Rule, x, y int) bool { return (x-y)%3 != 0 }),
	grid.Clone:      (*builder).clone,
	unequalPairs:    (*builder).unequal,
	grid.Palindrome: (*builder).palindrome,

	grid.NonConsecutive: negative(func(_ grid.Rule, x, y int) bool { return distance(x, y) == 1 }),
	grid.AntiXV:         negative(func(_ grid.Rule, x, y int) bool { return x+y == 5 || x+y == 10 }),
	grid.AntiRatio: negative(func(rule grid.Rule, x, y int) bool {
		return slices.ContainsFunc(rule.Values, func(ratio int) bool { return inRatio(x, y, ratio) })
	}),

	grid.Thermometer:     rising(1),
	grid.SlowThermometer: rising(0),
	grid.Minimum:         (*builder).extreme,
	grid.Maximum:         (*builder).extreme,
	grid.Between:         (*builder).between,
	grid.Lockout:         (*builder).lockout,

	grid.Cage:       func(b *builder, rule grid.Rule) { b.distinctSum(rule.Cells, rule.Values[0]) },
	grid.Arrow:      (*builder).longArrow,
	grid.Renban:     (*builder).renban,
	grid.Sandwich:   (*builder).sandwich,
	grid.XSum:       (*builder).xSum,
	grid.Skyscraper: (*builder).skyscraper,

	grid.ColumnIndexer: indexer((*builder).rowOf),
	grid.RowIndexer:    indexer((*builder).columnOf),
	grid.BoxIndexer:    indexer((*builder).boxOf),
}

func (b *builder) allow(rule grid.Rule) {
	allowed := setOf(b.Puzzle.Values, rule.Values...)
	for _, cell := range rule.Cells {
		if allowed.size() == 1 {
			b.clause(b.is(cell, allowed.first()))
			continue
		}
		if !b.spend(b.set(b.index(cell)).size()) {
			return
		}
		for value := range b.Candidates(cell) {
			if !allowed.has(value) {
				b.clause(b.is(cell, value).Not())
			}
		}
	}
}

func (b *builder) forbid(rule grid.Rule) {
	for _, lit := range b.matches(rule) {
		b.clause(lit.Not())
	}
}

func (b *builder) count(rule grid.Rule) { b.group(b.matches(rule), rule.Min, rule.Max) }

func (b *builder) houseRule(rule grid.Rule) {
	house, _ := asHouse(b.Puzzle.Shape, "", rule)
	if b.spend(b.houseWork(house)) {
		b.house(house)
	}
}

// groupWork is the memory that a group takes besides its literals, in steps.
const groupWork = 10

func (b *builder) houseWork(house grid.House) int {
	work := groupWork * b.Puzzle.Values
	for _, cell := range house.Cells {
		work += b.set(b.index(cell)).size()
	}
	return work
}

// matches has a literal for each of the rule's values in each of its cells.
func (b *builder) matches(rule grid.Rule) []sat.Lit {
	var lits []sat.Lit
	values := setOf(b.Puzzle.Values, rule.Values...)
	for _, cell := range rule.Cells {
		before := len(lits)
		for value := range values.all() {
			if lit := b.is(cell, value); lit != never {
				lits = append(lits, lit)
			}
		}
		if !b.spend(len(lits) - before) {
			return nil
		}
	}
	return lits
}
