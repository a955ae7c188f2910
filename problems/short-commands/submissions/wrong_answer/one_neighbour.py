"""Compares each command with the next in sorted order, but not with the one before."""

from itertools import pairwise
from os.path import commonprefix


def shorten(commands: list[str], least: int) -> list[str]:
    needed = dict.fromkeys(commands, least)
    ordered = sorted(commands)
    for pair in pairwise(ordered):
        shared = len(commonprefix(pair))
        for command in pair[:1]:
            needed[command] = max(needed[command], shared + 1)
    return [command[: needed[command]] for command in commands]
