package compile

import (
	"github.com/nimber/nimber/internal/lang/object"
	"github.com/nimber/nimber/internal/lang/syntax"
)

// cond compiles bool(x), without making the value where it can.
func (c *compiler) cond(x syntax.Expr) cond {
	defer c.enter()()
	switch x := x.(type) {
	case *syntax.Compare:
		if len(x.Ops) == 1 {
			return c.compare(x.Ops[0], x.Operands[0], x.Operands[1], c.pos(x))
		}
		return c.chain(x)
	case *syntax.Logical:
		left, right := c.cond(x.X), c.cond(x.Y)
		if x.Op == syntax.And {
			return func(f *frame) bool { return left(f) && right(f) }
		}
		return func(f *frame) bool { return left(f) || right(f) }
	case *syntax.Unary:
		if x.Op == syntax.Not {
			test := c.cond(x.X)
			return func(f *frame) bool { return !test(f) }
		}
	}
	operand := c.operand(x)
	return func(f *frame) bool { return operand.get(f).Truth() }
}

func (c *compiler) truthValue(x syntax.Expr) expr {
	test := c.cond(x)
	return func(f *frame) value { return object.Bool(test(f)) }
}

// orders is a set of the ways in which two integers can compare.
type orders uint8

const (
	below orders = 1 << iota
	equal
	above
)

// accepted is empty for an operator that does not compare integers.
var accepted = [...]orders{
	syntax.Eq: equal, syntax.NotEq: below | above, syntax.Less: below, syntax.LessEq: below | equal,
	syntax.Greater: above, syntax.GreaterEq: above | equal, syntax.IsNot: 0,
}

func (o orders) has(a, b value) bool {
	order := equal
	if a.Small() < b.Small() {
		order = below
	}
	if a.Small() > b.Small() {
		order = above
	}
	return o&order != 0
}

func (c *compiler) compare(op syntax.Op, x, y syntax.Expr, at syntax.Pos) cond {
	left, accepts := c.operand(x), accepted[op]
	if op == syntax.In || op == syntax.NotIn {
		container, wanted := c.readOnly(y), op == syntax.In
		return func(f *frame) bool {
			item, v := left.get(f), container.get(f)
			return f.at(at).Contains(v, item) == wanted
		}
	}
	right := c.operand(y)
	if op == syntax.Is || op == syntax.IsNot {
		wanted := op == syntax.Is
		return func(f *frame) bool { return (left.get(f) == right.get(f)) == wanted }
	}
	if char, ok := c.comparedChar(op, y); ok {
		wanted := op == syntax.Eq
		return func(f *frame) bool { return left.get(f).IsChar(char) == wanted }
	}
	return func(f *frame) bool {
		a, b := left.get(f), right.get(f)
		if a.IsSmall() && b.IsSmall() {
			return accepts.has(a, b)
		}
		return f.at(at).Compare(op, a, b)
	}
}

func (c *compiler) chain(x *syntax.Compare) cond {
	operands, ops, at := c.operands(x.Operands), x.Ops, c.pos(x)
	return func(f *frame) bool {
		a := operands[0].get(f)
		for i, op := range ops {
			b := operands[i+1].get(f)
			if accepts := accepted[op]; accepts != 0 && a.IsSmall() && b.IsSmall() {
				if !accepts.has(a, b) {
					return false
				}
			} else if !f.at(at).Compare(op, a, b) {
				return false
			}
			a = b
		}
		return true
	}
}
