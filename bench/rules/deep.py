"""Take 1, or sometimes 2. The product keeps the prover from cutting the search short."""

def moves(n):
    if n > 0:
        yield n - 1
    if n * n % 10 == 4:
        yield n - 2
