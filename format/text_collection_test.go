package format

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func warningsOf(t *testing.T, text string) string {
	t.Helper()
	var warnings []string
	for _, outcome := range readAll(text, ReadOptions{}) {
		require.NoError(t, outcome.err)
		warnings = append(warnings, outcome.Warnings...)
	}
	return strings.Join(warnings, "\n")
}

func TestAWrappedPuzzleIsNamedAsSuch(t *testing.T) {
	line := oneWord.of(sample(9))
	for width := 16; width < len(line); width++ {
		text := string(bytes.Join(slices.Collect(slices.Chunk([]byte(line), width)), []byte("\n")))
		assert.Contains(t, summary(text, ReadOptions{}), "wrapped over several lines", "at %d", width)
	}
}

func TestQuestionMarks(t *testing.T) {
	for _, side := range []int{4, 9, 16} {
		for _, between := range []string{" ", ",", " | "} {
			text := "Can you solve this?\n" + spellingCase{blank: "?", between: between}.of(sample(side)) + "\nAny ideas???\n"
			assert.Equal(t, sample(side), readOne(t, text, ReadOptions{}).Puzzle.Givens, text)
		}
	}
	assert.Equal(t, 4, readOne(t, "??1????34????2??", ReadOptions{}).Puzzle.Givens.Filled())
	assert.ErrorContains(t, readAll("..1....34..?.2..", ReadOptions{})[0].err, `r3c4 holds "?", and other empty cells`)
}

func TestASolutionThatIsNoGridIsPointedOut(t *testing.T) {
	const table = "puzzle,solution\n2.1....34....2..,"
	for _, damaged := range []string{"2.31414E+15", "231414234132324.", "23141423413232411"} {
		assert.Regexp(t, "^in:2: the solution .* is not a full grid", warningsOf(t, table+damaged))
	}
	for _, fine := range []string{"", "1", "yes", "2314142341323241"} {
		assert.Empty(t, warningsOf(t, table+fine))
	}
	assert.Equal(t, []int{2, 3, 1, 4}, readOne(t, table+"２３１４１４２３４１３２３２４１", ReadOptions{}).Solution[0])
}
