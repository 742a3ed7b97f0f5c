package solve

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

// cdclTurn is the conflicts in a turn: some tens of milliseconds.
const cdclTurn = 2000

func openCDCL(t *task) sat.Engine { return cdcl.New(t.formula, cdcl.Options{Seed: t.options.Seed}) }

func enumerateCDCL(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	lanes := make([]lane, t.jobs())
	if t.limit == 0 || t.limit > 2 {
		lanes = lanes[:1] // searches that race would each find the same solutions
	}
	var exchange *cdcl.Exchange
	if len(lanes) > 1 {
		exchange = &cdcl.Exchange{}
	}
	for i := range lanes {
		solver := cdcl.New(t.formula, cdcl.Options{Seed: t.options.Seed + uint64(i), Exchange: exchange})
		lanes[i] = lane{{cdclName, &clauseSearch{task: t, engine: solver, conflicts: cdclTurn}}}
	}
	return t.race(ctx, lanes...)
}
