"""Takes the exams in the order of the input."""

import heapq
import sys

count, *times = map(int, sys.stdin.read().split())
rooms = [0] * count
in_use: list[tuple[int, int]] = []
for start, end, exam in zip(times[::2], times[1::2], range(count)):
    is_free = in_use and in_use[0][0] <= start
    rooms[exam] = heapq.heappop(in_use)[1] if is_free else len(in_use) + 1
    heapq.heappush(in_use, (end, rooms[exam]))
print(len(in_use))
print(" ".join(map(str, rooms)))
