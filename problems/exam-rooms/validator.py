"""Exits with 0 if stdin is a timetable, laid out exactly as the statement says."""

import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"\d+\n(\d+ \d+\n)+", text, re.ASCII):
    sys.exit("write the count on one line, then a line `start end` for each exam")
count, *times = map(int, text.split())
if count != len(times) // 2 or count > 100_000:
    sys.exit("the count must be that of the exams, and at most 100000")
for start, end in zip(times[::2], times[1::2]):
    if not start < end <= 1_000_000_000:
        sys.exit(f"the exam {start} {end} must end after it starts, and by 1000000000")
