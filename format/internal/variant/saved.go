package variant

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file reads the games that other programs save. What the player has placed is no given.

const (
	classicSide  = 9
	classicCells = classicSide * classicSide
)

var (
	// hodokuPattern matches a line of HoDoKu's library: a technique, digits, the
	// cells, and the deleted candidates. The step that follows is no part of the puzzle.
	hodokuPattern = spelling.Pattern(`^:[\w-]*:[^:]*:([+.\d]+)(?::([\d ]*)(?::.*)?)?$`)
	placedPattern = spelling.Pattern(`\+[1-9]`)
)

// IsHodoku reports a line of HoDoKu's, in which a plus marks each placed digit.
func IsHodoku(text string) bool {
	if strings.HasPrefix(text, ":") {
		return hodokuPattern().MatchString(text)
	}
	plusses := strings.Count(text, "+")
	if plusses == 0 || len(text) != classicCells+plusses || strings.Trim(text, "+.0123456789") != "" {
		return false
	}
	// Between groups of one length, a plus is the space of a web address.
	groups := strings.Split(text, "+")
	return slices.ContainsFunc(groups, func(group string) bool { return len(group) != len(groups[0]) })
}

// ReadHodoku reads what [IsHodoku] claims.
func ReadHodoku(text string, source grid.Source) (Entry, error) {
	deleted := ""
	if match := hodokuPattern().FindStringSubmatch(text); match != nil {
		text, deleted = match[1], match[2]
	}
	f, err := ReadGivens(grid.Square(classicSide), nil, placedPattern().ReplaceAllString(text, "."), source)
	if err != nil {
		return Entry{}, err
	}
	left := map[grid.Cell][]int{}
	for _, word := range strings.Fields(deleted) {
		if len(word) != len("612") || strings.Contains(word, "0") {
			return Entry{}, located(source, fmt.Errorf("%.20q is not a deleted candidate: write its digit, row and column", word))
		}
		cell := grid.Cell{Row: int(word[1] - '1'), Column: int(word[2] - '1')}
		if _, seen := left[cell]; !seen {
			left[cell] = []int{1, 2, 3, 4, 5, 6, 7, 8, 9}
		}
		left[cell] = slices.DeleteFunc(left[cell], func(value int) bool { return value == int(word[0]-'0') })
	}
	for _, cell := range f.Puzzle.Cells() {
		if values, limited := left[cell]; limited {
			f.Puzzle.Limit(cell, values...)
		}
	}
	f.BoxAssumed = true
	return f, nil
}

var openSudokuPattern = spelling.Pattern(`^version:\s*\d+\s+\d\|`)

// IsOpenSudokuGame reports the cells of a game as the OpenSudoku app exports them.
func IsOpenSudokuGame(text string) bool {
	return strings.HasPrefix(text, "version:") && openSudokuPattern().MatchString(text)
}

// ReadOpenSudokuGame reads each cell's value, notes, and whether the player may edit it.
func ReadOpenSudokuGame(text string, source grid.Source) (Entry, error) {
	fields := strings.Split(strings.TrimRight(text, "| \r\n"), "|")
	fields[0] = fields[0][len(fields[0])-1:]
	const fewestFields = 3
	if len(fields)%classicCells != 0 || len(fields) < fewestFields*classicCells {
		return Entry{}, located(source, errors.New("this saved game does not have a value, notes and a flag for each of 81 cells"))
	}
	var givens []string
	for cell := range slices.Chunk(fields, len(fields)/classicCells) {
		if editable := cell[len(cell)-1] == "1"; editable {
			cell[0] = "0"
		}
		givens = append(givens, cell[0])
	}
	f, err := ReadGivens(grid.Square(classicSide), nil, strings.Join(givens, " "), source)
	f.BoxAssumed = true
	return f, err
}
