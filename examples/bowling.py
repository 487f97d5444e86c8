"""Knock down one pin, or two that stand together. The row may fall in two."""

def moves(pins):
    for fallen in (1, 2):
        for left in range(pins - fallen + 1):
            yield split(left, pins - fallen - left)
