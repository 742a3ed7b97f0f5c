package sat

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
)

// Format names a kind of file that outside solvers read.
type Format string

// The formats.
const (
	// CNF is DIMACS. It leaves the profits out.
	CNF Format = "cnf"
	// WCNF is the MaxSAT Evaluation's format since 2022.
	WCNF Format = "wcnf"
	// LegacyWCNF has the "p wcnf" header that clasp and z3 want.
	LegacyWCNF Format = "wcnf-legacy"
	// OPB is the pseudo-Boolean competition's linear format.
	OPB Format = "opb"
	// LP is CPLEX's format for integer programs.
	LP Format = "lp"
)

// Validate reports a format that does not exist.
func (f Format) Validate() error {
	if !slices.Contains([]Format{CNF, WCNF, LegacyWCNF, OPB, LP}, f) {
		return fmt.Errorf("%q is not a format for formulas: use cnf, wcnf, wcnf-legacy, opb or lp", f)
	}
	return nil
}

// Extension is the end of the format's file names, by which some solvers know it.
func (f Format) Extension() string {
	if f == LegacyWCNF {
		f = WCNF
	}
	return "." + string(f)
}

// linear reports whether the format states a group as a sum, with no encoding.
func (f Format) linear() bool { return f == OPB || f == LP }

// MaxClauses limits a file to about 2 GB, which takes a solver 10 GB or so
// to load.
const MaxClauses = 100_000_000

// FileOptions says how to write a formula.
type FileOptions struct {
	Format   Format
	Encoding Encoding
	// RepeatPairs writes a pair once for each group that has it, as textbooks do.
	RepeatPairs bool
	// Shown is the number of leading variables that a model counter is to count.
	Shown int
	// Name gives an LP file's name for each of those.
	Name func(Var) string
	// Decimals places the point in an LP file's amounts. Minimise has the file
	// state them as costs.
	Decimals int
	Minimise bool
}

// File is a formula that has been measured, and is ready to be written.
type File struct {
	// Vars counts the file's variables, helpers included.
	Vars int
	// Rows counts the hard clauses or, in OPB and LP, the inequalities.
	Rows int
	// Ceiling, less a model's profit, is the cost that a solver reports for it
	// from a WCNF or OPB file.
	Ceiling int64

	options FileOptions
	// formula is original in the terms that the format has.
	original, formula *Formula
	// sums has the constraints that OPB and LP state as they are.
	sums []Row
	// trueLit is a variable that must hold, if the file needs one.
	trueLit Lit
}

// NewFile measures a formula, and refuses one past [MaxClauses].
func NewFile(ctx context.Context, formula *Formula, options FileOptions) (*File, error) {
	if err := options.Format.Validate(); err != nil {
		return nil, err
	}
	if err := options.Encoding.Validate(); err != nil {
		return nil, err
	}
	f := &File{options: options, original: formula}
	var err error
	if options.Format.linear() {
		formula, f.sums, err = formula.Linear(ctx)
	} else {
		formula, err = formula.Flatten(ctx)
	}
	if err != nil {
		return nil, err
	}
	f.setFormula(formula)
	if options.Format.linear() {
		f.Vars, f.Ceiling = f.formula.Vars, constantProfit(f.formula)
		for range f.inequalities() {
			f.Rows++
		}
		return f, nil
	}
	if err := CheckSize(f.formula, options.Encoding, MaxClauses); err != nil {
		return nil, err
	}
	f.Ceiling = f.formula.BaseProfit
	for _, weight := range f.formula.Profits {
		f.Ceiling += max(weight.Amount, 0)
	}
	f.Vars, err = Lower(ctx, f.formula, options.Encoding, options.RepeatPairs, func([]Lit) { f.Rows++ })
	return f, err
}

// setFormula keeps a copy of the formula that has a variable and no empty clause,
// since some solvers refuse the one or the other. It has as many models.
func (f *File) setFormula(formula *Formula) {
	own := *formula
	f.formula = &own
	own.Profits = slices.DeleteFunc(slices.Clone(own.Profits), func(w Weight) bool { return w.Amount == 0 })
	empty := func(clause []Lit) bool { return len(clause) == 0 }
	contradictory := slices.ContainsFunc(own.Groups, impossible)
	constant := f.options.Format == LP && constantProfit(&own) != 0
	unconstrained := true
	for range f.inequalities() {
		unconstrained = false
		break
	}
	if !contradictory && !constant && !unconstrained && !slices.ContainsFunc(own.Clauses, empty) {
		return
	}
	f.trueLit = own.NewVar().Lit()
	own.Groups = slices.DeleteFunc(slices.Clone(own.Groups), impossible)
	own.Clauses = [][]Lit{{f.trueLit}}
	if contradictory {
		own.Clauses = append(own.Clauses, []Lit{f.trueLit.Not()})
	}
	for _, clause := range formula.Clauses {
		if empty(clause) {
			clause = []Lit{f.trueLit.Not()}
		}
		own.Clauses = append(own.Clauses, clause)
	}
}

// fileBuffer makes the cost of system calls negligible.
const fileBuffer = 64 << 10

// Write streams the file, the same bytes every time. Each comment must be one
// line that no solver takes for an instruction.
func (f *File) Write(ctx context.Context, w io.Writer, comments ...string) error {
	// A failed write ends the work as a cancellation does.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	out := &fileWriter{Writer: bufio.NewWriterSize(w, fileBuffer), failed: cancel}
	write := f.writeClauses
	switch f.options.Format {
	case OPB:
		write = f.writeOPB
	case LP:
		write = f.writeLP
	}
	err := write(ctx, out, comments)
	if broken := out.Flush(); broken != nil {
		return broken
	}
	return err
}

// fileWriter keeps its first error for Flush.
type fileWriter struct {
	*bufio.Writer
	failed func()
}

func (w *fileWriter) put(text []byte) {
	if _, err := w.Write(text); err != nil {
		w.failed()
	}
}

func (w *fileWriter) printf(layout string, args ...any) {
	w.put(fmt.Appendf(w.AvailableBuffer(), layout, args...))
}

func (w *fileWriter) comments(mark string, lines []string) {
	for _, line := range lines {
		w.printf("%s %s\n", mark, line)
	}
}

func (w *fileWriter) clause(prefix string, clause []Lit) {
	w.put(AppendClause(append(w.AvailableBuffer(), prefix...), clause))
}

// AppendClause appends a clause as a line of DIMACS or DRAT.
func AppendClause(text []byte, clause []Lit) []byte {
	for _, lit := range clause {
		text = append(strconv.AppendInt(text, int64(lit.Dimacs()), 10), ' ')
	}
	return append(text, '0', '\n')
}
