package prover

import (
	"errors"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
)

// Prove looks for a pattern, or tests a claim. Running out of time or memory is
// no error, but a mistake in the rules, the claim or the request is.
func Prove(b *budget.Budget, request Request) (*Result, error) { return nil, errors.ErrUnsupported }

// Certificate is the proof as JSON. It fails unless the result is Proved.
func (r *Result) Certificate() ([]byte, error) { return nil, errors.ErrUnsupported }

// Emit writes what was proved as a stand-alone function in "python" or "cpp".
func (r *Result) Emit(language string) (string, error) { return "", errors.ErrUnsupported }

// Theory answers questions about positions of any size from a proved result.
// For any other result it knows nothing.
func Theory(b *budget.Budget, r *Result) game.Theory { return game.NoTheory{} }
