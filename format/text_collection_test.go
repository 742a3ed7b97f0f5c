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

func TestWhatBreaksACollectionIsPointedOut(t *testing.T) {
	line := oneWord.of(sample(9)) + "\n"
	small := func(side int) string { return oneWord.of(sample(side)) + "\n" }
	for name, c := range map[string]struct{ text, want string }{
		"cut to 16":        {line + small(4) + line, `^in:2: .*4x4.*9x9.*cut short\?$`},
		"cut to 36":        {line + "\n" + small(6), `^in:3: .*6x6.*cut short\?$`},
		"first cut to 64":  {small(8) + line + line, `^in:1: .*8x8.*cut short\?$`},
		"cut in a table":   {"id,puzzle\n1," + line + "2," + small(6), `^in:3: .*cut short\?$`},
		"cut in XML":       {"<opensudoku><game data='" + line[:81] + "'/>\n<game data='" + small(6)[:36] + "'/></opensudoku>", `^in:2: .*cut short\?$`},
		"cut in JSON":      {`{"puzzle":"` + line[:81] + `"}` + "\n" + `{"puzzle":"` + small(6)[:36] + `"}`, `^in:2: .*cut short\?$`},
		"cell error":       {line + "#NAME?\n" + line, "^in:2: .*title$"},
		"announced size":   {line + "# size: 4\n" + small(4), "^$"},
		"growing sizes":    {small(4) + small(4) + line + small(12), "^$"},
		"remark":           {line + "not a puzzle\n" + line, "^in:2: this line is no puzzle, and was skipped as a title$"},
		"number":           {line + "123\n" + line, "^in:2: .*title$"},
		"set apart":        {line + "\nnot a puzzle\n\n" + line, "^in:3: .*title$"},
		"two remarks":      {line + "Not a puzzle\nNor this\n" + line, "^in:2: this line and 1 more .*titles$"},
		"later remarks":    {"Title\n" + line + line + "Oops\n" + line + line + "Oops\n" + line, "^in:4: .*\nin:7: .*title$"},
		"all named":        {strings.Repeat("Name\n"+line, 5), "^in:3: .*no warning$"},
		"lost among names": {strings.Repeat("Name\n"+line, 3) + "Name\nLost\nName\n" + line, "^in:3: .*\nin:7: this line and 2 more .*$"},
		"frame":            {"Title\n" + line + "# note\n-----\n\n" + line + "The end\n", "^$"},
		"titled grids":     {line + "One\n" + dotted.of(sample(9)) + "Two\n" + small(4), "^$"},
	} {
		t.Run(name, func(t *testing.T) { assert.Regexp(t, c.want, warningsOf(t, c.text)) })
	}
}

func TestAWrappedPuzzleIsNamedAsSuch(t *testing.T) {
	line := oneWord.of(sample(9))
	for width := 16; width < len(line); width++ {
		text := string(bytes.Join(slices.Collect(slices.Chunk([]byte(line), width)), []byte("\n")))
		assert.Contains(t, summary(text, ReadOptions{}), "wrapped over several lines", "at %d", width)
	}
}

func TestPastedMarkup(t *testing.T) {
	g := sample(9)
	list := func(joined string) string {
		return "[" + spellingCase{blank: "0", between: ", ", before: "[", after: "]", joined: joined}.of(g) + "]"
	}
	for name, text := range map[string]string{
		"quoted":        "> Try this:\n>\n" + spellingCase{blank: ".", before: "> > "}.of(g),
		"quoted list":   "> " + list(",\n> "),
		"forum tags":    "[code]" + strings.TrimSpace(dotted.of(g)) + "[/CODE]",
		"long string":   `puzzle = """` + strings.TrimSpace(dotted.of(g)) + `"""`,
		"console":       ">>> board = " + list(",\n...     "),
		"IPython":       "In [1]: board = " + list(",\n   ...:     "),
		"NumPy scalars": "[" + spellingCase{blank: "np.int64(0)", number: "np.int64(%d)", between: ", ", before: "[", after: "]", joined: ",\n"}.of(g) + "]",
		"bold givens":   spellingCase{blank: " ", number: "**%d**", between: " | ", before: "| ", after: " |"}.of(g),
		"star blanks":   spellingCase{blank: "*", group: "|", before: "|", after: "|"}.of(g),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, g, readOne(t, text, ReadOptions{}).Puzzle.Givens, text) })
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
