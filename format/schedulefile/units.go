package schedulefile

import (
	"math"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// This file finds the unit in which all amounts are whole numbers.

// decimal is digits x 10^-places, with no zero at either end of digits.
type decimal struct {
	*figure
	negative bool
	digits   string
	places   int
}

const (
	// maxDigits fit in an int64.
	maxDigits = 18
	// moneyPlaces is the most decimals that people usually type.
	moneyPlaces = 4
	// computedDigits is the fewest digits that a spreadsheet saves of a result such as 1/3.
	computedDigits = 9
	// roundedTotal limits the sum of rounded amounts. It leaves room for penalties
	// and missing trains, which count many times over, and keeps the unit well
	// above the noise of floating point.
	roundedTotal = grid.MaxTotal >> 10
)

// computed reports an amount with more digits than anybody types.
func (d decimal) computed() bool {
	return d.places > moneyPlaces && len(d.digits) >= computedDigits || d.places > 0 && len(d.digits) >= excelDigits
}

// scaled is d in units of 10^-places, rounded half away from zero.
func (d decimal) scaled(places int) (amount int64, fits bool) {
	length := len(d.digits) + places - d.places
	switch {
	case d.digits == "" || length < 0:
		return 0, true
	case length > maxDigits:
		return 0, false
	}
	digits := d.digits + strings.Repeat("0", max(length+1-len(d.digits), 0))
	amount, _ = strconv.ParseInt("0"+digits[:length], 10, 64)
	if digits[length] >= '5' {
		amount++
	}
	if d.negative {
		amount = -amount
	}
	return amount, true
}

func (d decimal) float() float64 {
	size, _ := strconv.ParseFloat("0"+d.digits+"e"+strconv.Itoa(-d.places), 64)
	if d.negative {
		return -size
	}
	return size
}

// unit is 10^-places.
type unit struct {
	places int
	// rounded is the first amount that is no whole number of units, if there is one.
	rounded *figure
}

func (u unit) String() string {
	if u.places == 0 {
		return "1"
	}
	return "0." + strings.Repeat("0", u.places-1) + "1"
}

// toUnits turns decimals into whole numbers of the finest unit in which they add up
// exactly. Only computed amounts are rounded. uses tells how often each one counts.
func toUnits(decimals []decimal, uses []int) ([]int64, unit, error) {
	var finest, finestTyped decimal
	sum := 0.0
	for i, d := range decimals {
		if d.places > finest.places {
			finest = d
		}
		if d.places > finestTyped.places && !d.computed() {
			finestTyped = d
		}
		sum += math.Abs(d.float()) * float64(uses[i])
	}
	u := unit{places: finest.places}
	if u.places > maxDigits || sum*math.Pow10(u.places) > grid.MaxTotal {
		room := math.Floor(math.Log10(roundedTotal / sum))
		u.places = max(int(min(max(room, moneyPlaces), maxDigits, float64(u.places))), finestTyped.places)
	}
	amounts := make([]int64, len(decimals))
	var total int64
	for i, d := range decimals {
		amount, fits := d.scaled(u.places)
		size := max(amount, -amount)
		if !fits || u.places > maxDigits || size > (grid.MaxTotal-total)/int64(uses[i]) {
			return nil, u, tooLarge(d, finestTyped)
		}
		amounts[i] = amount
		total += size * int64(uses[i])
		if d.places > u.places && u.rounded == nil {
			u.rounded = d.figure
		}
	}
	u.places -= dropZeros(amounts, u.places)
	return amounts, u, nil
}

// dropZeros divides the amounts by ten, up to most times, while all stay whole.
func dropZeros(amounts []int64, most int) (zeros int) {
	for ; zeros < most; zeros++ {
		for _, amount := range amounts {
			if amount%10 != 0 {
				return zeros
			}
		}
		for i := range amounts {
			amounts[i] /= 10
		}
	}
	return zeros
}

func tooLarge(last, finest decimal) error {
	if finest.places > moneyPlaces {
		return fault(finest.source, "%.40q has %d decimals, which makes the totals too large to add exactly: round the amounts", finest.text, finest.places)
	}
	return fault(last.source, "with %.40q the totals are too large to add exactly: use a larger unit, such as thousands", last.text)
}

// warning says which unit the amounts were rounded to, or is "".
func (u unit) warning() string {
	if u.rounded == nil {
		return ""
	}
	return u.rounded.source.String() + ": computed amounts such as " + u.rounded.text + " are rounded to the nearest " + u.String() + ", so that they add up exactly"
}

// settleAmounts puts every amount in one unit. Totals have been dropped by now.
func (d *draft) settleAmounts() error {
	fields, uses := make([]*int64, 0, len(d.figures)), make([]int, 0, len(d.figures))
	for i := range d.Prices {
		if price := &d.Prices[i]; !price.Closed {
			fields = append(fields, &price.Amount)
			uses = append(uses, d.periodsPriced(price))
		}
	}
	others := []*int64{d.Missing, d.ChangeCost}
	for _, rule := range d.Rules {
		others = append(others, rule.Penalty)
	}
	for _, amount := range others {
		if amount != nil {
			fields = append(fields, amount)
			uses = append(uses, 1)
		}
	}
	decimals := make([]decimal, len(fields))
	for i, field := range fields {
		decimals[i] = d.decimals[*field]
	}
	amounts, unit, err := toUnits(decimals, uses)
	if err != nil {
		return err
	}
	for i, field := range fields {
		*field = amounts[i]
	}
	if warning := unit.warning(); warning != "" {
		d.warnings = append(d.warnings, warning)
	}
	d.Decimals, d.Cost = unit.places, d.direction.kind == "cost"
	return nil
}

// periodsPriced is the most periods that a price can hold in.
func (d *draft) periodsPriced(p *schedule.Price) int {
	if d.seenPeriods.has(p.Period) && !isRange(p.Period) {
		return 1
	}
	return max(len(d.Periods), 1)
}
