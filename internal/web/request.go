package web

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/lang"
	"github.com/nimber/nimber/internal/library"
	"github.com/nimber/nimber/internal/words"
)

const (
	// mostBody holds the largest rule file, with room for JSON's escapes.
	mostBody = 3 << 20
	// mostPosition bounds a position, as it is typed and as it is written out.
	mostPosition = 100_000
	// ownGame is what rule text is called in answers and errors.
	ownGame = "mygame.py"
)

var (
	notJSON      = words.Define("serve.type", "a request needs the header Content-Type: application/json")
	largeBody    = words.Define("serve.body", "the request is past the limit of {0}")
	badJSON      = words.Define("serve.json", "the request is not the JSON object that was expected: {0}")
	trailingText = words.Define("serve.json.more", "the request has more than one JSON object")
	gameOrRules  = words.Define("serve.game", `a request needs either "game" or "rules"`)
	longPosition = words.Define("serve.position", "the workbench takes a position of at most {0} characters, with its numbers written out; the command line takes larger ones")
)

// subject is what every request has: a game, and how long it may take.
type subject struct {
	Game    string  `json:"game"`
	Rules   *string `json:"rules"`
	Misere  bool    `json:"misere"`
	Timeout float64 `json:"timeout"` // seconds; it can only shorten the server's
}

// request is a struct that embeds subject.
type request interface {
	timeLimit(most time.Duration) time.Duration
}

func (s subject) timeLimit(most time.Duration) time.Duration {
	const longest = float64(1000 * time.Hour)
	asked := time.Duration(min(max(s.Timeout*float64(time.Second), 1), longest))
	if s.Timeout <= 0 || most > 0 && asked > most {
		return most
	}
	return asked
}

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	// No other site's page can send this type without asking first.
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return refusal{http.StatusUnsupportedMediaType, notJSON.With()}
	}
	connection := http.NewResponseController(w)
	connection.SetReadDeadline(time.Now().Add(patience))
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBody))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		// Only once the body is read to its end does the server notice a client leave.
		if _, err = decoder.Token(); err == io.EOF {
			connection.SetReadDeadline(time.Time{})
			return nil
		} else if err == nil {
			return mistake(trailingText)
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, largeBody.With(budget.FormatBytes(mostBody))}
	}
	return mistake(badJSON, words.Shorten(err.Error(), 200))
}

// job is the means to answer one request.
type job struct {
	budget   *budget.Budget
	language words.Language
	library  *library.Library
	printed  printout
}

func (s *Server) newJob(b *budget.Budget, language words.Language) *job {
	j := &job{budget: b, language: language}
	// Without Files, no word of a request can name a path.
	j.library = &library.Library{Budget: b, Language: lang.Options{Print: &j.printed, NoStepLimit: s.config.NoStepLimit}}
	return j
}

func (j *job) say(p words.Phrase) string { return p.In(j.language) }

func (j *job) rules(s subject) (game.Ruleset, error) {
	switch {
	case (s.Game == "") == (s.Rules == nil):
		return nil, mistake(gameOrRules)
	case s.Rules != nil:
		return j.library.Compile(ownGame, strings.NewReader(*s.Rules))
	}
	if err := checkLength(len(s.Game)); err != nil {
		return nil, err
	}
	return j.library.Find(strings.TrimSpace(s.Game))
}

func (j *job) position(s subject, text string) (game.Position, error) {
	if err := checkLength(len(text)); err != nil {
		return game.Position{}, err
	}
	rules, err := j.rules(s)
	if err != nil {
		return game.Position{}, err
	}
	p, err := j.library.ReadPosition(rules, text, s.Misere)
	if err != nil {
		return p, err
	}
	return p, checkSize(p)
}

// checkSize refuses a position that powers, or a move, have made too long.
func checkSize(p game.Position) error {
	var spelled []byte
	for _, part := range p.Parts() {
		// Writing out a vast value would itself take long. None takes 16 bytes a character.
		if err := checkLength(int(part.Value.Size() / 16)); err != nil {
			return err
		}
		spelled = append(part.Rules.Format(spelled, part.Value), ' ')
		if err := checkLength(len(spelled) - 1); err != nil {
			return err
		}
	}
	return nil
}

func checkLength(length int) error {
	if length > mostPosition {
		return mistake(longPosition, budget.FormatCount(mostPosition))
	}
	return nil
}
