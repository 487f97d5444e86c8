package input

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/nimber/nimber/internal/notation"
)

// groupedCell is how a spreadsheet saves a number with thousands separators.
var groupedCell = regexp.MustCompile(`"[1-9][0-9]{0,2}(,[0-9]{3})+"`)

// checkCells refuses rows of a spreadsheet that would read as another position.
func checkCells(row string) error {
	if start := strings.TrimLeft(row, " \t"); start[0] == ',' || start[0] == ';' {
		return errors.New("a value is missing before the first separator")
	}
	if !strings.Contains(row, `"`) {
		return nil
	}
	if cell := groupedCell.FindString(row); cell != "" {
		return fmt.Errorf("%s could be one number or several; remove its commas, or its quotes", notation.Quote(strings.Trim(cell, `"`)))
	}
	return nil
}
