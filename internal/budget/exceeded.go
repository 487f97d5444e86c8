package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Resource is what ran out.
type Resource int

const (
	Time Resource = iota
	Memory
	Steps // no deadline passed, but the work would take years
)

// Exceeded says that work did not fit its budget, so its answer is unknown.
type Exceeded struct {
	Resource Resource
	Reached  Progress // how far the work got; zero if it never began

	// The rest does not describe Time.
	What        string
	Need        float64 // bytes or steps
	Limit, Free int64
	Growing     bool // Need is what the work had grown to, not its full size
}

func (e *Exceeded) Error() string {
	var text string
	switch {
	case e.Resource == Time:
		text = "time ran out"
	case e.Resource == Steps:
		text = fmt.Sprintf("%s would take %s steps, which is out of reach", e.What, formatPower(e.Need))
	case e.Growing:
		text = fmt.Sprintf("memory ran out: %s outgrew the limit of %s", e.What, FormatBytes(float64(e.Limit)))
	case e.Need <= float64(e.Limit):
		text = fmt.Sprintf("%s needs about %s of memory, and only %s of the %s limit is free",
			e.What, FormatBytes(e.Need), FormatBytes(float64(e.Free)), FormatBytes(float64(e.Limit)))
	case e.Need >= 1<<60:
		text = fmt.Sprintf("%s needs %s bytes of memory, and the limit is %s", e.What, formatPower(e.Need), FormatBytes(float64(e.Limit)))
	default:
		text = fmt.Sprintf("%s needs about %s of memory, and the limit is %s", e.What, FormatBytes(e.Need), FormatBytes(float64(e.Limit)))
	}
	if e.Reached.Task != "" {
		text += " while " + e.Reached.String()
	}
	return text
}

// Unwrap lets errors.Is recognise a missed deadline.
func (e *Exceeded) Unwrap() error {
	if e.Resource == Time {
		return context.DeadlineExceeded
	}
	return nil
}

// IsExceeded reports whether err says that time or memory ran out.
func IsExceeded(err error) bool {
	_, ok := errors.AsType[*Exceeded](err)
	return ok
}

// IsMemory reports whether err says that the work was too large, while time
// remains, so that a smaller method may still fit.
func IsMemory(err error) bool {
	e, ok := errors.AsType[*Exceeded](err)
	return ok && e.Resource != Time
}

func (p Progress) String() string {
	if p.Total == 0 {
		return fmt.Sprintf("%s, after %s %s", p.Task, FormatCount(p.Done), p.Unit)
	}
	return fmt.Sprintf("%s, after %s of %s %s", p.Task, FormatCount(p.Done), FormatCount(p.Total), p.Unit)
}

// FormatCount writes 1234567 as "1,234,567".
func FormatCount(n uint64) string {
	digits := strconv.FormatUint(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// FormatBytes writes a size for people, such as "1.5 GiB".
func FormatBytes(bytes float64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; bytes >= 1024 && len(units) > 1; units = units[1:] {
		bytes /= 1024
	}
	return strings.TrimSuffix(strconv.FormatFloat(bytes, 'f', 1, 64), ".0") + " " + units[0]
}

func formatPower(n float64) string {
	if n > 1e300 {
		return "over 10^300"
	}
	return fmt.Sprintf("about 10^%.0f", math.Log10(n))
}
