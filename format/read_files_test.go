package format

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

const samples = "../testdata/formats"

func sampleText(t testing.TB, name string) string {
	text, err := os.ReadFile(filepath.Join(samples, name))
	require.NoError(t, err)
	return string(text)
}

// sampleFiles returns the texts in a folder, by name.
func sampleFiles(t testing.TB, folder string) map[string]string {
	files, err := os.ReadDir(filepath.Join(samples, folder))
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name()] = sampleText(t, filepath.Join(folder, file.Name()))
	}
	return texts
}

func spellingsOf(t testing.TB, side int) map[string]string {
	return sampleFiles(t, fmt.Sprintf("spellings/%dx%[1]d", side))
}

// summary is what the patterns of cases.tsv match.
func summary(text string, o ReadOptions) string {
	var parts []string
	for i, outcome := range readAll(text, o) {
		switch {
		case outcome.Index != i+1:
			return "the puzzles are misnumbered"
		case outcome.err != nil:
			asFlag := func(o grid.Option) string { return strings.TrimSpace("--" + o.Name + " " + o.Value) }
			parts = append(parts, "<"+grid.Reword(outcome.err, asFlag)+">")
		default:
			parts = append(parts, fmt.Sprint(outcome.Puzzle.Values)+framed("{}", unusual(outcome.Puzzle))+framed("()", outcome.Warnings))
		}
	}
	return strings.Join(parts, " ")
}

func framed(frame string, items []string) string {
	if items == nil {
		return ""
	}
	return frame[:1] + strings.Join(items, " ") + frame[1:]
}

func unusual(p *grid.Puzzle) (items []string) {
	if p.Regions != nil {
		items = append(items, "regions")
	} else if p.Box != grid.DefaultBox(p.Values) {
		items = append(items, "box", p.Box.String())
	}
	for _, statement := range p.Statements {
		items = append(items, statement.Text)
	}
	for _, part := range p.Notes.Unread {
		items = append(items, "unread", part)
	}
	return items
}

func TestCases(t *testing.T) {
	listed := map[string]bool{}
	for _, row := range strings.Split(strings.TrimSpace(sampleText(t, "cases.tsv")), "\n")[1:] {
		fields := strings.Split(row, "\t")
		listed[fields[0]] = true
		t.Run(fields[0], func(t *testing.T) {
			var o ReadOptions
			flags := flag.NewFlagSet("", flag.ContinueOnError)
			flags.StringVar(&o.From, "from", "", "")
			flags.StringVar(&o.Symbols, "symbols", "", "")
			flags.StringVar(&o.Charset, "charset", "", "")
			flags.Func("rules", "", func(name string) error { o.Variant.Rules = []string{name}; return nil })
			require.NoError(t, flags.Parse(strings.Fields(fields[1])))
			assert.Regexp(t, fields[2], summary(sampleText(t, fields[0]), o))
		})
	}
	for _, folder := range []string{"beside", "collections", "faults", "foreign", "progress"} {
		for name := range sampleFiles(t, folder) {
			assert.True(t, listed[folder+"/"+name], "%s/%s has no row", folder, name)
		}
	}
}

func TestSpellings(t *testing.T) {
	frames := [][2]string{{}, {"\ufeffMy Puzzle, No. 12\n\n", "\n\nRating: 7.2 (hard)\n"}, {"1\n# by me\n2024-01-05\nsudoku of the day\n", "\n%% end"}}
	for _, side := range []int{4, 9, 16} {
		for name, body := range spellingsOf(t, side) {
			for _, frame := range frames {
				entry := readOne(t, frame[0]+body+frame[1], ReadOptions{})
				require.Equal(t, sample(side), entry.Puzzle.Givens, name)
				require.Equal(t, grid.Square(side), entry.Puzzle.Shape, name)
				require.Nil(t, entry.Symbols, name)
			}
		}
	}
}

func TestPastedText(t *testing.T) {
	for name, text := range sampleFiles(t, "pasted") {
		t.Run(name, func(t *testing.T) {
			p := readOne(t, text, ReadOptions{}).Puzzle
			assert.Equal(t, sample(9), p.Givens)
			assert.Empty(t, unusual(p))
		})
	}
}

// Whatever its spelling, a grid that has lost a row is never read as a puzzle.
func TestAMissingRowIsNoticed(t *testing.T) {
	for _, side := range []int{9, 16} {
		for name, text := range spellingsOf(t, side) {
			lines := strings.SplitAfter(text, "\n")
			for at, line := range lines {
				if len(lines) > side && strings.ContainsAny(line, "123456789") {
					rest := strings.Join(lines[:at], "") + strings.Join(lines[at+1:], "")
					assert.Regexp(t, "^<[^>]*>$", summary(rest, ReadOptions{}), "%s without line %d", name, at+1)
				}
			}
		}
	}
}

// A pipe may deliver a map after its puzzle was answered. It must not go to the next puzzle.
func TestALateMapIsRefused(t *testing.T) {
	var got []string
	text := iotest.OneByteReader(strings.NewReader(sampleText(t, "beside/map-for-each.txt")))
	for entry, err := range Read(text, ReadOptions{}) {
		if err != nil {
			assert.ErrorContains(t, err, "put the map above its puzzle")
			got = append(got, "error")
		} else {
			got = append(got, fmt.Sprint(unusual(entry.Puzzle)))
		}
	}
	assert.Equal(t, []string{"[]", "error", "[]", "error"}, got)
}

func TestReadingEndsWithItsContext(t *testing.T) {
	for _, repeated := range []endless{"# a comment\n", "Some prose\n", `{"puzzle":"..1....34....2.."}` + "\n", "..1....34....2..\n"} {
		ctx, cancel := context.WithCancel(t.Context())
		read := 0
		counted := readerFunc(func(into []byte) (int, error) {
			if read++; read == 3 {
				cancel()
			}
			return repeated.Read(into)
		})
		var last error
		for _, last = range ReadContext(ctx, counted, ReadOptions{}) {
		}
		cancel()
		assert.ErrorIs(t, last, context.Canceled, repeated)
	}
}

func TestAGridsLastRowIsNoTableHeader(t *testing.T) {
	const text = `+-----+-----+
| a b | c d |
| c d | a b |
+-----+-----+
| b c | d a |
| d a | b c |
+-----+-----+

# box: none
+---------------------+
|   14 1234 1234 1234 |
| 1234 1234 1234 1234 |
| 1234 1234 1234 1234 |
| 1234 1234 1234 1234 |
+---------------------+
`
	outcomes := readAll(text, ReadOptions{})
	require.Len(t, outcomes, 2)
	require.NoError(t, outcomes[0].err)
	require.NoError(t, outcomes[1].err)
	require.Equal(t, []int{4, 1, 2, 3}, outcomes[0].Puzzle.Givens[3])
}

func TestAFramedTableIsRead(t *testing.T) {
	const text = `+------+------------------+
| name | puzzle           |
+------+------------------+
| one  | 1..............2 |
+------+------------------+
`
	outcomes := readAll(text, ReadOptions{})
	require.Len(t, outcomes, 1)
	require.NoError(t, outcomes[0].err)
	require.Equal(t, 2, outcomes[0].Puzzle.Givens.Filled())
}

func TestYAMLWithoutItsVersionIsToldSo(t *testing.T) {
	const (
		rules = "size: 4\nrules:\n  - diagonal\n"
		line  = "size: 4\ngrid: \"1...............\"\n"
		rows  = "size: 4\ngrid:\n  - 1...\n  - ....\n  - ....\n  - ....\n"
	)
	for file, texts := range map[string][]string{"a.yaml": {rules, line, rows}, "B.YML": {rows}, "stdin": {rules, line}} {
		for _, text := range texts {
			var errs []error
			for _, err := range Read(strings.NewReader(text), ReadOptions{File: file}) {
				errs = append(errs, err)
			}
			if assert.Len(t, errs, 1, text) {
				assert.ErrorContains(t, errs[0], `"gridsat: 2"`, text)
			}
		}
	}
	plain := readOne(t, "size: 4\n1...\n....\n....\n....\n", ReadOptions{File: "a.txt"})
	assert.Equal(t, 4, plain.Puzzle.Values)
}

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

func TestASkippedTitleIsNamedIfThereAreSeveralSolutions(t *testing.T) {
	const line = "..1....34....2.."
	for text, want := range map[string]string{
		"Sudoku tueur\n" + line:                           `the text "Sudoku tueur" was not read`,
		line + "\n# Auch die Ecken sind verschieden.":     `the comment "Auch die Ecken`,
		`{"puzzle": "` + line + `", "torus": true}`:       `the key "torus" was not read`,
		"Puzzle 12\nRating: 7.2\n" + line:                 "",
		`{"puzzle": "` + line + `", "id": "a", "age": 3}`: "",
	} {
		entry := readOne(t, text, ReadOptions{})
		unique := Answer{Entry: entry, Result: grid.Result{Status: grid.Unique}}
		assert.Empty(t, unique.AllWarnings(), text)
		multiple := Answer{Entry: entry, Result: grid.Result{Status: grid.Multiple}}
		warnings := strings.Join(multiple.AllWarnings(), "\n")
		assert.Contains(t, warnings, want)
		assert.Equal(t, want == "", warnings == "", text)
	}
}

func TestABareGridLeavesOutASentenceAndSaysSo(t *testing.T) {
	const line = "..1....34....2..\n"
	answer := Answer{Entry: readOne(t, "Here is the one from the train.\n"+line, ReadOptions{})}
	var text strings.Builder
	writer, err := NewWriter(&text, WriteOptions{To: "line"})
	require.NoError(t, err)
	require.NoError(t, writer.Write(answer))
	assert.Equal(t, line, text.String())
	assert.Equal(t, []string{`the text "Here is the one from the train." could not be read, and may hold further rules`}, answer.AllWarnings())

	answer.Entry = readOne(t, "Killer sudoku\nHere is the one from the train.\n"+line, ReadOptions{})
	assert.ErrorContains(t, writer.Write(answer), "cannot hold")
}

func TestASolutionInFloatsIsKept(t *testing.T) {
	const text = `{"puzzle": "..1....34....2..", "solution": [[2.0,3.0,1.0,4.0],[1.0,4.0,2.0,3.0],[4.0,1.0,3.0,2.0],[3.0,2.0,4.0,1.0]]}`
	assert.Equal(t, grid.Grid{{2, 3, 1, 4}, {1, 4, 2, 3}, {4, 1, 3, 2}, {3, 2, 4, 1}}, readOne(t, text, ReadOptions{}).Solution)
}

// Whoever writes to a pipe may wait for an answer before sending more.
func TestAPuzzleIsHandedOverBeforeMoreIsRead(t *testing.T) {
	line := oneWord.of(sample(9))
	for _, text := range []string{line + "\n", "id,puzzle\n1," + line + "\n", `{"puzzle":"` + line + "\"}\n", "{\n\"puzzle\":\"" + line + "\"\n}\n\n"} {
		handed, early := false, false
		idle := readerFunc(func([]byte) (int, error) {
			early = early || !handed
			return 0, io.EOF
		})
		for _, err := range Read(io.MultiReader(strings.NewReader(text), idle), ReadOptions{}) {
			require.NoError(t, err)
			handed = true
		}
		assert.False(t, early, text)
	}
}
