"""Take an amount in TAKE from a heap. Try --set TAKE=[2,5]."""

TAKE = [1, 3, 4]

def moves(n):
    return [n - amount for amount in TAKE if amount <= n]
