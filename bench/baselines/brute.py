"""The usual memoised brute force over a rule file.

    brute.py outcome|grundy FILE POSITION

POSITION is a Python literal. An outcome stops at the first winning move.
"""

import ast
import functools
import sys
import threading

question, path, text = sys.argv[1:]
rules = {}
exec(open(path, encoding="utf-8").read(), rules)
moves, result = rules["moves"], rules.get("result")
spread = moves.__code__.co_argcount != 1


@functools.cache
def wins(position):
    for option in moves(*position) if spread else moves(position):
        if not wins(option):
            return True
    return False


@functools.cache
def outcome(position):
    ending = result(*position) if spread else result(position)
    if ending:
        return ending
    best = "P"
    for option in moves(*position) if spread else moves(position):
        after = outcome(option)
        if after == "P":
            return "N"
        if after == "D":
            best = "D"
    return best


@functools.cache
def grundy(position):
    values = {grundy(option) for option in (moves(*position) if spread else moves(position))}
    least = 0
    while least in values:
        least += 1
    return least


def main():
    position = ast.literal_eval(text)
    if question == "grundy":
        print(grundy(position))
    else:
        print(outcome(position) if result else "N" if wins(position) else "P")


sys.setrecursionlimit(10**6)
threading.stack_size(1 << 29)
threading.Thread(target=main).start()
