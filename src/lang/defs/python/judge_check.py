"""Reports a syntax error as a compile error, without running anything."""

import sys
import traceback

try:
    with open(sys.argv[1], encoding="utf-8") as source:
        compile(source.read(), sys.argv[1], "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
