"""An output validator that compares answers by the rule in its settings."""

import json
import math
import re
import sys
from pathlib import Path
from typing import Any

from values import read

SETTINGS = json.loads("{}")
RULE, TOLERANCE = SETTINGS["rule"], SETTINGS["tolerance"]
INTEGER = re.compile(rb"-?[0-9]*")
# Past this many digits a double cannot tell neighbouring integers apart.
EXACT_DIGITS = 15


def is_close(wanted: float, got: float) -> bool:
    return wanted == got or (math.isfinite(wanted) and abs(wanted - got) <= TOLERANCE * max(abs(wanted), 1))


def is_same_word(wanted: bytes, got: bytes) -> bool:
    if wanted == got or RULE != "float" or b"_" in wanted + got:
        return wanted == got
    if INTEGER.fullmatch(wanted) and (INTEGER.fullmatch(got) or len(wanted) > EXACT_DIGITS):
        return len(wanted) <= EXACT_DIGITS and float(wanted) == float(got)
    return math.isfinite(float(wanted)) and is_close(float(wanted), float(got))


def is_same_value(wanted: Any, got: Any, kind: Any) -> bool:
    if wanted is None or got is None:
        return wanted is got
    if kind[0] == "optional":
        return is_same_value(wanted, got, kind[1])
    if kind[0] in ("array", "tuple"):
        kinds = kind[1] if kind[0] == "tuple" else [kind[1]] * len(wanted)
        return len(wanted) == len(got) and all(map(is_same_value, wanted, got, kinds))
    if kind[0] == "map":
        return wanted.keys() == got.keys() and all(is_same_value(wanted[key], got[key], kind[2]) for key in wanted)
    if kind[0] == "string":
        return bool(wanted.rstrip(" \t") == got.rstrip(" \t"))
    return is_close(wanted, got) if kind[0] == "double" else bool(wanted == got)


def spelling(value: Any, sorts: bool) -> str:
    """The same text for values that count as the same."""
    if isinstance(value, (list, tuple, set, dict)):
        items = value.items() if isinstance(value, dict) else value
        parts = [spelling(item, RULE == "unordered_deep") for item in items]
        has_no_order = isinstance(value, (set, dict)) or (sorts and isinstance(value, list))
        return "[" + ",".join(sorted(parts) if has_no_order else parts) + "]"
    return repr(value + 0.0 if isinstance(value, float) else value.rstrip(" \t") if isinstance(value, str) else value)


def is_right(answer: bytes, output: bytes) -> bool:
    kind, both = SETTINGS["type"], (answer, output)
    if RULE == "exact":
        return answer == output
    if RULE == "lines":
        lines = [[line.rstrip() for line in text.rstrip().split(b"\n")] for text in both]
        return lines[0] == lines[1]
    if kind:
        [wanted], [got] = (read(text.decode(), [kind]) for text in both)
        if RULE.startswith("unordered") and kind[0] != "tree":
            return spelling(wanted, True) == spelling(got, True)
        return is_same_value(wanted, got, kind)
    if RULE.startswith("unordered"):
        order: Any = sorted if RULE == "unordered_deep" else list
        rows = [sorted(order(line.split()) for line in text.split(b"\n") if line.strip()) for text in both]
        return rows[0] == rows[1]
    return len(answer.split()) == len(output.split()) and all(map(is_same_word, answer.split(), output.split()))


try:
    sys.exit(42 if is_right(Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read()) else 43)
except ValueError as error:
    Path(sys.argv[3], "judgemessage.txt").write_text(ascii(error))
    sys.exit(43)
