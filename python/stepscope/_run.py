"""A run, and the questions that it answers."""

import html
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import pandas as pd

from . import _command
from ._columns import read_frame

PathName = str | os.PathLike[str]


def _settled(path: PathName) -> str:
    """A local path no longer depends on the working folder. Any other may be HOST:PATH."""
    expanded = os.path.expanduser(path)
    return os.path.abspath(expanded) if os.path.lexists(expanded) else os.fspath(path)


class Run:
    """The profile of one job. stepscope.open() makes it."""

    def __init__(self, paths: Sequence[str], options: Mapping[str, object], partial: bool) -> None:
        self.paths = tuple(paths)
        self._flags = _command.flags(options)
        self._partial = partial

    def _ask(self, command: str, options: Mapping[str, object], *after: str) -> tuple[bytes, str]:
        words = [command, *self._flags, *_command.flags(options), "--", *self.paths, *after]
        return _command.run(words, self._partial)

    def _frame(self, command: str, options: Mapping[str, object], *after: str) -> pd.DataFrame:
        return read_frame(self._ask(command, {**options, "format": "columns"}, *after)[0])

    def report(self, name: str, /, **options: object) -> pd.DataFrame:
        """Any report. The options are the command line's, such as rank=0, step=12 or limit=10."""
        if name.startswith("-") or name in ("index", "pack", "export", "serve"):
            raise _command.UsageError(f"There is no report named {name}.")
        return self._frame(name.replace("_", "-"), options)

    def sql(self, query: str, /, **options: object) -> pd.DataFrame:
        """One SELECT, in which every report is a table."""
        return self._frame("sql", options, query)

    def findings(self, **options: object) -> pd.DataFrame:
        """Why the step is slow, costliest cause first."""
        return self._frame("findings", options)

    def what_if(self, scale: Mapping[str, float] | Iterable[str] = (), without: Iterable[str] = (),
                **options: object) -> pd.DataFrame:
        """The step time with work scaled, as in {"aten::mm": 0.5}, or without a cause such as "loader"."""
        if isinstance(scale, Mapping):
            scale = [f"{name}={factor}" for name, factor in scale.items()]
        return self._frame("what-if", {"scale": scale, "without": without, **options})

    def compare(self, baseline: "Run | PathName", **options: object) -> pd.DataFrame:
        """What changed since the baseline, largest change first."""
        paths = baseline.paths if isinstance(baseline, Run) else [_settled(baseline)]
        return self._frame("compare", {"baseline": paths, **options})

    @cached_property
    def summary(self) -> str:
        """The findings and each rank's mean step, as text."""
        return self._ask("summary", {"limit": 16})[0].decode(errors="replace")

    def __repr__(self) -> str:
        return f"<stepscope.Run {' '.join(self.paths) or 'demo'}>"

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{html.escape(self.summary)}</pre>'


def open(*paths: PathName, demo: bool = False, index_dir: PathName | None = None,
         step_marker: str | None = None, copy_program: bool = False, partial: bool = False) -> Run:
    """Imports the run unless it has an index. With `partial`, ranks that cannot be read only warn."""
    options = {"demo": demo, "index_dir": index_dir and _settled(index_dir), "step_marker": step_marker,
               "copy_program": copy_program}
    run = Run([_settled(path) for path in paths], options, partial)
    if remarks := run._ask("ranks", {"limit": 1})[1]:
        warnings.warn(remarks, _command.ProfileWarning, stacklevel=2)
    return run
