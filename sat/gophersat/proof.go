package gophersat

import (
	"context"
	"io"

	"github.com/crillab/gophersat/solver"

	"github.com/gridsat/gridsat/sat"
)

// Prove solves the formula, and writes what it learns as DRAT. If
// the answer is Unsatisfiable, that refutes the formula's [sat.Pairwise] clauses.
// The answer has no model.
func Prove(ctx context.Context, formula *sat.Formula, proof io.Writer) (sat.Answer, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var broken error
	write := func(line string) {
		if broken == nil {
			if _, broken = io.WriteString(proof, line+"\n"); broken != nil {
				cancel()
			}
		}
	}
	// gophersat leaves the empty clause out if it refutes the formula while
	// loading it, so we always write our own.
	const emptyClause = "0"
	learn := func(line string) {
		if line != emptyClause {
			write(line)
		}
	}
	var status solver.Status
	run, err := runAlone(ctx, 0, learn, func(learnt chan string) error {
		problem, err := newProblem(ctx, formula, sat.Pairwise)
		if err == nil {
			s := solver.New(problem)
			s.Certified, s.CertChan = true, learnt
			status = s.Solve()
		}
		return err
	})
	answer := sat.Answer{Conflicts: run.conflicts}
	switch {
	case err != nil:
		return answer, err
	case run.finished && status == solver.Sat:
		answer.Status = sat.Satisfiable
	case run.finished && status == solver.Unsat:
		answer.Status = sat.Unsatisfiable
		write(emptyClause)
	}
	return answer, broken
}
