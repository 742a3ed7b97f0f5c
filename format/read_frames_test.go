package format

import (
	"testing"

	"github.com/stretchr/testify/require"
)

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
