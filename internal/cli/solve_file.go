package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/input"
)

// grace is how long reading goes on past the timeout, so that one hard line
// does not cost the easy ones after it their answers.
const grace = 300 * time.Millisecond

// solveFile answers each position of --input. A bad line is reported, and the rest go on.
func (s *solveRun) solveFile() error {
	source, name := s.stdin, "standard input"
	if s.input != "-" {
		file, err := os.Open(s.input)
		if err != nil {
			return err
		}
		defer file.Close()
		source, name = file, s.input
	}
	reading, stop := withGrace(s.budget.Context())
	defer stop()
	lines := input.NewLines(s.budget, &patientReader{ctx: reading, source: source, beforeWait: s.console.flush})

	var badLines, unknowns bool
	for item := range input.Positions(lines, s.layout(), s.weigh) {
		if reading.Err() != nil {
			return s.worstOf(badLines, fmt.Errorf("%s, line %d and after: %w", name, item.Line, s.budget.Check()))
		}
		err := item.Err
		if err == nil {
			err = s.solve(item.Text)
		}
		switch {
		case err == nil:
		case errors.Is(err, context.Canceled) || s.console.flush() != nil:
			return err
		case budget.IsExceeded(err):
			unknowns = true
			s.console.warn("%s, line %d: no answer: %v", name, item.Line, err)
		default:
			badLines = true
			if err := s.writer.BadLine(item.Line, err); err != nil {
				return err
			}
			s.console.warn("%s, line %d: %v", name, item.Line, err)
		}
	}
	switch err := lines.Err(); {
	case err != nil && reading.Err() != nil:
		return s.worstOf(badLines, fmt.Errorf("%s, after line %d: %w", name, lines.Number(), s.budget.Check()))
	case err != nil:
		return s.worstOf(badLines, fmt.Errorf("%s, %w", name, err))
	case badLines:
		return exitStatus(exitBadInput)
	case unknowns:
		return exitStatus(exitUnknown)
	}
	return nil
}

// worstOf reports why reading stopped. Bad input outranks a spent budget.
func (s *solveRun) worstOf(badLines bool, err error) error {
	if badLines && budget.IsExceeded(err) {
		s.console.warn("no answer: %v", err)
		return exitStatus(exitBadInput)
	}
	return err
}

func (s *solveRun) layout() input.Layout {
	switch {
	case s.counted:
		return input.Counted
	case s.cases:
		return input.Cases
	}
	return input.OneALine
}

func (s *solveRun) weigh(word string) int {
	if speller, ok := s.rules.(game.Speller); ok && (word[0] < '0' || word[0] > '9') {
		return speller.Letters(word)
	}
	return 1
}

// withGrace ends with an interrupt at once, and with a deadline a little later.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			time.AfterFunc(grace, cancel)
		} else {
			cancel()
		}
	})
	return later, cancel
}

// patientReader lets a wait for input be interrupted, and sends the answers so
// far before each wait, as a program on the other end of two pipes needs.
type patientReader struct {
	ctx        context.Context
	source     io.Reader
	beforeWait func() error
	unread     []byte
	err        error
}

func (r *patientReader) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && r.err == nil {
		r.fill()
	}
	if len(r.unread) == 0 {
		return 0, r.err
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *patientReader) fill() {
	if r.err = r.beforeWait(); r.err != nil {
		return
	}
	type chunk struct {
		data []byte
		err  error
	}
	arrived := make(chan chunk, 1)
	go func() {
		data := make([]byte, bufferSize)
		n, err := r.source.Read(data)
		arrived <- chunk{data[:n], err}
	}()
	select {
	case c := <-arrived:
		r.unread, r.err = c.data, c.err
	case <-r.ctx.Done():
		r.err = r.ctx.Err()
	}
}
