"""Lists a problem's pytest tests, or runs one."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

import pytest
from judge_tests import SOURCES, TEST_FILES, TESTS, Request, files_to_list

# Only the problem's own settings count, and its `addopts` may name plugins or reports that have no place here.
OPTIONS = ["-s", "--tb=short", "--color=no", "-p", "no:cacheprovider", "-o", "addopts=", "-o", "log_cli=false"]
OPTIONS += ["-c", f"{TESTS}/pytest.ini", f"--rootdir={TESTS}", f"--confcutdir={TESTS}"]


def function_of(name: str) -> str:
    """A test's name without its parameters."""
    file, _, rest = name.partition("::")
    return f"{file}::{rest.split('[')[0]}"


def is_disabled(item: Any) -> bool:
    conditions = [it for mark in item.iter_markers("skipif") for it in (*mark.args, mark.kwargs.get("condition"))]
    owners = (getattr(item, "cls", None), getattr(item, "function", None))
    return bool(
        item.get_closest_marker("skip")
        or any(condition is True for condition in conditions)
        or any(getattr(owner, "__unittest_skip__", False) is True for owner in owners)
    )


class Plugin:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.may_fail = False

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
                    function = getattr(item, "function", None)
                    self.request.add_listed(item.nodeid, function, is_disabled(item), id=f"{place}/{len(siblings)}")
            return
        # A parameter's name can come from one of the student's objects, but its place cannot.
        place, count = map(int, self.request.id.split("/"))
        by_name = [item for item in items if item.nodeid == self.request.test]
        items[:] = items[place : place + 1] if len(items) == count else by_name
        self.may_fail = any(
            item.get_closest_marker("xfail") or getattr(item.function, "__unittest_expecting_failure__", False)
            for item in items
        )

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed and not TEST_FILES:
            self.add(report)

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_expected_failure = report.skipped and hasattr(report, "wasxfail") and self.may_fail
        if report.passed or is_expected_failure:
            if report.when == "call":
                self.request.add(self.request.test)
        else:
            self.add(report)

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
    wanted = ["--collect-only", "-q", *files_to_list()] if TEST_FILES else [f"{TESTS}/{function_of(request.test)}"]
    status = pytest.main([*OPTIONS, *wanted], plugins=[Plugin(request)])
    if TEST_FILES and status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        errors = [line for line in printed.getvalue().splitlines() if line.strip() and not line.startswith(("=", "!"))]
        sys.exit("\n".join(errors[-12:]).replace("\0", ""))
    request.finish()


if __name__ == "__main__":
    main()
