package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/genetic"
	"github.com/gridsat/gridsat/internal/engine/weighted"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/maxsat"
)

// ability is something that an engine can be asked for. It completes the
// sentence "this engine cannot".
type ability string

const (
	canFind     ability = "find a solution"
	canRefute   ability = "prove that there is no other solution"
	canCount    ability = "count solutions"
	canOptimise ability = "maximise profit"
	canAssume   ability = "answer repeated questions"
	canProve    ability = "write a proof"
)

// engine is a row of the table of engines. What it can do follows from the fields
// that are set.
type engine struct {
	name, alias string
	// enumerate does as [task.enumerate], on a presolved task that is not refuted.
	// For a [sat.Engine], [enumerateOn] makes it from open.
	enumerate func(context.Context, *task) (exhausted bool, err error)
	// complete says that enumerate finds every solution, and knows when it has.
	complete bool
	// handles, if set, says which puzzles enumerate can take.
	handles func(*encode.Reduced) bool
	// open returns a clause engine for a formula.
	open func(*sat.Formula, Options) sat.Engine
	// optimise works on the record until it is closed or the context ends.
	optimise func(context.Context, *optimisation) error
	prove    prover
}

func (e *engine) can(needs ability) bool {
	switch needs {
	case canFind:
		return e.enumerate != nil
	case canRefute, canCount:
		return e.can(canFind) && e.complete
	case canAssume:
		return e.can(canRefute) && e.open != nil
	case canProve:
		return e.can(canRefute) && e.prove.enumerate != nil
	}
	return needs == canOptimise && e.optimise != nil
}

const (
	autoName      = "auto"
	gophersatName = maxsat.Name
	cdclName      = "cdcl"
)

// engines is the table. The tests compare each row with brute force.
var engines = []*engine{
	{
		name: autoName, complete: true,
		enumerate: enumerateAuto, open: openCDCL, optimise: optimiseAuto, prove: cdclProver,
	},
	{
		name: gophersatName, alias: "maxsat", complete: true,
		enumerate: enumerateOn(gophersatName, openGophersat), open: openGophersat, optimise: optimiseGophersat, prove: gophersatProver,
	},
	{
		name: cdclName, complete: true,
		enumerate: enumerateCDCL, open: openCDCL, prove: cdclProver,
	},
	{
		name: backtrackName, complete: true,
		handles: backtrack.Handles, enumerate: enumerateBacktrack,
	},
	{
		name: masksName, complete: true,
		handles: (*encode.Reduced).HasOutline, enumerate: enumerateMasks,
	},
	{name: bound.Name, optimise: optimiseBound},
	{name: genetic.Name, optimise: optimiseGenetic},
	{name: weighted.Name, enumerate: enumerateAnneal, optimise: optimiseAnneal},
}

// Engines lists the names that [Options.Engine] takes.
func Engines() []string { return engineNames(func(*engine) bool { return true }) }

func engineNames(keep func(*engine) bool) []string {
	var names []string
	for _, e := range engines {
		if keep(e) {
			names = append(names, e.name)
		}
	}
	return names
}

func engineNamed(name string) (*engine, error) {
	name = cmp.Or(name, autoName)
	index := slices.IndexFunc(engines, func(e *engine) bool { return e.name == name || e.alias == name })
	if index < 0 {
		return nil, fmt.Errorf("there is no engine %q: use one of %s", name, strings.Join(Engines(), ", "))
	}
	return engines[index], nil
}

func (o *Options) engine() (*engine, error) {
	named := o.Engine != "" && o.Engine != autoName
	switch {
	case o.NewEngine != nil && (named || o.Solver != ""):
		return nil, errors.New("with NewEngine, neither Engine nor Solver may be set")
	case o.NewEngine != nil:
		return ownEngine, nil
	case o.Solver == "":
		return engineNamed(o.Engine)
	case named:
		return nil, fmt.Errorf("an outside solver is the engine: name it or %s, not both", o.Engine)
	}
	return outsideEngine(o.Solver)
}

func chooseEngine(options *Options, needs ability) (*engine, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	able := func(e *engine) bool { return e.can(needs) }
	e, err := options.engine()
	if err == nil && !able(e) {
		err = fmt.Errorf("the %s engine cannot %s: use one of %s", e.name, needs, strings.Join(engineNames(able), ", "))
	}
	return e, err
}
