"""Lists a problem's pytest tests, or runs one."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

import pytest
from judge_tests import SOURCES, TEST_FILES, TESTS, Request, files_to_list, is_off

# Only the problem's own settings count, and its `addopts` may name plugins or reports that have no place here.
OPTIONS = ["-s", "--tb=short", "--color=no", "-p", "no:cacheprovider", "-o", "addopts=", "-o", "log_cli=false"]
OPTIONS += ["-c", f"{TESTS}/pytest.ini", f"--rootdir={TESTS}", f"--confcutdir={TESTS}"]


def function_of(name: str) -> str:
    """A test's name without its parameters."""
    file, _, rest = name.partition("::")
    return f"{file}::{rest.split('[')[0]}"


def is_disabled(item: Any) -> bool:
    """Any wrong answer would pass a test that is expected to fail, so that counts too."""
    marks = [mark for mark in item.iter_markers() if mark.name in ("skip", "skipif", "xfail")]
    conditions = [(*mark.args, *[it for key, it in mark.kwargs.items() if key == "condition"]) for mark in marks]
    return any(mark.name == "skip" or not own or True in own for mark, own in zip(marks, conditions))


class Plugin:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.skipped_files: list[str] = []

    def pytest_sessionstart(self) -> None:
        sys.stdout = sys.__stdout__

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if TEST_FILES:
            functions: dict[str, list[Any]] = {}
            for item in items:
                functions.setdefault(function_of(item.nodeid), []).append(item)
            for siblings in functions.values():
                for place, item in enumerate(siblings):
                    owner, name = item.cls or item.module, function_of(item.nodeid).split("::")[-1]
                    is_left_out = is_disabled(item) or is_off(owner, name)
                    self.request.add_listed(item.nodeid, owner, name, is_left_out, id=f"{place}/{len(siblings)}")
            return
        # A parameter's name can come from one of the student's objects, but its place cannot.
        place, count = map(int, self.request.id.split("/"))
        by_name = [item for item in items if item.nodeid == self.request.test]
        items[:] = items[place : place + 1] if len(items) == count else by_name

    def pytest_collectreport(self, report: Any) -> None:
        if TEST_FILES and report.skipped:
            self.skipped_files.append(f"{report.nodeid} skips itself here: {report.longrepr[2]}")
        elif not TEST_FILES and not report.passed:
            self.add(report)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not TEST_FILES and not report.passed:
            self.add(report)
        elif not TEST_FILES and report.when == "call":
            self.request.add(self.request.test)

    def add(self, report: Any) -> None:
        if report.skipped:
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else ""
            self.request.add(self.request.test, "skipped", reason)
            return
        # pytest writes paths from the folder that it was started in.
        details = report.longreprtext.replace(f"{os.path.relpath(SOURCES)}/", "")
        errors = [line[1:].strip() for line in details.splitlines() if line.startswith("E ")]
        crash = getattr(report.longrepr, "reprcrash", None)
        message = crash.message.split("\n")[0] if crash else (errors or [details])[-1]
        is_assertion = message.startswith(("assert ", "AssertionError", "Failed:", "[XPASS"))
        self.request.add(self.request.test, "failure" if is_assertion else "error", message, details)


def main() -> None:
    # What pytest itself prints goes here. Its plugins take longer to load than a small test does to run.
    sys.stdout = printed = io.StringIO()
    pytest.main(["--version", "--version", "--noconftest", *OPTIONS])
    request = Request()
    printed.truncate(0)
    # A plan runs nothing, but it does fail on a fixture that is absent.
    wanted = ["--setup-plan", "-q", *files_to_list()] if TEST_FILES else [f"{TESTS}/{function_of(request.test)}"]
    plugin = Plugin(request)
    status = pytest.main([*OPTIONS, *wanted], plugins=[plugin])
    if plugin.skipped_files:
        sys.exit(plugin.skipped_files[0])
    if TEST_FILES and status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        lines = printed.getvalue().replace("\0", "").splitlines()
        sys.exit("\n".join([line for line in lines if line.startswith(("E ", "ERROR "))][:12] or lines[-12:]))
    request.finish()


if __name__ == "__main__":
    main()
