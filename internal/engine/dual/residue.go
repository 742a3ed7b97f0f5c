package dual

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// Residue is what a node leaves open, as a problem of its own in which the open variables
// are numbered from 0. Each of its models stands for one of the program, which earns Top
// less its costs, in scaled units.
type Residue struct {
	Reduction
	decided   sat.Model
	variables []int32
}

// Residue restates a node that has propagated, by its duals. It returns nil if the costs
// are too large.
func (n *Node) Residue() *Residue {
	r := &Residue{decided: n.Model(), variables: slices.Clone(n.OpenVars)}
	r.Reduction = Reduction{Hard: &sat.Formula{Vars: len(n.OpenVars)}, Base: n.base, Scale: n.Scale}
	numbers := make([]sat.Var, len(n.Cost))
	for number, v := range n.OpenVars {
		numbers[v] = sat.Var(number)
	}
	renumbered := func(rows *Rows, row Row) []sat.Lit {
		lits := n.lits(rows, row)
		for i, lit := range lits {
			lits[i] = numbers[lit.Var()].Lit() | lit&1
		}
		return lits
	}
	r.Top = n.priceGroups()
	for number, v := range n.OpenVars {
		r.charge(sat.Var(number), n.Cost[v])
	}
	for _, row := range n.Live.List {
		group := sat.Group{Lits: renumbered(&n.Live, row), Min: int(row.Min), Max: int(row.Max)}
		if len(group.Lits) > 1 {
			r.Hard.Groups = append(r.Hard.Groups, r.filled(group, n.Duals[row.ID]))
		}
	}
	for _, row := range n.unpriced.List {
		r.Hard.Clauses = append(r.Hard.Clauses, renumbered(&n.unpriced, row))
	}
	if !r.fits() {
		return nil
	}
	return r
}

// Restore returns the program's model for one of the residue.
func (r *Residue) Restore(model sat.Model) sat.Model {
	whole := slices.Clone(r.decided)
	for number, v := range r.variables {
		whole[v] = model[number]
	}
	return whole
}
