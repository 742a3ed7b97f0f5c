package format_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/solve"
)

// Each of these files was once answered wrongly, or refused for no good reason.
func TestVerdicts(t *testing.T) {
	const folder = "../testdata/formats/"
	table, err := os.ReadFile(folder + "verdicts.tsv")
	require.NoError(t, err)
	verbs := map[string]solve.Verb{"check": solve.Check, "solve": solve.Solve}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		t.Run(fields[0], func(t *testing.T) {
			file, err := os.Open(folder + fields[0])
			require.NoError(t, err)
			defer file.Close()
			var answers []string
			for entry, err := range format.Read(file, format.ReadOptions{}) {
				if err != nil {
					answers = append(answers, "refused: "+err.Error())
					continue
				}
				result, err := verbs[fields[1]](t.Context(), entry.Puzzle, solve.Options{Jobs: 1})
				require.NoError(t, err)
				digits := strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprint(result.Solution))
				answers = append(answers, string(result.Status)+" "+digits)
			}
			require.Len(t, answers, 1)
			assert.Regexp(t, "^"+strings.Replace(fields[2], "refused: ", "refused: .*", 1), answers[0])
		})
	}
}
