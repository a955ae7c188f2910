"""Accepts any plan with the fewest rooms. Run as `checker.py INPUT ANSWER FEEDBACK/ < OUTPUT`."""

import sys
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

ACCEPT, REJECT = 42, 43


def reject(reason: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(REJECT)


def main() -> None:
    count, *times = map(int, Path(sys.argv[1]).read_text().split())
    fewest = int(Path(sys.argv[2]).read_text().split()[0])
    words = sys.stdin.buffer.read().split()
    if len(words) != count + 1 or not all(word.isdigit() and len(word) < 10 for word in words):
        reject(f"the output must be {count + 1} whole numbers: the count of rooms, then each exam's room")
    used, *rooms = map(int, words)
    if not all(1 <= room <= used for room in rooms):
        reject(f"rooms are numbered from 1 to {used}")

    plan = sorted(zip(rooms, times[::2], times[1::2], range(1, count + 1)))
    for (room, _, end, exam), (next_room, start, _, next_exam) in pairwise(plan):
        if room == next_room and start < end:
            reject(f"exams {exam} and {next_exam} are both in room {room} at minute {start}")
    if used > fewest:
        reject(f"the plan has {used} rooms, and {fewest} would do")
    if used < fewest:
        # Neither verdict: the fault is the problem's.
        sys.exit(f"a sound plan has {used} rooms, but the answer says {fewest}")
    sys.exit(ACCEPT)


main()
