package grid

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// maxExpression limits an expression's length, and with that the time to evaluate it.
const maxExpression = 4096

// variables names the digits that an expression sees, in order.
const variables = "abcdefghijklmnopqrstuvwxyz"

// The part of the expr language that is allowed. None of it loops, so an
// expression costs no more than its length.
var (
	allowedOperators = []string{"+", "-", "*", "/", "%", "^", "**", "==", "!=", "<", "<=", ">", ">=", "and", "&&", "or", "||", "not", "!", "in"}
	allowedFunctions = []string{"abs", "min", "max", "floor"}
)

type expressionKey struct {
	text  string
	arity int
}

var expressions cache[expressionKey, *vm.Program]

func compileExpression(text string, arity int) (*vm.Program, error) {
	return expressions.get(expressionKey{text, arity}, func() (*vm.Program, error) {
		if len(text) > maxExpression || arity > len(variables) {
			return nil, fmt.Errorf("an expression may have %d characters and %d cells at most", maxExpression, len(variables))
		}
		tree, err := parser.Parse(text)
		if err != nil {
			return nil, expressionError(err)
		}
		var screen screening
		if ast.Walk(&tree.Node, &screen); screen.refused != nil {
			return nil, fmt.Errorf("an expression cannot hold %.40s: use arithmetic, comparisons, and, or, not, in, ?:, abs, min, max and floor", screen.refused.String())
		}
		program, err := expr.Compile(text, expr.Env(environment(arity)), expr.AsBool())
		return program, expressionError(err)
	})
}

// expressionError keeps the library's message to one line.
func expressionError(err error) error {
	if fault, located := errors.AsType[*file.Error](err); located {
		return fmt.Errorf("its expression has a fault at character %d: %s", fault.From+1, fault.Message)
	}
	if err != nil {
		return fmt.Errorf("its expression must be a condition, such as a + b == 7: %w", err)
	}
	return nil
}

// screening finds a part of an expression that is not allowed.
type screening struct{ refused ast.Node }

func (s *screening) Visit(node *ast.Node) {
	allowed := false
	switch n := (*node).(type) {
	case *ast.IdentifierNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.ArrayNode, *ast.ConditionalNode:
		allowed = true
	case *ast.UnaryNode:
		allowed = slices.Contains(allowedOperators, n.Operator)
	case *ast.BinaryNode:
		allowed = slices.Contains(allowedOperators, n.Operator)
	case *ast.BuiltinNode:
		allowed = slices.Contains(allowedFunctions, n.Name)
	}
	if !allowed {
		s.refused = *node
	}
}

func environment(arity int) map[string]any {
	env := make(map[string]any, arity)
	for i := range arity {
		env[variables[i:i+1]] = 0
	}
	return env
}

// evaluator returns a valid expression as a function of digits. Digits for which
// it has no value, as with a remainder by 0, fail.
func evaluator(text string, arity int) func(digits []int) bool {
	program, _ := compileExpression(text, arity)
	env := environment(arity)
	var machine vm.VM
	return func(digits []int) bool {
		for i, digit := range digits {
			env[variables[i:i+1]] = digit
		}
		result, err := machine.Run(program, env)
		return err == nil && result == true
	}
}

// maxCached bounds the memory that a long-running program spends on a cache.
const maxCached = 4096

// cache keeps what was compiled from a rule's text, so that rules can stay plain
// data and yet be checked against many solutions.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]V
}

func (c *cache[K, V]) get(key K, compile func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if value, known := c.entries[key]; known {
		return value, nil
	}
	value, err := compile()
	if err != nil {
		return value, err
	}
	if c.entries == nil || len(c.entries) >= maxCached {
		c.entries = map[K]V{}
	}
	c.entries[key] = value
	return value, nil
}
