package analysis

import (
	"context"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/sat"
)

const statements = 9

func setOf(members []int) (set uint) {
	for _, member := range members {
		set |= 1 << member
	}
	return set
}

// TestFinderMatchesBruteForce hides some conflicts behind an oracle that may
// give no cores, and may give up unless it is told to settle.
func TestFinderMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hidden := rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.IntRange(0, statements-1), 1, 5, rapid.ID), 1, 6).Draw(t, "conflicts")
		broken := func(set uint) int {
			return slices.IndexFunc(hidden, func(conflict []int) bool { return setOf(conflict)&^set == 0 })
		}
		cores, lazy := rapid.Bool().Draw(t, "cores"), rapid.Bool().Draw(t, "lazy")
		f := newConflictFinder(context.Background(), statements, nil, func(on []int, level rigour) (sat.Status, []int) {
			switch which := broken(setOf(on)); {
			case lazy && level != settle && rapid.Bool().Draw(t, "gives up"):
				return sat.Unknown, nil
			case which < 0:
				return sat.Satisfiable, nil
			case cores:
				return sat.Unsatisfiable, hidden[which]
			}
			return sat.Unsatisfiable, on
		})
		f.narrowByGlances()
		f.findRepairs(glance)
		f.shorten(1000)
		f.minimize(try)
		f.findRepairs(settle)
		f.findRemoval()
		f.minimize(settle)
		require.True(t, f.Minimal && f.AllRepairs && f.Smallest)

		const all = 1<<statements - 1
		shortest, fewest, repairs := statements, statements, uint(0)
		for set := range uint(all + 1) {
			if broken(set) >= 0 {
				shortest = min(shortest, bits.OnesCount(set))
			} else if fewest = min(fewest, bits.OnesCount(all&^set)); bits.OnesCount(all&^set) == 1 {
				repairs |= all &^ set
			}
		}
		require.Equal(t, repairs, setOf(f.Repairs))
		require.Len(t, f.Removal, fewest)
		require.Negative(t, broken(all&^setOf(f.Removal)))
		require.GreaterOrEqual(t, broken(setOf(f.Conflict)), 0)
		for _, member := range f.Conflict {
			require.Negative(t, broken(setOf(f.Conflict)&^(1<<member)))
		}
		if !lazy {
			require.Len(t, f.Conflict, shortest)
		}
	})
}
