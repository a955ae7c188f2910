"""Looks through all the rooms for each exam."""

import sys

count, *times = map(int, sys.stdin.read().split())
rooms = [0] * count
free_from: list[int] = []
for start, end, exam in sorted(zip(times[::2], times[1::2], range(count))):
    room = next((room for room, minute in enumerate(free_from) if minute <= start), len(free_from))
    free_from[room : room + 1] = [end]
    rooms[exam] = room + 1
print(len(free_from))
print(" ".join(map(str, rooms)))
