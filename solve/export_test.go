package solve

// The tests take their engines from the table, so that a new row is tested too.
var (
	// CompleteEngines take every puzzle and can refute.
	CompleteEngines = engineNames(func(e *engine) bool { return e.can(canRefute) && e.handles == nil })
	askingEngines   = engineNames(func(e *engine) bool { return e.can(canAssume) })
)
