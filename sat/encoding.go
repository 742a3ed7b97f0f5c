package sat

import (
	"fmt"
	"slices"
)

// Encoding names a way to say "at most one" in clauses. The zero Encoding
// chooses by the size of the group. Under each, unit propagation makes the rest
// of a group false as soon as one member is true.
type Encoding string

// The encodings, and what each takes for a group of n.
const (
	// Pairwise takes n(n-1)/2 clauses and no helper variables.
	Pairwise Encoding = "pairwise"
	// Sequential is Sinz's counter: 3n clauses and n helpers.
	Sequential Encoding = "sequential"
	// Commander is Klieber and Kwon's tree: 3n clauses and n/2 helpers.
	Commander Encoding = "commander"
	// Product is Chen's grid: a little over 2n clauses and 2√n helpers.
	Product Encoding = "product"
)

// Validate reports an encoding that does not exist.
func (e Encoding) Validate() error {
	if !slices.Contains([]Encoding{"", Pairwise, Sequential, Commander, Product}, e) {
		return fmt.Errorf("%q is not an encoding: use pairwise, sequential, commander or product", e)
	}
	return nil
}
