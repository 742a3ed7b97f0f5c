package schedulefile

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// best solves a schedule: "profit 120 C,A,B", with the origins of the first period.
func best(t *testing.T, text string, o Options) (string, error) {
	t.Helper()
	plan, err := compile(text, o)
	if err != nil {
		return "", err
	}
	result, err := solve.Plan(t.Context(), plan.Names, plan.Puzzle, solve.Options{})
	require.NoError(t, err)
	require.Equal(t, grid.Optimal, result.Status, result.Reason)
	var origins []string
	for _, value := range result.Solution[0] {
		origins = append(origins, plan.Names.Origin(value))
	}
	objective := plan.Puzzle.Objective
	return objective.Name() + " " + objective.Spell(result.Profit) + " " + strings.Join(origins, ","), nil
}

// assertBest takes want for the start of the answer if it names an amount, and for
// part of the error otherwise.
func assertBest(t *testing.T, want, text string, o Options) {
	t.Helper()
	got, err := best(t, text, o)
	if !strings.HasPrefix(want, "profit ") && !strings.HasPrefix(want, "cost ") {
		assert.ErrorContains(t, err, want, got)
	} else if assert.NoError(t, err) {
		assert.Equal(t, strings.Fields(want), strings.Fields(got)[:len(strings.Fields(want))])
	}
}

func TestFilesAsPlannersSaveThem(t *testing.T) {
	const folder = "../../testdata/schedules/"
	cases, err := os.ReadFile(folder + "cases.tsv")
	require.NoError(t, err)
	for line := range strings.Lines(string(cases)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Split(strings.TrimSpace(line), "\t")
		t.Run(fields[0], func(t *testing.T) {
			text, err := os.ReadFile(folder + fields[0])
			require.NoError(t, err)
			var o Options
			options := map[string]*string{"periods": &o.Periods, "stations": &o.Stations, "amounts": &o.Amounts, "missing": &o.Missing, "balance": &o.Balance}
			for option := range strings.FieldsSeq(fields[1]) {
				if name, value, found := strings.Cut(option, "="); found {
					*options[name] = value
				}
			}
			assertBest(t, fields[2], string(text), o)
		})
	}
}
