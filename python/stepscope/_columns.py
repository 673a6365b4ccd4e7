"""Reads --format columns, which is PackedTable of model/table/packed_table.h."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from ._command import Error

_FORMAT = b"STSCOLS1"
_MISSING, _INTEGER, _REAL, _FLAG, _TEXT = range(5)  # The alternatives of Cell.
# By enum Unit: the kind of its cells, and how many of them make the unit that its key names.
_UNITS = [(_TEXT, 1), (_FLAG, 1), (_INTEGER, 1), (_INTEGER, 1), (_INTEGER, 1), (_INTEGER, 1),
          (_INTEGER, 10**3), (_INTEGER, 10**6), (_REAL, 1), (_REAL, 1)]


class _Reader:
    def __init__(self, data: bytes, offset: int) -> None:
        self._data = data
        self._offset = offset

    def _take(self, kind: DTypeLike, count: int) -> NDArray[Any]:
        items: NDArray[Any] = np.frombuffer(self._data, kind, count, self._offset)
        self._offset += items.nbytes
        return items

    def number(self, kind: DTypeLike = "<u8") -> int:
        return int(self._take(kind, 1)[0])

    def array(self, kind: DTypeLike) -> NDArray[Any]:
        return self._take(kind, self.number())

    def text(self) -> str:
        return self.array("u1").tobytes().decode(errors="replace")

    def texts(self) -> list[str]:
        joined = self.array("u1").tobytes()
        ends = self.array("<u8").tolist()
        return [joined[begin:end].decode(errors="replace") for begin, end in zip([0, *ends], ends)]


def _column(unit: int, kinds: NDArray[Any], bits: NDArray[Any], texts: list[str]) -> Any:
    kind, scale = _UNITS[unit]
    missing = kinds == _MISSING
    if len(bits) == 0:
        bits = np.zeros(len(kinds), "<i8")
    if np.any(~missing & (kinds != kind)):  # Such as a query's column of both numbers and texts.
        readers = (lambda _: pd.NA, int, lambda each: float(each.view("<f8")), bool, texts.__getitem__)
        return np.array([readers[own](each) for own, each in zip(kinds, bits)], object)
    if kind == _TEXT:
        return pd.array(texts, "string").take(np.where(missing, -1, bits), allow_fill=True)
    if kind == _FLAG:
        return pd.arrays.BooleanArray(bits != 0, missing)
    if kind == _REAL:
        return pd.arrays.FloatingArray(bits.view("<f8").copy(), missing)
    if scale > 1:
        return pd.arrays.FloatingArray(bits / scale, missing)
    return pd.arrays.IntegerArray(bits.copy(), missing)


def read_frame(data: bytes) -> pd.DataFrame:
    if not data.startswith(_FORMAT):
        raise Error("stepscope-cli is of another version than this package.")
    reader = _Reader(data, len(_FORMAT))
    reader.number()  # Each column repeats the number of rows.
    definitions, columns = {}, {}
    for _ in range(reader.number()):
        key = reader.text()
        reader.text()  # Its title.
        definitions[key] = reader.text()
        columns[key] = _column(reader.number("<i4"), reader.array("u1"), reader.array("<i8"), reader.texts())
    frame = pd.DataFrame(columns, copy=False)
    frame.attrs["definitions"] = definitions
    return frame
