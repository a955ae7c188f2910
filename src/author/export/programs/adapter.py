"""Runs the problem's checker as a Kattis output validator.

After the usual arguments come the points of a case, and `partial` or `whole`: whether a case has credit of its own,
or only passes or fails.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

SETTINGS = json.loads("{}")
START = str(Path(__file__).resolve().parent / SETTINGS["start"])
COMMAND = [sys.executable, START] if START.endswith(".py") else [START]
INPUT, ANSWER, FEEDBACK, POINTS, CREDIT = sys.argv[1:6]


def by_testlib() -> float | None:
    output = Path(FEEDBACK, "output")
    output.write_bytes(sys.stdin.buffer.read())
    run = subprocess.run([*COMMAND, INPUT, str(output), ANSWER], capture_output=True, check=False)
    output.unlink()
    log = (run.stdout + run.stderr).decode(errors="replace")
    Path(FEEDBACK, "teammessage.txt").write_bytes(run.stdout + run.stderr)
    full: float = SETTINGS["full_score"]
    # What follows a rejection may quote the submission.
    rejected = re.search(r"^wrong (answer|output format)", log, re.MULTILINE)
    partial = re.search(r"^partially correct \((\d+)\)", log[: rejected.start()] if rejected else log, re.MULTILINE)
    if partial and run.returncode in (0, int(partial[1]) % 256, (int(partial[1]) + 50) % 256):
        credit = int(partial[1]) / (100 if full == 1 else full)
    elif run.returncode == 7:
        credit = float([log, *re.findall(r"^points\s*(\S+)", log, re.MULTILINE)][-1]) / full
    elif run.returncode in (0, 1, 2, 4, 8):
        credit = float(run.returncode == 0)
    else:
        sys.exit(f"the checker exited with {run.returncode}: {log}")
    return credit if credit == 1 or (credit > 0 and CREDIT == "partial") else None


def by_kattis() -> float | None:
    code = subprocess.run([*COMMAND, INPUT, ANSWER, FEEDBACK], check=False).returncode
    if code not in (42, 43):
        sys.exit(f"the checker exited with {code}")
    credit = 1.0
    for name, full in (("score.txt", SETTINGS["full_score"]), ("score_multiplier.txt", 1)):
        file = Path(FEEDBACK, name)
        if file.exists():
            credit = float(file.read_text()) / full if code == 42 and CREDIT == "partial" else 1.0
            file.unlink()
    return credit if code == 42 else None


earned = by_testlib() if SETTINGS["testlib"] else by_kattis()
if earned is None:
    sys.exit(43)
Path(FEEDBACK, "score.txt").write_text(f"{earned * float(POINTS)}\n")
sys.exit(42)
