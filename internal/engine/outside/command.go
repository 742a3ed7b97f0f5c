// Package outside makes another program the engine. Each question is a file in
// a temporary folder, and a run of the program.
package outside

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/child"
	"github.com/gridsat/gridsat/sat"
)

// Solver is a command that reads a formula. Goroutines may share one.
type Solver struct {
	// Name is the program's, without its folder.
	Name    string
	command child.Template
	// plain is the format for a formula without profits, and weighted for one
	// with them. If that is CNF, the solver knows nothing of weights.
	plain, weighted sat.Format
}

// habit is what a well-known program needs.
type habit struct {
	weighted sat.Format
	// files follows the user's words, unless those place the formula.
	files []string
}

var (
	satOnly = habit{sat.CNF, []string{child.Input}}
	unknown = habit{sat.WCNF, []string{child.Input}}
	habits  = map[string]habit{
		"cadical": satOnly, "kissat": satOnly, "cryptominisat5": satOnly, "picosat": satOnly,
		"minisat": {sat.CNF, []string{child.Input, child.Output}},
		"clasp":   {sat.LegacyWCNF, []string{child.Input}},
		"z3":      {sat.LegacyWCNF, []string{"-model", child.Input}},
	}
)

// New reads a command, and checks that its program is installed. In the command,
// {input} stands for the formula and {output} for a file that the answer goes
// to. {cnf}, {wcnf}, {wcnf-legacy} and {opb} are {input} in that format.
func New(command string) (*Solver, error) {
	words, err := child.Split(command)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("the solver's command %q names no program", command)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("the solver cannot be run: install it, or give its path: %w", err)
	}
	name := strings.TrimSuffix(filepath.Base(words[0]), ".exe")
	needs, known := habits[name]
	if !known {
		needs = unknown
	}
	s := &Solver{Name: name, command: words, plain: sat.CNF, weighted: needs.weighted}
	for _, format := range []sat.Format{sat.CNF, sat.WCNF, sat.LegacyWCNF, sat.OPB} {
		if placeholder := "{" + string(format) + "}"; s.command.Has(placeholder) {
			s.command, s.plain, s.weighted = s.command.Fill(placeholder, child.Input), format, format
		}
	}
	if !s.command.Has(child.Input) {
		s.command = slices.Concat(s.command, needs.files)
	}
	return s, nil
}
