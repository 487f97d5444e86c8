"""Epstein's game: put or take the largest square in the heap. Heaps can grow for ever."""

from math import isqrt

def moves(n):
    square = isqrt(n) ** 2
    return [n - square, n + square] if n > 0 else []
