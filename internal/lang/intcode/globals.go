package intcode

import (
	"slices"

	"github.com/nimber/nimber/internal/lang/constant"
	"github.com/nimber/nimber/internal/lang/syntax"
)

// globals knows the top-level functions and imports that nothing replaces.
type globals struct {
	defs    map[string]*syntax.Def
	imports map[string]string // "math", or "math.gcd"
	terms   map[string]*term
}

func findGlobals(file *syntax.File) *globals {
	g := &globals{map[string]*syntax.Def{}, map[string]string{}, map[string]*term{}}
	writes := file.CountBindings()
	for _, statement := range file.Body {
		switch s := statement.(type) {
		case *syntax.Def:
			if writes[s.Name.Name] == 1 {
				g.defs[s.Name.Name] = s
			}
		case *syntax.Import:
			for _, item := range s.Items {
				if name := item.Target.Name; writes[name] == 1 {
					if g.imports[name] = item.Module; item.Member != "" {
						g.imports[name] += "." + item.Member
					}
				}
			}
		}
	}
	return g
}

// isCache reports whether a decorator is one of the caches of functools.
func (g *globals) isCache(decorator syntax.Expr) bool {
	if call, ok := decorator.(*syntax.Call); ok && len(call.Args) <= 1 {
		decorator = call.Func
	}
	var member string
	if attribute, ok := decorator.(*syntax.Attribute); ok {
		decorator, member = attribute.X, "."+attribute.Name
	}
	name, ok := decorator.(*syntax.Name)
	return ok && slices.Contains([]string{"functools.cache", "functools.lru_cache"}, g.imports[name.Name]+member)
}

func (c *compiler) global(name string) *term {
	t := c.globals.terms[name]
	if t != nil {
		return t
	}
	if def := c.globals.defs[name]; def != nil {
		for _, param := range def.Func.Params {
			switch param.Default.(type) {
			case nil, *syntax.Int, *syntax.Bool, *syntax.None:
			default:
				panic(refusal("a default that is no literal"))
			}
		}
		t = (&frame{compiler: c}).makeFunction(def.Func)
		for _, decorator := range def.Decorators {
			require(c.globals.isCache(decorator) && !def.Func.Frame.Generator, "a decorator")
			t.cached = true
		}
	} else if path := c.globals.imports[name]; path != "" {
		t = &term{kind: builtinKind, text: path}
	} else {
		held, ok := c.source.Constant(name)
		require(ok, "a constant that is not made of integers")
		t = c.constantTerm(held)
	}
	c.globals.terms[name] = t
	return t
}

func (c *compiler) constantTerm(held any) *term {
	collection := func(k kind, items []any) *term {
		t := &term{kind: k}
		for _, item := range items {
			t.items = append(t.items, c.constantTerm(item))
		}
		return t
	}
	switch held := held.(type) {
	case int64:
		return integer(c.constant(held))
	case bool:
		return c.boolean(held)
	case string:
		return &term{kind: textKind, text: held}
	case constant.Tuple:
		return collection(tupleKind, held)
	case constant.List:
		return collection(listKind, held)
	case constant.Set:
		return collection(setKind, held)
	case constant.Range:
		return collection(rangeKind, []any{held.Start, held.Stop, held.Step})
	case nil:
		return none
	}
	panic(refusal("a constant that is not made of small integers"))
}

func (c *compiler) boolean(b bool) *term { return &term{kind: boolKind, reg: c.constant(oneIf(b))} }

// tableOf returns the numbers of items, if they are all constant integers.
func (c *compiler) tableOf(items []*term) ([]int64, bool) {
	c.spend(len(items) / 16)
	table := make([]int64, len(items))
	for i, item := range items {
		n, ok := c.known(item.reg)
		if table[i] = n; !ok || item.kind != intKind {
			return nil, false
		}
	}
	return table, true
}

// lookUp emits opLoad or opMember.
func (c *compiler) lookUp(op opcode, table []int64, key register) register {
	dst := c.newRegister()
	c.emit(op, dst, key, register(len(c.tables)))
	c.tables = append(c.tables, table)
	return dst
}
