package child_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/child"
)

// FuzzSplit requires that words come back whole once they are quoted.
func FuzzSplit(f *testing.F) {
	f.Add(` "my solver"  --name='a "b"' "it's" '' C:\bin`)
	f.Fuzz(func(t *testing.T, command string) {
		words, err := child.Split(command)
		if err != nil {
			require.ErrorContains(t, err, "not closed")
			return
		}
		var quoted strings.Builder
		for _, word := range words {
			quoted.WriteString(" '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'")
		}
		again, err := child.Split(quoted.String())
		require.NoError(t, err)
		require.Equal(t, words, again)
	})
}
