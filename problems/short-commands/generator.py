"""Prints one set of commands. Options: n=COUNT, letters=1..27, longest=1..30, least=1..30."""

import json
import random
import sys

ALPHABET = "ab-cdefghijklmnopqrstuvwxyz"


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    options = dict(word.split("=", 1) for word in sys.argv[2:])

    def below(bound: int) -> int:
        # Only `random` is promised to give the same numbers in every version of Python.
        return int(dice.random() * bound)

    count = int(options.pop("n", below(9)))
    letters = int(options.pop("letters", 3))
    longest = int(options.pop("longest", 6 if count < 100 else 20))
    least = int(options.pop("least", 1 + below(3)))
    if options:
        sys.exit(__doc__)
    if count > sum(letters**length for length in range(1, longest + 1)):
        sys.exit("there are not that many different commands; raise `letters` or `longest`")

    commands: dict[str, None] = {}
    while len(commands) < count:
        commands["".join(ALPHABET[below(letters)] for _ in range(1 + below(longest)))] = None
    print(json.dumps({"commands": list(commands), "least": least}))


main()
