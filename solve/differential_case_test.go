package solve

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
)

// testCase is one case of [TestDifferential].
type testCase struct {
	*oracle.Solved
	question question
	options  Options
	// limit is for the questions that take one.
	limit uint64
	// looks, unless it is 0, stops the search after it has looked at its context so often.
	// It may then give up, but what it does say must be true.
	looks int64
}

func (c *testCase) String() string {
	o := c.options
	return fmt.Sprintf("The question is %s, with limit %d, engine %s, jobs %d, seed %d, presolve %s, encoding %s, bulk %v, without %v, stopped after %d looks.",
		c.question.name, c.limit, o.Engine, o.Jobs, o.Seed, o.Presolve, o.Encoding, o.Bulk, o.Without, c.looks)
}

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

func drawCase(random *rand.Rand, solved *oracle.Solved) *testCase {
	c := &testCase{Solved: solved, question: drawQuestion(random, solved)}
	c.limit = uint64(pick(random, 1, 2, 3, len(solved.Solutions), len(solved.Solutions)+1, 1+random.IntN(100)))
	c.options = Options{
		Engine:   pick(random, engineNames(func(e *engine) bool { return e.can(c.question.needs) })...),
		Jobs:     1 + random.IntN(4),
		Seed:     random.Uint64(),
		Presolve: pick(random, encode.Full, encode.Full, encode.Singles, encode.None),
		Encoding: pick(random, sat.Pairwise, sat.Sequential, sat.Commander, sat.Product),
		Bulk:     random.IntN(2) == 0,
	}
	if random.IntN(4) == 0 {
		c.options.Engine = autoName // as most users have it
	}
	if random.IntN(4) == 0 {
		c.options.Without = []string{pick(random, "dives", "cubes", "lookahead", "inheritance", "promise", "vectors")}
	}
	if random.IntN(10) == 0 {
		c.looks = 1 + random.Int64N(1<<random.IntN(10))
	}
	if c.options.Engine == gophersatName && c.question.needs == canAssume {
		c.options.Presolve = encode.Full // as it loads the whole formula again for each candidate
	}
	if gophersat.RaceDetector && c.options.Engine == gophersatName && (c.looks > 0 || c.question.needs == canAssume) {
		c.options.Engine = autoName // the race detector reports each stop of gophersat
	}
	return c
}

// complete reports whether the engine can prove, and so must finish.
func (c *testCase) complete() bool {
	return !slices.Contains([]string{"anneal", "genetic"}, c.options.Engine)
}

func (c *testCase) mayGiveUp() bool { return c.looks > 0 || !c.complete() }

// refusedBy reports whether the error is that of a special engine, which may decline a puzzle.
func (c *testCase) refusedBy(err error) bool {
	e, _ := engineNamed(c.options.Engine)
	if err == nil || e.handles == nil && c.complete() {
		return false
	}
	return strings.Contains(err.Error(), "engine cannot take this puzzle") || strings.Contains(err.Error(), "engine solves only")
}

// try asks the question. A wrong answer is an error, and so is a search that hangs.
func (c *testCase) try() (result grid.Result, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	looks, patience := c.looks, time.Minute
	if looks == 0 {
		looks = math.MaxInt64
	}
	if !c.complete() {
		patience = time.Millisecond // where there is no solution, it would search for ever
	}
	limited := endingAfter(looks)
	defer limited.cancel()
	timer := time.AfterFunc(patience, limited.cancel)
	result, err = c.question.ask(limited, c)
	if !timer.Stop() && c.complete() {
		return result, fmt.Errorf("%s has no answer after %v", result.Engine, patience)
	}
	return result, cmp.Or(err, c.checkShown(result.Solution), c.checkShown(result.Other))
}

func (c *testCase) checkShown(g grid.Grid) error {
	if _, found := c.Index(g); g != nil && !found {
		return fmt.Errorf("%v is no solution", g)
	}
	return nil
}

func (c *testCase) checkStatus(result grid.Result, want grid.Status) error {
	if result.Status != want && (result.Status != grid.Unknown || !c.mayGiveUp()) {
		return fmt.Errorf("%s says %s, and brute force %s", result.Engine, result.Status, want)
	}
	return nil
}

// ifSolvable is the status of a question that only tells none from some.
func (c *testCase) ifSolvable(status grid.Status) grid.Status {
	if len(c.Solutions) == 0 {
		return grid.None
	}
	return status
}
