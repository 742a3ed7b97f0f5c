package variant

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file tells, by shape alone, the values that may hold rules from plain data.

var (
	// cellsPattern matches two cells: r1c1 r1c2, (0,0) (0,1), or A1+A2.
	cellsPattern = spelling.Pattern(`(?i:r\d+c\d+.*r\d+c\d+)|\(\s*\d+\s*,\s*\d+\s*\).*\(\s*\d+\s*,\s*\d+\s*\)|` +
		`\b[A-Ja-j][1-9]\s*[+<>=]\s*[A-Ja-j][1-9]\b|[:=]\s*(?:[A-Ja-j][1-9][\s,]+)+[A-Ja-j][1-9]\s*$|^(?:[A-Ja-j][1-9][\s,]+)+[A-Ja-j][1-9]\s*[:=]`)
	// nestedPattern matches a list of lists, of objects that have a place or only
	// numbers, or of sums with their cells: "3:0,1;7:2,3".
	nestedPattern = spelling.Pattern(`(?is)^\[\s*[\[(]|^[\[{].*"(cells?|row|col|column|r|c|x|y|pos|position|from|path)"\s*:|` +
		`^\[\s*\{(\s*"\w+"\s*:\s*\d+\s*,?){2,}\}|^\d+\s*[:=]\s*\d+(,\s*\d+)+\s*[;|]`)
	numbersPattern = spelling.Pattern(`^\[([-\d\s,]|null)*\]$`)
)

// ListsCells reports whether a text names two cells or more, and not as steps of a solution.
func ListsCells(text string) bool {
	text = text[:min(len(text), longestRemark)]
	return hasCellLikeWord(text) && cellsPattern().MatchString(text) && !isSolvingTalk(text)
}

// hasCellLikeWord spares most texts the slow pattern: a cell has a digit after a letter or a bracket.
func hasCellLikeWord(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i-1] == '(' || unicode.IsDigit(rune(text[i])) && unicode.IsLetter(rune(text[i-1])) {
			return strings.ContainsAny(text, "rR(+<>=:")
		}
	}
	return false
}

const shortestShaped = len("[[0,0]]")

// isShaped reports a value that is shaped like a map, a second grid, a list of
// cells, or a clue for each row. A solution or a player's progress is not.
func (a *account) isShaped(value string) bool {
	if len(value) < shortestShaped {
		return false
	}
	p := a.Puzzle
	if labels := mapLabels(value, p.Rows*p.Columns); labels != nil {
		if repeatsGivens(labels, p.Givens) || outlinesGivens(labels, p.Givens) {
			return false
		}
		few := variety(labels) <= p.Values+1
		return few && !couldSolve(labels, p.Columns) || formsAreas(labels, p.Columns)
	}
	if value[0] == '[' && numbersPattern().MatchString(value) {
		return (strings.Count(value, ",")+1)%p.Rows == 0
	}
	mayNest := value[0] == '[' || value[0] == '{' || unicode.IsDigit(rune(value[0])) && strings.ContainsAny(value, ";|")
	return ListsCells(value) || mayNest && nestedPattern().MatchString(value)
}

// mapLabels cuts a text into so many words or else characters, or returns nil.
func mapLabels(text string, cells int) []string {
	if len(text) < cells {
		return nil
	}
	var labels []string
	for label := range strings.FieldsFuncSeq(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;|/"'[]()`, c) }) {
		if labels = append(labels, label); len(labels) > cells {
			return nil
		}
	}
	if len(labels) < cells {
		labels = strings.SplitN(strings.Join(labels, ""), "", cells+1)
	}
	if len(labels) != cells {
		return nil
	}
	return labels
}

// repeatsGivens reports labels that have each of several givens in its place.
func repeatsGivens(labels []string, givens grid.Grid) bool {
	for i, given := range slices.Concat(givens...) {
		if given != 0 && labels[i] != strconv.Itoa(given) {
			return false
		}
	}
	return givens.Filled() >= len(givens)
}

// outlinesGivens reports a mask with one label on the givens, and another on the empty cells.
func outlinesGivens(labels []string, givens grid.Grid) bool {
	labelOf := map[bool]string{}
	for i, given := range slices.Concat(givens...) {
		if seen, found := labelOf[given != 0]; found && seen != labels[i] {
			return false
		}
		labelOf[given != 0] = labels[i]
	}
	return len(labelOf) == 2 && labelOf[true] != labelOf[false]
}

// couldSolve reports a full grid with no repeat in any row.
func couldSolve(labels []string, columns int) bool {
	for row := range slices.Chunk(labels, columns) {
		if variety(row) < len(row) || slices.Contains(row, ".") {
			return false
		}
	}
	return true
}

// variety counts the different labels.
func variety(labels []string) int { return len(slices.Compact(slices.Sorted(slices.Values(labels)))) }

// formsAreas reports labels that often equal a neighbour's, as no digit of a sudoku does.
func formsAreas(labels []string, columns int) bool {
	across, down := 0, 0
	for i, label := range labels {
		if i%columns > 0 && label == labels[i-1] {
			across++
		}
		if i >= columns && label == labels[i-columns] {
			down++
		}
	}
	return min(across, down) > 0 && 3*(across+down) > len(labels)
}

// IsMap reports whether the cells of a square are a map of regions or cages, and
// no puzzle: none is empty, and equal labels form areas.
func IsMap(labels []string, side int) bool {
	const smallest = 4
	if side < smallest || slices.ContainsFunc(labels, func(label string) bool { return strings.Trim(label, "._-*?") == "" }) {
		return false
	}
	for _, blank := range []string{"0", "00", "x", "X"} {
		if count := len(labels) - len(slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == blank })); count > side {
			return false
		}
	}
	return formsAreas(labels, side) && variety(labels) >= side
}

// regionsIn numbers the labels from 1 as they first appear. It returns nil unless
// they make so many regions of so many cells.
func regionsIn(labels []string, side int) grid.Grid {
	if len(labels) != side*side {
		return nil
	}
	regions := grid.NewGrid(side, side)
	numbers, sizes := map[string]int{}, map[string]int{}
	for i, label := range labels {
		if numbers[label] == 0 {
			numbers[label] = len(numbers) + 1
		}
		sizes[label]++
		if sizes[label] > side || len(numbers) > side {
			return nil
		}
		regions[i/side][i%side] = numbers[label]
	}
	if !formsAreas(labels, side) {
		return nil // a solution has so many of each label too
	}
	return regions
}
