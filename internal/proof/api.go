package proof

import (
	"errors"

	"github.com/nimber/nimber/internal/automaton"
	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/lang"
	"github.com/nimber/nimber/internal/lang/syntax"
	"github.com/nimber/nimber/internal/num"
	"github.com/nimber/nimber/internal/words"
)

// Obstacle is a place in the rules or a formula that cannot be modelled exactly,
// or that raises an error at some valid position.
type Obstacle struct {
	Place  *syntax.Error // the file, line and column, with Reason in English
	Reason words.Phrase
	// Raises says that Python would raise an error here. Witness is then a
	// position at which it seems to; run the rules there to be sure.
	Raises  bool
	Witness []num.Int
}

func (o *Obstacle) Error() string { return o.Place.Error() }

// System is a game as relations between the coordinates of positions.
type System struct{}

// Read reads rules symbolically. It fails with an *Obstacle, an error of
// LayoutOf, or a spent budget.
func Read(b *budget.Budget, rules *lang.Rules, problem Problem) (*System, error) {
	return nil, errors.ErrUnsupported
}

// Layout is that of LayoutOf.
func (s *System) Layout() Layout { return Layout{} }

// Coordinates names the game's own coordinates.
func (s *System) Coordinates() []string { return nil }

// Numerations lists those that can express the rules.
func (s *System) Numerations() []automaton.Numeration { return nil }

// Rank finds, once, the proof that play ends. It may fail with ErrNoRank.
func (s *System) Rank(b *budget.Budget) (Rank, error) { return nil, errors.ErrUnsupported }

// Rank is a list of measures that every move lowers, in the order of a dictionary.
type Rank []Measure

// Measure is a weighted sum of the coordinates, their maximum and their minimum.
type Measure struct {
	Weights []int `json:"weights"`
	Max     int   `json:"max,omitempty"`
	Min     int   `json:"min,omitempty"`
}

// Check proves a candidate right at every valid position. It fails with a
// *Failure, ErrNoRank, ErrNumeration, an *Obstacle or a mistake in a formula, or
// a spent budget, of which *automaton.TooLarge is one.
func (s *System) Check(b *budget.Budget, c Candidate) (*Proof, error) {
	return nil, errors.ErrUnsupported
}

// ValidExactlyWhen reports whether a formula over natural numbers is true at just
// the valid positions, or with Problem.Start at the parameters that give one.
func (s *System) ValidExactlyWhen(b *budget.Budget, formula string) (bool, error) {
	return false, errors.ErrUnsupported
}

// Proof is a pattern that holds at every valid position.
type Proof struct{}

// System is what the proof is about.
func (p *Proof) System() *System { return nil }

// Automaton is the canonical form of the candidate, over the game's own
// coordinates. It accepts valid positions only.
func (p *Proof) Automaton() *automaton.DFA { return nil }

// PowerTrack reports whether the last track holds 2^g rather than g.
func (p *Proof) PowerTrack() bool { return false }

// Pattern is Automaton, but with Problem.Start over the parameters of start.
func (p *Proof) Pattern(b *budget.Budget) (*automaton.DFA, error) { return nil, errors.ErrUnsupported }

// Equals compares a formula with Pattern at every valid position. It returns nil
// if they agree, and otherwise the counterexample with the least sum, the first
// such in the order of a dictionary. It fails as Check does on a formula.
func (p *Proof) Equals(b *budget.Budget, formula string) (counterexample []num.Int, err error) {
	return nil, errors.ErrUnsupported
}

// IsP reports whether a valid position is P. A tuple may be shorter than the
// coordinates if Covers says so.
func (p *Proof) IsP(position []num.Int) bool { return false }

// Covers reports whether the proof is about tuples of this length: those that
// were asked for, and the shorter ones that moves lead to.
func (p *Proof) Covers(length int) bool { return false }

// Value is the Grundy value of a valid position. The proof must be about values.
func (p *Proof) Value(b *budget.Budget, position []num.Int) (num.Int, error) {
	return num.Int{}, errors.ErrUnsupported
}

// Options yields the distinct options of a valid position that have a Grundy
// value, large ones first, until yield returns false. The value 0 gives the
// winning moves, and is the only one allowed when the proof is about outcomes.
func (p *Proof) Options(b *budget.Budget, position []num.Int, value num.Int, yield func(option []num.Int) bool) error {
	return errors.ErrUnsupported
}

// Count counts the valid positions in a box, and those that are P. With sorted it
// keeps only coordinates that do not decrease. With Problem.Start the box is of
// the parameters of start.
func (p *Proof) Count(b *budget.Budget, box []num.Range, sorted bool) (valid, losing num.Int, err error) {
	return valid, losing, errors.ErrUnsupported
}

// Certificate is the proof as JSON. The formula is "", or one that Equals accepts.
func (p *Proof) Certificate(formula string) ([]byte, error) { return nil, errors.ErrUnsupported }

// Period claims that an octal game, or else a finite subtraction game, is
// periodic in normal play.
type Period struct {
	Octal             string
	Subtraction       []num.Range
	Grundy            bool // of the values, not just the outcomes
	Preperiod, Period num.Int
	Formula           string // over n, or ""; Verify compares it with the sequence
}

// Certificate is the claim as JSON. It checks nothing: Verify does.
func (p Period) Certificate() ([]byte, error) { return nil, errors.ErrUnsupported }

// Verified is what a valid certificate proves.
type Verified struct {
	Game           string // the rule file's name, or the octal code or subtraction set as the catalogue writes it
	Grundy, Misere bool
	Coordinates    []string // those of Formula
	Formula        string   // or ""
	Proof          *Proof   // nil for a period
	Period         *Period  // nil for an automaton
}

// Invalid says that a certificate proves nothing.
type Invalid struct{ Why error }

func (e *Invalid) Error() string { return "the certificate is not valid: " + e.Why.Error() }

// ErrNotCertificate is wrapped by the error for a file of some other kind, or of
// a later version.
var ErrNotCertificate = errors.New("the file is not a certificate")

// Verify checks a certificate from nothing but its own content. It fails with
// ErrNotCertificate, an *Invalid, or a spent budget.
func Verify(b *budget.Budget, data []byte) (*Verified, error) { return nil, errors.ErrUnsupported }
