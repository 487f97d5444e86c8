package syntax

// BoundNames visits the names that n itself binds or deletes, and not those of its children.
func BoundNames(n Node, visit func(*Name)) {
	switch n := n.(type) {
	case *Assign:
		TargetNames(visit, n.Targets...)
	case *Delete:
		TargetNames(visit, n.Targets...)
	case *AugAssign:
		TargetNames(visit, n.Target)
	case *For:
		TargetNames(visit, n.Target)
	case *Walrus:
		visit(n.Target)
	case *Def:
		visit(n.Name)
	case *Import:
		for _, item := range n.Items {
			visit(item.Target)
		}
	}
}

// TargetNames visits the names that an assignment to targets binds. One to an item binds none.
func TargetNames(visit func(*Name), targets ...Expr) {
	for _, target := range targets {
		Walk(target, func(n Node) bool {
			if name, ok := n.(*Name); ok {
				visit(name)
			}
			_, isItem := n.(*Index)
			return !isItem
		})
	}
}

// GlobalsBoundBy lists the top-level names that n itself binds or deletes, once it is resolved.
func GlobalsBoundBy(n Node) (names []string) {
	BoundNames(n, func(name *Name) {
		if name.Binding.Scope == Global {
			names = append(names, name.Name)
		}
	})
	return names
}

// CountBindings says how many places of a resolved file bind or delete each top-level name.
func (f *File) CountBindings() map[string]int {
	counts := map[string]int{}
	for _, s := range f.Body {
		Walk(s, func(n Node) bool {
			for _, name := range GlobalsBoundBy(n) {
				counts[name]++
			}
			return true
		})
	}
	return counts
}
