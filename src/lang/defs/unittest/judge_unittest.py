"""Lists a problem's unittest tests, or runs one."""

from __future__ import annotations

import importlib
import os
import sys
import traceback
import types
import unittest
from typing import Any

from judge_tests import SOURCES, TEST_FILES, TESTS, Request, files_to_list, is_off


def load(file: str) -> types.ModuleType:
    """As a module of the packages around it, if it has any."""
    folder, name = os.path.split(os.path.splitext(file)[0])
    while os.path.exists(f"{folder}/__init__.py") and folder != SOURCES:
        folder, name = os.path.dirname(folder), f"{os.path.basename(folder)}.{name}"
    sys.path.insert(0, folder)
    return importlib.import_module(name)


def list_tests(request: Request) -> None:
    for file in files_to_list():
        module = load(file)
        for name, owner in list(vars(module).items()):
            if not (isinstance(owner, type) and issubclass(owner, unittest.TestCase)):
                continue
            has_only_one = hasattr(owner, "runTest") and not owner.__module__.startswith("unittest")
            for method in unittest.TestLoader().getTestCaseNames(owner) or ["runTest"] * has_only_one:
                request.add_listed(f"{os.path.relpath(file, TESTS)}::{name}::{method}", owner, method, is_off(owner, method))


class Result(unittest.TestResult):
    def __init__(self, request: Request) -> None:
        super().__init__()
        self.request = request

    def report(self, error: BaseException, where: str = "") -> None:
        frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename.startswith(SOURCES)]
        message = "".join(traceback.format_exception_only(type(error), error)).strip()
        tag = "failure" if isinstance(error, AssertionError) else "error"
        details = "".join(traceback.format_list(frames)) + message
        self.request.add(self.request.test, tag, (message.splitlines() or [""])[0] + where, details)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.request.add(self.request.test)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report(err[1])

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.request.add(self.request.test)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.request.add(self.request.test, "skipped", reason)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report(err[1])

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.report(err[1])

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.report(err[1], str(subtest)[len(str(test)) :])
            self.stop()


def main() -> None:
    request = Request()
    if TEST_FILES:
        list_tests(request)
        request.finish()
    file, owner, method = request.test.rsplit("::", 2)
    result = Result(request)
    result.failfast = True
    try:
        unittest.TestSuite([getattr(load(os.path.join(TESTS, file)), owner)(method)]).run(result)
    except BaseException as error:  # noqa: BLE001 - whatever the student's module raises as it loads is the result
        result.report(error)
    request.finish()


if __name__ == "__main__":
    main()
