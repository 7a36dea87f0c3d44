"""Excel workbooks. A sheet becomes tab-separated text, and is then read like any other."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence

from ...extras import needs_full_extra
from ...model.errors import Option, brief, examples
from ..detect import MEMBERSHIP_COLUMNS, find_header
from ..text import Source

Row = Sequence[object]

MAX_CELLS = 2 * 10**7


def sheet_as_text(data: bytes, sheet: str | None, source: Source) -> str:
    """Read the named sheet, or the only one with cells, or the only one with a known header."""
    with needs_full_extra():
        import openpyxl  # type: ignore[import-untyped]

    texts = {}
    # openpyxl warns about styles and other parts that hold no data.
    with source.parsing("workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(source.archive(data), read_only=True, data_only=True)
        for page in book.worksheets:
            if sheet in (None, page.title):
                page.reset_dimensions()  # a declared size may be wrong, or vast
                rows = _within_limit(page.iter_rows(values_only=True), source)
                texts[page.title] = "\n".join(map(as_line, rows))
    filled = [name for name, text in texts.items() if text.strip()] or list(texts)[:1]
    if len(filled) > 1:
        known = MEMBERSHIP_COLUMNS
        headers = {name: find_header(texts[name], known, (), None, source) for name in filled}
        filled = [name for name, top in headers.items() if top and all(map(top.find, known))]
    if len(filled) != 1:
        names = examples(book.sheetnames, len(book.sheetnames))
        cause = f"No sheet is named {brief(sheet)}" if sheet else "Several sheets hold cells"
        raise source.error(f"{cause}: {names}.", "Pick one with ", Option("sheet"), ".")
    return texts[filled[0]]


def _within_limit(rows: Iterable[Row], source: Source) -> Iterator[Row]:
    """A small file can span billions of cells, since it leaves out the empty ones."""
    cells = 0
    for row in rows:
        if (cells := cells + (len(row) or 1)) > MAX_CELLS:
            raise source.error(
                f"A sheet spans over {MAX_CELLS:,} cells, which is the limit.", "Save it as CSV."
            )
        yield row


def as_line(values: Iterable[object]) -> str:
    """Write a row of cells, with text in quotes so that it stays one cell."""
    return "\t".join(map(_as_cell, values))


def _as_cell(value: object) -> str:
    if value is None or isinstance(value, (int, float)):
        return "" if value is None else str(value)
    return '"{}"'.format(str(value).replace('"', '""').replace("\n", " ").replace("\r", ""))
