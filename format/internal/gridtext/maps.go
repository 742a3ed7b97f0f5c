package gridtext

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/format/internal/variant"
)

// This file finds the maps of regions or cages that stand among grids.

// takeMap takes a square of cells if it is a map, and no puzzle.
func (r *reader) takeMap(rows []row) bool {
	b := &r.beside
	if r.Like != nil || !b.heading.IsRegions() && !isMap(rows) {
		return false
	}
	part := r.part(variant.Map(), strings.Join(allCells(rows), " "), rows[0].line)
	b.heading = variant.Label{}
	switch {
	case r.index == 0 || b.mapsLead:
		r.refuseLeadingMap()
		b.leadingMap, b.mapsLead = []variant.Part{part}, true
	case b.held.Puzzle != nil:
		b.held.Beside = append(b.held.Beside, part)
	default:
		r.fail(part.Source.Line, errors.New("this map of regions follows a puzzle that is bad, or that was answered before it came: put the map above its puzzle"))
	}
	return true
}

func (r *reader) refuseLeadingMap() {
	if maps := r.beside.leadingMap; maps != nil {
		r.emit(variant.Entry{}, r.faultf(maps[0].Source.Line,
			"this is a map of regions or cages, with no puzzle beside it: for an empty jigsaw, pass %v", option("from", "regions")))
	}
}

func isMap(rows []row) bool {
	if !slices.ContainsFunc(rows, row.hasTwins) || markedGrid(rows) != nil {
		return false
	}
	return variant.IsMap(allCells(withoutProgress(rows)), len(rows))
}

// hasTwins reports two equal neighbours that are no blanks, as maps have and puzzles do not.
func (r row) hasTwins() bool {
	for i := 1; i < len(r.cells); i++ {
		if cell := r.cells[i]; cell == r.cells[i-1] && cell != "0" && !isBlank(cell) {
			return true
		}
	}
	return false
}

// lettersOfMap keeps a line that passes for a word, as it has both capitals and small
// letters, if it may be a row of a map of cages.
func lettersOfMap(line string) (row, bool) {
	line = strings.TrimSpace(line)
	letters := row{cells: characters(line), compact: true, ambiguity: maybeWords}
	capitalised := len(line) > 1 && !strings.ContainsFunc(line[1:], unicode.IsUpper)
	return letters, len(line) <= widestCompact && all(line, isLetter) && !capitalised && letters.hasTwins()
}

func allCells(rows []row) []string {
	var cells []string
	for _, r := range rows {
		cells = append(cells, r.cells...)
	}
	return cells
}

// findMap returns the first rows that make a map, as their start and end, or two zeros.
func findMap(rows []row) (start, end int) {
	const tries = 8 // a map starts at its first row with twins, or just after a title
	for tried := 0; start < len(rows) && tried < tries; start++ {
		side := len(rows[start].cells)
		if start+side > len(rows) || !rows[start].hasTwins() {
			continue
		}
		tried++
		square := rows[start : start+side]
		if !slices.ContainsFunc(square, func(r row) bool { return len(r.cells) != side }) && isMap(square) {
			return start, start + side
		}
	}
	return 0, 0
}
