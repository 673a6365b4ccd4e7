"""Runs stepscope-cli, and turns its failures into exceptions."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

_WRONG_USAGE = 2


class Error(Exception):
    """The profile cannot be used. The message is the command line's."""


class UsageError(Error, ValueError):
    """There is no such report, option, rank, step or column."""


class ProfileWarning(UserWarning):
    """Some of the input was repaired or skipped."""


def _program() -> str:
    carried = Path(__file__).parent / "program" / "bin" / "stepscope-cli"
    found = os.environ.get("STEPSCOPE_CLI") or shutil.which(str(carried)) or shutil.which("stepscope-cli")
    if not found:
        raise Error("stepscope-cli is not in PATH. Install it, or name it in STEPSCOPE_CLI.")
    return found


def flags(options: Mapping[str, object]) -> list[str]:
    """rank=[0, 4] gives --rank=0 --rank=4. None and False give nothing, and True the bare flag."""
    words = []
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if value is True:
            words.append(flag)
        elif isinstance(value, Iterable) and not isinstance(value, str):
            words += [f"{flag}={each}" for each in value]
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return words


def run(words: Sequence[str], allows_failed_ranks: bool = False) -> tuple[bytes, str]:
    """Returns what it printed, and its warnings."""
    # A file takes hundreds of megabytes far faster than a pipe does.
    with tempfile.TemporaryFile() as output:
        try:
            ended = subprocess.run([_program(), *words], stdin=subprocess.DEVNULL, stdout=output,
                                   stderr=subprocess.PIPE, check=False)
        except OSError as error:
            raise Error(f"stepscope-cli cannot be started: {error}") from error
        remarks = ended.stderr.decode(errors="replace").strip()
        printed = os.fstat(output.fileno()).st_size
        if ended.returncode == 0 or (ended.returncode == 1 and allows_failed_ranks and printed):
            output.seek(0)
            return output.read(), remarks
    message = remarks.removeprefix("error: ") or f"stepscope-cli ended with status {ended.returncode}."
    raise (UsageError if ended.returncode == _WRONG_USAGE else Error)(message)
