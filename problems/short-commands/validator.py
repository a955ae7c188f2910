"""Exits with 0 if the arguments on stdin keep the statement's limits."""

import json
import re
import sys

given = json.load(sys.stdin)
commands, least = given["commands"], given["least"]
if not 1 <= least <= 30:
    sys.exit("least must be from 1 to 30")
if len(commands) > 30_000 or len(set(commands)) < len(commands):
    sys.exit("there may be at most 30000 commands, all different")
for command in commands:
    if not re.fullmatch(r"[a-z-]{1,30}", command):
        sys.exit(f"{command!r} must have from 1 to 30 of a-z and -")
