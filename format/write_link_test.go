package format

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func linkTo(t *testing.T, to, text string) string {
	return written(t, WriteOptions{To: to}, Answer{Entry: readOne(t, text, ReadOptions{})})
}

func TestALinkDrawsWhatSudokuPadDoesNot(t *testing.T) {
	const puzzle = `gridsat: 1
size: 9
rules:
  - whispers: r5c1-r5c6
  - renban: r7c1-r7c4
  - lockout: r2c6-r2c8
  - {xsum: r1c1-r1c9, value: 20}
  - palindrome: r1c3 r2c4
`
	var document struct {
		Ruleset            string
		Line, Circle, Text []json.RawMessage
	}
	first := linkTo(t, "fpuzzles", puzzle)
	require.NoError(t, json.Unmarshal([]byte(first), &document))
	assert.Equal(t, []int{3, 2, 1}, []int{len(document.Line), len(document.Circle), len(document.Text)})
	assert.Contains(t, document.Ruleset, "neighbours on it differ by 5 or more")

	// Our own words and drawings are not kept as a setter's, so they do not pile up.
	assert.Equal(t, grid.Notes{}, readOne(t, linkTo(t, "sudokupad", puzzle), ReadOptions{}).Puzzle.Notes)
	assert.JSONEq(t, linkTo(t, "fpuzzles", first), linkTo(t, "fpuzzles", linkTo(t, "link", first)))

	edited := strings.Replace(first, "or more.", "or more. Grey lines add up to 9.", 1)
	assert.Equal(t, grid.Unread{"prose"}, readOne(t, edited, ReadOptions{}).Puzzle.Notes.Unread)
	orphaned := strings.Replace(first, `"renban":[`, `"nabner":[`, 1)
	assert.Contains(t, readOne(t, orphaned, ReadOptions{}).Puzzle.Notes.Unread, "drawings")
}

func TestADrawnLinkComesBackWhole(t *testing.T) {
	const puzzle = "gridsat: 1\ntitle: Twins\nsize: 4\nsubgrids: r1c1 r3c3\nrules:\n  - thermometer: r1c1-r1c3\n"
	link := linkTo(t, "sudokupad", puzzle)
	assert.Regexp(t, `^https://sudokupad\.app/scl[\w%]+\n$`, link)
	assert.Equal(t, linkTo(t, "json", puzzle), linkTo(t, "json", link))
}

func TestAPictureSaysHowToSolveIt(t *testing.T) {
	const puzzle = `{"size":4,"title":"<Dawn>","author":"A. Setter","ruleset":"Red circles add up to 5.",
"grid":[[{"givenPencilMarks":[1,2]},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"antiknight":true,
"whispers":[{"lines":[["R1C1","R1C2"]],"value":"2"},{"lines":[["R3C1","R3C2"]],"value":"3"}],
"circle":[{"cells":["R2C2"],"baseC":"#ff0000","outlineC":"\"><script>","width":0.5,"height":0.5}]}`
	for _, to := range []string{"svg", "html"} {
		picture := linkTo(t, to, puzzle)
		words := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(picture, " ")), " ")
		for _, want := range []string{"&lt;Dawn&gt;", "by A. Setter", "Red circles add up", "a knight&#39;s move", "differ by 3 or more (3 at r3c1 r3c2)", "drawings, prose"} {
			assert.Contains(t, words, want, to)
		}
		assert.Contains(t, picture, `fill="#ff0000"`)
		assert.Contains(t, picture, `class="marks"`)
		assert.NotContains(t, picture, "<script")
	}
}
