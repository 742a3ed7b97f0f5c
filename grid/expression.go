package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

const (
	// maxExpression limits an expression's characters and its parts.
	maxExpression = 4096
	// maxEvaluation limits an expression's parts times the tuples that it is tried on.
	maxEvaluation = 1 << 28
)

// variables names the digits that an expression sees, in order.
const variables = "abcdefghijklmnopqrstuvwxyz"

// tests are the operators that give a condition. With [operations], they are
// all that is allowed of the expr language, and none of them loops.
var tests = []string{"==", "!=", "<", "<=", ">", ">=", "in", "and", "&&", "or", "||", "not", "!"}

type expressionKey struct {
	text  string
	arity int
}

type expression struct {
	program *vm.Program
	// parts measures the work of one evaluation.
	parts int
}

var expressions cache[expressionKey, expression]

func compileExpression(text string, arity int) (expression, error) {
	return expressions.get(expressionKey{text, arity}, func() (expression, error) {
		parts, err := screenExpression(text, arity)
		if err != nil {
			return expression{}, err
		}
		options := []expr.Option{expr.Env(environment(arity)), expr.AsBool(), expr.Optimize(false), expr.Patch(exactly{})}
		for name, operation := range operations {
			options = append(options, expr.Function(name, operation.call, operation.signature))
		}
		program, err := expr.Compile(text, options...)
		if fault, located := errors.AsType[*file.Error](err); located {
			return expression{}, faultAt(fault.From, "a number, a condition or a list stands where another of these is needed")
		}
		return expression{program, parts}, err
	})
}

func faultAt(offset int, message string) error {
	return fmt.Errorf("its expression has a fault at character %d: %s", offset+1, message)
}

// screenExpression refuses what is not arithmetic on the cells, and counts the parts.
func screenExpression(text string, arity int) (parts int, err error) {
	if len(text) > maxExpression || arity > len(variables) {
		return 0, fmt.Errorf("an expression may have %d characters and %d cells at most", maxExpression, len(variables))
	}
	// The library would skip what follows either mark as a comment.
	if at := max(strings.Index(text, "//"), strings.Index(text, "/*")); at >= 0 {
		return 0, faultAt(at, "write / to divide, and floor(a / b) to round down")
	}
	tree, err := parser.Parse(text)
	if fault, located := errors.AsType[*file.Error](err); located {
		if strings.Contains(fault.Message, `Operator("=")`) {
			return 0, faultAt(fault.From, "write == to compare")
		}
		return 0, faultAt(fault.From, fault.Message)
	}
	if err != nil {
		return 0, err
	}
	screen := screening{names: variables[:arity]}
	ast.Walk(&tree.Node, &screen)
	if screen.fault == nil && !isCondition(tree.Node) {
		return 0, errors.New("its expression must be a condition, such as a + b == 7")
	}
	return screen.parts, screen.fault
}

type screening struct {
	names string
	parts int
	fault error
}

func (s *screening) Visit(node *ast.Node) {
	s.parts++
	if s.fault == nil {
		s.fault = s.check(*node)
	}
	if s.fault != nil {
		// A walk cannot be stopped, and it meets the b of a < b < c twice, which
		// doubles with each nesting. Cutting off what it has seen ends it soon.
		*node = &ast.NilNode{}
	}
}

func (s *screening) check(node ast.Node) error {
	if s.parts > maxExpression {
		return fmt.Errorf("an expression may have %d parts at most", maxExpression)
	}
	at := node.Location().From
	switch n := node.(type) {
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.ArrayNode:
		return nil
	case *ast.IdentifierNode:
		if len(n.Value) != 1 || !strings.Contains(s.names, n.Value) {
			return faultAt(at, fmt.Sprintf("unknown name %.20s: its cells are called %s", n.Value, strings.Join(strings.Split(s.names, ""), ", ")))
		}
		return nil
	case *ast.ConditionalNode:
		if isCondition(n.Exp1) != isCondition(n.Exp2) {
			return fmt.Errorf("in %.40s, one result is a condition and the other is not", n.String())
		}
		return nil
	case *ast.UnaryNode:
		if isCondition(n) && !isCondition(n.Node) {
			return faultAt(at, "not needs a condition in brackets, as in not (a > b)")
		}
		return nil
	case *ast.BinaryNode:
		if (n.Operator == "^" || n.Operator == "**") && ast.Find(n.Right, makesFraction) != nil {
			return faultAt(at, "an exponent must be a whole number, written without / or decimals")
		}
	}
	if name, _ := operands(node); operations[name].call == nil && !isCondition(node) {
		return fmt.Errorf("an expression cannot hold %.40s: use arithmetic, comparisons, and, or, not, in, ?:, abs, min, max and floor", node.String())
	}
	return nil
}

func isCondition(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BoolNode:
		return true
	case *ast.ConditionalNode:
		return isCondition(n.Exp1)
	case *ast.UnaryNode:
		return slices.Contains(tests, n.Operator)
	case *ast.BinaryNode:
		return slices.Contains(tests, n.Operator)
	}
	return false
}

func makesFraction(node ast.Node) bool {
	_, decimal := node.(*ast.FloatNode)
	name, _ := operands(node)
	return decimal || name == "/"
}

// operands takes an operator or a function apart. A sign counts from 0.
func operands(node ast.Node) (name string, arguments []ast.Node) {
	switch n := node.(type) {
	case *ast.UnaryNode:
		return n.Operator, []ast.Node{&ast.ConstantNode{Value: number{}}, n.Node}
	case *ast.BinaryNode:
		return n.Operator, []ast.Node{n.Left, n.Right}
	case *ast.BuiltinNode:
		return n.Name, n.Arguments
	}
	return "", nil
}

// exactly puts [operations] in the place of the library's arithmetic, which
// rounds, overflows and divides by 0.
type exactly struct{}

func (exactly) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IntegerNode:
		ast.Patch(node, &ast.ConstantNode{Value: number{small: n.Value}})
	case *ast.FloatNode:
		ast.Patch(node, &ast.ConstantNode{Value: decimalNumber(n.Value)})
	default:
		if name, arguments := operands(n); operations[name].call != nil {
			ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: arguments})
		}
	}
}

func environment(arity int) map[string]any {
	env := make(map[string]any, arity)
	for i := range arity {
		env[variables[i:i+1]] = number{}
	}
	return env
}

// evaluator returns a valid expression as a function of digits. Digits for which
// it has no value, as with a division by 0, fail.
func evaluator(text string, arity int) func(digits []int) bool {
	compiled, _ := compileExpression(text, arity)
	env := environment(arity)
	last := make([]int, arity) // the digits in env, which seldom all change
	var machine vm.VM
	return func(digits []int) bool {
		for i, digit := range digits {
			if digit != last[i] {
				last[i] = digit
				env[variables[i:i+1]] = number{small: digit}
			}
		}
		result, err := machine.Run(compiled.program, env)
		return err == nil && result == true
	}
}
