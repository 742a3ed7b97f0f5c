// Package variant reads and writes variant rules. Its files fall into three groups:
//
//   - The formats that state rules: our YAML puzzle and stored JSON, f-puzzles, Sudoku
//     Maker, SudokuPad, killer strings and maps of regions.
//   - [Account], which judges what stands beside a grid in any format. It goes by a
//     part's name, its words and its form.
//   - How each rule is drawn (look.go) and put in words (legend.go).
//
// Readers return a valid puzzle or a [*grid.InputError]. Writers refuse a
// puzzle that their format cannot hold, and never drop a rule.
package variant

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// MaxBytes limits a file, and the text inside a link. It holds pencil marks
// for every cell of a 100x100 grid.
const MaxBytes = 16 << 20

// Entry is one puzzle of an input, and what came with it.
type Entry struct {
	Puzzle *grid.Puzzle
	// Pack takes the place of all else for a run of classic puzzles.
	Pack *Pack
	// Symbols spells the values 1..n as the input did. Nil means numbers.
	Symbols []string
	// OwnDigits says that the input settles the lowest digit, whatever its symbols.
	OwnDigits bool
	// Columns holds the other columns of a puzzle that came from a table.
	Columns []Column
	// Schedule is set if the puzzle is a schedule.
	Schedule *schedule.Names
	// Beside holds what stood beside the grid, until [Account] has judged it.
	Beside []Part
	// UnreadIsGuess says that each of the puzzle's unread parts only has the form of
	// a rule, and may as well be a remark or plain data.
	UnreadIsGuess bool
	// Skipped is a title, a comment or a flag that was taken to be harmless, though
	// its words are unknown. It is nil if there was none.
	Skipped *Part
	// WantsSkipped asks [Account] to set Skipped.
	WantsSkipped bool
	// BoxAssumed says that neither the input nor the options named a box.
	BoxAssumed bool
	// Drawing, if set, shows the givens in a puzzle file in place of bare rows.
	Drawing string
	// Warnings tell what was odd about the input.
	Warnings []string
}

// Column is something that a table says about a puzzle, such as its rating.
type Column struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (f *Entry) warn(text string) { f.Warnings = append(f.Warnings, text) }

// located gives an error a place, unless it has one.
func located(source grid.Source, err error) error {
	if _, has := errors.AsType[*grid.InputError](err); has || err == nil {
		return err
	}
	return &grid.InputError{Source: source, Err: err}
}

// emptyPuzzle is [grid.New] for a puzzle that was read from somewhere.
func emptyPuzzle(shape grid.Shape, source grid.Source) (*grid.Puzzle, error) {
	puzzle, err := grid.New(shape)
	if err != nil {
		return nil, located(source, errors.Unwrap(err))
	}
	puzzle.Source = source
	return puzzle, nil
}

func cannotHold(p *grid.Puzzle, format, what string) error {
	return located(p.Source, grid.OptionErrorf("%s cannot hold %s: use %v", format, what, grid.Option{Name: "to", Value: "yaml"}))
}

// singleSquare refuses what none of the borrowed formats can hold.
func singleSquare(p *grid.Puzzle, format string) error {
	switch {
	case p.Subgrids != nil || p.RowsOnly || p.Free || p.Rows != p.Values || p.Columns != p.Values:
		return cannotHold(p, format, "anything but a single square grid")
	case p.Layered():
		return cannotHold(p, format, "extra cells, or regions that the solver finds")
	case p.Offset != 0 && len(RulesOf(p)) > len(RulesOf(p, grid.Allow, grid.Forbid)):
		return cannotHold(p, format, fmt.Sprintf("rules on digits from %d", p.Lowest()))
	case p.Objective != nil:
		return cannotHold(p, format, "weights")
	}
	return nil
}

// RulesOf lists the puzzle's rules of these kinds, or all of them if no kind is given.
func RulesOf(p *grid.Puzzle, kinds ...grid.Kind) []grid.Rule {
	var rules []grid.Rule
	for _, statement := range p.Statements {
		for _, rule := range statement.Rules {
			if kinds == nil || slices.Contains(kinds, rule.Kind) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// Pack is classic 9x9 puzzles from lines in a row, the first of which is at Source.
type Pack struct {
	Source  grid.Source
	Puzzles []grid.Digits
}
