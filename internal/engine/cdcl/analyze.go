package cdcl

import "github.com/gridsat/gridsat/sat"

// mark is what the analysis of the current conflict knows of a variable.
type mark uint8

const (
	unseen mark = iota
	// implied: the variable's value follows from the learnt clause being false.
	implied
	// independent: it was shown not to.
	independent
)

type analysis struct {
	marks  []mark
	marked []sat.Var
	learnt []sat.Lit
	// uses counts, for each true literal, the learnt literals that it cleared.
	uses []int32
	// levelSeen holds the stamp of the last clause to have a literal at each level.
	levelSeen []int64
	stamp     int64
	pair      [2]sat.Lit
	single    [1]sat.Lit
}

// antecedents returns the false literals that forced a variable, and perhaps
// the variable's own. The result is valid until the next call.
func (s *Solver) antecedents(why reason) []sat.Lit {
	switch why.tag() {
	case byLit:
		s.analysis.single[0] = why.lit()
		return s.analysis.single[:]
	case byGroup:
		return s.groups.membersOf(why.group())
	case byClause:
		return s.clauses.lits(why.clause())
	case byPropagator:
		return s.propagators.Reason(why.lit())
	}
	return nil
}

func (s *Solver) mark(v sat.Var, m mark) {
	s.analysis.marks[v] = m
	s.analysis.marked = append(s.analysis.marked, v)
}

func (s *Solver) clearMarks() {
	for _, v := range s.analysis.marked {
		s.analysis.marks[v] = unseen
	}
	s.analysis.marked = s.analysis.marked[:0]
}

// learn analyses a conflict above the root, jumps back, and asserts the clause.
func (s *Solver) learn(conflict []sat.Lit) {
	a := &s.analysis
	s.analyze(conflict)
	s.countLevels(a.learnt)
	s.minimize()
	s.preferCauses()
	s.clearMarks()
	glue := s.countLevels(a.learnt)
	s.prove(a.learnt, false)
	s.export(a.learnt, glue)
	if len(a.learnt) == 1 {
		s.backtrack(0)
		s.assign(a.learnt[0], noReason)
		return
	}
	latest := 1
	for i := 2; i < len(a.learnt); i++ {
		if s.origins[a.learnt[i].Var()].level > s.origins[a.learnt[latest].Var()].level {
			latest = i
		}
	}
	a.learnt[1], a.learnt[latest] = a.learnt[latest], a.learnt[1]
	s.backtrack(int(s.origins[a.learnt[1].Var()].level))
	s.assign(a.learnt[0], s.attach(a.learnt, glue))
}

// analyze resolves the conflict up to the first unique implication point, whose
// literal it leaves first in s.analysis.learnt.
func (s *Solver) analyze(conflict []sat.Lit) {
	a := &s.analysis
	a.learnt = append(a.learnt[:0], noLit)
	level, pending, next := int32(s.level()), 0, len(s.trail)-1
	for lits := conflict; ; next-- {
		for _, lit := range lits {
			v := lit.Var()
			if a.marks[v] != unseen || s.origins[v].level == 0 {
				continue
			}
			s.mark(v, implied)
			s.order.bump(v)
			if s.origins[v].level == level {
				pending++
			} else {
				a.learnt = append(a.learnt, lit)
			}
		}
		for a.marks[s.trail[next].Var()] == unseen {
			next--
		}
		pending--
		if pending == 0 {
			a.learnt[0] = s.trail[next].Not()
			return
		}
		why := s.origins[s.trail[next].Var()].reason
		if why.tag() == byClause {
			s.touch(why.clause())
		}
		lits = s.antecedents(why)
	}
}

// countLevels returns a clause's glue, and stamps its levels.
func (s *Solver) countLevels(lits []sat.Lit) int {
	a := &s.analysis
	for len(a.levelSeen) <= s.level() {
		a.levelSeen = append(a.levelSeen, 0)
	}
	a.stamp++
	glue := 0
	for _, lit := range lits {
		if level := s.origins[lit.Var()].level; a.levelSeen[level] != a.stamp {
			a.levelSeen[level] = a.stamp
			glue++
		}
	}
	return glue
}

// minimize drops the learnt literals that the others imply. The clause's levels
// must be stamped.
func (s *Solver) minimize() {
	kept := s.analysis.learnt[:1]
	for _, lit := range s.analysis.learnt[1:] {
		if !s.forcedByMarked(lit.Var(), 0) {
			kept = append(kept, lit)
		}
	}
	s.analysis.learnt = kept
}

// maxMinimizeDepth bounds the recursion. Deeper chains rarely end well.
const maxMinimizeDepth = 100

func (s *Solver) forcedByMarked(v sat.Var, depth int) bool {
	why := s.origins[v].reason
	if why == noReason || depth > maxMinimizeDepth {
		return false
	}
	for _, lit := range s.antecedents(why) {
		cause := lit.Var()
		level := s.origins[cause].level
		if cause == v || s.analysis.marks[cause] == implied || level == 0 {
			continue
		}
		if s.analysis.marks[cause] == independent || s.analysis.levelSeen[level] != s.analysis.stamp {
			return false
		}
		if !s.forcedByMarked(cause, depth+1) {
			s.mark(cause, independent)
			return false
		}
		s.mark(cause, implied)
	}
	return true
}

// preferCauses replaces two or more literals that one true candidate cleared by
// that candidate. The clause gets weaker, but so much shorter that it pays.
func (s *Solver) preferCauses() {
	a := &s.analysis
	for _, lit := range a.learnt[1:] {
		if why := s.origins[lit.Var()].reason; why.tag() == byLit {
			a.uses[why.lit().Var()]++
		}
	}
	const replaced = -1
	kept, first := a.learnt[:1], len(a.marked)
	for _, lit := range a.learnt[1:] {
		why := s.origins[lit.Var()].reason
		if why.tag() != byLit {
			kept = append(kept, lit)
			continue
		}
		cause := why.lit().Var()
		a.marked = append(a.marked, cause)
		if uses := a.uses[cause]; uses >= 2 {
			a.uses[cause] = replaced
			kept = append(kept, why.lit())
		} else if uses != replaced {
			kept = append(kept, lit)
		}
	}
	for _, cause := range a.marked[first:] {
		a.uses[cause] = 0
	}
	a.learnt = kept
}

// core returns the assumptions that make the assumed literal false, and it.
func (s *Solver) core(assumed sat.Lit) []sat.Lit {
	core := []sat.Lit{assumed}
	s.mark(assumed.Var(), implied)
	for i := len(s.trail) - 1; i >= 0 && s.origins[s.trail[i].Var()].level > 0; i-- {
		lit := s.trail[i]
		if s.analysis.marks[lit.Var()] == unseen {
			continue
		}
		why := s.origins[lit.Var()].reason
		if why == noReason {
			core = append(core, lit)
		}
		for _, cause := range s.antecedents(why) {
			s.mark(cause.Var(), implied)
		}
	}
	s.clearMarks()
	return core
}
