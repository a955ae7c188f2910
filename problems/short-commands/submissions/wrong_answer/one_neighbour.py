"""Compares each command with the next in sorted order, but not with the one before."""

from os.path import commonprefix


def shorten(commands: list[str], least: int) -> list[str]:
    needed = dict.fromkeys(commands, least)
    ordered = sorted(commands)
    for pair in zip(ordered, ordered[1:]):
        shared = len(commonprefix(pair))
        for command in pair[:1]:
            needed[command] = max(needed[command], shared + 1)
    return [command[: needed[command]] for command in commands]
