"""Write columns as an aligned table, as CSV or as JSON."""

import csv
import io
import json
import math
from typing import Any, TypeAlias

from ..alignment import display_width, padded

Columns: TypeAlias = dict[str, list[Any]]


def as_table(columns: Columns) -> str:
    """Align the columns, with four decimals. Notes go below."""
    shown = []
    for name, values in columns.items():
        if name != "note":
            cells = [name, *(f"{v:z.4f}" if isinstance(v, float) else str(v) for v in values)]
            width, right = max(map(display_width, cells)), not isinstance(values[0], str)
            shown.append([padded(cell, width, right=right) for cell in cells])
    lines = ["  ".join(row).rstrip() for row in zip(*shown, strict=True)]
    pairs = zip(columns.get("file", ()), columns.get("note", ()), strict=True)
    notes = [f"{file}: {note}" for file, note in pairs if note]
    return "\n".join([*lines, "", *notes] if notes else lines)


def as_csv(columns: Columns) -> str:
    """Write every digit. An undefined cell is empty."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_inert, row.values()) for row in _rows(columns))
    return stream.getvalue().removesuffix("\n")


def as_json(columns: Columns) -> str:
    """Write an object for each row. An undefined cell is null."""
    return json.dumps(_rows(columns), indent=2)


def _rows(columns: Columns) -> list[dict[str, Any]]:
    def cell(value: Any) -> Any:
        return None if isinstance(value, float) and not math.isfinite(value) else value

    rows = zip(*columns.values(), strict=True)
    return [dict(zip(columns, map(cell, row), strict=True)) for row in rows]


def _inert(value: Any) -> Any:
    """Keep a spreadsheet from running a name as a formula, or reading it as a number or date."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula or (value and not value.strip("0123456789.,:/-eE ")) else value
