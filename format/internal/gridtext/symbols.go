package gridtext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file has what options and writers need to know of symbols. A nil list
// stands for the numbers from 1.

// ParseSymbols reads a range of numbers, a list of words, or characters and their ranges.
func ParseSymbols(text string) ([]string, error) {
	parsed, err := parseAlphabet(text)
	if err != nil {
		return nil, err
	}
	return parsed.symbols, nil
}

// SpellSymbols gives so many values' symbols in a form that [ParseSymbols] reads.
func SpellSymbols(symbols []string, values int) string { return alphabetOf(symbols, values).String() }

// LineSymbols returns the symbols that give each value one character, where numbers do not.
func LineSymbols(values int) []string {
	if values < fewestNumbered || values >= len(alphanumerics) {
		return nil
	}
	return alphanumericRun(1, values, false)
}

// MayPassForRow reports whether a puzzle on one line could be read as one row of a larger grid.
func MayPassForRow(cells []string) bool { return row{cells: cells}.repeats() < 2 }

func alphabetOf(symbols []string, values int) *alphabet {
	if symbols == nil {
		return newAlphabet(numbers(1, values))
	}
	return newAlphabet(symbols)
}

// SetSymbols gives a puzzle the user's symbols, if any, and checks those of a file that stores its own.
func SetSymbols(f *variant.Entry, chosen []string) error {
	if chosen != nil {
		f.Symbols = chosen
	}
	if f.Symbols == nil {
		return nil
	}
	values := f.Puzzle.Values
	parsed, err := ParseSymbols(strings.Join(f.Symbols, ",") + ",")
	if err != nil || !slices.Equal(parsed, f.Symbols) || len(parsed) != values {
		return &grid.InputError{Source: f.Puzzle.Source, Err: fmt.Errorf("the puzzle needs %d different symbols, with no spaces or separators in them", values)}
	}
	if slices.Equal(f.Symbols, numbers(1, values)) {
		f.Symbols = nil
	}
	return nil
}
