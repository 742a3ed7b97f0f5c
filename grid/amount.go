package grid

import (
	"fmt"
	"math"
	"strconv"
)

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
