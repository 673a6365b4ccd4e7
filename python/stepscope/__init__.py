"""Profiles of machine-learning jobs as pandas DataFrames."""

from ._command import Error, ProfileWarning, UsageError
from ._run import Run, open

__all__ = ["Error", "ProfileWarning", "Run", "UsageError", "open"]
