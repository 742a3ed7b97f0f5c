// Package analysis answers the questions that take many searches: why a puzzle has
// no solution, and which candidates occur in some solution. It puts them, through a
// [Prober], to the engine that package solve has chosen.
package analysis
