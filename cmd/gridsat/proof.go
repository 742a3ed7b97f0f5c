package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/solve"
)

// proofFlags say where check writes its proofs.
type proofFlags struct {
	*app
	name string
	// manyInputs gives each input a folder, as each counts its puzzles from 1.
	manyInputs bool
}

func (f *proofFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.name, "proof", "", "prove unique or none in `NAME`.cnf and NAME.drat; for a collection, NAME is a folder")
	cmd.PreRunE = func(cmd *cobra.Command, inputs []string) error {
		if f.name == "" {
			return nil
		}
		if cmd.Flags().Changed("encoding") && cmd.Flag("encoding").Value.String() != "pairwise" {
			return errors.New("proofs always use the pairwise encoding: leave out --encoding")
		}
		// NAME.drat is a natural thing to type.
		if extension := filepath.Ext(f.name); (extension == ".drat" || extension == ".cnf") && !isFolder(f.name) {
			f.name = strings.TrimSuffix(f.name, extension)
		}
		f.manyInputs = len(inputs) > 1
		f.namesFiles = !isFolder(f.name)
		seen := map[string]bool{}
		for _, input := range inputs {
			name := filepath.Base(input)
			if seen[name] || f.manyInputs && !isFile(input) {
				return fmt.Errorf("with --proof, several inputs must be files with different names, and %.40q is not", input)
			}
			seen[name] = true
		}
		return nil
	}
}

// errNoProof keeps what was written from replacing a file.
var errNoProof = errors.New("the verdict has no proof")

// check is solve.Check, with the proof's two files.
func (f *proofFlags) check(ctx context.Context, answer *format.Answer, options solve.Options) (err error) {
	name := f.name
	if f.manyInputs {
		name = filepath.Join(name, filepath.Base(answer.Puzzle.Source.File))
	}
	if f.manyInputs || f.many || isFolder(name) {
		if name, err = numberedIn(name, answer.Index); err != nil {
			return err
		}
	}
	result := &answer.Result
	err = writeCompressible(name+".drat", func(proof io.Writer) (err error) {
		if *result, err = solve.Prove(ctx, answer.Puzzle, options, proof); err != nil {
			return err
		}
		if result.Status != grid.Unique && result.Status != grid.None {
			return errNoProof
		}
		formula, err := exchange.NewProofFormula(ctx, answer.Entry, result.Solution)
		if err != nil {
			return err
		}
		return writeCompressible(name+".cnf", func(w io.Writer) error { return formula.Write(ctx, w) })
	})
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		result.Status, result.Stopped, err = grid.Unknown, grid.Interrupted, errNoProof
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			result.Stopped = grid.Timeout
		}
	}
	if errors.Is(err, errNoProof) {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s.drat was not written: only unique and none have a proof", name))
		return nil
	}
	return err
}
