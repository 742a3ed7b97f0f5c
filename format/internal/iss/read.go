package iss

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

const (
	// maxWork bounds the cells and moves in all the rules of a puzzle. A short text
	// can ask for any number of them, as Replicate may be nested.
	maxWork = 1 << 20
	// cheapSteps is the number of comparisons, or characters, that cost as much as a cell.
	cheapSteps = 32
)

// A reader turns the constraints of one text into a puzzle.
type reader struct {
	*board
	puzzle *grid.Puzzle
	// ties is the mode of FullRankTies.
	ties string
	work int
}

func (r *reader) spend(work int) error {
	if r.work += work; r.work > maxWork {
		return fmt.Errorf("the puzzle's rules are past the limit of %d cells and moves", maxWork)
	}
	return nil
}

// translate returns the puzzle that the constraints of the top level state.
func translate(constraints []constraint, source grid.Source) (*grid.Puzzle, error) {
	constraints = openContainers(constraints)
	b, err := newBoard(constraints)
	if err != nil {
		return nil, err
	}
	r := &reader{board: b, ties: uncluedTies}
	if r.puzzle, err = grid.New(b.Shape); err != nil {
		return nil, err
	}
	r.puzzle.Source = source
	for _, c := range named(constraints, "FullRankTies") {
		r.ties = cmp.Or(c.argument(0), r.ties)
	}
	if b.Regions == nil {
		for _, rule := range eachDistinct(b.pieces) {
			r.puzzle.Add(rule)
		}
	}
	// The negative rules come last, as they spare the edges that have marks.
	negative := func(c constraint) bool { return strings.HasPrefix(c.name, "Strict") }
	for _, last := range []bool{false, true} {
		for _, c := range constraints {
			if negative(c) != last {
				continue
			}
			if err := r.read(c, scope{}, r.state); err != nil {
				return nil, err
			}
		}
	}
	return r.puzzle, r.puzzle.Validate()
}

// openContainers replaces each Container of the top level by its children.
func openContainers(constraints []constraint) []constraint {
	var opened []constraint
	for _, c := range constraints {
		if c.name == "Container" {
			opened = append(opened, openContainers(c.children)...)
		} else {
			opened = append(opened, c)
		}
	}
	return opened
}

// state adds a rule of the top level to the puzzle.
func (r *reader) state(c constraint, rule grid.Rule) {
	givens := r.puzzle.Givens
	if rule.Kind == grid.Allow && len(rule.Values) == 1 && len(rule.Cells) == 1 && givens.At(rule.Cells[0]) == 0 {
		givens[rule.Cells[0].Row][rule.Cells[0].Column] = rule.Values[0]
		return
	}
	statement := grid.Statement{Source: grid.Source{File: r.puzzle.Source.File, Line: c.line}, Rules: one(rule)}
	switch rule.Kind {
	case grid.All:
		statement.Text, statement.Rules = c.brief(), rule.Rules
	case grid.Any:
		statement.Text = c.brief()
	default:
		statement.Text = r.Describe(rule)
	}
	if len(statement.Rules) > 0 {
		r.puzzle.Statements = append(r.puzzle.Statements, statement)
	}
}

// A scope is what the blocks around a constraint do to it.
type scope struct {
	nested bool
	copies []replica
}

// read hands each rule of a constraint to add, with the constraint that it comes from.
func (r *reader) read(c constraint, in scope, add func(constraint, grid.Rule)) error {
	if err := r.spend(1 + len(strings.Join(c.arguments, "~"))/cheapSteps); err != nil {
		return c.fault(err)
	}
	if c.isBlock() {
		return c.fault(r.readBlock(c, in, add))
	}
	kind, known := types[c.name]
	if !known {
		return c.fault(unknownType(c.name))
	}
	if err := r.checkNeeds(kind.needs, in); err != nil {
		return c.fault(err)
	}
	a := &arguments{reader: r, rest: c.arguments, copies: in.copies}
	rules := kind.read(a)
	a.require(strings.Join(a.rest, "") == "", "it has more arguments than it takes")
	if a.err != nil {
		return c.fault(a.err)
	}
	for _, rule := range rules {
		if r.FoundRegions > 0 && !r.ignoresNumbering(rule) {
			return c.fault(errNumbering)
		}
		if err := r.spend(len(rule.Rules)); err != nil {
			return c.fault(err)
		}
		add(c, rule)
	}
	return nil
}

// knownType returns the type that has this name in any letter case, or "".
func knownType(name string) string {
	for _, known := range slices.AppendSeq([]string{"Container", "And", "Or", "Replicate", "End"}, maps.Keys(types)) {
		if strings.EqualFold(name, known) {
			return known
		}
	}
	return ""
}

func unknownType(name string) error {
	if known := knownType(name); known != "" {
		return fmt.Errorf("letter case matters: the type is spelled %s", known)
	}
	return errors.New("this is not one of ISS's types")
}

func (r *reader) checkNeeds(wanted needs, in scope) error {
	switch {
	case wanted&topLevel != 0 && in.nested:
		return errors.New("it cannot stand inside a block")
	case wanted&unmoved != 0 && in.copies != nil:
		return errors.New("it cannot stand inside Replicate")
	case wanted&houses != 0 && r.Free:
		return errors.New("it cannot be used on a Raw grid")
	case wanted&squareGrid != 0 && r.Rows != r.Columns:
		return errors.New("it needs a square grid")
	case wanted&oneToNine != 0 && (r.Lowest() != 1 || r.Values != 9):
		return errors.New("it needs the digits 1 to 9")
	}
	return nil
}

func (r *reader) readBlock(c constraint, in scope, add func(constraint, grid.Rule)) error {
	in.nested = true
	if c.name == "Replicate" {
		return r.replicate(c, in, add)
	}
	if strings.Join(c.arguments, "") != "" {
		return errors.New("it takes no arguments")
	}
	if c.name != "Or" {
		return r.readEach(c.children, in, add)
	}
	var branches []grid.Rule
	for _, child := range c.children {
		branch := allOf()
		if err := r.read(child, in, func(_ constraint, rule grid.Rule) { branch.Rules = append(branch.Rules, rule) }); err != nil {
			return err
		}
		if len(branch.Rules) == 1 {
			branch = branch.Rules[0]
		}
		branches = append(branches, branch)
	}
	add(c, anyOf(branches...))
	return nil
}

func (r *reader) readEach(constraints []constraint, in scope, add func(constraint, grid.Rule)) error {
	for _, c := range constraints {
		if err := r.read(c, in, add); err != nil {
			return err
		}
	}
	return nil
}

// A replica is one copy of the template of a Replicate.
type replica struct{ origin, target grid.Cell }

// move returns the copy's counterpart of a cell of the template.
func (c replica) move(b *board, cell grid.Cell) (grid.Cell, error) {
	by, same := b.stepBetween(c.origin, cell)
	moved, inside := b.move(c.target, by)
	switch {
	case !same:
		return cell, fmt.Errorf("%s is not in the group of Replicate's origin", b.cellName(cell))
	case !inside:
		return cell, fmt.Errorf("its copy at %s passes the edge", b.cellName(c.target))
	}
	return moved, nil
}

func (r *reader) replicate(c constraint, in scope, add func(constraint, grid.Rule)) error {
	offsets, bitsErr := parseBitSet(c.argument(0), base64Digits)
	origin, originErr := r.parseCell(cmp.Or(c.argument(1), "R1C1"))
	if err := cmp.Or(bitsErr, originErr, r.spend(len(offsets))); err != nil {
		return err
	}
	start := r.places[origin]
	for _, offset := range offsets {
		if start.index+offset >= len(start.group.cells) {
			return errors.New("it has a target past the last cell of its group")
		}
		inner := in
		inner.copies = append([]replica{{origin, start.group.cells[start.index+offset]}}, in.copies...)
		if err := r.readEach(c.children, inner, add); err != nil {
			return err
		}
	}
	return nil
}
