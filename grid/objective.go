package grid

import (
	"errors"
	"fmt"
)

// MaxTotal limits the sum of an objective's amounts, signs aside. Below it
// every total is exact, as an int64 with room to scale and as a JSON number.
const MaxTotal = 1 << 52

// Objective prices solutions. Amounts are profits, and the largest sum is best.
type Objective struct {
	Terms []Term
	// Decimals places the point: with 2, an amount of 150 stands for 1.50.
	Decimals int
	// Cost says that the user gave costs, and each amount is minus that cost.
	Cost bool
}

// Term is the profit that a solution earns when Cell holds Value.
type Term struct {
	Cell   Cell
	Value  int
	Amount int64
}

// Profit adds up the terms that g meets.
func (o *Objective) Profit(g Grid) int64 {
	var profit int64
	for _, term := range o.Terms {
		if g.At(term.Cell) == term.Value {
			profit += term.Amount
		}
	}
	return profit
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
	var total int64
	for _, term := range o.Terms {
		if err := s.validatePlacing(term.Cell, term.Value); err != nil {
			return err
		}
		size := max(term.Amount, -term.Amount)
		if size < 0 || size > MaxTotal-total {
			return errors.New("the amounts are too large to add exactly: use a larger unit or fewer decimals")
		}
		total += size
	}
	return nil
}
