"""Chomp: bite a square, with all above it and to its right, but not the corner.

A position is the lengths of the rows, longest first.
"""

def moves(*rows):
    for row, length in enumerate(rows):
        shortest = 1 if row == 0 else 0
        for left in reversed(range(shortest, length)):
            bitten = [min(later, left) for later in rows[row:] if left > 0]
            yield rows[:row] + tuple(bitten)
