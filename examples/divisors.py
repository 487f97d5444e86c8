"""Take a divisor of the heap, other than the heap itself."""

def valid(n):
    return n >= 1

def moves(n):
    return [n - d for d in range(1, n) if n % d == 0]
