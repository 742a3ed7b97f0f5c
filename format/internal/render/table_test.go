package render

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOriginsHaveTheirOwnColours(t *testing.T) {
	seen := map[string]bool{RestColour: true}
	for origin := range 100 {
		require.Regexp(t, "^[0-9A-F]{6}$", Colour(origin))
		require.False(t, seen[Colour(origin)], origin)
		seen[Colour(origin)] = true
	}
}
