package dual

import "github.com/gridsat/gridsat/sat"

// Variable returns the variable of a member of a row.
func (p *Program) Variable(member int32) int32 {
	if vars := int32(p.Formula.Vars); member >= vars {
		return member - vars
	}
	return member
}

// Complete returns the model in which, of so many first variables, just the chosen ones
// and those that the node has made true hold. It sets each later variable only if a row
// needs it, which gives slack its best values. It returns nil if that is no model.
func (n *Node) Complete(chosen []int32, first int) sat.Model {
	model := n.Model()
	for _, v := range chosen {
		model[v] = true
	}
	for _, row := range n.Live.List {
		n.meet(model, row, int32(first))
	}
	if !n.Formula.SatisfiedBy(model) {
		return nil
	}
	return model
}

// meet sets just enough of a row's later variables for it to hold.
func (n *Node) meet(model sat.Model, row Row, first int32) {
	var held int32
	for _, member := range n.Live.Members(row) {
		if v := n.Variable(member); model[v] == (v == member) {
			held++
		}
	}
	for _, v := range n.Live.Positive(row) {
		if held < row.Min && v >= first && !model[v] {
			model[v] = true
			held++
		}
	}
	for _, negation := range n.Live.Negative(row) {
		if v := n.Variable(negation); held > row.Max && v >= first && !model[v] {
			model[v] = true
			held--
		}
	}
}
