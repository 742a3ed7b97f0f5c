package solve

import (
	"context"
	"fmt"

	"github.com/gridsat/gridsat/internal/engine/outside"
	"github.com/gridsat/gridsat/sat"
)

// ownEngine is the row that [Options.NewEngine] adds.
var ownEngine = &engine{
	name: ownName, complete: true,
	enumerate: enumerateOn(ownName, openOwn), open: openOwn,
}

const ownName = "own"

func openOwn(formula *sat.Formula, options Options) sat.Engine {
	return own{options.NewEngine(formula)}
}

// own treats the caller's engine as an outside solver, when it gives up unasked.
type own struct{ sat.Engine }

func (e own) Solve(ctx context.Context, query sat.Query) (sat.Answer, error) {
	answer, err := e.Engine.Solve(ctx, query)
	if answer.Status == sat.Unknown && err == nil && query.Conflicts == 0 && ctx.Err() == nil {
		err = fmt.Errorf("the %s engine %w", ownName, outside.ErrGaveUp)
	}
	return answer, err
}
