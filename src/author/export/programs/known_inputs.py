"""Accepts just the inputs that the problem had when it was exported. Replace it before you add cases."""

import hashlib
import json
import sys

SETTINGS = json.loads("{}")

if hashlib.sha256(sys.stdin.buffer.read()).hexdigest() not in SETTINGS["sha256"]:
    print("this is not one of the exported inputs", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
