"""What the harnesses of pytest and unittest share: the judge's request, the path to the work, and the report."""

from __future__ import annotations

import ast
import gc
import importlib.machinery
import inspect
import itertools
import os
import pathlib
import sys
import types
from collections.abc import Iterator
from html import escape
from typing import Any, NoReturn

SOURCES = sys.argv[1]
TESTS = os.path.normpath(os.path.join(SOURCES, sys.argv[2]))
WORK = os.path.normpath(os.path.join(SOURCES, sys.argv[3]))
# These are given only when the tests are to be listed.
SOLVER = sys.argv[4 : sys.argv.index("--")] if "--" in sys.argv else []
TEST_FILES = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
FRAMEWORKS = ("pytest", "_pytest", "pluggy", "unittest")


class StandIn:
    """Anything from the student's modules, while the tests are listed with no solver."""

    def __iter__(self) -> NoReturn:
        raise TypeError("the tests need real values from the solution as they load, so the problem needs a `solver:`")

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **_: Any) -> Any:
        is_decorator = len(arguments) == 1 and inspect.isfunction(arguments[0])
        return arguments[0] if is_decorator else self

    def __getitem__(self, _: object) -> StandIn:
        return self

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return (Exception,)


class StandInModules:
    """Supplies the modules that students write. With no `names`, that is any that the problem's files lack."""

    def __init__(self, names: set[str]) -> None:
        self.names = names

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        importer = next(it.filename for it in inspect.stack(0)[1:] if "importlib" not in it.filename)
        top = name.split(".")[0]
        is_work = top in self.names if self.names else importer.startswith(SOURCES) and top not in FRAMEWORKS
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if is_work else None  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__getattr__"] = StandIn().__getattr__


class Request:
    """Making one is where the judge may stop Python, and go on in a copy of it for each test."""

    def __init__(self) -> None:
        getattr(gc, "freeze", gc.collect)()
        try:
            os.mkdir("/dev/null/judge-snapshot")
        except OSError:
            pass
        if "random" in sys.modules:
            # Otherwise every copy would draw the same numbers.
            sys.modules["random"].seed()
        with open(3, encoding="utf-8") as request:
            report, self.test, self.id = request.read().split("\n", 2)
        self.report = os.path.abspath(report)
        self.cases: list[str] = []
        put_work_on_path()
        del sys.argv[1:]

    def add(self, name: str, tag: str = "", message: str = "", details: str = "", **attributes: str) -> None:
        written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
        result = f'<{tag} message="{escape(message[:20_000])}">{escape(details[-50_000:])}</{tag}>' if tag else ""
        self.cases.append(f'<testcase name="{escape(name)}"{written}>{result}</testcase>\n')
        if message.startswith("MemoryError"):
            print(message, file=sys.__stderr__, flush=True)
            os._exit(1)

    def add_listed(self, name: str, owner: Any, attribute: str, is_disabled: bool, **attributes: str) -> None:
        """`owner` is the test's module or class. A function of the solution's is no test, whatever its name."""
        function = getattr(owner, attribute)
        place = find_definition(owner, attribute)
        file = getattr(getattr(function, "__code__", None), "co_filename", SOURCES)
        if place or not (isinstance(function, StandIn) or os.path.relpath(file, SOURCES) in SOLVER):
            self.add(name, "skipped" * is_disabled, **attributes, **place)

    def finish(self) -> NoReturn:
        """No thread or exit handler that a test left behind gets to run after this."""
        with open(self.report, "w", encoding="utf-8", errors="replace") as report:
            report.writelines(["<testsuite>\n", *self.cases, "</testsuite>\n"])
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream and not stream.closed:
                stream.flush()
        os._exit(0)


def find_definition(owner: Any, attribute: str) -> dict[str, str]:
    """Its file and its bytes there. The function itself cannot tell, since a decorator may have replaced it."""
    if isinstance(owner, type):
        owner = next((it for it in owner.__mro__ if attribute in vars(it)), owner)
    module = sys.modules.get(owner.__module__) if isinstance(owner, type) else owner
    file = getattr(module, "__file__", "")
    if file not in TEST_FILES:
        return {}
    with open(file, "rb") as source:
        text = source.read()
    node: Any = ast.parse(text)
    for name in [*getattr(owner, "__qualname__", "").split("."), attribute]:
        named = [it for it in definitions(node) if it.name == name]
        if name and not named:
            return {}
        node = named[-1] if name else node
    starts = [0, *itertools.accumulate(map(len, text.splitlines(keepends=True)))]
    first = min(it.lineno for it in [node, *node.decorator_list])
    return {"file": file, "span": f"{starts[first - 1] + node.col_offset}-{starts[node.end_lineno]}"}


def definitions(node: ast.AST) -> Iterator[Any]:
    """The classes and functions of one scope."""
    for child in ast.iter_child_nodes(node):
        is_definition = isinstance(child, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef))
        yield from [child] if is_definition else definitions(child)


def put_work_on_path() -> None:
    """Only the files at the top of the work come before the library. Those may have a name such as queue.py."""
    top = SOURCES if os.path.exists(f"{WORK}/__init__.py") else WORK
    sys.path[:1] = [top, SOURCES]
    for name, extension in map(os.path.splitext, os.listdir(top)):
        if extension == ".py" and name not in FRAMEWORKS and name not in sys.builtin_module_names:
            sys.modules.pop(name, None)
    folders = [folder for folder, _, _ in os.walk(SOURCES) if not f"{folder}/".startswith(f"{TESTS}/") or TESTS == WORK]
    sys.path += [*sorted(folders, key=lambda folder: (folder.count("/"), folder)), os.path.dirname(SOURCES)]
    if TEST_FILES and not SOLVER:
        names = {os.path.splitext(part)[0] for line in sys.stdin.read().splitlines() for part in line.split("/")}
        sys.meta_path.insert(0 if names else len(sys.meta_path), StandInModules(names))


def files_to_list() -> list[str]:
    """Those that are named as tests are or that mention a TestCase. If there is none, all of them."""
    stems = {file: os.path.splitext(os.path.basename(file))[0] for file in TEST_FILES}
    files = [file for file, stem in stems.items() if stem not in ("conftest", "__init__")]
    named = [file for file in files if stems[file].startswith("test") or stems[file].endswith("_test")]
    with_cases = [file for file in files if "TestCase" in pathlib.Path(file).read_text(encoding="utf-8")]
    return sorted({*named, *with_cases}) or files


def is_off(owner: Any, attribute: str) -> bool:
    """Whether unittest is told to skip it, or to expect that it fails, which any wrong answer would bring about."""
    marks = ("__unittest_skip__", "__unittest_expecting_failure__")
    return any(getattr(it, mark, False) is True for it in (owner, getattr(owner, attribute)) for mark in marks)
