"""Prints one timetable. Options: n=COUNT, span=LAST_MINUTE, kind=random|short|nested|chained."""

import random
import sys


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    options = dict(word.split("=", 1) for word in sys.argv[2:])

    def below(bound: int) -> int:
        # Only `random` is promised to give the same numbers in every version of Python.
        return int(dice.random() * bound)

    count = int(options.pop("n", 1 + below(8)))
    span = int(options.pop("span", 3 * count))
    kind = options.pop("kind", "random")
    if options or kind not in ("random", "short", "nested", "chained"):
        sys.exit(__doc__)

    exams: list[tuple[int, int]] = []
    for index in range(count):
        if kind == "nested":
            start, end = below(span // 2), span - below(span // 2)
        elif kind == "chained":
            start = exams[below(index)][1] if index else 0
            end = start + 1 + below(3)
        else:
            start = below(span)
            longest = span - start if kind == "random" else min(span - start, 5 * span // count + 1)
            end = start + 1 + below(longest)
        exams.append((start, end))
    exams.sort(key=lambda _: dice.random())
    print(count)
    print("\n".join(f"{start} {end}" for start, end in exams))


main()
