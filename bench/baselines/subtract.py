"""Baseline: the usual loop for a subtraction game. Prints how many heaps are P.

    python3 subtract.py 1,3,6 1000000
"""
import sys


def count_losing(takes: list[int], last: int) -> int:
    wins = [False] * (last + 1)
    for heap in range(last + 1):
        for take in takes:
            if take > heap:
                break
            if not wins[heap - take]:
                wins[heap] = True
                break
    return wins.count(False)


print(count_losing(sorted(map(int, sys.argv[1].split(","))), int(sys.argv[2])))
