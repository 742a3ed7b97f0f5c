package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// wording is a kind of rule in a solver's words. {n} stands for the rule's number.
type wording struct {
	// mark names what is drawn. Meaning follows it, or else a list of the cells.
	mark, meaning string
}

var wordings = map[grid.Kind]wording{
	grid.Diagonals:       {"Blue diagonals", "no digit repeats along either long diagonal"},
	grid.RisingDiagonal:  {"Blue diagonal", "no digit repeats from bottom left to top right"},
	grid.FallingDiagonal: {"Blue diagonal", "no digit repeats from top left to bottom right"},
	grid.Windoku:         {"Shaded windows", "no digit repeats in a window"},
	grid.Disjoint:        {"Disjoint groups", "cells at the same place in their boxes hold different digits"},
	grid.AntiKnight:      {"Anti-knight", "cells a knight's move apart hold different digits"},
	grid.AntiKing:        {"Anti-king", "cells that touch at a corner hold different digits"},
	grid.NonConsecutive:  {"Non-consecutive", "cells that share an edge never differ by 1"},
	grid.AntiRatio:       {"No other ratios", "in cells that share an edge, one digit is never {n} times the other"},
	grid.AntiXV:          {"No other X or V", "cells that share an edge never add up to 5 or 10"},

	grid.Distinct:        {"Shaded extra region", "no digit repeats"},
	grid.Cage:            {"Dashed killer cage", "no digit repeats, and the digits add up to the number in the corner, if there is one"},
	grid.Odd:             {"Grey circle", "the digit is odd"},
	grid.Even:            {"Grey square", "the digit is even"},
	grid.Minimum:         {"Grey minimum cell", "the digit is smaller than those across its edges, other minimum cells aside"},
	grid.Maximum:         {"Grey maximum cell", "the digit is larger than those across its edges, other maximum cells aside"},
	grid.Difference:      {"White dot", "the two digits differ by 1, or by the number in the dot"},
	grid.Ratio:           {"Black dot", "one digit is twice the other, or as many times as the dot says"},
	grid.XV:              {"X or V", "the two digits add up to 10 at an X, and to 5 at a V"},
	grid.Quadruple:       {"Quadruple circle", "the digits in the circle all occur in the cells around it"},
	grid.Clone:           {"Shaded clones", "the two lists of cells hold the same digits in the same order"},
	grid.CountingCircles: {"White counting circles", "a digit in a circle says how many circles hold that digit"},
	grid.ColumnIndexer:   {"Red column indexer", "the digit names the column in which this row holds the number of the red cell's column"},
	grid.RowIndexer:      {"Blue row indexer", "the digit names the row in which this column holds the number of the blue cell's row"},
	grid.BoxIndexer:      {"Green box indexer", "the digit names the place, in reading order, at which this box holds the number of the green cell's place"},

	grid.Thermometer:     {"Grey thermometer", "the digits rise from the bulb"},
	grid.SlowThermometer: {"Slow thermometer, with a hollow bulb", "the digits never fall from the bulb"},
	grid.Palindrome:      {"Grey palindrome line", "the digits read the same from either end"},
	grid.Between:         {"Thin grey between line", "the digits on the line lie strictly between those in the two circles"},
	grid.Lockout:         {"Blue lockout line, with marked ends", "the ends differ by {n} or more, and the other digits lie outside their range"},
	grid.Arrow:           {"Arrow", "the digits along it add up to the number in its circle or pill"},
	grid.DoubleArrow:     {"Brown double arrow", "the digits on the line add up to the sum of the two circles"},
	grid.Zipper:          {"Violet zipper line", "digits equally far from the middle have the same sum, which a middle cell holds"},
	grid.RegionSum:       {"Light blue region sum line", "the heavy borders cut it into pieces that all have the same sum"},
	grid.Renban:          {"Pink renban line", "the digits are consecutive, in any order"},
	grid.Nabner:          {"Yellow nabner line", "any two of its digits differ by 2 or more"},
	grid.Whispers:        {"Green whispers line", "neighbours on it differ by {n} or more"},
	grid.Entropic:        {"Orange entropic line", "any three cells in a row on it hold a low, a middle and a high digit ({thirds})"},
	grid.Modular:         {"Teal modular line", "any three cells in a row on it leave different remainders when divided by 3"},

	grid.Sum:        {"Number outside with an arrow", "the digits along that diagonal add up to it, and may repeat"},
	grid.Sandwich:   {"Sandwich clue (a plain number outside)", "the digits between the lowest and the highest of that line add up to the number"},
	grid.XSum:       {"X-sum clue (xs)", "if the nearest digit is X, the nearest X digits add up to the number"},
	grid.Skyscraper: {"Skyscraper clue (sky)", "seen from the clue, so many digits are larger than all before them"},
}

// writtenOut is for rules without a mark. Their names, numbers and cells follow.
var writtenOut = map[grid.Kind]string{
	grid.Allow:         "The cells hold only the digits named",
	grid.Forbid:        "The cells hold none of the digits named",
	grid.Count:         "The digits named occur in the cells as often as stated",
	grid.Balance:       "Each digit occurs in the cells as often as stated",
	grid.Sum:           "The digits, each times its weight if there are any, add up as stated",
	grid.SameValues:    "The groups hold the same digits, in any order",
	grid.EqualSums:     "The groups have the same sum",
	grid.DistinctLines: "No two groups hold the same digits in the same order",
	grid.CountDistinct: `The cell after "with" counts the different digits in the others`,
	grid.CountEqual:    `The cell after "with", plus any number, counts the listed cells that hold what the first does, the first included`,
	grid.Sight:         `The cell after "with", plus any number, counts the cells that the first sees along unbroken runs of its own digit, itself included`,
	grid.Rank:          "Read as a number, the line has this rank among its fellows, from the smallest",
	grid.Relation:      "Each cell (a) and the next (b) pass the test",
	grid.Pairwise:      "Each cell (a) and every later one (b) pass the test",
	grid.Table:         "The cells (a, b, c and so on) pass the test",
	grid.Regex:         "The digits match the pattern",
	grid.Connected:     "The cells that hold the digits named form one area",
}

// Legend puts a puzzle's rules in words, for someone who solves from its picture:
// a sentence for the grid, and one for each kind of mark. It names the cells
// wherever the marks do not show them. Nil symbols are digits.
func Legend(p *grid.Puzzle, symbols []string) []string {
	sentences := []string{gridSentence(p.Shape, symbols)}
	for _, layer := range p.Extra {
		highest := p.Digit(cmp.Or(layer.Values, p.Values))
		sentences = append(sentences, fmt.Sprintf("Put a digit from %d to %d in each cell of %s", p.Lowest(), highest, layer.Name))
	}
	places := map[string][]string{}
	confusable := confusableKinds(p)
	for _, rule := range RulesOf(p) {
		sentence, place := wordRule(p, rule, confusable[rule.Kind])
		if _, seen := places[sentence]; !seen {
			sentences, places[sentence] = append(sentences, sentence), nil
		}
		if place != "" {
			places[sentence] = append(places[sentence], place)
		}
	}
	for i, sentence := range sentences {
		if listed := places[sentence]; listed != nil {
			sentences[i] += " (" + strings.Join(listed, "; ") + ")"
		}
		sentences[i] += "."
	}
	return sentences
}

// wordRule returns a sentence that rules of one kind share, and what it takes to find this one.
func wordRule(p *grid.Puzzle, rule grid.Rule, confusable bool) (sentence, place string) {
	words, known := wordings[rule.Kind]
	switch drawn := Drawn(p.Shape, rule); {
	case IsPencilMark(p.Shape, rule):
		return "Small digits in a cell: it holds one of them", ""
	case rule.Kind == grid.Clone && slices.ContainsFunc(slices.Concat(rule.Cells, rule.Others), func(cell grid.Cell) bool { return !p.Has(cell) }):
		return "The two lists of cells hold the same digits in the same order", p.Describe(rule)
	case !known || rule.Kind == grid.Sum && !drawn:
		return cmp.Or(writtenOut[rule.Kind], "This holds too"), spellOut(p.Shape, rule)
	case rule.Kind.Takes(grid.PartExceptions) && len(rule.Cells) > 0:
		words.meaning += ", but for marked edges"
		if !slices.Equal(rule.Edges(), p.Sparing(grid.Rule{Kind: rule.Kind}).Edges()) {
			words.meaning = strings.Replace(words.meaning, "marked", "these", 1)
			place = strings.NewReplacer("] [", ", ", "[", "", "]", "").Replace(fmt.Sprint(rule.Edges()))
		}
	case rule.Kind.Global():
	case confusable || !showsCells(p.Shape, rule):
		place = strings.TrimPrefix(strings.TrimPrefix(p.Describe(rule), string(rule.Kind)+" "), "at ")
	}
	outer := (p.Values + 1) / 3
	thirds := fmt.Sprintf("low is up to %d, and high from %d", p.Digit(outer), p.Digit(p.Values-outer+1))
	numbers := strings.ReplaceAll(strings.Trim(fmt.Sprint(rule.Values), "[]"), " ", " or ")
	return words.mark + ": " + strings.NewReplacer("{n}", numbers, "{thirds}", thirds).Replace(words.meaning), place
}

// IsPencilMark reports a rule that limits the digits of one cell of the grid.
func IsPencilMark(shape grid.Shape, rule grid.Rule) bool {
	return rule.Kind == grid.Allow && len(rule.Cells) == 1 && shape.Has(rule.Cells[0]) && len(rule.Values) > 0
}

const definedElsewhere = "as the puzzle's file defines it"

// spellOut adds the test of a rule that has it as a list, if that is short enough to read.
func spellOut(shape grid.Shape, rule grid.Rule) string {
	const mostTuples = 40
	text := shape.Describe(rule)
	switch {
	case rule.Machine != nil || rule.Func != nil || len(rule.Tuples) > mostTuples:
		return text + ", " + definedElsewhere
	case rule.Tuples == nil:
		return text
	}
	var tuples []string
	for _, tuple := range rule.Tuples {
		digits := make([]string, len(tuple))
		for i, value := range tuple {
			digits[i] = strconv.Itoa(shape.Digit(value))
		}
		tuples = append(tuples, strings.Join(digits, " "))
	}
	return text + ", allowing " + strings.Join(tuples, ", ")
}

// confusableKinds finds the kinds whose marks do not say enough, so that the legend must list
// their cells. Either two rules differ in a number that is not drawn, or their marks overlap.
func confusableKinds(p *grid.Puzzle) map[grid.Kind]bool {
	type use struct {
		kind grid.Kind
		cell grid.Cell
	}
	confusable, first, owners := map[grid.Kind]bool{}, map[grid.Kind]grid.Rule{}, map[use]int{}
	for i, rule := range RulesOf(p) {
		earlier, seen := first[rule.Kind]
		if !seen {
			first[rule.Kind] = rule
		}
		switch rule.Kind {
		case grid.Whispers, grid.Lockout:
			confusable[rule.Kind] = confusable[rule.Kind] || seen && !slices.Equal(earlier.Values, rule.Values)
		case grid.Minimum, grid.Maximum, grid.CountingCircles:
			confusable[rule.Kind] = seen
		case grid.Cage, grid.Renban, grid.Nabner, grid.Zipper, grid.RegionSum, grid.Palindrome, grid.Entropic, grid.Modular:
			for _, cell := range rule.Cells {
				owner, taken := owners[use{rule.Kind, cell}]
				confusable[rule.Kind] = confusable[rule.Kind] || taken && owner != i
				owners[use{rule.Kind, cell}] = i
			}
		default:
		}
	}
	return confusable
}

func gridSentence(s grid.Shape, symbols []string) string {
	digits := fmt.Sprintf("a digit from %d to %d", s.Lowest(), s.Digit(s.Values))
	if symbols != nil {
		digits = "one of " + strings.Join(symbols, " ")
	}
	var houses []string
	if !s.Free {
		houses = append(houses, "row")
	}
	if !s.Free && !s.RowsOnly {
		houses = append(houses, "column")
	}
	if s.Regions != nil {
		houses = append(houses, "outlined region")
	} else if s.Box != (grid.Box{}) {
		houses = append(houses, "box")
	}
	sentence := "Put " + digits + " in each cell"
	if last := len(houses) - 1; last >= 0 {
		sentence += ", with no repeat in a " + strings.TrimPrefix(strings.Join(houses[:last], ", ")+" or ", " or ") + houses[last]
	}
	if s.Subgrids != nil {
		sentence += fmt.Sprintf(" of any of the overlapping %dx%[1]d grids", s.Values)
	}
	if s.FoundRegions > 0 {
		sentence += fmt.Sprintf(", and cut the grid into connected regions of %d cells, with no repeat in any", s.FoundRegions)
	}
	return sentence
}
