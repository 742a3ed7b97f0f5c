package propagate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// walk is a search with no learning, which checks all that its propagators say.
type walk struct {
	t       *rapid.T
	set     *Set
	formula *sat.Formula
	models  []sat.Model
	order   []sat.Lit
	trail   []sat.Lit
	// implied has the places on the trail that the set filled.
	implied  []int
	accepted []sat.Model
}

// requireImplied checks that every model meets a clause, and that all its literals
// but one are false on the start of the trail.
func (w *walk) requireImplied(clause []sat.Lit, but sat.Lit, before int) {
	for _, lit := range clause {
		if lit != but && !slices.Contains(w.trail[:before], lit.Not()) {
			w.t.Fatalf("%d of the clause %v is not false on %v", lit, clause, w.trail[:before])
		}
	}
	for _, model := range w.models {
		if !model.Holds(but) && !slices.ContainsFunc(clause, model.Holds) {
			w.t.Fatalf("the clause %v for %d rules out the model %v", clause, but, model)
		}
	}
}

func (w *walk) isOpen(lit sat.Lit) bool {
	return !slices.Contains(w.trail, lit) && !slices.Contains(w.trail, lit.Not())
}

// settleGroups does what a solver does for the options of each number.
func (w *walk) settleGroups() (consistent bool) {
	for _, group := range w.formula.Groups {
		if !group.ExactlyOne() {
			continue
		}
		held := slices.DeleteFunc(slices.Clone(group.Lits), func(lit sat.Lit) bool { return !slices.Contains(w.trail, lit) })
		open := slices.DeleteFunc(slices.Clone(group.Lits), func(lit sat.Lit) bool { return !w.isOpen(lit) })
		switch {
		case len(held) > 1 || len(held)+len(open) == 0:
			return false
		case len(held) == 1 && len(open) > 0:
			w.trail = append(w.trail, sat.Negated(open)...)
			return w.settleGroups()
		case len(open) == 1:
			w.trail = append(w.trail, open...)
			return w.settleGroups()
		}
	}
	return true
}

func (w *walk) propagate() (consistent bool) {
	for w.settleGroups() {
		implied, conflict, broken := w.set.Propagate(w.trail)
		if broken {
			w.requireImplied(conflict, sat.False, len(w.trail))
		}
		if len(implied) == 0 {
			return !broken
		}
		for _, lit := range implied {
			if w.isOpen(lit) {
				w.implied = append(w.implied, len(w.trail))
				w.trail = append(w.trail, lit)
			}
		}
	}
	return false
}

func (w *walk) search() {
	consistent := w.propagate()
	for _, at := range w.implied {
		w.requireImplied(w.set.Reason(w.trail[at]), w.trail[at], at)
	}
	if !consistent {
		return
	}
	next := slices.IndexFunc(w.order, w.isOpen)
	if next < 0 {
		model := make(sat.Model, w.formula.Vars)
		for _, lit := range w.trail {
			model[lit.Var()] = !lit.Negative()
		}
		w.accepted = append(w.accepted, model)
		return
	}
	keep, implied := len(w.trail), len(w.implied)
	for _, lit := range []sat.Lit{w.order[next], w.order[next].Not()} {
		w.trail = append(w.trail, lit)
		w.search()
		w.set.Undo(w.trail, keep)
		w.trail, w.implied = w.trail[:keep], w.implied[:implied]
	}
}

func TestPropagatorsAcceptTheModelsAndGiveTrueReasons(t *testing.T) {
	for _, kind := range []string{"group", "sum", "connected"} {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			formula := oracle.Constrained(kind).Draw(t, "formula")
			w := &walk{t: t, set: newSet(formula.Vars), formula: formula, models: oracle.Models(formula)}
			for _, group := range formula.Groups {
				if !group.ExactlyOne() {
					w.set.add(sat.Constraint{Primitive: group})
				}
			}
			for _, c := range formula.Constraints {
				require.True(t, w.set.add(c))
			}
			w.order = rapid.Permutation(oracle.Literals(make(sat.Model, formula.Vars))).Draw(t, "order")
			w.search()
			require.Len(t, w.accepted, len(w.models))
			for _, model := range w.accepted {
				require.True(t, formula.SatisfiedBy(model))
			}
		}))
	}
}
