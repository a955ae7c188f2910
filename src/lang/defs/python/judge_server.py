"""A warm runtime: it starts once, and forks for each case. Its arguments are the harness's."""

import _io
import _thread
import atexit
import gc
import os
import sys
import types

import judge_harness

START, FINISH = 5, 6
# Importing one of these early changes nothing that a program can see.
QUIET_MODULES = {
    *("array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum", "fractions"),
    *("functools", "heapq", "itertools", "json", "math", "operator", "queue", "random", "re", "statistics"),
    *("string", "threading", "time", "typing"),
}


def preload(path: str, root: str) -> None:
    """Compiles the file, and imports what it would, unless a file beside it might take a module's name."""
    judge_harness.compiled(path)
    if len(os.listdir(root)) > 1 or os.path.basename(path) != "submission.py":
        return
    with open(path, encoding="utf-8") as source:
        for line in source:
            words = line.partition("#")[0].replace(",", " ").split()
            names = words[1:] if line.startswith("import ") else words[1:2] if line.startswith("from ") else []
            for name in QUIET_MODULES.intersection(names):
                __import__(name)


def fork_for_each_case() -> None:
    """Returns only in a child."""
    os.write(FINISH, b"0 0\n")
    while os.read(START, 1):
        child = os.fork()
        if child == 0:
            os.close(START)
            os.close(FINISH)
            return
        _, status, used = os.wait4(child, 0)
        os.write(FINISH, b"%d %d\n" % (status, used.ru_maxrss))
    os._exit(1)


def duties_at_exit() -> object:
    """If a case leaves these as they were, the interpreter's shutdown has nothing to do for it but flush."""
    return atexit._ncallbacks(), _thread._count(), sys.stdout, sys.stderr


def may_act_when_finalised() -> bool:
    """Whether the case left a file or a generator. Without `freeze`, looking costs more than the shutdown does."""
    acting = (_io._IOBase, types.GeneratorType, types.CoroutineType, types.AsyncGeneratorType)
    return not hasattr(gc, "freeze") or any(issubclass(kind, acting) for kind in set(map(type, gc.get_objects())))


def main() -> None:
    preload(sys.argv[2], sys.argv[3])
    # A collection in a child would otherwise touch, and so copy, every page of ours.
    getattr(gc, "freeze", gc.collect)()
    duties = duties_at_exit()
    fork_for_each_case()
    try:
        judge_harness.main()
    except SystemExit as request:
        if request.code is not None and (not isinstance(request.code, int) or request.code != 0):
            raise
    # The shutdown takes longer than a small case does.
    if duties_at_exit() == duties and not may_act_when_finalised():
        judge_harness.flush_and_exit()


main()
