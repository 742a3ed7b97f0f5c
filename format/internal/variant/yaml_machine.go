package variant

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// breakWord stands for [grid.Break] in a move.
const breakWord = "break"

// machine reads an automaton. A move is a state, some digits and the next state.
func (r *yamlReader) machine(item *yaml.Node, keys source.Fields) *grid.Machine {
	if keys["start"] == nil || keys["accept"] == nil || keys["moves"] == nil {
		r.Fail(item, "an automaton needs start, accept and moves")
	}
	start, accept := words(r.joined(keys["start"])), words(r.joined(keys["accept"]))
	var moves [][]string
	var met []string
	for _, node := range r.List(keys["moves"]) {
		move := words(r.joined(node))
		if len(move) < 3 {
			r.Fail(node, "a move is a state, one or more digits, and the next state")
			return nil
		}
		moves, met = append(moves, move), append(met, move[0], move[len(move)-1])
	}
	numbers := stateNumbers(slices.Concat(start, met), accept)
	if slices.ContainsFunc(slices.Concat(start, met), isName) {
		r.checkStates(keys, start, accept, moves)
	}
	m := &grid.Machine{}
	for _, name := range start {
		m.Start = append(m.Start, numbers[name])
	}
	for _, name := range accept {
		number, known := numbers[name]
		if m.Accept = append(m.Accept, number); !known {
			r.Fail(keys["accept"], "no move leads to the state %.20q", name)
		}
	}
	for i, node := range r.List(keys["moves"]) {
		last := len(moves[i]) - 1
		for _, word := range moves[i][1:last] {
			value := grid.Break
			if word != breakWord {
				value = r.value(node, word)
			}
			m.Moves = append(m.Moves, grid.Move{From: numbers[moves[i][0]], Value: value, To: numbers[moves[i][last]]})
		}
	}
	return m
}

// checkStates finds the slips by which a typed machine would accept nothing.
// Numbered states are not checked, as a stored machine may have any form.
func (r *yamlReader) checkStates(keys source.Fields, start, accept []string, moves [][]string) {
	live, breaks := map[string]bool{}, false
	for _, name := range accept {
		live[name] = true
	}
	for _, move := range moves {
		live[move[0]] = true
		breaks = breaks || slices.Contains(move[1:len(move)-1], breakWord)
	}
	for _, name := range start {
		if !live[name] {
			r.Fail(keys["start"], "no move leaves the state %.20q", name)
		}
	}
	for i, node := range r.List(keys["moves"]) {
		if last := moves[i][len(moves[i])-1]; !live[last] && !isName(last) {
			r.Fail(node, "a move ends with the next state, and %s is none", last)
		}
	}
	if len(r.List(keys["then"])) > 0 && !breaks {
		r.Fail(keys["then"], "no move reads the word %s, which stands between two lines", breakWord)
	}
}

func isName(word string) bool {
	_, err := strconv.Atoi(word)
	return err != nil
}

// stateNumbers numbers the states that are used as they first appear. If all
// states are written as numbers, each keeps its own.
func stateNumbers(used, accepting []string) map[string]int {
	numbers := map[string]int{}
	for _, name := range slices.Concat(used, accepting) {
		number, err := strconv.Atoi(name)
		if numbers[name] = number; err == nil {
			continue
		}
		clear(numbers)
		for _, name := range used {
			if _, known := numbers[name]; !known {
				numbers[name] = len(numbers)
			}
		}
		break
	}
	return numbers
}
