"""Runs a file, given its style, its path, the submission's folder, and a function's name or a program's arguments.

It imports only what is built in or loaded at start-up, so no file of the student's can shadow it.
"""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from importlib.machinery import ModuleSpec
    from typing import Any


def decode(word: str, words: Iterator[str]) -> object:
    tag, body = word[0], word[1:]
    if tag in "il":
        return int(body)
    if tag == "d":
        return float(body)
    if tag == "b":
        return body == "1"
    if tag == "s":
        return bytes.fromhex(body).decode()
    return [decode(next(words), words) for _ in range(int(body))]


def encode(value: Any, words: list[str], depth: int = 0) -> None:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        words.append(f"b{int(value)}")
    elif isinstance(value, int):
        words.append(f"l{int(value)}" if value.bit_length() < 1000 else "x" + b"a huge integer".hex())
    elif isinstance(value, float):
        words.append(f"d{float(value)!r}")
    elif isinstance(value, str):
        words.append("s" + value.encode(errors="surrogatepass").hex())
    elif depth < 64 and (isinstance(value, (list, tuple, range)) or type(value).__name__ == "deque"):
        words.append(f"a{len(value)}")
        for item in value:
            encode(item, words, depth + 1)
    else:
        words.append("x" + repr(value)[:200].encode(errors="replace").hex())


def prepare_imports(path: str, root: str) -> str:
    """Lets the file import from its own folder and those above it, and gives the name of its package."""
    folder, file = os.path.split(path)
    above = [folder]
    while len(above[-1]) > len(root):
        above.append(os.path.dirname(above[-1]))
    # A file named `heapq.py` that imports heapq does not mean itself.
    hides_library = os.path.splitext(file)[0] in getattr(sys, "stdlib_module_names", ())
    sys.path[:1] = [] if hides_library else [folder]
    sys.path.extend(above)
    # Relative imports reach as far up as the folders' names allow.
    top = next((each for each in above if "." in os.path.basename(each)), root)
    package = type(sys)("__folder__")
    package.__path__ = [top]
    sys.modules[package.__name__] = package
    return package.__name__ + folder[len(top) :].replace(os.sep, ".")


def load(path: str, root: str, module_name: str) -> dict[str, Any]:
    module = type(sys)(module_name)
    module.__file__ = path
    module.__package__ = prepare_imports(path, root)
    sys.modules[module.__name__] = module
    with open(path, encoding="utf-8") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))  # noqa: S102
    return vars(module)


def find(names: dict[str, Any], name: str) -> Callable[..., object]:
    if callable(names.get(name)):
        function: Callable[..., object] = names[name]
        return function
    owners = [value for value in names.values() if isinstance(value, type) and hasattr(value, name)]
    owners = [owner for owner in owners if owner.__name__ == "Solution"] or owners
    if len(owners) != 1:
        found = "in several classes; name one of them `Solution`" if owners else "nowhere at the top level"
        sys.exit(f"`{name}` is defined {found}")
    method: Callable[..., object] = getattr(owners[0](), name)
    return method


def call(path: str, root: str, name: str) -> None:
    with open(3) as encoded:
        words = iter(encoded.read().split())
    arguments = [decode(word, words) for word in words]
    with open(4, "w") as channel:
        # Under this name, code behind a `__main__` guard does not run.
        function = find(load(path, root, "__submission__"), name)
        channel.write("call\n")
        channel.flush()
        result: list[str] = []
        encode(function(*arguments), result)
        channel.write("\n".join(result) + "\nend\n")
    # Threads that the function left running must not hold up its answer.
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", True):
            stream.flush()
    os._exit(0)


class ForkingPools:
    """From 3.14 `multiprocessing` starts workers through a socket, which the sandbox denies. Before, it forked."""

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name != "multiprocessing":
            return None
        sys.meta_path.remove(self)
        spec: Any = __import__("importlib.util").util.find_spec(name)
        load_module = spec.loader.exec_module

        def load_and_choose(module: Any) -> None:
            load_module(module)
            if hasattr(module, "get_context"):
                module.context._default_context._default_context = module.get_context("fork")

        spec.loader.exec_module = load_and_choose
        found: ModuleSpec = spec
        return found


def snapshot() -> None:
    """The judge may stop Python here, and go on in a copy of it for each case."""
    compile("", "", "exec")
    # A collection in a copy would otherwise touch, and so copy, every page of ours.
    getattr(gc, "freeze", gc.collect)()
    try:
        os.mkdir("/dev/null/judge-snapshot")
    except OSError:
        return


def main() -> None:
    style, path, root, *rest = sys.argv[1:]
    if sys.version_info >= (3, 14) and sys.platform == "linux":
        sys.meta_path.insert(0, ForkingPools())
    snapshot()
    if style == "function":
        sys.argv[:] = [path]
        call(path, root, rest[0])
    else:
        sys.argv[:] = [path, *rest]
        load(path, root, "__main__")


if __name__ == "__main__":
    main()
