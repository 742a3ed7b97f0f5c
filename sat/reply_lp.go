package sat

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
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
	{"integer infeasible", claimsNoModel},
	{"stopped on", claimsUnknown},
	{"time limit reached", claimsUnknown},
	{"interrupted", claimsUnknown},
}

// integerTolerance is ten times what solvers allow by default.
const integerTolerance = 1e-5

var (
	variableName   = regexp.MustCompile(`^(x(_\d+)+|y\d+)$`)
	objectiveValue = regexp.MustCompile(`objective(?: value)?[ =:]+(\S+)$`)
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
		if match := objectiveValue.FindStringSubmatch(line); match != nil {
			if value, err := strconv.ParseFloat(match[1], 64); err == nil {
				r.objective = &value
			}
		}
	}
	if r.claims == 0 && r.model == nil {
		for _, verdict := range solutionVerdicts {
			if strings.HasPrefix(line, verdict.start) {
				r.claims = verdict.claim
				r.done = r.claims == claimsNoModel || strings.Contains(line, "no integer solution")
				return nil
			}
		}
	}
	if r.done = r.done || strings.HasPrefix(line, "# rows") || strings.HasPrefix(line, "# dual"); r.done {
		return nil
	}
	words := strings.Fields(strings.TrimLeft(line, "*0123456789 \t"))
	if len(words) == 0 || !variableName.MatchString(words[0]) {
		return nil
	}
	if len(words) == 1 {
		return fmt.Errorf("%.20s has no value: the answer is cut short", words[0])
	}
	return r.assign(words[0], words[1])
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
	return reply, err
}
