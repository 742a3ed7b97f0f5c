package iss

import (
	"slices"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// A constraintType says what one of ISS's types means.
type constraintType struct {
	needs needs
	// read returns the rules of one constraint. At the top level, each is a statement of its own.
	read translation
}

type translation func(*arguments) []grid.Rule

// needs is a set of conditions on where a type may be used.
type needs int

const (
	// topLevel keeps a type out of blocks.
	topLevel needs = 1 << iota
	// houses keeps it off a grid that has no row and column rule.
	houses
	squareGrid
	oneToNine
	// unmoved keeps it out of Replicate.
	unmoved

	layoutRule  = topLevel | houses
	outsideClue = houses | unmoved
)

// types has every type but the blocks, which [reader.rules] reads.
var types = map[string]constraintType{
	// These have shaped the board already.
	"Shape":             {topLevel, nothing},
	"Var":               {topLevel, nothing},
	"NoBoxes":           {layoutRule, nothing},
	"RegionSize":        {layoutRule, nothing},
	"Jigsaw":            {layoutRule, nothing},
	"ChaosConstruction": {layoutRule, nothing},
	// This only steers ISS's search.
	"SearchPriority": {topLevel, nothing},

	"RegionSameValues": {layoutRule, regionSameValues},
	"Diagonal":         {layoutRule | squareGrid, diagonal},
	"Windoku":          {layoutRule | squareGrid, windoku},
	"DisjointSets":     {layoutRule | squareGrid, disjointSets},
	"AntiKnight":       {layoutRule, wholeGrid(grid.AntiKnight)},
	"AntiKing":         {layoutRule, wholeGrid(grid.AntiKing)},
	"Doppelganger":     {layoutRule | squareGrid, doppelganger},

	"AntiConsecutive": {topLevel, antiConsecutive},
	"StrictKropki":    {topLevel, strictKropki},
	"StrictXV":        {topLevel, strictXV},
	"AntiTaxicab":     {topLevel, antiTaxicab},
	"GlobalEntropy":   {topLevel | oneToNine, everyTwoByTwo(func(digit int) int { return (digit - 1) / 3 })},
	"GlobalMod":       {topLevel, everyTwoByTwo(func(digit int) int { return digit % 3 })},
	"DutchFlatmates":  {topLevel | oneToNine, dutchFlatmates},
	"ConnectedValues": {topLevel, connectedValues},

	"Given":           {0, given},
	"AllDifferent":    {0, allDifferent},
	"Cage":            {0, cage},
	"Sum":             {0, sum},
	"EqualSum":        {0, equalSum},
	"RellikCage":      {0, rellikCage},
	"EqualityCage":    {0, equalityCage},
	"Lunchbox":        {0, lunchbox},
	"ContainAtLeast":  {0, containAtLeast},
	"ContainExact":    {0, containExact},
	"LookAndSay":      {0, lookAndSay},
	"Quad":            {0, quad},
	"SameValues":      {0, sameValues},
	"CountingCircles": {0, line(grid.CountingCircles, 1)},
	"CountDistinct":   {0, firstAndOthers(grid.CountDistinct)},

	"Thermo":        {0, line(grid.Thermometer, 1)},
	"Whisper":       {0, whisper},
	"Renban":        {0, renban},
	"Modular":       {0, modular},
	"Entropic":      {oneToNine, entropic},
	"Palindrome":    {0, line(grid.Palindrome, 1)},
	"Zipper":        {0, line(grid.Zipper, 1)},
	"Between":       {0, line(grid.Between, 2)},
	"Lockout":       {0, lockout},
	"RegionSumLine": {0, regionSumLine},
	"SumLine":       {0, sumLine},
	"Arrow":         {0, firstAndOthers(grid.Arrow)},
	"DoubleArrow":   {0, line(grid.DoubleArrow, 2)},
	"PillArrow":     {0, pillArrow},
	"WhiteDot":      {0, dots(grid.Difference, 1)},
	"BlackDot":      {0, dots(grid.Ratio, 2)},
	"X":             {0, dots(grid.XV, 10)},
	"V":             {0, dots(grid.XV, 5)},
	"GreaterThan":   {0, greaterThan},
	"ValueIndexing": {0, valueIndexing},
	"Indexing":      {houses, indexing},

	"Sandwich":         {outsideClue, sandwich},
	"LittleKiller":     {outsideClue, littleKiller},
	"XSum":             {outsideClue, fromBothEnds(countedClue(grid.XSum))},
	"Skyscraper":       {outsideClue, fromBothEnds(countedClue(grid.Skyscraper))},
	"HiddenSkyscraper": {outsideClue, fromBothEnds(hiddenSkyscraper)},
	"NumberedRoom":     {outsideClue, fromBothEnds(numberedRoom)},
	"FullRank":         {outsideClue | squareGrid, fromBothEnds(fullRank)},
	"FullRankTies":     {layoutRule | squareGrid, fullRankTies},

	"Pair":    {0, pairs(grid.Relation, base64Digits)},
	"PairX":   {0, pairs(grid.Pairwise, base64Digits)},
	"Binary":  {0, pairs(grid.Relation, oldBase64Digits)},
	"BinaryX": {0, pairs(grid.Pairwise, oldBase64Digits)},
	"Regex":   {0, regex},
	"NFA":     {0, automaton},

	"ChaosArrow": {topLevel, chaosArrow},
	"ChaosCount": {topLevel, chaosCount},
}

func nothing(a *arguments) []grid.Rule {
	a.takeRest()
	return nil
}

func wholeGrid(kind grid.Kind) translation {
	return func(*arguments) []grid.Rule { return one(grid.Rule{Kind: kind}) }
}

// line reads a type that takes only cells, and at least so many.
func line(kind grid.Kind, least int) translation {
	return func(a *arguments) []grid.Rule { return one(grid.Rule{Kind: kind, Cells: a.cells(least)}) }
}

// firstAndOthers reads a type whose first cell says something of the others.
func firstAndOthers(kind grid.Kind) translation {
	return func(a *arguments) []grid.Rule {
		cells := a.cells(2)
		return one(grid.Rule{Kind: kind, Cells: cells[1:], Others: cells[:1]})
	}
}

// These make the rules that the types are built from.

func one(rule grid.Rule) []grid.Rule { return []grid.Rule{rule} }

// together makes one statement of rules that mean little apart. It is worded as the constraint is.
func together(rules ...grid.Rule) []grid.Rule { return one(allOf(rules...)) }

func allOf(rules ...grid.Rule) grid.Rule { return grid.Rule{Kind: grid.All, Rules: rules} }
func anyOf(rules ...grid.Rule) grid.Rule { return grid.Rule{Kind: grid.Any, Rules: rules} }

func never() []grid.Rule { return together(anyOf()) }

func clued(kind grid.Kind, clue int, cells ...grid.Cell) grid.Rule {
	return grid.Rule{Kind: kind, Cells: cells, Values: []int{clue}}
}

func allow(values []int, cells ...grid.Cell) grid.Rule {
	return grid.Rule{Kind: grid.Allow, Cells: cells, Values: values}
}

func forbid(values []int, cells ...grid.Cell) grid.Rule {
	return grid.Rule{Kind: grid.Forbid, Cells: cells, Values: values}
}

func count(cells []grid.Cell, values []int, least, most int) grid.Rule {
	return grid.Rule{Kind: grid.Count, Cells: cells, Values: values, Min: least, Max: most}
}

// distinct counts a cell that is listed twice once.
func distinct(cells ...grid.Cell) grid.Rule {
	return grid.Rule{Kind: grid.Distinct, Cells: variant.WithoutRepeats(cells)}
}

func eachDistinct(sets [][]grid.Cell) []grid.Rule {
	rules := make([]grid.Rule, len(sets))
	for i, cells := range sets {
		rules[i] = distinct(cells...)
	}
	return rules
}

// holds says that a cell holds a digit, which it cannot if the puzzle lacks that digit.
func (b *board) holds(cell grid.Cell, digit int) grid.Rule {
	return allow(b.valuesWhere(func(other int) bool { return other == digit }), cell)
}

func hasRepeats(cells []grid.Cell) bool { return len(variant.WithoutRepeats(cells)) < len(cells) }

func reversed(cells []grid.Cell) []grid.Cell {
	backwards := slices.Clone(cells)
	slices.Reverse(backwards)
	return backwards
}
