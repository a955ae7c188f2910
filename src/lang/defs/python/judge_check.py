"""Reports a syntax error as a compile error, without running anything."""

import sys
import traceback

try:
    for path in sys.argv[1:]:
        with open(path, encoding="utf-8") as source:
            compile(source.read(), path, "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
