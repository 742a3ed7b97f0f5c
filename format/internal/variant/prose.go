package variant

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
)

// SetProse keeps a setter's wording of the rules, and notes it as unread unless it
// can hold no further rule. The puzzle must have its rules by now, since the
// [Legend] of those is not kept.
func SetProse(p *grid.Puzzle, prose string) {
	prose = strings.TrimSpace(prose)
	if prose == "" || prose == strings.Join(Legend(p, nil), "\n") {
		return
	}
	p.Notes.Prose = prose
	if !isOrdinary(p.Shape, prose) {
		p.Notes.AddUnread("prose")
	}
}

// ordinaryWords can spell the rules of any sudoku, and nothing more. None of
// them denies or permits, and none names a mark.
var ordinaryWords = wordSet(`a all and appear appears applies apply box boxes classic column columns contain contains
	digit digits each every exactly fill from grid in into must normal number numbers of once place region regions regular
	row rows rules so standard sudoku that the through to usual with x`)

// isOrdinary reports prose such as "Normal sudoku rules apply."
func isOrdinary(shape grid.Shape, prose string) bool {
	sizes := []int{shape.Lowest(), shape.Digit(shape.Values), shape.Box.Rows, shape.Box.Columns}
	words := strings.FieldsFunc(sizePattern().ReplaceAllString(strings.ToLower(prose), "$1 x $2"), func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(".,:;!-", c)
	})
	return !slices.ContainsFunc(words, func(word string) bool {
		if number, err := strconv.Atoi(word); err == nil {
			return !slices.Contains(sizes, number)
		}
		return !ordinaryWords[word]
	})
}

// proseOf is what a player is told: the setter's own words, or else the legend.
func proseOf(p *grid.Puzzle) string {
	return cmp.Or(p.Notes.Prose, strings.Join(Legend(p, nil), "\n"))
}

// KeepsMore refuses a puzzle with prose, drawings or unread parts, for a format that would lose them.
func KeepsMore(p *grid.Puzzle, format string) error {
	if len(p.Notes.Unread) == 0 && len(p.Notes.Drawings) == 0 {
		return nil
	}
	parts := cmp.Or(strings.Join(p.Notes.Unread, " and "), "drawings or fog")
	return located(p.Source, grid.OptionErrorf("%s cannot hold this puzzle's %s: use %v, or leave them out with %v",
		format, parts, grid.Option{Name: "to", Value: "yaml"}, grid.Option{Name: "unread", Value: "ignore"}))
}
