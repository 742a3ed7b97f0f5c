package sat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/sat"
)

var (
	middleTwo = sat.Model{false, true, true, false}
	satisfied = sat.Reply{Status: sat.Satisfiable, Model: middleTwo}
	optimal   = sat.Reply{Status: sat.Satisfiable, Model: middleTwo, Optimal: true}
	refuted   = sat.Reply{Status: sat.Unsatisfiable}
)

// replies are about a formula of four variables.
var replies = []struct {
	name   string
	format sat.Format
	text   string
	want   sat.Reply
	fault  string
}{
	{name: "competition", text: "c hello\ns SATISFIABLE\nv -1 2\nc between\nv 3 -4\nv 0\n", want: satisfied},
	{name: "any order, partial", text: "v 3 2 0\ns SATISFIABLE\n", want: satisfied},
	{name: "Windows", text: "s SATISFIABLE\r\n\r\nv\t-1 2 3 -4 0\r\n", want: satisfied},
	{name: "MiniSat", text: "SAT\n-1 2 3 0\n", want: satisfied},
	{name: "Glucose", text: "-1 2 3 -4 0\n", want: satisfied},
	{name: "z3", text: "sat\nv -1 2 3 -4 \n", want: satisfied},
	{name: "z3 on WCNF", text: "sat\n(define-fun k!3 () Bool\n  true)\n(define-fun s!9 () Bool\n  false)\n(define-fun k!2 () Bool\n  true)\n(define-fun k!1 () Bool\n  false)\n(define-fun k!4 () Bool false)\n   2\n", want: satisfied},
	{name: "bits", text: "s OPTIMUM FOUND\nv 0110\n", want: optimal},
	{name: "spaced bits", text: "s OPTIMUM FOUND\nv 0 1 1 0\n", want: optimal},
	{name: "bits on two lines", text: "s OPTIMUM FOUND\nv 0\nv 1 1 0\n", want: optimal},
	{name: "last of several", text: "v 1 2 3 4 0\no 9\nv -1 2 3 -4 0\no -2\ns OPTIMUM FOUND\n", want: sat.Reply{Status: sat.Satisfiable, Model: middleTwo, Optimal: true, Cost: new(int64(-2))}},
	{name: "anytime", text: "s UNKNOWN\nv 0110\n", want: satisfied},
	{name: "pseudo-Boolean", text: "c Answer: 1\nv x1 x2 x3 x4\nc Answer: 2\nv -x1 x2\nv x3 -x4\ns SATISFIABLE\n", want: satisfied},
	{name: "unsatisfiable", text: "s UNSATISFIABLE\n", want: refuted},
	{name: "MiniSat, none", text: "UNSAT\n", want: refuted},
	{name: "z3, none", text: "unsat\n", want: refuted},
	{name: "unknown", text: "s UNKNOWN\n"},
	{name: "CaDiCaL out of time", text: "c UNKNOWN\nc exit 0\n"},
	{name: "MiniSat out of time", text: "INDET\n"},

	{name: "empty", fault: "not a solver's answer"},
	{name: "a comment is no verdict", text: "c UNSATISFIABLE\n", fault: "not a solver's answer"},
	{name: "no model", text: "s SATISFIABLE\n", fault: "does not give it"},
	{name: "both", text: "v 2 3 0\ns UNSATISFIABLE\n", fault: "says both"},
	{name: "cut short", text: "s SATISFIABLE\nv -1 2 3", fault: "sets 3 of 4"},
	{name: "cut in a literal", text: "s SATISFIABLE\nv -1 2 3 -", fault: "cut short"},
	{name: "few bits", text: "s OPTIMUM FOUND\nv 011\n", fault: "has 3 values"},
	{name: "many bits", text: "s OPTIMUM FOUND\nv 01100\n", fault: "has 5 values"},
	{name: "another formula", text: "s SATISFIABLE\nv -1 2 3 -4 5 0\n", fault: "sets variable 5"},
	{name: "contradiction", text: "s SATISFIABLE\nv 2 3 -2 0\n", fault: "both true and false"},

	{name: "CBC", format: sat.LP, text: "Optimal - objective value 7\n  1 y2  1  3\n**  2 y3  0.9999999  4\n", want: sat.Reply{Status: sat.Satisfiable, Model: middleTwo, Optimal: true, Objective: new(7.0)}},
	{name: "CBC out of time", format: sat.LP, text: "Stopped on time - objective value 7\n 1 y2 1 3\n 2 y3 1 4\n", want: satisfied},
	{name: "CBC within a gap", format: sat.LP, text: "Optimal (within gap tolerance) - objective value 7\n 1 y2 1 3\n 2 y3 1 4\n", want: satisfied},
	{name: "CBC, relaxation", format: sat.LP, text: "Stopped on time (no integer solution - continuous used) - objective value 7\n 1 y2 0.5 3\n"},
	{name: "CBC, none", format: sat.LP, text: "Integer infeasible - objective value 0\n 0 y1 0.5 0\n", want: sat.Reply{Ambiguous: true}},
	{name: "CBC, no relaxation", format: sat.LP, text: "Infeasible - objective value 0\n 0 y1 0.5 0\n", want: refuted},
	{name: "HiGHS, none", format: sat.LP, text: "Model status\nInfeasible\n\n# Primal solution values\nNone\n", want: refuted},
	{name: "HiGHS at a limit", format: sat.LP, text: "Model status\nSolution limit reached\n\n# Primal solution values\nNone\n\n# Dual solution values\nNone\n"},
	{name: "HiGHS at a limit, off the polytope", format: sat.LP, text: "Model status\nIteration limit reached\n\n# Primal solution values\nInfeasible\n# Columns 4\ny1 0.5\n"},
	{name: "HiGHS at a limit, with a model", format: sat.LP, text: "Model status\nSolution limit reached\n\n# Primal solution values\nFeasible\ny2 1\ny3 1\n", want: satisfied},
	{name: "HiGHS", format: sat.LP, text: "Model status\nOptimal\n\n# Primal solution values\nFeasible\n# Columns 4\ny1 -0\ny2 1\ny3 1\ny4 1e-12\n# Rows 1\nc1 1\n# Dual solution values\ny1 7\n", want: sat.Reply{Status: sat.Satisfiable, Model: middleTwo, Optimal: true, Gap: 1e-4}},
	{name: "names and values", format: sat.LP, text: "# Objective value = 7\ny2 1\ny3 1\n", want: satisfied},
	{name: "fraction", format: sat.LP, text: "Optimal\ny2 0.5\n", fault: "must be 0 or 1"},
	{name: "stranger", format: sat.LP, text: "Optimal\nx_1_1_1 1\n", fault: "another formula"},
}

func TestReadReply(t *testing.T) {
	for _, test := range replies {
		reply, err := sat.ReadReply(strings.NewReader(test.text), len(middleTwo), sat.FileOptions{Format: test.format})
		if test.fault != "" {
			assert.ErrorContains(t, err, test.fault, test.name)
		} else if assert.NoError(t, err, test.name) {
			assert.Equal(t, test.want, reply, test.name)
		}
	}
}

func TestReadReplyWithALongLine(t *testing.T) {
	const vars = 50_000
	text := []byte("SAT\n")
	for v := 1; v <= vars; v++ {
		text = fmt.Appendf(text, "%d ", v)
	}
	reply, err := sat.ReadReply(strings.NewReader(string(text)+"0\n"), vars, sat.FileOptions{})
	require.NoError(t, err)
	assert.NotContains(t, reply.Model, false)
}

func FuzzReadReply(f *testing.F) {
	for _, test := range replies {
		f.Add(test.text, string(test.format))
	}
	f.Fuzz(func(t *testing.T, text, format string) {
		reply, err := sat.ReadReply(strings.NewReader(text), len(middleTwo), sat.FileOptions{Format: sat.Format(format)})
		if err != nil {
			require.ErrorAs(t, err, new(*sat.ReplyError))
		}
		if err == nil && reply.Status == sat.Satisfiable {
			assert.Len(t, reply.Model, len(middleTwo))
		} else {
			assert.Nil(t, reply.Model)
		}
	})
}
