package cube

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// cover is a random exact cover: each variable lies in one group of each family, as a
// candidate lies in a cell, a row, a column and a box. There are at most 64 groups.
type cover struct{ families, groups, vars, planted int }

func (c cover) draw(seed uint64) (formula *sat.Formula, models []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	masks := make([]uint64, c.vars)
	for family := range c.families {
		for start := 0; start < c.vars; start += c.groups {
			places := random.Perm(c.groups)
			for i := range min(c.groups, c.vars-start) {
				if start >= c.planted*c.groups {
					places[i] = random.IntN(c.groups)
				}
				masks[start+i] |= 1 << (family*c.groups + places[i])
			}
		}
	}
	random.Shuffle(c.vars, func(i, j int) { masks[i], masks[j] = masks[j], masks[i] })
	formula = &sat.Formula{Vars: c.vars, Groups: slices.Repeat([]sat.Group{{Min: 1, Max: 1}}, c.families*c.groups)}
	all := make([]sat.Var, c.vars)
	for v := range sat.Var(c.vars) {
		all[v] = v
		for id := range formula.Groups {
			if masks[v]>>id&1 == 1 {
				formula.Groups[id].Lits = append(formula.Groups[id].Lits, v.Lit())
			}
		}
	}
	// Brute force fills the groups of the first family in turn.
	var fill func(chosen, fitting []sat.Var)
	fill = func(chosen, fitting []sat.Var) {
		if len(chosen) == c.groups {
			models = append(models, fmt.Sprint(slices.Sorted(slices.Values(chosen))))
		}
		for _, v := range fitting {
			if masks[v]>>len(chosen)&1 == 1 {
				fill(append(chosen, v), slices.DeleteFunc(slices.Clone(fitting), func(other sat.Var) bool { return masks[v]&masks[other] != 0 }))
			}
		}
	}
	fill(nil, all)
	return formula, models
}

// excluding returns the name of a model as draw gives it, and the clause that forbids it.
func excluding(model sat.Model) (name string, clause []sat.Lit) {
	var chosen []sat.Var
	for v, holds := range model {
		if holds {
			chosen = append(chosen, sat.Var(v))
			clause = append(clause, sat.Var(v).Lit().Not())
		}
	}
	return fmt.Sprint(chosen), clause
}

type adder interface{ Add([]sat.Lit) }

// list has searchers take turns at the same time, until they have found every model.
func list[S adder](searchers []S, turn func(S) sat.Answer) (models []string, excluded [][]sat.Lit) {
	for {
		answers := make([]sat.Answer, len(searchers))
		var running sync.WaitGroup
		for i, s := range searchers {
			running.Go(func() { answers[i] = turn(s) })
		}
		running.Wait()
		// As in a race, only one answer counts, and the other models must not be lost.
		winner := slices.IndexFunc(answers, func(a sat.Answer) bool { return a.Status != sat.Unknown })
		if winner < 0 {
			continue
		}
		if answers[winner].Status == sat.Unsatisfiable {
			return models, excluded
		}
		name, clause := excluding(answers[winner].Model)
		models, excluded = append(models, name), append(excluded, clause)
		for _, s := range searchers {
			s.Add(clause)
		}
	}
}

func jobsOf(tree *Tree, formula *sat.Formula, options Options) []*Job {
	jobs := make([]*Job, len(tree.waiting))
	for i := range jobs {
		jobs[i] = tree.NewJob(i, formula, options)
	}
	return jobs
}

// No other engine runs here, so none can find the model of a cube that was dropped.
func TestLookaheadFindsEveryModel(t *testing.T) {
	switches := []cdcl.Heuristics{0, 0, 0, cdcl.Vectors, cdcl.Inheritance, cdcl.Chains, cdcl.Symmetry}
	counts, thieves := map[int]bool{}, 0
	for seed := range uint64(28) {
		formula, want := cover{5, 9, 190, int(seed % 4)}.draw(seed)
		require.True(t, Suits(formula, formula.Vars))
		tree := NewTree(1 + int(seed%3))
		jobs := jobsOf(tree, formula, Options{Shown: formula.Vars, Without: switches[int(seed)%len(switches)]})
		got, _ := list(jobs, func(j *Job) sat.Answer {
			answer, _ := j.Search(t.Context(), 5000, seed%5 < 2)
			return answer
		})
		require.ElementsMatch(t, want, got, "seed %d", seed)
		assert.InDelta(t, 1, tree.Done(), 1e-9)
		counts[len(want)] = true
		thieves += oneIf(len(jobs) > 1 && jobs[1].look.work > 0)
	}
	assert.True(t, counts[0] && counts[1] && counts[2], "none, unique and multiple were all met")
	assert.Greater(t, thieves, 10)
}

func TestAStoppedSearchLosesNoCube(t *testing.T) {
	formula, want := cover{5, 9, 190, 3}.draw(1)
	got, _ := list(jobsOf(NewTree(2), formula, Options{Shown: formula.Vars}), func(j *Job) sat.Answer {
		answer, _ := j.Search(&endingContext{t.Context(), 1}, 1<<30, false)
		return answer
	})
	assert.ElementsMatch(t, want, got)
}

// endingContext ends after a number of looks at it.
type endingContext struct {
	context.Context
	looks int
}

func (c *endingContext) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func membersOf(formula *sat.Formula, jobs int, options Options) (*Team, []*Member) {
	team, members := NewTeam(formula, jobs, options), make([]*Member, jobs)
	for i := range members {
		members[i] = team.NewMember(i, uint64(i))
	}
	return team, members
}

func TestTeamsFindEveryModel(t *testing.T) {
	// The second has enough variables for dives.
	for seed, c := range []cover{{5, 9, 190, 2}, {12, 5, 1400, 2}, {5, 9, 190, 0}, {5, 9, 230, 1}} {
		formula, want := c.draw(uint64(seed))
		for _, without := range []cdcl.Heuristics{0, cdcl.Lookahead} {
			team, members := membersOf(formula, 3, Options{Shown: formula.Vars, Without: without})
			got, _ := list(members, func(m *Member) sat.Answer { return m.Turn(t.Context(), int64(3*c.vars)) })
			require.ElementsMatch(t, want, got, "%v", c)
			if c.planted > 0 {
				assert.Positive(t, team.Done(), "cubes were refuted in %v", c)
			}
		}
	}
}

// withCells adds groups that make lookahead able to search a formula: each variable
// gets a partner that is its opposite.
func withCells(formula *sat.Formula) *sat.Formula {
	covered := formula.Clone()
	for v := range sat.Var(formula.Vars) {
		covered.Groups = append(covered.Groups, sat.Group{Lits: []sat.Lit{v.Lit(), covered.NewVar().Lit()}, Min: 1, Max: 1})
	}
	return covered
}

func TestLookaheadKeepsEveryKindOfGroupAndClause(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := oracle.Formula().Filter(func(f *sat.Formula) bool { return f.Vars <= 6 }).Draw(t, "formula")
		formula, seek := withCells(small), rapid.Bool().Draw(t, "seek")
		got, _ := list(jobsOf(NewTree(1), formula, Options{Shown: formula.Vars}), func(j *Job) sat.Answer {
			answer, _ := j.Search(context.Background(), 1000, seek)
			assert.True(t, answer.Status != sat.Satisfiable || formula.SatisfiedBy(answer.Model))
			return answer
		})
		require.Len(t, got, len(oracle.Models(small)))
	})
}

func TestLookaheadAloneTakesNoConstraintsOrHelpers(t *testing.T) {
	formula := oracle.ExactlyOne(3)
	assert.True(t, Suits(formula, 3))
	assert.False(t, Suits(formula, 2))
	constrained := formula.Clone()
	constrained.Require(sat.Group{Lits: []sat.Lit{0, 2}, Min: 2, Max: 2}, 4)
	assert.False(t, Suits(constrained, 3))
	formula.NewVar()
	assert.False(t, Suits(formula, 4))
}

func TestClauseLearningRefutesAFormulaOfManyClauses(t *testing.T) {
	formula := oracle.ExactlyOne(8)
	formula.Clauses = [][]sat.Lit{{1}, {3}, {5}, {7, 9}}
	assert.True(t, LooksAhead(formula, Options{Shown: 8}))
	formula.Clauses = append(formula.Clauses, []sat.Lit{7, 11}, []sat.Lit{9, 11})
	assert.False(t, LooksAhead(formula, Options{Shown: 8}))
}

func TestCutPutsEachModelInOneCube(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := oracle.Formula().Filter(func(f *sat.Formula) bool { return f.Vars <= 5 }).Draw(t, "formula")
		formula := withCells(small)
		shown, count := rapid.IntRange(0, formula.Vars).Draw(t, "shown"), rapid.IntRange(1, 12).Draw(t, "count")
		cutter := Cut
		if rapid.Bool().Draw(t, "evenly") {
			cutter = CutEvenly
		}
		cubes, err := cutter(context.Background(), formula, shown, count)
		require.NoError(t, err)
		require.LessOrEqual(t, len(cubes), count)
		var models []sat.Model
		for _, c := range cubes {
			require.False(t, slices.ContainsFunc(c.Assume, func(lit sat.Lit) bool { return int(lit.Var()) >= shown }))
			models = append(models, oracle.Models(formula, c.Assume...)...)
		}
		require.ElementsMatch(t, oracle.Models(formula), models)
	})
}

func TestJobsWriteOneProof(t *testing.T) {
	for seed, without := range []cdcl.Heuristics{0, 0, cdcl.Lookahead} {
		formula, _ := cover{5, 7, 110, 1}.draw(uint64(seed))
		var (
			mutex sync.Mutex
			proof []byte
		)
		options := Options{Shown: formula.Vars, Without: without, Proof: func(clause []sat.Lit, deleted bool) {
			mutex.Lock()
			defer mutex.Unlock()
			if deleted {
				proof = append(proof, "d "...)
			}
			proof = sat.AppendClause(proof, clause)
		}}
		team, members := membersOf(formula, 2, options)
		_, excluded := list(members, func(m *Member) sat.Answer { return m.Turn(t.Context(), 100) })
		assert.Positive(t, team.Done())

		formula.Clauses = excluded
		var clauses []byte
		vars, err := sat.Lower(t.Context(), formula, sat.Pairwise, false, func(clause []sat.Lit) { clauses = sat.AppendClause(clauses, clause) })
		require.NoError(t, err)
		cnf := fmt.Sprintf("p cnf %d %d\n%s", vars, strings.Count(string(clauses), "\n"), clauses)
		require.NoError(t, oracle.CheckProof(cnf, string(proof)))
	}
}

func TestVectorsGiveWhatThePortableKernelsDo(t *testing.T) {
	formula, _ := cover{8, 8, 560, 1}.draw(1)
	vector, _ := newLookahead(formula, formula.Vars, 0)
	plain, _ := newLookahead(formula, formula.Vars, cdcl.Vectors)
	for consistent := true; consistent; {
		want, _ := plain.examine(t.Context(), nil)
		var got []sat.Lit
		got, consistent = vector.examine(t.Context(), nil)
		require.Equal(t, want, got)
		require.True(t, slices.Equal(plain.possible, vector.possible))
		if consistent {
			c := plain.choose()
			require.Equal(t, c, vector.choose())
			require.Equal(t, plain.sizes, vector.sizes)
			consistent = c.lit != noLit && plain.units.Assume(c.lit) && vector.units.Assume(c.lit)
		}
	}
}

func BenchmarkLookahead(b *testing.B) {
	formula, _ := cover{5, 11, 300, 0}.draw(1)
	for _, name := range []string{"", "inheritance", "chains", "symmetry", "vectors"} {
		without, err := cdcl.ParseHeuristics(strings.Fields(name))
		require.NoError(b, err)
		b.Run("without="+name, func(b *testing.B) {
			for b.Loop() {
				NewTree(1).NewJob(0, formula, Options{Shown: formula.Vars, Without: without}).Search(b.Context(), 1<<40, false)
			}
		})
	}
}
