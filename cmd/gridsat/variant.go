package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// addVariantFlags adds the flags that turn a plain puzzle into a variant.
func addVariantFlags(cmd *cobra.Command, v *format.Variant) {
	var rules []string
	for _, kind := range grid.GlobalRules() {
		rules = append(rules, string(kind))
	}
	v.Word = asFlag
	flags := cmd.Flags()
	flags.StringVar(&v.Shape, "shape", "", "`name` of overlapping 9x9 grids: "+strings.Join(grid.ShapeNames(), ", "))
	flags.StringSliceVar(&v.Rules, "rules", nil, "whole-grid `rules` to add, with commas between: "+strings.Join(rules, ", "))
	flags.Func("regions", "letter `map` of jigsaw regions, or a file that holds one", func(text string) (err error) {
		v.Regions, v.RegionsFile, err = readRegions(text)
		return err
	})
	completeWith(cmd, "shape", grid.ShapeNames()...)
	completeWith(cmd, "rules", rules...)
}

// readRegions takes text for the map itself unless it is, or looks like, a file's name.
func readRegions(text string) (letters, name string, err error) {
	file, err := disk.Open(text)
	if err != nil {
		if len(text) < shortestTyped || strings.ContainsAny(text, `/\`) || strings.Count(text, ".") == 1 {
			return "", "", withoutPath(err)
		}
		return text, "", nil
	}
	defer file.Close()
	letters, err = format.ReadRegions(file, text)
	return letters, text, err
}
