package grid

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// MaxTotal limits the sum of an objective's amounts, signs aside. Below it
// every total is exact, as an int64 with room to scale and as a JSON number.
const MaxTotal = 1 << 52

// Objective ranks solutions: first by each of its Goals, then by the changes from
// Kept, and then by profit. Amounts are profits, and the largest sum is best.
type Objective struct {
	Terms []Term
	// Penalties come off the profit.
	Penalties []Penalty
	// Decimals places the point: with 2, an amount of 150 stands for 1.50.
	Decimals int
	// Cost says that the user gave costs, and each amount is minus that cost.
	Cost bool

	// Goals are to be breached as seldom as possible, whatever that costs.
	Goals []SoftRule
	// Kept, if set, is a grid of which the fewest cells are to change. A cell that
	// holds 0 is free.
	Kept Grid
	// ChangeCost, if set, weighs changes against profit instead: the best solution has
	// the most profit less this amount for each change.
	ChangeCost *int64
}

// Term is the profit that a solution earns when Cell holds Value.
type Term struct {
	Cell   Cell
	Value  int
	Amount int64
}

// SoftRule is something that the user asked for, and that a solution may breach.
type SoftRule struct {
	Text    string  `json:"text"`
	Source  Source  `json:"-"`
	Tallies []Tally `json:"tallies"`
}

// Penalty is a soft rule, and the amount that each breach of it costs.
type Penalty struct {
	SoftRule
	Amount int64 `json:"amount"`
}

// Priced reports whether the objective, which may be nil, has any amounts.
func (o *Objective) Priced() bool { return o != nil && len(o.Terms)+len(o.Penalties) > 0 }

// Ranked reports whether the objective, which may be nil, goes by more than profit.
func (o *Objective) Ranked() bool { return o != nil && (len(o.Goals) > 0 || o.Kept != nil) }

// Soft reports whether the objective, which may be nil, has more than its terms.
func (o *Objective) Soft() bool { return o != nil && len(o.Penalties) > 0 || o.Ranked() }

// Profit adds up the terms that g meets, less the penalties that it incurs.
func (o *Objective) Profit(g Grid) int64 {
	var profit int64
	for _, term := range o.Terms {
		if g.At(term.Cell) == term.Value {
			profit += term.Amount
		}
	}
	for _, penalty := range o.Penalties {
		profit -= penalty.Amount * int64(Breaches(penalty.Tallies, g))
	}
	return profit
}

// KeptFacts has a fact for each cell of Kept that holds a value.
func (o *Objective) KeptFacts() (facts []Fact) {
	for row, values := range o.Kept {
		for column, value := range values {
			if value != 0 {
				facts = append(facts, Fact{Cell{row, column}, value})
			}
		}
	}
	return facts
}

// Changes lists the cells in which g departs from Kept.
func (o *Objective) Changes(g Grid) (cells []Cell) {
	for _, fact := range o.KeptFacts() {
		if g.At(fact.Cell) != fact.Value {
			cells = append(cells, fact.Cell)
		}
	}
	return cells
}

// maxDecimals keeps 10^Decimals inside an int64.
const maxDecimals = 18

func (o *Objective) validate(s Shape) error {
	if o == nil {
		return nil
	}
	if o.Decimals < 0 || o.Decimals > maxDecimals {
		return fmt.Errorf("amounts may have from 0 to %d decimals, not %d", maxDecimals, o.Decimals)
	}
	for _, term := range o.Terms {
		if err := s.validatePlacing(term.Cell, term.Value); err != nil {
			return err
		}
	}
	for _, penalty := range o.Penalties {
		if err := penalty.validate(s); err != nil {
			return err
		}
		if penalty.Amount < 0 {
			return fmt.Errorf("%s: a penalty cannot be negative", penalty.Text)
		}
	}
	for _, goal := range o.Goals {
		if err := goal.validate(s); err != nil {
			return err
		}
	}
	if err := o.validateKept(s); err != nil {
		return fmt.Errorf("in the grid to keep: %w", err)
	}
	if !o.exact(s) {
		return errors.New("the amounts are too large to add exactly: use a larger unit or fewer decimals")
	}
	return nil
}

func (r SoftRule) validate(s Shape) error {
	if err := validateTallies(r.Tallies, s); err != nil {
		return fmt.Errorf("%s: %w", r.Text, err)
	}
	return nil
}

func (o *Objective) validateKept(s Shape) error {
	if o.ChangeCost != nil && *o.ChangeCost < 0 {
		return errors.New("the cost of a change cannot be negative")
	}
	if o.Kept == nil {
		return nil
	}
	if err := o.Kept.fits(s.Height(), s.Columns); err != nil {
		return err
	}
	return validateFacts(o.KeptFacts(), s)
}

// exact reports whether all that a solution might earn or pay stays within MaxTotal.
func (o *Objective) exact(s Shape) bool {
	room := int64(MaxTotal)
	fits := func(amount int64, times int) bool {
		size := max(amount, -amount)
		if size < 0 || times > 0 && size > room/int64(times) {
			return false
		}
		room -= size * int64(times)
		return true
	}
	for _, term := range o.Terms {
		if !fits(term.Amount, 1) {
			return false
		}
	}
	for _, penalty := range o.Penalties {
		for _, tally := range penalty.Tallies {
			if !fits(penalty.Amount, tally.size()) {
				return false
			}
		}
	}
	return o.ChangeCost == nil || fits(*o.ChangeCost, 2*s.Height()*s.Columns)
}

// Name is "profit" or "cost".
func (o *Objective) Name() string {
	if o.Cost {
		return "cost"
	}
	return "profit"
}

// Spell writes a profit exactly, with the user's sign.
func (o *Objective) Spell(profit int64) string {
	if o.Cost {
		profit = -profit
	}
	return decimal(profit, o.Decimals)
}

// Gap is how much better than profit a solution might yet be.
func (o *Objective) Gap(profit, bound int64) string { return decimal(bound-profit, o.Decimals) }

// Standing words a search that is not over: "profit 90, bound 99, gap 9 (10.00%)".
func (o *Objective) Standing(profit, bound int64) string {
	text := fmt.Sprintf("%s %s, bound %s, gap %s", o.Name(), o.Spell(profit), o.Spell(bound), o.Gap(profit, bound))
	if profit == 0 {
		return text
	}
	// Rounding up keeps an open gap from looking closed.
	hundredths := math.Ceil(float64(bound-profit) * 100 * 100 / math.Abs(float64(profit)))
	return fmt.Sprintf("%s (%.2f%%)", text, hundredths/100)
}

func decimal(units int64, places int) string {
	digits, sign := strconv.FormatInt(units, 10), ""
	if units < 0 {
		digits, sign = digits[1:], "-"
	}
	if places == 0 {
		return sign + digits
	}
	for len(digits) <= places {
		digits = "0" + digits
	}
	point := len(digits) - places
	return sign + digits[:point] + "." + digits[point:]
}
