package lookahead

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// examined returns what is left of a cover under some literals, or nil.
func examined(t *testing.T, p *Prober, from *Cover, assume ...sat.Lit) *Cover {
	c := new(Cover)
	if !p.Narrow(c, from, Values{}, assume...) || !p.Examine(t.Context(), c) {
		return nil
	}
	return c
}

func (m *matrix) allows(x, y int) bool { return bitset(m.strip(y / setSize)[x:]).has(y % setSize) }

// Each cut goes the way of one model, whose candidates must stay compatible down to the end.
func TestProbesNeverSeparateTheCandidatesOfAModel(t *testing.T) {
	for seed := range uint64(12) {
		formula, models := oracle.Cover{Families: 9, Groups: 7, Vars: 300 + 50*int(seed), Planted: 3}.Draw(seed)
		require.True(t, Suits(formula))
		p, model := NewProber(true), models[0]
		c := examined(t, p, NewCover(formula))
		for c != nil && !c.Solved() {
			for _, a := range model {
				for _, b := range model {
					x, y := slices.Index(c.vars, a), slices.Index(c.vars, b)
					require.True(t, x < 0 || y < 0 || c.matrix.allows(x, y))
				}
			}
			v, share := p.Choose(c)
			require.Contains(t, c.Open(nil), v)
			require.True(t, share > 0 && share <= 0.5)
			if slices.Contains(model, v) {
				c = examined(t, p, c, v.Lit())
			} else {
				c = examined(t, p, c, v.Lit().Not())
			}
		}
		require.NotNil(t, c, "seed %d", seed)
		for v := range sat.Var(formula.Vars) {
			assert.Equal(t, slices.Contains(model, v), c.Values().Allows(v.Lit()))
			assert.Equal(t, !slices.Contains(model, v), c.Values().Allows(v.Lit().Not()))
		}
	}
}

// Three pairs in a ring have no model, yet unit propagation has nothing to start from.
func TestProbesRefuteWhatPropagationCannot(t *testing.T) {
	ring := &sat.Formula{Vars: 3}
	for v := range sat.Var(3) {
		ring.Groups = append(ring.Groups, sat.Group{Lits: []sat.Lit{v.Lit(), ((v + 1) % 3).Lit()}, Min: 1, Max: 1})
	}
	p, c := NewProber(true), new(Cover)
	require.True(t, p.Narrow(c, NewCover(ring), Values{}))
	assert.False(t, p.Examine(t.Context(), c))
}

func TestAProberForgetsEarlierCovers(t *testing.T) {
	formula, _ := oracle.Cover{Families: 8, Groups: 8, Vars: 700, Planted: 1}.Draw(1)
	used := NewProber(true)
	used.forced.fill(MostVariables)
	used.turned.fill(MostVariables)
	assert.Equal(t, examined(t, NewProber(true), NewCover(formula)), examined(t, used, NewCover(formula)))
}

func TestVectorsGiveWhatThePortableKernelsDo(t *testing.T) {
	formula, _ := oracle.Cover{Families: 8, Groups: 8, Vars: 700, Planted: 1}.Draw(1)
	vector, plain := NewProber(true), NewProber(false)
	cuts := 0
	for want := examined(t, plain, NewCover(formula)); want != nil && !want.Solved(); cuts++ {
		v, share := plain.Choose(want)
		gotVar, gotShare := vector.Choose(want)
		require.Equal(t, v, gotVar)
		require.InDelta(t, share, gotShare, 0)
		got := examined(t, vector, want, v.Lit().Not())
		want = examined(t, plain, want, v.Lit().Not())
		require.Equal(t, want, got)
		require.Equal(t, plain.links, vector.links)
	}
	assert.Greater(t, cuts, 20)
}
