"""Reads a JSON list of jobs, and writes what CPython makes of each."""

import ast
import contextlib
import functools
import io
import json
import operator
import sys
import types
import warnings


class split:
    def __init__(self, *parts):
        self.parts = parts


def xor(values):
    return functools.reduce(operator.xor, values, 0)


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, (list, tuple)) else value


def expand(rules, text):
    position = ast.literal_eval(text)
    moves = rules["moves"]
    args = (position,) if moves.__code__.co_argcount == 1 else position
    ending = rules["result"](*args) if "result" in rules else None
    options = [] if ending else list(moves(*args))
    parts = [option.parts if isinstance(option, split) else [option] for option in options]
    print(text, "->", ending or "; ".join(" + ".join(repr(frozen(p)) for p in each) for each in parts))


def run(job):
    output, error = io.StringIO(), ""
    try:
        code = compile(job["Source"].encode(), "rules.py", "exec")
        if not job["CompileOnly"]:
            rules = {"__name__": "rules", "split": split, "xor": xor}
            with contextlib.redirect_stdout(output):
                exec(code, rules)
                for position in job["Positions"] or ():
                    expand(rules, position)
    except Exception as e:
        error = f"{type(e).__name__}: {e}"
    return {"Output": output.getvalue(), "Error": error}


warnings.simplefilter("ignore")
sys.set_int_max_str_digits(0)
nimber = sys.modules["nimber"] = types.ModuleType("nimber")
nimber.split, nimber.xor = split, xor
json.dump([run(job) for job in json.load(sys.stdin.buffer)], sys.stdout)
