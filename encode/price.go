package encode

import (
	"math"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// price adds the objective's terms and penalties, with one weight a variable.
func (b *builder) price() {
	objective := b.Puzzle.Objective
	if objective == nil {
		return
	}
	var penalised []breaches
	for _, penalty := range objective.Penalties {
		penalised = append(penalised, b.penaltyBreaches(penalty.Tallies))
	}
	amounts := make([]int64, b.formula.Vars)
	earn := func(lit sat.Lit, amount int64) {
		switch {
		case lit == never:
		case lit == always:
			b.formula.BaseProfit += amount
		case lit.Negative():
			b.formula.BaseProfit += amount
			amounts[lit.Var()] -= amount
		default:
			amounts[lit.Var()] += amount
		}
	}
	for _, term := range objective.Terms {
		earn(b.is(term.Cell, term.Value), term.Amount)
	}
	for i, penalty := range objective.Penalties {
		earn(always, -penalty.Amount*int64(penalised[i].constant))
		for _, lit := range penalised[i].lits {
			earn(lit, -penalty.Amount)
		}
	}
	b.formula.Profits = make([]sat.Weight, 0, min(len(amounts), len(objective.Terms)))
	for v, amount := range amounts {
		if amount != 0 {
			b.formula.Profits = append(b.formula.Profits, sat.Weight{Lit: sat.Var(v).Lit(), Amount: amount})
		}
	}
}

// penaltyBreaches counts the breaches of some tallies. Literals may repeat in the result.
func (b *builder) penaltyBreaches(tallies []grid.Tally) (all breaches) {
	for _, tally := range tallies {
		own := b.pricedTally(tally)
		all.constant += own.constant
		all.lits = append(all.lits, own.lits...)
	}
	return all
}

// pricedTally needs no slack for a count that is never under its limit, or never over.
func (b *builder) pricedTally(tally grid.Tally) breaches {
	if len(tally.If) > 0 {
		return b.tally(tally, math.MaxInt)
	}
	switch c := b.openTally(tally); {
	case c.Max <= c.least:
		return breaches{-c.Max, c.Lits}
	case c.Min >= c.most:
		return breaches{c.Min - len(c.Lits), sat.Negated(c.Lits)}
	default:
		return b.loosened(c, math.MaxInt)
	}
}
