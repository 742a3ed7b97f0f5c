package cube

import (
	"context"
	"fmt"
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

func cover(families, groups, vars, planted int) oracle.Cover {
	return oracle.Cover{Families: families, Groups: groups, Vars: vars, Planted: planted}
}

// excluding returns a model's true variables, and the clause that forbids it.
func excluding(model sat.Model) (chosen []sat.Var, clause []sat.Lit) {
	for v, holds := range model {
		if holds {
			chosen = append(chosen, sat.Var(v))
			clause = append(clause, sat.Var(v).Lit().Not())
		}
	}
	return chosen, clause
}

// list has members take turns at the same time, until they have found every model.
func list(members []*Member, turn func(*Member) sat.Answer) (models [][]sat.Var, excluded [][]sat.Lit) {
	for {
		answers := make([]sat.Answer, len(members))
		var running sync.WaitGroup
		for i, m := range members {
			running.Go(func() { answers[i] = turn(m) })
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
		chosen, clause := excluding(answers[winner].Model)
		models, excluded = append(models, chosen), append(excluded, clause)
		for _, m := range members {
			m.Add(clause)
		}
	}
}

func membersOf(formula *sat.Formula, jobs int, options Options) (*Team, []*Member) {
	team, members := NewTeam(formula, jobs, options), make([]*Member, jobs)
	for i := range members {
		members[i] = team.NewMember(i, uint64(i))
	}
	return team, members
}

// lookingAhead returns members that look ahead, however many clauses the formula has.
func lookingAhead(formula *sat.Formula, jobs int, without cdcl.Heuristics) (*Team, []*Member) {
	team, members := membersOf(formula, jobs, Options{Shown: formula.Vars, Without: without})
	team.byLookahead = true
	return team, members
}

// No other engine runs here, so none can find the model of a cube that was dropped.
func TestLookaheadFindsEveryModel(t *testing.T) {
	switches := []cdcl.Heuristics{0, cdcl.Promise, cdcl.Promise, cdcl.Vectors, cdcl.Inheritance}
	counts, thieves := map[int]bool{}, 0
	for seed := range uint64(28) {
		shape := cover(5, 9, 190, int(seed%4))
		if seed >= 20 && !testing.Short() {
			shape = cover(9, 7, 800, int(seed%4)) // with several strips of candidates
		}
		formula, want := shape.Draw(seed)
		require.True(t, LooksAhead(formula, Options{Shown: formula.Vars}))
		team, members := lookingAhead(formula, 1+int(seed%3), switches[int(seed)%len(switches)])
		got, _ := list(members, func(m *Member) sat.Answer {
			answer, _ := m.workOnCubes(t.Context(), 2000)
			return answer
		})
		require.ElementsMatch(t, want, got, "seed %d", seed)
		assert.InDelta(t, 1, team.Done(), 1e-9)
		counts[len(want)] = true
		if len(members) > 1 && members[1].searcher.prober.Work > 0 {
			thieves++
		}
	}
	assert.True(t, counts[0] && counts[1] && counts[2], "none, unique and multiple were all met")
	assert.Greater(t, thieves, 10)
}

func TestAStoppedSearchLosesNoCube(t *testing.T) {
	formula, want := cover(5, 9, 190, 3).Draw(1)
	_, members := lookingAhead(formula, 2, cdcl.Promise)
	got, _ := list(members, func(m *Member) sat.Answer {
		answer, _ := m.workOnCubes(&endingContext{t.Context(), 1}, 1<<30)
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

func TestTeamsFindEveryModel(t *testing.T) {
	// The second has enough variables for dives.
	for seed, c := range []oracle.Cover{cover(5, 9, 190, 2), cover(12, 5, 1400, 2), cover(5, 9, 190, 0), cover(5, 9, 230, 1)} {
		formula, want := c.Draw(uint64(seed))
		for _, without := range []cdcl.Heuristics{0, cdcl.Lookahead} {
			if testing.Short() && c.Vars > 1000 && without != 0 {
				continue // trials on groups this large take minutes under the race detector
			}
			team, members := membersOf(formula, 3, Options{Shown: formula.Vars, Without: without})
			got, _ := list(members, func(m *Member) sat.Answer { return m.Turn(t.Context(), int64(3*c.Vars)) })
			require.ElementsMatch(t, want, got, "%v", c)
			if c.Planted > 0 {
				assert.Positive(t, team.Done(), "cubes were refuted in %v", c)
			}
		}
	}
}

// withCells gives each variable an exactly-one group, with a partner that is its opposite.
func withCells(formula *sat.Formula) *sat.Formula {
	covered := formula.Clone()
	for v := range sat.Var(formula.Vars) {
		covered.Groups = append(covered.Groups, sat.Group{Lits: []sat.Lit{v.Lit(), covered.NewVar().Lit()}, Min: 1, Max: 1})
	}
	return covered
}

// asCover keeps a formula's clauses, and makes its groups ones that lookahead takes.
func asCover(small *sat.Formula) *sat.Formula {
	formula := withCells(small)
	for i, group := range formula.Groups {
		lits := make([]sat.Lit, len(group.Lits))
		for j, lit := range group.Lits {
			lits[j] = lit.Var().Lit()
		}
		formula.Groups[i] = sat.Group{Lits: lits, Min: min(group.Min, 1), Max: 1}
	}
	return formula
}

func smallFormula() *rapid.Generator[*sat.Formula] {
	return oracle.Formula().Filter(func(f *sat.Formula) bool { return f.Vars <= 5 })
}

func TestLookaheadKeepsEveryGroupAndClause(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := asCover(smallFormula().Draw(t, "formula"))
		_, members := lookingAhead(formula, 1, rapid.SampledFrom([]cdcl.Heuristics{0, cdcl.Promise}).Draw(t, "without"))
		got, _ := list(members, func(m *Member) sat.Answer {
			answer, _ := m.workOnCubes(context.Background(), 1000)
			assert.True(t, answer.Status != sat.Satisfiable || formula.SatisfiedBy(answer.Model))
			return answer
		})
		require.Len(t, got, len(oracle.Models(formula)))
	})
}

func TestLookaheadTakesOnlyExactCovers(t *testing.T) {
	changes := map[string]func(*sat.Formula, *Options){
		"a helper":        func(_ *sat.Formula, o *Options) { o.Shown-- },
		"a proof":         func(_ *sat.Formula, o *Options) { o.Proof = func([]sat.Lit, bool) {} },
		"a constraint":    func(f *sat.Formula, _ *Options) { f.Require(sat.Group{Lits: []sat.Lit{0, 2}, Min: 2, Max: 2}, 4) },
		"a free variable": func(f *sat.Formula, o *Options) { o.Shown = int(f.NewVar()) + 1 },
		"a count of two": func(f *sat.Formula, _ *Options) {
			f.Groups = append(f.Groups, sat.Group{Lits: []sat.Lit{0, 2, 4}, Max: 2})
		},
		"a negated member": func(f *sat.Formula, _ *Options) {
			f.Groups = append(f.Groups, sat.Group{Lits: []sat.Lit{0, 3}, Max: 1})
		},
		"many clauses": func(f *sat.Formula, _ *Options) { f.Clauses = append(f.Clauses, []sat.Lit{7, 11}) },
	}
	for name, change := range changes {
		formula, options := oracle.ExactlyOne(variablesPerClause), Options{Shown: variablesPerClause}
		formula.Clauses = [][]sat.Lit{{1}, {3}, {7, 9}}
		require.True(t, LooksAhead(formula, options))
		change(formula, &options)
		assert.False(t, LooksAhead(formula, options), name)
	}
}

func TestCutPutsEachModelInOneCube(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		formula := withCells(smallFormula().Draw(t, "formula"))
		shown, count := rapid.IntRange(0, formula.Vars).Draw(t, "shown"), rapid.IntRange(1, 12).Draw(t, "count")
		if rapid.Bool().Draw(t, "by lookahead") {
			formula = asCover(&sat.Formula{Vars: formula.Vars / 2, Groups: formula.Groups[:len(formula.Groups)-formula.Vars/2]})
			shown = formula.Vars
		}
		cubes, err := Cut(context.Background(), formula, count, Options{Shown: shown})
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

// proofOf collects the clauses that several jobs derive, up to the empty one.
type proofOf struct {
	formula *sat.Formula
	mutex   sync.Mutex
	text    []byte
	ended   bool
}

func (p *proofOf) options() Options {
	return Options{Shown: p.formula.Vars, Proof: func(clause []sat.Lit, deleted bool) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if p.ended {
			return
		}
		if deleted {
			p.text = append(p.text, "d "...)
		}
		p.text, p.ended = sat.AppendClause(p.text, clause), len(clause) == 0
	}}
}

func (p *proofOf) check(t *testing.T, excluded [][]sat.Lit) {
	p.formula.Clauses = excluded
	var clauses []byte
	vars, err := sat.Lower(t.Context(), p.formula, sat.Pairwise, false, func(clause []sat.Lit) { clauses = sat.AppendClause(clauses, clause) })
	require.NoError(t, err)
	cnf := fmt.Sprintf("p cnf %d %d\n%s", vars, strings.Count(string(clauses), "\n"), clauses)
	require.NoError(t, oracle.CheckProof(cnf, string(p.text)))
}

func TestJobsWriteOneProof(t *testing.T) {
	for seed := range uint64(3) {
		formula, _ := cover(5, 7, 110, 1).Draw(seed)
		proof := &proofOf{formula: formula}
		team, members := membersOf(formula, 2, proof.options())
		_, excluded := list(members, func(m *Member) sat.Answer { return m.Turn(t.Context(), 100) })
		assert.Positive(t, team.Done())
		proof.check(t, excluded)
	}
}

// No member sees enough of these cubes to refute the formula without the clauses that join them.
func TestAProofJoinsTheCubesOfAllJobs(t *testing.T) {
	for seed := range uint64(6) {
		formula, models := cover(5, 7, 100, 0).Draw(seed)
		if len(models) > 0 {
			continue
		}
		proof := &proofOf{formula: formula}
		team, members := membersOf(formula, 3, proof.options())
		cubes := []*node{team.tree.take(0)}
		for v := range sat.Var(5) {
			var halves []*node
			for _, cube := range cubes {
				holds, fails := cube.halves(newCut(v.Lit(), 0.5))
				halves = append(halves, holds, fails)
			}
			cubes = halves
		}
		for i, cube := range cubes {
			team.tree.put(i%len(members), cube)
		}
		for turn := 0; !proof.ended; turn++ {
			members[turn%len(members)].workOnCubes(t.Context(), 100)
		}
		proof.check(t, nil)
	}
}

func BenchmarkLookahead(b *testing.B) {
	formula, _ := cover(5, 11, 300, 0).Draw(1)
	for _, name := range []string{"", "inheritance", "vectors"} {
		without, err := cdcl.ParseHeuristics(strings.Fields(name))
		require.NoError(b, err)
		b.Run("without="+name, func(b *testing.B) {
			for b.Loop() {
				newSearcher(formula, without).search(b.Context(), NewTree(1), 0, 1<<40, false)
			}
		})
	}
}
