package variant

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// Part is something that an input holds beside a grid: a column, a key, a
// header, a link's parameter, a line or a word.
type Part struct {
	Label
	// Value is text, or the JSON of anything else.
	Value  string
	Source grid.Source
}

// Below is the value of a heading whose content stands on the lines that follow.
const Below = "(below)"

// Matters reports whether a part could change the answer to a plain 9x9.
func (p Part) Matters() bool {
	plain := grid.Puzzle{Shape: grid.Square(classicSide), Givens: grid.NewGrid(classicSide, classicSide)}
	err := Account(&Entry{Puzzle: &plain, Beside: []Part{p}, BoxAssumed: true})
	return err != nil || !plain.Plain() || plain.Box != grid.DefaultBox(classicSide) || plain.Statements != nil || plain.Notes.Unread != nil
}

// String names a part for the user: `the column "cages"`.
func (p Part) String() string {
	if p.Name == "" && p.role == asRegions {
		return "the " + p.Place
	}
	return fmt.Sprintf("the %s %.40q", p.Place, cmp.Or(p.Name, p.Value))
}

func (p Part) fault(layout string, args ...any) error {
	return &grid.InputError{Source: p.Source, Err: fmt.Errorf("%v %s", p, fmt.Sprintf(layout, args...))}
}

const refusalCure = "and any answer without it could be wrong: state it in a puzzle file (YAML), or remove it"

func (p Part) refusal() error {
	return p.fault("looks like a rule that cannot be read in this form, %s", refusalCure)
}

func (p Part) number(into *int) (err error) {
	if *into, err = strconv.Atoi(p.Value); err != nil || *into < 1 || *into > grid.MaxSide {
		return p.fault("must be a number of cells, not %.20q", p.Value)
	}
	return nil
}

// fields lists the keys of a part that is a JSON object, and returns nil for any other.
func (p Part) fields(depth int) (parts []Part) {
	var fields map[string]json.RawMessage
	if !strings.HasPrefix(p.Value, "{") || depth == maxNesting || json.Unmarshal([]byte(p.Value), &fields) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, Part{NewLabel(p.Place, name), TextOf(fields[name]), p.Source})
	}
	return parts
}
