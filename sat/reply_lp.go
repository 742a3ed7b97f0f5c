package sat

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// solutionVerdicts has the ways in which CBC's and HiGHS's solution files state
// their status, in lower case. The first that starts the line counts.
var solutionVerdicts = []struct {
	start string
	claim claims
}{
	{"optimal (within gap", claimsModel},
	{"optimal", claimsOptimum},
	{"infeasible", claimsNoModel},
	{"integer infeasible", claimsAmbiguously},
	{"stopped on", claimsUnknown},
	{"time limit reached", claimsUnknown},
	{"interrupted", claimsUnknown},
}

// highsGap is HiGHS's default mip_rel_gap. Its solution file does not say which was used.
const highsGap = 1e-4

// integerTolerance is ten times what solvers allow by default.
const integerTolerance = 1e-5

var (
	variableName   = spelling.Pattern(`^(x(_\d+)+|y\d+)$`)
	objectiveValue = spelling.Pattern(`objective(?: value)?[ =:]+(\S+)$`)
)

// solutionReader reads a status line, and then lines with a variable's name and
// its value. CBC puts a number before those, and leaves out the zeros.
type solutionReader struct {
	vars      map[string]Var
	claims    claims
	model     Model
	objective *float64
	// done skips the values that are not a solution: a relaxation's, or duals.
	done bool
	// highs says that the file is from HiGHS. previous is the last line with any text.
	highs    bool
	previous string
}

func newSolutionReader(vars int, options *FileOptions) *solutionReader {
	r := &solutionReader{vars: make(map[string]Var, vars)}
	for v := range Var(vars) {
		r.vars[options.name(v)] = v
	}
	return r
}

func (r *solutionReader) line(_ int, text []byte) error {
	line := strings.ToLower(string(text))
	if r.model == nil && !r.done {
		if match := objectiveValue().FindStringSubmatch(line); match != nil {
			if value, err := strconv.ParseFloat(match[1], 64); err == nil {
				r.objective = &value
			}
		}
	}
	if line == "" {
		return nil
	}
	previous := r.previous
	r.previous = line
	switch {
	case previous == "model status":
		r.highs = true
		r.claims = cmp.Or(solutionVerdict(line), claimsUnknown)
		r.done = r.claims == claimsNoModel
	case previous == "# primal solution values":
		// This describes the last point, and not the problem.
		r.done = r.done || line != "feasible"
	case r.claims == 0 && r.model == nil:
		r.claims = solutionVerdict(line)
		r.done = r.claims&(claimsNoModel|claimsAmbiguously) != 0 || strings.Contains(line, "no integer solution")
	}
	r.done = r.done || strings.HasPrefix(line, "# rows") || strings.HasPrefix(line, "# dual")
	if r.done {
		return nil
	}
	words := strings.Fields(strings.TrimLeft(line, "*0123456789 \t"))
	if len(words) == 0 || !variableName().MatchString(words[0]) {
		return nil
	}
	if len(words) == 1 {
		return fmt.Errorf("%.20s has no value: the answer is cut short", words[0])
	}
	return r.assign(words[0], words[1])
}

func solutionVerdict(line string) claims {
	for _, verdict := range solutionVerdicts {
		if strings.HasPrefix(line, verdict.start) {
			return verdict.claim
		}
	}
	return 0
}

func (r *solutionReader) assign(name, text string) error {
	v, known := r.vars[name]
	if !known {
		return fmt.Errorf("the formula has no variable %.20s: the answer belongs to another formula", name)
	}
	value, err := strconv.ParseFloat(text, 64)
	holds := math.Abs(value-1) <= integerTolerance
	if zero := math.Abs(value) <= integerTolerance; err != nil || !holds && !zero {
		return fmt.Errorf("%s is %.20q, and must be 0 or 1", name, text)
	}
	if r.model == nil {
		r.model = make(Model, len(r.vars))
	}
	r.model[v] = holds
	return nil
}

func (r *solutionReader) finish() (Reply, error) {
	reply, err := r.claims.reply(r.model)
	if reply.Optimal {
		reply.Objective = r.objective
	}
	if reply.Optimal && r.highs {
		reply.Gap = highsGap
	}
	return reply, err
}
