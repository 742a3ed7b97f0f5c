package grid

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Tallied is the kind of rule that counts facts: its Tallies are breached at most
// Max times in all. Max is usually 0, so that every tally holds.
const Tallied Kind = "tally"

// Fact says that a cell holds a value.
type Fact struct {
	Cell  Cell
	Value int
}

// String gives the cell and the value: "r1c2=5".
func (f Fact) String() string { return fmt.Sprintf("%v=%d", f.Cell, f.Value) }

// MarshalJSON writes [row, column, value], all counted from 1.
func (f Fact) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d,%d]", f.Cell.Row+1, f.Cell.Column+1, f.Value), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (f *Fact) UnmarshalJSON(data []byte) error {
	var numbers []int
	if err := json.Unmarshal(data, &numbers); err != nil || len(numbers) != 3 {
		return fmt.Errorf("a fact is a row, a column and a value, and not %.40s", data)
	}
	*f = Fact{Cell{numbers[0] - 1, numbers[1] - 1}, numbers[2]}
	return nil
}

// Tally says that from Min to Max of its Facts are true, after taking off one for
// each true fact in Against. It is breached once for each fact over or under.
//
// A tally with If binds only a grid in which one of those facts is true, and is
// breached once for each of them. It asks either for some of its Facts (Min 1, and
// Max all of them) or for none (Max 0), and has no Against.
type Tally struct {
	If      []Fact `json:"if,omitempty"`
	Facts   []Fact `json:"facts"`
	Against []Fact `json:"against,omitempty"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
}

// Count is the number that Min and Max limit.
func (t Tally) Count(g Grid) int { return countTrue(t.Facts, g) - countTrue(t.Against, g) }

// Breaches tells how often a grid breaches the tally.
func (t Tally) Breaches(g Grid) int {
	count := t.Count(g)
	distance := max(t.Min-count, count-t.Max, 0)
	if distance > 0 && len(t.If) > 0 {
		return countTrue(t.If, g)
	}
	return distance
}

// size exceeds the breaches of any grid, as well as the facts over and under together.
func (t Tally) size() int {
	return len(t.If) + len(t.Facts) + len(t.Against) + max(t.Min, -t.Max, 0)
}

func (t Tally) everyCell(test func(Cell) bool) bool {
	return every(slices.Concat(t.If, t.Facts, t.Against), func(fact Fact) bool { return test(fact.Cell) })
}

func countTrue(facts []Fact, g Grid) int {
	count := 0
	for _, fact := range facts {
		if g.At(fact.Cell) == fact.Value {
			count++
		}
	}
	return count
}

// Breaches adds up the breaches of the tallies.
func Breaches(tallies []Tally, g Grid) int {
	breaches := 0
	for _, tally := range tallies {
		breaches += tally.Breaches(g)
	}
	return breaches
}

func talliesHold(r Rule, _ Shape, g Grid) bool { return Breaches(r.Tallies, g) <= r.Max }

func talliesWellFormed(r Rule, s Shape) error {
	if len(r.Cells)+len(r.Others)+len(r.Values) > 0 || r.Min != 0 || r.Max < 0 {
		return errors.New("it takes only tallies, and a number of breaches to allow that is not negative")
	}
	return validateTallies(r.Tallies, s)
}

func validateTallies(tallies []Tally, s Shape) error {
	for _, tally := range tallies {
		if err := tally.validate(s); err != nil {
			return err
		}
	}
	return nil
}

func (t Tally) validate(s Shape) error {
	some, none := t.Min == 1 && t.Max >= len(t.Facts), t.Min == 0 && t.Max == 0
	switch {
	case t.Min > t.Max:
		return fmt.Errorf("a tally's min %d is above its max %d", t.Min, t.Max)
	case t.Min < -maxClue || t.Max > maxClue:
		return fmt.Errorf("a tally cannot count beyond %d", maxClue)
	case len(t.If) > 0 && (len(t.Against) > 0 || !some && !none):
		return errors.New("a tally with a condition asks for some of its facts, or for none")
	}
	if err := validateFacts(slices.Clone(t.If), s); err != nil {
		return err
	}
	return validateFacts(slices.Concat(t.Facts, t.Against), s)
}

// validateFacts reorders the facts, to find one that would count twice.
func validateFacts(facts []Fact, s Shape) error {
	for _, fact := range facts {
		if err := s.validatePlacing(fact.Cell, fact.Value); err != nil {
			return err
		}
	}
	rank := func(f Fact) int { return (f.Cell.Row*s.Columns+f.Cell.Column)*(MaxSide+1) + f.Value }
	slices.SortFunc(facts, func(a, b Fact) int { return rank(a) - rank(b) })
	for i := 1; i < len(facts); i++ {
		if facts[i] == facts[i-1] {
			return fmt.Errorf("a tally lists %d in %v twice", facts[i].Value, facts[i].Cell)
		}
	}
	return nil
}
