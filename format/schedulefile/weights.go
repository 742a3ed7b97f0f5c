package schedulefile

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Weights is a table with the columns row, column, value and profit (or cost).
// It can price any puzzle that has those cells and values.
type Weights struct {
	// Warnings belong beside every answer.
	Warnings []string

	rows     []weight
	decimals int
	cost     bool
}

type weight struct {
	cell   grid.Cell
	value  string
	amount int64
	source grid.Source
}

var weightColumns = []string{"row", "column", "value", "profit", "cost"}

// ReadWeights reads CSV or xlsx. Only File, Charset and Decimal of o apply.
func ReadWeights(r io.Reader, o Options) (*Weights, error) {
	point, err := o.point()
	if err != nil {
		return nil, err
	}
	c, err := findWeights(r, o)
	if err != nil {
		return nil, err
	}
	amount := "profit"
	if c.has("cost") {
		amount = "cost"
	}
	if c.has("cost") && c.has("profit") {
		return nil, fault(c.source(c.headings()), "there is both a profit and a cost column: keep the one to optimise")
	}
	if err = cmp.Or(c.checkSpelling(weightColumns...), c.require("row", "column", "value", amount)); err != nil {
		return nil, err
	}
	if next := c.places[amount] + 1; !slices.Contains(weightColumns, keyword(c.headings().at(next))) {
		if err := c.checkSpill(c.below(c.header), c.headings(), next); err != nil {
			return nil, err
		}
	}
	w := &Weights{cost: amount == "cost"}
	var figures []figure
	for _, r := range c.below(c.header) {
		row, rowErr := c.cellIndex(r, "row")
		column, columnErr := c.cellIndex(r, "column")
		figure, figureErr := c.figure(r, c.places[amount])
		if err := cmp.Or(c.checkFilled(r, "row", "column", "value", amount), rowErr, columnErr, figureErr); err != nil {
			return nil, err
		}
		w.rows = append(w.rows, weight{cell: grid.Cell{Row: row, Column: column}, value: c.cell(r, "value"), source: c.source(r)})
		figures = append(figures, figure)
	}
	decimals, err := readDecimals(context.Background(), figures, point)
	if err != nil {
		return nil, err
	}
	amounts, unit, err := toUnits(decimals, slices.Repeat([]int{1}, len(decimals)))
	if err != nil {
		return nil, err
	}
	for i, amount := range amounts {
		w.rows[i].amount = amount
	}
	w.decimals = unit.places
	if warning := unit.warning(); warning != "" {
		w.Warnings = []string{warning}
	}
	return w, nil
}

func findWeights(r io.Reader, o Options) (columns, error) {
	doc, err := load(context.Background(), r, o.File, o.Charset)
	if err != nil {
		return columns{}, err
	}
	hasHeader := func(t *table) bool { return t.findHeader(weightColumns...) >= 0 }
	tables, err := doc.tables(hasHeader)
	if err != nil {
		return columns{}, err
	}
	tables = slices.DeleteFunc(tables, func(t *table) bool { return !hasHeader(t) || t.hidden })
	if len(tables) != 1 {
		return columns{}, fault(grid.Source{File: o.File}, "weights need one table with the header row, column, value, profit (or cost), and there are %d", len(tables))
	}
	return tables[0].columns(tables[0].findHeader(weightColumns...), keyword, weightColumns...)
}

// cellIndex reads the number of a row or column, and counts it from 0.
func (c columns) cellIndex(r row, name string) (int, error) {
	number, err := wholeNumber(c.cell(r, name))
	if err != nil || number < 1 {
		return 0, fault(c.source(r), "the %s must be a whole number from 1, not %q", name, c.cell(r, name))
	}
	return number - 1, nil
}

// Objective prices a puzzle of that shape. The table's values are in symbols, the
// puzzle's alphabet, if they all belong to it. Otherwise they count from 1.
func (w *Weights) Objective(shape grid.Shape, symbols []string) (*grid.Objective, error) {
	alphabet := spelling.NewIndex("value", symbols)
	inSymbols := !slices.ContainsFunc(w.rows, func(r weight) bool {
		_, found := alphabet.Lookup(r.value)
		return !found
	})
	objective := &grid.Objective{Decimals: w.decimals, Cost: w.cost}
	seen := make(map[grid.Term]grid.Source, len(w.rows))
	for _, r := range w.rows {
		value, _ := wholeNumber(r.value)
		if place, _ := alphabet.Lookup(r.value); inSymbols {
			value = place + 1
		}
		term := grid.Term{Cell: r.cell, Value: value}
		earlier, repeated := seen[term]
		switch {
		case !shape.Has(r.cell):
			return nil, fault(r.source, "%v is not a cell of the puzzle, which has %d rows and %d columns", r.cell, shape.Rows, shape.Columns)
		case value < 1 || value > shape.Values:
			return nil, fault(r.source, "%q is not a value here: write them all in the puzzle's symbols, or all from 1 to %d", r.value, shape.Values)
		case repeated:
			return nil, fault(r.source, "%s in %v is priced twice: here and at %v", r.value, r.cell, earlier)
		}
		seen[term] = r.source
		term.Amount = r.amount
		if w.cost {
			term.Amount = -r.amount
		}
		objective.Terms = append(objective.Terms, term)
	}
	return objective, nil
}
