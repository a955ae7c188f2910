"""Compares each command with every other."""

from os.path import commonprefix


def shorten(commands: list[str], least: int) -> list[str]:
    def needed(command: str) -> int:
        return max([least] + [len(commonprefix([command, other])) + 1 for other in commands if other != command])

    return [command[: needed(command)] for command in commands]
