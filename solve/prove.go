package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// Prove is [Check], and backs the status Unique or None with a DRAT proof. With
// any other status, what it has written is of no use.
//
// The proof refutes the formula of [encode.ForProof], written in the
// [sat.Pairwise] encoding. For Unique, exclude the solution from it first.
func Prove(ctx context.Context, puzzle *grid.Puzzle, options Options, proof io.Writer) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canProve, limit: 2}
	return t.run(ctx, func(e *engine) error {
		// The verdict comes first, from the full presolve and all jobs: most
		// puzzles that have no proof are then spared the slower search.
		t.needs = canRefute
		exhausted, err := t.enumerate(ctx, e)
		if t.satisfied {
			t.result.Status = grid.Multiple
		}
		if err != nil || !exhausted {
			return err
		}
		return t.prove(ctx, e, proof)
	})
}

// prover writes a proof if the answer is Unsatisfiable.
type prover struct {
	name   string
	refute func(ctx context.Context, t *task, proof io.Writer) (sat.Status, error)
}

var (
	gophersatProver = prover{gophersatName, refuteWithGophersat}
	cdclProver      = prover{cdclName, refuteWithCDCL}
)

func (t *task) prove(ctx context.Context, e *engine, proof io.Writer) error {
	t.reduced, t.formula = encode.ReduceForProof(t.puzzle), nil
	if err := t.encode(ctx); err != nil {
		return err
	}
	verdict := grid.None
	if t.result.Solution != nil {
		verdict = grid.Unique
		t.formula.Clauses = append(t.formula.Clauses, t.decoder.Exclude(t.result.Solution))
	}
	// A proof is no use if its formula is too large to be written.
	if _, err := sat.NewFile(ctx, t.formula, sat.FileOptions{Format: sat.CNF, Encoding: sat.Pairwise}); err != nil {
		return fmt.Errorf("no proof can be written, as proofs use the pairwise encoding: %w", err)
	}
	buffer := bufio.NewWriter(proof)
	status, err := e.prove.refute(ctx, t, buffer)
	if err = errors.Join(err, buffer.Flush()); err != nil {
		return err
	}
	switch status {
	case sat.Satisfiable:
		return fmt.Errorf("%s said %s, and %s found another solution", t.result.Engine, verdict, e.prove.name)
	case sat.Unsatisfiable:
		t.result.Status, t.result.Engine = verdict, e.prove.name
	}
	return nil
}

func refuteWithGophersat(ctx context.Context, t *task, proof io.Writer) (sat.Status, error) {
	answer, err := gophersat.Prove(ctx, t.formula, proof)
	t.meter.conflicts.Add(answer.Conflicts)
	return answer.Status, err
}

func refuteWithCDCL(ctx context.Context, t *task, proof io.Writer) (sat.Status, error) {
	var (
		line   []byte
		broken error
	)
	solver := cdcl.New(sat.LowerCounts(t.formula, sat.Pairwise), cdcl.Options{Seed: t.options.Seed, Proof: func(clause []sat.Lit, deleted bool) {
		if line = line[:0]; deleted {
			line = append(line, "d "...)
		}
		line = sat.AppendClause(line, clause)
		if _, err := proof.Write(line); err != nil {
			broken = err
		}
	}})
	for ctx.Err() == nil && broken == nil {
		answer := solver.Resume(ctx, cdclTurn)
		t.meter.conflicts.Add(answer.Conflicts)
		if answer.Status != sat.Unknown {
			return answer.Status, broken
		}
	}
	return sat.Unknown, broken
}
