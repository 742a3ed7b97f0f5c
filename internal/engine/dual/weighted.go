package dual

import "github.com/gridsat/gridsat/sat"

// Weighted returns Hard with each cost as a negative profit, for the files of
// outside solvers.
func (r *Reduction) Weighted() *sat.Formula {
	weighted := *r.Hard
	for _, cost := range r.Costs {
		weighted.Profits = append(weighted.Profits, sat.Weight{Lit: cost.Lit, Amount: -cost.Amount})
	}
	return &weighted
}
