package variant

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func TestARuleMeansTheSameFromYAMLJSONAndGo(t *testing.T) {
	typed, err := readYAML(`gridsat: 2
size: 4
rules:
  - nonconsecutive
  - difference: r1c1 r1c2
  - {count: r2c1 r3c2, values: 1, min: 1}
  - {table: r4c1, tuples: [2, 4]}
`)
	require.NoError(t, err)

	stored, err := ReadStored(`{"format":"gridsat-puzzle","version":2,"values":4,"box":"2x2","puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],"statements":[
		{"rules":[{"kind":"nonconsecutive"}]},
		{"rules":[{"kind":"difference","cells":[[1,1],"r1c2"]}]},
		{"rules":[{"kind":"count","cells":[[2,1],[3,2]],"values":[1],"min":1}]},
		{"rules":[{"kind":"table","cells":[[4,1]],"tuples":[[2],[4]]}]}]}`, grid.Source{})
	require.NoError(t, err)

	built, err := grid.New(grid.Square(4))
	require.NoError(t, err)
	built.Add(grid.Rule{Kind: grid.NonConsecutive})
	built.Add(grid.Rule{Kind: grid.Difference, Cells: []grid.Cell{{}, {Column: 1}}})
	built.Add(grid.Rule{Kind: grid.Count, Cells: []grid.Cell{{Row: 1}, {Row: 2, Column: 1}}, Values: []int{1}, Min: 1})
	built.Add(grid.Rule{Kind: grid.Table, Cells: []grid.Cell{{Row: 3}}, Func: func(digits []int) bool { return digits[0]%2 == 0 }})

	assert.Len(t, typed.Puzzle.Statements[0].Rules[0].Edges(), 1, "the dot's edge is spared")
	assert.Equal(t, typed.Puzzle.Document(), stored.Puzzle.Document())
	assert.Equal(t, typed.Puzzle.Document(), built.Document())
}

func TestVersion1OfJSONSparesNoEdgeThatItDoesNotList(t *testing.T) {
	stored, err := ReadStored(`{"format":"gridsat-puzzle","version":1,"values":2,"box":"none","puzzle":[[0,0],[0,0]],"statements":[
		{"rules":[{"kind":"nonconsecutive"},{"kind":"ratio","cells":[[1,1],[1,2]],"values":[2]}]}]}`, grid.Source{})
	require.NoError(t, err)
	assert.Empty(t, stored.Puzzle.Statements[0].Rules[0].Edges())
}

const withExtras = `gridsat: 2
size: 4
lowest: 0
extra: {shade: {cells: 6, columns: 2, values: 2}, n: {cells: 1}}
rules:
  - `

func TestRunsFollowTheRowsOfTheirLayer(t *testing.T) {
	file, err := readYAML(withExtras + "distinct: shade.r1c2-shade.r3c2 n shade.1")
	require.NoError(t, err)
	assert.Equal(t, "distinct at shade.r1c2 shade.r2c2 shade.r3c2 n shade.r1c1", file.Puzzle.Statements[0].Text)
}

func TestSlipsThatWouldChangeTheAnswer(t *testing.T) {
	const machine = "rules:\n- automaton: r1c1 r1c2\n  accept: a\n  "
	for text, message := range map[string]string{
		"rules: [{table: r1c1, tuples: }]":                   "tuples needs a list",
		"extra: {shade: {values: 0}}":                        "values says how many",
		"extra: {shade: {cells: 0}}":                         "cells says how many",
		machine + "start: A\n  moves: [a 1 2 a]":             `no move leaves the state "A"`,
		machine + "start: a\n  moves: [a 1 a, a 2 3]":        "ends with the next state, and 3 is none",
		machine + "start: a\n  moves: [a 1 a]\n  then: r2c1": "no move reads the word break",
	} {
		_, err := readYAML("gridsat: 2\nsize: 4\n" + text)
		assert.ErrorContains(t, err, message, text)
	}
}

func TestLegendOfExtraCells(t *testing.T) {
	file, err := readYAML("gridsat: 2\nsize: 4\nlowest: 0\nextra: {shade: {values: 2}}\nrules: [{clone: shade.1, copy: r1c1}]")
	require.NoError(t, err)
	assert.Equal(t, []string{
		"Put a digit from 0 to 1 in each cell of shade.",
		"The two lists of cells hold the same digits in the same order (clone at shade.r1c1 with r1c1).",
	}, Legend(file.Puzzle, nil)[1:])
}

func TestFaultsInGeneralRules(t *testing.T) {
	for rule, message := range map[string]string{
		"odd: r5c1":                     "r5c1 is not a cell of this puzzle",
		"odd: shade.7":                  `"shade.7" is not one of the 6 cells of shade`,
		"odd: r1c1-shade.1":             "must stay in the grid, or in one group",
		"{allow: r1c1, values: 4}":      "4 is not a value: they run from 0 to 3",
		"equalsums: r1c1 r1c2":          "needs a list of groups",
		"any:":                          "any needs a list of rules",
		"{cage: r1c1, weights: [2]}":    `unknown key of cage "weights"`,
		"sum: r1c1\n    compare: !=":    "put the comparison in quotes",
		"{automaton: r1c1, start: a}":   "needs start, accept and moves",
		"{connected: r1c1 n, value: 1}": "r1c1 and n can never be connected",

		"relation: r1c1 r1c2\n    expression: !(a == b)":            "put the expression in quotes",
		"{automaton: r1c1, start: a, accept: c, moves: [a 1 b]}":    `no move leads to the state "c"`,
		"{any: [" + strings.Repeat("antiking,", maxRules) + "odd]}": "past the limit of 262144 rules",
	} {
		_, err := readYAML(withExtras + rule)
		assert.ErrorContains(t, err, message, "%.60s", rule)
		assert.ErrorContains(t, err, "p.yaml:", "%.60s", rule)
	}
}

func TestSymbolsShowTheLowestDigit(t *testing.T) {
	for symbols, lowest := range map[string]int{"0 1 2": 0, "8 9 10": 8, "8 9 A": 8, "1 2 3": 1, "A B C": 1, "0 2 4": 1, "2 1 0": 1} {
		assert.Equal(t, lowest-1, offsetOf(strings.Fields(symbols)), symbols)
	}
}
