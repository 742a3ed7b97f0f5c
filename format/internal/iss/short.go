package iss

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// The short forms are whole sections without type names. Each is turned into
// the constraints that it stands for.

// parseShort reports false if the lines are none of the short forms.
func parseShort(lines []textLine) (constraints []constraint, ok bool, err error) {
	var raw strings.Builder
	for _, line := range lines {
		raw.WriteString(line.text)
	}
	text := withoutSpace(raw.String())
	switch {
	case strings.HasPrefix(text, "="):
		if constraints = plainGrid(text[1:]); constraints == nil {
			err = errors.New("a square grid must follow the =, with one character for each cell")
		}
	case isShortKiller(text):
		constraints, err = shortKiller(text)
	case longKillerForm().MatchString(text):
		constraints, err = longKiller(text)
	default:
		constraints = firstOf(gridAndLayout(text), layout(text), plainGrid(text), numberGrid(raw.String()), pencilMarks(text))
	}
	if err != nil {
		return nil, true, &grid.InputError{Source: grid.Source{Line: lines[0].number}, Err: err}
	}
	for i := range constraints {
		constraints[i].line = lines[0].number
	}
	return constraints, constraints != nil, nil
}

func firstOf(readings ...[]constraint) []constraint {
	for _, reading := range readings {
		if reading != nil {
			return reading
		}
	}
	return nil
}

// spell makes a constraint.
func spell(name string, arguments ...string) constraint {
	return constraint{name: name, arguments: arguments}
}

// squareSide returns the side of a square of so many cells, or 0.
func squareSide(cells int) int {
	for side := 2; side <= maxSide; side++ {
		if side*side == cells {
			return side
		}
	}
	return 0
}

func square(side int) constraint { return spell("Shape", fmt.Sprintf("%dx%d", side, side)) }

func nthCell(i, side int) string { return gridCellName(grid.Cell{Row: i / side, Column: i % side}) }

// plainGrid has a character for each cell. Past 9x9, A stands for 1.
func plainGrid(text string) []constraint {
	side := squareSide(len(text))
	if side == 0 {
		return nil
	}
	one := '1'
	if side > 9 {
		one = 'A'
	}
	givens, blanks := spell("Given"), map[rune]bool{}
	for i, symbol := range text {
		if value := int(symbol-one) + 1; value >= 1 && value <= side {
			givens.arguments = append(givens.arguments, fmt.Sprintf("%s_%d", nthCell(i, side), value))
		} else {
			blanks[symbol] = true
		}
	}
	if len(blanks) > 1 || len(text) != utf8.RuneCountInString(text) {
		return nil
	}
	return []constraint{square(side), givens}
}

// layout has N different characters, N times each.
func layout(text string) []constraint {
	side := squareSide(len(text))
	if side == 0 || strings.ContainsFunc(text, func(c rune) bool { return strings.Count(text, string(c)) != side }) {
		return nil
	}
	return []constraint{square(side), spell("Jigsaw", text), spell("NoBoxes")}
}

func gridAndLayout(text string) []constraint {
	half := len(text) / 2
	givens, regions := plainGrid(text[:half]), layout(text[half:])
	if givens == nil || regions == nil {
		return nil
	}
	return append(regions, givens...)
}

var (
	numbersOnly = spelling.Pattern(`^[\d\s.|_-]*$`)
	numberOrDot = spelling.Pattern(`\.|\d+`)
	marksOnly   = spelling.Pattern(`^[\d.]*$`)
)

// numberGrid has a decimal number or a dot for each cell.
func numberGrid(text string) []constraint {
	if !numbersOnly().MatchString(text) {
		return nil
	}
	cells := numberOrDot().FindAllString(text, maxSide*maxSide+1)
	side := squareSide(len(cells))
	if side == 0 {
		return nil
	}
	givens := spell("Given")
	for i, value := range cells {
		if value != "." {
			givens.arguments = append(givens.arguments, nthCell(i, side)+"_"+value)
		}
	}
	return []constraint{square(side), givens}
}

// pencilMarks has N digits or dots for each cell.
func pencilMarks(text string) []constraint {
	for side := 2; side <= 9; side++ {
		if side*side*side != len(text) || !marksOnly().MatchString(text) {
			continue
		}
		givens := spell("Given")
		for i := range side * side {
			digits := strings.Split(strings.ReplaceAll(text[i*side:][:side], ".", ""), "")
			givens.arguments = append(givens.arguments, strings.Join(slices.Insert(digits, 0, nthCell(i, side)), "_"))
		}
		return []constraint{square(side), givens}
	}
	return nil
}

// killerSide is the side of both forms of killer.
const killerSide = 9

// killerSums spells the sums of a short killer, from 0.
const killerSums = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"

// killerPointers lead from a cell to another of its cage.
var killerPointers = map[byte]grid.Cell{
	'`': {Row: -1, Column: -1}, '^': {Row: -1}, '\'': {Row: -1, Column: 1},
	'<': {Column: -1}, '>': {Column: 1},
	',': {Row: 1, Column: -1}, 'v': {Row: 1}, '.': {Row: 1, Column: 1},
}

var (
	shortKillerForm = spelling.Pattern("^[0-9A-Za-j<>^v`',.]{81}$")
	longKillerForm  = spelling.Pattern(`^3x3:d?:k:(\d{1,9}:){81}$`)
)

func isShortKiller(text string) bool {
	return strings.ContainsAny(text, "<>^v`',") && shortKillerForm().MatchString(text)
}

func shortKiller(text string) ([]constraint, error) {
	var cages killerCages
	for i := range text {
		head, err := followPointers(text, i)
		if err != nil {
			return nil, err
		}
		cages.add(head, strings.IndexByte(killerSums, text[head]), i)
	}
	return append([]constraint{square(killerSide)}, cages.list...), nil
}

// followPointers returns the place of the sum of the cage that a cell is in.
func followPointers(text string, start int) (int, error) {
	place := start
	for range text {
		step, points := killerPointers[text[place]]
		if !points {
			return place, nil
		}
		row, column := place/killerSide+step.Row, place%killerSide+step.Column
		if min(row, column) < 0 || max(row, column) >= killerSide {
			return 0, fmt.Errorf("the killer's pointer at %s leads off the grid", nthCell(place, killerSide))
		}
		place = row*killerSide + column
	}
	return 0, fmt.Errorf("the killer's pointers from %s go round in a circle", nthCell(start, killerSide))
}

// longKiller has 256 x sum + cage for each cell.
func longKiller(text string) ([]constraint, error) {
	fields := strings.Split(text, ":")
	constraints := []constraint{square(killerSide)}
	if fields[1] == "d" {
		constraints = append(constraints, spell("Diagonal", "1"), spell("Diagonal", "-1"))
	}
	var cages killerCages
	for i, field := range fields[3 : len(fields)-1] {
		code, err := strconv.Atoi(field)
		if err != nil {
			return nil, err
		}
		if sum := code / 256; sum > 0 {
			cages.add(code, sum, i)
		}
	}
	return append(constraints, cages.list...), nil
}

// killerCages collects cages, in the order in which their first cells come.
type killerCages struct {
	keys []int
	list []constraint
}

func (k *killerCages) add(key, sum, cell int) {
	if !slices.Contains(k.keys, key) {
		k.keys = append(k.keys, key)
		k.list = append(k.list, spell("Cage", strconv.Itoa(sum)))
	}
	cage := &k.list[slices.Index(k.keys, key)]
	cage.arguments = append(cage.arguments, nthCell(cell, killerSide))
}

// isOwnShortForm recognises the short forms that cannot be taken for a plain grid.
func isOwnShortForm(text string) bool {
	const longest = 4 * maxSide * maxSide
	if len(text) > longest {
		return false
	}
	bare := withoutSpace(text)
	if cells, marked := strings.CutPrefix(bare, "="); marked {
		return len(cells) >= maxSide && plainGrid(cells) != nil
	}
	return isOwnKiller(bare) || len(bare) > maxSide && gridAndLayout(bare) != nil && looksLikePieces(bare[len(bare)/2:])
}

// isOwnKiller wants two kinds of pointer, as a plain grid may have any one sign for its blanks.
func isOwnKiller(text string) bool {
	kinds := 0
	for _, pointer := range "<>^`" {
		if strings.ContainsRune(text, pointer) {
			kinds++
		}
	}
	return kinds >= 2 && isShortKiller(text)
}

// looksLikePieces tells a layout from a solution, in which no two neighbours are alike.
func looksLikePieces(layout string) bool {
	side, alike := squareSide(len(layout)), 0
	for i := side; i < len(layout); i++ {
		if layout[i] == layout[i-1] || layout[i] == layout[i-side] {
			alike++
		}
	}
	return 2*alike >= len(layout)
}
