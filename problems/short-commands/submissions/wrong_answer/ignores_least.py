"""Forgets the least number of characters."""

from itertools import pairwise
from os.path import commonprefix


def shorten(commands: list[str], least: int) -> list[str]:
    needed = dict.fromkeys(commands, 1)
    ordered = sorted(commands)
    for pair in pairwise(ordered):
        shared = len(commonprefix(pair))
        for command in pair:
            needed[command] = max(needed[command], shared + 1)
    return [command[: needed[command]] for command in commands]
