"""What the harnesses of pytest and unittest share: the judge's request, the path to the work, and the report."""

from __future__ import annotations

import gc
import importlib.machinery
import inspect
import os
import sys
import types
from html import escape
from typing import Any, NoReturn

SOURCES = sys.argv[1]
TESTS = os.path.normpath(os.path.join(SOURCES, sys.argv[2]))
SUBMITTED = sys.argv[3 : sys.argv.index("--")]
# None unless the tests are to be listed.
TEST_FILES = sys.argv[sys.argv.index("--") + 2 :] or None
FRAMEWORKS = ("pytest", "_pytest", "pluggy", "unittest")


class StandIn:
    """Anything from the student's modules, while the tests are listed with no solver."""

    __iter__ = None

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

    def add_listed(self, name: str, function: Any, is_disabled: bool, **attributes: str) -> None:
        """A function that the tests only import is not one of them, whatever its name."""
        function = inspect.unwrap(function)
        file = getattr(getattr(function, "__code__", None), "co_filename", "")
        if isinstance(function, StandIn) or os.path.relpath(file or ".", SOURCES) in SUBMITTED:
            return
        if file in (TEST_FILES or []):
            lines, first = inspect.getsourcelines(function)
            with open(file, "rb") as source:
                start = sum(map(len, source.readlines()[: first - 1]))
            indent = len(lines[0]) - len(lines[0].lstrip())
            attributes.update(file=file, span=f"{start + indent}-{start + len(''.join(lines).encode())}")
        self.add(name, "skipped" * is_disabled, **attributes)

    def finish(self) -> NoReturn:
        """No thread or exit handler that a test left behind gets to run after this."""
        with open(self.report, "w", encoding="utf-8", errors="replace") as report:
            report.writelines(["<testsuite>\n", *self.cases, "</testsuite>\n"])
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream and not stream.closed:
                stream.flush()
        os._exit(0)


def put_work_on_path() -> None:
    sys.path[0] = SOURCES
    sys.path.append(os.path.dirname(SOURCES))
    for path in SUBMITTED:
        # The work may have a library module's name, such as queue.py.
        name = os.path.splitext(os.path.basename(path))[0]
        if name not in FRAMEWORKS and name not in sys.builtin_module_names:
            sys.modules.pop(name, None)
        while path := os.path.dirname(path):
            folder = os.path.join(SOURCES, path)
            sys.path.insert(len(sys.path) if os.path.exists(f"{folder}/__init__.py") else 0, folder)
    if TEST_FILES and not SUBMITTED:
        names = {os.path.splitext(part)[0] for line in sys.stdin.read().splitlines() for part in line.split("/")}
        sys.meta_path.insert(0 if names else len(sys.meta_path), StandInModules(names))


def files_to_list() -> list[str]:
    """Those that are named as tests are, or if there is none, all of them."""
    stems = {file: os.path.splitext(os.path.basename(file))[0] for file in TEST_FILES or []}
    named = [file for file, stem in stems.items() if stem.startswith("test") or stem.endswith("_test")]
    return named or [file for file, stem in stems.items() if stem not in ("conftest", "__init__")]
