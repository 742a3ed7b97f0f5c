package grid

import "slices"

// Kind names a sort of rule. The names are stored in users' files.
type Kind string

// Part is a field of [Rule], as some kinds use it. Formats spell a rule by its parts.
type Part uint32

// The parts.
const (
	// PartCells is Cells. A kind without it, PartGroups or PartRules covers the whole grid.
	PartCells Part = 1 << iota
	// PartGroups is Groups.
	PartGroups
	// PartBulb is Others, as the cells that spell an arrow's sum.
	PartBulb
	// PartCopy is Others, with a cell for each of Cells.
	PartCopy
	// PartCounter is Others, as the one cell that holds a count.
	PartCounter
	// PartExceptions is Cells and Others, as the edges that a negative rule spares.
	PartExceptions
	// PartClue is Values, as one number or none.
	PartClue
	// PartRatios is Values, as several numbers.
	PartRatios
	// PartValues is Values, as values that cells may hold.
	PartValues
	// PartRange is Min and Max.
	PartRange
	// PartWeights is Weights and Compare.
	PartWeights
	// PartTest is one of Tuples, Expression and Func.
	PartTest
	// PartPattern is Pattern.
	PartPattern
	// PartMachine is Machine.
	PartMachine
	// PartRules is Rules.
	PartRules
	// PartTallies is Tallies and Max.
	PartTallies
)

// meaning is the plain definition of a kind, which no encoding may use.
type meaning struct {
	kind  Kind
	parts Part
	// wellFormed rejects the rules that holds could not judge.
	wellFormed formCheck
	holds      check
}

// check reports whether a filled grid meets a rule.
type check = func(Rule, Shape, Grid) bool

const clued = PartCells | PartClue

// kindTable has every kind of rule.
var kindTable = []meaning{
	{Allow, PartCells | PartValues, valuesInRange, allow},
	{Forbid, PartCells | PartValues, valuesInRange, forbid},
	{Count, PartCells | PartValues | PartRange, countable, count},
	{Balance, PartCells | PartRange, countable, balance},
	{Distinct, PartCells, countable, distinct},
	{SameValues, PartGroups, all(grouped(1), severalGroups, sameLengths), sameValues},
	{CountingCircles, PartCells, all(marksOnly, listedOnce), onDigits(countingCircles)},
	{CountDistinct, PartCells | PartCounter, all(counter, clues(0, 0)), countDistinct},
	{CountEqual, clued | PartCounter, all(counter, clues(0, 1)), countEqual},
	{Sight, PartGroups | PartClue | PartCounter, arms, sight},
	{Tallied, PartTallies, talliesWellFormed, talliesHold},

	{Diagonals, 0, all(bare, squares), diagonals},
	{RisingDiagonal, 0, all(bare, squares), rising},
	{FallingDiagonal, 0, all(bare, squares), falling},
	{Windoku, 0, all(bare, windowed), windoku},
	{Disjoint, 0, all(bare, boxed), disjoint},
	{AntiKnight, 0, bare, differAt(Cell{1, -2}, Cell{1, 2}, Cell{2, -1}, Cell{2, 1})},
	{AntiKing, 0, bare, differAt(Cell{1, -1}, Cell{1, 1})},
	{NonConsecutive, PartExceptions, all(paired, clues(0, 0)), noEdge(consecutive)},
	{AntiRatio, PartExceptions | PartRatios, all(paired, clues(1, MaxSide)), noEdge(inListedRatio)},
	{AntiXV, PartExceptions, all(paired, clues(0, 0)), noEdge(fiveOrTenTogether)},

	{Cage, clued, all(listing(1, maxCells), clues(0, 1), listedOnce), cage},
	{Odd, PartCells, marksOnly, parity(1)},
	{Even, PartCells, marksOnly, parity(0)},
	{Minimum, PartCells, marksOnly, extreme(Less)},
	{Maximum, PartCells, marksOnly, extreme(Greater)},
	{Difference, clued, dot, onDigits(difference)},
	{Ratio, clued, dot, onDigits(ratio)},
	{XV, clued, all(dot, fiveOrTen), sum},
	{Quadruple, PartCells | PartValues, all(listing(1, maxCells), clues(0, maxCells), countable), quadruple},
	{Clone, PartCells | PartCopy, all(paired, clues(0, 0)), clone},
	{ColumnIndexer, PartCells, all(marksOnly, inGrid, undivided), indexer(Shape.rowOf)},
	{RowIndexer, PartCells, all(marksOnly, inGrid, undivided), indexer(Shape.columnOf)},
	{BoxIndexer, PartCells, all(marksOnly, inGrid, boxed, inBoxes), indexer(Shape.boxOf)},

	{Thermometer, PartCells, line, onDigits(thermometer)},
	{SlowThermometer, PartCells, line, onDigits(slowThermometer)},
	{Palindrome, PartCells, line, onDigits(palindrome)},
	{Between, PartCells, all(line, twoEnds), onDigits(between)},
	{Lockout, clued, all(cluedLine, twoEnds), onDigits(lockout)},
	{Arrow, PartCells | PartBulb, all(clues(0, 0), bulbAndShaft), arrow},
	{DoubleArrow, PartCells, all(line, twoEnds), onDigits(doubleArrow)},
	{Zipper, PartCells, line, onDigits(zipper)},
	{RegionSum, PartCells, all(line, inGrid, knownRegions), regionSum},
	{Renban, PartCells, all(line, listedOnce), onDigits(renban)},
	{Nabner, PartCells, all(line, listedOnce), onDigits(nabner)},
	{Whispers, clued, cluedLine, onDigits(stepsAtLeast)},
	{Entropic, PartCells, line, threeClasses(third)},
	{Modular, PartCells, line, threeClasses(remainder)},
	{Sandwich, clued, cluedLine, sandwich},
	{XSum, clued, cluedLine, onDigits(xSum)},
	{Skyscraper, clued, cluedLine, onDigits(skyscraper)},
	{Rank, clued | PartGroups, all(cluedLine, rankedLines), rank},
	{DistinctLines, PartGroups, all(grouped(1), severalGroups, sameLengths), distinctLines},

	{Sum, clued | PartWeights, all(listing(1, maxCells), weighted), sum},
	{EqualSums, PartGroups, all(grouped(1), severalGroups), equalSums},
	{Relation, PartCells | PartTest, all(line, twoEnds, tested), relation},
	{Pairwise, PartCells | PartTest, all(line, twoEnds, tested), pairwise},
	{Table, PartCells | PartTest, all(line, tested), table},
	{Regex, PartCells | PartPattern, all(line, patterned), regex},
	{Automaton, PartCells | PartGroups | PartMachine, all(clues(0, 0), machined), automaton},
	{Connected, PartCells | PartValues, all(listing(1, maxExtraCells), countable, oneLayer), connected},
	{Any, PartRules, nesting, anyHolds},
	{All, PartRules, nesting, allHold},
}

// meanings indexes kindTable. It is filled late because rules that nest look
// their members up in it.
var meanings = map[Kind]*meaning{}

func init() {
	for i := range kindTable {
		meanings[kindTable[i].kind] = &kindTable[i]
	}
}

// Kinds lists every kind of rule that a puzzle file spells, in alphabetical order. That
// leaves out [Tallied], which schedules are compiled to.
func Kinds() []Kind {
	kinds := kindsWhere(func(k Kind) bool { return k != Tallied })
	slices.Sort(kinds)
	return kinds
}

// GlobalRules lists the kinds that cover the whole grid.
func GlobalRules() []Kind { return kindsWhere(Kind.Global) }

func kindsWhere(keep func(Kind) bool) (kinds []Kind) {
	for _, m := range kindTable {
		if keep(m.kind) {
			kinds = append(kinds, m.kind)
		}
	}
	return kinds
}

// Takes reports whether rules of this kind have any of the parts.
func (k Kind) Takes(parts Part) bool {
	m := meanings[k]
	return m != nil && m.parts&parts != 0
}

// Global reports whether rules of this kind cover the whole grid.
func (k Kind) Global() bool {
	m := meanings[k]
	return m != nil && m.parts&^(PartExceptions|PartRatios) == 0
}
