package sat

import "context"

// Status is an engine's verdict on a formula.
type Status int

// The verdicts. Unknown means that the engine was stopped or ran out of budget.
const (
	Unknown Status = iota
	Satisfiable
	Unsatisfiable
)

// Query is one question about an engine's formula.
type Query struct {
	// Assume lists literals that must hold, for this query alone.
	Assume []Lit
	// Conflicts is the budget. 0 means no limit.
	Conflicts int64
}

// Answer is the reply to a query.
type Answer struct {
	Status Status
	// Model has a value for each variable of the formula, when Satisfiable.
	Model Model
	// Core is a part of the assumptions that cannot hold together, when
	// Unsatisfiable. It need not be minimal, and may be all of them. If it is
	// empty, the formula has no model at all.
	Core []Lit
	// Conflicts is the number that this query took, if the engine tells.
	Conflicts int64
}

// Engine answers queries about one formula. One goroutine may use it at a time.
// To have package solve use yours, set its Options.NewEngine.
type Engine interface {
	// Add tightens the formula with a clause over distinct variables of its own.
	Add(clause []Lit)
	// Solve answers Unknown, with no error, soon after ctx ends.
	Solve(ctx context.Context, query Query) (Answer, error)
}
