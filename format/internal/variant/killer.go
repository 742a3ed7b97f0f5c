package variant

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// A killer string has a box, flags, and for each cell cageLimit x sum + cage.
const cageLimit = 256

var killerStart = spelling.Pattern(`(?i)^(\d{1,2}x\d{1,2}):(\w*):(\w+):`)

// IsKiller reports whether text starts like "3x3::k:".
func IsKiller(text string) bool {
	return strings.Contains(text, ":") && killerStart().MatchString(text)
}

// ReadKiller reads a killer string. A solution may follow it, and then a title.
func ReadKiller(line string, source grid.Source) (Entry, error) {
	f, err := readKiller(strings.TrimSpace(line), source)
	if err != nil {
		return Entry{}, located(source, err)
	}
	return f, nil
}

func readKiller(line string, source grid.Source) (f Entry, err error) {
	head := killerStart().FindStringSubmatch(strings.ToLower(line))
	if head == nil || head[3] != "k" || head[2] != "" && head[2] != "d" {
		return f, errors.New("a killer string starts with 3x3::k: or 3x3:d:k: (with diagonals)")
	}
	box, err := grid.ParseBox(head[1])
	if err != nil {
		return f, err
	}
	shape := grid.Square(box.Rows * box.Columns)
	shape.Box = box
	if f.Puzzle, err = emptyPuzzle(shape, source); err != nil {
		return f, err
	}
	if head[2] == "d" {
		f.Puzzle.Add(grid.Rule{Kind: grid.Diagonals})
	}
	columns := words(strings.ReplaceAll(line, `"`, " "))
	if err := addCages(f.Puzzle, strings.Split(strings.TrimSuffix(columns[0][len(head[0]):], ":"), ":")); err != nil {
		return f, err
	}
	if columns = columns[1:]; len(columns) > 0 {
		if solution, _, err := (gridText{text: columns[0]}).values(shape); err == nil {
			f.Puzzle.Notes.Solution, columns = solution, columns[1:]
		}
	}
	f.Puzzle.Notes.Title = strings.Join(columns, " ")
	return f, f.Puzzle.Validate()
}

func addCages(p *grid.Puzzle, codes []string) error {
	if len(codes) != p.Rows*p.Columns {
		return fmt.Errorf("the killer string has %d cells, and its grid has %d", len(codes), p.Rows*p.Columns)
	}
	var cages []grid.Rule
	known := map[int]int{}
	for i, text := range codes {
		code, err := strconv.Atoi(text)
		if err != nil || code < 0 {
			return fmt.Errorf("cell %d of the killer string is %.20q, and not a number", i+1, text)
		}
		if code < cageLimit {
			continue
		}
		if _, seen := known[code]; !seen {
			known[code], cages = len(cages), append(cages, grid.Rule{Kind: grid.Cage, Values: []int{code / cageLimit}})
		}
		cage := &cages[known[code]]
		cage.Cells = append(cage.Cells, grid.Cell{Row: i / p.Columns, Column: i % p.Columns})
	}
	for _, cage := range cages {
		p.Add(cage)
	}
	return nil
}

// AppendKiller adds the line that [ReadKiller] reads.
func AppendKiller(text []byte, f Entry) ([]byte, error) {
	const format = "a killer string"
	p := f.Puzzle
	if err := cmp.Or(singleSquare(p, format), KeepsMore(p, format)); err != nil {
		return nil, err
	}
	if p.Box == (grid.Box{}) || p.Givens.Filled() > 0 {
		return nil, cannotHold(p, format, "givens, or a grid without boxes")
	}
	flag := ""
	if RulesOf(p, grid.Diagonals) != nil || RulesOf(p, grid.RisingDiagonal) != nil && RulesOf(p, grid.FallingDiagonal) != nil {
		flag = "d"
	}
	codes, cages := grid.NewGrid(p.Rows, p.Columns), 0
	for _, rule := range RulesOf(p) {
		if flag != "" && strings.HasPrefix(string(rule.Kind), string(grid.Diagonals)) {
			continue
		}
		if rule.Kind != grid.Cage || len(rule.Values) == 0 || rule.Values[0] == 0 || cages == cageLimit {
			return nil, cannotHold(p, format, fmt.Sprintf("%q", rule))
		}
		for _, cell := range rule.Cells {
			if codes.At(cell) != 0 {
				return nil, cannotHold(p, format, "cages that overlap")
			}
			codes[cell.Row][cell.Column] = rule.Values[0]*cageLimit + cages
		}
		cages++
	}
	text = fmt.Appendf(text, "%v:%s:k:", p.Box, flag)
	for _, row := range codes {
		for _, code := range row {
			text = fmt.Appendf(text, "%d:", code)
		}
	}
	return append(text, '\n'), nil
}
