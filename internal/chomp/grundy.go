package chomp

import "github.com/nimber/nimber/internal/budget"

// optionsPerReport is a millisecond or two of work.
const optionsPerReport = 1 << 20

// tabulateValues takes the mex of every shape in rank order, and returns a
// look-up by rank.
//
// The shapes that differ only in the ranking's last row are a run of ranks. A
// bite in a column that this row reaches leaves the same shape for the rest of
// the run, so its value is marked once.
func tabulateValues[Cell uint8 | uint16 | uint32 | uint64](b *budget.Budget, r *ranking) (func(rank int) int, error) {
	values := make([]Cell, r.size())
	takenUntil := make([]int, int(area(r.rows))+1) // the last rank known to have an option of each value
	shape := odometer{bounds: r.rows, rows: make([]int, len(r.rows))}
	lastRow := len(r.rows) - 1
	floor := 0 // smaller values are taken for the rest of the run
	work := optionsPerReport
	for rank := 1; rank < len(values); rank++ {
		if work >= optionsPerReport {
			work = 0
			err := b.Report(budget.Progress{
				Task: "computing Chomp values", Unit: "positions", Done: uint64(rank - 1), Total: uint64(len(values) - 1),
			})
			if err != nil {
				return nil, err
			}
		}
		shape.next()
		rows, tall := shape.rows, shape.height
		runEnd := rank
		if rows[lastRow] > 0 {
			runEnd += shape.limit(lastRow) - rows[lastRow]
		}
		if rows[lastRow] <= 1 {
			floor = 0
		}

		until := runEnd
		for length := max(rows[lastRow]-1, 0); length < rows[0]; length++ {
			for rows[tall-1] <= length {
				tall--
			}
			// Each lower bite in the column cuts one more row down to length.
			option := rank
			for i := tall - 1; i >= 0; i-- {
				before := r.before[i]
				if option -= before[rows[i]] - before[length]; option > 0 {
					value := values[option]
					takenUntil[value] = max(takenUntil[value], until)
				}
			}
			until = rank
			work += tall
		}

		for takenUntil[floor] >= runEnd && runEnd > rank {
			floor++
		}
		mex := floor
		for takenUntil[mex] >= rank {
			mex++
		}
		values[rank] = Cell(mex)
		work += mex - floor
	}
	return func(rank int) int { return int(values[rank]) }, nil
}

// An odometer steps through the shapes inside bounds in rank order.
type odometer struct {
	bounds, rows []int
	height       int // non-empty rows
}

// limit is the length that the row before and the bounds allow a row.
func (o *odometer) limit(row int) int {
	if row == 0 {
		return o.bounds[0]
	}
	return min(o.bounds[row], o.rows[row-1])
}

// next must not be called on the last shape.
func (o *odometer) next() {
	row := min(o.height, len(o.rows)-1)
	for ; o.rows[row] == o.limit(row); row-- {
		o.rows[row] = 0
	}
	o.rows[row]++
	o.height = row + 1
}
