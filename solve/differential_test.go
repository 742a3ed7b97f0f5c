package solve

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
)

var (
	caseCount = flag.Int("cases", 0, "the number of answers that TestDifferential compares with brute force")
	firstSeed = flag.Uint64("seed", 1, "the seed of TestDifferential's first puzzle; the next has the next seed")
)

const (
	// usualCases is the number without the flag. A run of so many goes on, up to
	// coveringCases, until it has met every engine and rule.
	usualCases, coveringCases = 4000, 40_000
	// Brute force costs more than most answers do, so each puzzle serves several cases.
	casesPerPuzzle = 12
	// One puzzle in scheduleOdds is a schedule.
	scheduleOdds = 12
	// mostFailures ends a run, as one fault may fail very many cases.
	mostFailures = 10
)

// TestDifferential compares every engine with brute force. A case is one question about a
// small random puzzle, with random options. A long run, which prints what it covered, is:
//
//	go test ./solve -run Differential -v -timeout 0 -cases 1000000 -seed 1
func TestDifferential(t *testing.T) {
	cases := *caseCount
	if cases == 0 && testing.Short() {
		cases = usualCases / 5
	} else if cases == 0 {
		cases = usualCases
	}
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the heap is tiny, so it is collected too often
	run := differential{counts: map[string]map[string]int{}}
	wantsMore := func() bool {
		return run.cases < cases || cases >= usualCases && run.cases < coveringCases && run.unmet() != nil
	}
	for seed := *firstSeed; wantsMore() && run.failures < mostFailures; seed++ {
		run.tryPuzzle(t, seed)
	}
	t.Log(run.report())
	if cases >= usualCases && !t.Failed() {
		run.checkCoverage(t)
	}
}

// differential is a run of the test.
type differential struct {
	puzzles, cases, failures int
	// counts has the number of cases under each heading and label of the report.
	counts map[string]map[string]int
}

func (d *differential) tryPuzzle(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	solved, err := drawSolved(random)
	require.NoError(t, err, "seed %d", seed)
	if random.IntN(2) == 0 {
		defer hurry()()
		defer lower(&masksTurn, pick[int64](random, 1, 600, 6000))()
		cdclTurn = 400 // a turn must be long enough to reach a model from the root
		defer lower(&annealCandidates, 0)()
		defer lower(&everydayConflicts, 1)()
		defer lower(&slowDuals, 0)()
	}
	d.puzzles++
	compared := 0
	for range casesPerPuzzle {
		c := drawCase(random, solved)
		result, err := c.try()
		if c.refusedBy(err) {
			d.count("refusals, which are no cases", c.options.Engine, 1)
			continue
		}
		if err != nil {
			d.failures++
			t.Errorf("%v\n%v\n%s\nTo repeat it: -run Differential -cases 1 -seed %d", err, c, describe(solved), seed)
			break
		}
		compared++
		d.countCase(c, result)
	}
	d.cases += compared
	d.countPuzzle(solved, compared)
}

// lower changes a threshold, so that small puzzles take the paths of large ones.
func lower[T int | int64](threshold *T, to T) (restore func()) {
	usual := *threshold
	*threshold = to
	return func() { *threshold = usual }
}

func drawSolved(random *rand.Rand) (*oracle.Solved, error) {
	if random.IntN(scheduleOdds) == 0 {
		return oracle.SolvedSchedule(random)
	}
	return oracle.SolvedPuzzle(random), nil
}

// describe gives a puzzle as a JSON file that gridsat reads.
func describe(s *oracle.Solved) string {
	puzzle, err := json.Marshal(s.Puzzle)
	if err != nil {
		return fmt.Sprintf("%+v", *s.Puzzle)
	}
	return fmt.Sprintf("The %s puzzle has %d solutions:\n%s", s.Shape, len(s.Solutions), puzzle)
}

func (d *differential) count(heading, label string, cases int) {
	if d.counts[heading] == nil {
		d.counts[heading] = map[string]int{}
	}
	d.counts[heading][label] += cases
}

func (d *differential) countCase(c *testCase, result grid.Result) {
	d.count("question", c.question.name, 1)
	d.count("engine asked", c.options.Engine, 1)
	d.count("engine that answered", result.Engine, 1)
	d.count("jobs", fmt.Sprint(c.options.Jobs), 1)
	d.count("presolve", string(c.options.Presolve), 1)
	d.count("encoding", string(c.options.Encoding), 1)
	d.count("status", string(result.Status), 1)
	if result.Stats.Conflicts > 0 {
		d.count("met a dead end in", result.Engine, 1)
	}
}

func (d *differential) countPuzzle(s *oracle.Solved, cases int) {
	d.count("verdict", string(verdictOn(s.Solutions)), cases)
	d.count("shape", s.Shape, cases)
	bare, nested := map[string]bool{}, map[string]bool{}
	var note func(rules []grid.Rule, kinds map[string]bool)
	note = func(rules []grid.Rule, kinds map[string]bool) {
		for _, rule := range rules {
			kinds[string(rule.Kind)] = true
			if rule.Kind == grid.Any {
				note(rule.Rules, nested)
			} else {
				note(rule.Rules, kinds)
			}
		}
	}
	for _, statement := range s.Puzzle.Statements {
		note(statement.Rules, bare)
	}
	d.count("kinds of rule together", []string{"0", "1", "2", "3+"}[min(len(bare), 3)], cases)
	for heading, kinds := range map[string]map[string]bool{"rule": bare, "rule inside any": nested, "schedule rule": scheduleKinds(s)} {
		for kind := range kinds {
			d.count(heading, kind, cases)
		}
	}
}

func scheduleKinds(s *oracle.Solved) map[string]bool {
	if s.Problem == nil {
		return nil
	}
	kinds := map[string]bool{}
	for _, rule := range s.Problem.Rules {
		if rule.Penalty != nil {
			kinds["soft "+string(rule.Kind)] = true
		} else {
			kinds[string(rule.Kind)] = true
		}
	}
	if s.Problem.Keep != nil {
		kinds["keep"] = true
	}
	return kinds
}

func (d *differential) report() string {
	lines := []string{fmt.Sprintf("%d cases agree with brute force and %d do not, on %d puzzles from seed %d", d.cases, d.failures, d.puzzles, *firstSeed)}
	for _, heading := range slices.Sorted(maps.Keys(d.counts)) {
		var counts []string
		for _, label := range slices.Sorted(maps.Keys(d.counts[heading])) {
			counts = append(counts, fmt.Sprint(label, " ", d.counts[heading][label]))
		}
		lines = append(lines, heading+": "+strings.Join(counts, ", "))
	}
	return strings.Join(lines, "\n")
}

// unmet lists the engines and kinds of rule that no case has had.
func (d *differential) unmet() (names []string) {
	for _, name := range Engines() {
		if d.counts["engine asked"][name] == 0 {
			names = append(names, name)
		}
	}
	for _, kind := range grid.Kinds() {
		if name := string(kind); d.counts["rule"][name]+d.counts["rule inside any"][name] == 0 {
			names = append(names, name)
		}
	}
	return names
}

// checkCoverage fails if the random cases have come to miss something.
func (d *differential) checkCoverage(t *testing.T) {
	assert.Empty(t, d.unmet(), "no case has these")
	for _, verdict := range []grid.Status{grid.None, grid.Unique, grid.Multiple} {
		assert.Greater(t, d.counts["verdict"][string(verdict)], d.cases/5, "too few cases have the verdict %s", verdict)
	}
}
