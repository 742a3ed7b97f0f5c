package parts

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

func readPart(t require.TestingT, folder string, number int) (puzzle *grid.Puzzle) {
	data, err := os.ReadFile(filepath.Join(folder, fileName(number)))
	require.NoError(t, err)
	for file, err := range format.Read(bytes.NewReader(data), format.ReadOptions{}) {
		require.NoError(t, err)
		puzzle = file.Puzzle
	}
	return puzzle
}

// truth answers a command by brute force.
func truth(puzzle *grid.Puzzle, command string) reply {
	solutions := oracle.Solutions(puzzle)
	r := reply{Command: command, Digest: Digest(puzzle)}
	shown := append(solutions, nil, nil)
	switch command {
	case solveCommand:
		r.Status, r.Solution = []grid.Status{grid.None, grid.Solved}[min(len(solutions), 1)], shown[0]
	case checkCommand:
		r.Status, r.Solution, r.Other = []grid.Status{grid.None, grid.Unique, grid.Multiple}[min(len(solutions), 2)], shown[0], shown[1]
	case countCommand:
		r.Status, r.Count = grid.Exact, new(uint64(len(solutions)))
	}
	if r.Solution != nil {
		r.Solution, r.Extras = puzzle.Main(r.Solution), puzzle.ExtrasOf(r.Solution)
	}
	if r.Other != nil {
		extras := puzzle.ExtrasOf(r.Other)
		r.Other, r.OtherExtra, r.OtherRegions = puzzle.Main(r.Other), extras.Extra, extras.Regions
	}
	return r
}

func answerPath(folder string, number int) string {
	return filepath.Join(folder, fileName(number)+".answer")
}

func save(t require.TestingT, folder string, number int, r reply) {
	data, err := json.Marshal(r)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(answerPath(folder, number), data, 0o666))
}

func TestPartsPartitionTheSolutions(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		puzzle, count, folder := rapid.OneOf(oracle.Puzzle(), oracle.UnusualVariant()).Draw(t, "puzzle"), rapid.IntRange(1, 9).Draw(t, "parts"), test.TempDir()
		require.NoError(t, Split(test.Context(), format.Entry{Puzzle: puzzle}, count, folder))
		var all []grid.Grid
		for number := 1; number <= count; number++ {
			all = append(all, oracle.Solutions(readPart(t, folder, number))...)
		}
		require.Equal(t, oracle.Sorted(oracle.Solutions(puzzle)), oracle.Sorted(all))
	})
}

// With any answers lost or to a weaker command, a merge is right or unknown, and
// is right once the parts that it lists have run.
func TestAMergeIsRightOrUnknown(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		puzzle, count, folder := rapid.OneOf(oracle.Puzzle(), oracle.UnusualVariant()).Draw(t, "puzzle"), rapid.IntRange(1, 5).Draw(t, "parts"), test.TempDir()
		require.NoError(t, Split(test.Context(), format.Entry{Puzzle: puzzle}, count, folder))
		asked := rapid.IntRange(0, 2).Draw(t, "command")
		for number := 1; number <= count; number++ {
			if given := rapid.IntRange(-1, asked).Draw(t, "given"); number == 1 {
				save(t, folder, number, truth(readPart(t, folder, number), Commands[asked]))
			} else if given >= 0 {
				save(t, folder, number, truth(readPart(t, folder, number), Commands[given]))
			}
		}
		answer, pending, err := Merge(folder)
		require.NoError(t, err)
		require.Equal(t, answer.Result.Status == grid.Unknown, len(pending) > 0)
		for number := 1; number <= count; number++ {
			if len(answer.Stamp.Rerun) > 0 && filepath.Base(answer.Stamp.Rerun[0]) == fileName(number) {
				answer.Stamp.Rerun = answer.Stamp.Rerun[1:]
				save(t, folder, number, truth(readPart(t, folder, number), Commands[asked]))
			}
		}
		answer, _, err = Merge(folder)
		require.NoError(t, err)
		want := truth(puzzle, Commands[asked])
		require.Equal(t, want.Status, answer.Result.Status)
		if want.Count != nil {
			require.Equal(t, *want.Count, answer.Result.Count)
		}
		if want.Solution != nil {
			require.NoError(t, puzzle.Verify(answer.Result.Solution))
		}
	})
}

func TestLookAheadBalancesAnEmptyGrid(t *testing.T) {
	puzzle, err := grid.New(grid.Square(4))
	require.NoError(t, err)
	cuts, err := cutInto(t.Context(), puzzle, 12)
	require.NoError(t, err)
	for _, decisions := range cuts {
		assert.InDelta(t, 288/12, len(oracle.Solutions(narrowed(puzzle, decisions))), 12)
	}
}

// answered splits a puzzle with one solution in two, and answers both parts.
func answered(t testing.TB) (folder string, solved int, replies [3]reply) {
	folder = t.TempDir()
	require.NoError(t, Split(t.Context(), format.Entry{Puzzle: oracle.Patterned(4, 3, 1)}, 2, folder))
	for number := 1; number <= 2; number++ {
		replies[number] = truth(readPart(t, folder, number), checkCommand)
		if save(t, folder, number, replies[number]); replies[number].Status == grid.Unique {
			solved = number
		}
	}
	return folder, solved, replies
}

func TestABadAnswerMakesTheMergeUnknown(t *testing.T) {
	for cause, damage := range map[string]func(*reply){
		"not about this part":        func(r *reply) { r.Digest += "0" },
		"solution is wrong":          func(r *reply) { r.Solution[0][0] = r.Solution[0][1] },
		"there are 1 rows":           func(r *reply) { r.Solution = r.Solution[:1] },
		"the answer is unknown":      func(r *reply) { r.Status = grid.Unknown },
		"is an error":                func(r *reply) { r.Status = "error" },
		"does not rule out":          func(r *reply) { r.Command, r.Status = solveCommand, grid.Solved },
		`not one that "solve" gives`: func(r *reply) { r.Command = solveCommand },
		`not one that "check" gives`: func(r *reply) { r.Status, r.Other = grid.Multiple, r.Solution },
		`not one that "count" gives`: func(r *reply) { r.Command, r.Status, r.Solution = countCommand, grid.Exact, nil },
	} {
		folder, solved, replies := answered(t)
		damage(&replies[solved])
		save(t, folder, solved, replies[solved])
		answer, pending, err := Merge(folder)
		require.NoError(t, err)
		assert.Equal(t, grid.Unknown, answer.Result.Status, cause)
		require.Len(t, pending, 1, cause)
		assert.ErrorContains(t, pending[0].Cause, cause)
	}
}

func TestAChangedManifestIsRefused(t *testing.T) {
	for name, change := range map[string]func(*manifest){
		"version":  func(m *manifest) { m.Version++ },
		"part":     func(m *manifest) { m.Parts = m.Parts[:1] },
		"decision": func(m *manifest) { m.Parts[1].Decisions[0].Value++ },
		"file":     func(m *manifest) { m.Parts[1].File = "../" + m.Parts[1].File },
		"given":    func(m *manifest) { m.Puzzle.Givens[0][0] = m.Puzzle.Givens[0][0]%4 + 1 },
		"symbols":  func(m *manifest) { m.Symbols = []string{"a"} },
	} {
		folder, _, _ := answered(t)
		m, _, err := readManifest(folder)
		require.NoError(t, err)
		change(m)
		data, err := json.Marshal(m)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, manifestName), data, 0o666))
		_, _, err = Merge(folder)
		assert.ErrorAs(t, err, new(*grid.InputError), name)
	}
}

func TestAStoppedSplitWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	folder := filepath.Join(t.TempDir(), "parts")
	assert.ErrorIs(t, Split(ctx, format.Entry{Puzzle: oracle.Patterned(9, 70, 1)}, 4, folder), context.Canceled)
	assert.NoDirExists(t, folder)
}

func FuzzMerge(f *testing.F) {
	folder, solved, _ := answered(f)
	paths := []string{filepath.Join(folder, manifestName), answerPath(folder, solved)}
	var seeds [2][]byte
	for i, path := range paths {
		var err error
		seeds[i], err = os.ReadFile(path)
		require.NoError(f, err)
	}
	f.Add(seeds[0], seeds[1])
	f.Add(seeds[0], bytes.TrimSuffix(seeds[1], []byte("}")))
	f.Fuzz(func(t *testing.T, manifest, reply []byte) {
		require.NoError(t, os.WriteFile(paths[0], manifest, 0o666))
		require.NoError(t, os.WriteFile(paths[1], reply, 0o666))
		if answer, _, err := Merge(folder); err == nil && answer.Result.Solution != nil {
			require.NoError(t, answer.Puzzle.Verify(answer.Result.Solution))
		}
	})
}
