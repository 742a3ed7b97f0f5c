package main

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// bench runs on a puzzle with one solution, and returns the output and the CSV rows.
func bench(t *testing.T, flags ...string) (output string, rows [][]string, err error) {
	folder, table := t.TempDir(), filepath.Join(t.TempDir(), "runs.csv")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "puzzle.txt"), []byte("2.1....34....2..\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "README.md"), []byte("Not a puzzle.\n"), 0o600))
	var printed strings.Builder
	cmd := command()
	cmd.SetOut(&printed)
	cmd.SetArgs(append(flags, "--csv", table, folder))
	err = cmd.ExecuteContext(t.Context())
	text, readErr := os.ReadFile(table)
	require.NoError(t, readErr)
	rows, readErr = csv.NewReader(strings.NewReader(string(text))).ReadAll()
	require.NoError(t, readErr)
	return printed.String(), rows[1:], err
}

const statusColumn, chargedColumn = 5, 7

func TestCheckBesideASATPeer(t *testing.T) {
	oracle.Need(t, "minisat")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	gridsat := filepath.Join(t.TempDir(), "gridsat")
	// Building as the tests were built reuses the packages that are compiled.
	built, err := exec.Command("go", "build", "-buildvcs=false", "-race="+strconv.FormatBool(gophersat.RaceDetector), "-o", gridsat, "../gridsat").CombinedOutput()
	require.NoError(t, err, string(built))

	output, rows, err := bench(t, "--gridsat", gridsat, "--question", "check", "--shuffles", "2",
		"--config", "--jobs 1", "--config", "--jobs 2", "--sat-peer", "minisat {input} {output}")
	require.NoError(t, err)
	require.Len(t, rows, 6)
	for _, row := range rows {
		assert.Equal(t, "unique", row[statusColumn])
	}
	assert.Regexp(t, `gridsat --jobs 2 +2/2 +0 `, output)
	assert.Regexp(t, `gridsat --jobs 1: [0-9.]+ times as fast as minisat`, output)
}

func TestAnswersAreChecked(t *testing.T) {
	oracle.Need(t, "sh")
	_, rows, err := bench(t, "--gridsat", "",
		"--grid-peer", `sh -c "printf 'found:\n2 3 1 4\n1 4 2 3\n4 1 3 2\n3 2 4 1\n'"`,
		"--grid-peer", `sh -c "printf '1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n'"`)
	assert.ErrorIs(t, err, errFailedRuns)
	assert.Equal(t, "solved", rows[0][statusColumn])
	assert.Equal(t, []string{"wrong", "20.000"}, []string{rows[1][statusColumn], rows[1][chargedColumn]})
}

func TestATimeOutCountsAsTwiceTheLimit(t *testing.T) {
	oracle.Need(t, "sh")
	output, rows, err := bench(t, "--gridsat", "", "--limit", "50ms", "--grid-peer", `sh -c "sleep 60"`)
	require.NoError(t, err)
	assert.Equal(t, "timeout", rows[0][statusColumn])
	assert.Regexp(t, ` 0/1 +0 +0\.100 `, output)
}
