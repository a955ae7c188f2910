"""Classroom 50 runs this in the student's checkout, and then reads result.json."""

import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent / "judge.sh"
REPORTS = {"classroom50": "result.json", "markdown": "release-body.md"}
SUBMISSION_FAILED = 1


def judge(*arguments: str) -> int:
    return subprocess.run(["bash", str(SCRIPT), *arguments], check=False).returncode


def main() -> int:
    # The checkout may already hold files of these names, and they are not ours.
    for name in REPORTS.values():
        Path(name).unlink(missing_ok=True)
    if status := judge("install") or judge("suite") or judge("frameworks"):
        return status
    outputs = [f"--output={form}={name}" for form, name in REPORTS.items()]
    status = judge("run", ".", "--redact", "--format=github", *outputs)
    # To the runner, any status but 0 means that grading itself broke.
    return 0 if status == SUBMISSION_FAILED else status


if __name__ == "__main__":
    sys.exit(main())
