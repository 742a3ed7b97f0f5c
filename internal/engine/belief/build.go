package belief

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// maxLayers allows for cells, rows, columns, boxes and two more families.
// Groups that fit no layer are left out.
const maxLayers = 6

// family is a set of disjoint groups.
type family struct {
	groups [][]sat.Lit
	// groupOf counts from 1. 0 is no group.
	groupOf []int32
	covered int
}

// New returns the network of the exactly-one groups over positive literals.
func New(formula *sat.Formula) *Network {
	n := &Network{nodeOf: make([]int32, formula.Vars), weights: make([]float32, formula.Vars)}
	families := sortIntoFamilies(formula)
	if len(families) == 0 {
		return n
	}
	// Of the widest families the last is the nodes, as boxes come last.
	widest := 0
	for i, f := range families {
		if f.covered >= families[widest].covered {
			widest = i
		}
	}
	nodes := families[widest]
	n.nodeOf, n.totals = nodes.groupOf, make([]float32, len(nodes.groups)+1)
	for _, f := range slices.Delete(families, widest, widest+1) {
		n.layers = append(n.layers, newLayer(f, nodes))
	}
	return n
}

func sortIntoFamilies(formula *sat.Formula) []*family {
	var families []*family
	for _, group := range formula.Groups {
		if !group.ExactlyOne() || slices.ContainsFunc(group.Lits, sat.Lit.Negative) {
			continue
		}
		index := slices.IndexFunc(families, func(f *family) bool {
			return !slices.ContainsFunc(group.Lits, func(lit sat.Lit) bool { return f.groupOf[lit.Var()] != 0 })
		})
		if index < 0 && len(families) == maxLayers {
			continue
		}
		if index < 0 {
			index, families = len(families), append(families, &family{groupOf: make([]int32, formula.Vars)})
		}
		f := families[index]
		f.groups, f.covered = append(f.groups, group.Lits), f.covered+len(group.Lits)
		for _, lit := range group.Lits {
			f.groupOf[lit.Var()] = int32(len(f.groups))
		}
	}
	return families
}

// newLayer cuts each group of a family into parts, in the order of the nodes.
func newLayer(f, nodes *family) layer {
	l := layer{partOf: make([]int32, len(f.groupOf)), parts: make([]part, 1, f.covered+1), sums: make([]float32, len(f.groups)+1)}
	l.parts[0] = part{rivals: 1, scale: 1}
	latest := make([]int32, len(f.groups)+1) // each group's newest part
	for i, members := range nodes.groups {
		node := int32(i + 1)
		for _, lit := range members {
			group := f.groupOf[lit.Var()]
			if group == 0 {
				continue
			}
			if l.parts[latest[group]].node != node {
				latest[group] = int32(len(l.parts))
				l.parts = append(l.parts, part{node: node, group: group, rivals: 1})
			}
			l.partOf[lit.Var()] = latest[group]
		}
	}
	l.live = make([]int32, len(l.parts))
	return l
}
