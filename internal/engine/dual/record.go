package dual

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/gridsat/gridsat/sat"
)

// Nothing is the profit while no model is known, and the bound when none exists.
const Nothing = math.MinInt64

// Record is what all the engines at work on a formula know: the best model so far, and
// a bound that no model exceeds. It is closed once the two meet. Goroutines may share it.
type Record struct {
	formula       *sat.Formula
	profit, bound atomic.Int64

	mutex  sync.Mutex
	model  sat.Model
	credit string
}

// NewRecord returns a record with no model, whose bound counts every positive profit.
func NewRecord(formula *sat.Formula) *Record {
	r := &Record{formula: formula}
	bound := formula.BaseProfit
	for _, weight := range formula.Profits {
		bound += max(weight.Amount, 0)
	}
	r.profit.Store(Nothing)
	r.bound.Store(bound)
	return r
}

// Offer keeps a model of the formula if it is the best so far.
func (r *Record) Offer(engine string, model sat.Model) {
	profit := r.formula.Profit(model)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if profit > r.Profit() {
		// The copy is never nil, even for a formula with no variables.
		r.model, r.credit = append(sat.Model{}, model...), engine
		r.profit.Store(profit)
	}
}

// Limit notes a proof that no model earns more than both the bound and the best
// that has been offered.
func (r *Record) Limit(engine string, bound int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.Closed() && bound < r.bound.Load() {
		r.bound.Store(bound)
		if r.Closed() {
			r.credit = engine
		}
	}
}

// Profit is what the best model earns.
func (r *Record) Profit() int64 { return r.profit.Load() }

// Bound is a profit that no model exceeds.
func (r *Record) Bound() int64 { return max(r.bound.Load(), r.Profit()) }

// Closed reports whether the best model is optimal, or there is none at all.
func (r *Record) Closed() bool { return r.bound.Load() <= r.Profit() }

// Best returns the best model or nil, and the engine that closed the record or
// else found that model.
func (r *Record) Best() (model sat.Model, engine string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.model, r.credit
}
