"""Split text into rows of cells, whatever separates them.

Cells are held in one flat array: int64 where all are plain integers, and otherwise strings.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..model.arrays import Ints, Mask, expand_ranges, sorted_distinct
from ..model.conversion import int_array
from .source import Source

Cells: TypeAlias = NDArray[Any]

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")
SAMPLE = 200  # lines that decide the separator and the header
SPREADSHEET_ERROR = re.compile(r"#(N/A|(DIV/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?)")
_MARKED = re.compile(rf'^[ \t,;]*"?(?!{SPREADSHEET_ERROR.pattern})[#%].*', re.MULTILINE)
_WORD_AFTER_MARK = re.compile(r'[ \t,;]*"?[#%](?!module )[^\W_]')
_SAVETXT = re.compile(r"(?<![\w.])[0-9]\.[0-9]{18}e\+(0[0-9]|1[0-4])\b")  # NumPy's default
_TRAILING_COMMENT = re.compile(r"[ \t]#[ \t].*")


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

    def row(self, index: int) -> list[str]:
        """Return one row, as it was written."""
        return list(map(str, self.cells[self.starts[index] :][: self.widths[index]].tolist()))

    def column(self, index: int) -> Cells:
        """Return a column, with "" where a row is too short."""
        present = self.widths > index
        if present.all():
            return self.cells.take(self.starts + index)
        column = np.full(len(self), "", object)
        column[present] = as_text(self.cells.take(self.starts[present] + index))
        return column

    def columns(self, indices: list[int]) -> Rows:
        """Select some of the columns."""
        columns = [self.column(index) for index in indices]
        if any(column.dtype == object for column in columns):
            columns = list(map(as_text, columns))
        return Rows(np.column_stack(columns).ravel(), np.full(len(self), len(indices)), self.lines)

    def after_first(self) -> tuple[Ints, Cells]:
        """Return all cells but each row's first: (the row of each, the cells)."""
        row, position = expand_ranges(self.starts + 1, self.widths - 1)
        return row, self.cells.take(position)

    def only(self, keep: Mask) -> Rows:
        """Select some of the rows."""
        return Rows(self.cells[keep.repeat(self.widths)], self.widths[keep], self.lines[keep])

    def from_row(self, index: int) -> Rows:
        """Drop the rows before this one."""
        skipped = int(self.widths[:index].sum())
        return Rows(self.cells[skipped:], self.widths[index:], self.lines[index:])


def strip_comments(text: str, is_data: Callable[[str, int], bool] | None = None) -> str:
    """Blank the lines that start with # or %.

    A word right after the mark may be a name, such as a hashtag: `is_data` is asked about such
    a line, with its place in the text.
    """
    last = max(text.rfind("#"), text.rfind("%"))
    if last < 0:
        return text

    def blank(line: re.Match[str]) -> str:
        keep = is_data and _WORD_AFTER_MARK.match(line[0]) and is_data(line[0], line.start())
        return line[0] if keep else ""

    # Comments mostly stand at the top, so the search stops at the last mark.
    end = text.find("\n", last) % (len(text) + 1)
    return _MARKED.sub(blank, text[:end]) + text[end:]


def first_lines(text: str) -> list[str]:
    """Return the first lines that hold anything."""
    return [line[0] for line in islice(re.finditer(r"(?m)^.*[^\s,;].*", text), SAMPLE)]


def separator_of(text: str) -> str:
    """Return the tab, semicolon or comma that most lines hold; a space if there is none."""
    lines = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in first_lines(text)]
    # A line of one word says nothing, and nor does a title.
    lines = [line for line in lines if re.search(r"[\s,;]", line)]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
    best = max(counts, key=lambda mark: counts[mark] + (mark != ",") * len(lines) // 10)
    best = best if counts[best] else max(counts, key=counts.__getitem__)
    return best if counts[best] and 2 * counts[best] >= min(len(lines), 2 * len(lines) - 4) else " "


def split_table(text: str, separator: str, source: Source) -> Rows:
    """Split rows in which a cell's place matters, so that empty cells stay."""
    cells: list[str] = []
    ends, lines = [0], []
    if separator == " ":
        text = re.sub(r"(?m)^ +| +$", "", text.replace("\t", " "))
    # The empty line at the end is swallowed only by a quote that is never closed.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells += row
            ends.append(len(cells))
            lines.append(reader.line_num)
    except csv.Error as error:
        raise source.error(
            f"A quote is never closed, or a cell is too long ({error}).", len(lines) + 1
        ) from None
    widths = np.diff(int_array(ends))
    if widths[-1]:
        raise source.error(
            "A quote is opened here and never closed.", lines[-2] + 1 if lines[1:] else 1
        )
    stripped = np.array(list(map(str.strip, cells)), object)
    filled = np.append(0, stripped.astype(bool).cumsum())
    return Rows(stripped, widths, int_array(lines)).only(np.diff(filled[ends]) > 0)


def split_integer_table(text: str, separator: str, width: int) -> Rows | None:
    """Split a table quickly, if each of its rows has `width` cells of plain whole numbers."""
    rows = _integer_rows(text, separator)
    if rows is None or (rows.widths != width).any():
        return None
    return rows if text.count(separator) == len(rows) * (width - 1) else None


def split_lists(text: str, source: Source) -> Rows:
    """Split rows that are plain lists of ids."""
    if "#" in text:
        text = _TRAILING_COMMENT.sub("", text)
    if "e+" in text:
        text = _SAVETXT.sub(lambda number: repr(float(number[0])).removesuffix(".0"), text)
    # Beside a tab or a semicolon, a comma may be a decimal mark.
    if (rows := _integer_rows(text, " \t;" if "\t" in text or ";" in text else " ,")) is not None:
        return rows
    separator = separator_of(text)
    if separator == " " and '"' not in text:
        cells: list[str] = []
        ends = [0]
        for words in map(str.split, text.split("\n")):
            cells += words
            ends.append(len(cells))
        widths = np.diff(int_array(ends))
        return Rows(np.array(cells, object), widths[widths > 0], np.flatnonzero(widths) + 1)
    rows = split_table(text, separator, source)
    filled = rows.cells.astype(bool)
    widths = np.add.reduceat(filled, rows.starts, dtype=np.int64) if len(rows) else rows.widths
    return Rows(rows.cells[filled], widths, rows.lines)


def as_text(cells: Cells) -> Cells:
    """Return the cells as they were written."""
    return cells if cells.dtype == object else np.array(list(map(str, cells.tolist())), object)


def typed(cells: Cells) -> Cells:
    """Turn the cells into integers, if all are written as plain integers."""
    if cells.dtype != object or not cells.size or not INTEGER.fullmatch(cells[0]):
        return cells
    words = cells.tolist()
    rows = _integer_rows("\n".join(words), "")
    if rows is not None and len(rows) == len(words) == rows.cells.size:
        return rows.cells
    if all(map(INTEGER.fullmatch, words)):  # negative, or past 64 bits
        return np.array(list(map(int, words)), object)
    return cells


def count_distinct(cells: Cells) -> int:
    """Count the different values among the cells."""
    return len(set(cells.tolist())) if cells.dtype == object else sorted_distinct(cells).size


def _integer_rows(text: str, separators: str) -> Rows | None:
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
