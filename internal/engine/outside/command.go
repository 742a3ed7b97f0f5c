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
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/sat"
)

// Solver is a command that reads a formula. Goroutines may share one.
type Solver struct {
	// Name is the program's, without its folder.
	Name    string
	command child.Template
	convention
}

// convention is what a program needs.
type convention struct {
	// plain is the format for a formula without profits, and weighted for one
	// with them. If that is CNF, the solver knows nothing of weights.
	plain, weighted sat.Format
	// files follows the user's words, unless those place the formula.
	files []string
	// settings is the text of the file that settingsFile stands for.
	settings string
}

const settingsFile = "{settings}"

var (
	satOnly     = convention{plain: sat.CNF, weighted: sat.CNF, files: []string{child.Input}}
	twoFiles    = convention{plain: sat.CNF, weighted: sat.CNF, files: []string{child.Input, child.Output}}
	unknown     = convention{plain: sat.CNF, weighted: sat.WCNF, files: []string{child.Input}}
	conventions = map[string]convention{
		"cadical": satOnly, "kissat": satOnly, "cryptominisat5": satOnly, "picosat": satOnly,
		"minisat": twoFiles, "glucose": twoFiles,
		"clasp": {plain: sat.CNF, weighted: sat.LegacyWCNF, files: []string{child.Input}},
		"z3":    {plain: sat.CNF, weighted: sat.LegacyWCNF, files: []string{"-model", child.Input}},
		"cbc":   {plain: sat.LP, weighted: sat.LP, files: []string{child.Input, "solve", "solution", child.Output}},
		"highs": {
			plain: sat.LP, weighted: sat.LP, settings: "mip_rel_gap = 0\nmip_feasibility_tolerance = 1e-9\n",
			files: []string{"--options_file", settingsFile, "--solution_file", child.Output, child.Input},
		},
	}
)

// limitWord starts CBC's options that can stop it early.
var limitWord = spelling.Pattern(`(?i)^-*(sec|max|time)`)

// clarify takes the doubt out of a reply, where the command leaves no room for it.
func (s *Solver) clarify(reply *sat.Reply) {
	if s.command.Has(settingsFile) {
		reply.Gap = 0
	}
	if reply.Ambiguous && s.Name == "cbc" && !slices.ContainsFunc(s.command, limitWord().MatchString) {
		*reply = sat.Reply{Status: sat.Unsatisfiable}
	}
}

// New reads a command, and checks that its program is installed. In the command,
// {input} stands for the formula and {output} for a file that the answer goes
// to. {cnf}, {wcnf}, {wcnf-legacy}, {opb} and {lp} are {input} in that format.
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
	needs, known := conventions[name]
	if !known {
		needs = unknown
	}
	s := &Solver{Name: name, command: words, convention: needs}
	for _, format := range []sat.Format{sat.CNF, sat.WCNF, sat.LegacyWCNF, sat.OPB, sat.LP} {
		if placeholder := "{" + string(format) + "}"; s.command.Has(placeholder) {
			s.command, s.plain, s.weighted = s.command.Fill(placeholder, child.Input), format, format
		}
	}
	if slices.Contains(words, "--options_file") && s.settings != "" {
		needs.files = needs.files[2:] // the user's settings take the place of ours
	}
	if !s.command.Has(child.Input) {
		s.command = slices.Concat(s.command, needs.files)
	}
	return s, nil
}
