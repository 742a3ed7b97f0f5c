package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
)

// outputFlags say how to show answers.
type outputFlags struct {
	to, file           string
	json, stats, quiet bool
	perPage            int
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.to, "to", "", "output `format`: "+strings.Join(format.Outputs(), ", "))
	flags.BoolVar(&f.json, "json", false, "print one JSON object a puzzle")
	flags.StringVarP(&f.file, "output", "o", "", "write to this `file`, whose extension implies the format")
	flags.BoolVar(&f.stats, "stats", false, "show variables, clauses, conflicts and the time of each phase")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress or notes")
	cmd.MarkFlagsMutuallyExclusive("to", "json")
	completeWith(cmd, "to", format.Outputs()...)
}

// format is the name of the output format, or "" for the default.
func (f *outputFlags) format() string {
	if f.json {
		return "json"
	}
	return cmp.Or(strings.ToLower(f.to), format.ForFile(f.file))
}

// Extensions that promise a format. gridsat writes none of the first kind, and the
// second only where a command's own formats include it.
var (
	foreignExtensions = strings.Fields(`.pdf .png .jpg .jpeg .gif .bmp .tif .tiff .webp .eps .ps .doc .docx .odt .rtf .ppt .pptx
		.xls .xlsm .xlsb .ods .numbers .parquet .sqlite .zip .tar .7z .bz2 .xz .zst .mps .smt2 .fzn .mzn .ics .tex`)
	textExtensions = strings.Fields(`.cnf .wcnf .opb .lp .csv .tsv .json .jsonl .yaml .yml .xml .html .svg .xlsx .opensudoku .dzn`)
)

// checkExtension refuses a name that promises another format than the file would
// have. implied says that the command writes the format that the name implies.
func checkExtension(name string, chosen, implied bool) error {
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case implied || isFolder(name):
		return nil
	case slices.Contains(foreignExtensions, extension):
		return fmt.Errorf("-o %s: gridsat writes no %s files; --help lists the formats of --to", name, extension)
	case !chosen && slices.Contains(textExtensions, extension):
		return fmt.Errorf("-o %s: this command writes no %s files; --help lists the formats of --to", name, extension)
	}
	return nil
}

const (
	bookHelp    = "make a book in HTML, with this `number` of graded puzzles on a page and the solutions at the back"
	mostPerPage = 100
)

// addPerPage gives a command the flag that makes a book.
func (f *outputFlags) addPerPage(cmd *cobra.Command, help string) {
	cmd.Flags().IntVar(&f.perPage, "per-page", 0, help)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case !cmd.Flags().Changed("per-page"):
		case f.format() != "html":
			return errors.New("--per-page goes with --to html")
		case f.perPage < 1 || f.perPage > mostPerPage:
			return fmt.Errorf("--per-page must be from 1 to %d", mostPerPage)
		}
		return nil
	}
}
