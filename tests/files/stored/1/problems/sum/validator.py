import json
import sys

assert len(json.load(sys.stdin)["numbers"]) < 10
