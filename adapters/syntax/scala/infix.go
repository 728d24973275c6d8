package scala

import (
	"slices"
	"strings"
	"unicode"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
)

// link is an operator with the operand that is written after it.
type link struct{ operator, operand tree.Node }

// infix walks a chain of operators, which the grammar groups from the left whatever they are.
func (w *walker) infix(n tree.Node) facts.ExprID {
	var chain []link
	for ; n.Kind() == "infix_expression"; n = n.Field("left") {
		chain = append(chain, link{n.Field("operator"), n.Field("right")})
	}
	slices.Reverse(chain)
	value, _ := w.operate(n, chain, 0)
	return value
}

// firsts are the characters that operators start with, from those that bind loosest. Any other binds tightest.
var firsts = []string{"|", "^", "&", "=!", "<>", ":", "+-", "*/%"}

func precedence(operator string) int {
	const assigning, worded = 0, 1
	switch {
	case operator == "" || unicode.IsLetter(rune(operator[0])) || operator[0] == '_' || operator[0] == '`':
		return worded
	case strings.HasSuffix(operator, "=") && !slices.Contains([]string{"<=", ">=", "!="}, operator) && operator[0] != '=':
		return assigning
	}
	if i := slices.IndexFunc(firsts, func(class string) bool { return strings.Contains(class, operator[:1]) }); i >= 0 {
		return worded + 1 + i
	}
	return worded + 1 + len(firsts)
}

// operate applies to an operand the links that bind at least so tightly, and returns the others.
func (w *walker) operate(first tree.Node, chain []link, least int) (_ facts.ExprID, rest []link) {
	value := w.Visit(first)
	for len(chain) > 0 && precedence(chain[0].operator.Text()) >= least {
		next := chain[0]
		tighter, fromRight := precedence(next.operator.Text())+1, strings.HasSuffix(next.operator.Text(), ":")
		if chain = chain[1:]; fromRight {
			tighter--
		}
		args, grouped := []walk.Argument{{}}, len(chain) > 0 && precedence(chain[0].operator.Text()) >= tighter
		lists := slices.Contains([]string{"tuple_expression", "parenthesized_expression", "block", "case_block", "colon_argument"}, next.operand.Kind())
		if lists && !grouped && !fromRight && !isTest(next.operator) {
			args = w.arguments(next.operand)
		} else if args[0].Value, chain = w.operate(next.operand, chain, tighter); fromRight {
			value, args[0].Value = args[0].Value, value
		}
		value = w.applyOperator(value, next.operator, args)
	}
	return value, chain
}

func isTest(operator tree.Node) bool {
	return slices.Contains([]string{"==", "!=", "&&", "||"}, operator.Text())
}

func (w *walker) applyOperator(receiver facts.ExprID, operator tree.Node, args []walk.Argument) facts.ExprID {
	if operator.Text() == "eq" || operator.Text() == "ne" {
		return w.Builtin("boolean")
	}
	result := w.Invoke(args, func(args []facts.ExprID) facts.ExprID { return w.Select(receiver, operator, args) }, w.Call)
	if isTest(operator) {
		return w.First(result, w.Builtin("boolean"))
	}
	if operator.Text() == "->" && len(args) == 1 {
		return w.Tuple(receiver, args[0].Value)
	}
	return result
}
