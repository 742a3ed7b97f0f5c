package iss

import (
	"fmt"
	"slices"
	"strings"
)

// Of some constraints, ISS keeps only the last in each place.

// twoEnded has the outside clues that are written as a line and its two ends.
var twoEnded = []string{"XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"}

// slot names the place that the constraint takes. It is "" if any number may stand together.
func (c constraint) slot() string {
	switch {
	case c.name == "RegionSize" || c.name == "FullRankTies":
		return c.name
	case c.name == "Quad" || c.name == "Var":
		return c.name + " " + strings.ToUpper(c.argument(0))
	case c.name == "Sandwich" || c.name == "LittleKiller":
		return c.name + " " + strings.ToUpper(c.argument(1))
	case slices.Contains(twoEnded, c.name) && c.argument(1) != "":
		return c.name + " before " + strings.ToUpper(c.argument(0))
	case slices.Contains(twoEnded, c.name) && c.argument(2) != "":
		return c.name + " after " + strings.ToUpper(c.argument(0))
	}
	return ""
}

// ends splits a clue at both ends of a line into one for each end.
func (c constraint) ends() []constraint {
	if !slices.Contains(twoEnded, c.name) || len(c.arguments) != 3 || c.arguments[1] == "" || c.arguments[2] == "" {
		return []constraint{c}
	}
	before, after := c, c
	before.arguments = []string{c.arguments[0], c.arguments[1], ""}
	after.arguments = []string{c.arguments[0], "", c.arguments[2]}
	return []constraint{before, after}
}

// dropReplaced returns the block without the constraints that later ones
// replace, at any depth, and warns of each that said something else.
func dropReplaced(block constraint, warn func(string)) constraint {
	var kept []constraint
	slots := map[string]int{}
	for _, child := range block.children {
		child = dropReplaced(child, warn)
		if block.name == "Or" {
			kept = append(kept, child)
			continue
		}
		for _, c := range child.ends() {
			i, taken := slots[c.slot()]
			if !taken || c.slot() == "" {
				slots[c.slot()] = len(kept)
				kept = append(kept, c)
				continue
			}
			if !slices.Equal(kept[i].arguments, c.arguments) {
				warn(fmt.Sprintf("%q replaces %q, as it does in ISS", c.brief(), kept[i].brief()))
			}
			kept[i] = c
		}
	}
	block.children = kept
	return block
}
