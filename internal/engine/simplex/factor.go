package simplex

import (
	"cmp"
	"math"
	"slices"
)

const (
	// negligible is the size below which a computed entry is taken for 0.
	negligible = 1e-11
	// pivotShare is the least that a pivot may be of the largest in its column. A lower
	// share keeps the factors sparser, and a higher one more accurate.
	pivotShare = 0.1
)

// Entry is a non-zero of a sparse vector.
type Entry struct {
	Index int32
	Value float64
}

// eta is a column that belongs to one row: the pivot in that row, and the other entries.
type eta struct {
	row        int32
	start, end int32
	pivot      float64
}

// etaFile is a list of etas.
type etaFile struct {
	etas    []eta
	entries []Entry
}

func (f *etaFile) reset() { f.etas, f.entries = f.etas[:0], f.entries[:0] }

// close makes an eta of the entries from start on.
func (f *etaFile) close(row int32, pivot float64, start int) {
	f.etas = append(f.etas, eta{row, int32(start), int32(len(f.entries)), pivot})
}

// apply eliminates with one eta. It is a step of a triangular solve.
func (f *etaFile) apply(e eta, x []float64) {
	value := x[e.row]
	if math.Abs(value) < negligible {
		x[e.row] = 0
		return
	}
	value /= e.pivot
	x[e.row] = value
	for _, other := range f.entries[e.start:e.end] {
		x[other.Index] -= value * other.Value
	}
}

func (f *etaFile) forward(x []float64) {
	for _, e := range f.etas {
		if x[e.row] != 0 {
			f.apply(e, x)
		}
	}
}

func (f *etaFile) backward(x []float64) {
	for _, e := range slices.Backward(f.etas) {
		if x[e.row] != 0 {
			f.apply(e, x)
		}
	}
}

// transposed is the transpose of forward.
func (f *etaFile) transposed(x []float64) {
	for _, e := range slices.Backward(f.etas) {
		sum := x[e.row]
		for _, other := range f.entries[e.start:e.end] {
			sum -= x[other.Index] * other.Value
		}
		x[e.row] = sum / e.pivot
	}
}

// factor is the inverse of a basis: its LU factors, and an eta for each pivot since.
type factor struct {
	lower, upper, updates etaFile
	// upperRows is upper by rows, so that a transposed solve can skip zeros too.
	upperRows etaFile
}

// ftran replaces x by the basis's inverse times x.
func (f *factor) ftran(x []float64) {
	f.lower.forward(x)
	f.upper.backward(x)
	f.updates.forward(x)
}

// btran replaces x by x times the basis's inverse.
func (f *factor) btran(x []float64) {
	f.updates.transposed(x)
	f.upperRows.forward(x)
	f.lower.transposed(x)
}

func (f *factor) size() int {
	return len(f.lower.entries) + len(f.upper.entries) + len(f.updates.entries)
}

// elimination is the state of one factorisation.
type elimination struct {
	*Solver
	// pending says which structural columns of the basis have no pivot yet.
	pending []bool
	// inColumn and inRow count the entries that are left, not counting fill.
	inColumn, inRow []int32
	// order lists the rows that have a pivot.
	order []int32
	// singletons lists columns that can be pivoted without any fill.
	singletons []int32
	touched    []int32
}

// refactor factors the basis afresh, and moves each basic variable to its pivot's row.
// Singleton columns and rows come first, which is nearly all of a sparse basis. If the
// basis is singular, logical variables take the places that are left.
func (s *Solver) refactor() {
	s.lower.reset()
	s.upper.reset()
	s.updates.reset()
	e := elimination{Solver: s, pending: make([]bool, s.columns), inColumn: make([]int32, s.columns), inRow: make([]int32, len(s.basic))}
	structural := e.placeLogicals()
	for _, j := range structural {
		e.pending[j] = true
		for _, a := range s.byColumn[j] {
			if s.basic[a.Index] < 0 {
				e.inColumn[j]++
				e.inRow[a.Index]++
			}
		}
		if e.inColumn[j] == 1 {
			e.singletons = append(e.singletons, j)
		}
	}
	e.pivotColumnSingletons()
	e.pivotRowSingletons()
	// No later column has an entry in the rows so far, so their etas cannot touch it.
	dense := len(s.lower.etas)
	structural = slices.DeleteFunc(structural, func(j int32) bool { return !e.pending[j] })
	slices.SortStableFunc(structural, func(a, b int32) int { return cmp.Compare(e.inColumn[a], e.inColumn[b]) })
	for _, j := range structural {
		e.eliminate(j, s.lower.etas[dense:], -1)
	}
	for row, j := range s.basic {
		if j < 0 {
			s.basic[row] = s.logical(int32(row))
			s.isBasic[s.basic[row]], s.weight[s.basic[row]] = true, 1
			e.order = append(e.order, int32(row))
		}
	}
	e.transposeUpper()
	s.Work += int64(4*s.size() + 2*s.columns + 8*len(s.basic))
}

// placeLogicals gives each basic logical variable its own row, and returns the others.
func (e *elimination) placeLogicals() (structural []int32) {
	for row, j := range e.basic {
		if int(j) < e.columns {
			structural = append(structural, j)
		}
		e.basic[row] = -1
		if logical := e.logical(int32(row)); e.isBasic[logical] {
			e.basic[row] = logical
			e.order = append(e.order, int32(row))
		}
	}
	return structural
}

func (e *elimination) pivotColumnSingletons() {
	for next := 0; next < len(e.singletons); next++ {
		e.eliminate(e.singletons[next], nil, -1)
	}
}

func (e *elimination) pivotRowSingletons() {
	var rows []int32
	for row, count := range e.inRow {
		if count == 1 && e.basic[row] < 0 {
			rows = append(rows, int32(row))
		}
	}
	for next := 0; next < len(rows); next++ {
		row := rows[next]
		place := slices.IndexFunc(e.byRow[row], func(a Entry) bool { return e.pending[a.Index] })
		if place < 0 {
			continue
		}
		j := e.byRow[row][place].Index
		e.eliminate(j, nil, row)
		for _, a := range e.byColumn[j] {
			if e.inRow[a.Index] == 1 && e.basic[a.Index] < 0 {
				rows = append(rows, a.Index)
			}
		}
	}
}

// eliminate pivots a column, after applying some etas of lower to it. It chooses the
// row, unless one is given. A column that depends on the others leaves the basis.
func (e *elimination) eliminate(j int32, etas []eta, row int32) {
	x := e.scatter(j, etas)
	if row < 0 {
		row = e.choosePivot(x)
	}
	e.pending[j], e.isBasic[j] = false, row >= 0
	for _, a := range e.byColumn[j] {
		e.inRow[a.Index]--
	}
	if row < 0 {
		for _, i := range e.touched {
			x[i] = 0
		}
		return
	}
	pivot, lowerStart, upperStart := x[row], len(e.lower.entries), len(e.upper.entries)
	x[row] = 0
	for _, i := range e.touched {
		switch value := x[i]; {
		case math.Abs(value) < negligible:
		case e.basic[i] >= 0:
			e.upper.entries = append(e.upper.entries, Entry{i, value})
		default:
			e.lower.entries = append(e.lower.entries, Entry{i, value / pivot})
		}
		x[i] = 0
	}
	e.upper.close(row, pivot, upperStart)
	if len(e.lower.entries) > lowerStart {
		e.lower.close(row, 1, lowerStart)
	}
	e.basic[row], e.order = j, append(e.order, row)
	for _, a := range e.byRow[row] {
		e.inColumn[a.Index]--
		if e.pending[a.Index] && e.inColumn[a.Index] == 1 {
			e.singletons = append(e.singletons, a.Index)
		}
	}
}

// scatter spreads a column over the scratch vector, and lists its rows in touched.
func (e *elimination) scatter(j int32, etas []eta) []float64 {
	x := e.scratch
	e.touched = e.touched[:0]
	for _, a := range e.byColumn[j] {
		x[a.Index] = a.Value
		e.touched = append(e.touched, a.Index)
	}
	for _, step := range etas {
		value := x[step.row]
		if value == 0 {
			continue
		}
		for _, other := range e.lower.entries[step.start:step.end] {
			if x[other.Index] == 0 {
				e.touched = append(e.touched, other.Index)
			}
			x[other.Index] -= value * other.Value
		}
	}
	e.Work += int64(len(etas))
	return x
}

// choosePivot returns the sparsest free row whose entry is large enough, or -1.
func (e *elimination) choosePivot(x []float64) int32 {
	largest := 0.0
	for _, i := range e.touched {
		if e.basic[i] < 0 {
			largest = max(largest, math.Abs(x[i]))
		}
	}
	chosen := int32(-1)
	for _, i := range e.touched {
		if e.basic[i] < 0 && math.Abs(x[i]) >= max(pivotShare*largest, leastPivot) && (chosen < 0 || e.inRow[i] < e.inRow[chosen]) {
			chosen = i
		}
	}
	return chosen
}

func (e *elimination) transposeUpper() {
	rows := &e.upperRows
	rows.reset()
	rows.entries = slices.Grow(rows.entries, len(e.upper.entries))[:len(e.upper.entries)]
	next := make([]int32, len(e.basic))
	for _, a := range e.upper.entries {
		next[a.Index]++
	}
	pivots := slices.Repeat([]float64{1}, len(e.basic))
	for _, column := range e.upper.etas {
		pivots[column.row] = column.pivot
	}
	var start int32
	for _, row := range e.order {
		count := next[row]
		if count > 0 || pivots[row] != 1 {
			rows.etas = append(rows.etas, eta{row, start, start + count, pivots[row]})
		}
		next[row] = start
		start += count
	}
	for _, column := range e.upper.etas {
		for _, a := range e.upper.entries[column.start:column.end] {
			rows.entries[next[a.Index]] = Entry{column.row, a.Value}
			next[a.Index]++
		}
	}
}
