package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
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
		t.needs = canRefute
		plain := encode.ReduceForProof(puzzle)
		direct, err := t.provesDirectly(ctx, e, plain)
		if err != nil {
			return err
		}
		if !direct {
			// The verdict comes first, from the full presolve and every engine: most
			// puzzles that have no proof are then spared the slower search.
			exhausted, err := t.enumerate(ctx, e)
			if t.satisfied {
				t.result.Status = grid.Multiple
			}
			if err != nil || !exhausted {
				return err
			}
		}
		before := t.result
		if err := t.prove(ctx, e, plain, proof); err != nil {
			return err
		}
		if !direct && t.result.Count > before.Count {
			return fmt.Errorf("%s missed a solution that %s found", before.Engine, e.prove.name)
		}
		return nil
	})
}

// On more than directCandidates, presolve and annealing often settle what clause learning alone cannot.
const directCandidates = 4096

// provesDirectly reports whether one search should find both the verdict and its proof.
// That is so where the search is long, and presolve would not shorten it much.
func (t *task) provesDirectly(ctx context.Context, e *engine, plain *encode.Reduced) (bool, error) {
	if e.prove.name != cdclName || !plain.HousesOnly() || plain.Open() <= everydayCandidates || plain.Open() > directCandidates {
		return false, nil
	}
	err := t.presolve(ctx, e)
	return t.result.Stats.Candidates > everydayCandidates, err
}

// prover does as [task.enumerate] on an encoded task. If it runs out of solutions, it
// has written a proof of that.
type prover struct {
	name      string
	enumerate func(ctx context.Context, t *task, proof io.Writer) (exhausted bool, err error)
}

var (
	gophersatProver = prover{gophersatName, proveWithGophersat}
	cdclProver      = prover{cdclName, proveWithCDCL}
)

func (t *task) prove(ctx context.Context, e *engine, plain *encode.Reduced, proof io.Writer) error {
	t.reduced, t.formula = plain, nil
	if err := t.encode(ctx); err != nil {
		return err
	}
	// A proof is no use if its formula is too large to be written.
	if _, err := sat.NewFile(ctx, t.formula, sat.FileOptions{Format: sat.CNF, Encoding: sat.Pairwise}); err != nil {
		return fmt.Errorf("no proof can be written, as proofs use the pairwise encoding: %w", err)
	}
	buffer := bufio.NewWriterSize(proof, proofBuffer)
	exhausted, err := e.prove.enumerate(ctx, t, buffer)
	if err = errors.Join(err, buffer.Flush()); err != nil {
		return err
	}
	t.result.Status = t.verdict(exhausted, grid.Multiple, grid.None, grid.Unique)
	t.result.Engine = e.prove.name
	return nil
}

// proofBuffer keeps jobs from waiting for each other's system calls.
const proofBuffer = 1 << 16

// proveWithGophersat only confirms a verdict that is known.
func proveWithGophersat(ctx context.Context, t *task, proof io.Writer) (exhausted bool, err error) {
	if t.result.Solution != nil {
		t.formula.Clauses = append(t.formula.Clauses, t.decoder.Exclude(t.result.Solution))
	}
	answer, err := gophersat.Prove(ctx, t.formula, proof)
	t.meter.conflicts.Add(answer.Conflicts)
	if answer.Status == sat.Satisfiable {
		return false, errors.New("gophersat found a solution that its first search missed")
	}
	return answer.Status == sat.Unsatisfiable, err
}

func proveWithCDCL(ctx context.Context, t *task, proof io.Writer) (exhausted bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	drat := &dratWriter{to: proof, failed: cancel}
	team := t.team(sat.LowerCounts(t.formula, sat.Pairwise), t.racers(), drat.write)
	exhausted, err = t.race(ctx, lanesOf(team)...)
	return exhausted, errors.Join(err, drat.close())
}

// dratWriter takes the clauses of a proof from several jobs.
type dratWriter struct {
	to     io.Writer
	failed func()

	mutex sync.Mutex
	// closed is set by the empty clause, by an error, and at the end of the search.
	closed bool
	err    error
}

// dratLines has buffers, so that a job can format its line before it takes the lock.
var dratLines = sync.Pool{New: func() any { return new([]byte) }}

func (d *dratWriter) write(clause []sat.Lit, deleted bool) {
	line := dratLines.Get().(*[]byte)
	defer dratLines.Put(line)
	*line = (*line)[:0]
	if deleted {
		*line = append(*line, "d "...)
	}
	*line = sat.AppendClause(*line, clause)

	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return
	}
	if _, d.err = d.to.Write(*line); d.err != nil {
		d.failed()
	}
	d.closed = len(clause) == 0 || d.err != nil
}

// close shuts out a solver that is still being built.
func (d *dratWriter) close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.closed = true
	return d.err
}
