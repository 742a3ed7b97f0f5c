package wide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/sat"
)

// example is a random problem on a few cells, with a plain check for each of its rules.
type example struct {
	Problem
	cells  [][]Lit
	checks []func(values []int) bool
}

const exampleCells, exampleValues = 7, 4

func newExample(seed uint64) *example {
	random, e := rand.New(rand.NewPCG(seed, 0)), &example{}
	for range exampleCells {
		var lits []Lit
		for range exampleValues {
			lits = append(lits, e.NewLit())
		}
		e.cells = append(e.cells, lits)
		e.AddChoice(lits)
	}
	for range random.IntN(4) {
		e.addRandomGroup(random)
		e.addRandomAutomaton(random)
	}
	return e
}

// addRandomGroup says that exactly one of some cells has a value.
func (e *example) addRandomGroup(random *rand.Rand) {
	cells, value := random.Perm(exampleCells)[:random.IntN(exampleCells)], random.IntN(exampleValues)
	var lits []Lit
	for _, cell := range cells {
		lits = append(lits, e.cells[cell][value])
	}
	e.AddGroup(lits)
	e.checks = append(e.checks, func(values []int) bool {
		return len(slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return values[cell] != value })) == 1
	})
}

// addRandomAutomaton may read a cell twice.
func (e *example) addRandomAutomaton(random *rand.Rand) {
	const states = 5
	var cells []int
	var layers [][]Lit
	for range 1 + random.IntN(exampleCells) {
		cell := random.IntN(exampleCells)
		cells, layers = append(cells, cell), append(layers, e.cells[cell])
	}
	table := random.Perm(states * exampleValues)
	step := func(layer, state, value int) (int, bool) {
		next := table[state*exampleValues+value]
		return next % states, next > layer
	}
	e.AddAutomaton(layers, step, slices.Concat(layers...))
	e.checks = append(e.checks, func(values []int) bool {
		state, allowed := 0, true
		for layer := 0; layer < len(cells) && allowed; layer++ {
			state, allowed = step(layer, state, values[cells[layer]])
		}
		return allowed
	})
}

func (e *example) bruteForce() (solutions []string) {
	values := make([]int, exampleCells)
	for filling := range int(math.Pow(exampleValues, exampleCells)) {
		for cell := range values {
			values[cell], filling = filling%exampleValues, filling/exampleValues
		}
		if !slices.ContainsFunc(e.checks, func(check func([]int) bool) bool { return !check(values) }) {
			solutions = append(solutions, fmt.Sprint(values))
		}
	}
	slices.Sort(solutions)
	return solutions
}

func (e *example) solutionsOf(s *Search) (solutions []string) {
	values := make([]int, exampleCells)
	for s.Next(math.MaxInt32) == sat.Satisfiable {
		for cell, lits := range e.cells {
			values[cell] = slices.IndexFunc(lits, s.Holds)
		}
		solutions = append(solutions, fmt.Sprint(values))
	}
	slices.Sort(solutions)
	return solutions
}

func TestSearchHasTheSolutionsOfBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		e := newExample(seed)
		wanted, s := e.bruteForce(), New(&e.Problem)
		s.Add(e.cells[0][:1])
		s.Add(e.cells[0][1:])
		require.Equal(t, wanted, e.solutionsOf(s), "seed %d, in two parts", seed)
		s.kernels = portable
		s.Restart()
		require.Equal(t, wanted, e.solutionsOf(s), "seed %d, restarted with the portable kernels", seed)
	}
}

func TestKernelsAgreeWithTheirPortableTwins(t *testing.T) {
	for seed := range uint64(200) {
		e, random := newExample(seed), rand.New(rand.NewPCG(seed, 1))
		fast, plain := New(&e.Problem), New(&e.Problem)
		plain.kernels = portable
		var alive lanes
		for w := range alive {
			alive[w] = random.Uint64() | random.Uint64()
			for lit := range fast.possible {
				fast.possible[lit][w] = random.Uint64() | random.Uint64() | random.Uint64()
			}
		}
		copy(plain.possible, fast.possible)
		plainAlive := alive
		fast.sweep(&alive)
		plain.sweep(&plainAlive)
		fast.kernels.transpose(fast.possible)
		plain.kernels.transpose(plain.possible)
		require.Equal(t, plainAlive, alive, "seed %d", seed)
		require.Equal(t, plain.possible, fast.possible, "seed %d", seed)
		require.Equal(t, plain.chooser.survivors, fast.chooser.survivors, "seed %d", seed)
	}
}

func TestAnAutomatonOfTooManyStatesIsRefused(t *testing.T) {
	var p Problem
	var layers [][]Lit
	for range 30 {
		lit := p.NewLit()
		layers = append(layers, []Lit{lit, lit.Not()})
	}
	require.False(t, p.TooLarge())
	p.AddAutomaton(layers, func(_, state, i int) (int, bool) { return 2*state + i, true }, nil)
	require.True(t, p.TooLarge())
}
