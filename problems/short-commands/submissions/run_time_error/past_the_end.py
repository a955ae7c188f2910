"""Reads past the end of a command that is the start of another."""

from itertools import pairwise


def shorten(commands: list[str], least: int) -> list[str]:
    needed = dict.fromkeys(commands, least)
    ordered = sorted(commands)
    for first, second in pairwise(ordered):
        shared = 0
        while first[shared] == second[shared]:
            shared += 1
        for command in (first, second):
            needed[command] = max(needed[command], shared + 1)
    return [command[: needed[command]] for command in commands]
