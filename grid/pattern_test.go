package grid_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func TestRepeatsMayHaveLeadingZeros(t *testing.T) {
	for _, pattern := range []string{".{02}", ".{00,002}", ".{0,100}"} {
		compiled, err := grid.Square(9).Regexp(pattern)
		require.NoError(t, err)
		assert.True(t, compiled.MatchString("\x01\x02"), pattern)
	}
}

func TestRangesDoNotChain(t *testing.T) {
	_, err := grid.Square(9).Regexp("[1-2-4]")
	assert.ErrorContains(t, err, `"-" where a digit should be`)
	_, err = grid.Square(9).Regexp("[1-24-5]")
	assert.NoError(t, err)
}
