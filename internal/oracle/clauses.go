package oracle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/sat"
)

// Propagate returns the literals that unit propagation makes true, and whether
// it ends in a conflict. It is as plain as can be, and slow.
func Propagate(clauses [][]sat.Lit, assume ...sat.Lit) (held map[sat.Lit]bool, conflict bool) {
	size := sat.Lit(0)
	for _, clause := range append(slices.Clip(clauses), assume) {
		for _, lit := range clause {
			size = max(size, lit+2)
		}
	}
	held, refuted := map[sat.Lit]bool{}, make([]bool, size)
	set := func(lit sat.Lit) {
		conflict = conflict || refuted[lit]
		held[lit], refuted[lit.Not()] = true, true
	}
	for _, lit := range assume {
		set(lit)
	}
	for known := -1; known < len(held) && !conflict; {
		known = len(held)
		for _, clause := range clauses {
			open, last := 0, sat.Lit(0)
			for _, lit := range clause {
				if !refuted[lit] {
					open, last = open+1, lit
				}
			}
			if open == 0 {
				return held, true
			}
			if open == 1 && !refuted[last.Not()] {
				set(last)
			}
		}
	}
	return held, conflict
}

// Projected returns the values of the first vars variables that extend to a
// model of a formula of clauses.
func Projected(f *sat.Formula, vars int) []sat.Model {
	var models []sat.Model
	// search decides one variable after another, and reports whether it found a model.
	var search func(decided []sat.Lit) bool
	search = func(decided []sat.Lit) bool {
		held, conflict := Propagate(f.Clauses, decided...)
		if conflict {
			return false
		}
		for v := range sat.Var(f.Vars) {
			if lit := v.Lit(); !held[lit] && !held[lit.Not()] {
				found := search(append(slices.Clip(decided), lit.Not()))
				return found && int(v) >= vars || search(append(slices.Clip(decided), lit)) || found
			}
		}
		model := make(sat.Model, vars)
		for v := range model {
			model[v] = held[sat.Var(v).Lit()]
		}
		models = append(models, model)
		return true
	}
	search(nil)
	return models
}

// ParseCNF reads DIMACS as strictly as the strictest solver does: the header's
// counts are exact, and no clause is empty or has a variable twice.
func ParseCNF(text string) (*sat.Formula, error) {
	f, promised := &sat.Formula{}, -1
	for line := range strings.Lines(text) {
		if promised < 0 {
			if _, err := fmt.Sscanf(line, "p cnf %d %d\n", &f.Vars, &promised); err != nil && !strings.HasPrefix(line, "c ") {
				return nil, fmt.Errorf("%q stands before the header", line)
			}
			continue
		}
		clause, err := parseClause(line)
		if err != nil {
			return nil, err
		}
		seen := map[sat.Var]bool{}
		for _, lit := range clause {
			seen[lit.Var()] = int(lit.Var()) < f.Vars
		}
		if len(clause) == 0 || len(seen) < len(clause) || slices.ContainsFunc(clause, func(l sat.Lit) bool { return !seen[l.Var()] }) {
			return nil, fmt.Errorf("%q is not a proper clause", line)
		}
		f.Clauses = append(f.Clauses, clause)
	}
	if len(f.Clauses) != promised || f.Vars == 0 {
		return nil, fmt.Errorf("the header has %d variables and %d clauses, and %d clauses follow", f.Vars, promised, len(f.Clauses))
	}
	return f, nil
}

func parseClause(line string) ([]sat.Lit, error) {
	words := strings.Fields(line)
	if len(words) == 0 || words[len(words)-1] != "0" {
		return nil, fmt.Errorf("%q does not end in 0", line)
	}
	clause := make([]sat.Lit, len(words)-1)
	for i := range clause {
		number, err := strconv.Atoi(words[i])
		if err != nil || number == 0 {
			return nil, fmt.Errorf("%q is not a clause", line)
		}
		clause[i] = sat.FromDimacs(number)
	}
	return clause, nil
}

// CheckProof returns nil if a DRAT proof refutes a DIMACS formula, with every
// step following by unit propagation.
func CheckProof(cnf, proof string) error {
	f, err := ParseCNF(cnf)
	if err != nil {
		return err
	}
	for line := range strings.Lines(proof) {
		text, deletion := strings.CutPrefix(line, "d ")
		clause, err := parseClause(text)
		if err != nil {
			return err
		}
		if deletion {
			slices.Sort(clause)
			if i := slices.IndexFunc(f.Clauses, func(c []sat.Lit) bool { return slices.Equal(slices.Sorted(slices.Values(c)), clause) }); i >= 0 {
				f.Clauses = slices.Delete(f.Clauses, i, i+1)
			}
			continue
		}
		denial := make([]sat.Lit, len(clause))
		for i, lit := range clause {
			denial[i] = lit.Not()
		}
		if _, conflict := Propagate(f.Clauses, denial...); !conflict {
			return fmt.Errorf("%q does not follow", line)
		}
		if len(clause) == 0 {
			return nil
		}
		f.Clauses = append(f.Clauses, clause)
	}
	return errors.New("the proof does not reach the empty clause")
}
