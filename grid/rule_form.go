package grid

import (
	"errors"
	"fmt"
	"strings"
)

// Add states a rule, in the words of [Rule.String].
func (p *Puzzle) Add(rule Rule) {
	p.Statements = append(p.Statements, Statement{Text: rule.String(), Source: p.Source, Rules: []Rule{rule}})
}

// String names the rule, its numbers and its cells: "cage 10 at r1c1 r1c2".
func (r Rule) String() string {
	if r.Kind == Allow && len(r.Cells) == 1 {
		return fmt.Sprintf("%v is %s", r.Cells[0], alternatives(r.Values))
	}
	words := []string{string(r.Kind)}
	for _, value := range r.Values {
		words = append(words, fmt.Sprint(value))
	}
	if r.Kind == Count || r.Kind == Balance {
		words = append(words, fmt.Sprintf("from %d to %d times", r.Min, r.Max))
	}
	if _, global := globalMeanings[r.Kind]; !global {
		words = append(words, "at", strings.Trim(fmt.Sprint(r.Cells), "[]"))
		if len(r.Others) > 0 {
			words = append(words, "with", strings.Trim(fmt.Sprint(r.Others), "[]"))
		}
	}
	return strings.Join(words, " ")
}

// formCheck rejects some malformed rules.
type formCheck = func(Rule, Shape) error

func all(checks ...formCheck) formCheck {
	return func(r Rule, s Shape) error {
		for _, check := range checks {
			if err := check(r, s); err != nil {
				return err
			}
		}
		return nil
	}
}

// maxClue is above the sum of the largest grid, and keeps products in range.
const maxClue = 1 << 30

// maxCells is the most cells that a placed rule may list: two rows of the
// largest grid. Some rules compare every two of them.
const maxCells = 2 * MaxSide

// clues bounds the length of Values, whose members may be any small number.
func clues(least, most int) formCheck {
	return func(r Rule, _ Shape) error {
		for _, value := range r.Values {
			if value < 0 || value > maxClue {
				return fmt.Errorf("its number must be from 0 to %d", maxClue)
			}
		}
		return howMany(len(r.Values), least, most, "number")
	}
}

// listing bounds the length of Cells, for a rule that has no Others.
func listing(least, most int) formCheck {
	return func(r Rule, _ Shape) error {
		if len(r.Others) > 0 {
			return errors.New("it takes only one list of cells")
		}
		return howMany(len(r.Cells), least, most, "cell")
	}
}

func howMany(count, least, most int, noun string) error {
	limit, bound := least, "at least"
	switch {
	case least <= count && count <= most:
		return nil
	case least == most:
		bound = "exactly"
	case count > most:
		limit, bound = most, "at most"
	}
	if limit != 1 {
		noun += "s"
	}
	return fmt.Errorf("it takes %s %d %s, and has %d", bound, limit, noun, count)
}

func paired(r Rule, _ Shape) error {
	if len(r.Cells) != len(r.Others) {
		return fmt.Errorf("it pairs %d cells with %d", len(r.Cells), len(r.Others))
	}
	return nil
}
