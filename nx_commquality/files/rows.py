"""Split text into rows of cells, whatever separates them.

Cells are held in one flat array: int64 where all are plain integers, and otherwise strings.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..extras import needs_full_extra
from ..model.arrays import Ints, Mask, expand_ranges
from ..model.conversion import int_array
from .text import Line, Source, first_lines

Cells: TypeAlias = NDArray[Any]

MARKS = "\t;,|"  # in order of preference
PANDAS_FROM = 2**23  # characters: on less, importing pandas takes longer than it saves
_SAVETXT = re.compile(r"(?<![\w.])[0-9]\.[0-9]{18}e\+(0[0-9]|1[0-4])\b")  # NumPy's default
_SPACED_NUMBERS = re.compile(r"[-+.0-9eE]+( +[-+.0-9eE]+)+")


@dataclass(frozen=True)
class Rows:
    """The rows that hold anything: `widths[i]` of the cells, from line `lines[i]`."""

    cells: Cells
    widths: Ints
    lines: Ints

    def __len__(self) -> int:
        return self.widths.size

    def __iter__(self) -> Iterator[tuple[list[str], int]]:
        """Yield each row as it was written, with its line."""
        cells, stops = as_text(self.cells).tolist(), self.widths.cumsum().tolist()
        rows = map(cells.__getitem__, map(slice, [0, *stops], stops))
        return zip(rows, self.lines.tolist(), strict=True)

    @cached_property
    def starts(self) -> Ints:
        """Where each row begins."""
        return self.widths.cumsum() - self.widths

    def row(self, index: int | np.integer[Any]) -> list[str]:
        """Return one row, as it was written."""
        return list(map(str, self.cells[self.starts[index] :][: self.widths[index]].tolist()))

    def column(self, index: int) -> Cells:
        """Return a column, with "" where a row is too short. -1 is each row's last cell."""
        present = self.widths > (index if index >= 0 else -index - 1)
        places = self.starts + (index if index >= 0 else self.widths + index)
        if present.all():
            return self.cells.take(places)
        column = np.full(len(self), "", object)
        column[present] = as_text(self.cells.take(places[present]))
        return column

    @cached_property
    def after_first(self) -> tuple[Ints, Cells]:
        """All cells but each row's first: (the row of each, the cells)."""
        row, position = expand_ranges(self.starts + 1, self.widths - 1)
        return row, self.cells.take(position)

    def filled(self) -> tuple[Ints, Ints, Cells]:
        """Return the cells that are not empty: (the row of each, its column, the cells)."""
        row, column = expand_ranges(np.zeros_like(self.widths), self.widths)
        keep = ~empty if (empty := is_empty(self.cells)).any() else slice(None)
        return row[keep], column[keep], self.cells[keep]

    def only(self, keep: Mask) -> Rows:
        """Select some of the rows."""
        if keep.all():
            return self
        return Rows(self.cells[keep.repeat(self.widths)], self.widths[keep], self.lines[keep])


def separator_of(sample: list[Line]) -> str:
    """Return the mark that the most lines hold outside quotes, or else a space."""
    lines = [re.sub(r'"[^"]*"|(?<=[,;|])\t', "x", line[:10_000]).strip() for _, line in sample]
    mark = max(MARKS, key=lambda mark: sum(mark in line for line in lines))
    marked = [line for line in lines if mark in line]
    spaced = [cell.strip() for line in marked for cell in line.split(mark) if " " in cell.strip()]
    is_ruled_out = (  # several numbers are never one id, and an id may hold a pipe
        any(map(_SPACED_NUMBERS.fullmatch, lines))
        or (mark == "\t" and spaced and all(map(_SPACED_NUMBERS.fullmatch, spaced)))
        or (mark == "|" and spaced and all("|" in word for word in " ".join(lines).split()))
    )
    return mark if marked and not is_ruled_out else " "


def cells_of(line: str, separator: str) -> list[str]:
    """Split the start of one line."""
    line = line[:10_000].replace("\t", " ").strip() if separator == " " else line[:10_000]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def split_table(text: str, separator: str, source: Source) -> Rows:
    """Split rows in which a cell's place matters, so that empty cells stay."""
    if "e+" in text:
        text = _SAVETXT.sub(lambda number: repr(float(number[0])).removesuffix(".0"), text)
    if separator == " ":
        text = text.replace("\t", " ")
    rows = integer_rows(text, separator)
    if rows and (separator == " " or text.count(separator) == rows.cells.size - len(rows)):
        return rows
    if separator == " " and '"' not in text:
        return _rows(map(str.split, text.split("\n")))
    if separator == " ":
        text = "\n".join(map(str.strip, text.split("\n")))
    rows = _with_pandas(text, separator) or _with_csv(text, separator, source)
    stripped = np.array(list(map(str.strip, rows.cells.tolist())), object)
    is_filled = np.logical_or.reduceat(stripped.astype(bool), rows.starts)
    return Rows(stripped, rows.widths, rows.lines).only(is_filled)


def split_lists(text: str, source: Source) -> Rows:
    """Split rows that are plain lists of ids."""
    text = without_trailing_comments(text)
    # Beside a tab or a semicolon, a comma may be a decimal mark.
    rows = integer_rows(text, " \t;|" if "\t" in text or ";" in text else " ,|")
    rows = rows or split_table(text, separator_of(first_lines(text)), source)
    if not is_empty(rows.cells).any():
        return rows
    row, _, cells = rows.filled()
    return Rows(cells, np.bincount(row), rows.lines)


def without_trailing_comments(text: str) -> str:
    """Cut each line at a # that stands between spaces."""
    return re.sub(r"[ \t]#[ \t].*", "", text) if "#" in text else text


def as_text(cells: Cells) -> Cells:
    """Return the cells as they were written."""
    return cells if cells.dtype == object else np.array(list(map(str, cells.tolist())), object)


def is_empty(cells: Cells) -> Mask:
    """Mark the empty cells."""
    return ~cells.astype(bool) if cells.dtype == object else np.zeros(cells.size, bool)


def integer_rows(text: str, separators: str) -> Rows | None:
    """Read text that holds only plain whole numbers, without making a string of each."""
    if not text.isascii():
        return None
    data, marks = text.encode(), separators.encode()
    if data.translate(None, b"0123456789\n" + marks):
        return None
    data = b" " + data.translate(bytes.maketrans(marks, b" " * len(marks))) + b"\n"
    characters = np.frombuffer(data, np.uint8)
    is_digit = characters > 32
    starts, stops = (np.flatnonzero(is_digit[1:] != is_digit[:-1]) + 1).reshape(-1, 2).T
    lengths = stops - starts
    if not starts.size or lengths.max() > 18 or (lengths[characters[starts] == 48] > 1).any():
        return None
    widths = np.diff(starts.searchsorted(np.flatnonzero(characters == 10)), prepend=0)
    cells = np.fromstring(data, np.int64, starts.size, sep=" ")
    return Rows(cells, widths[widths > 0], np.flatnonzero(widths) + 1)


def _rows(lines: Iterator[list[str]]) -> Rows:
    cells: list[str] = []
    ends = [0]
    for row in lines:
        cells += row
        ends.append(len(cells))
    widths = np.diff(int_array(ends))
    return Rows(np.array(cells, object), widths[widths > 0], np.flatnonzero(widths) + 1)


def _with_pandas(text: str, separator: str) -> Rows | None:
    """Split a large table, if it has a full row on each line: pandas keeps no line numbers."""
    body = text.strip("\n")
    height, width = body.count("\n") + 1, len(cells_of(body[:10_000].split("\n")[0], separator))
    if len(text) < PANDAS_FROM or body.count(separator) != height * (width - 1):
        return None
    with needs_full_extra():
        import pandas as pd

    as_written: dict[str, Any] = {"header": None, "dtype": object, "na_filter": False}
    try:
        table = pd.read_csv(io.StringIO(body), sep=separator, skipinitialspace=True, **as_written)
    except ValueError:
        return None
    lines = np.arange(height) + len(text) - len(text.lstrip("\n")) + 1
    is_whole = table.shape == (height, width)
    return Rows(table.to_numpy().ravel(), np.full(height, width), lines) if is_whole else None


def _with_csv(text: str, separator: str, source: Source) -> Rows:
    # The empty line at the end is swallowed only by a quote that is never closed.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    starts = [1]

    def numbered() -> Iterator[list[str]]:
        for row in reader:
            starts.append(reader.line_num + 1)
            yield row

    try:
        rows = _rows(numbered())
    except csv.Error as error:
        cause = f"A quote is never closed, or a cell is too long ({error})."
        raise source.error(cause, line=starts[-1]) from None
    if len(rows) and rows.lines[-1] == len(starts) - 1:
        raise source.error("A quote is opened here and never closed.", line=starts[-2])
    return Rows(rows.cells, rows.widths, int_array(starts).take(rows.lines - 1))
