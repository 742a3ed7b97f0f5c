package exchange_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/sat"
)

func FuzzDecode(f *testing.F) {
	entry, solutions := twoSolutions(f)
	for _, to := range []sat.Format{sat.CNF, sat.LP} {
		text, _ := exported(f, entry, exchange.Options{Format: to, Textbook: true})
		f.Add(text[:800], textbookModel(solutions[0]))
	}
	for _, name := range []string{"roster.lp", "roster.opb", "line.wcnf"} {
		path := "../../testdata/compat/v2/schedules/" + name
		formula, err := os.ReadFile(path)
		require.NoError(f, err)
		answer, err := os.ReadFile(path + ".answer")
		require.NoError(f, err)
		f.Add(string(formula), string(answer))
	}
	f.Fuzz(func(t *testing.T, formula, answer string) {
		var result grid.Result
		header, err := exchange.ReadHeader(strings.NewReader(formula), "formula")
		if err == nil {
			result, err = header.Decode(strings.NewReader(answer), "answer")
		}
		if err != nil {
			require.ErrorAs(t, err, new(*grid.InputError))
		} else if result.Solution != nil {
			require.NoError(t, header.Entry.Puzzle.Verify(result.Solution))
		}
	})
}
