package compile

import (
	"math"

	"github.com/nimber/nimber/internal/lang/object"
	"github.com/nimber/nimber/internal/lang/syntax"
)

func (c *compiler) index(x *syntax.Index) expr {
	container, at := c.operand(x.X), c.pos(x)
	if slice, ok := x.Index.(*syntax.Slice); ok {
		return c.slice(container, slice, at)
	}
	index := c.operand(x.Index)
	return c.quickElement(x, func(f *frame) value {
		v, i := container.get(f), index.get(f)
		if item, ok := object.QuickIndex(v, i); ok {
			return item
		}
		return f.at(at).Index(v, i)
	})
}

func (c *compiler) bounds(s *syntax.Slice) func(*frame) object.Bounds {
	low, high, step := c.optional(s.Low), c.optional(s.High), c.optional(s.Step)
	return func(f *frame) object.Bounds {
		return object.Bounds{Low: low.get(f), High: high.get(f), Step: step.get(f)}
	}
}

func (c *compiler) slice(container operand, s *syntax.Slice, at syntax.Pos) expr {
	if s.Step != nil {
		bounds := c.bounds(s)
		return func(f *frame) value {
			v, b := container.get(f), bounds(f)
			return f.at(at).Slice(v, b)
		}
	}
	low, high, hasLow, hasHigh := c.optional(s.Low), c.optional(s.High), s.Low != nil, s.High != nil
	return func(f *frame) value {
		v, from, to := container.get(f), object.Int(0), object.Int(math.MaxInt64)
		if hasLow {
			from = low.get(f)
		}
		if hasHigh {
			to = high.get(f)
		}
		if from.IsSmall() && to.IsSmall() {
			if part, ok := object.QuickSlice(v, from.Small(), to.Small()); ok {
				return part
			}
		}
		return f.at(at).Slice(v, object.Bounds{Low: from, High: to, Step: object.None})
	}
}

func (c *compiler) storeItem(x *syntax.Index) store {
	container, at := c.operand(x.X), c.pos(x)
	if slice, ok := x.Index.(*syntax.Slice); ok {
		bounds := c.bounds(slice)
		return func(f *frame, items value) {
			v, b := container.get(f), bounds(f)
			f.at(at).SetSlice(v, b, items)
		}
	}
	index := c.operand(x.Index)
	return func(f *frame, item value) {
		v, i := container.get(f), index.get(f)
		f.at(at).SetIndex(v, i, item)
	}
}

// updateItem is container[index] op= change.
func (c *compiler) updateItem(x *syntax.Index, s *syntax.AugAssign) stmt {
	container, at := c.operand(x.X), c.pos(x)
	update := c.update(s)
	if slice, ok := x.Index.(*syntax.Slice); ok {
		bounds := c.bounds(slice)
		return func(f *frame) flow {
			v, b := container.get(f), bounds(f)
			items := update(f, f.at(at).Slice(v, b))
			f.at(at).SetSlice(v, b, items)
			return next
		}
	}
	index := c.operand(x.Index)
	return func(f *frame) flow {
		v, i := container.get(f), index.get(f)
		item, ok := object.QuickIndex(v, i)
		if !ok {
			item = f.at(at).Index(v, i)
		}
		item = update(f, item)
		f.at(at).SetIndex(v, i, item)
		return next
	}
}

func (c *compiler) deleteItem(x *syntax.Index) stmt {
	container, at := c.operand(x.X), c.pos(x)
	if slice, ok := x.Index.(*syntax.Slice); ok {
		bounds := c.bounds(slice)
		return func(f *frame) flow {
			v, b := container.get(f), bounds(f)
			f.at(at).DeleteSlice(v, b)
			return next
		}
	}
	index := c.operand(x.Index)
	return func(f *frame) flow {
		v, i := container.get(f), index.get(f)
		f.at(at).DeleteIndex(v, i)
		return next
	}
}
