// Package simplex solves sparse linear programs in which every variable and row has two
// finite bounds, by the dual simplex method.
//
// With two bounds each, any basis is dual feasible once the other variables sit at the
// bounds that their reduced costs favour. So there is no first phase, and after any
// change of bounds the method goes on from the last basis. It prices by dual steepest
// edge, and flips bounds in the ratio test.
//
// It computes in floating point, and its answers only steer: package dual draws the
// conclusions from its duals, in integers.
package simplex

import (
	"context"
	"math"
	"slices"
)

const (
	// tolerance is how far a value may lie beyond its bound, or a reduced cost beyond 0.
	tolerance = 1e-8
	// leastPivot keeps the basis well away from singular.
	leastPivot = 1e-7
	// refactorPivots trades the time to factor against that of a growing file of etas.
	refactorPivots = 64
	// leastWeight keeps rounding from making one row look infinitely attractive.
	leastWeight = 1e-4
)

// Row says that the Plus variables, less the Minus variables, add up to from Min to Max.
type Row struct {
	Plus, Minus []int32
	Min, Max    float64
}

// Solver holds a program and a basis. One goroutine may use it at a time.
//
// The program's own variables are the structural ones. Each row also has a logical
// variable, which makes the row add up to 0 and carries its bounds.
type Solver struct {
	factor
	// Work counts the entries that have been visited, roughly.
	Work int64

	columns         int
	byColumn, byRow [][]Entry
	// These have an entry for each variable, the structural ones first.
	cost, least, most []float64
	value, reduced    []float64
	isBasic           []bool
	// weight is the squared length of a basic variable's row of the inverse.
	weight []float64

	// free lists the structural variables whose bounds differ, and freeEntries counts their entries.
	free        []int32
	freeEntries int

	// basic has the variable of each row.
	basic []int32
	// objective is the cost of the present values. It only rises towards the optimum.
	objective float64
	pivoting
}

// New returns a solver that maximises the profits, with every variable from 0 to 1.
func New(profits []float64, rows []Row) *Solver {
	columns, all := len(profits), len(profits)+len(rows)
	s := &Solver{
		columns: columns, byColumn: make([][]Entry, columns), byRow: make([][]Entry, len(rows)),
		cost: make([]float64, all), least: make([]float64, all), most: make([]float64, all),
		value: make([]float64, all), reduced: make([]float64, all), isBasic: make([]bool, all),
		weight: slices.Repeat([]float64{1}, all), basic: make([]int32, len(rows)),
		pivoting: newPivoting(len(rows), all),
	}
	for j, profit := range profits {
		s.cost[j], s.most[j] = -profit, 1
	}
	for i, row := range rows {
		s.addEntries(int32(i), row.Plus, 1)
		s.addEntries(int32(i), row.Minus, -1)
		logical := s.logical(int32(i))
		s.least[logical], s.most[logical] = -row.Max, -row.Min
		s.basic[i], s.isBasic[logical] = logical, true
	}
	s.refresh()
	return s
}

func (s *Solver) addEntries(row int32, columns []int32, value float64) {
	for _, j := range columns {
		s.byRow[row] = append(s.byRow[row], Entry{j, value})
		s.byColumn[j] = append(s.byColumn[j], Entry{row, value})
	}
}

func (s *Solver) logical(row int32) int32 { return int32(s.columns) + row }

// SetBounds changes the bounds of a variable.
func (s *Solver) SetBounds(column int, least, most float64) {
	s.least[column], s.most[column] = least, most
}

// SetColumn replaces a variable that is not basic with one from 0 to 1. The entries are
// its factors in the rows.
func (s *Solver) SetColumn(column int, profit float64, entries []Entry) {
	j := int32(column)
	for _, a := range s.byColumn[j] {
		row := s.byRow[a.Index]
		row[slices.IndexFunc(row, func(b Entry) bool { return b.Index == j })] = row[len(row)-1]
		s.byRow[a.Index] = row[:len(row)-1]
		s.Work += int64(len(row) / 4)
	}
	s.byColumn[j] = slices.DeleteFunc(entries, func(a Entry) bool { return a.Value == 0 })
	s.cost[j], s.least[j], s.most[j], s.value[j] = -profit, 0, 1, 0
	for _, a := range s.byColumn[j] {
		s.byRow[a.Index] = append(s.byRow[a.Index], Entry{j, a.Value})
	}
	s.reprice(j)
}

// Worst returns the variable that is least likely to be wanted, among so many first
// ones that are not basic. Those must be more than there are rows.
func (s *Solver) Worst(first int) (column int) {
	worst := math.Inf(-1)
	for j, reduced := range s.reduced[:first] {
		if s.byColumn[j] == nil {
			return j
		}
		// One that its bounds shut out may be wanted again, but not yet.
		if s.most[j] == 0 {
			reduced = 2*math.Abs(reduced) + 1
		}
		if !s.isBasic[j] && reduced > worst {
			column, worst = j, reduced
		}
	}
	s.Work += int64(s.columns)
	return column
}

// Profit is what the values earn after Solve.
func (s *Solver) Profit() float64 { return -s.objective }

// Value is a variable's value after Solve.
func (s *Solver) Value(column int) float64 { return s.value[column] }

// Dual is what a row's bound is worth after Solve. It is positive at the row's Max.
func (s *Solver) Dual(row int) float64 {
	return s.reduced[s.logical(int32(row))] - s.ray*s.inverseRow[row]
}

// Solve reports whether it reached the optimum. It stops short if the duals show that
// the profit is below cutoff, as they do when there is no solution, or after so much
// work, or when ctx ends. The duals then still give a bound.
func (s *Solver) Solve(ctx context.Context, cutoff float64, work int64) (optimal bool) {
	s.ray = 0
	s.findFree()
	s.computeValues()
	for end := s.Work + work; -s.objective >= cutoff; {
		row := s.chooseRow()
		switch {
		case row < 0:
			return true
		case s.Work > end || !s.pivot(row, cutoff):
			return false
		case len(s.updates.etas) < refactorPivots && !s.inaccurate:
		case ctx.Err() != nil:
			return false
		default:
			s.refresh()
		}
	}
	return false
}

// findFree lists the variables whose bounds differ. Pivots keep only their reduced costs up
// to date, so it works those out afresh.
func (s *Solver) findFree() {
	s.free, s.freeEntries = s.free[:0], 0
	for j, column := range s.byColumn {
		if s.least[j] == s.most[j] {
			continue
		}
		s.free, s.freeEntries = append(s.free, int32(j)), s.freeEntries+len(column)
		if !s.isBasic[j] {
			s.reprice(int32(j))
		}
	}
	s.Work += int64(s.freeEntries)
}

func (s *Solver) reprice(j int32) {
	reduced := s.cost[j]
	for _, a := range s.byColumn[j] {
		reduced += a.Value * s.reduced[s.logical(a.Index)]
	}
	s.reduced[j] = reduced
}

// refresh factors the basis, and works out everything else from that.
func (s *Solver) refresh() {
	s.refactor()
	s.inaccurate = false
	duals := s.scratch
	for row, j := range s.basic {
		duals[row] = s.cost[j]
	}
	s.btran(duals)
	copy(s.reduced, s.cost)
	for row, dual := range duals {
		if dual == 0 {
			continue
		}
		s.reduced[s.logical(int32(row))] = -dual
		for _, a := range s.byRow[row] {
			s.reduced[a.Index] -= dual * a.Value
		}
	}
	for _, j := range s.basic {
		s.reduced[j] = 0
	}
	clear(duals)
	s.computeValues()
}

// computeValues puts each nonbasic variable at its better bound, and solves for the rest.
func (s *Solver) computeValues() {
	x := s.scratch
	for j, reduced := range s.reduced {
		if s.isBasic[j] {
			continue
		}
		// A tie stays where it was, so that the last solution stays feasible.
		if reduced < -tolerance || reduced <= tolerance && s.value[j] >= s.most[j] {
			s.value[j] = s.most[j]
		} else {
			s.value[j] = s.least[j]
		}
		if s.value[j] != 0 {
			s.addColumn(x, int32(j), -s.value[j])
		}
	}
	s.ftran(x)
	for row, j := range s.basic {
		s.value[j] = x[row]
	}
	clear(x)
	s.objective = 0
	for j, cost := range s.cost[:s.columns] {
		s.objective += cost * s.value[j]
	}
	s.Work += int64(2*len(s.value) + s.size())
}

// addColumn adds a multiple of a variable's column to x.
func (s *Solver) addColumn(x []float64, j int32, times float64) {
	if int(j) >= s.columns {
		x[int(j)-s.columns] += times
		return
	}
	for _, a := range s.byColumn[j] {
		x[a.Index] += times * a.Value
	}
}

// excess is how far a variable lies above its bounds or, if negative, below them.
func (s *Solver) excess(j int32) float64 {
	switch value := s.value[j]; {
	case value > s.most[j]+tolerance:
		return value - s.most[j]
	case value < s.least[j]-tolerance:
		return value - s.least[j]
	}
	return 0
}

// chooseRow returns the row whose variable is to leave the basis, or -1 at the optimum.
func (s *Solver) chooseRow() int32 {
	chosen, steepest := int32(-1), 0.0
	for row, j := range s.basic {
		if excess := s.excess(j); excess != 0 && excess*excess > steepest*s.weight[j] {
			chosen, steepest = int32(row), excess*excess/s.weight[j]
		}
	}
	return chosen
}

// pivoting is the working space of a pivot.
type pivoting struct {
	// These have an entry for each row. scratch is all 0 between uses.
	inverseRow, column, scratch []float64
	// tableau has the leaving row's entry for each variable in touched.
	tableau     []float64
	touched     []int32
	breakpoints []breakpoint
	// sums is all 0 between uses, and has an entry for each structural variable.
	sums []float64
	// ray is how far the duals go along inverseRow, if there is no solution.
	ray float64
	// inaccurate says that rounding errors have built up in the factors.
	inaccurate bool
}

func newPivoting(rows, variables int) pivoting {
	return pivoting{
		inverseRow: make([]float64, rows), column: make([]float64, rows), scratch: make([]float64, rows),
		tableau: make([]float64, variables), sums: make([]float64, variables-rows),
	}
}

// breakpoint is the step of the duals at which a variable's reduced cost changes sign.
type breakpoint struct {
	variable int32
	step     float64
}

// pivot brings a row's variable to its bound. It reports false if nothing can.
func (s *Solver) pivot(row int32, cutoff float64) bool {
	leaving := s.basic[row]
	excess := s.excess(leaving)
	s.computeTableauRow(row)
	place, slope := s.ratioTest(excess)
	if place < 0 {
		// The duals can go on for ever, and the bound falls at this slope.
		farthest := 0.0
		if count := len(s.breakpoints); count > 0 {
			farthest = s.breakpoints[count-1].step
		}
		s.ray = math.Copysign(farthest+2*(1-s.objective-cutoff)/slope, excess)
		return false
	}
	entering, bound := s.breakpoints[place].variable, s.value[leaving]-excess
	clear(s.column)
	s.addColumn(s.column, entering, 1)
	s.ftran(s.column)
	pivot := s.column[row]
	s.inaccurate = math.Abs(pivot-s.tableau[entering]) > leastPivot*(1+math.Abs(pivot))
	if s.inaccurate && (len(s.updates.etas) > 0 || math.Abs(pivot) < leastPivot/2) {
		return true
	}
	s.flip(s.breakpoints[:place])
	move := (s.value[leaving] - bound) / pivot
	s.objective += s.reduced[entering] * move
	s.value[entering] += move
	step := s.reduced[entering] / s.tableau[entering]
	for _, j := range s.touched {
		s.reduced[j] -= step * s.tableau[j]
	}
	s.reduced[entering], s.reduced[leaving] = 0, -step
	s.changeBasis(row, entering, move)
	s.value[leaving] = s.least[leaving]
	if excess > 0 {
		s.value[leaving] = s.most[leaving]
	}
	return true
}

// computeTableauRow sets inverseRow, and tableau for the variables that can enter.
func (s *Solver) computeTableauRow(row int32) {
	for _, j := range s.touched {
		s.tableau[j] = 0
	}
	s.touched = s.touched[:0]
	clear(s.inverseRow)
	s.inverseRow[row] = 1
	s.btran(s.inverseRow)
	entries := 0
	for i, factor := range s.inverseRow {
		if math.Abs(factor) < negligible {
			continue
		}
		entries += len(s.byRow[i])
		if logical := s.logical(int32(i)); !s.isBasic[logical] {
			s.tableau[logical], s.touched = factor, append(s.touched, logical)
		}
	}
	// A sparse row of the inverse is quicker to spread, and a dense one to gather.
	if 2*entries < s.freeEntries {
		s.spread()
	} else {
		s.gather()
	}
	s.Work += int64(4*len(s.basic) + s.size() + min(2*entries, s.freeEntries)/2)
}

func (s *Solver) spread() {
	sums := s.sums
	for i, factor := range s.inverseRow {
		if math.Abs(factor) >= negligible {
			for _, a := range s.byRow[i] {
				sums[a.Index] += factor * a.Value
			}
		}
	}
	for _, j := range s.free {
		if sums[j] != 0 && !s.isBasic[j] {
			s.tableau[j], s.touched = sums[j], append(s.touched, j)
		}
	}
	clear(sums)
}

func (s *Solver) gather() {
	inverseRow := s.inverseRow
	for _, j := range s.free {
		if s.isBasic[j] {
			continue
		}
		sum := 0.0
		for _, a := range s.byColumn[j] {
			sum += inverseRow[a.Index] * a.Value
		}
		s.tableau[j], s.touched = sum, append(s.touched, j)
	}
}

// ratioTest passes breakpoints in order while flipping their variables leaves some of the
// excess. It returns the place of the one that enters, after those that flip. If it passes
// them all, it returns -1 and the excess that is left.
func (s *Solver) ratioTest(excess float64) (place int, slope float64) {
	points := s.breakpoints[:0]
	for _, j := range s.touched {
		size := s.tableau[j] * math.Copysign(1, excess)
		atLeast := s.value[j] == s.least[j]
		if s.least[j] < s.most[j] && math.Abs(size) >= leastPivot && atLeast == (size > 0) {
			points = append(points, breakpoint{j, max(s.reduced[j]/size, 0)})
		}
	}
	s.breakpoints, slope = points, math.Abs(excess)
	size := func(place int) float64 { return math.Abs(s.tableau[points[place].variable]) }
	for place = range points {
		nearest := place
		for other := place + 1; other < len(points); other++ {
			if points[other].step < points[nearest].step || points[other].step == points[nearest].step && size(other) > size(nearest) {
				nearest = other
			}
		}
		points[place], points[nearest] = points[nearest], points[place]
		s.Work += int64(len(points))
		j := points[place].variable
		slope -= size(place) * (s.most[j] - s.least[j])
		if slope > tolerance {
			continue
		}
		// A shorter step is better than a tiny pivot.
		if place > 0 && size(place) < pivotShare*size(place-1) {
			place--
		}
		return place, slope
	}
	return -1, slope
}

// flip moves variables to their other bounds.
func (s *Solver) flip(points []breakpoint) {
	if len(points) == 0 {
		return
	}
	x := s.scratch
	for _, point := range points {
		j := point.variable
		other := s.least[j] + s.most[j] - s.value[j]
		s.addColumn(x, j, other-s.value[j])
		s.objective += s.reduced[j] * (other - s.value[j])
		s.value[j] = other
	}
	s.ftran(x)
	for row, change := range x {
		if change != 0 {
			s.value[s.basic[row]] -= change
			x[row] = 0
		}
	}
}

// changeBasis puts the entering variable, which has moved so far, in a row of the basis.
func (s *Solver) changeBasis(row, entering int32, move float64) {
	length := 0.0
	for _, value := range s.inverseRow {
		length += value * value
	}
	products, pivot, start := s.inverseRow, s.column[row], len(s.updates.entries)
	s.ftran(products)
	for i, value := range s.column {
		if math.Abs(value) < negligible || i == int(row) {
			continue
		}
		j, ratio := s.basic[i], value/pivot
		s.value[j] -= move * value
		s.weight[j] = max(s.weight[j]+ratio*(ratio*length-2*products[i]), leastWeight)
		s.updates.entries = append(s.updates.entries, Entry{int32(i), value})
	}
	s.updates.close(row, pivot, start)
	s.weight[entering] = max(length/(pivot*pivot), leastWeight)
	s.isBasic[s.basic[row]], s.isBasic[entering] = false, true
	s.basic[row] = entering
}
