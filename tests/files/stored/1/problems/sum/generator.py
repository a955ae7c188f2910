import json
import sys

print(json.dumps({"numbers": [int(sys.argv[1])], "scale": 1.0, "label": "", "negate": True}))
