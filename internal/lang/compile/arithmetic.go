package compile

import (
	"slices"

	"github.com/nimber/nimber/internal/lang/object"
	"github.com/nimber/nimber/internal/lang/syntax"
)

func (c *compiler) unary(x *syntax.Unary) expr {
	if x.Op == syntax.Not {
		return c.truthValue(x)
	}
	operand, op, at := c.operand(x.X), x.Op, c.pos(x)
	return func(f *frame) value {
		v := operand.get(f)
		return f.at(at).Unary(op, v)
	}
}

func (c *compiler) binary(x *syntax.Binary) expr {
	if inner, ok := x.X.(*syntax.Binary); ok && x.Op == syntax.Add && inner.Op == syntax.Add {
		return c.sum(x)
	}
	left, right, op, at := c.operand(x.X), c.operand(x.Y), x.Op, c.pos(x)
	switch op {
	case syntax.Add:
		return func(f *frame) value {
			a, b := left.get(f), right.get(f)
			if sum, ok := object.AddSmall(a, b); ok {
				return sum
			}
			return f.at(at).Binary(op, a, b)
		}
	case syntax.Sub:
		return func(f *frame) value {
			a, b := left.get(f), right.get(f)
			if difference, ok := object.SubSmall(a, b); ok {
				return difference
			}
			return f.at(at).Binary(op, a, b)
		}
	case syntax.Mul:
		return func(f *frame) value {
			a, b := left.get(f), right.get(f)
			if product, ok := object.MulSmall(a, b); ok {
				return product
			}
			return f.at(at).Binary(op, a, b)
		}
	}
	return func(f *frame) value {
		a, b := left.get(f), right.get(f)
		if a.IsSmall() && b.IsSmall() {
			if n, ok := object.SmallOp(op, a.Small(), b.Small()); ok {
				return object.Int(n)
			}
		}
		return f.at(at).Binary(op, a, b)
	}
}

// sum compiles a + b + c and so on. It joins strings or tuples in one go, which
// is how most rules build an option.
func (c *compiler) sum(x *syntax.Binary) expr {
	var list []syntax.Expr
	var places []syntax.Pos
	rest := syntax.Expr(x)
	for ok := true; ok && x.Op == syntax.Add; x, ok = rest.(*syntax.Binary) {
		list, places, rest = append(list, x.Y), append(places, c.pos(x)), x.X
	}
	slices.Reverse(list)
	slices.Reverse(places)
	room := c.temporaries(len(list) + 1)
	first, terms := c.operand(rest), c.operands(list)
	return func(f *frame) value {
		total := first.get(f)
		if kind := total.Kind(); kind == object.StrKind || kind == object.TupleKind {
			pieces := f.slots[room : room+len(terms)+1]
			pieces[0] = total
			for i, term := range terms {
				v := term.get(f)
				if pieces[i+1] = v; !v.Is(kind) {
					f.at(places[i]).Binary(syntax.Add, total, v) // fails
				}
			}
			return f.at(places[0]).Concat(pieces)
		}
		for i, term := range terms {
			v := term.get(f)
			sum, ok := object.AddSmall(total, v)
			if !ok {
				sum = f.at(places[i]).Binary(syntax.Add, total, v)
			}
			total = sum
		}
		return total
	}
}

// update compiles the operator and the right side of an augmented assignment.
func (c *compiler) update(s *syntax.AugAssign) func(f *frame, old value) value {
	right, op, at := c.operand(s.Value), s.Op, c.pos(s)
	return func(f *frame, old value) value {
		change := right.get(f)
		if old.IsSmall() && change.IsSmall() {
			if n, ok := object.SmallOp(op, old.Small(), change.Small()); ok {
				return object.Int(n)
			}
		}
		return f.at(at).InPlace(op, old, change)
	}
}
