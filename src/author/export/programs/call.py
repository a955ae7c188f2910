"""A solution that was written as a function, with the reading and printing that make it a program."""

import builtins
import json
import sys

from values import read, write

SETTINGS = json.loads("{}")


def main() -> None:
    module = type(sys)("solution")
    sys.modules["solution"] = module
    # What the function prints is not its answer.
    stdout, sys.stdout = sys.stdout.buffer, sys.stderr
    supplied: dict[str, object] = {}
    exec("\n".join(SETTINGS["prelude"]), supplied)  # noqa: S102
    vars(module).update({name: value for name, value in supplied.items() if not hasattr(builtins, name)})
    exec("\n".join(SETTINGS["source"]), module.__dict__)  # noqa: S102
    owner = module if hasattr(module, SETTINGS["name"]) else module.Solution()
    arguments = read(sys.stdin.buffer.read().decode(), SETTINGS["parameters"])
    result = getattr(owner, SETTINGS["name"])(*arguments)
    if SETTINGS["answer_in"] is not None:
        changed = arguments[SETTINGS["answer_in"]]
        result = changed[:result] if SETTINGS["is_prefix"] else changed
    stdout.write(write(result, SETTINGS["answer"]).encode())


main()
