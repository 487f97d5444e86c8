package symbolic

import "github.com/nimber/nimber/internal/words"

// What is not modelled.
var (
	notLinear       = words.Define("symbolic.not-linear", "{0} between two unknown numbers is not linear arithmetic")
	badPower        = words.Define("symbolic.power", "this power cannot be expressed: its base must be a power of 2 or 3, and its exponent a loop's counter or a bit length")
	logBound        = words.Define("symbolic.log-bound", "a power whose exponent runs up to a number, or to its bit length, can be expressed only while it is at most that number")
	unknownStep     = words.Define("symbolic.step", "a range whose step is unknown is not linear arithmetic")
	frozen          = words.Define("symbolic.frozen", "a change to this list or set is not modelled")
	badTypes        = words.Define("symbolic.types", "{0} is not modelled for these values")
	notModelled     = words.Define("symbolic.not-modelled", "{0} is not modelled")
	needsConstant   = words.Define("symbolic.needs-constant", "{0} is modelled only for constants")
	badGlobal       = words.Define("symbolic.global", "{0} is neither plain data nor a function that one def at the top level defines")
	badCache        = words.Define("symbolic.cache", "the cache of {0} may hold something other than what its code gives")
	unknownValue    = words.Define("symbolic.unknown-value", "{0} may have no value here, or one from a loop that has no closed form")
	loopCarries     = words.Define("symbolic.loop-carries", "a loop changes this in a way that has no closed form")
	badHalving      = words.Define("symbolic.halving", "a loop can be followed as it halves a power of 2, but not another number")
	readInLoop      = words.Define("symbolic.read-in-loop", "this is read by the loop that adds to it")
	changedInLoop   = words.Define("symbolic.changed-in-loop", "a collection changes while a loop runs over it")
	iteratorReused  = words.Define("symbolic.iterator-reused", "an iterator is used a second time")
	orderUnknown    = words.Define("symbolic.order-unknown", "the order of these items is not modelled")
	lengthUnknown   = words.Define("symbolic.length-unknown", "the length of this sequence has no bound")
	endless         = words.Define("symbolic.endless", "this loop may never end")
	tooDeep         = words.Define("symbolic.too-deep", "this recursion has no small bound")
	tooLong         = words.Define("symbolic.too-long", "the rules are too long to read symbolically")
	tooLarge        = words.Define("symbolic.too-large", "this number is too large to read symbolically")
	badOption       = words.Define("symbolic.option", "this position is not made of integers alone")
	longerOption    = words.Define("symbolic.longer-option", "this position has more values than the {0} that were asked about")
	belowZero       = words.Define("symbolic.below-zero", "this position can have a negative value, but proofs are about natural numbers")
	admitsNegatives = words.Define("symbolic.admits-negatives", "valid accepts negative values, but proofs are about natural numbers")
	drawn           = words.Define("symbolic.drawn", "the game can end in a draw, but proofs tell only wins from losses")
	notNumber       = words.Define("symbolic.not-number", "the formula does not give an integer")
)

// What Python raises.
var (
	negativeOption = words.Define("symbolic.negative-option", "this option can be negative")
	misfit         = words.Define("symbolic.misfit", "this position does not fit the parameters of moves")
	zeroDivisor    = words.Define("symbolic.zero-divisor", "this can divide by zero")
	negativeShift  = words.Define("symbolic.negative-shift", "this shift or exponent can be negative")
	outOfRange     = words.Define("symbolic.out-of-range", "this index or key can be missing")
	failedAssert   = words.Define("symbolic.assert", "this assertion can fail")
	raised         = words.Define("symbolic.raise", "this error can be raised")
	wrongLength    = words.Define("symbolic.wrong-length", "there can be too few or too many values here")
	badArguments   = words.Define("symbolic.arguments", "{0} is given the wrong arguments")
	badResult      = words.Define("symbolic.result", "result can return something other than N, P, D or None")
)
