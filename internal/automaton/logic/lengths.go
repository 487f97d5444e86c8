package logic

// WithoutLengthBounds takes from a conjunction the parts that no automaton can express
// because they bound a logarithm in a larger base by a bit length, as range(n.bit_length())
// bounds the k of 4**k. Wherever enough holds, f is the same as rest.
func WithoutLengthBounds(f *Formula) (rest, enough *Formula) {
	var kept, sufficient []*Formula
	for _, part := range f.conjuncts() {
		if implying := impliesLengthBound(part); implying != nil {
			sufficient = append(sufficient, implying)
		} else {
			kept = append(kept, part)
		}
	}
	return And(kept...), And(sufficient...)
}

// impliesLengthBound returns nil unless f is such a bound.
func impliesLengthBound(f *Formula) *Formula {
	t := f.term // f says that t <= 0
	if f.kind == notFormula {
		f = f.parts[0]
		t = f.term.Neg().Plus(1)
	}
	if f.kind != atMostZero || len(t.multiples) != 2 {
		return nil
	}
	log, length := t.multiples[0], t.multiples[1]
	if log.factor != one {
		log, length = length, log
	}
	shift := t.constant.Plus(-1).Clamp()
	if log.factor != one || log.symbol.kind != logSymbol || log.symbol.base == 2 ||
		!length.factor.Plus(1).IsZero() || length.symbol.measured == nil || shift < -mostShift || shift > mostShift {
		return nil
	}
	// If base^(log + shift) <= x then 2^(log + shift) <= x, so log + shift is less than the length of x.
	base := log.symbol.base
	return AtMost(log.symbol.then.Times(raise(base, max(shift, 0))), length.symbol.measured.Times(raise(base, max(-shift, 0))))
}
